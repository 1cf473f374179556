//! A question is solved once. Its sections, its outlook and its games all read that solution.

use std::rc::Rc;

use crate::engine::Unsolved;
use crate::jobs::kept::{keep, recall, recall_or_solve};
use crate::lang::ask::{Effort, Player, Question, SolvedQuestion, Stop};

/// A failure is kept too, since it can take as long as a solution.
type Kept = Result<Rc<SolvedQuestion>, Unsolved>;

/// The question's solution, which is made only if this thread does not have it.
pub fn solved(question: &Question) -> Kept {
    Kept::clone(&recall_or_solve(question, |question| solve(question, Effort::FULL)))
}

/// Like [`solved`], but gives up after this effort.
pub fn try_solved(question: &Question, effort: Effort) -> Option<Rc<SolvedQuestion>> {
    let kept = match recall(question) {
        Some(kept) => kept,
        None => keep(question, Kept::Ok(solve(question, effort).ok()?)),
    };
    Kept::clone(&kept).ok()
}

/// One who can play the question's games. Unless there is a best time to stop, that needs no
/// solution, and only uses one that is at hand.
pub fn player(question: &Question) -> Result<Player, Unsolved> {
    match (question.stop, recall::<Kept>(question).as_deref()) {
        (Stop::Best, _) => solved(question).map(Player::of),
        (Stop::Rule, Some(Ok(solved))) => Ok(Player::of(Rc::clone(solved))),
        (Stop::Rule, _) => Player::new(question),
    }
}

fn solve(question: &Question, effort: Effort) -> Kept {
    SolvedQuestion::new(question, effort).map(Rc::new)
}

#[cfg(test)]
mod tests {
    use crate::chance::Run;
    use crate::jobs::kept::{Topic, kept_topic};
    use crate::lang::ask::explorations;
    use crate::link::{Draft, Settings};
    use crate::pages::ask::{
        AskSettings, CHART, OUTLOOK, PLAY, SIMULATION, SUMMARY, VARIANCE, WHY, WORKING,
    };
    use crate::pages::serve;
    use crate::session::PlayButton;

    /// Every solve begins by exploring, so this counts them wherever they are made.
    #[test]
    fn a_worker_solves_a_question_once_for_all_of_its_jobs() {
        for query in [
            "source=d6&until=different=6",
            "flips=10&find=longest run",
            "source=d6&flips=5&find=last&stop=best",
        ] {
            let after = |draws: &str| {
                let tosses =
                    if query.contains("d6") { draws.to_owned() } else { "H".repeat(draws.len()) };
                AskSettings::read(&Draft::parse(&format!("#/ask?{query}&tosses={tosses}"))).unwrap()
            };
            let question = after("1").question;
            let simulation = SIMULATION.of(&question);
            let (_, portions) = simulation.share_out(Run { games: 100, seed: 1 }, 1);
            let before = explorations();
            for request in [
                SUMMARY.of(question.clone()).bytes,
                CHART.of(question.clone()).bytes,
                VARIANCE.of(question.clone()).bytes,
                WHY.job.of(question.clone()).bytes,
                WORKING.job.of(question.clone()).bytes,
                OUTLOOK.of(after("1")).bytes,
                OUTLOOK.of(after("12")).bytes,
                PLAY.of((after("12"), PlayButton::Finish, 7)).bytes,
                PLAY.of((after("12"), PlayButton::Hundred, 7)).bytes,
                simulation.request(portions[0]),
            ] {
                let mut replies = 0;
                serve(&request, &mut |_| replies += 1).unwrap();
                assert!(replies > 0);
                assert_eq!(explorations() - before, 1, "{query}");
            }
            assert_eq!(Topic(kept_topic()), simulation.topic);
        }
    }
}
