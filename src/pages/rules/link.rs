//! A game's link: its text or an example's name, and any settings that are changed.

use std::iter;

use super::examples::read_example;
use super::moves::{MOVES, Play, SEAT};
use super::place::with_line;
use super::solved::Setup;
use super::{BEST_PLAY, CHECK, GALLERY, MY_GAMES, REVIEW, SPREAD, WHY, WORDS, WORKING};
use crate::exact::{Fraction, Progression};
use crate::lang::rules::{Rules, Setting};
use crate::link::sweep::{MOST_AXES, NumberedKey, Ranges, check_points, write_signed};
use crate::link::values::{Choice, OPPONENT, choices, either, normalise, read_signed};
use crate::link::{
    Common, Diagnostic, Draft, Key, LONGEST_LINK, Mistake, Parsed, Refusal, SECTION, Settings,
    Shelf, diagnose, further_keys, is_further_key, quoted, refuse,
};
use crate::pages::library;
use crate::present::number::in_full;

pub const GAME: Key = Key::new("game", "Rules", "");
pub const EXAMPLE: Key = Key::new("example", "Example", "pig");
pub const VIEW: Key = Key::new("view", "View", "play");
/// What a mistake in any setting is blamed on. No link has this key.
pub const SETTINGS: Key = Key::new("let", "Settings", "");
/// Sets a setting's key apart from any other of that name, as in `let.games=7`.
pub const SETTING_PREFIX: &str = "let.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Play,
    /// Best play or, for a game with no choices, Why.
    Best,
    Rules,
}

choices!(View { Play => "play", Best => "best" | "why", Rules => "rules" });

impl View {
    /// The link's view, unless it names a section that only another has.
    fn of(draft: &Draft) -> Result<Self, Refusal> {
        let (chosen, section) = (draft.choice(VIEW)?, draft.text(SECTION).to_ascii_lowercase());
        if [WHY.name, SPREAD.name].contains(&section.as_str()) {
            return Ok(Self::Best);
        }
        let has_section = |view: &Self| view.sections().contains(&section.as_str());
        Ok([chosen].iter().chain(Self::ALL).copied().find(has_section).unwrap_or(chosen))
    }

    /// The names of the sections that end it.
    pub fn sections(self) -> &'static [&'static str] {
        match self {
            Self::Play => &[REVIEW.name, CHECK.name],
            Self::Best => &[BEST_PLAY.name, WORKING.name],
            Self::Rules => &[WORDS.name, MY_GAMES.name, GALLERY.name],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesSettings {
    pub setup: Setup,
    pub play: Play,
    pub story: String,
    pub has_choices: bool,
    view: View,
    example: Option<&'static str>,
    pub title: Option<String>,
    fields: Vec<Field>,
    warnings: Vec<Diagnostic>,
}

/// A setting, as the link has it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Field {
    name: String,
    /// What was typed, where that is not the value that the rules give it.
    changed: Option<String>,
    range: Option<Progression>,
}

impl Settings for RulesSettings {
    const PATH: &'static str = "rules";
    const NAME: &'static str = "Any game";
    const SHELF: Shelf = library::GALLERY;
    const KEYS: &'static [Key] = &[GAME, EXAMPLE, VIEW, OPPONENT, SEAT, MOVES];
    const VARIED: &'static [Key] = &[SETTINGS];
    const HAS_FURTHER_KEYS: bool = true;
    const WRITTEN: Option<Key> = Some(GAME);
    /// Room for the longest rules, with every byte escaped.
    const LONGEST_LINK: usize = 3 * Rules::LONGEST + LONGEST_LINK;

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let (example, text) = read_text(draft)?;
        let rules = read_rules(&text).map_err(|error| in_rules(error, &text, draft))?;
        let (mut fields, mut values) = (Vec::new(), Vec::new());
        let typed = typed_settings(draft, &rules.settings)?;
        for (setting, typed) in iter::zip(&rules.settings, typed) {
            let name = setting.name.clone();
            let value = match typed {
                Some((key, text)) => {
                    read_signed(text).map_err(|error| in_setting(&error, key, &name, draft))?
                }
                None => setting.value.clone(),
            };
            let changed = typed.filter(|_| value != setting.value).map(|(_, text)| normalise(text));
            fields.push(Field { name, changed, range: setting.range.clone() });
            values.push(value);
        }
        let (play, view) = (Play::read(draft)?, View::of(draft)?);
        let Rules { title, story, has_choices, warnings, .. } = rules;
        let setup = Setup { text, values };
        Ok(Self { setup, play, story, has_choices, view, example, title, fields, warnings })
    }

    fn write(&self, draft: &mut Draft) {
        match self.example {
            Some(name) => draft.set(EXAMPLE, name),
            None => draft.set(GAME, &self.setup.text),
        }
        for Field { name, changed, .. } in &self.fields {
            if let Some(text) = changed {
                draft.add_typed(&key_of(name), text);
            }
        }
        draft.set_choice(VIEW, self.view);
        self.play.write(draft);
    }

    fn unplayed(&self) -> Self {
        Self { view: View::Play, play: self.play.unplayed(), ..self.clone() }
    }

    /// A friend meets the text only by asking for it.
    fn before_sharing(draft: &mut Draft) {
        if draft.choice(VIEW) == Ok(View::Rules) {
            draft.remove(VIEW);
        }
    }

    fn question(&self) -> String {
        Self { play: Play::default(), ..self.unplayed() }.link()
    }

    fn numbered_keys(&self) -> Vec<NumberedKey> {
        let key = |(Field { name, .. }, value): (&Field, &Fraction)| NumberedKey {
            name: key_of(name),
            label: name.replace('_', " "),
            text: write_signed(value),
        };
        iter::zip(&self.fields, &self.setup.values).map(key).collect()
    }

    fn own_ranges(&self) -> Ranges {
        let ranged =
            |(field, key): (&Field, NumberedKey)| key.numbers().pop().zip(field.range.clone());
        iter::zip(&self.fields, self.numbered_keys()).filter_map(ranged).collect()
    }

    fn subject(&self) -> String {
        let title = self.title.as_deref().unwrap_or("A game");
        let field = |(field, value): (&Field, &Fraction)| {
            format!("{} = {}", field.name, field.changed.clone().unwrap_or_else(|| in_full(value)))
        };
        let fields: Vec<String> = iter::zip(&self.fields, &self.setup.values).map(field).collect();
        if fields.is_empty() {
            title.to_owned()
        } else {
            format!("{title} ({})", fields.join(", "))
        }
    }

    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        let first = self.warnings(draft).into_iter().next()?;
        Some(in_rules(first, &self.setup.text, draft))
    }
}

impl RulesSettings {
    /// Those of the rules, and one for each common key of the draft that a setting is named like.
    pub fn warnings(&self, draft: &Draft) -> Vec<Diagnostic> {
        let shadowed = Common::KEYS.into_iter().filter_map(|key| {
            let (name, text) = (key.name, draft.given(key)?);
            let field = self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))?;
            field.changed.is_none().then(|| {
                diagnose!(
                    "“{name}” is a key of every page, so the setting of that name is unchanged. To change it, write {}={text}.",
                    key_of(name)
                )
            })
        });
        self.warnings.iter().cloned().chain(shadowed).collect()
    }
}

/// The name of the example, if it is one, and the rules exactly as they were written.
pub fn read_text(draft: &Draft) -> Result<(Option<&'static str>, String), Refusal> {
    /// The most marks that are tried, since each costs a reading of the rules.
    const MOST_MARKS: usize = 8;
    let Some(text) = draft.given(GAME) else {
        let (name, text) = draft.read(EXAMPLE, read_example)?;
        return Ok((Some(name), text.to_owned()));
    };
    if draft.given(EXAMPLE).is_some() {
        let both = Mistake("Give rules or an example, and not both.".to_owned()).in_field(EXAMPLE);
        return Err(Refusal::from(both).offer("Keep the rules", draft.without(EXAMPLE)));
    }
    // Punctuation at the end of a link is the rules' own, as far as they can be read with it.
    let marks = draft.shed_from(GAME);
    let with_marks = |end: usize| format!("{text}{}", &marks[..end]);
    let shorter = marks.char_indices().rev().take(MOST_MARKS).map(|(end, _)| end);
    let mut readings = iter::once(marks.len()).chain(shorter).map(with_marks);
    let readable = readings.find(|text| marks.is_empty() || Rules::parse(text).is_ok());
    Ok((None, readable.unwrap_or_else(|| with_marks(marks.len()))))
}

/// Rules whose ranges are within the limits.
pub fn read_rules(text: &str) -> Parsed<Rules> {
    let rules = Rules::read(text)?;
    let varied = rules.settings.iter().filter_map(|it| Some((it.span, it.range.as_ref()?)));
    let mut ranges = Vec::new();
    for (span, range) in varied {
        if ranges.len() == MOST_AXES {
            let third = diagnose!("Only two settings can have a range. Take one of them away.");
            return Err(third.at(span.range()));
        }
        ranges.push(range);
        check_points(ranges.iter().copied()).map_err(|error| error.at(span.range()))?;
    }
    Ok(rules)
}

fn in_rules(diagnostic: Diagnostic, text: &str, draft: &Draft) -> Refusal {
    with_line(diagnostic, text).in_field(GAME, &draft.without(EXAMPLE))
}

/// The key that changes the setting with this name.
pub fn key_of(name: &str) -> String {
    let name = name.to_lowercase();
    if is_further_key(&name, RulesSettings::KEYS) {
        name
    } else {
        format!("{SETTING_PREFIX}{name}")
    }
}

/// The place of the setting with this name, in any letter case.
pub fn find_setting(settings: &[Setting], name: &str) -> Parsed<usize> {
    let names: Vec<String> = settings.iter().map(|setting| setting.name.to_lowercase()).collect();
    if let Some(place) = names.iter().position(|known| *known == name.to_lowercase()) {
        return Ok(place);
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let shown = quoted(name);
    if names.is_empty() {
        refuse!(
            "These rules have no setting {shown}, nor any other. A line such as “let n = 10” makes one."
        );
    }
    let unknown = diagnose!("These rules have no setting {shown}. Try {}.", either(&names));
    let near = names.into_iter().filter(|known| strsim::osa_distance(known, name) <= 2);
    Err(near.fold(unknown, Diagnostic::suggest))
}

/// A key of a draft, and its text.
type Pair<'a> = (&'a str, &'a str);

/// For each setting, the pair that changes it, if there is one.
fn typed_settings<'a>(
    draft: &'a Draft,
    settings: &[Setting],
) -> Result<Vec<Option<Pair<'a>>>, Refusal> {
    let mut typed = vec![None; settings.len()];
    for (key, text) in further_keys(draft, RulesSettings::KEYS) {
        let name = key.strip_prefix(SETTING_PREFIX).unwrap_or(key);
        let place = find_setting(settings, name).map_err(|error| {
            let renamed = error.fixes.iter().map(|fix| (&*fix.label, key_of(&fix.text), text));
            refusal(&error.message, key, renamed, draft)
        })?;
        if let Some((earlier, other)) = typed[place].replace((key, text)) {
            let twice = diagnose!("It is given twice. Keep just one.").suggest(other).suggest(text);
            let mut draft = draft.clone();
            draft.remove_named(earlier);
            return Err(in_setting(&twice, key, name, &draft));
        }
    }
    Ok(typed)
}

fn in_setting(error: &Diagnostic, key: &str, name: &str, draft: &Draft) -> Refusal {
    let retyped = error.fixes.iter().map(|fix| (&*fix.label, key.to_owned(), &*fix.text));
    refusal(&format!("For {name}: {error}"), key, retyped, draft)
}

/// Each fix is a label, and the key and text to put in the place of the `wrong` key. The last way
/// out is to leave that key out.
fn refusal<'a>(
    message: &str,
    wrong: &str,
    fixes: impl Iterator<Item = (&'a str, String, &'a str)>,
    draft: &Draft,
) -> Refusal {
    let mut without = draft.clone();
    without.remove_named(wrong);
    let mut refusal = Refusal::from(Mistake(message.to_owned()).in_field(SETTINGS));
    for (label, key, text) in fixes {
        let mut mended = without.clone();
        mended.add_typed(&key, text);
        refusal = refusal.offer(label, mended);
    }
    refusal.offer("Leave it out", without)
}
