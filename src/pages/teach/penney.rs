//! The lesson on Penney's game.

use super::plan::Audience::{Pupils, Teacher};
use super::plan::{Front, Plan, Sheet, Step, misconception, preparation};
use crate::chance::{Source, Symbol};
use crate::games::race::{Coins, Race, Ties};
use crate::pages::race::answer_key;
use crate::pattern::Pattern;
use crate::present::document::{Answer, Block, Table, Text, text};

/// The race that the class plays with real coins.
const PLAYED: [&str; 2] = ["HHH", "THH"];

const RULE: &str = "Start with the opposite of their second flip, then copy their first two.";

pub fn plan() -> Plan {
    let aims = [
        "Estimate a chance by experiment, and see why more games give a better estimate.",
        "Find a chance exactly, by an argument.",
        "Explain how a game can be unfair when the coin is fair.",
    ];
    let needs = [
        "A class that can list the outcomes of three flips.",
        "For each pair: a coin, a record of games and a table of replies.",
        "An exit ticket each, and a projector.",
        "A phone for each pair in step 5. Without them, share out the patterns and use coins.",
    ];
    Plan { preparation: preparation(&aims, &needs), steps: steps(), misconceptions: beliefs() }
}

fn steps() -> Vec<Step> {
    vec![
        Step::new(
            5,
            "Play the house",
            "Say: “You pick three flips in a row, then the house picks. We flip one coin until one \
             pattern comes up.” Let the class set its coins. Flip through two games, then play 100.",
        )
        .ask("Is the house just lucky?", "Take a vote, and leave it on the board.")
        .link(Pupils, "#/race?players=HTH,HHT&mode=house&spoilers=off"),
        Step::new(
            11,
            "Predict, then flip",
            "Hand out the record of games: HHH against THH. Pairs write a prediction, then play. One \
             flips, and the other writes down every flip and watches the last three.",
        )
        .ask("Who wins H, T, T, H, H?", "THH, on the fifth flip. Check this before they start.")
        .link(Pupils, "#/race?players=HHH,THH&spoilers=off"),
        Step::new(
            5,
            "Pool the results",
            "Each pair calls out its two totals, HHH first, whether or not it has finished. Type \
             them in, a line for each pair, and watch the dots gather.",
        )
        .ask("Would you trust one pair, or the class?", "The class: more games stray less.")
        .link(Teacher, "#/race?players=HHH,THH&spoilers=off&section=class"),
        Step::new(
            6,
            "Find the reason",
            "Pairs circle every game that HHH won. Give them two minutes before you show the answer.",
        )
        .ask("What do those games have in common?", reason(PLAYED))
        .link(Teacher, "#/race?players=HHH,THH&section=why"),
        Step::new(
            9,
            "Hunt for replies",
            "Hand out the table of replies, and give each pair a row to start on. They tap the coins \
             to set both patterns, and try each reply with Play 100. Gather the rows on the board.",
        )
        .ask("How is each reply made from the pattern that it beats?", RULE)
        .link(Pupils, "#/race?players=HTH,TTT&spoilers=off"),
        Step::new(
            4,
            "Look for the best pattern",
            "Check the board against the exact table, and take the first vote again.",
        )
        .ask("Which pattern would you pick first?", circle())
        .link(Teacher, "#/table?length=3"),
        Step::new(5, "Exit ticket", "Pupils answer alone, with their sheets turned over."),
    ]
}

fn beliefs() -> Vec<Block> {
    vec![
        misconception(
            "“The patterns are equally likely, so it’s fair.”",
            text!(
                "They are, in three flips. But the race goes on, and each three shares two flips \
                 with the last. Write T, H, H, H and ask who won."
            ),
        ),
        misconception(
            "“After three flips we start again.”",
            text!("That game really is fair. Slide a window of three along a row of flips."),
        ),
        misconception(
            "“After two tails, a head is due.”",
            text!(
                "The coin has no memory. Pool what came straight after TT on all the sheets: about \
                 half are heads."
            ),
        ),
        misconception(
            "“Our result is different, so the answer is wrong.”",
            text!(
                "A few games stray a long way. Show how the pairs’ dots scatter round the class’s \
                 share. The key to the record gives the usual range."
            ),
        ),
        misconception(
            "“If A beats B and B beats C, then A beats C.”",
            text!(
                "Ask about rock, paper, scissors. Then draw an arrow from each pattern to its reply."
            ),
        ),
    ]
}

pub fn record() -> Sheet {
    let race = race(&PLAYED);
    let key = [vec![Block::Paragraph(reason(PLAYED))], answer_key(&race)].concat();
    Sheet { front: Front::Race(race), key }
}

pub fn replies() -> Sheet {
    let coin = Source::fair_coin();
    let row = |pattern: Pattern| {
        let opening = coin.spell(&pattern);
        let (reply, win) = best_reply(&opening);
        vec![opening.into(), reply.into(), win.into()]
    };
    let columns = ["They pick", "Our best reply", "How often it wins"];
    Sheet::page(
        "One coin is flipped until one of two patterns comes up. Your opponent picks first. For \
         each pick, test some replies of three flips, and write down the best that you find.",
        Table::new("Best replies", &columns, Pattern::all(&coin, 3).map(row).collect()),
        &[
            ("Find a rule that turns their pattern into your reply.", RULE.into()),
            ("Is there a pattern that no reply beats? How do you know?", circle()),
        ],
    )
}

pub fn exit_ticket() -> Sheet {
    let (reply, win) = best_reply("THT");
    Sheet::ticket(&[
        (
            "A friend picks THT. What do you pick, and how did you choose it?",
            text!("{reply}, which wins with chance {win}. {RULE}", win),
        ),
        ("TTT plays HTT. What is the chance that TTT wins? Explain.", reason(["TTT", "HTT"])),
        (
            "“All eight patterns are equally likely, so the game is fair.” What is wrong with this?",
            text!(
                "That holds for three flips, but the game goes on. The patterns overlap, so one can \
                 usually finish just before the other."
            ),
        ),
    ])
}

/// Why three alike lose to the pattern that ends with two of them.
fn reason([run, reply]: [&str; 2]) -> Text {
    let odds = race(&[run, reply]).odds().expect("a race of three flips is small");
    text!(
        "{run} can only win in the first three flips. Once there has been one {other}, {reply} \
         always finishes first. So {run} wins with chance {rarely}, and {reply} with chance {often}.",
        other = &reply[..1],
        rarely = Answer::chance(&odds.wins[0]),
        often = Answer::chance(&odds.wins[1])
    )
}

/// Follows the best replies until they come round again.
fn circle() -> Text {
    let mut chain = vec![PLAYED[1].to_owned()];
    while let Some((last, earlier)) = chain.split_last()
        && !earlier.contains(last)
    {
        chain.push(best_reply(last).0);
    }
    text!(
        "Every pattern has a reply that beats it, so pick second. Each of {chain} is beaten by the \
         next, in a circle.",
        chain = chain.join(", ")
    )
}

fn best_reply(opening: &str) -> (String, Answer) {
    let race = race(&[opening]);
    let replies = race.replies().expect("three flips have few replies");
    (race.source.spell(&replies.best[0]), Answer::chance_and_percent(&replies.win))
}

fn race(patterns: &[&str]) -> Race {
    let side = |letter| if letter == 'H' { Symbol::HEADS } else { Symbol::TAILS };
    let patterns = patterns.iter().map(|pattern| pattern.chars().map(side).collect()).collect();
    Race { patterns, source: Source::fair_coin(), coins: Coins::Shared, ties: Ties::Draw }
}
