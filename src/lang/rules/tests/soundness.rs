//! The checker against the machine: a game that can be played to its end is not refused.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::lang::rules::Rules;
use crate::lang::testing::{Played, outcomes, script};
use crate::testing::run_with_floor;

const START: &str =
    "v0 = pick([1, 2]); v1 = \"a\"; v2 = [v1, coin]; v3 = [[1], [2]]; v4 = last(cards)\n";

/// `$` is a new name, and each `_` is an old one. Nothing here makes a list empty.
const LINES: [&str; 26] = [
    "$ = [_, _]",
    "$ = _ + _",
    "$ = 2 of _",
    "$ = _[1]",
    "$ = pick(_)",
    "$ = first(sort(_))",
    "$ = highest(_, 1)",
    "$ = last(subsets([_]))",
    "$ = [[item, _] for item in _]",
    "$ = if chance(1/2) then _ else _",
    "$ = suit(_)",
    "$ = sum(_)",
    "$ = _ - 1",
    "$ = _ + [_]; $ = draw from $",
    "for $ in _: _ = $",
    "_ = _",
    "_ += _",
    "_[1] = _",
    "add _ to _",
    "add \"b\" to _[1]",
    "given _ = \"a\"",
    "given _ = \"b\"",
    "given _ = _",
    "given heads in _",
    "given _ has \"a\" or false",
    "given _ >= _",
];

fn can_end(text: &str) -> bool {
    outcomes(&script(text), 12).keys().any(|played| matches!(played, Played::Over(..)))
}

#[test]
fn a_game_that_can_end_is_not_refused() {
    let lines = vec((select(&LINES[..]), any::<[Index; 2]>()), 14);
    run_with_floor(30, 20, &lines, |lines| {
        let (mut text, mut names) = (START.to_owned(), 5);
        for (line, old) in lines {
            let fill = |line: String, old: &Index| {
                line.replacen('_', &format!("v{}", old.index(names)), 1)
            };
            let written = old.iter().fold(line.replace('$', &format!("v{names}")), fill);
            let longer = format!("{text}{written}\n");
            if can_end(&longer) {
                text = longer;
                names += usize::from(line.contains('$'));
            }
        }
        let mistake = Rules::read(&format!("{text}find 1")).err();
        // A pattern in a handful is refused on purpose.
        let mistake = mistake.filter(|mistake| !mistake.message.contains("is sorted"));
        prop_assert_eq!(mistake, None, "{}", text);
        Ok(text.lines().count() > 5)
    });
}
