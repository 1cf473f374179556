//! Questions as rules: what they look like, and that anyone could have typed them.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{any_question, counts, every_game, worth};
use crate::chance::{Dice, Source, Symbol};
use crate::exact::Fraction;
use crate::lang::ask::{
    Condition, Draw, Measure, Number, Operator, Phrase, Question, Relation, Stop, Supply,
};
use crate::lang::reduce::reduce;
use crate::lang::rules::Rules;
use crate::lang::testing::{Played, outcomes};
use crate::testing::seeded;

fn rolling(until: Option<Condition>, most_draws: Option<usize>, find: Number) -> Question {
    let supply = Supply::endless(Source::dice(Dice::plain(1, 6, 0)).unwrap());
    let find = Phrase::Number(find);
    Question { supply, until, most_draws, find, given: None, stop: Stop::Rule }
}

/// The chance of each result, by the definition.
fn results(question: &Question) -> BTreeMap<Played, Fraction> {
    let mut results = BTreeMap::<Played, Fraction>::new();
    for (draws, chance) in every_game(question, &[]) {
        let result = match worth(question, &draws) {
            _ if !counts(question, &draws) => Played::Excluded,
            Some(one) if question.is_chance() => {
                Played::Over(0, vec![(one.to_integer() == 1.into()).into()])
            }
            Some(number) => Played::Over(0, vec![number.into()]),
            None => Played::Fault,
        };
        *results.entry(result).or_default() += chance;
    }
    results
}

fn check(question: &Question) -> Result<(), TestCaseError> {
    let text = question.as_rules();
    let rules =
        Rules::read(&text).map_err(|error| TestCaseError::fail(format!("{text}{error:?}")))?;
    prop_assert!(rules.warnings.is_empty(), "{text}{:?}", rules.warnings);
    if question.stop == Stop::Rule {
        let script = reduce(rules.lower(&[]).unwrap());
        prop_assert_eq!(outcomes(&script, 6), results(question), "{}", text);
    }
    Ok(())
}

#[test]
fn a_question_reads_as_a_person_would_write_it() {
    let every_face = Number::from(Measure::Different).is(Relation::Equal, Number::whole(6));
    assert_eq!(
        rolling(Some(every_face), None, Measure::Flips.into()).as_rules(),
        "rolls = []\nrepeat until different(rolls) = 6:\n  add d6 to rolls\nfind size(rolls)\n"
    );
    let supply = Supply::bag(vec![("ACE".to_owned(), 4), ("OTHER".to_owned(), 48)]).unwrap();
    let ace = Condition::Pattern(vec![Some(Symbol::new(0))]);
    assert_eq!(
        Question { supply, ..rolling(Some(ace), None, Measure::Flips.into()) }.as_rules(),
        r#"bag = 4 of "ACE" + 48 of "OTHER"
draws = []
repeat 52 times:
  add draw from bag to draws
  if "ACE" in draws: stop
find size(draws)
"#
    );
}

#[test]
fn a_phrase_of_any_depth_is_short_and_shallow_enough() {
    let [last, previous] = [Draw::Last, Draw::Previous].map(Measure::Draw).map(Number::from);
    let gap = last.clone().binary(Operator::Subtract, previous);
    let chain = (0..100).fold(last.clone(), |chain, place| match place % 10 {
        0 => chain.binary(Operator::Modulo, gap.clone()),
        _ => chain.binary(Operator::Subtract, last.clone()),
    });
    let nest = (0..16).fold(last.clone(), |inner, _| {
        let is_high = inner.is(Relation::Greater, Number::whole(1));
        let share = last.clone().binary(Operator::Divide, gap.clone());
        Number::If(is_high.into(), [share, last.clone()].into())
    });
    for find in [chain, nest] {
        let question = rolling(None, Some(2), find);
        assert!(question.as_rules().len() < 5_000);
        check(&question).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_checker_accepts_the_rules_and_they_end_as_the_definition_does(question in any_question()) {
        check(&question)?;
    }
}
