use super::*;
use crate::chance::generator;
use crate::engine::{Unsolved, Value};
use crate::exact::fraction;

fn try_solve(text: &str) -> Result<Rc<SolvedRules>, Refused> {
    let rules = Rules::read(text).unwrap();
    solve(&rules, &rules.defaults(), &mut Budget::new(300.0), &|_| {}).map(Rc::new)
}

fn answers(text: &str) -> Answers {
    try_solve(text).unwrap().answers.clone()
}

#[expect(clippy::unnecessary_wraps)]
fn exactly(numerator: i64, denominator: i64) -> Figure {
    Ok(Value::Exact(fraction(numerator, denominator)))
}

fn means(text: &str) -> Vec<Figure> {
    answers(text).questions.into_iter().map(|answer| answer.mean.unwrap()).collect()
}

#[test]
fn each_question_has_earnings_of_its_own() {
    let text = "rolls = 0; paid = 1/2\nrepeat until die = 6:\n  die = d6; rolls += 1; paid += die / 4\nfind rolls\nfind paid";
    assert_eq!(means(text), [exactly(6, 1), exactly(23, 4)]);
    let solved = try_solve(text).unwrap();
    assert_eq!(solved.variance(0, &mut full_budget()), Some(exactly(30, 1)));
    let played = solved.simulator().unwrap().play(4_000, &mut generator(1, 0));
    assert!((played.questions[0].mean().unwrap() - 6.0).abs() < 0.4);
    assert!((played.questions[1].mean().unwrap() - 5.75).abs() < 0.3);
}

#[test]
fn results_are_over_the_games_that_fail_no_given() {
    let text = "die = d4\ngiven die > 1\nif die = 2: win\nwhile die = 3: x = d2\nfind die";
    let Answers { wins, tie, never, counted, .. } = answers(text);
    assert_eq!(wins, [exactly(1, 3)]);
    assert_eq!([tie, never, counted], [exactly(1, 3), exactly(1, 3), exactly(1, 2)]);
    assert_eq!(means(text), [exactly(3, 1)]);
}

#[test]
fn a_long_counted_loop_keeps_its_count_out_of_the_states() {
    let text = "flips = []\nrepeat 200 times:\n  add coin to flips\n  if heads in flips: stop\nfind size(flips)\nfind heads in flips";
    let solved = try_solve(text).unwrap();
    assert_eq!(solved.states(), Some(1));
    let some_heads = fraction(1, 1) - fraction(1, 2).pow(200);
    let expected = [&some_heads + &some_heads, some_heads].map(|value| Ok(Value::Exact(value)));
    assert_eq!(means(text), expected);
}

#[test]
fn a_least_mean_is_found_with_its_first_move() {
    let found = answers("choose sides from 8, 4, 6\nminimise d(sides)");
    assert_eq!(
        (&found.questions[0].mean, found.best_moves),
        (&Some(exactly(5, 2)), vec!["4".to_owned()])
    );
}

#[test]
fn an_endless_gain_has_no_figure_and_no_strategy() {
    let text = "pot = 0\nrepeat:\n  pot += d6\n  choose on from true, false\n  if not on: stop\nmaximise pot\nfind pot is odd";
    assert_eq!(means(text), [Ok(Value::Infinite), Err(Unsolved::NoBestPlay)]);
    assert!(try_solve(text).unwrap().simulator().is_none());
}

#[test]
fn chances_are_proved_where_a_mean_is_not() {
    let found = means("pot = 2\nwhile coin = heads: pot *= 2\nfind pot >= 64\nfind pot");
    assert!(matches!(&found[0], Ok(Value::Proved(digits)) if digits.to_string() == "0.0312500"));
    assert!(found[1].is_err());
    let vast = means("pot = 2\nwhile coin = heads: pot *= 2^1000\nfind pot");
    assert_eq!(vast, [Err(Unsolved::HeavyTail)]);
}

#[test]
fn a_question_is_not_lost_to_another_that_needs_endless_states() {
    let found = means("x = d6!\ny = d6!\nfind x + y\nfind x * y");
    assert_eq!(found[0], exactly(42, 5));
    assert!(matches!(found[1], Err(Unsolved::TooLarge(_))));
}

#[test]
fn a_fault_comes_with_the_shortest_game_to_it() {
    let text = "total = 0\nrepeat:\n  total += d3\n  if total > 20: stop\n  share = 1 / (total - 6)\nfind total";
    let Refused { diagnostic, game } = try_solve(text).err().unwrap();
    assert_eq!(&text[diagnostic.span.unwrap()], "1 / (total - 6)");
    assert_eq!(game.iter().map(|throw| throw.value.to_string()).collect::<Vec<_>>(), ["3", "3"]);
}

#[test]
fn a_loop_with_no_chance_in_it_is_refused() {
    let refused = try_solve("x = d2\nwhile x > 0: x = 3 - x\nfind x").err().unwrap();
    assert!(refused.diagnostic.message.contains("for ever"));
}

#[test]
fn games_are_simulated_by_the_best_strategy_of_both_players() {
    let solved = try_solve(&std::fs::read_to_string("examples/pig-10.rules").unwrap()).unwrap();
    assert_eq!(solved.answers.value, Some(exactly(7_776, 10_961)));
    let by_table = solved.simulator().unwrap();
    let chooser = Rc::clone(&solved);
    let by_moves = RulesSimulator::new(Rc::clone(&solved.machine))
        .choosing(move |position| chooser.option_at(position).unwrap());
    for simulator in [by_table, by_moves] {
        let wins = simulator.play(10_000, &mut generator(2, 0)).winners.count(1);
        assert!(wins.abs_diff(7_094) < 200, "{wins}");
    }
}
