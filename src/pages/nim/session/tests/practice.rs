//! A run of positions in which to find the winning move.

use super::*;

#[test]
fn a_streak_grows_with_unaided_answers_and_ends_with_a_miss() {
    let mut visit = Visit::to("mode=practice");
    let mut solve = |peeks: bool| {
        if peeks {
            visit.act(Action::Hint);
            visit.reload();
        }
        visit.solve();
        visit.streak()
    };
    assert_eq!([false, true, false].map(&mut solve), [1, 1, 2]);
    let winning = Hint::of(&visit.game()).winning_moves;
    let heap = (0..3).find(|&heap| !winning.contains(&Move { heap, amount: 1 })).unwrap();
    visit.take(heap + 1, 1);
    assert_eq!((visit.streak(), visit.session.record().best_streak), (0, 2));
}

#[test]
fn a_run_goes_on_through_a_reload_another_game_and_another_rule() {
    let mut visit = Visit::to("mode=practice");
    visit.solve();
    let position = visit.game();
    visit.follow("#/nim?heaps=1,2");
    visit.back();
    visit.reload();
    visit.set(TAKE, "1-3");
    assert_eq!(visit.streak(), 0);
    visit.set(TAKE, "any");
    assert_eq!((visit.streak(), visit.game()), (1, position));
}

#[test]
fn a_puzzle_links_to_its_own_heaps_and_rules() {
    let visit = Visit::to("mode=practice&last=loses");
    let offer = visit.session.practice(&visit.settings()).link(&visit.settings().rules);
    let Span::Link { link, .. } = &offer.0[0] else { panic!() };
    assert_eq!(NimSettings::read(&Draft::parse(link)).unwrap().game, Some(visit.game()));
}

#[test]
fn no_way_of_seeing_the_answer_raises_the_streak() {
    let peeks: [fn(&mut Visit); 4] = [
        |visit| {
            visit.follow(&links::game(visit.game().start().heaps(), visit.game().rules()));
            visit.act(Action::Hint);
            visit.back();
        },
        |visit| _ = ["on", "off"].map(|hints| visit.set(HINTS, hints)),
        |visit| _ = [(); 2].map(|()| visit.act(Action::ToggleHints)),
        |visit| _ = visit.act(Action::Peek),
    ];
    for query in ["mode=practice", "mode=practice&last=loses&seed=4"] {
        for peek in peeks {
            let mut visit = Visit::to(query);
            for streak in [0, 1] {
                peek(&mut visit);
                visit.solve();
                assert_eq!(visit.streak(), streak);
                visit.solve();
            }
        }
    }
}
