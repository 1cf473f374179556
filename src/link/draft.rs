//! A link as raw text by key, and its syntax: `#/<page>?<key>=<value>&…`.

use std::sync::LazyLock;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use thiserror::Error;

use super::values::{Choice, choices, dice_items, names_a_die, normalise};
use super::{Diagnostic, InputError, Key, Mistake, Parsed, Suggestion};

// The keys that every page takes.
pub const GAMES: Key = Key::new("games", "Games", "");
pub const SEED: Key = Key::new("seed", "Seed", "");
pub const SPOILERS: Key = Key::new("spoilers", "Spoilers", "on");
pub const EMBED: Key = Key::new("embed", "Embed", "off");
pub const QUESTION: Key = Key::new("question", "Question", "");
pub const SECTION: Key = Key::new("section", "Section", "");

/// Whether answers are on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spoilers {
    Off,
    On,
    /// Covered until the first guess, and on this page alone.
    Guess,
}

choices!(Spoilers {
    Off => "off" | "no" | "false" | "0",
    On => "on" | "yes" | "true" | "1",
    Guess => "guess",
});

/// How much of the site surrounds a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Embed {
    Off,
    On,
    /// Only the question, the play, the guess and the reveal.
    Puzzle,
    /// Only the play and the answer, large enough for the back of a room.
    Projector,
}

choices!(Embed {
    Off => "off" | "no" | "false" | "0",
    On => "on" | "yes" | "true" | "1",
    Puzzle => "puzzle",
    Projector => "projector",
});

/// A link taken apart but not checked: the page's path, and raw text by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub(super) path: String,
    pub(super) pairs: Vec<(String, String)>,
    /// The last key of a link, and the punctuation that was taken off the end of its text.
    pub(super) shed: Option<(String, String)>,
}

impl Draft {
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// Takes apart a whole address, or the part from its `#` on. Any text is some draft.
    pub fn parse(link: &str) -> Self {
        let fragment = link.split_once('#').map_or("", |(_, fragment)| fragment);
        let whole = fragment.replace("&amp;", "&");
        let fragment = without_trailing_punctuation(&whole);
        let marks = decode(&whole[fragment.len()..]);
        let ends_in_a_value = !marks.is_empty() && !fragment.ends_with('&');
        // Some mail programs escape the whole fragment, its syntax included.
        let fragment = if fragment.contains('?') { fragment.to_owned() } else { decode(fragment) };
        let (path, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
        let pairs = query.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
            let (name, text) = pair.split_once('=').unwrap_or((pair, ""));
            (word(name), decode(text))
        });
        let pairs: Vec<(String, String)> = pairs.collect();
        let shed = pairs.last().filter(|_| ends_in_a_value).map(|(name, _)| (name.clone(), marks));
        Self { path: word(path).trim_matches('/').to_owned(), pairs, shed }
    }

    /// Adds a key as it was typed outside a link, where nothing is escaped, and gives its name in lower case.
    pub fn add_typed(&mut self, name: &str, text: &str) -> &str {
        &self.pairs.push_mut((word(name), text.to_owned())).0
    }

    /// The link from its `#` on.
    pub fn link(&self) -> String {
        let mut link = String::from("#/");
        link.extend(utf8_percent_encode(&self.path, ESCAPED));
        for (index, (name, text)) in self.pairs.iter().enumerate() {
            link.push(if index == 0 { '?' } else { '&' });
            link.extend(utf8_percent_encode(name, ESCAPED));
            link.push('=');
            link.extend(utf8_percent_encode(text, ESCAPED));
        }
        // Half-typed text may end in punctuation, which must not be taken for a sentence's.
        if without_trailing_punctuation(&link).len() < link.len() {
            link.push('&');
        }
        link
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// Each name, in lower case, with its text.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The punctuation that was taken off the text for `key`, where that ended the link.
    pub fn shed_from(&self, key: Key) -> &str {
        self.shed.as_ref().filter(|(name, _)| name == key.name).map_or("", |(_, marks)| marks)
    }

    /// The text for `key`, if the draft has any.
    pub fn given(&self, key: Key) -> Option<&str> {
        self.pairs.iter().find(|(name, _)| name == key.name).map(|(_, text)| text.as_str())
    }

    /// The text for `key`, or its default.
    pub fn text(&self, key: Key) -> &str {
        self.given(key).unwrap_or(key.default)
    }

    pub fn set(&mut self, key: Key, text: &str) {
        let place = self.pairs.iter().position(|(name, _)| name == key.name);
        self.remove(key);
        self.pairs
            .insert(place.unwrap_or(self.pairs.len()), (key.name.to_owned(), text.to_owned()));
    }

    pub fn with(&self, key: Key, text: &str) -> Self {
        let mut draft = self.clone();
        draft.set(key, text);
        draft
    }

    pub fn without(&self, key: Key) -> Self {
        let mut draft = self.clone();
        draft.remove(key);
        draft
    }

    /// Takes on another draft's text for these keys, or its lack of any.
    pub fn copy_from(&mut self, other: &Self, keys: &[Key]) {
        for &key in keys {
            match other.given(key) {
                Some(text) => self.set(key, text),
                None => self.remove(key),
            }
        }
    }

    /// The page as it first opens, but viewed in the same way.
    pub fn blank(&self) -> Self {
        let mut blank = Self::new(&self.path);
        blank.view_like(self);
        blank
    }

    /// Takes on hidden answers and embedding, which follow a visitor from page to page.
    pub fn view_like(&mut self, other: &Self) {
        if other.choice(SPOILERS) == Ok(Spoilers::Off) {
            self.set_choice(SPOILERS, Spoilers::Off);
        }
        if let Ok(embed @ (Embed::On | Embed::Puzzle | Embed::Projector)) = other.choice(EMBED) {
            self.set_choice(EMBED, embed);
        }
    }

    pub fn set_choice(&mut self, key: Key, choice: impl Choice) {
        self.set(key, choice.word());
    }

    pub fn remove(&mut self, key: Key) {
        self.remove_named(key.name);
    }

    pub fn remove_named(&mut self, unwanted: &str) {
        self.pairs.retain(|(name, _)| name != unwanted);
        self.shed.take_if(|(name, _)| name == unwanted);
    }

    pub fn remove_all(&mut self, keys: &[Key]) {
        for &key in keys {
            self.remove(key);
        }
    }

    /// Reads the normalised text for `key`, or its default, and blames any mistake on that field.
    pub fn read<T>(&self, key: Key, reader: impl FnOnce(&str) -> Parsed<T>) -> Result<T, Refusal> {
        reader(&normalise(self.text(key))).map_err(|diagnostic| diagnostic.in_field(key, self))
    }

    /// Like [`Self::read`], for a key that may be missing or blank.
    pub fn read_optional<T>(
        &self,
        key: Key,
        reader: impl FnOnce(&str) -> Parsed<T>,
    ) -> Result<Option<T>, Refusal> {
        self.read(key, |text| if text.is_empty() { Ok(None) } else { reader(text).map(Some) })
    }

    /// What `check` has to say of the text for `key`, if the draft has any.
    pub fn warning(
        &self,
        key: Key,
        check: impl FnOnce(&str) -> Option<Diagnostic>,
    ) -> Option<Refusal> {
        Some(check(&normalise(self.given(key)?))?.in_field(key, self))
    }

    pub fn choice<T: Choice>(&self, key: Key) -> Result<T, Refusal> {
        self.read(key, T::read)
    }
}

/// A [`Diagnostic`] placed in a draft: the field that it blames, and whole drafts for its fixes.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{error}")]
pub struct Refusal {
    pub error: InputError,
    pub fixes: Vec<Fix>,
}

/// A way out of an error, which a page offers as a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub label: String,
    pub draft: Draft,
}

impl Diagnostic {
    /// Blames it on a field of this draft.
    pub fn in_field(self, key: Key, draft: &Draft) -> Refusal {
        let fix = |Suggestion { label, text }| Fix { label, draft: draft.with(key, &text) };
        Refusal {
            error: Mistake(self.message).in_field(key),
            fixes: self.fixes.into_iter().map(fix).collect(),
        }
    }
}

impl Refusal {
    /// Adds a fix that leads to this draft.
    pub fn offer(mut self, label: &str, draft: Draft) -> Self {
        self.fixes.push(Fix { label: label.to_owned(), draft });
        self
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self { error, fixes: Vec::new() }
    }
}

/// What a value cannot hold unescaped: the link's own syntax, and what would end it in a message.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// What a sentence or a chat app leaves at the end of a link.
const TRAILING: &str = ".,;:!?)]'*_\">`}”’»…。）」！？";

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// The name of a page or of a key, whose case does not matter.
fn word(text: &str) -> String {
    normalise(&decode(text)).to_ascii_lowercase()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn without_trailing_punctuation(text: &str) -> &str {
    /// Each mark, as it is and as it is escaped.
    static FORMS: LazyLock<Vec<(char, String)>> = LazyLock::new(|| {
        let escaped = |mark: char| utf8_percent_encode(&mark.to_string(), ESCAPED).to_string();
        TRAILING
            .chars()
            .flat_map(|mark| [(mark, mark.to_string()), (mark, escaped(mark))])
            .collect()
    });
    // A puzzle's question is a sentence itself, so its punctuation is its own.
    let last = text.rsplit_once('&').or(text.split_once('?')).map_or("", |(_, last)| last);
    if last.split_once('=').is_some_and(|(name, _)| name.eq_ignore_ascii_case(QUESTION.name)) {
        return text;
    }

    let mut bare = text;
    while let Some(shorter) = FORMS.iter().find_map(|(_, form)| bare.strip_suffix(form.as_str())) {
        bare = shorter;
    }
    if bare == text {
        return text;
    }
    let pair = decode(bare.rsplit('&').next().unwrap_or_default());
    let value = pair.split_once('=').map_or("", |(_, value)| value);
    let ends_in_dice =
        dice_items(value).last().is_some_and(|item| names_a_die(&item.replace(['w', 'W'], "d")));
    let ends_in_a_number = value.ends_with(|last: char| last.is_ascii_digit());
    let count = |mark: char| value.matches(mark).count();
    let mut awaited =
        BRACKETS.map(|(opener, closer)| (closer, count(opener).saturating_sub(count(closer))));
    let (mut end, mut rest) = (bare.len(), &text[bare.len()..]);
    while let Some((mark, after)) =
        FORMS.iter().find_map(|(mark, form)| Some((mark, rest.strip_prefix(form.as_str())?)))
    {
        let is_dots = *mark == '…'
            || *mark == '.'
                && (after.starts_with('.') || text[..text.len() - rest.len()].ends_with('.'));
        rest = after;
        // These belong to the value: the closer of its bracket, the `!` that makes dice explode,
        // and the dots of `1,3,5…` or `0.333…`.
        if let Some((_, left @ 1..)) = awaited.iter_mut().find(|(closer, _)| closer == mark) {
            *left -= 1;
        } else if !(ends_in_dice && matches!(mark, '!' | '！') || ends_in_a_number && is_dots) {
            continue;
        }
        end = text.len() - rest.len();
    }
    &text[..end]
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn reads_links_as_they_arrive() {
        for link in [
            "https://example.org/arcade/#/race?players=HHH,THH&coins=own",
            "#/Race/?PLAYERS=HHH%2CTHH&amp;coins=own",
            "#race?players=HHH,THH&&coins=own).",
            "#/race?players=HHH,THH&coins=own%E2%80%9D.",
            "#%2Frace%3Fplayers%3DHHH%2CTHH%26coins%3Down",
        ] {
            assert_eq!(Draft::parse(link).link(), "#/race?players=HHH,THH&coins=own", "{link}");
        }
    }

    #[test]
    fn a_question_keeps_its_own_punctuation() {
        for link in ["#/race?question=Who%20wins?", "#/race?embed=puzzle&question=Who wins?"] {
            assert_eq!(Draft::parse(link).text(QUESTION), "Who wins?");
        }
    }

    #[test]
    fn a_bracket_that_the_link_opened_is_kept() {
        for (link, kept) in [
            ("#/ask?find=count(HH)", "#/ask?find=count(HH)"),
            ("(#/ask?find=count(HH)).", "#/ask?find=count(HH)"),
            ("#/ask?until=last%20in%20%7B7,11%7D!", "#/ask?until=last%20in%20%7B7,11%7D"),
            ("#/ask?find=abs(count(H?))?)", "#/ask?find=abs(count(H?))"),
            ("#/ask?find=count(HH)&flips=3)", "#/ask?find=count(HH)&flips=3"),
        ] {
            assert_eq!(Draft::parse(link).link(), kept);
        }
    }

    #[test]
    fn marks_that_change_dice_or_numbers_are_kept() {
        for (link, kept) in [
            ("players=3d6!", "3d6!"),
            ("players=d8,d6!!).", "d8,d6!!"),
            ("players=4dF%EF%BC%81", "4dF！"),
            ("players=max(d8,d6)!", "max(d8,d6)!"),
            ("players=d6,15!", "d6,15"),
            ("players=1,3,5...", "1,3,5..."),
            ("players=1,3,%E2%80%A6)", "1,3,…"),
            ("players=1,3,5.", "1,3,5"),
            ("players=HH,TT...", "HH,TT"),
        ] {
            assert_eq!(Draft::parse(&format!("#/duel?{link}")).pairs[0].1, kept);
        }
    }

    #[test]
    fn a_plus_stays_a_plus_and_a_percent_is_never_bare() {
        assert_eq!(Draft::parse("#/dice-nim?heaps=1+d%").link(), "#/dice-nim?heaps=1+d%25");
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn any_typed_text_survives_the_address_bar(pairs in vec(("[a-z]{1,6}", "[ -~”。é]{0,8}"), 0..4)) {
            let draft = Draft { pairs, ..Draft::new("race") };
            prop_assert_eq!(Draft::parse(&draft.link()), draft);
        }
    }
}
