//! Puts the best strategy in a form that can be said: what to stop on, draw by draw.

use std::collections::VecDeque;

use num_bigint::BigInt;

use super::{SolvedQuestion, Supply};
use crate::chance::Symbol;
use crate::engine::{Game, Solution, Target};
use crate::exact::{Fraction, fraction};

/// The rule for a stretch of the game. It holds for every choice that the strategy can meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// The last draw of the stretch, counted from 1. It is 0 if the rule never changes.
    pub up_to: usize,
    pub stop_on: Cue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    Nothing,
    Anything,
    Last(Vec<Symbol>),
    /// What is asked, as it stands.
    AtLeast(Fraction),
    AtMost(Fraction),
}

/// A moment at which the player may stop or go on.
struct Occasion {
    /// 0 throughout, if the states do not tell the time.
    draw: usize,
    last: Symbol,
    /// What stopping gives, times the scale of the payoffs, if the states tell that.
    holding: Option<BigInt>,
    stops: bool,
}

/// A stretch of the game in which the player stops exactly when some key is high enough.
#[derive(Clone, Default)]
struct Threshold {
    up_to: usize,
    highest_going_on: Option<BigInt>,
    lowest_stopping: Option<BigInt>,
}

impl SolvedQuestion {
    /// The shortest rule that goes by the last draw or by what is held, if there is one.
    pub fn stopping_rule(&self, supply: &Supply) -> Option<Vec<Stage>> {
        let (choices, values) = (self.choices()?, supply.values());
        let by_last = |keys: Vec<i64>| {
            let cue = |least: &BigInt| {
                let symbols =
                    (0..keys.len()).filter(|&symbol| BigInt::from(keys[symbol]) >= *least);
                Cue::Last(symbols.map(Symbol::new).collect())
            };
            stages(&choices, &|choice| Some(keys[choice.last.index()].into()), &cue)
        };
        let mut times_stopped = vec![0; values.len()];
        for choice in &choices {
            times_stopped[choice.last.index()] += i64::from(choice.stops);
        }
        let worth = |scaled: BigInt| fraction(scaled, self.solution.payoffs.scale.clone());
        let rules = [
            by_last(values.clone()),
            by_last(values.iter().map(|value| -value).collect()),
            by_last(times_stopped),
            stages(&choices, &|choice| choice.holding.clone(), &|least| {
                Cue::AtLeast(worth(least.clone()))
            }),
            stages(&choices, &|choice| Some(-choice.holding.clone()?), &|least| {
                Cue::AtMost(worth(-least))
            }),
        ];
        rules.into_iter().flatten().min_by_key(Vec::len)
    }

    /// The choices that the strategy can meet, in the order of their draws, unless they are very many.
    fn choices(&self) -> Option<Vec<Occasion>> {
        const MOST_CHOICES: usize = 300_000;
        let Solution { graph, payoffs, strategy, .. } = &self.solution;
        let strategy = strategy.as_ref();
        // The draws and the reward on the first way found to each state.
        let mut found = vec![None; graph.states()];
        found[0] = Some((0, 0));
        let (mut tells_time, mut tells_reward) = (true, true);
        let (mut choices, mut pending) = (Vec::new(), VecDeque::from([0]));
        while let Some(state) = pending.pop_front() {
            let (draws, earned) = found[state]?;
            let moves = self.game.machine.moves(self.explored.state(state));
            for ((label, _), way) in moves.zip(graph.transitions(state)) {
                let Target::State(choice) = way.target else { continue };
                let [stop, go_on] = [0, 1].map(|option| graph.transition(choice, option));
                let (Target::Outcome(outcome), Target::State(next)) = (stop.target, go_on.target)
                else {
                    return None;
                };
                let (draw, goes_on) = (draws + 1, strategy?.option(choice) == 1);
                let holding = payoffs.scaled(outcome, earned + way.reward + stop.reward)?;
                let earned = earned + way.reward + go_on.reward;
                for last in self.game.class_of(label.value()?) {
                    choices.push(Occasion {
                        draw,
                        last,
                        holding: Some(holding.clone()),
                        stops: !goes_on,
                    });
                }
                if goes_on {
                    let known = found[next].get_or_insert_with(|| {
                        pending.push_back(next);
                        (draw, earned)
                    });
                    tells_time &= known.0 == draw;
                    tells_reward &= known.1 == earned;
                }
            }
            if choices.len() > MOST_CHOICES {
                return None;
            }
        }
        for choice in &mut choices {
            if !tells_time {
                choice.draw = 0;
            }
            choice.holding.take_if(|_| !tells_reward);
        }
        Some(choices)
    }
}

/// The fewest stretches in which stopping goes by this key. `cue` names the keys from one up.
fn stages(
    choices: &[Occasion],
    key: &dyn Fn(&Occasion) -> Option<BigInt>,
    cue: &dyn Fn(&BigInt) -> Cue,
) -> Option<Vec<Stage>> {
    let mut thresholds: Vec<Threshold> = Vec::new();
    for together in choices.chunk_by(|one, other| one.draw == other.draw) {
        match thresholds.last().and_then(|latest| latest.clone().extended(together, key)) {
            Some(longer) => *thresholds.last_mut()? = longer,
            None => thresholds.push(Threshold::default().extended(together, key)?),
        }
    }
    let changes = thresholds.len() > 1;
    let stage = |Threshold { up_to, highest_going_on, lowest_stopping }| Stage {
        up_to: if changes { up_to } else { 0 },
        stop_on: match (lowest_stopping, highest_going_on) {
            (None, _) => Cue::Nothing,
            (_, None) => Cue::Anything,
            (Some(least), _) => cue(&least),
        },
    };
    Some(thresholds.into_iter().map(stage).collect())
}

impl Threshold {
    /// This stretch with these choices added, if one threshold still parts them all.
    fn extended(
        mut self,
        choices: &[Occasion],
        key: &dyn Fn(&Occasion) -> Option<BigInt>,
    ) -> Option<Self> {
        for choice in choices {
            let key = Some(key(choice)?);
            if choice.stops {
                self.lowest_stopping = self.lowest_stopping.into_iter().chain(key).min();
            } else {
                self.highest_going_on = self.highest_going_on.max(key);
            }
            self.up_to = choice.draw;
        }
        (self.lowest_stopping.is_none() || self.highest_going_on < self.lowest_stopping)
            .then_some(self)
    }
}
