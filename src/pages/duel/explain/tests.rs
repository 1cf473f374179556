use proptest::collection::vec;
use proptest::prelude::*;

use super::summary::summary;
use super::why::why;
use super::*;
use crate::chance::{any_dice, varied_dice};
use crate::games::duel::AfterTie;
use crate::link::Draft;
use crate::link::values::read_dice;
use crate::pages::duel::sets::{EFRON, GRIME, THREE};
use crate::present::document::{Block, rows, words};
use crate::testing::seeded;

fn duel(players: &str) -> Duel {
    DuelSettings::read(&Draft::parse(&format!("#/duel?players={players}"))).unwrap().duel
}

#[test]
fn the_headline_suits_the_question() {
    for (players, sentence, remark) in [
        ("2d6", "2d6 averages 7", "from 2 to 12"),
        ("d10000", "d10000 averages 5,000.5", "from 1 to 10,000"),
        ("2d6,7", "2d6 beats 7 on five rolls in twelve", "7 or more with chance 7/12"),
        ("3,d4", "d4 stays under 3 on one roll in two", "3 or less with chance 3/4"),
        ("d{0,0,4,4,4,4},d{3}", "0-or-4 wins two games in three", "2 to 1"),
        ("3d6!", "3d6! averages 12.6", "from 3 up without limit"),
        ("Axe: d12,Sword: 2d6", "Sword wins one game in two", "Bet on Sword"),
        ("d6!,Bow: d8!", "Bow wins ≈\u{A0}53.6183% of games", "proved"),
        ("d1,1&ties=restart", "This game never ends", ""),
        (
            THREE,
            "They beat each other in a circle",
            "2·4·9 beats 1·6·8, 1·6·8 beats 3·5·7 and 3·5·7 beats 2·4·9",
        ),
    ] {
        let summary = summary(&duel(players));
        assert_eq!(summary.sentence.to_string(), sentence);
        assert!(summary.remark.to_string().contains(remark), "{}", summary.remark);
    }
}

#[test]
fn the_reason_counts_the_rolls() {
    for (players, fact) in [
        ("4d6kh3", "likeliest total is 13, which 172 of them give"),
        (
            "d{0,0,4,4,4,4},d{3,3,3,3,3,3}",
            "0-or-4 in 24 and All-3 in 12. All-3 rolls more on average",
        ),
        ("2d6,7&ties=restart", "6 tied and rolled again"),
        ("2d6,d12", "The products add up to 216."),
        ("d4,d6,d8", "no circle. d8 beats each of the others"),
        ("3d6!", "plus 1/6 of m, which makes it 4.2. Means add up, so multiply by 3."),
        ("Axe: d8,d6!", "multiply Axe’s chance to roll it by d6!’s chance to roll less"),
        (EFRON, "with chance 2/3 or more"),
    ] {
        let said = words(&why(&duel(players)));
        assert!(said.contains(fact), "{said}");
    }
}

#[test]
fn the_grid_has_a_row_for_each_face() {
    assert_eq!(
        rows(&why(&duel("d{4,0,3},d3+1"))),
        ["0 | 0 | 0 | 3", "3 | 1 | 1 | 1", "4 | 2 | 1 | 0"]
    );
}

#[test]
fn grimes_circle_turns_round_when_each_die_is_rolled_twice() {
    let twice = GRIME.replace('d', "2d");
    assert!(words(&why(&duel(GRIME))).contains("Roll each die twice, and the circle turns round."));
    assert!(
        summary(&duel(GRIME))
            .remark
            .to_string()
            .contains("4-or-9 beats 2-or-7, 2-or-7 beats 0-or-5")
    );
    assert!(summary(&duel(&twice)).remark.to_string().contains("Two 2-or-7 beats Two 4-or-9"));
    assert!(!words(&why(&duel(EFRON))).contains("turns round"));
}

#[test]
fn the_pairs_name_the_favourite_first() {
    assert_eq!(
        rows(&pairs::table(&duel("d2,d4,d2"))),
        [
            "Player 1 is even with Player 3 | 1/4 | 1/4 | 1/2",
            "d4 beats Player 1 | 5/8 | 1/8 | 1/4",
            "d4 beats Player 3 | 5/8 | 1/8 | 1/4"
        ]
    );
}

#[test]
fn the_chart_reads_three_ways() {
    let table = |players| rows(&[Block::Chart(totals::totals(&duel(players)).chart)]);
    assert_eq!(table("2d2,3")[2], "4 | 1/4 = 25% | 1/4 = 25% | 100%");
    assert!(table("400d6").iter().all(|row| row.contains('≈')));
    assert_eq!(table("d6!")[5], "7 | 1/36 ≈ 2.78% | 1/6 ≈ 16.67% | 31/36 ≈ 86.11%");
    let tails = totals::totals(&duel("Axe: d4,2d2"));
    assert_eq!(tails.chart.data.columns[1..3], ["Exactly: Axe", "Exactly: 2d2"]);
    let said = tails.readings[1].1[2].to_string().replace('\u{A0}', " ");
    assert_eq!(said, "At least 3: Axe 50%, 2d2 75%");
}

#[test]
fn the_margin_has_its_mean_and_the_net_hits() {
    let said = totals::margin(&duel("Hit: 2d2cs2,d2cs2")).unwrap().chart.caption.to_string();
    assert!(said.contains("Hit less d2cs2 averages 0.5.") && said.ends_with("0.625."), "{said}");
    assert_eq!(totals::margin(&duel("2d6,7")), None);
}

#[test]
fn the_house_tells_the_truth() {
    for pick in 0..4 {
        assert_eq!(
            house::reveal(&duel(EFRON), pick).sentence.to_string(),
            "The house wins two games in three"
        );
    }
    assert!(house::reveal(&duel("d4,d6,d8"), 2).remark.to_string().starts_with("No trick"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_duel_has_a_mean_for_each_player_a_reason_and_a_chart(players in vec(prop_oneof![3 => any_dice(3), 1 => varied_dice()], 1..4), replays: bool) {
        let players = players.iter().map(|dice| read_dice(&dice.to_string()).unwrap_or_default());
        let duel = Duel::new(players.collect(), if replays { AfterTie::Restart } else { AfterTie::Draw });
        let names = summary(&duel).answers().into_iter().filter_map(|answer| answer.name);
        prop_assert_eq!(names.filter(|name| name.starts_with("mean-")).count(), duel.players.len());
        prop_assert!(words(&why(&duel)).trim().ends_with('.'));
        prop_assert!(!totals::totals(&duel).chart.data.rows.is_empty());
    }
}
