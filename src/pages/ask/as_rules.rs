//! A question, written as rules.

use super::language::English;
use super::worked::asking;
use crate::lang::ask::Question;
use crate::link::{Draft, Exhibit};
use crate::pages::library::example_link;
use crate::pages::rules::way_in::{in_the_editor, link_to, throw};

pub fn rules_link(question: &Question) -> Option<String> {
    let body = match question.supply.dice() {
        Some(dice) => question.as_rules_throwing(throw(dice)?),
        None => question.as_rules(),
    };
    match asking(question) {
        Some(Exhibit { example: Some(name), .. }) => {
            Some(in_the_editor(Draft::parse(&example_link(name))))
        }
        Some(worked) => link_to(worked.title, worked.story, &body),
        None => link_to("A question", &English::new(&question.supply).question(question), &body),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answers;
    use crate::lang::ask::tests::any_question;
    use crate::link::Settings;
    use crate::pages::ask::AskSettings;
    use crate::pages::library::WORKED;
    use crate::pages::rules::way_in::assert_same_game;
    use crate::testing::run_with_floor;

    /// Whether the question has an answer, as it must have for its rules to be offered.
    fn check(link: &str) -> bool {
        let Ok(found) = answers(link) else { return false };
        let Some(name) = ["chance", "mean"].into_iter().find(|name| found.contains_key(*name))
        else {
            return false;
        };
        let rules = rules_link(&AskSettings::read(&Draft::parse(link)).unwrap().question).unwrap();
        let is_won = ["craps", "tennis"].iter().any(|game| rules.contains(game));
        assert_same_game(link, &rules, &[(name, if is_won { "win-1" } else { "find-1" })]);
        true
    }

    #[test]
    fn the_rules_have_the_answer_of_the_question() {
        run_with_floor(12, 6, &any_question(), |question| {
            Ok(check(&AskSettings::from(question).link()))
        });
        assert!(check("#/ask?source=2d4kh1-d2&flips=2&find=total"));
    }

    #[test]
    fn an_example_has_the_answer_of_the_question_that_it_stands_for() {
        assert!(
            WORKED
                .exhibits()
                .filter(|known| known.example.is_some())
                .all(|known| check(known.link))
        );
    }
}
