//! What a page makes of a draft: its settings, its refusal, and the keys that it skips.

use super::values::{QUOTES, SOURCE, dice_warning, either, grouped};
use super::{
    Common, Draft, GAMES, InputError, Key, LONGEST_LINK, Misreading, Mistake, Refusal, misread,
    quoted,
};

/// What a sound link to one page means.
pub trait Settings: Clone + PartialEq + Send + Sync + 'static {
    /// The part of the link between `#/` and `?`.
    const PATH: &'static str;
    const NAME: &'static str;
    /// The page's own keys, in the order that a link lists them.
    const KEYS: &'static [Key];
    /// Whether the `games` key has anything to act on.
    const SIMULATES: bool = true;

    fn read(draft: &Draft) -> Result<Self, Refusal>;

    /// Sets each key in its tidy form. Defaults may be set too; the link leaves them out.
    fn write(&self, draft: &mut Draft);

    /// What this link asks, for the tab title. It never gives the answer away.
    fn subject(&self) -> String;

    /// The same set-up without the flips, rolls or moves of a particular game.
    fn unplayed(&self) -> Self {
        self.clone()
    }

    /// The same text for as long as the same thing is asked. Playing does not change it.
    fn question(&self) -> String {
        self.unplayed().link()
    }

    /// Something that is allowed but was hardly meant, given the tidy draft of these settings.
    fn warning(&self, _: &Draft) -> Option<Refusal> {
        None
    }

    /// The same for a spelling, given a sound draft as it was typed. The link keeps that spelling,
    /// or the warning would go before it was read.
    fn warning_as_typed(draft: &Draft) -> Option<Refusal> {
        dice_warning(draft, SOURCE).filter(|_| Self::KEYS.contains(&SOURCE))
    }

    /// The tidy link to these settings.
    fn link(&self) -> String {
        tidy(self, None).link()
    }
}

/// A page's [`Settings`] with the type forgotten, for code that serves every page alike.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub path: &'static str,
    pub keys: &'static [Key],
    pub simulates: bool,
    check: fn(&Draft, Common) -> Result<Checked, Refusal>,
}

/// What every page can say of a sound draft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    pub common: Common,
    pub subject: String,
    pub question: String,
    pub warning: Option<Refusal>,
    /// This exact game, in the one tidy form.
    pub tidy: Draft,
    /// This set-up, with fresh luck.
    pub fresh: Draft,
}

/// The place of the page with this path.
pub fn find_page(
    paths: impl Iterator<Item = &'static str>,
    path: &str,
) -> Result<usize, InputError> {
    let paths: Vec<&str> = paths.collect();
    paths.iter().position(|&known| known == path).ok_or_else(|| {
        let named: Vec<&str> = paths.iter().copied().filter(|path| !path.is_empty()).collect();
        Mistake(format!("There is no page {}. Try {}.", quoted(path), either(&named))).in_link()
    })
}

impl Page {
    pub const fn of<S: Settings>() -> Self {
        Self { path: S::PATH, keys: S::KEYS, simulates: S::SIMULATES, check: check::<S> }
    }

    pub fn check(&self, draft: &Draft) -> Result<Checked, Refusal> {
        let judge = |draft: &Draft| Some(self.read(draft).err()?.error);
        let vetted = |refusal| without_dots(refusal, draft).vetted(draft, &judge);
        let mut checked = self.read(draft).map_err(vetted)?;
        checked.warning = checked.warning.map(|warning| warning.with_sound_fixes(&judge));
        Ok(checked)
    }

    fn read(&self, draft: &Draft) -> Result<Checked, Refusal> {
        check_length(draft)?;
        for key in self.all_keys() {
            check_given_once(draft, key).map_err(|misreading| misreading.in_field(key, draft))?;
        }
        let checked = (self.check)(draft, Common::read(draft)?);
        self.check_shed_marks(draft, checked.as_ref().ok())?;
        checked
    }

    /// Refuses a link such as `until=H?`, whose last mark could be the value's or a sentence's.
    fn check_shed_marks(&self, draft: &Draft, bare: Option<&Checked>) -> Result<(), Refusal> {
        /// Each one costs a reading of the link.
        const MOST_MARKS: usize = 8;
        let Some((name, marks)) = &draft.shed else { return Ok(()) };
        let Some(key) = self.all_keys().find(|key| key.name == name) else { return Ok(()) };
        let text = draft.text(key);
        let with = |marks: &str| self.read(&draft.with(key, &format!("{text}{marks}"))).ok();
        // A key that takes any text at all can be given these marks by no mistake but a sentence's.
        if with("?!)").is_some() {
            return Ok(());
        }
        let ends =
            marks.char_indices().take(MOST_MARKS).map(|(at, mark)| &marks[..at + mark.len_utf8()]);
        let differs = |marks: &&str| {
            with(marks).is_some_and(|it| bare.is_none_or(|bare| bare.tidy != it.tidy))
        };
        let Some(marks) = ends.filter(differs).last() else { return Ok(()) };
        let unclear = misread!(
            "The link ends in {}, which could be part of it or of a sentence.",
            quoted(marks)
        );
        Err(unclear.suggest(&format!("{text}{marks}")).suggest(text).in_field(key, draft))
    }

    pub fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub(super) fn all_keys(&self) -> impl Iterator<Item = Key> + use<> {
        self.keys.iter().copied().chain(Common::KEYS)
    }
}

fn check<S: Settings>(draft: &Draft, common: Common) -> Result<Checked, Refusal> {
    let settings = S::read(draft)?;
    let mut exact = tidy(&settings, Some(&common));
    if let (None, Some(Refusal { error: InputError { key: Some(key), .. }, .. })) =
        (S::warning_as_typed(&exact), S::warning_as_typed(draft))
    {
        exact.set(key, draft.text(key).trim_end_matches([',', ';', ' ']).trim_matches(QUOTES));
    }
    let warning = S::warning_as_typed(&exact).or_else(|| settings.warning(&exact));
    let unplayed = Common { games: None, seed: None, ..common.clone() };
    Ok(Checked {
        common,
        subject: settings.subject(),
        question: settings.question(),
        warning,
        tidy: exact,
        fresh: tidy(&settings.unplayed(), Some(&unplayed)),
    })
}

fn tidy<S: Settings>(settings: &S, common: Option<&Common>) -> Draft {
    let mut written = Draft::new(S::PATH);
    settings.write(&mut written);
    in_tidy_order(written, S::KEYS, common)
}

/// The page's first key always, then whatever differs from its default.
pub fn in_tidy_order(mut written: Draft, keys: &[Key], common: Option<&Common>) -> Draft {
    if let Some(common) = common {
        common.write(&mut written);
    }
    let mut tidy = Draft::new(written.path());
    for &key in keys.iter().chain(&Common::KEYS) {
        match written.given(key) {
            Some(text) if text != key.default || keys.first() == Some(&key) => tidy.set(key, text),
            _ => {}
        }
    }
    tidy
}

/// Blames the dots of `1,3,5…`, which no reader goes on from.
fn without_dots(refusal: Refusal, draft: &Draft) -> Refusal {
    let Some(key) = refusal.error.key else { return refusal };
    let text = draft.text(key).trim();
    if !text.ends_with('…') && !text.ends_with("...") {
        return refusal;
    }
    misread!("The dots stand for something that was left out. Write it in full.")
        .offer("Leave out the dots", text.trim_end_matches(['.', '…', ',', ' ']))
        .in_field(key, draft)
}

fn check_length(draft: &Draft) -> Result<(), InputError> {
    let length = draft.link().len();
    if length > LONGEST_LINK {
        let (length, limit) = (grouped(length as u64), grouped(LONGEST_LINK as u64));
        let cause = format!("The link has {length} characters, and the limit is {limit}.");
        return Err(Mistake(format!("{cause} Shorten it.")).in_link());
    }
    Ok(())
}

fn check_given_once(draft: &Draft, key: Key) -> Result<(), Misreading> {
    let mut texts = draft.pairs.iter().filter(|(name, _)| name == key.name).map(|(_, text)| text);
    let (Some(first), Some(last)) = (texts.next(), texts.next_back()) else { return Ok(()) };
    let twice = misread!("The link gives “{}” twice. Keep just one of them.", key.name);
    Err(twice.suggest(first).suggest(last))
}

const MOST_NOTICES: usize = 5;

/// What social networks and mailing lists add to a link, besides `utm_…`.
const TRACKERS: [&str; 12] = [
    "dclid", "fbclid", "gbraid", "gclid", "igsh", "igshid", "mc_cid", "mc_eid", "msclkid", "si",
    "twclid", "yclid",
];

impl Page {
    /// A sentence for each key in `draft` that this page skips, trackers apart.
    pub fn notices(&self, draft: &Draft) -> Vec<String> {
        let unknown = draft.pairs.iter().map(|(name, _)| name.as_str()).filter(|name| {
            !self.knows(name) && !name.starts_with("utm_") && !TRACKERS.contains(name)
        });
        let mut notices: Vec<String> =
            unknown.take(MOST_NOTICES).map(|name| self.skipped(name)).collect();
        if !self.simulates && draft.given(GAMES).is_some() {
            notices.push("This page has nothing to simulate, so “games” was skipped.".to_owned());
        }
        notices
    }

    /// Drops the keys that this page does not know.
    pub fn forget_unknown_keys(&self, draft: &mut Draft) {
        draft.pairs.retain(|(name, _)| self.knows(name));
    }

    /// The draft to show for a link just opened: tidied if it is sound, but still with the
    /// unknown keys that call for a notice.
    pub fn opened(&self, draft: Draft) -> Draft {
        let Ok(checked) = self.read(&draft) else {
            return draft;
        };
        let mut tidy = checked.tidy;
        tidy.pairs.extend(draft.pairs.into_iter().filter(|(name, _)| !self.knows(name)));
        tidy
    }

    pub fn knows(&self, name: &str) -> bool {
        self.all_keys().any(|key| key.name == name)
    }

    fn skipped(&self, name: &str) -> String {
        self.with_guess(
            name,
            format!("This page has no setting {}, so it was skipped.", quoted(name)),
        )
    }

    /// Adds the key that `name` may be a slip for.
    pub fn with_guess(&self, name: &str, complaint: String) -> String {
        let nearest =
            self.all_keys().map(|key| (strsim::osa_distance(name, key.name), key.name)).min();
        match nearest {
            Some((..=2, meant)) => format!("{complaint} Did you mean “{meant}”?"),
            _ => complaint,
        }
    }
}
