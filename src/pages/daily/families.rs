//! What the house says of each game that a day can bring: its bet, and the reason for its odds.

use std::ops::Range;

use num_integer::binomial;

use crate::exact::{Fraction, fraction};
use crate::link::values::either;
use crate::present::number::{grouped, percent, quantity};
use crate::present::words::{Noun, capitalised, spelled};

/// An example's settings in their order, with a chance as its percentage, and then zeros.
pub type Numbers = [u64; 3];

/// The bets on one example.
pub struct Family {
    pub example: &'static str,
    pub story: fn(Numbers) -> String,
    /// It is also given the chance that the bet wins.
    pub reason: fn(Numbers, &Fraction) -> String,
    /// Whether to light the thing at a place, given the text of all that fell.
    pub is_lit: fn(Numbers, &[&str], usize) -> bool,
    /// What to call the two results of a `chance(…)`.
    yes_and_no: [&'static str; 2],
}

impl Family {
    pub fn word_for<'a>(&self, text: &'a str) -> &'a str {
        match text {
            "yes" => self.yes_and_no[0],
            "no" => self.yes_and_no[1],
            _ => text,
        }
    }
}

const PLAIN: Family = Family {
    example: "",
    story: |_| String::new(),
    reason: |_, _| String::new(),
    is_lit: |_, _, _| false,
    yes_and_no: ["yes", "no"],
};

const ACE: Noun = Noun::new("ace", "aces");
const CHIP: Noun = Noun::new("chip", "chips");
const PAIR: Noun = Noun::new("pair", "pairs");
const SIX: Noun = Noun::new("six", "sixes");
const VOTE: Noun = Noun::new("vote", "votes");

pub static FAMILIES: [Family; 15] = [
    Family {
        example: "aces",
        story: |[dealt, aces, _]| {
            let aces = ACE.spelled(aces);
            format!("I deal {dealt} cards from a whole pack, and bet on at least {aces}.")
        },
        reason: |[dealt, aces, _], _| {
            let hands = |held| binomial(4, held) * binomial(48, dealt - held);
            let losses =
                shortfalls(ACE, 0..aces, |held| fraction(hands(held), binomial(52, dealt)));
            let mean = quantity(&fraction(dealt, 13));
            format!("One card in 13 is an ace, so a hand has {mean} of them on average. {losses}")
        },
        is_lit: |_, cards, place| cards[place].starts_with('A'),
        ..PLAIN
    },
    Family {
        example: "ballot",
        story: |[ann, bob, _]| {
            format!(
                "Ann has {} and Bob has {}. They are counted one by one, in random order. I bet \
                 that Ann is ahead all the way.",
                VOTE.spelled(ann),
                spelled(bob)
            )
        },
        reason: |[ann, bob, _], _| {
            format!(
                "Bob takes the first vote in {} of counts, and Ann must then draw level. Swap the \
                 names up to that tie, and you have just as many counts in which Ann leads and is \
                 caught. So I lose twice that often.",
                percent(&fraction(bob, ann + bob))
            )
        },
        is_lit: |_, votes, place| votes[place] == "Ann",
        ..PLAIN
    },
    Family {
        example: "bayes",
        story: |[coins, flips, _]| {
            format!(
                "One of my {} coins has two heads. I take one at random, and it has just shown \
                 heads {} times running. I bet that it is that coin.",
                spelled(coins),
                spelled(flips)
            )
        },
        reason: |[coins, flips, _], _| {
            let (fair, rarity) = (coins - 1, 1 << flips);
            format!(
                "The two-headed coin always does that, and a fair one only one time in {rarity}. \
                 But I have {} fair coins, so my odds are {rarity} to {fair}.",
                spelled(fair)
            )
        },
        is_lit: |_, falls, place| falls[place] == "yes",
        yes_and_no: ["two heads", "fair"],
    },
    Family {
        example: "birthday",
        story: |[people, ..]| {
            format!(
                "{} people meet, each born on any of 365 days. I bet that two share a birthday.",
                capitalised(&spelled(people))
            )
        },
        reason: |[people, ..], _| {
            format!(
                "Count the pairs, not the people. {people} people make {} pairs, and each pair \
                 has one chance in 365.",
                binomial(people, 2)
            )
        },
        is_lit: |_, days, place| days.iter().filter(|&&day| day == days[place]).count() > 1,
        ..PLAIN
    },
    Family {
        example: "de-mere",
        story: |[dice, sixes, _]| {
            format!("I throw {} dice, and bet on at least {}.", spelled(dice), SIX.spelled(sixes))
        },
        reason: |[dice, sixes, _], _| {
            let throws = |shown| binomial(dice, shown) * 5_u64.pow((dice - shown) as u32);
            let all = 6_u64.pow(dice as u32);
            let losses = shortfalls(SIX, 0..sixes, |shown| fraction(throws(shown), all));
            format!("Each die misses five times in six, and those chances multiply. {losses}")
        },
        is_lit: |_, dice, place| dice[place] == "6",
        ..PLAIN
    },
    Family {
        example: "even-split",
        story: |[flips, slack, _]| {
            let heads = match (flips / 2, slack) {
                (half, 0) => format!("exactly {half}"),
                (half, _) => format!("anything from {} to {}", half - slack, half + slack),
            };
            format!("I flip a coin {flips} times, and bet on {heads} heads.")
        },
        reason: |[flips, slack, _], _| {
            let (half, ways, all) = (flips / 2, binomial(flips, flips / 2), 1_u64 << flips);
            let rest = match slack {
                0 => format!("The other {flips} counts share the rest."),
                _ => format!("My {} other counts are each a little rarer.", spelled(2 * slack)),
            };
            format!(
                "The likeliest count is {half} heads, yet only {} of the {} ways to fall give it, \
                 which is {}. {rest}",
                grouped(ways),
                grouped(all),
                percent(&fraction(ways, all))
            )
        },
        ..PLAIN
    },
    Family {
        example: "every-face",
        story: |[allowed, ..]| {
            format!(
                "I roll a die until every face has come up. I bet that {allowed} rolls are enough."
            )
        },
        reason: |[allowed, ..], _| {
            format!(
                "The last face alone takes six rolls, on average. After {allowed} rolls any one \
                 face is still missing in {} of games, and there are six that could be.",
                percent(&fraction(5, 6).pow(allowed as i32))
            )
        },
        is_lit: |_, rolls, place| !rolls[..place].contains(&rolls[place]),
        ..PLAIN
    },
    Family {
        example: "hats",
        story: |[people, ..]| {
            format!(
                "Hats 1 to {people} are handed back at random to people 1 to {people}. I bet that \
                 nobody gets their own."
            )
        },
        reason: |[people, ..], chance| {
            let orders: u64 = (1..=people).product();
            format!(
                "Every hat is wrong in {} of the {orders} orders. A bigger crowd has more tries at \
                 longer odds, and those nearly cancel: the chance settles near 37%.",
                chance * fraction(orders, 1)
            )
        },
        is_lit: |_, hats, place| hats[place] == (place + 1).to_string(),
        ..PLAIN
    },
    Family {
        example: "longest-run",
        story: |[flips, length, _]| {
            format!(
                "I flip a coin {flips} times, and bet on at least {} heads or {0} tails in a row.",
                spelled(length)
            )
        },
        reason: |[flips, length, _], _| {
            format!(
                "Any {} flips in a row match one time in {}, but the run has {} places to start. \
                 Those tries overlap, so their chances cannot just be added.",
                spelled(length),
                spelled(1 << (length - 1)),
                spelled(flips - length + 1)
            )
        },
        is_lit: |[_, length, _], flips, place| {
            let is_same = |flip: &&&str| **flip == flips[place];
            let before = flips[..place].iter().rev().take_while(is_same).count();
            before + flips[place..].iter().take_while(is_same).count() >= length as usize
        },
        ..PLAIN
    },
    Family {
        example: "monty-hall",
        story: |[doors, ..]| {
            format!(
                "One of {} doors hides a car. I pick one, and the host opens another that he \
                 knows is empty. I switch to the first door left, and bet that it has the car.",
                spelled(doors)
            )
        },
        reason: |[doors, ..], _| {
            format!(
                "My first pick is wrong {} times in {}, whatever the host then opens. All of that \
                 chance goes to the {} that I can switch to.",
                spelled(doors - 1),
                spelled(doors),
                Noun::new("door", "doors").spelled(doors - 2)
            )
        },
        ..PLAIN
    },
    Family {
        example: "polya",
        story: |[draws, reds, _]| {
            format!(
                "An urn holds a red ball and a blue. I draw {} times, and put each ball back with \
                 another like it. I bet that exactly {} of my draws are red.",
                spelled(draws),
                spelled(reds - 1)
            )
        },
        reason: |[draws, ..], _| {
            format!(
                "A colour that gets ahead is drawn more often, which makes a lopsided result just \
                 as likely as an even one. All {} counts, from no reds to {}, have the same chance.",
                spelled(draws + 1),
                spelled(draws)
            )
        },
        ..PLAIN
    },
    Family {
        example: "rising-dice",
        story: |[a, b, c]| {
            format!(
                "I roll three dice in turn, with {a}, {b} and {c} sides. I bet that each beats \
                 the one before."
            )
        },
        reason: |[a, b, c], _| {
            let rises = |from: u64, to: u64| {
                fraction((0..to).map(|lower| lower.min(from)).sum::<u64>(), from * to)
            };
            format!(
                "The second die beats the first in {} of games, and the third beats the second in \
                 {}. That would make {}, but a middle roll that helps one step hurts the other.",
                percent(&rises(a, b)),
                percent(&rises(b, c)),
                percent(&(rises(a, b) * rises(b, c)))
            )
        },
        ..PLAIN
    },
    Family {
        example: "ruin",
        story: |[purse, goal, heads]| {
            format!(
                "I have {}, and a coin that shows heads {heads}% of the time. Heads wins me a chip \
                 and tails loses one. I bet that I reach {} before I am broke.",
                CHIP.spelled(purse),
                spelled(goal)
            )
        },
        reason: |[purse, goal, heads], chance| {
            // Wald's identity: the mean gain is the gain of a flip times the mean number of flips.
            let gain = chance * fraction(goal, 1) - fraction(purse, 1);
            let flips = gain / (fraction(heads, 50) - fraction(1, 1));
            format!(
                "A fair coin would give me {}, my share of the goal. But this one leans {} at \
                 every flip, and a game lasts {} flips on average.",
                percent(&fraction(purse, goal)),
                if heads > 50 { "my way" } else { "against me" },
                quantity(&flips)
            )
        },
        ..PLAIN
    },
    Family {
        example: "socks",
        story: |[red, blue, taken]| {
            format!(
                "A drawer holds {} red socks and {} blue. I take {} in the dark, and bet that they \
                 are all one colour.",
                spelled(red),
                spelled(blue),
                spelled(taken)
            )
        },
        reason: |[red, blue, taken], _| {
            let handful = if taken == 2 { PAIR } else { Noun::new("handful", "handfuls") };
            format!(
                "Each sock that I take leaves one fewer to match it. Of the {} that I could get, \
                 red makes {} and blue makes {}.",
                handful.counted(binomial(red + blue, taken)),
                binomial(red, taken),
                binomial(blue, taken)
            )
        },
        ..PLAIN
    },
    Family {
        example: "tennis",
        story: |[point, ..]| {
            format!(
                "I win {point}% of points. A game takes four points, and a lead of two. I bet that \
                 I win the game."
            )
        },
        reason: |[point, ..], _| {
            let (mine, yours) = (point.pow(2), (100 - point).pow(2));
            format!(
                "Every point gives the better player’s edge another turn to tell. Even from deuce, \
                 a race to two points running, my {point}% becomes {}.",
                percent(&fraction(mine, mine + yours))
            )
        },
        is_lit: |_, points, place| points[place] == "yes",
        yes_and_no: ["me", "you"],
    },
];

/// The chance of each count that is too low to win.
fn shortfalls(noun: Noun, counts: Range<u64>, chance_of: impl Fn(u64) -> Fraction) -> String {
    let loss = |count| format!("{} ({})", noun.spelled(count), percent(&chance_of(count)));
    let losses: Vec<String> = counts.map(loss).collect();
    format!("I lose only with {}.", either(&losses.iter().map(String::as_str).collect::<Vec<_>>()))
}
