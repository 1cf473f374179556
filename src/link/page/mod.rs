//! What a page makes of a draft: its settings or its refusal, and the keys that it skips.

pub mod sweep;

use self::sweep::{NumberedKey, Ranges, Swept, VARY, VARY_LEVEL, VARY_OF};
use super::values::{QUOTES, SOURCE, dice_warning, either, grouped, read_whole};
use super::{
    Draft, EMBED, Embed, Exhibit, Fix, GAMES, InputError, Key, LONGEST_LINK, Mistake, Parsed,
    QUESTION, Refusal, SECTION, SEED, SPOILERS, Shelf, Spoilers, diagnose, quoted, refuse,
};
use crate::chance::Run;

/// What a valid link to one page means.
pub trait Settings: Clone + PartialEq + Send + Sync + 'static {
    /// The part of the link between `#/` and `?`.
    const PATH: &'static str;
    const NAME: &'static str;
    /// The page's own keys, in the order that a link lists them.
    const KEYS: &'static [Key];
    /// Whether the `games` key has anything to act on.
    const SIMULATES: bool = true;
    /// Whether `penney` takes its keys, if it has any.
    const IS_IN_COMMAND: bool = true;
    /// The exhibits among which it looks for its question.
    const SHELF: Shelf = Shelf("");
    /// Whether it also reads, and writes, [keys that the link itself defines](further_keys).
    const HAS_FURTHER_KEYS: bool = false;
    /// The most bytes that its link may have.
    const LONGEST_LINK: usize = LONGEST_LINK;
    /// A key that holds somebody's own writing, which no way out of an error may give up.
    const WRITTEN: Option<Key> = None;

    /// The keys whose numbers can be [varied](sweep), the likeliest first.
    const VARIED: &'static [Key] = &[];

    fn read(draft: &Draft) -> Result<Self, Refusal>;

    /// Sets each key in its canonical form. Defaults may be set too; the link leaves them out.
    fn write(&self, draft: &mut Draft);

    /// What this link asks, for the tab title. It never gives the answer away.
    fn subject(&self) -> String;

    /// The same set-up without the flips, rolls or moves of a particular game.
    fn unplayed(&self) -> Self {
        self.clone()
    }

    /// Takes out of a link whatever is only its sender's business.
    fn before_sharing(_: &mut Draft) {}

    /// Text that identifies what is asked. Playing does not change it.
    fn question(&self) -> String {
        self.unplayed().link()
    }

    /// Something that is allowed but was hardly meant, given the canonical draft of these settings.
    fn warning(&self, _: &Draft) -> Option<Refusal> {
        None
    }

    /// A spelling that may not mean what it seems to, given a valid draft as it was typed. The link
    /// keeps that spelling, or the warning would go before it was read.
    fn warning_as_typed(draft: &Draft) -> Option<Refusal> {
        draft.warning(SOURCE, dice_warning).filter(|_| Self::KEYS.contains(&SOURCE))
    }

    /// The texts in which there are numbers to vary.
    fn numbered_keys(&self) -> Vec<NumberedKey> {
        NumberedKey::all_in(self, Self::VARIED)
    }

    /// What the game varies when its link does not say.
    fn own_ranges(&self) -> Ranges {
        Vec::new()
    }

    /// Sets each key whose canonical text would mean something else with another source.
    fn spell_out(&self, _: &mut Draft) {}

    /// The canonical link to these settings.
    fn link(&self) -> String {
        canonical(self, None).link()
    }
}

/// The settings that every page takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Common {
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub spoilers: Spoilers,
    pub embed: Embed,
    /// A puzzle's question in its author's own words, or else empty.
    pub question: String,
    /// The name of the section to open the page at, or else empty.
    pub section: String,
}

impl Common {
    /// Those of a sweep are read with the page's settings, whose numbers they name.
    pub const KEYS: [Key; 9] =
        [GAMES, SEED, SPOILERS, EMBED, QUESTION, SECTION, VARY, VARY_OF, VARY_LEVEL];

    pub fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            games: draft.read_optional(GAMES, |text| read_whole(text, 1..=Run::MOST_GAMES))?,
            seed: draft.read_optional(SEED, |text| read_whole(text, 0..=u64::MAX))?,
            spoilers: draft.choice(SPOILERS)?,
            embed: draft.choice(EMBED)?,
            question: read_question(draft.text(QUESTION))
                .map_err(|diagnostic| diagnostic.in_field(QUESTION, draft))?,
            section: draft.read(SECTION, |text| Ok(text.to_ascii_lowercase()))?,
        })
    }

    pub fn write(&self, draft: &mut Draft) {
        for (key, number) in [(GAMES, self.games), (SEED, self.seed)] {
            if let Some(number) = number {
                draft.set(key, &number.to_string());
            }
        }
        draft.set_choice(SPOILERS, self.spoilers);
        draft.set_choice(EMBED, self.embed);
        draft.set(QUESTION, &self.question);
        draft.set(SECTION, &self.section);
    }
}

/// The author's words are shown and never parsed, so their dashes and signs are left as they are.
pub fn read_question(text: &str) -> Parsed<String> {
    /// More would push the play out of a puzzle's frame.
    const LONGEST: usize = 200;
    let length = text.trim().chars().count();
    if length > LONGEST {
        refuse!("That is {length} characters, and the limit is {LONGEST}. Shorten it.");
    }
    Ok(text.trim().to_owned())
}

const MOST_NOTICES: usize = 5;

/// What social networks and mailing lists add to a link, besides `utm_…`.
const TRACKERS: [&str; 12] = [
    "dclid", "fbclid", "gbraid", "gclid", "igsh", "igshid", "mc_cid", "mc_eid", "msclkid", "si",
    "twclid", "yclid",
];

fn is_tracker(name: &str) -> bool {
    name.starts_with("utm_") || TRACKERS.contains(&name)
}

/// Whether a name is neither one of these keys, nor a common one, nor a tracker.
pub fn is_further_key(name: &str, keys: &[Key]) -> bool {
    !is_tracker(name) && keys.iter().chain(&Common::KEYS).all(|key| key.name != name)
}

/// Each name of a draft that [is further](is_further_key) to these keys, with its text.
pub fn further_keys<'a>(draft: &'a Draft, keys: &[Key]) -> Vec<(&'a str, &'a str)> {
    draft.pairs().filter(|(name, _)| is_further_key(name, keys)).collect()
}

/// A page's [`Settings`] with the type forgotten, for code that serves every page alike.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub path: &'static str,
    pub keys: &'static [Key],
    pub simulates: bool,
    pub is_in_command: bool,
    pub shelf: Shelf,
    pub before_sharing: fn(&mut Draft),
    has_further_keys: bool,
    longest_link: usize,
    written: Option<Key>,
    check: fn(&Draft, Common) -> Result<Checked, Refusal>,
}

/// What every page can say of a valid draft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    pub common: Common,
    pub subject: String,
    pub question: String,
    pub warning: Option<Refusal>,
    /// The [role](sweep::Number::role) of each number that the link varies.
    pub varied: Vec<String>,
    /// This exact game, in the one canonical form.
    pub canonical: Draft,
    /// This set-up, with no moves, flips or seed.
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
        Self {
            path: S::PATH,
            keys: S::KEYS,
            simulates: S::SIMULATES,
            is_in_command: S::IS_IN_COMMAND && !S::KEYS.is_empty(),
            shelf: S::SHELF,
            before_sharing: S::before_sharing,
            has_further_keys: S::HAS_FURTHER_KEYS,
            longest_link: S::LONGEST_LINK,
            written: S::WRITTEN,
            check: check::<S>,
        }
    }

    /// Reads a draft. Every fix leads to a valid draft, and a refusal has at least one, unless that
    /// would cost [somebody's writing](Settings::WRITTEN).
    pub fn check(&self, draft: &Draft) -> Result<Checked, Refusal> {
        let mut checked = self
            .read(draft)
            .map_err(|refusal| self.with_a_way_out(without_dots(refusal, draft), draft))?;
        checked.warning = checked.warning.map(|warning| self.with_valid_fixes(warning));
        Ok(checked)
    }

    /// Keeps the fixes that lead to a valid draft, if need be by resetting other fields.
    fn with_valid_fixes(&self, Refusal { error, fixes }: Refusal) -> Refusal {
        let mut valid: Vec<Fix> = Vec::new();
        for Fix { label, draft } in fixes {
            let Some((draft, reset)) = self.reset_until_valid(draft, error.key) else { continue };
            let label =
                if reset.is_empty() { label } else { format!("{label}, and reset {reset}") };
            if valid.iter().all(|fix| fix.draft != draft) {
                valid.push(Fix { label, draft });
            }
        }
        Refusal { error, fixes: valid }
    }

    /// Keeps the valid fixes, and with none left offers to reset what is wrong.
    fn with_a_way_out(&self, refusal: Refusal, draft: &Draft) -> Refusal {
        let refusal = self.with_valid_fixes(refusal);
        if !refusal.fixes.is_empty() {
            return refusal;
        }
        match self.reset_until_valid(draft.clone(), None) {
            Some((draft, reset)) => refusal.offer(&format!("Reset {reset}"), draft),
            None if self.written.is_some_and(|key| draft.given(key).is_some()) => refusal,
            None => refusal.offer("Start afresh", draft.blank()),
        }
    }

    /// The draft less its wrong fields, and their names. It fails if `kept` would have to go.
    fn reset_until_valid(&self, mut draft: Draft, kept: Option<Key>) -> Option<(Draft, String)> {
        let mut reset: Vec<String> = Vec::new();
        while let Err(Refusal { error, .. }) = self.read(&draft) {
            let may_go = ![kept, self.written].contains(&error.key);
            let key = error.key.filter(|&key| may_go && draft.given(key).is_some())?;
            draft.remove(key);
            reset.push(key.label.to_ascii_lowercase());
        }
        Some((draft, reset.join(" and ")))
    }

    fn read(&self, draft: &Draft) -> Result<Checked, Refusal> {
        check_length(draft, self.longest_link)?;
        for key in self.all_keys() {
            check_given_once(draft, key).map_err(|diagnostic| diagnostic.in_field(key, draft))?;
        }
        let checked = (self.check)(draft, Common::read(draft)?);
        self.check_shed_marks(draft, checked.as_ref().ok())?;
        checked
    }

    /// Refuses a link such as `until=H?`, whose last mark could be the value's or a sentence's.
    fn check_shed_marks(&self, draft: &Draft, bare: Option<&Checked>) -> Result<(), Refusal> {
        /// The most marks that are tried, since each costs a reading of the link.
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
            with(marks)
                .is_some_and(|marked| bare.is_none_or(|bare| bare.canonical != marked.canonical))
        };
        let Some(marks) = ends.filter(differs).last() else { return Ok(()) };
        let unclear = diagnose!(
            "The link ends in {}, which could be part of it or of a sentence.",
            quoted(marks)
        );
        Err(unclear.suggest(&format!("{text}{marks}")).suggest(text).in_field(key, draft))
    }

    /// The exhibit that a draft asks. The page's own first question is one only while it is covered.
    pub fn exhibit(&self, checked: &Checked) -> Option<Exhibit> {
        let exhibit = self.shelf.asking(&checked.question)?;
        let is_bare = checked.common.spoilers == Spoilers::On
            && self
                .read(&Draft::new(self.path))
                .is_ok_and(|bare| bare.question == checked.question);
        (!is_bare).then_some(exhibit)
    }

    fn all_keys(&self) -> impl Iterator<Item = Key> + use<> {
        self.keys.iter().copied().chain(Common::KEYS)
    }

    /// A sentence for each key in `draft` that this page skips, trackers apart.
    pub fn notices(&self, draft: &Draft) -> Vec<String> {
        let names = draft.pairs().map(|(name, _)| name);
        let unknown = names.filter(|name| !self.knows(name) && !is_tracker(name));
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

    /// The draft to show for a link just opened: canonical if it is valid, but still with the
    /// unknown keys that call for a notice.
    pub fn opened(&self, draft: Draft) -> Draft {
        let Ok(checked) = self.read(&draft) else {
            return draft;
        };
        let mut canonical = checked.canonical;
        canonical.pairs.extend(draft.pairs.into_iter().filter(|(name, _)| !self.knows(name)));
        canonical
    }

    pub fn knows(&self, name: &str) -> bool {
        self.has_further_keys && !is_tracker(name) || self.all_keys().any(|key| key.name == name)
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

fn check<S: Settings>(draft: &Draft, common: Common) -> Result<Checked, Refusal> {
    let settings = S::read(draft)?;
    let swept = Swept::read(&settings, draft)?;
    let mut exact = canonical(&settings, Some(&common));
    if let (None, Some(Refusal { error: InputError { key: Some(key), .. }, .. })) =
        (S::warning_as_typed(&exact), S::warning_as_typed(draft))
    {
        exact.set(key, draft.text(key).trim_end_matches([',', ';', ' ']).trim_matches(QUOTES));
    }
    let unplayed = Common { games: None, seed: None, ..common.clone() };
    let mut fresh = canonical(&settings.unplayed(), Some(&unplayed));
    for (key, text) in swept.keys {
        exact.set(key, &text);
        fresh.set(key, &text);
    }
    let warning = S::warning_as_typed(&exact).or_else(|| settings.warning(&exact));
    Ok(Checked {
        common,
        subject: settings.subject(),
        question: settings.question(),
        warning,
        varied: swept.roles,
        canonical: exact,
        fresh,
    })
}

fn canonical<S: Settings>(settings: &S, common: Option<&Common>) -> Draft {
    let mut written = Draft::new(S::PATH);
    settings.write(&mut written);
    let mut canonical = in_canonical_order(written.clone(), S::KEYS, common);
    if S::HAS_FURTHER_KEYS {
        for (name, text) in further_keys(&written, S::KEYS) {
            canonical.add_typed(name, text);
        }
    }
    canonical
}

/// The page's first key always, then whatever differs from its default.
pub fn in_canonical_order(mut written: Draft, keys: &[Key], common: Option<&Common>) -> Draft {
    if let Some(common) = common {
        common.write(&mut written);
    }
    let mut canonical = Draft::new(written.path());
    for &key in keys.iter().chain(&Common::KEYS) {
        match written.given(key) {
            Some(text) if text != key.default || keys.first() == Some(&key) => {
                canonical.set(key, text);
            }
            _ => {}
        }
    }
    canonical
}

/// Blames the dots of `1,3,5…`, which no reader goes on from.
fn without_dots(refusal: Refusal, draft: &Draft) -> Refusal {
    let Some(key) = refusal.error.key else { return refusal };
    let text = draft.text(key).trim();
    if !text.ends_with('…') && !text.ends_with("...") {
        return refusal;
    }
    diagnose!("The dots stand for something that was left out. Write it in full.")
        .offer("Leave out the dots", text.trim_end_matches(['.', '…', ',', ' ']))
        .in_field(key, draft)
}

fn check_length(draft: &Draft, longest: usize) -> Result<(), InputError> {
    let length = draft.link().len();
    if length > longest {
        let (length, limit) = (grouped(length), grouped(longest));
        let cause = format!("The link has {length} characters, and the limit is {limit}.");
        return Err(Mistake(format!("{cause} Shorten it.")).in_link());
    }
    Ok(())
}

fn check_given_once(draft: &Draft, key: Key) -> Parsed<()> {
    let mut texts = draft.pairs.iter().filter(|(name, _)| name == key.name).map(|(_, text)| text);
    let (Some(first), Some(last)) = (texts.next(), texts.next_back()) else { return Ok(()) };
    let twice = diagnose!("The link gives “{}” twice. Keep just one of them.", key.name);
    Err(twice.suggest(first).suggest(last))
}
