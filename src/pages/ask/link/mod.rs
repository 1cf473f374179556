//! A question, and the game on its table, as a link holds them.

pub mod draws;

use serde::{Deserialize, Serialize};

use self::draws::{Draws, SeveralDice, all_phrases, phrase_text, read_limit};
use super::bag::{PUT_BACK, deck, read_bag, write_bag};
use super::language::{English, Nouns, Writer};
use crate::chance::Symbol;
use crate::lang::ask::{Condition, Draw, History, Measure, Phrase, Question, Stop, Supply};
use crate::link::values::{
    SOURCE, Switch, check_limit, choices, is_digits, normalise, plainly, read_flips, write_source,
};
use crate::link::{Draft, Key, Parsed, Refusal, Settings, Shelf, diagnose, quoted};
use crate::pages::library;

pub const BAG: Key = Key::new("bag", "Bag", "");
pub const UNTIL: Key = Key::new("until", "Until", "");
pub const FLIPS: Key = Key::new("flips", "Flips", "");
pub const FIND: Key = Key::new("find", "Find", "flips");
pub const GIVEN: Key = Key::new("given", "Given", "");
pub const STOP: Key = Key::new("stop", "Stop", "rule");
pub const TOSSES: Key = Key::new("tosses", "Tosses", "");
pub const STOPPED: Key = Key::new("stopped", "Stopped", "off");

pub const PHRASE_KEYS: [Key; 3] = [UNTIL, FIND, GIVEN];
pub const QUESTION_KEYS: [Key; 7] = [SOURCE, BAG, UNTIL, FLIPS, FIND, GIVEN, STOP];

/// What a link with no question opens.
const EXAMPLE: [(Key, &str); 2] = [(SOURCE, "d6"), (UNTIL, "different=6")];

choices!(Stop { Rule => "rule", Best => "best" | "optimal" });

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AskSettings {
    pub question: Question,
    /// The draws on the table. Any after the end of the game are not used.
    pub tosses: Vec<Symbol>,
    /// Whether the player chose to stop after them.
    pub has_stopped: bool,
}

impl Settings for AskSettings {
    const PATH: &'static str = "ask";
    const NAME: &'static str = "Ask";
    const SHELF: Shelf = library::WORKED;
    const KEYS: &'static [Key] = &[SOURCE, BAG, UNTIL, FLIPS, FIND, GIVEN, STOP, TOSSES, STOPPED];
    const VARIED: &'static [Key] = &[FLIPS, SOURCE, BAG, UNTIL, FIND, GIVEN];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let question = read_question(&or_example(draft))
            .map_err(|refusal| better_refusal(&refusal, draft).unwrap_or(refusal))?;
        let tosses = draft.read(TOSSES, |text| read_tosses(text, &question.supply))?;
        let may_stop = question.stop == Stop::Best && !tosses.is_empty();
        let has_stopped = draft.choice::<Switch>(STOPPED)? == Switch::On && may_stop;
        Ok(Self { question, tosses, has_stopped })
    }

    fn write(&self, draft: &mut Draft) {
        let Question { supply, most_draws, stop, .. } = &self.question;
        if supply.is_bag() {
            draft.set(BAG, &write_bag(supply));
        } else {
            draft.set(SOURCE, &write_source(supply.source()));
        }
        write_phrases(&self.question, Writer::new(supply), draft);
        draft.set(FLIPS, &most_draws.map(|most| most.to_string()).unwrap_or_default());
        draft.set_choice(STOP, *stop);
        draft.set(TOSSES, &supply.source().spell(&self.tosses));
        draft.set_choice(STOPPED, if self.has_stopped { Switch::On } else { Switch::Off });
    }

    fn spell_out(&self, draft: &mut Draft) {
        write_phrases(&self.question, Writer::new(&self.question.supply).for_any_die(), draft);
    }

    fn subject(&self) -> String {
        English::new(&self.question.supply).question(&self.question)
    }

    fn unplayed(&self) -> Self {
        self.question.clone().into()
    }

    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        warning(&self.question, draft)
    }
}

impl From<Question> for AskSettings {
    fn from(question: Question) -> Self {
        Self { question, tosses: Vec::new(), has_stopped: false }
    }
}

fn write_phrases(question: &Question, writer: Writer, draft: &mut Draft) {
    for (key, condition) in [(UNTIL, &question.until), (GIVEN, &question.given)] {
        draft.set(key, &condition.as_ref().map(|it| writer.condition(it)).unwrap_or_default());
    }
    draft.set(FIND, &writer.phrase(&question.find));
}

fn or_example(draft: &Draft) -> Draft {
    let is_bare = QUESTION_KEYS.iter().all(|&key| draft.given(key).is_none());
    EXAMPLE
        .iter()
        .filter(|_| is_bare)
        .fold(draft.clone(), |draft, &(key, text)| draft.with(key, text))
}

fn read_question(draft: &Draft) -> Result<Question, Refusal> {
    let (typed, draws) = (Draws::as_typed(draft)?, Draws::of(draft)?);
    read_limit(draft)?;
    if let Some(faces) = SeveralDice::of(&typed) {
        faces.check(draft, &draws)?;
    }
    let phrase = |key| draws.phrase(draft, key).map_err(|cause| cause.in_field(key, draft));
    let condition = |key| phrase(key).map(|phrase| phrase.and_then(Phrase::into_condition));
    let until = condition(UNTIL)?;
    let find = phrase(FIND)?.unwrap_or(Phrase::Number(Measure::Flips.into()));
    let (given, stop) = (condition(GIVEN)?, draft.choice(STOP)?);
    if given.is_some() && stop == Stop::Best {
        let both =
            diagnose!("A game that you may stop cannot also count only some of its endings.");
        return Err(both
            .in_field(GIVEN, draft)
            .offer("Count every game", draft.without(GIVEN))
            .offer("Never stop early", draft.without(STOP)));
    }
    Ok(Question { supply: draws.supply, until, most_draws: draws.limit, find, given, stop })
}

fn read_tosses(text: &str, supply: &Supply) -> Parsed<Vec<Symbol>> {
    let source = supply.source();
    let tosses = read_flips(text, source)?;
    check_limit(tosses.len(), Question::MOST_DRAWS, "draws")?;
    supply.weights_after(&tosses).map_err(|place| {
        diagnose!(
            "Draw {} is {}, which cannot come up there.",
            place + 1,
            quoted(source.name(tosses[place]))
        )
        .offer("Keep the draws before it", &source.spell(&tosses[..place]))
    })?;
    Ok(tosses)
}

/// A refusal that sees what was meant, where the field's own reader could not.
fn better_refusal(refusal: &Refusal, draft: &Draft) -> Option<Refusal> {
    match refusal.error.key? {
        SOURCE if draft.given(BAG).is_none() => as_a_bag(draft),
        key @ (UNTIL | FIND) => as_a_race(key, draft).or_else(|| with_a_deck(refusal, draft)),
        GIVEN => with_a_deck(refusal, draft),
        _ => None,
    }
}

fn with_bag(draft: &Draft, bag: &str) -> Draft {
    draft.with(BAG, bag).without(SOURCE)
}

/// Offers a bag, for a source that counts out the contents of one or names a deck.
fn as_a_bag(draft: &Draft) -> Option<Refusal> {
    let text = normalise(draft.text(SOURCE));
    let supply =
        read_bag(&text).ok().filter(|bag| bag.source().size() > 1 && !text.contains(':'))?;
    let plain = plainly(&text);
    let words: Vec<&str> = plain.split([' ', ',']).collect();
    let is_count = |pair: &[&str]| is_digits(pair[0]) && pair[1].starts_with(char::is_alphabetic);
    if plain.contains("replacement") {
        let bag = diagnose!("This describes a bag.").in_field(SOURCE, draft);
        return Some(bag.offer("Draw from that bag", with_bag(draft, &text)));
    }
    if !deck::is_named(&text) && !words.windows(2).any(is_count) {
        return None;
    }
    let bag = write_bag(&supply);
    let unclear = diagnose!("Is each one put back before the next is drawn?")
        .in_field(SOURCE, draft)
        .offer("No: they stay out", with_bag(draft, &bag))
        .offer("Yes: put each back", with_bag(draft, &format!("{bag} {PUT_BACK}")));
    Some(unclear)
}

/// Offers a deck, for words about cards where something else is drawn.
fn with_a_deck(refusal: &Refusal, draft: &Draft) -> Option<Refusal> {
    let is_unknown = refusal.error.mistake.0.contains("neither a word");
    if !is_unknown || !deck::is_mentioned(&all_phrases(draft)) {
        return None;
    }
    Some(refusal.clone().offer("Draw from a deck of cards", with_bag(draft, deck::NAME)))
}

/// Offers to part `HHH before TT`, which says both when to stop and what to find.
fn as_a_race(key: Key, draft: &Draft) -> Option<Refusal> {
    let text = phrase_text(draft, key);
    let at = text.to_ascii_lowercase().find(" before ")?;
    let (first, second) = (&text[..at], &text[at + " before ".len()..]);
    let asked = draft.with(UNTIL, &format!("({first}) or ({second})")).with(FIND, first);
    let race = diagnose!(
        "To find whether one thing comes before another, play until either has come, and ask for the first."
    );
    Some(race.in_field(key, draft).offer("Ask it that way", asked))
}

/// Why a game may not end as it was meant to, given the question's canonical draft.
fn warning(question: &Question, draft: &Draft) -> Option<Refusal> {
    let draw = Nouns::of(&question.supply).draw;
    if question.is_endless() {
        let endless = diagnose!(
            "Nothing ends this game. Say what to wait for, or how many {} there are.",
            draw.many
        );
        let warning = endless.offer("Until a repeat", "a repeat").in_field(UNTIL, draft);
        return Some(warning.offer(&draw.counted(10), draft.with(FLIPS, "10")));
    }
    if let Some(Condition::Not(denied)) = &question.until
        && matches!(&**denied, Condition::Pattern(template) if template.len() == 1)
    {
        let symbol = draft.text(UNTIL).trim_start_matches("not ");
        let lasting = diagnose!(
            "This means that {symbol} has never come up, so after one the game cannot end."
        );
        return Some(
            lasting
                .offer(&format!("Until a {draw} is not {symbol}"), &format!("last!={symbol}"))
                .in_field(UNTIL, draft),
        );
    }
    let looks_at_first = question.measures().contains(&&Measure::Draw(Draw::First));
    let until = question.until.as_ref().filter(|_| question.longest_game() != Some(1))?;
    let values = question.supply.values();
    let ends_at_once = |symbol| History::new(&values, &[symbol]).holds(until);
    (looks_at_first && question.supply.source().possible().all(ends_at_once)).then(|| {
        diagnose!("This always holds on the first {draw}, since that is also the last.")
            .offer(
                &format!("Begin from the second {draw}"),
                &format!("flips>1 and ({})", draft.text(UNTIL)),
            )
            .in_field(UNTIL, draft)
    })
}
