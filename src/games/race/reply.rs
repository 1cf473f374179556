//! What to pick against the first pattern of a race.

use std::iter;

use thiserror::Error;

use super::{Bets, Coins, Pairing, Race, RaceTooLarge};
use crate::chance::Symbol;
use crate::exact::{Budget, Fraction, Proportion};
use crate::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedReply {
    pub pattern: Pattern,
    /// Its chance to win outright.
    pub win: Fraction,
}

/// Which patterns were tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Searched {
    Everything,
    /// One symbol followed by the opening less its last. With equally likely symbols on a shared
    /// stream every best reply is one of these (Guibas and Odlyzko), but a runner-up need not be.
    Shifts,
}

/// Replies of the opening's length, other than a copy. Equals stand in the source's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replies {
    /// Every reply with the highest chance to win outright; never empty.
    pub best: Vec<Pattern>,
    pub win: Fraction,
    /// The next few among those searched, best first.
    pub runners_up: Vec<RatedReply>,
    pub searched: Searched,
    /// The usual reply for two symbols: flip the opening's second, put it in front, and drop the last.
    pub rule_of_thumb: Option<RatedReply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum NoReplies {
    #[error("a source of one symbol has no other pattern")]
    OneSymbol,
    #[error("{symbols}^{length} candidates are more than {limit}")]
    TooMany { symbols: usize, length: usize, limit: u32 },
    #[error(transparent)]
    TooLarge(#[from] RaceTooLarge),
}

impl Replies {
    pub const MOST_CANDIDATES: u32 = 65_536;
    pub const MOST_CANDIDATES_ON_OWN_COINS: u32 = 256;
    const RUNNERS_UP: usize = 5;
    /// So few that all are tried, for true runners-up, even where the shifts would do.
    const FEW_CANDIDATES: u32 = 1_024;
}

impl Race {
    /// The best replies to the first pattern, one against one, under this race's rules.
    pub fn replies(&self) -> Result<Replies, NoReplies> {
        let (opening, source) = (&self.patterns[0], &self.source);
        let searched = self.plan_search()?;
        let mut candidates: Vec<Pattern> = match searched {
            Searched::Everything => Pattern::all(source, opening.len()).collect(),
            Searched::Shifts => source.symbols().map(|first| shifted(opening, first)).collect(),
        };
        candidates.retain(|candidate| candidate != opening);

        let opener = Bets::new(opening, source);
        let chance = |reply: &Pattern| {
            self.pairing()
                .matchup(&opener, &Bets::new(reply, source), &mut Budget::unlimited())
                .map(|matchup| matchup.replier)
        };
        let chances = candidates.iter().map(chance).collect::<Result<Vec<_>, _>>()?;
        let highest = chances.iter().max().ok_or(NoReplies::OneSymbol)?;

        let mut best = Vec::new();
        let mut runners_up: Vec<(Pattern, &Proportion)> = Vec::new();
        for (candidate, chance) in candidates.into_iter().zip(&chances) {
            if chance == highest {
                best.push(candidate);
            } else {
                let ahead = runners_up.iter().rposition(|&(_, other)| other >= chance);
                runners_up.insert(ahead.map_or(0, |place| place + 1), (candidate, chance));
                runners_up.truncate(Replies::RUNNERS_UP);
            }
        }
        let reply =
            |(pattern, win): (Pattern, &Proportion)| RatedReply { pattern, win: win.fraction() };
        let rule_of_thumb = match self.rule_of_thumb() {
            Some(pattern) => Some(RatedReply { win: chance(&pattern)?.fraction(), pattern }),
            None => None,
        };
        let runners_up = runners_up.into_iter().map(reply).collect();
        Ok(Replies { best, win: highest.fraction(), runners_up, searched, rule_of_thumb })
    }

    /// Which replies to try, if they are within the limits.
    fn plan_search(&self) -> Result<Searched, NoReplies> {
        let (symbols, length) = (self.source.size(), self.patterns[0].len());
        if symbols == 1 {
            return Err(NoReplies::OneSymbol);
        }
        let count = Pattern::count(&self.source, length).unwrap_or(u32::MAX);
        let (shifts_suffice, limit) = match self.coins {
            Coins::Shared => (self.source.is_uniform() && length > 2, Replies::MOST_CANDIDATES),
            Coins::Own | Coins::Turns => (false, Replies::MOST_CANDIDATES_ON_OWN_COINS),
        };
        if shifts_suffice && count > Replies::FEW_CANDIDATES {
            return Ok(Searched::Shifts);
        }
        if count > limit {
            return Err(NoReplies::TooMany { symbols, length, limit });
        }
        Ok(Searched::Everything)
    }

    fn pairing(&self) -> Pairing<'_> {
        Pairing { source: &self.source, coins: self.coins, ties: self.ties }
    }

    fn rule_of_thumb(&self) -> Option<Pattern> {
        let opening = &self.patterns[0];
        let second = opening.get(1).filter(|_| self.source.size() == 2)?;
        Some(shifted(opening, Symbol::new(1 - second.index())))
    }
}

fn shifted(opening: &Pattern, first: Symbol) -> Pattern {
    iter::once(first).chain(opening.iter().copied()).take(opening.len()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chance::Source;
    use crate::exact::fraction;
    use crate::games::race::Ties;
    use crate::games::race::tests::{any_rules, race, races};
    use crate::testing::{seeded, weighted};

    fn any_opening() -> impl Strategy<Value = Race> {
        races(any_rules(), 3, |_, _| 1..=1)
    }

    /// Openings just long enough that only their shifts are searched.
    fn long_opening() -> impl Strategy<Value = Race> {
        prop_oneof![Just((2, 11)), Just((3, 7)), Just((6, 4)), Just((11, 3))].prop_flat_map(
            |(symbols, length)| {
                proptest::collection::vec(0..symbols.min(3), length).prop_map(move |opening| Race {
                    patterns: vec![opening.into_iter().map(Symbol::new).collect()],
                    source: weighted(&vec![1; symbols]),
                    coins: Coins::Shared,
                    ties: Ties::Draw,
                })
            },
        )
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn replies_are_ranked_as_their_races_are(race in any_opening()) {
            let opening = &race.patterns[0];
            let others = Pattern::all(&race.source, opening.len()).filter(|p| p != opening);
            let mut ranked: Vec<RatedReply> = others.map(|pattern| {
                let pair = Race { patterns: vec![opening.clone(), pattern.clone()], ..race.clone() };
                RatedReply { pattern, win: pair.odds().unwrap().wins.remove(1) }
            }).collect();
            ranked.sort_by(|a, b| b.win.cmp(&a.win));
            let (best, rest) = ranked.split_at(ranked.partition_point(|r| r.win == ranked[0].win));

            let replies = race.replies().unwrap();
            prop_assert!(replies.best.iter().eq(best.iter().map(|reply| &reply.pattern)));
            prop_assert_eq!(&replies.win, &best[0].win);
            prop_assert_eq!(replies.runners_up, &rest[..rest.len().min(Replies::RUNNERS_UP)]);
            prop_assert!(replies.rule_of_thumb.is_none_or(|reply| ranked.contains(&reply)));
        }

        #[test]
        fn the_shifts_hold_every_best_reply(race in long_opening()) {
            let (opening, source) = (&race.patterns[0], &race.source);
            let replies = race.replies().unwrap();
            prop_assert_eq!(replies.searched, Searched::Shifts);
            let (opener, win) = (Bets::new(opening, source), Proportion::from(&replies.win));
            let as_good = Pattern::all(source, opening.len()).filter(|reply| {
                race.pairing().matchup(&opener, &Bets::new(reply, source), &mut Budget::unlimited()).unwrap().replier >= win
            });
            prop_assert_eq!(as_good.collect::<Vec<_>>(), replies.best);
        }
    }

    #[test]
    fn known_replies() {
        let (fair, biased) = (Source::fair_coin(), Source::coin(&fraction(1, 5)).unwrap());
        for (source, opening, best, win, rule_of_thumb) in [
            (&fair, "HHH", "THH", "7/8", "THH"),
            (&fair, "HT", "HH,TH", "1/2", "HH"),
            (&fair, "HTHH", "THTH", "9/14", "HHTH"),
            (&fair, "HTTHH", "THTTH", "17/26", "HHTTH"),
            (&biased, "HTH", "TTH", "116/125", "HHT"),
        ] {
            let replies = race(source, opening, Coins::Shared, Ties::Draw).replies().unwrap();
            let spelled: Vec<String> = replies.best.iter().map(|p| source.spell(p)).collect();
            assert_eq!([spelled.join(","), replies.win.to_string()], [best, win]);
            assert_eq!(source.spell(&replies.rule_of_thumb.unwrap().pattern), rule_of_thumb);
        }
    }

    #[test]
    fn the_search_has_limits() {
        let refusal = |weights: &[u64], length, coins| {
            race(&weighted(weights), &"A".repeat(length), coins, Ties::Draw).plan_search().err()
        };
        let too_many = |length, limit| Some(NoReplies::TooMany { symbols: 2, length, limit });
        assert_eq!(refusal(&[1, 1], 100, Coins::Shared), None);
        assert_eq!(refusal(&[1, 2], 16, Coins::Shared), None);
        assert_eq!(refusal(&[1, 2], 17, Coins::Shared), too_many(17, 65_536));
        assert_eq!(refusal(&[1, 1], 8, Coins::Own), None);
        assert_eq!(refusal(&[1, 1], 9, Coins::Own), too_many(9, 256));
        assert_eq!(refusal(&[1], 3, Coins::Shared), Some(NoReplies::OneSymbol));
    }
}
