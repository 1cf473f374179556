//! The ladder, the daily puzzle and practice.

use super::*;

#[test]
fn every_level_is_cleared_by_following_its_own_hints() {
    for seed in 0..6 {
        let mut visit = NimTab::to("heaps=7,8&moves=1-1,2-2");
        visit.generator = generator(seed, 0);
        visit.set(MODE, "learn");
        for level in Level::ALL {
            assert_eq!(visit.settings().level(), Some(level));
            for win in 1..=level.wins_needed() {
                assert!(!visit.session.progress.is_cleared(level));
                visit.follow_hints();
                visit.reload();
                assert_eq!(visit.model().phase == Phase::Triumph, win == level.wins_needed());
                visit.press(&visit.model().choices[0].label);
            }
        }
        assert_eq!(visit.session.progress.first_uncleared(), None);
        visit.set(MODE, "play");
        assert_eq!(
            (visit.query().as_str(), visit.session.record()),
            ("heaps=7,8&moves=1-1,2-2", Record::default())
        );
    }
}

#[test]
fn a_slip_is_answered_at_once_with_a_reply_that_wins() {
    for level in 1..=Level::ALL.len() {
        let mut visit = NimTab::to(&format!("level={level}"));
        visit.wait();
        let before = visit.game();
        visit.slip();
        let model = visit.model();
        let shown = |(heap, drawn): (usize, &Heap)| Some(Move { heap, amount: drawn.picked? });
        let reply = model.heaps.iter().enumerate().find_map(shown).unwrap();
        assert!(Hint::of(&visit.game()).winning_moves.contains(&reply));
        assert!(visit.story().contains(&taking(reply)) && !model.can_move);
        visit.press("Try again");
        visit.act(Action::TakeBackSlip);
        assert_eq!(visit.game(), before);
    }
}

#[test]
fn a_level_is_cleared_only_by_a_game_without_a_slip() {
    let mut visit = NimTab::to("level=1");
    visit.slip();
    visit.press("Try again");
    visit.follow_hints();
    assert!(!visit.session.progress.is_cleared(Level::OneHeap));
    visit.press("Next position");
    visit.follow_hints();
    assert_eq!(visit.model().title, "Level 1 cleared");
}

#[test]
fn the_first_levels_are_hinted_without_groups() {
    for level in 1..=4 {
        let mut visit = NimTab::to(&format!("level={level}&hints=on"));
        while visit.game().ending().is_none() {
            assert!(!visit.model().hint.to_string().contains("partner"), "{}", visit.model().hint);
            let step = Hint::of(&visit.game()).advice();
            match step {
                Some(step) => visit.take(step.heap + 1, step.amount),
                None => visit.wait(),
            }
        }
    }
}

#[test]
fn a_daily_result_is_the_same_for_the_same_play_and_names_no_heap_or_move() {
    let result = |seed| {
        let mut visit = NimTab::to("day=2027-01-04");
        visit.generator = generator(seed, 0);
        visit.slip();
        visit.reload();
        visit.press("Try again");
        let step = Hint::of(&visit.game()).winning_moves[0];
        visit.take(step.heap + 1, step.amount);
        visit.follow_hints();
        (visit.game(), visit.model().to_send)
    };
    let (game, Some(ToSend::Result { words, link })) = result(1) else { panic!() };
    assert_eq!(result(2).0, game);
    assert_eq!(link, "#/nim?mode=daily&day=2027-01-04");
    let rest = words.strip_prefix("Daily Nim, 4 January 2027\n❌🟩🟨").unwrap();
    assert!(
        rest.contains("one slip") && !rest.contains(|mark: char| mark.is_ascii_digit()),
        "{rest}"
    );
}

#[test]
fn choosing_today_is_no_step_for_back_but_another_level_is() {
    let day = Assignment::Day(calendar_date(2027, 1, 4).unwrap());
    assert_eq!(NimTab::to("mode=daily").act(Action::Open(day)), Navigation::Replace);
    let mut visit = NimTab::to("level=3");
    let game = visit.game();
    visit.act(Action::Open(Assignment::Level(Level::Limit)));
    visit.back();
    assert_eq!(visit.game(), game);
}

#[test]
fn the_level_of_one_lone_group_never_has_more_and_tapping_that_group_wins() {
    for seed in 0..40 {
        let mut visit = NimTab::to("");
        visit.generator = generator(seed, 0);
        visit.follow("#/nim?level=5");
        while visit.game().ending().is_none() {
            let mut taps = Vec::new();
            for (heap, Heap { places, .. }) in (1..).zip(visit.model().heaps) {
                taps.extend(places.unwrap().into_iter().filter_map(|place| match place {
                    Spot::Counter(Counter { group: Some((group, 0)), amount, .. }) => {
                        group.is_marked.then_some((heap, amount))
                    }
                    _ => None,
                }));
            }
            let [(heap, amount)] = taps[..] else { panic!("{taps:?} in {:?}", visit.game()) };
            visit.take(heap, amount);
            assert_ne!(visit.model().phase, Phase::Slip);
        }
    }
}

#[test]
fn the_link_to_another_mode_carries_none_of_the_game_that_waits() {
    const GAME: &str = "heaps=7&dice=d8&rolled=7&stake=1&take=1-3&opponent=human&moves=1-1";
    for (mode, query) in [
        ("daily", "mode=daily&day=2027-01-04"),
        ("learn", "mode=learn&level=1"),
        ("practice", "heaps=3,4,5&take=1-3&mode=practice"),
    ] {
        let mut switched = NimTab::to(GAME);
        switched.set(MODE, "daily");
        switched.set(MODE, mode);
        for mut visit in [switched, NimTab::to(&format!("{GAME}&mode={mode}"))] {
            visit.meet(4);
            assert_eq!(visit.query(), query);
            visit.reload();
            visit.set(MODE, "play");
            assert_eq!(visit.query(), GAME);
        }
    }
}

#[test]
fn a_daily_tab_moves_on_overnight_and_back_returns() {
    for is_solved in [false, true] {
        let mut visit = NimTab::to("mode=daily");
        assert_eq!(visit.meet(4), Navigation::Replace);
        if is_solved {
            visit.follow_hints();
        }
        visit.reload();
        assert_eq!(visit.meet(5), Navigation::Push);
        assert_eq!(visit.query(), "mode=daily&day=2027-01-05");
        visit.back();
        visit.meet(5);
        assert_eq!(visit.query(), "mode=daily&day=2027-01-04");
    }
}

#[test]
fn a_daily_puzzle_joins_the_streak_unless_it_is_late() {
    let mut visit = NimTab::to("mode=daily");
    for (date, today, streak) in [(4, 4, 1), (5, 5, 2), (3, 5, 2)] {
        visit.follow(&format!("#/nim?day=2027-01-0{date}"));
        visit.meet(today);
        visit.follow_hints();
        assert_eq!(visit.model().tally, format!("{date} January 2027 · streak {streak}"));
        assert!(visit.story().contains("Now try today’s bet"));
    }
}

#[test]
fn a_day_that_was_chosen_or_is_under_way_stays_and_offers_today() {
    let mut begun = NimTab::to("mode=daily");
    begun.meet(4);
    begun.slip();
    for mut visit in [begun, NimTab::to("day=2027-01-04")] {
        visit.meet(5);
        visit.act(Action::TakeBackSlip);
        visit.follow_hints();
        visit.meet(5);
        assert_eq!(visit.model().tally, "4 January 2027");
        visit.press("Go to today’s puzzle");
        assert!(visit.model().tally == "5 January 2027" && !visit.offers("Go to today’s puzzle"));
    }
}

#[test]
fn a_streak_grows_with_unaided_answers_and_ends_with_a_miss() {
    let mut visit = NimTab::to("mode=practice");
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
    let mut visit = NimTab::to("mode=practice");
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
    let visit = NimTab::to("mode=practice&last=loses");
    let offer = visit.session.practice(&visit.settings()).link(&visit.settings().rules);
    let Span::Link { link, .. } = &offer.0[0] else { panic!() };
    assert_eq!(NimSettings::read(&Draft::parse(link)).unwrap().game, Some(visit.game()));
}

#[test]
fn no_way_of_seeing_the_answer_raises_the_streak() {
    let peeks: [fn(&mut NimTab); 4] = [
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
            let mut visit = NimTab::to(query);
            for streak in [0, 1] {
                peek(&mut visit);
                visit.solve();
                assert_eq!(visit.streak(), streak);
                visit.solve();
            }
        }
    }
}
