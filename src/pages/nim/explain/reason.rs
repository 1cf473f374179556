//! Why a position is won or lost, as a picture on the heaps and in plain words. Hints, lessons,
//! practice and review all use this one account.

use crate::games::nim::{Hint, Last, Level, NimMatch, Reason, Series, Take, Twist};
use crate::present::number::grouped;
use crate::present::words::{capitalised, listed, spelled};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// For each heap, or empty where words are enough.
    pub pictures: Vec<Picture>,
    /// How to look at the heaps. A sentence, or nothing.
    pub how: String,
    /// What is then seen. A clause: `a two has no partner`.
    pub state: String,
    /// What a winning move does. A sentence.
    pub aim: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// What the heap counts as, where that is not its size. The groups then make up the value.
    pub value: Option<u32>,
    pub groups: Vec<Group>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub size: u32,
    /// Whether it is the one without a partner, or else the part to take.
    pub is_marked: bool,
}

impl Analysis {
    /// A learner on one of the first levels has not met the groups yet.
    pub fn of(game: &NimMatch, hint: &Hint, level: Option<Level>) -> Self {
        let (rules, heaps) = (game.rules(), game.position().heaps());
        if game.ending().is_some() {
            return Self::words("no move is left", "");
        }
        let is_beginner = level.is_some_and(|level| level < Level::Groups);
        // One heap needs no groups, except on the level that asks for them.
        let is_simple =
            |&idea: &Level| is_beginner || idea == Level::OneHeap && level != Some(Level::Groups);
        let idea = Level::teaching(game).filter(is_simple);
        if let Some(simple) = idea.and_then(|idea| Self::first_ideas(idea, game)) {
            return simple;
        }
        match (&hint.reason, &rules.take, heaps) {
            (Reason::Fibonacci(parts), ..) => Self::fibonacci(parts, game),
            (_, &Take::UpTo(most), &[size]) => Self::rounds(size, most, rules.last),
            (Reason::Values { values, .. }, take, [_]) if *take != Take::Any => Self {
                pictures: bare_values(values),
                how: meaning_of_values(take),
                state: format!("the value is {}", grouped(values[0])),
                aim: format!("Leave the value {}.", u8::from(rules.last == Last::Loses)),
            },
            (Reason::Values { values, twist: Some(twist), nim_sum }, take, _) => {
                Self::last_loses(values, *twist, *nim_sum, take)
            }
            (Reason::Values { values, nim_sum, .. }, take, [_, _]) if *take != Take::Any => Self {
                pictures: bare_values(values),
                how: meaning_of_values(take),
                state: format!(
                    "the two values are {}",
                    if *nim_sum == 0 { "equal" } else { "unequal" }
                ),
                aim: "Make them equal.".to_owned(),
            },
            (Reason::Values { values, nim_sum, .. }, take, _) => {
                Self::partners(values, *nim_sum, hint.advice().map(|step| step.heap), take)
            }
        }
    }

    fn words(state: &str, aim: &str) -> Self {
        Self { state: state.to_owned(), aim: aim.to_owned(), ..Self::default() }
    }

    fn first_ideas(idea: Level, game: &NimMatch) -> Option<Self> {
        let heaps = game.position().heaps().iter().filter(|&&size| size > 0).count();
        let (state, aim) = match idea {
            Level::OneHeap => ("just one heap is left", "Take all of it."),
            Level::EqualHeaps => ("the two heaps are equal", ""),
            Level::MakeEqual if heaps == 2 => ("the two heaps are unequal", "Make them equal."),
            Level::MakeEqual => ("two of the heaps are equal", "Leave just those two."),
            Level::OneTwoThree if game.position().largest() == 3 => {
                ("the heaps hold 1, 2 and 3", "")
            }
            Level::OneTwoThree => ("two heaps already fit 1, 2, 3", "Cut the third to fit."),
            _ => return None,
        };
        Some(Self::words(state, aim))
    }

    fn partners(values: &[u32], nim_sum: u32, advised: Option<usize>, take: &Take) -> Self {
        // Of three like groups any could be the odd one, and one in the heap to cut is the best.
        let holder = |size: u32| {
            let holds = |heap: &usize| values[*heap] & size != 0;
            advised.filter(holds).or_else(|| (0..values.len()).rfind(holds))
        };
        let picture = |(heap, &value): (usize, &u32)| {
            let group =
                |size| Group { size, is_marked: nim_sum & size != 0 && holder(size) == Some(heap) };
            // Counters are taken from the right, so that is where the groups to take belong.
            let (alone, paired): (Vec<_>, Vec<_>) =
                powers_in(value).map(group).partition(|group| group.is_marked);
            Picture {
                value: (*take != Take::Any).then_some(value),
                groups: [paired, alone].concat(),
            }
        };
        let unpaired: Vec<String> = powers_in(nim_sum).map(name_group).collect();
        let split = |groups: &str| format!("Split each heap into {groups}, largest first.");
        let how = match (take, values.iter().max()) {
            (Take::Any, Some(..8)) => split("fours, twos and ones"),
            (Take::Any, Some(8..16)) => split("eights, fours, twos and ones"),
            (Take::Any, _) => split("groups of 1, 2, 4, 8 and so on"),
            _ => meaning_of_values(take),
        };
        let alike = |size: u32| values.iter().filter(|&value| value & size != 0).count();
        let how = match powers_in(nim_sum).map(alike).find(|&count| count > 1) {
            Some(count) => {
                format!("{how} {} of a size leave one alone.", capitalised(&spelled(count as u64)))
            }
            None => how,
        };
        Self {
            pictures: values.iter().enumerate().map(picture).collect(),
            how,
            state: match unpaired.len() {
                0 => "every group has a partner".to_owned(),
                1 => format!("{} has no partner", unpaired[0]),
                2..=4 => format!("{} have no partner", listed(&unpaired)),
                count => format!("{} groups have no partner", spelled(count as u64)),
            },
            aim: "Leave every group with a partner.".to_owned(),
        }
    }

    fn last_loses(values: &[u32], twist: Twist, nim_sum: u32, take: &Take) -> Self {
        let has_values = *take != Take::Any;
        let (row, ones) = if has_values { ("value", "ones") } else { ("heap", "single counters") };
        let parity = if nim_sum == 1 { "odd" } else { "even" };
        Self {
            pictures: if has_values { bare_values(values) } else { Vec::new() },
            how: if has_values { meaning_of_values(take) } else { String::new() },
            state: match twist {
                Twist::OneLarge => format!("just one {row} is above 1"),
                Twist::AllSmall => {
                    format!("no {row} is above 1, and the number of {ones} is {parity}")
                }
            },
            aim: format!(
                "The last move loses, so leave an odd number of {ones}, and nothing larger."
            ),
        }
    }

    /// The 21 game and its kin: a move and its reply can always add up to one round.
    fn rounds(size: u32, most: u32, last: Last) -> Self {
        /// A larger heap is not drawn counter by counter.
        const MOST_ROUNDS: u64 = 16;
        let (round, kept) = (u64::from(most) + 1, u32::from(last == Last::Loses));
        let (rounds, spare) = (u64::from(size - kept) / round, u64::from(size - kept) % round);
        let group = |size: u64, is_marked| Group { size: size as u32, is_marked };
        let mut groups = vec![group(kept.into(), false)];
        groups.extend((0..rounds.min(MOST_ROUNDS)).map(|_| group(round, false)));
        groups.push(group(spare, true));
        groups.retain(|group| group.size > 0 && rounds <= MOST_ROUNDS);
        let above = |more: u64| match more {
            0 => format!("a multiple of {}", grouped(round)),
            _ => format!("{} more than a multiple of {}", grouped(more), grouped(round)),
        };
        Self {
            pictures: vec![Picture { value: None, groups }],
            how: format!("A move and its reply can always make {}.", grouped(round)),
            state: format!("the heap is {}", above(u64::from(size) % round)),
            aim: format!("Leave {}.", above(kept.into())),
        }
    }

    fn fibonacci(parts: &[u32], game: &NimMatch) -> Self {
        let Some(&smallest) = parts.last() else {
            return Self::words("only the last counter is left", "");
        };
        let (is_in_reach, keeps_one) =
            (game.allowed(0).contains(smallest), game.rules().last == Last::Loses);
        let group = |size| Group { size, is_marked: size == smallest && is_in_reach };
        let kept = keeps_one.then_some(Group { size: 1, is_marked: false });
        let sum = parts.iter().map(grouped).collect::<Vec<_>>().join(" + ");
        let most = grouped(game.allowed(0).count());
        let (split, subject) = if keeps_one {
            ("set the last counter aside, and split the rest", "the rest")
        } else {
            ("split the heap", "the heap")
        };
        Self {
            pictures: vec![Picture {
                value: None,
                groups: kept.into_iter().chain(parts.iter().copied().map(group)).collect(),
            }],
            how: format!("{} into Fibonacci numbers, largest first.", capitalised(split)),
            state: match (parts.len(), is_in_reach) {
                (1, false) => {
                    format!("{subject} is the Fibonacci number {sum}, and only {most} may be taken")
                }
                (_, false) => format!("{subject} is {sum}, and only {most} may be taken"),
                (_, true) => format!("{subject} is {sum}, and up to {most} may be taken"),
            },
            aim: "Take the smallest part.".to_owned(),
        }
    }
}

fn bare_values(values: &[u32]) -> Vec<Picture> {
    values.iter().map(|&value| Picture { value: Some(value), groups: Vec::new() }).collect()
}

/// The powers of two that add up to a number, with the largest first.
fn powers_in(number: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS).rev().map(|bit| 1 << bit).filter(move |power| number & power != 0)
}

fn name_group(size: u32) -> String {
    match size {
        ..8 => format!("a {}", spelled(size.into())),
        8 => "an eight".to_owned(),
        _ => format!("a group of {}", grouped(size)),
    }
}

fn meaning_of_values(take: &Take) -> String {
    let divisor = match take {
        &Take::UpTo(most) => u64::from(most) + 1,
        Take::Series(Series::Powers) => 3,
        _ => return "A heap counts as the value beside it, which follows your pick.".to_owned(),
    };
    format!("A heap’s value is its remainder on dividing by {}.", grouped(divisor))
}
