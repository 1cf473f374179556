use proptest::prelude::*;

use super::memory::Describer;
use super::stopping::best_stop;
use super::summary::summary;
use super::{commentary, spread, working};
use crate::engine::Value;
use crate::lang::ask::tests::any_question;
use crate::lang::ask::{Effort, Question, Stop};
use crate::link::{Draft, Settings};
use crate::pages::ask::AskSettings;
use crate::pages::ask::solved::solved;
use crate::pages::ask::table::Table;
use crate::present::document::{Block, Summary, Text, words};
use crate::testing::{or_skip, seeded};

fn settings(query: &str) -> AskSettings {
    AskSettings::read(&Draft::parse(&format!("#/ask?{query}"))).unwrap()
}

fn said(query: &str) -> String {
    let Summary { sentence, remark, details, .. } = summary(&settings(query).question);
    format!("{sentence}. {remark} {}", words(&details)).replace('\u{A0}', " ")
}

#[test]
fn the_summary_says_what_its_figures_are_of() {
    for (query, expected) in [
        ("source=d6&until=different=6", "It takes 14.7 rolls on average."),
        (
            "source=d6&until=total=10",
            "Sooner or later the total is 10, in ≈ 28.93% of games. The others go on for ever. Over the games that do end, it takes ≈ 3.070 rolls",
        ),
        ("source=d6&until=6&given=count(odd)=0", "The chance of such a game is 1/4"),
        ("source=d6&until=6&given=not 6", "No game meets what is given"),
        ("find=heads>tails", "No game can end"),
        ("flips=3&find=heads/tails", "has no value"),
        (
            "source=d6&flips=3&find=last&stop=best",
            "After roll 1, stop on 5 or 6. After roll 2, stop on 4 or more.",
        ),
        ("source=d100&find=last-flips+1&stop=best", "Stop on 87 or more."),
        (
            "source=d6&until=1 or total>=100&find=if 1 then 0 else total&stop=best",
            "Stop once the result is 20 or more.",
        ),
        ("source=d6&find=last&stop=best", "is 6 on average. Stop on 6."),
        ("source=d4&flips=4&find=highest-lowest-flips/2&stop=best", "No one threshold says"),
        ("find=heads-tails&stop=best", "no best time to stop"),
        ("source=d6&find=total&stop=best", "no best time to stop"),
    ] {
        assert!(said(query).contains(expected), "{query}: {}", said(query));
    }
}

#[test]
fn past_the_limits_there_is_a_reason_a_fix_and_no_named_answer() {
    for (query, expected) in [
        ("until=heads>tails", "the mean may be infinite"),
        ("source=coin:0.75&until=heads>tails", "An estimate: it takes about 2.0"),
    ] {
        let said = said(query);
        assert!(
            said.contains(expected) && said.contains("Try at most 1,000 flips"),
            "{query}: {said}"
        );
        assert_eq!(crate::answers(&format!("#/ask?{query}")).unwrap().len(), 0);
    }
}

#[test]
fn a_chance_that_cannot_be_exact_is_proved() {
    for (query, digits) in [
        // By symmetry. Its cycle is too large.
        ("until=abs(heads-tails)=1001&find=heads>tails", "0.500000"),
        // 3/4 + 9/64. It has endlessly many states.
        ("source=coin:0.75&until=heads>tails&find=flips<4", "0.890625"),
    ] {
        let summary = summary(&settings(query).question);
        let Some(Value::Proved(proved)) = &summary.expected else { panic!("{}", summary.sentence) };
        assert_eq!(proved.to_string(), digits);
        let [figure] = &summary.answers()[..] else { panic!("{}", summary.sentence) };
        assert_eq!(summary.figure, None);
        assert!(figure.is_marked() && figure.name.as_deref() == Some("chance"));
        assert!(summary.remark.to_string().contains("proved"), "{}", summary.remark);
    }
}

#[test]
fn a_state_is_described_in_the_words_of_its_question() {
    for (query, expected) in [
        ("until=abs(heads-tails)=2", "heads-tails = 0; heads-tails = 1; heads-tails = -1"),
        ("source=d2&until=total=2", "total = 0; total = 1; total ≥ 3"),
        ("until=H?H", "none of H?H; 1 of H?H; 1 and 2 of H?H; 2 of H?H"),
        ("flips=9&find=HH", "none of HH; 1 of HH; HH seen"),
        ("source=d3&until=last=previous", "the start; last like 1"),
        ("bag=R:2,B:1&until=B", "left R×2 B×1; left R×1 B×1; left B×1"),
    ] {
        let question = settings(query).question;
        let solved = solved(&question).unwrap();
        let describer = Describer::new(&question, &solved);
        let states = solved.solution.chain().contracted(0).1.into_iter().take(4);
        let said: Vec<String> = states.map(|state| describer.describe(state)).collect();
        assert_eq!(said.join("; "), expected);
    }
}

#[test]
fn only_a_game_without_a_last_draw_may_have_endlessly_many_states() {
    assert!(said("until=heads>tails").contains("endlessly many"));
    let finite = said("source=coin:0.6&flips=800&find=longest run");
    assert!(finite.contains("more than 200,000 states. "), "{finite}");
}

#[test]
fn the_example_needs_no_worker() {
    let question = settings("").question;
    assert_eq!(
        crate::pages::ask::SUMMARY.of(question.clone()).try_on_the_page(),
        Some(summary(&question))
    );
}

#[test]
fn the_working_shows_the_sum_and_the_equations() {
    let coupons = words(&working::why(&settings("").question));
    assert!(
        coupons.contains("how many different faces") && coupons.ends_with("1+6/5+3/2+2+3+6=147/10"),
        "{coupons}"
    );
    let equations = words(&working::working(&settings("until=HH").question).blocks);
    assert!(equations.ends_with("m_0=1+1/2m_0+1/2m_1\nm_1=1+1/2m_0"), "{equations}");
}

#[test]
fn the_working_has_a_diagram_where_that_can_be_read() {
    let arrows = |query| {
        let blocks = working::working(&settings(query).question).blocks;
        let Block::Chart(chart) = &blocks[1] else { return Vec::new() };
        let arrow = |row: &Vec<Text>| Text::joined(row.clone(), " → ").to_string();
        chart.data.rows.iter().map(arrow).collect()
    };
    assert!(
        arrows("until=HH").contains(&"1 of HH → H → End".to_owned()),
        "{:?}",
        arrows("until=HH")
    );
    assert!(arrows("").contains(&"2 different → 2/3 → 3 different".to_owned()), "{:?}", arrows(""));
    assert!(arrows("source=d6&until=total>=20").is_empty());
}

#[test]
fn the_chart_has_the_median_and_the_tails() {
    let tails = spread::chart(&settings("").question).unwrap();
    assert_eq!(tails.chart.caption.to_string(), "The median is 13.");
    assert_eq!(tails.readings[2].1[tails.middle + 7].to_string(), "At most 20: ≈\u{A0}84.80%");
    let even = spread::chart(&settings("source=d6&flips=1&find=last").question).unwrap();
    assert_eq!(even.chart.caption.to_string(), "The median lies from 3 to 4.");
}

#[test]
fn the_table_has_its_commentary_and_outlook() {
    for (query, status, ahead) in [
        (
            "source=d6&until=different=6&tosses=363165",
            "6 rolls, 4 different faces.",
            "9 more rolls on average.",
        ),
        ("source=d6&until=total=10&tosses=66", "2 rolls, total 12.", "It can never end now."),
        (
            "until=HT&find=flips odd&tosses=HHTH",
            "Over after 3 flips: it happened. The link has 1 more, which are not used.",
            "",
        ),
        (
            "source=d6&flips=3&find=last&stop=best&tosses=4&stopped=on",
            "Stopped after 1 roll: the last roll is 4.",
            "Going on was better, and worth 4.25.",
        ),
    ] {
        let settings = settings(query);
        assert_eq!(commentary::status(&settings, Table::of(&settings).state()), status);
        assert_eq!(commentary::outlook(&settings).said.to_string(), ahead);
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn every_question_is_explained_and_its_working_reaches_its_answer(question in any_question(), is_limited: bool) {
        let question = Question { most_draws: question.most_draws.filter(|_| is_limited), ..question };
        let game = question.compile();
        let is_small = game.explore(&game.new_game(), Effort::GLANCE).is_ok();
        let figure = or_skip(is_small.then(|| summary(&question).expected).flatten())?;
        prop_assert!(!working::why(&question).is_empty());
        let (solved, glossary) = (solved(&question).unwrap(), question.glossary());
        for (name, _) in solved.varying() {
            prop_assert!(glossary.meaning(name).is_some(), "{name} in {}", question.as_rules());
        }
        if question.most_draws.is_some() && let Ok(tails) = spread::chart(&question) {
            prop_assert!(tails.middle < tails.readings[0].1.len());
        }
        if question.stop == Stop::Best {
            let best = best_stop(&question).unwrap();
            let slice = best.guides(None).remove(0).slice;
            prop_assert!(slice.is_none_or(|slice| best.map(&slice).is_some()));
        }
        let blocks = working::working(&question).blocks;
        if let [_, Block::Table(states), ..] | [_, Block::Chart(_), Block::Table(states), ..] = &blocks[..] {
            let start: Vec<_> = states.rows[0].iter().flat_map(Text::answers).filter_map(|answer| answer.figure()).collect();
            match start[..] {
                [only] => prop_assert_eq!(Some(only), figure.exact()),
                [counted, asked] => prop_assert_eq!(Some(&(asked / counted)), figure.exact()),
                _ => prop_assert!(question.most_draws.is_some() && question.stop == Stop::Rule),
            }
        }
    }
}
