use super::advice::advice;
use super::board::{Board, Prompt, Scoring, board, try_board};
use super::choice::{Choice, Manner};
use super::holdings::{Held, Holding};
use super::press::{GameResult, Press, press, reply};
use super::session::RulesSession;
use super::things::Look;
use super::*;
use crate::link::values::OPPONENT;
use crate::link::{Draft, Key, Settings};
use crate::pages::rules::GAME;
use crate::pages::rules::moves::MOVES;
use crate::present::document::rows;
use crate::session::testing::{MemoryStore, Tab};

const COUNTERS: &str = "players Ann, Bob\ncounters = 10\ntake turns:\n  \
    choose taken from 1..min(counters, 3)\n  counters -= taken\n  if counters = 0: win";

const PIG: &str = "let goal = 10\nplayers Ann, Bob\neach has score = 0\ntake turns:\n  pot = 0\n  repeat:\n    \
    die = d6\n    if die = 1: end turn\n    pot += die\n    if my score + pot >= goal: win\n    \
    choose move from \"roll\", \"hold\"\n    if move = \"hold\": my score += pot; end turn";

fn link(text: &str, query: &str) -> String {
    Draft::parse(&format!("#/rules?{query}")).with(GAME, text).link()
}

fn bout(text: &str, query: &str) -> Bout {
    Bout::from(&RulesSettings::read(&Draft::parse(&link(text, query))).unwrap())
}

fn choice(text: &str, query: &str) -> Choice {
    match board(&bout(text, query)).prompt {
        Prompt::Choose(choice) => choice,
        other => panic!("{other:?}"),
    }
}

fn figures(board: &Board) -> Vec<String> {
    let holdings = board.seats.iter().flat_map(|seat| &seat.holdings).chain(&board.shared);
    let said = |holding: &Holding| match &holding.held {
        Held::Figure(figure, _) => format!("{} {figure}", holding.name),
        Held::Row { things, .. } => format!("{} {}", holding.name, things::aloud(things)),
    };
    holdings.map(said).collect()
}

impl Tab<RulesSession> {
    fn settings(&self) -> RulesSettings {
        RulesSettings::read(&self.entry.draft).unwrap()
    }

    fn press(&mut self, pressed: Press, seed: u64) {
        let from = Bout::from(&self.settings());
        let playout = press(&(from.clone(), pressed, seed));
        self.play(|session, entry, _| session.take(entry, &from, &playout));
    }

    fn score(&self) -> String {
        self.session.score(&self.settings(), &board(&Bout::from(&self.settings())).scoring)
    }
}

#[test]
fn the_board_has_each_players_names_and_the_latest_dice() {
    let board = board(&bout(PIG, "moves=4-2-3-1-1-2"));
    assert_eq!(figures(&board), ["score 4", "score 0", "pot 2"]);
    assert_eq!(board.seats[0].holdings[0].held, Held::Figure("4".into(), Some(40)));
    assert_eq!(board.trail.clone().map(|spell| spell.aloud()), ["Computer: 3, 1.", "You: 2."]);
    assert_eq!((&*board.heading, board.undo), ("Your move", Some(1)));
}

#[test]
fn a_total_shows_its_real_dice_and_those_that_were_dropped() {
    let board = board(&bout("x = 4d6kh3\nfind x", "moves=3.1.6.5"));
    assert_eq!(board.trail[1].aloud(), "3 1 (dropped) 6 5 = 14.");
    assert_eq!(board.trail[1].falls[0].things[0].look, Look::Die);
    assert_eq!(board.remark, "x: 14.");
}

#[test]
fn a_move_that_cannot_happen_stops_the_game_before_it() {
    for (text, moves) in [
        ("find d6 + d6", "2-7"),
        ("find d6 + 2d6", "2-1"),
        ("x = d6\nfind coin(100%) = heads", "2-2"),
        ("x = d6\nurn = 1..5\nfind sum(draw 2 from urn)", "2-3.3"),
        ("find d6", "2-2"),
    ] {
        let board = board(&bout(text, &format!("moves={moves}")));
        assert!(board.moves == 1 && board.remark.contains("Move 2 of the link"), "{text}");
    }
}

#[test]
fn a_choice_is_made_on_the_list_that_it_is_about() {
    let spots =
        |choice: &Choice| choice.offers.iter().map(|it| it.spots.clone()).collect::<Vec<_>>();
    assert_eq!(choice(COUNTERS, "").manner, Manner::Values);
    assert_eq!(choice(PIG, "moves=4").manner, Manner::Words);

    let heaps = "heaps = [3, 0, 3]\nchoose heap from 1..3 where heaps[heap] > 0\nheaps[heap] -= 1\nmaximise heaps[1]";
    let places = choice(heaps, "");
    assert_eq!((places.manner, spots(&places)), (Manner::Tap, vec![vec![0], vec![2]]));

    let kept = "dice = roll 3d6\nchoose kept from subsets(dice)\nmaximise sum(kept)";
    let handfuls = choice(kept, "moves=5.2.5");
    assert_eq!((handfuls.manner, handfuls.offers.len()), (Manner::Gather, 6));
    assert_eq!(handfuls.gathered(vec![1, 0, 1]).unwrap().label, "2 5 5");
    assert!(handfuls.can_hold(&[1, 1]) && !handfuls.can_hold(&[0, 0]));
}

#[test]
fn the_perfect_opponent_never_lets_a_win_go_and_the_easy_one_does() {
    let visitor_wins = |opponent: &str, seed: u64| {
        let mut bout = bout(COUNTERS, &format!("seat=2&opponent={opponent}"));
        loop {
            let playout = match board(&bout).prompt {
                Prompt::Computer => reply(&(bout.clone(), seed + bout.play.moves.len() as u64)),
                _ => press(&(bout.clone(), Press::Choose(advice(&bout).options[0].place), 0)),
            };
            if let [result] = playout.results[..] {
                return result == GameResult::Won(2);
            }
            bout.play.moves = playout.moves.unwrap();
        }
    };
    assert!(!(0..10).any(|seed| visitor_wins("perfect", 100 * seed)));
    assert!((0..10).any(|seed| visitor_wins("easy", 100 * seed)));
}

#[test]
fn the_chance_from_here_is_the_visitors_own() {
    let outlook = |text, query| advice(&bout(text, query)).outlook;
    assert!(outlook(COUNTERS, "moves=2&seat=2").ends_with(": 0%"));
    assert!(outlook(COUNTERS, "moves=1&seat=2").ends_with(": 100%"));
    let point = "point = 2d6\nrepeat:\n  next = 2d6\n  if next = point: win\n  if next = 7: lose";
    assert_eq!(outlook(point, "moves=4.1"), "Your chance from here: 40%");
    let wait = "rolls = 0\nrepeat until die = 6:\n  die = d6\n  rolls += 1\nfind rolls";
    assert_eq!(outlook(wait, "moves=1-2-3"), "Mean of rolls from here: 9");
    let endless = "x = d2\nif d4 = 1: win\nwhile true: x = d2";
    assert_eq!(outlook(endless, "moves=1"), "Your chance from here: 25%");
}

#[test]
fn the_review_gives_the_cost_of_each_choice() {
    let text = "die = d6\nchoose move from \"keep\", \"throw\"\nif move = \"throw\": die = d6\nminimise die";
    let review = advice(&bout(text, "moves=6-1")).review;
    let rows = rows(&review.blocks);
    assert_eq!(review.subtitle, "best in 0 of 1 choice");
    assert!(rows.last().unwrap().contains("2.5"), "{rows:?}");
}

#[test]
fn a_friend_is_sent_their_own_seat_and_cannot_be_played_for() {
    let bout = bout(PIG, "opponent=link&moves=4-2");
    assert_eq!(board(&bout).to_send, Some(Play { seat: 1, ..bout.play.clone() }));
    assert_eq!(press(&(bout.clone(), Press::Throw, 0)).moves, Some(bout.play.moves));
}

#[test]
fn a_costly_game_is_left_to_a_worker_and_an_endless_one_stops_at_a_full_link() {
    let costly = bout("x = 0\nrepeat 200000 times: x += 1\nfind x + d6", "");
    assert_eq!(try_board(&costly, &mut Budget::new(12.0)), None);
    let endless = bout("x = 0\nwhile x < 7: x = d6\nfind x", "");
    assert!(press(&(endless, Press::Finish, 0)).is_cut);
}

#[test]
fn a_game_counts_once_though_it_is_undone_and_ended_again() {
    let mut tab = Tab::<RulesSession>::at(&link("choose x from 1, 5\nmaximise x", ""));
    tab.press(Press::Choose(0), 0);
    tab.reload();
    tab.play(|_, entry, _| RulesSession::rewind(entry, 0));
    tab.press(Press::Choose(1), 0);
    assert_eq!(tab.score(), "The mean of “x” in 1 game is 5.");
    tab.change(|_, entry, generator| RulesSession::new_game(entry, 0, generator));
    tab.press(Press::Choose(0), 0);
    assert_eq!(tab.score(), "The mean of “x” in 2 games is 3.");
}

#[test]
fn a_hundred_games_are_counted_and_leave_the_table_alone() {
    let mut tab = Tab::<RulesSession>::at(&link("x = d6\nfind x + d6 > 0", "moves=3"));
    tab.press(Press::Hundred, 0);
    assert_eq!(tab.score(), "“x + d6 > 0” held in 100 of 100 games.");
    assert_eq!(tab.entry.draft.text(MOVES), "3");
}

#[test]
fn a_typo_puts_the_moves_aside_and_a_new_opponent_keeps_them() {
    let (mut tab, goal) =
        (Tab::<RulesSession>::at(&link(PIG, "moves=4-2")), Key::new("goal", "", ""));
    tab.set(OPPONENT, "easy");
    for (typed, moves) in [("1x", ""), ("12", ""), ("10", "4-2")] {
        tab.type_in(goal, typed);
        assert_eq!(tab.entry.draft.text(MOVES), moves);
    }
}

#[test]
fn a_stored_score_stays_as_it_is() {
    let text = "%01%1D%23%2Frules%3Fgame%3Dx%2520%3D%2520d1%250Awin%02%00%01%00%00%00%00%00%00%00%00\
                %01%01%01%F0%E5%EB%AF%02%01%01%F0%E5%EB%AF%02%00%00%00%00%00%00%00%00%00";
    let mut tab = Tab::<RulesSession>::at(&link("x = d1\nwin", ""));
    tab.press(Press::Throw, 0);
    assert_eq!(tab.store.text("penney-arcade.rules.v1"), text);
    let tab = Tab::<RulesSession>::with_store(
        &link("x = d1\nwin", ""),
        MemoryStore::holding("penney-arcade.rules.v1", text),
    );
    assert_eq!(
        tab.session.score(&tab.settings(), &Scoring::Wins(vec!["You".into()])),
        "You won 1 of 1 game."
    );
}

#[test]
fn a_row_keeps_the_places_of_what_it_has_lost() {
    let text = "pins = 1..4\nrepeat 2 times:\n  choose pin from pins\n  remove pin from pins\nmaximise sum(pins)";
    let Held::Row { things, spots, .. } = board(&bout(text, "moves=2")).shared.remove(0).held
    else {
        panic!("the pins are no row")
    };
    assert_eq!((things[1].look, spots), (Look::Gap, Some(vec![Some(0), None, Some(1), Some(2)])));
}

#[test]
fn a_choice_that_is_never_met_leaves_nothing_unknown() {
    assert!(!advice(&bout(PIG, "goal=2")).is_guesswork);
    assert!(!crate::answers(&link(PIG, "goal=2")).unwrap().contains_key("value"));
}
