//! What a visit to the race holds besides its link, and what each action does to both. The flips of
//! the game on the table live in the link.

#[cfg(test)]
mod tests;

use super::link::{
    MODE, Mode, PICKS, PLAYERS, Picks, RaceSettings, TOSSES, clear_table, write_tosses,
};
use crate::chance::{Generator, Symbol, Tally};
use crate::games::race::{Game, Race, Tosses};
use crate::link::values::{Choice, choices, items, write_patterns};
use crate::link::{Draft, History, Settings};
use crate::pattern::Pattern;

/// Where the next flip comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Random,
    Typed,
    Pi,
    PiSwapped,
}

choices!(Feed { Random => "random", Typed => "typed", Pi => "pi", PiSwapped => "pi-swapped" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays one more flip, or clears the table where there is none to play.
    Flip,
    /// Plays the game to its end, or a new one if it is over.
    Finish,
    /// Clears a finished game away, before others are played out of sight.
    MakeRoom,
    /// Scores games of this race that were played out of sight.
    Count(Race, Tally),
    Reset,
    ChooseFeed(Feed),
    /// Adds a flip of a real coin to the first lane that lacks one.
    Enter(Symbol),
    TypeFlips(String),
    TypePatterns(String),
    /// Takes the first pattern to the house, which will choose the second.
    ChallengeHouse,
    HouseReplies(Pattern),
    RevealTrick,
    /// Lets the other side pick first, from a random opening as long as the last.
    SwapTurns,
    LeaveHouse,
}

#[derive(Clone, Debug, Default)]
pub struct RaceSession {
    /// The match that the score belongs to.
    contest: Option<(Race, Picks)>,
    score: Tally,
    /// How many digits of π have been turned up, if not all that the game needs.
    digits_shown: Option<usize>,
    is_typed: bool,
    pub is_trick_revealed: bool,
}

impl RaceSession {
    /// Meets a link that was opened or gone back to. The score runs on.
    pub fn open(&mut self) {
        (self.digits_shown, self.is_trick_revealed) = (None, false);
    }

    /// The game on the table, given the `whole` game that the link's flips make.
    pub fn game(&self, settings: &RaceSettings, whole: &Game) -> Game {
        match (self.digits_shown, &settings.tosses) {
            (Some(shown), Tosses::Pi { .. }) => whole.rewound(&settings.race, shown),
            _ => whole.clone(),
        }
    }

    pub fn score(&self, settings: &RaceSettings) -> Tally {
        if self.contest == Some(contest(settings)) { self.score.clone() } else { Tally::default() }
    }

    pub fn feed(&self, settings: Option<&RaceSettings>) -> Feed {
        match settings.map(|settings| &settings.tosses) {
            Some(Tosses::Pi { odd: Symbol::HEADS }) => Feed::Pi,
            Some(Tosses::Pi { .. }) => Feed::PiSwapped,
            _ if self.is_typed => Feed::Typed,
            _ => Feed::Random,
        }
    }

    /// Carries out an action on the session and on the link's draft. `whole` is the game that the
    /// link's flips make, once it is known: one on π may be a worker's to find.
    pub fn act(
        &mut self,
        action: Action,
        draft: &mut Draft,
        whole: Option<&Game>,
        generator: &mut Generator,
    ) -> History {
        let settings = RaceSettings::read(draft).ok();
        match (action, &settings) {
            (Action::Reset, _) => {
                self.score = Tally::default();
                return self.new_game(draft, settings.as_ref());
            }
            (Action::ChooseFeed(feed), _) => {
                (self.is_typed, self.digits_shown) = (feed == Feed::Typed, Some(0));
                draft.set(
                    TOSSES,
                    if matches!(feed, Feed::Pi | Feed::PiSwapped) { feed.word() } else { "" },
                );
                return History::NewGame;
            }
            (Action::TypeFlips(text), _) => {
                self.is_typed = true;
                draft.set(TOSSES, &text);
            }
            (Action::TypePatterns(text), _) => {
                // New patterns race on the flips that are on the table, if they can, outside a bet.
                if draft.choice(MODE) == Ok(Mode::House)
                    || items(&text).len() != items(draft.text(PLAYERS)).len()
                {
                    clear_table(draft);
                }
                draft.set(PLAYERS, &text);
            }
            (Action::ChallengeHouse, _) => {
                let opening = items(draft.text(PLAYERS))[0].to_owned();
                clear_table(draft);
                draft.set(PLAYERS, &opening);
                return self.change_mode(draft, Mode::House);
            }
            (Action::LeaveHouse, _) => {
                draft.remove(PICKS);
                return self.change_mode(draft, Mode::Explore);
            }
            (Action::RevealTrick, _) => self.is_trick_revealed = true,
            (Action::HouseReplies(reply), Some(RaceSettings { race, .. })) => {
                draft.set(
                    PLAYERS,
                    &write_patterns(&[race.patterns[0].clone(), reply], &race.source),
                );
            }
            (Action::SwapTurns, _) => {
                self.is_trick_revealed = false;
                if let Some(settings) = &settings {
                    swap_turns(draft, settings, generator);
                    return History::NewGame;
                }
            }
            (Action::Count(race, games), Some(settings)) if race == settings.race => {
                self.count(settings, &games);
            }
            (action, Some(settings)) if let Some(whole) = whole => {
                return self.play(&action, draft, settings, self.game(settings, whole), generator);
            }
            _ => {}
        }
        History::SameGame
    }

    /// The actions that are taken at the table.
    fn play(
        &mut self,
        action: &Action,
        draft: &mut Draft,
        settings: &RaceSettings,
        mut game: Game,
        generator: &mut Generator,
    ) -> History {
        let (race, was_over) = (&settings.race, is_over(&settings.race, &game));
        let mut history = History::SameGame;
        let flips = match *action {
            Action::Flip if self.feed(Some(settings)) == Feed::Typed => {
                return self.new_game(draft, Some(settings));
            }
            Action::Flip | Action::MakeRoom if was_over => {
                return self.new_game(draft, Some(settings));
            }
            Action::Flip => game.played + 1,
            Action::Finish if was_over => {
                history = self.new_game(draft, Some(settings));
                game = game.rewound(race, 0);
                Tosses::MOST_FLIPS
            }
            Action::Finish => Tosses::MOST_FLIPS,
            Action::Enter(symbol) if !was_over => {
                if let Some(lane) = game.lanes.iter_mut().min_by_key(|lane| lane.len()) {
                    lane.push(symbol);
                }
                game = Game::new(race, game.lanes);
                game.played
            }
            _ => return history,
        };
        let flips = flips.min(RaceSettings::most_flips(race));
        if let Tosses::Pi { .. } = settings.tosses {
            self.digits_shown = Some(flips);
            return history;
        }
        game.play_on(race, flips, generator);
        self.count(settings, &game.ending.map(|ending| race.outcome(ending)).into_iter().collect());
        draft.set(TOSSES, &write_tosses(&Tosses::Lanes(game.lanes), race));
        history
    }

    fn new_game(&mut self, draft: &mut Draft, settings: Option<&RaceSettings>) -> History {
        match settings.map(|settings| &settings.tosses) {
            Some(Tosses::Pi { .. }) => self.digits_shown = Some(0),
            _ => clear_table(draft),
        }
        History::NewGame
    }

    fn change_mode(&mut self, draft: &mut Draft, mode: Mode) -> History {
        (self.is_typed, self.is_trick_revealed) = (false, false);
        draft.set_choice(MODE, mode);
        History::NewGame
    }

    fn count(&mut self, settings: &RaceSettings, games: &Tally) {
        self.score = self.score(settings);
        self.score.merge(games);
        self.contest = Some(contest(settings));
    }
}

pub fn is_over(race: &Race, game: &Game) -> bool {
    game.ending.is_some() || game.played >= RaceSettings::most_flips(race)
}

/// The move that the house has still to make, given the best replies to the race's first pattern.
pub fn house_move(race: &Race, best: &[Pattern]) -> Option<Action> {
    let has_replied = race.patterns.get(1).is_some_and(|reply| best.contains(reply));
    best.first().filter(|_| !has_replied).cloned().map(Action::HouseReplies)
}

/// A score lasts until the race changes. Against the house, a new pattern carries it on.
fn contest(RaceSettings { race, mode, picks, .. }: &RaceSettings) -> (Race, Picks) {
    let patterns = if *mode == Mode::House { Vec::new() } else { race.patterns.clone() };
    (Race { patterns, ..race.clone() }, *picks)
}

fn swap_turns(
    draft: &mut Draft,
    RaceSettings { race, picks, .. }: &RaceSettings,
    generator: &mut Generator,
) {
    let opening: Pattern = race.patterns[0].iter().map(|_| race.source.draw(generator)).collect();
    let reply = opening
        .iter()
        .map(|symbol| Symbol::new((symbol.index() + 1) % race.source.size()))
        .collect();
    clear_table(draft);
    draft.set_choice(PICKS, if *picks == Picks::First { Picks::Second } else { Picks::First });
    draft.set(PLAYERS, &write_patterns(&[opening, reply], &race.source));
}
