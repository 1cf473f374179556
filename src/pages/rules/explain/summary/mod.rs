//! The headline, and every figure with its label and its kind.

pub mod card;

use std::cell::LazyCell;

use num_traits::{One, Zero};

use super::{BEST_MOVE, answer, best_move, why_unsolved};
use crate::chance::generator;
use crate::engine::{Unsolved, Value};
use crate::lang::rules::{Aim, Rules};
use crate::lang::simulate::Played;
use crate::lang::solve::{Answers, Figure, Refused};
use crate::pages::rules::asked::{Asked, wins, written};
use crate::pages::rules::place::refusal_in_words;
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Answer, Block, Colour, Outcome, Summary, Table, Text, text};
use crate::present::estimate::Estimate;
use crate::present::number::{grouped, quantity};
use crate::present::words::{GAME, capitalised, how_often_known};

/// One figure, as well as it is known.
struct Finding {
    asked: Asked,
    figure: Figure,
    /// For one that is too large to solve: an estimate, or why there is none.
    estimate: Option<Result<Estimate, Text>>,
}

/// How long to simulate for an estimate.
const MILLISECONDS: f64 = 400.0;

pub fn summary(setup: &Setup) -> Summary {
    match solved(setup) {
        Ok(solved) => summarise(&solved, MILLISECONDS),
        Err(refused) => unplayable(&refused, setup),
    }
}

fn unplayable(refused: &Refused, setup: &Setup) -> Summary {
    let reason = refusal_in_words(refused, &setup.text);
    Summary::unsolved(text!("These rules cannot be played"), reason.into())
}

/// Any estimates come from about so many milliseconds of simulation.
pub fn summarise(solved: &SolvedSetup, milliseconds: f64) -> Summary {
    let (rules, answers) = (&solved.rules, &solved.game.answers);
    let (unsaid, findings) = findings(solved, milliseconds);

    let leading = leading(rules, &findings);
    let mut rows: Vec<Vec<Text>> = findings.iter().map(|finding| finding.row(rules)).collect();
    rows.extend(best_move_row(answers));
    let mut details = Vec::new();
    if !rows.is_empty() {
        details.push(Block::Table(Table::new(
            "The answers",
            &["Question", "Answer", "Kind"],
            rows,
        )));
    }
    let (doubts, caveats) = doubts(rules, &findings);
    details.extend(doubts.iter().chain(&caveats).cloned().map(Block::Note));
    Summary {
        figure: leading.first().and_then(|finding| finding.answer()),
        outcomes: outcomes(rules, &findings, &unsaid),
        details,
        unsolved: (!doubts.is_empty()).then(|| Text::sentences(doubts)),
        ..Summary::saying(
            sentence(rules, &leading),
            Text::sentences([remark(rules, answers), seen(rules).into()]),
        )
    }
}

fn best_move_row(answers: &Answers) -> Option<Vec<Text>> {
    let moves = best_move(answers)?.named(BEST_MOVE);
    Some(vec!["Best first move".into(), moves.into(), Text::default()])
}

/// Those that go without saying, and the rest.
fn findings(solved: &SolvedSetup, milliseconds: f64) -> (Vec<Finding>, Vec<Finding>) {
    const MOST_GAMES: u32 = 100_000;
    // They are the same games every time, so that an estimate keeps still.
    let played = LazyCell::new(|| {
        let simulator = solved.game.simulator()?;
        Some(simulator.play_within(MOST_GAMES, milliseconds, &mut generator(0, 0)))
    });
    let finding = |(asked, figure): (Asked, Figure)| {
        let estimate = match figure {
            Err(Unsolved::TooLarge(_)) => played.as_ref().and_then(|games| estimate(asked, games)),
            _ => None,
        };
        Finding { asked, figure, estimate }
    };
    let mut findings: Vec<Finding> = solved.figures.iter().cloned().map(finding).collect();
    // Where nothing shows that these can happen, they would only be noise beside an estimate.
    findings.retain(|Finding { asked, figure, .. }| match (asked, figure) {
        (Asked::Never, Err(_)) => false,
        (Asked::Tie, Err(_)) => solved.rules.can_tie,
        _ => true,
    });
    findings.into_iter().partition(|finding| finding.asked.goes_without_saying(&finding.figure))
}

fn estimate(asked: Asked, played: &Played) -> Option<Result<Estimate, Text>> {
    let unended = text!(
        "Of {games} simulated, {unended} went on too long and were given up.",
        games = GAME.counted(played.games),
        unended = grouped(played.unended),
    );
    Some(Estimate::of(&asked.sample(played)?, asked.is_chance(), unended))
}

impl Finding {
    fn answer(&self) -> Option<Answer> {
        Some(answer(self.asked, self.figure.as_ref().ok()?))
    }

    fn is_certain(&self) -> bool {
        matches!(&self.figure, Ok(Value::Exact(chance)) if chance.is_one())
    }

    fn kind(&self) -> Option<&'static str> {
        match (&self.figure, &self.estimate) {
            (Ok(Value::Proved(_)), _) => Some("proved"),
            (Ok(_), _) => Some("exact"),
            (Err(_), Some(Ok(_))) => Some("estimated"),
            (Err(_), _) => None,
        }
    }

    fn row(&self, rules: &Rules) -> Vec<Text> {
        let shown = match (self.answer(), &self.estimate) {
            (Some(answer), _) => answer.named(&self.asked.name()).into(),
            (None, Some(Ok(estimate))) => estimate.shown.as_str().into(),
            (None, _) => "not known".into(),
        };
        vec![self.asked.label(rules).into(), shown, self.kind().into()]
    }

    /// `Ann wins two games in three`, if there is a figure or an estimate.
    fn clause(&self, rules: &Rules) -> Option<String> {
        let shown = match (&self.figure, &self.estimate, self.asked.is_chance()) {
            (Ok(chance), _, true) => how_often_known(chance, GAME),
            (Ok(Value::Exact(mean)), _, false) => quantity(mean),
            (Ok(mean), _, false) => Answer::quantity(mean).brief().shown(),
            (Err(_), Some(Ok(estimate)), true) => format!("{} of games", estimate.shown),
            (Err(_), Some(Ok(estimate)), false) => estimate.shown.clone(),
            (Err(_), ..) => return None,
        };
        Some(match self.asked {
            Asked::Win(_) if rules.players.is_empty() => format!("you win {shown}"),
            Asked::Win(player) => format!("{} {shown}", wins(rules, player)),
            Asked::Tie => format!("there is a tie in {shown}"),
            Asked::Never => format!("play goes on for ever in {shown}"),
            Asked::Chance(question) => format!("“{}” holds in {shown}", written(rules, question)),
            Asked::Mean(question)
                if rules.questions[question].aim == Aim::Minimise
                    && self.figure == Ok(Value::Infinite) =>
            {
                format!("“{}” can be made lower than any number", written(rules, question))
            }
            Asked::Mean(question) => {
                format!("“{}” is {shown} on average", written(rules, question))
            }
            Asked::Value | Asked::Variance(_) => return None,
        })
    }
}

/// What the sentence tells of: the aim if there is one, and otherwise who wins, how else the game
/// can surely go, and the first question.
fn leading<'a>(rules: &Rules, findings: &'a [Finding]) -> Vec<&'a Finding> {
    let question = |place| findings.iter().find(|finding| finding.asked.question() == Some(place));
    if let Some(aim) = rules.questions.iter().position(|question| question.aim != Aim::Find) {
        return question(aim).into_iter().collect();
    }
    let result = |finding: &&Finding| match finding.asked {
        Asked::Tie | Asked::Never => finding.is_certain(),
        _ => false,
    };
    let chance = |finding: &Finding| finding.figure.as_ref().map_or(0.0, Value::approximate);
    let winners = findings.iter().filter(|finding| matches!(finding.asked, Asked::Win(_)));
    let favourite =
        winners.reduce(|best, next| if chance(next) > chance(best) { next } else { best });
    let endless = findings.iter().find(|finding| finding.asked == Asked::Never);
    findings.iter().find(result).or(favourite).or(endless).into_iter().chain(question(0)).collect()
}

fn sentence(rules: &Rules, leading: &[&Finding]) -> Text {
    let clauses: Vec<String> = leading.iter().filter_map(|finding| finding.clause(rules)).collect();
    let said = clauses.join(", and ");
    match leading {
        [] => text!("No game counts, so there is nothing to find"),
        _ if clauses.is_empty() => text!("This has no answer here"),
        _ if leading.iter().any(|finding| finding.figure.is_err()) => text!("An estimate: {said}"),
        _ if rules.has_choices => text!("With best play, {said}"),
        [Finding { asked: Asked::Win(_), .. }, ..] if !rules.players.is_empty() => said.into(),
        _ => capitalised(&said).into(),
    }
}

pub(super) fn remark(rules: &Rules, answers: &Answers) -> Text {
    let surely_ends = Asked::Never.goes_without_saying(&answers.never);
    let counted = match &answers.counted {
        Err(_) => None,
        Ok(share) if share.approximate() >= 1.0 => None,
        Ok(Value::Exact(share)) if share.is_zero() => {
            surely_ends.then(|| text!("No game meets all that is given."))
        }
        Ok(share) if surely_ends => Some(text!(
            "That is among the games that meet all that is given. The chance of such a game is {share}.",
            share = Answer::chance_and_percent(share)
        )),
        Ok(_) if rules.questions.is_empty() => None,
        Ok(_) => Some(text!("A question is answered over the games that end, and that count.")),
    };
    counted.into()
}

fn seen(rules: &Rules) -> Option<Text> {
    rules.has_choices.then(|| text!("Whoever chooses has seen all that has happened."))
}

/// Why some figures are neither exact nor proved, and how far their estimates can be trusted. What
/// is said of a variance comes second, since the question is answered without it.
fn doubts(rules: &Rules, findings: &[Finding]) -> (Vec<Text>, Vec<Text>) {
    let (mut doubts, mut bases, mut caveats) = (Vec::new(), Vec::new(), Vec::new());
    for Finding { asked, figure, estimate } in findings {
        let Err(unsolved) = figure else { continue };
        let (label, reason) = (asked.label(rules), Text::from(why_unsolved(*unsolved)));
        if let Asked::Variance(_) = asked {
            caveats.push(text!("{label}: {reason}", reason));
            continue;
        }
        if !doubts.contains(&reason) {
            doubts.push(reason);
        }
        if let Some(Ok(Estimate { basis, .. }) | Err(basis)) = estimate {
            bases.push(text!("{label}: {basis}", basis = basis.clone()));
        }
    }
    if findings.iter().any(|finding| matches!(finding.figure, Ok(Value::Proved(_)))) {
        caveats.push(text!("A proved figure is right to within one unit of its last digit."));
    }
    ([doubts, bases].concat(), caveats)
}

/// How the chances divide. Those that go without saying have their names here, and are not shown.
fn outcomes(rules: &Rules, findings: &[Finding], unsaid: &[Finding]) -> Vec<Outcome> {
    let outcome = |finding: &Finding| {
        let outcome = match finding.asked {
            Asked::Win(player) => {
                let name = rules.players.get(player).map_or("You", String::as_str);
                Outcome::new(name, &wins(rules, player), Colour::Player(player))
            }
            Asked::Tie => Outcome::tie(),
            Asked::Never => Outcome::new("Never ends", "the game never ends", Colour::Muted),
            _ => return None,
        };
        let chance = finding.figure.as_ref().ok().map(Answer::percent);
        Some(Outcome { chance, ..outcome })
    };
    let named = |finding: &Finding| {
        let outcome = outcome(finding)?;
        Some(Outcome { chance: Some(outcome.chance?.named(&finding.asked.name())), ..outcome })
    };
    findings.iter().filter_map(outcome).chain(unsaid.iter().filter_map(named)).collect()
}
