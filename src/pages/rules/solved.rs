//! A game is solved once. Its summary, its sections and its simulation all read that solution.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::asked::{Asked, figures};
use crate::exact::{Budget, Fraction};
use crate::jobs::kept::recall_or_solve;
use crate::lang::rules::Rules;
use crate::lang::solve::{Figure, Headway, Refused, SolvedRules, full_budget, solve};

/// Rules, with a value for each of their settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub text: String,
    pub values: Vec<Fraction>,
}

pub struct SolvedSetup {
    pub rules: Rules,
    pub game: Rc<SolvedRules>,
    pub figures: Vec<(Asked, Figure)>,
    followed: OnceCell<Option<Rc<SolvedRules>>>,
}

impl SolvedSetup {
    pub fn new(
        rules: Rules,
        values: &[Fraction],
        budget: &mut Budget,
        on_progress: &dyn Fn(Headway),
    ) -> Result<Self, Refused> {
        let game = Rc::new(solve(&rules, values, budget, on_progress)?);
        Ok(Self { figures: figures(&game, budget), rules, game, followed: OnceCell::new() })
    }

    /// The solution that follows real play. Where that must be made apart, only an opponent is
    /// worth a long wait.
    pub fn followed(&self, setup: &Setup) -> Option<&SolvedRules> {
        const FOR_A_WATCHER: f64 = 500.0;
        let make = || {
            let mut budget =
                if self.rules.has_choices { full_budget() } else { Budget::new(FOR_A_WATCHER) };
            self.game.explored.as_ref()?;
            self.game.to_follow(&self.rules, &setup.values, &mut budget)
        };
        self.followed.get_or_init(make).as_deref()
    }

    /// Whether it is so large that no second thread should solve it too.
    pub fn is_large(&self) -> bool {
        const MOST_STATES: usize = 50_000;
        self.game.states().is_none_or(|states| states > MOST_STATES)
    }
}

/// A failure is kept too, since it can take as long as a solution.
type Kept = Result<Rc<SolvedSetup>, Refused>;

/// The solution, which is made only if this thread does not have it.
pub fn solved(setup: &Setup) -> Kept {
    solved_watching(setup, &|_| {})
}

/// The same, telling now and then how far it has got.
pub fn solved_watching(setup: &Setup, on_progress: &dyn Fn(Headway)) -> Kept {
    let solve = |Setup { text, values }: &Setup| -> Kept {
        let rules = Rules::read(text)?;
        Ok(SolvedSetup::new(rules, values, &mut full_budget(), on_progress)?.into())
    };
    Kept::clone(&recall_or_solve(setup, solve))
}
