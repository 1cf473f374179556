//! A race on one shared coin, as a function of the chance `p` of heads.
//!
//! Everything here is for `0 < p < 1`, where the same things can happen whatever `p` is.

use thiserror::Error;

use super::{Coins, Race};
use crate::chance::{Source, SourceKind};
use crate::engine::{Target, Transition};
use crate::exact::{Polynomial, Root, fraction};

/// Where heads and tails lead in a race on one shared coin, whatever the coin's bias.
///
/// Its nodes are the outcomes, numbered by [`Race::outcome`], and then the positions in the order
/// that a breadth-first search meets them.
#[derive(Clone, Debug)]
pub struct CoinRace {
    players: usize,
    longest_pattern: usize,
    positions: Vec<Fork>,
}

#[derive(Clone, Debug)]
struct Fork {
    /// The nodes that follow heads and tails.
    pub next: [usize; 2],
    /// The earliest position that leads here.
    pub parent: usize,
}

impl CoinRace {
    /// `None` unless the race is on one shared coin.
    pub fn new(race: &Race) -> Option<Self> {
        if race.coins != Coins::Shared || *race.source.kind() != SourceKind::Coin {
            return None;
        }
        // On a fair coin, both sides lead somewhere.
        let fair = Race { source: Source::fair_coin(), ..race.clone() };
        let chain = fair.explore().ok()?.graph;
        let node = |way: Transition| match way.target {
            Target::Outcome(outcome) => outcome,
            Target::State(state) => chain.outcomes() + state,
        };
        let position = |state: usize| {
            let nodes: Vec<usize> = chain.transitions(state).map(node).collect();
            let mut ways_in =
                chain.each_transition().filter(|(_, way)| way.target == Target::State(state));
            let parent = ways_in.next().filter(|_| state > 0).map_or(0, |(parent, _)| parent);
            Fork { next: [nodes[0], nodes[nodes.len() - 1]], parent }
        };
        Some(Self {
            players: race.players(),
            longest_pattern: race.patterns.iter().map(|pattern| pattern.len()).max()?,
            positions: (0..chain.states()).map(position).collect(),
        })
    }

    /// The node of the first position, after one for each player and one for a tie.
    fn start(&self) -> usize {
        self.players + 1
    }

    /// At the curve's ends the rarest pattern has a chance of 10⁻²³⁰, which a float still holds.
    const CURVE_STEPS: usize = 200;

    /// The chances in floats, at evenly spaced values of `p`, short of 0 and 1.
    pub fn curve(&self) -> Vec<CurvePoint> {
        (1..Self::CURVE_STEPS)
            .map(|step| step as f64 / Self::CURVE_STEPS as f64)
            .map(|p| CurvePoint { p, wins: self.wins_at(p) })
            .collect()
    }

    /// By the elimination of Grassmann, Taksar and Heyman. A long pattern is so rare that 1 less the
    /// chance of staying put would round to nothing, so the chance of leaving is found by adding up
    /// the ways out, and nothing is ever subtracted.
    fn wins_at(&self, p: f64) -> Vec<f64> {
        // A row holds the chance of going to each node, and then to a trap where no game ends.
        let trap = self.start() + self.positions.len();
        let mut rows = vec![vec![0.0; trap + 1]; self.positions.len()];
        for (row, position) in rows.iter_mut().zip(&self.positions) {
            row[position.next[0]] += p;
            row[position.next[1]] += 1.0 - p;
        }
        let mut exits = Vec::new();
        while let Some(row) = rows.pop() {
            let node = self.start() + rows.len();
            let leaving = row[..node].iter().sum::<f64>() + row[trap];
            let trapped = if leaving > 0.0 { row[trap] / leaving } else { 1.0 };
            exits = row;
            exits.truncate(node);
            for exit in exits.iter_mut().filter(|exit| **exit > 0.0) {
                *exit /= leaving;
            }
            // Whatever led to this position now leads straight to its exits. Even by way of the
            // positions that are already gone, nothing before its parent leads to it.
            let parent = self.positions[rows.len()].parent;
            for row in &mut rows[parent..] {
                let arriving = row[node];
                row[trap] += arriving * trapped;
                for (chance, exit) in row.iter_mut().zip(&exits) {
                    *chance += arriving * exit;
                }
            }
        }
        exits[..self.players].to_vec()
    }

    pub fn formula(&self) -> Result<CoinFormula, FormulaError> {
        self.check_formula()?;
        let (numerators, denominator) = self.solve();
        let [first, second, tie] =
            [0, 1, 2].map(|outcome| Ratio::new(&numerators[outcome], &denominator));
        let edge = &numerators[0] - &numerators[1];
        let even =
            if edge.is_zero() { Even::Everywhere } else { Even::At(edge.roots_in_unit_interval()) };
        Ok(CoinFormula { wins: [first, second], tie, even })
    }

    fn check_formula(&self) -> Result<(), FormulaError> {
        let limit = CoinFormula::LONGEST_PATTERN;
        if self.players != 2 {
            Err(FormulaError::NotTwoPlayers { asked: self.players })
        } else if self.longest_pattern > limit {
            Err(FormulaError::TooLong { asked: self.longest_pattern, limit })
        } else {
            Ok(())
        }
    }

    /// The chance of each outcome from the start, over one denominator, by Bareiss's fraction-free
    /// elimination.
    fn solve(&self) -> (Vec<Polynomial>, Polynomial) {
        let mut rows = self.equations();
        let mut pivot = Polynomial::new([1]);
        let mut exits = Vec::new();
        while let Some(row) = rows.pop() {
            let node = self.start() + rows.len();
            let previous = pivot;
            // Only a position from which no game ends has no pivot. All its chances are zero,
            // which is what its row says once it is given one.
            pivot = if row[node].is_zero() { previous.clone() } else { row[node].clone() };
            exits = row;
            exits.truncate(node);
            for row in &mut rows {
                let eliminate = |(entry, exit): (&Polynomial, &Polynomial)| {
                    (&(entry * &pivot) - &(&row[node] * exit)).divide_exactly(&previous)
                };
                *row = row.iter().zip(&exits).map(eliminate).collect();
            }
        }
        (exits, -&pivot)
    }

    /// For each position, the factor of each node in `p·heads + (1 - p)·tails - itself = 0`.
    fn equations(&self) -> Vec<Vec<Polynomial>> {
        let nodes = self.start() + self.positions.len();
        let equations = (self.start()..).zip(&self.positions).map(|(itself, position)| {
            let [heads, tails] = position.next;
            let mut row = vec![Polynomial::default(); nodes];
            for (node, factor) in [(heads, [0, 1]), (tails, [1, -1]), (itself, [-1, 0])] {
                row[node] = &row[node] + &Polynomial::new(factor);
            }
            row
        });
        equations.collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CurvePoint {
    pub p: f64,
    /// Each player's chance to win outright.
    pub wins: Vec<f64>,
}

/// A race between two players, solved for every `p` at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoinFormula {
    pub wins: [Ratio; 2],
    pub tie: Ratio,
    pub even: Even,
}

/// A chance in lowest terms, with a denominator that is positive for `0 < p < 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ratio {
    pub numerator: Polynomial,
    pub denominator: Polynomial,
}

/// Where both players have the same chance to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Even {
    Everywhere,
    /// At these values of `p`, in order, and no others. There may be none.
    At(Vec<Root>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum FormulaError {
    #[error("a formula is for two players, not {asked}")]
    NotTwoPlayers { asked: usize },
    #[error("a pattern of {asked} is longer than {limit}")]
    TooLong { asked: usize, limit: usize },
}

impl CoinFormula {
    pub const LONGEST_PATTERN: usize = 20;
}

impl Ratio {
    /// The denominator must have no root between 0 and 1.
    fn new(numerator: &Polynomial, denominator: &Polynomial) -> Self {
        let mut common = numerator.gcd(denominator);
        if common.sign_at(&fraction(1, 2)) != denominator.sign_at(&fraction(1, 2)) {
            common = -&common;
        }
        Self {
            numerator: numerator.divide_exactly(&common),
            denominator: denominator.divide_exactly(&common),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::exact::{Fraction, approximate};
    use crate::games::race::{RaceOdds, Ties};
    use crate::pattern::Pattern;
    use crate::testing::{any_pattern, pattern, seeded};

    const TIES: &[Ties] = &[Ties::Draw, Ties::Restart, Ties::Continue];

    fn race(patterns: Vec<Pattern>, ties: Ties) -> Race {
        Race { patterns, source: Source::fair_coin(), coins: Coins::Shared, ties }
    }

    fn written(patterns: &str, ties: Ties) -> Race {
        race(patterns.split(',').map(|text| pattern(&Source::fair_coin(), text)).collect(), ties)
    }

    fn formula(race: &Race) -> Result<CoinFormula, FormulaError> {
        CoinRace::new(race).unwrap().formula()
    }

    fn odds_at(race: &Race, p: &Fraction) -> RaceOdds {
        Race { source: Source::coin(p).unwrap(), ..race.clone() }.odds().unwrap()
    }

    fn assert_curve_is_right(race: &Race, point: usize) {
        let curve = CoinRace::new(race).unwrap().curve();
        let p = fraction(point + 1, curve.len() + 1);
        assert!((curve[point].p - approximate(&p)).abs() < 1e-15);
        assert_eq!(curve[point].wins.len(), race.players());
        for (drawn, exact) in curve[point].wins.iter().zip(&odds_at(race, &p).wins) {
            assert!((drawn - approximate(exact)).abs() < 1e-10);
        }
    }

    proptest! {
        #![proptest_config(seeded(96))]

        #[test]
        fn the_formula_agrees_with_the_solver(
            patterns in vec(any_pattern(&Source::fair_coin(), 6), 2),
            ties in select(TIES),
            p in 1..1_000,
        ) {
            let (race, p) = (race(patterns, ties), fraction(p, 1_000));
            let (CoinFormula { wins: [first, second], tie, even }, odds) = (formula(&race).unwrap(), odds_at(&race, &p));
            for (ratio, exact) in [(first, &odds.wins[0]), (second, &odds.wins[1]), (tie, &odds.tie)] {
                let Ratio { numerator, denominator } = ratio;
                prop_assert_eq!(&(numerator.at(&p) / denominator.at(&p)), exact);
                prop_assert!(denominator.sign_at(&p).is_gt());
                let common = numerator.gcd(&denominator);
                prop_assert_eq!(&common * &common, Polynomial::new([1]));
            }

            let favourite = |p: &Fraction| {
                let wins = odds_at(&race, p).wins;
                wins[0].cmp(&wins[1])
            };
            match even {
                Even::Everywhere => prop_assert!(favourite(&p).is_eq()),
                Even::At(roots) if roots.is_empty() => prop_assert_eq!(favourite(&p), favourite(&fraction(1, 2))),
                Even::At(roots) => for root in roots {
                    match root {
                        Root::Rational(p) => prop_assert!(favourite(&p).is_eq()),
                        Root::Irrational { low, .. } => {
                            let billionths = (low * fraction(1_000_000_000, 1)).to_integer();
                            let [below, above] = [0, 1].map(|step| fraction(&billionths + step, 1_000_000_000));
                            prop_assert_ne!(favourite(&below), favourite(&above));
                        }
                    }
                },
            }
        }

        #[test]
        fn the_curve_agrees_with_the_solver(
            patterns in vec(any_pattern(&Source::fair_coin(), 5), 1..=8),
            ties in select(TIES),
            point in 0..199usize,
        ) {
            assert_curve_is_right(&race(patterns, ties), point);
        }
    }

    #[test]
    fn the_curve_is_right_when_both_patterns_are_very_rare() {
        let heads = "H".repeat(99);
        assert_curve_is_right(&written(&format!("{heads}T,T{heads}"), Ties::Draw), 0);
    }

    #[test]
    fn the_curve_is_right_when_a_game_may_never_end() {
        assert_curve_is_right(&written("H,HH,TH", Ties::Continue), 50);
    }

    #[test]
    fn is_written_as_in_the_books() {
        let CoinFormula { wins: [first, _], even, .. } =
            formula(&written("HHH,HTH", Ties::Draw)).unwrap();
        assert_eq!(
            first,
            Ratio { numerator: Polynomial::new([0, 1]), denominator: Polynomial::new([1, 1, -1]) }
        );
        // The golden ratio less one.
        let Even::At(roots) = even else { panic!("the race is not even everywhere") };
        assert!(
            matches!(&roots[..], [Root::Irrational { low, .. }] if (approximate(low) - 0.618_033_988_7).abs() < 1e-9)
        );
    }

    #[test]
    fn mirrored_patterns_are_even_on_a_fair_coin() {
        let even = formula(&written("HHT,TTH", Ties::Draw)).unwrap().even;
        assert_eq!(even, Even::At(vec![Root::Rational(fraction(1, 2))]));
    }

    #[test]
    fn equal_patterns_never_win() {
        for &ties in TIES {
            let CoinFormula { wins, tie, even } = formula(&written("HHTH,HHTH", ties)).unwrap();
            assert!(wins.iter().all(|win| win.numerator.is_zero()));
            assert_eq!(tie.numerator, Polynomial::new([u8::from(ties == Ties::Draw)]));
            assert_eq!(even, Even::Everywhere);
        }
    }

    #[test]
    fn refuses_what_has_no_formula() {
        assert!(CoinRace::new(&Race { coins: Coins::Own, ..written("H,T", Ties::Draw) }).is_none());
        assert_eq!(
            formula(&written("H", Ties::Draw)),
            Err(FormulaError::NotTwoPlayers { asked: 1 })
        );
        assert_eq!(
            formula(&written(&format!("H,{}", "T".repeat(21)), Ties::Draw)),
            Err(FormulaError::TooLong { asked: 21, limit: 20 })
        );
    }

    #[test]
    fn the_longest_patterns_agree_with_the_solver() {
        let p = fraction(3, 7);
        for patterns in
            ["HTTHHHTHTTTTHHTHTHHT,TTHTHHHHTTHTHTTTHHTH", "HTHTHTHTHTHTHTHTHTHT,THTHTHT"]
        {
            let race = written(patterns, Ties::Continue);
            let wins = formula(&race)
                .unwrap()
                .wins
                .map(|win| win.numerator.at(&p) / win.denominator.at(&p));
            assert_eq!(wins[..], odds_at(&race, &p).wins);
        }
    }
}
