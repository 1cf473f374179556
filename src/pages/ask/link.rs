//! A question, and the game on its table, as a link holds them.

use serde::{Deserialize, Serialize};

use super::bag::write_bag;
use super::draws::{Draws, read_limit};
use super::faces::Faces;
use super::keys::{BAG, FIND, FLIPS, GIVEN, QUESTION_KEYS, STOP, STOPPED, TOSSES, UNTIL};
use super::language::{English, Writer};
use crate::chance::Symbol;
use crate::games::ask::{Measure, Phrase, Question, Stop, Supply};
use crate::link::values::{SOURCE, Switch, check_limit, choices, read_flips, write_source};
use crate::link::{Draft, Key, Parsed, Refusal, Settings, diagnose, quoted};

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
    const KEYS: &'static [Key] = &[SOURCE, BAG, UNTIL, FLIPS, FIND, GIVEN, STOP, TOSSES, STOPPED];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let question = read_question(&or_example(draft))
            .map_err(|refusal| super::fixes::better_refusal(&refusal, draft).unwrap_or(refusal))?;
        let tosses = draft.read(TOSSES, |text| read_tosses(text, &question.supply))?;
        let may_stop = question.stop == Stop::Best && !tosses.is_empty();
        let has_stopped = draft.choice::<Switch>(STOPPED)? == Switch::On && may_stop;
        Ok(Self { question, tosses, has_stopped })
    }

    fn write(&self, draft: &mut Draft) {
        let Question { supply, until, most_draws, find, given, stop } = &self.question;
        let writer = Writer::new(supply);
        if supply.is_bag() {
            draft.set(BAG, &write_bag(supply));
        } else {
            draft.set(SOURCE, &write_source(supply.source()));
        }
        for (key, condition) in [(UNTIL, until), (GIVEN, given)] {
            draft.set(key, &condition.as_ref().map(|it| writer.condition(it)).unwrap_or_default());
        }
        draft.set(FLIPS, &most_draws.map(|most| most.to_string()).unwrap_or_default());
        draft.set(FIND, &writer.phrase(find));
        draft.set_choice(STOP, *stop);
        draft.set(TOSSES, &supply.source().spell(&self.tosses));
        draft.set_choice(STOPPED, if self.has_stopped { Switch::On } else { Switch::Off });
    }

    fn subject(&self) -> String {
        English::new(&self.question.supply).question(&self.question)
    }

    fn unplayed(&self) -> Self {
        self.question.clone().into()
    }

    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        super::fixes::warning(&self.question, draft)
    }
}

impl From<Question> for AskSettings {
    fn from(question: Question) -> Self {
        Self { question, tosses: Vec::new(), has_stopped: false }
    }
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
    if let Some(faces) = Faces::of(&typed) {
        faces.check(draft, &draws)?;
    }
    let phrase = |key| draws.phrase(draft, key).map_err(|it| it.in_field(key, draft));
    let condition = |key| phrase(key).map(|it| it.and_then(Phrase::into_condition));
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
