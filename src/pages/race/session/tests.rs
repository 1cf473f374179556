use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::chance::generator;
use crate::testing::seeded;

/// A visitor, with the page's link and session.
struct Visit {
    session: RaceSession,
    draft: Draft,
    generator: Generator,
}

impl Visit {
    fn to(query: &str) -> Self {
        let draft = Draft::parse(&format!("#/race?{query}"));
        Self { session: RaceSession::default(), draft, generator: generator(1, 0) }
    }

    fn settings(&self) -> RaceSettings {
        RaceSettings::read(&self.draft).unwrap()
    }

    fn query(&self) -> String {
        self.settings().link().replace("#/race?", "")
    }

    fn whole(&self) -> Option<Game> {
        let RaceSettings { race, tosses, .. } = RaceSettings::read(&self.draft).ok()?;
        Some(Game::of(&race, &tosses))
    }

    fn game(&self) -> Game {
        self.session.game(&self.settings(), &self.whole().unwrap())
    }

    fn games_scored(&self) -> u64 {
        self.session.score(&self.settings()).games()
    }

    fn act(&mut self, action: Action) -> History {
        let whole = self.whole();
        self.session.act(action, &mut self.draft, whole.as_ref(), &mut self.generator)
    }
}

#[test]
fn real_flips_fill_the_lanes_in_turn_until_the_game_ends() {
    let mut visit = Visit::to("players=HT,HH&coins=own");
    visit.act(Action::ChooseFeed(Feed::Typed));
    for side in [0, 0, 1, 1, 0] {
        visit.act(Action::Enter(Symbol::new(side)));
    }
    assert_eq!(visit.query(), "players=HT,HH&coins=own&tosses=HT,HT");
    assert_eq!(visit.session.score(&visit.settings()), [0].into_iter().collect());
    assert_eq!(visit.act(Action::Flip), History::NewGame);
    assert_eq!(visit.query(), "players=HT,HH&coins=own");
}

#[test]
fn the_digits_of_pi_are_turned_up_one_by_one_and_never_scored() {
    let mut visit = Visit::to("players=HHH,THH");
    visit.act(Action::ChooseFeed(Feed::Pi));
    visit.act(Action::Flip);
    assert_eq!(visit.game().digits, [3]);
    visit.act(Action::Finish);
    assert_eq!((visit.game().digits, visit.games_scored()), (vec![3, 1, 4, 1, 5], 0));
    visit.act(Action::Flip);
    assert_eq!((visit.game().played, visit.query().as_str()), (0, "players=HHH,THH&tosses=pi"));
    visit.session.open();
    assert_eq!(visit.game().played, 5);
}

#[test]
fn a_score_lasts_until_the_race_changes_unless_it_is_against_the_house() {
    for (mode, kept, query) in
        [("explore", 0, "players=TTT,HHT&tosses=HHT"), ("house", 2, "players=TTT,HHT&mode=house")]
    {
        let mut visit = Visit::to(&format!("mode={mode}&tosses=HH"));
        let race = visit.settings().race;
        visit.act(Action::Enter(Symbol::TAILS));
        visit.act(Action::Count(race.clone(), [0].into_iter().collect()));
        visit.act(Action::TypePatterns("TTT,HHT".to_owned()));
        visit.act(Action::Count(race, [0].into_iter().collect()));
        assert_eq!((visit.games_scored(), visit.query().as_str()), (kept, query));
    }
}

#[test]
fn the_house_replies_once_and_covers_its_trick_when_the_turns_are_swapped() {
    let mut visit = Visit::to("players=HHH,TTT&tosses=HT");
    assert_eq!(visit.act(Action::ChallengeHouse), History::NewGame);
    let best = visit.settings().race.replies().unwrap().best;
    visit.act(house_move(&visit.settings().race, &best).unwrap());
    assert_eq!(visit.query(), "players=HHH,THH&mode=house");
    assert_eq!(house_move(&visit.settings().race, &best), None);

    visit.act(Action::RevealTrick);
    assert!(visit.session.is_trick_revealed);
    visit.act(Action::SwapTurns);
    assert_eq!((visit.session.is_trick_revealed, visit.settings().picks), (false, Picks::Second));
    visit.act(Action::LeaveHouse);
    assert_eq!((visit.settings().mode, visit.settings().picks), (Mode::Explore, Picks::First));
}

#[test]
fn the_trick_is_covered_even_if_a_mistyped_pattern_stops_the_swap() {
    let (mut session, mut draft) = (RaceSession::default(), Draft::parse("#/race?players=HX"));
    for action in [Action::RevealTrick, Action::SwapTurns] {
        session.act(action, &mut draft, None, &mut generator(1, 0));
    }
    assert_eq!((session.is_trick_revealed, draft.link().as_str()), (false, "#/race?players=HX"));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_game_that_is_played_to_its_end_is_scored_once(
        query in "players=[HT]{1,3},[HT]{1,3}&ties=draw(&coins=own)?",
        actions in vec(select(vec![Action::Flip, Action::Finish, Action::MakeRoom, Action::Enter(Symbol::HEADS), Action::Reset]), 30),
    ) {
        let (mut visit, mut ended) = (Visit::to(&query), 0);
        for action in actions {
            let was_over = visit.game().ending.is_some();
            let history = visit.act(action.clone());
            ended += u64::from(visit.game().ending.is_some() && (!was_over || history == History::NewGame));
            ended *= u64::from(action != Action::Reset);
            prop_assert_eq!(visit.games_scored(), ended);
        }
    }
}
