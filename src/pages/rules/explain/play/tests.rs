use rustc_hash::FxHashMap;

use super::*;
use crate::engine::{Game, Target};
use crate::exact::{Fraction, fraction};
use crate::lang::datum::Datum;
use crate::lang::machine::{Ending, Machine, Move, Position};
use crate::lang::rules::Rules;
use crate::lang::testing::{machine, script};
use crate::present::document::{rows, words};
use crate::testing::{Grammar, any_text, run_with_floor};

fn setup(text: &str) -> Setup {
    Setup { text: text.to_owned(), values: Rules::read(text).unwrap().defaults() }
}

fn said(text: &str) -> String {
    let blocks = every_position(&setup(text));
    words(&blocks) + &rows(&blocks).join("\n")
}

#[rustfmt::skip]
const GAMES: &Grammar = &[
    ("game", &["x = 0\ny = 0\nlater = 3\nrepeat 3 times:\n  later -= 1\n  die = d3\n  x += $step\n  \
                choose move from \"go\", \"hold\"\n  if move = \"hold\": $effect\n  y += $step\n$aim $prize"]),
    ("step", &["die", "1", "die mod 2", "if die = 2 then 3 else 0", "2 - die"]),
    ("effect", &["stop", "stop", "stop", "x = 0", "x += 1", "y += die", "x += (if die = 2 then 2 else -1)"]),
    ("aim", &["maximise", "minimise"]),
    ("prize", &["x", "x >= 4", "x mod 3", "x > y", "abs(x - 3)", "die - y", "x > 2 and x is even", "die = 2", "abs(x - y - 1)"]),
];

/// The worth of a position of a game that has not been reduced, found by trying everything. At each
/// choice, the option that is held under the name `told` must be as good as any.
fn brute_force(
    game: &Machine,
    at: &Position,
    known: &mut FxHashMap<Position, Fraction>,
) -> Fraction {
    if let Some(worth) = known.get(at) {
        return worth.clone();
    }
    let mut after = |label: Move| match game.play(at, label).next {
        Target::State(next) => brute_force(game, &next, known),
        Target::Outcome(Ending::Over(finish)) => match &finish.answers[0] {
            Datum::Number(number) => number.fraction(),
            _ => unreachable!("the prize is a number"),
        },
        Target::Outcome(ending) => panic!("{ending:?}"),
    };
    let worths: Vec<Fraction> = game.moves(at).map(|(label, _)| after(label)).collect();
    let worth = if game.turn(at) == Turn::Chance {
        worths.iter().sum::<Fraction>() / fraction(worths.len(), 1)
    } else {
        let told = game.readings(at).into_iter().find(|reading| reading.name == "told").unwrap();
        assert_eq!(Some(&after(Move::Gives(told.kept))), worths.iter().max());
        worths.into_iter().max().unwrap()
    };
    known.entry(at.clone()).or_insert(worth).clone()
}

#[test]
fn a_rule_names_a_best_option_in_every_position_of_the_game_as_written() {
    run_with_floor(100, 10, &any_text(GAMES, "$game", 3), |text| {
        let Some(rule) = best_play(&setup(&text)).unwrap().sole_rule() else { return Ok(false) };
        let rule = rule.to_lowercase().replace("rounds after this", "later");
        let told = match rule.trim_end_matches('.').split_once(" when ") {
            Some((above, rest)) => {
                let (test, below) = rest.split_once(" or more; otherwise ").unwrap();
                format!("if {} then \"{above}\" else \"{below}\"", test.replace(" is ", " >= "))
            }
            None if rule.starts_with("every") => "if die = 1 then \"go\" else \"hold\"".to_owned(),
            None => format!("\"{}\"", rule.trim_start_matches("always ").trim_end_matches('.')),
        };
        let (game, question) = text.rsplit_once('\n').unwrap();
        let (aim, prize) = question.split_once(' ').unwrap();
        let is_test = prize.contains(['>', '=']);
        let prize = if is_test { format!("if {prize} then 1 else 0") } else { prize.to_owned() };
        let game = game.replace("  choose", &format!("  told = {told}\n  choose"));
        let game = game.replace("  if move", "  unread = told\n  if move");
        let sign = if aim == "maximise" { 1 } else { -1 };
        let game = machine(script(&format!("{game}\nmaximise {sign} * ({prize})")));
        brute_force(&game, &game.start(), &mut FxHashMap::default());
        Ok(rule.contains(" when "))
    });
}

#[test]
fn a_rule_is_said_only_where_it_is_true() {
    let pig = "pot = 0\nwhile pot < 30:\n  die = d6\n  if die = 1: pot = 0; stop\n  pot += die\n  \
               choose move from \"roll\", \"hold\"\n  if move = \"hold\": stop\nmaximise pot";
    let free = "repeat:\n  die = d6\n  choose move from \"reroll\", \"keep\"\n  \
                if move = \"keep\": stop\nmaximise die";
    let guess = |test| format!("die = d6\nchoose call from true, false\nmaximise call = ({test})");
    let rivals = "players Ann, Bob\nn = 0\ntotal = 0\ntake turns:\n  choose step from 1, 2\n  \
                  total += step\n  n += 1\n  if n = 4: end game\nmaximise total";
    for (text, expected) in [
        (pig, "Hold when pot is 20 or more; otherwise roll."),
        // On a six, to reroll loses nothing, but to do so always would never end.
        (free, "Keep when die is 6 or more; otherwise reroll."),
        (&guess("die > 4"), "Choose true when die is 5 or more; otherwise choose false."),
        (&guess("die is even"), "| false | 100%\n2"),
        ("die = d6\nchoose n from 1, 2\nmaximise n * (die - 1) * die", "Always choose 2."),
        (rivals, "Ann | 0 | 0 | 2 | 6"),
        (rivals, "Bob | 1 | 2 | 1 | 6"),
        (
            "x = 0\nrepeat:\n  choose go from 1, 2\n  if go = 2: stop\n  x += 1\nmaximise x",
            "No one way",
        ),
    ] {
        assert!(said(text).contains(expected), "{text}\n{}", said(text));
    }
}

#[test]
fn a_map_starts_where_the_visitor_is_and_covers_what_best_play_avoids() {
    let text = "players Ann, Bob\nheaps = [2, 3, 4]\ntake turns:\n  \
                choose heap from 1..3 where heaps[heap] > 0\n  choose n from 1..heaps[heap]\n  \
                heaps[heap] -= n\n  if sum(heaps) = 0: win";
    let readings = vec![("heaps".to_owned(), "[2, 1, 4]".to_owned())];
    let here = Whereabouts { choice: text.find("choose").unwrap(), readings };
    let mut slice = guides(&(setup(text), Some(here))).remove(0).slice.unwrap();
    assert_eq!(slice.here, Some(vec![2, 1, 4]));
    let drawn = |slice: &Slice| map(&(setup(text), slice.clone())).unwrap();
    let position = "heaps[1] is 2, heaps[2] is 1 and heaps[3] is 4";
    assert_eq!(
        drawn(&slice).picked.to_string(),
        format!("Best when {position}: 3. Chance to win: 100%.")
    );

    let grid = drawn(&slice).grid;
    slice.pick(grid.cell_at(grid.point(2.5, 3.5)));
    assert!(drawn(&slice).picked.to_string().ends_with("is 3: lost. Chance to win: 0%."));
    assert_eq!(rows(&[Block::Chart(drawn(&slice).chart)])[0], "0 | 0: 2; 1: lost; 2 to 4: 3");
    assert_eq!(
        strategy(&setup(text)).unwrap().csv().lines().filter(|line| line.starts_with("4,")).count(),
        59
    );
}

#[test]
fn a_file_keeps_an_option_from_being_a_formula() {
    let file =
        strategy(&setup("choose x from \"=1+1\", \"b\"\nmaximise x != \"b\"")).unwrap().csv();
    assert!(file.ends_with("'=1+1,1\r\n"), "{file}");
}
