//! What a draft's phrases are about: the thing that is drawn, and how often. With several dice,
//! that may be their totals or their faces.

use std::mem;

use super::{BAG, FIND, FLIPS, PHRASE_KEYS, STOP, UNTIL};
use crate::chance::{Dice, Pool, Source};
use crate::exact::Fraction;
use crate::lang::ask::{Condition, Draw, Measure, Number, Phrase, Question, Stop, Supply};
use crate::link::values::{SOURCE, normalise, read_source_within, read_whole, write_source};
use crate::link::{Draft, Fix, Key, Parsed, Refusal, diagnose, quoted};
use crate::pages::ask::bag::read_bag_for;
use crate::pages::ask::language::{Context, Role, Writer, has_plural, is_short_form, read_in};

#[derive(Clone)]
pub struct Draws {
    pub supply: Supply,
    pub limit: Option<usize>,
    /// Whether a game can end before its limit, or before its bag is empty.
    pub may_end_early: bool,
    /// Whether these are the dice of a throw, taken one at a time.
    pub is_of_faces: bool,
}

impl Draws {
    /// The draws that the phrases are about. One throw of several dice is a roll of each, if the
    /// question is about their faces.
    pub fn of(draft: &Draft) -> Result<Self, Refusal> {
        let typed = Self::as_typed(draft)?;
        Ok(SeveralDice::of(&typed).and_then(|faces| faces.if_meant(draft)).unwrap_or(typed))
    }

    /// The draws as the draft names them. They have no limit while that cannot be read.
    pub fn as_typed(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            supply: read_supply(draft)?,
            limit: read_limit(draft).ok().flatten(),
            may_end_early: !phrase_text(draft, UNTIL).is_empty()
                || draft.choice(STOP) == Ok(Stop::Best),
            is_of_faces: false,
        })
    }

    /// Reads text for the part of the question with this key.
    pub fn read(&self, key: Key, text: &str) -> Parsed<Phrase> {
        let role = match key {
            UNTIL => Role::Until,
            FIND => Role::Find,
            _ => Role::Given,
        };
        let most = self.limit.into_iter().chain(self.supply.bag_size()).min();
        let length = most.filter(|&most| most == 1 || !self.may_end_early);
        read_in(text, Context { supply: &self.supply, role, length, is_of_faces: self.is_of_faces })
    }

    /// The part of the question with this key, or `None` if it is left out.
    pub fn phrase(&self, draft: &Draft, key: Key) -> Parsed<Option<Phrase>> {
        match phrase_text(draft, key).as_str() {
            "" if key.default.is_empty() => Ok(None),
            "" => self.read(key, key.default).map(Some),
            text => self.read(key, text).map(Some),
        }
    }
}

/// The text for a part, normalised but that `×` multiplies and does not become a letter.
pub fn phrase_text(draft: &Draft, key: Key) -> String {
    normalise(&draft.text(key).replace(['×', '✕'], "*"))
}

/// The text of all the phrases together.
pub fn all_phrases(draft: &Draft) -> String {
    PHRASE_KEYS.map(|key| phrase_text(draft, key)).join(" ")
}

pub fn read_limit(draft: &Draft) -> Result<Option<usize>, Refusal> {
    draft.read_optional(FLIPS, |text| {
        read_whole(text, 1..=Question::MOST_DRAWS as u64).map(|most| most as usize)
    })
}

/// The key that says what is drawn from.
pub fn supply_key(draft: &Draft) -> Key {
    let is_bag =
        draft.given(BAG).is_some_and(|bag| !bag.trim().is_empty() || draft.given(SOURCE).is_none());
    if is_bag { BAG } else { SOURCE }
}

pub fn read_supply(draft: &Draft) -> Result<Supply, Refusal> {
    if supply_key(draft) == SOURCE {
        return draft
            .read(SOURCE, |text| read_source_within(text, Supply::MOST_SYMBOLS))
            .map(Supply::endless);
    }
    if draft.given(SOURCE).is_some() {
        let both = diagnose!("The link has both a source and a bag. Keep one of them.");
        return Err(both
            .in_field(BAG, draft)
            .offer("Keep the source", draft.without(BAG))
            .offer("Keep the bag", draft.without(SOURCE)));
    }
    draft.read(BAG, |text| read_bag_for(text, &all_phrases(draft)))
}

/// Several dice seen both ways: as totals, and as faces that are rolled one at a time.
pub struct SeveralDice<'a> {
    totals: &'a Draws,
    /// The die with most sides, rolled as often as all the dice are.
    singly: Draws,
    /// Whether the roll only adds like dice, so that rolling them singly gives the same total.
    is_plain: bool,
}

/// Whether it speaks of a draw other than the last, which one throw does not have.
fn tells_dice_apart(phrase: &Phrase) -> bool {
    phrase
        .measures()
        .iter()
        .any(|measure| matches!(measure, Measure::Draw(Draw::First | Draw::Previous)))
}

impl<'a> SeveralDice<'a> {
    pub fn of(totals: &'a Draws) -> Option<Self> {
        let roll = totals.supply.several_dice()?;
        let die = roll.pools().into_iter().map(|pool| &pool.die).max_by_key(|die| die.sides())?;
        if die.sides() as usize > Supply::MOST_SYMBOLS || roll.count() > Question::MOST_DRAWS {
            return None;
        }
        let alone = Dice::from(Pool::new(1, die.clone()));
        let singly = Draws {
            supply: Supply::endless(Source::dice(alone).ok()?),
            limit: totals.limit.map(|limit| limit * roll.count()),
            may_end_early: totals.may_end_early,
            is_of_faces: true,
        };
        let is_plain = roll.lone_pool().is_some_and(|pool| pool.modifiers.is_empty());
        Some(Self { totals, singly, is_plain })
    }

    fn is_one_throw(&self) -> bool {
        self.totals.limit == Some(1) && !self.totals.may_end_early
    }

    /// The dice one at a time, if they are thrown once and a phrase counts or compares them.
    pub fn if_meant(self, draft: &Draft) -> Option<Draws> {
        let is_meant = self.is_plain
            && self.is_one_throw()
            && PHRASE_KEYS.iter().any(|&key| self.needs_several(draft, key));
        is_meant.then_some(self.singly)
    }

    /// Whether the phrase would say nothing of one total.
    fn needs_several(&self, draft: &Draft, key: Key) -> bool {
        use Measure::{Count, Flips, Longest, Run, Total};
        let has = |phrase: Option<Phrase>, is: fn(&Measure) -> bool| {
            phrase.is_some_and(|phrase| phrase.measures().into_iter().any(is))
        };
        match (self.singly.phrase(draft, key), self.totals.phrase(draft, key)) {
            (Ok(Some(phrase)), _)
                if tells_dice_apart(&phrase) && !self.is_past_the_faces(&phrase) =>
            {
                true
            }
            (Ok(phrase), _) => {
                has(phrase, |measure| !matches!(measure, Flips | Total | Measure::Draw(_)))
            }
            (_, Ok(phrase)) => has(phrase, |measure| {
                !matches!(
                    measure,
                    Flips | Total | Measure::Draw(_) | Count(_) | Run(_) | Longest(_)
                )
            }),
            _ => has_plural(&phrase_text(draft, key), &self.singly.supply),
        }
    }

    /// Whether it compares a draw with a number that only a total reaches, as `first=12` does.
    fn is_past_the_faces(&self, phrase: &Phrase) -> bool {
        let Phrase::Condition(Condition::Compare(_, sides)) = phrase else { return false };
        let [Number::Measure(Measure::Draw(_)), Number::Constant(value)] = &**sides else {
            return false;
        };
        self.singly.supply.values().iter().all(|&face| Fraction::from_integer(face.into()) < *value)
    }

    /// Asks which is meant, where a phrase could be about faces and would be read of totals, or
    /// the other way round. `read` is how the draft is read.
    pub fn check(&self, draft: &Draft, read: &Draws) -> Result<(), Refusal> {
        let is_singly = read.supply == self.singly.supply;
        let other = PHRASE_KEYS.into_iter().find_map(|key| {
            if is_singly {
                self.total_among_faces(draft, key)
            } else {
                self.unclear_twice(draft, key)
            }
        });
        if let Some(refusal) = other {
            return Err(refusal);
        }
        let is_unclear = |&key: &Key| {
            if is_singly { self.looks_at_last(draft, key) } else { self.may_mean_faces(draft, key) }
        };
        let Some(key) = PHRASE_KEYS.into_iter().find(is_unclear) else { return Ok(()) };
        let text = quoted(&phrase_text(draft, key));
        let unclear = if is_singly {
            diagnose!(
                "{text} could be about one die, or about them all. For their sum, say “total”."
            )
        } else {
            let dice = write_source(self.totals.supply.source());
            diagnose!(
                "{text} may be about faces, but each roll of {dice} counts only as its total."
            )
        };
        let fixes = [self.one_at_a_time(draft), self.as_totals(draft).filter(|_| !is_singly)];
        Err(Refusal {
            fixes: fixes.into_iter().flatten().collect(),
            ..unclear.in_field(key, draft)
        })
    }

    /// Refuses `7`, `5 or 6` or `double six`, where another part is about faces.
    fn total_among_faces(&self, draft: &Draft, key: Key) -> Option<Refusal> {
        let parts = match self.totals.phrase(draft, key).ok()??.into_condition()? {
            Condition::Any(parts) => parts,
            only => vec![only],
        };
        let name = |part: &Condition| Some(self.totals.supply.source().name(part.sole_symbol()?));
        let sum = match &parts.iter().map(name).collect::<Option<Vec<_>>>()?[..] {
            [only] => format!("total={only}"),
            several => format!("total in {{{}}}", several.join(",")),
        };
        let (text, is_a_face) = (phrase_text(draft, key), self.singly.phrase(draft, key).is_ok());
        if is_a_face && text.replace(" or ", "").contains(char::is_alphabetic) {
            return None;
        }
        let unclear = if is_a_face {
            diagnose!("{} could be a face, or the total.", quoted(&text))
        } else {
            diagnose!("{} is a total, and the rest of the question is about faces.", quoted(&text))
        };
        let mut refusal = unclear.suggest(&sum).in_field(key, draft);
        refusal.fixes.extend(self.one_at_a_time(draft).filter(|_| is_a_face));
        Some(refusal)
    }

    /// Refuses `two sixes`, each of whose readings could be about faces or totals in its turn.
    fn unclear_twice(&self, draft: &Draft, key: Key) -> Option<Refusal> {
        let mut refusal = self.totals.phrase(draft, key).err()?.in_field(key, draft);
        let is_unclear = |fix: &Fix| self.may_mean_faces(&fix.draft, key);
        if self.is_plain && self.is_one_throw() || !refusal.fixes.iter().any(is_unclear) {
            return None;
        }
        for fix in mem::take(&mut refusal.fixes) {
            if !is_unclear(&fix) {
                refusal.fixes.push(fix);
                continue;
            }
            let ways = [
                (self.one_at_a_time(&fix.draft), "one die at a time"),
                (self.as_totals(&fix.draft), "as totals"),
            ];
            refusal.fixes.extend(ways.into_iter().filter_map(|(way, how)| {
                Some(Fix { label: format!("{}, {how}", fix.label), draft: way?.draft })
            }));
        }
        Some(refusal)
    }

    fn looks_at_last(&self, draft: &Draft, key: Key) -> bool {
        let Ok(Some(phrase)) = self.singly.phrase(draft, key) else { return false };
        phrase.measures().contains(&&Measure::Draw(Draw::Last)) && !tells_dice_apart(&phrase)
    }

    fn may_mean_faces(&self, draft: &Draft, key: Key) -> bool {
        const WORDS: [&str; 4] = ["pair", "of a kind", "face", "side"];
        let (text, total) = (phrase_text(draft, key), self.totals.phrase(draft, key));
        let is_short = |phrase: &Phrase| is_short_form(&text, phrase, &self.totals.supply);
        if !text.contains(char::is_alphabetic)
            || matches!(&total, Ok(Some(phrase)) if is_short(phrase))
        {
            return false;
        }
        let lower = text.to_ascii_lowercase();
        // Beside a number that no die shows, the others are totals too.
        let could_all_be_faces =
            || PHRASE_KEYS.iter().all(|&key| self.singly.phrase(draft, key).is_ok());
        let names_a_face =
            matches!(self.singly.phrase(draft, key), Ok(Some(phrase)) if phrase.has_pattern());
        names_a_face && could_all_be_faces()
            || total.is_ok() && WORDS.iter().any(|word| lower.contains(word))
            || total.is_ok() && self.is_one_throw() && self.needs_several(draft, key)
    }

    fn one_at_a_time(&self, draft: &Draft) -> Option<Fix> {
        if !self.is_plain {
            return None;
        }
        let draft = draft.with(SOURCE, &write_source(self.singly.supply.source()));
        Some(match self.singly.limit {
            Some(limit) => Fix {
                label: format!("Faces: roll one die {limit} times"),
                draft: draft.with(FLIPS, &limit.to_string()),
            },
            None => Fix { label: "Faces: roll one die at a time".to_owned(), draft },
        })
    }

    /// The draft in short forms, which are always about the totals.
    fn as_totals(&self, draft: &Draft) -> Option<Fix> {
        let mut written = draft.clone();
        for key in PHRASE_KEYS {
            if let Some(phrase) = self.totals.phrase(draft, key).ok()? {
                written.set(key, &Writer::new(&self.totals.supply).phrase(&phrase));
            }
        }
        Some(Fix { label: "It is about the totals".to_owned(), draft: written })
    }
}
