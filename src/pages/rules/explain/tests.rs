use super::formula::formula;
use super::reasons::reasons;
use super::sample::{run_so_far, to_measure};
use super::summary::card::card;
use super::summary::summary;
use crate::chance::generator;
use crate::link::Draft;
use crate::pages::rules::fields::SettingField;
use crate::pages::rules::solved::solved;
use crate::pages::rules::{Setup, read_rules};
use crate::present::document::{Summary, rows, words};

const CRAPS: &str = include_str!("../../../../examples/craps.rules");

fn setup(text: &str) -> Setup {
    Setup { text: text.to_owned(), values: read_rules(text).unwrap().defaults() }
}

#[test]
fn the_card_has_one_figure_the_right_question_and_every_named_answer_once() {
    let names = |summary: &Summary| {
        let mut names: Vec<_> =
            summary.named_answers().map(|(name, it)| (name, it.to_string())).collect();
        names.sort();
        names
    };
    for (text, said, asked) in [
        ("if 3d6 > 14: win", "≈ 9.26% | The chance that you win | Exactly 5/54.", "you win"),
        (
            "players Al, Bo\nx = d6\nif x > 4: Al wins\nBo wins\nfind x",
            "2/3 | Bo wins two games in three | “x” is 3.5 on average.",
            "Al wins",
        ),
        (
            "choose n from 1, 2\nminimise n d6",
            "3.5 | The average of “n d6”, with best play | ",
            "What is the average of “n d6” with best play?",
        ),
    ] {
        let card = card(&setup(text), &|_| {});
        assert_eq!(names(&card), names(&summary(&setup(text))));
        let shown =
            format!("{} | {} | {}", card.figure.unwrap().shown(), card.sentence, card.remark);
        assert_eq!(shown.replace('\u{A0}', " "), said);
        assert_eq!(card.question.unwrap_or_else(|| card.outcomes[0].event.clone()), asked);
    }
}

#[test]
fn the_reasons_split_the_games_by_the_first_throw_and_chart_what_is_compared() {
    let begun = rows(&reasons(&setup(CRAPS)).words);
    assert!(begun.contains(&"7 or 11 | 2/9 | 100%".to_owned()), "{begun:?}");
    assert!(begun.contains(&"4 or 10 | 1/6 | 1/3 ≈ 33.33%".to_owned()), "{begun:?}");
    let lone = reasons(&setup("find 2d40 > 71"));
    assert!(words(&lone.words).contains("are ≈ 34.56 to 1 against"));
    assert_eq!(lone.charts[0].1.chart.caption.to_string(), "The median is 41.");
}

#[test]
fn a_simulated_chance_of_winning_counts_the_games_that_never_end() {
    let setup = setup("if coin = heads: win\nrepeat:\n  if d2 = 3: lose");
    let played = solved(&setup).unwrap().game.simulator().unwrap().play(20, &mut generator(1, 0));
    let said = words(&run_so_far(&to_measure(&setup), &[played], 20));
    assert!(said.starts_with("Over 20 games"), "{said}");
}

#[test]
fn a_field_finds_its_setting_under_either_key_and_leaves_the_usual_value_out() {
    let fields = SettingField::all_in("let Goal = 5\nlet games = 50%\nfind Goal").unwrap();
    let mut draft = Draft::parse("#/rules?let.goal=x&games=9");
    let shown: Vec<_> =
        fields.iter().map(|field| (field.text_in(&draft), field.is_count)).collect();
    assert_eq!(shown, [("x", true), ("50%", false)]);
    fields[0].set(&mut draft, "5");
    fields[1].set(&mut draft, "");
    assert_eq!(draft.link(), "#/rules?games=9&let.games=");
}

#[test]
fn a_setting_that_is_only_a_chance_has_formulas() {
    let said = |text: &str| words(&formula(&setup(text), 0).blocks);
    let tennis = said(include_str!("../../../../examples/tennis.rules"));
    assert!(tennis.contains("(15p^4−34p^5+28p^6−8p^7)/(1−2p+2p^2)\nThat is one half at p = 1/2."));
    assert!(
        said(include_str!("../../../../examples/bent-coin.rules")).contains("even at chance_of")
    );
    for (text, fact) in [
        ("q = 1 - p\nfind chance(if d2 = 1 then q else p ^ 2)", "\n(1−p+p^2)/2"),
        ("let r = 2\nfind chance(p / (p + r))", "\np/(2+p)"),
        ("find coin(p) = coin(p)", "\n1−2p+2p^2"),
        ("n = 1\nrepeat until chance(p):\n  n += 1\n  given d2 = 1\nfind n", "\n(3+p)/(1+p)"),
        ("x = 1\nwhile x > 0: x += if chance(p) then 1 else -1\nfind x", "too large"),
    ] {
        let said = said(&format!("let p = 1/2\n{text}"));
        assert!(said.contains(fact), "{fact} is not in {said}");
    }
    for text in [
        "find chance(p) and p < 0.7",
        "find if chance(p) then p else 0",
        "find chance(if p < 0.7 then p else 0)",
        "find chance(3 * p / 2)",
        "find chance(4 * p * (1 - p))",
        "find chance(p * (3 * p - 1) / (3 * p - 1))",
        "a = chance(p)\np = p / 2\nfind a and chance(p)",
        "q = p\nif chance(p): q = 0\nfind chance(q)",
        "if d2 = 1: q = p\nfind chance(q)",
        "choose x from 1, 2\nmaximise x = 1 and chance(p)",
    ] {
        assert_eq!(said(&format!("let p = 1/2\n{text}")), "", "{text}");
    }
}
