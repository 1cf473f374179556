//! A race's states, with the one figure that the working follows through them.

use num_traits::Zero;

use crate::engine::Value;
use crate::games::race::{Coins, Race, Referee, Working};
use crate::present::document::{Answer, Span, Table, Text, player_name, text};
use crate::present::number::{grouped, percent, quantity};
use crate::present::words::{Vocabulary, listed};

pub struct Solved<'a> {
    pub race: &'a Race,
    pub referee: Referee<'a>,
    pub working: Working,
    /// Whose chance is followed. A pattern alone has no rival, so its mean wait is followed instead.
    pub favourite: Option<usize>,
    pub values: Vec<Value>,
}

impl<'a> Solved<'a> {
    pub const MOST_STATES: u64 = 64;

    /// The error says why the states are not listed.
    pub fn new(race: &'a Race) -> Result<Self, Text> {
        let most = race.most_states();
        if most > Self::MOST_STATES {
            return Err(text!(
                "This race has up to {states} states, and at most {limit} are listed. Shorten a \
                 pattern to see them all.",
                states = grouped(most),
                limit = grouped(Self::MOST_STATES)
            ));
        }
        let unsolved = |_| text!("This race is too large to solve exactly.");
        let working = race.working().map_err(unsolved)?;
        let favourite = (0..race.players()).rev().max_by_key(|&player| &working.chances[0][player]);
        let favourite = favourite.filter(|_| race.players() > 1);
        let value = |state: usize| match favourite {
            Some(player) => Ok(working.chances[state][player].clone().into()),
            None => race.odds_from(working.positions[state]).map(|odds| odds.length),
        };
        let values =
            (0..working.positions.len()).map(value).collect::<Result<_, _>>().map_err(unsolved)?;
        Ok(Self { race, referee: Referee::new(race), working, favourite, values })
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// How many symbols are in place in each lane.
    pub fn progress(&self, state: usize) -> Vec<usize> {
        let position = self.working.positions[state];
        let lanes = self.referee.lanes().iter().enumerate();
        lanes.map(|(lane, automaton)| automaton.prefix(position.lane(lane)).len()).collect()
    }

    /// The states from the least progress to the most.
    pub fn in_order(&self) -> Vec<usize> {
        let mut states: Vec<usize> = (0..self.count()).collect();
        states.sort_by_key(|&state| self.progress(state));
        states
    }

    /// `start` or `HT` on one stream, and each player's progress, `1,0`, on several.
    pub fn name(&self, state: usize) -> String {
        match self.referee.lanes() {
            [_] if state == 0 => "start".to_owned(),
            [lane] => self.race.source.spell(lane.prefix(self.working.positions[state].lane(0))),
            _ => self.progress(state).iter().map(usize::to_string).collect::<Vec<_>>().join(","),
        }
    }

    /// The state's figure, short enough for a box.
    pub fn brief(&self, state: usize) -> String {
        const LONGEST: usize = 7;
        match &self.values[state] {
            Value::Infinite => "∞".to_owned(),
            Value::Exact(value) if value.to_string().len() <= LONGEST => value.to_string(),
            Value::Exact(value) if self.favourite.is_some() => percent(value),
            Value::Exact(value) => quantity(value),
        }
    }

    /// What the figure is: `Blue’s chance to win`.
    pub fn meaning(&self) -> Text {
        let flip = Vocabulary::of(&self.race.source).flip;
        let Some(player) = self.favourite else {
            return text!("the mean number of {flips} to come", flips = flip.many);
        };
        text!("{player}’s chance to win", player = Span::player(player))
    }

    pub fn table(&self) -> Table {
        let (chances, players) = (&self.working.chances, self.race.players());
        let can_tie = chances.iter().any(|row| !row[players].is_zero());
        let mut columns = vec!["State"];
        match self.favourite {
            Some(_) => {
                columns.extend((0..players).map(player_name).chain(can_tie.then_some("Tie")));
            }
            None => columns.push("Mean wait from here"),
        }
        let row = |state: usize| {
            let mut row = vec![Text::from(Span::Pattern(self.name(state)))];
            match self.favourite {
                Some(_) => row.extend(
                    chances[state][..columns.len() - 1]
                        .iter()
                        .map(|chance| Text::from(Answer::chance(chance))),
                ),
                None => row.push(Text::from(Answer::quantity(&self.values[state]))),
            }
            row
        };
        Table::new(
            "The states of the race",
            &columns,
            self.in_order().into_iter().map(row).collect(),
        )
    }
}

/// What a state is, and so how to read its name.
pub fn what_a_state_is(race: &Race) -> String {
    if race.coins == Coins::Shared || race.players() == 1 {
        let flips = Vocabulary::of(&race.source).flip.many;
        return format!(
            "All that matters is the state: the longest run of latest {flips} that begins a \
             pattern."
        );
    }
    let names: Vec<String> =
        (0..race.players()).map(|player| player_name(player).to_owned()).collect();
    let when = if race.is_in_turns() { " as a round begins" } else { "" };
    format!(
        "All that matters is the state: how many symbols {} each have in place{when}.",
        listed(&names)
    )
}
