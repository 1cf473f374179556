//! What the page makes of a class's results, and what it has still to ask.

use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::columns::{Layout, Places, Shape, named};
use super::rows::{Use, uses};
use super::rules::{ClassTally, expected, outcomes};
use super::sheet::{Row, rows};
use crate::games::race::Race;
use crate::link::{Mistake, quoted, shortened};
use crate::present::document::player_name;

const MOST_PAIRS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// For each column of numbers, what it holds.
    pub roles: Vec<Role>,
    pub lines: Vec<Line>,
    /// The rows that are known to be pairs, once the columns are known.
    pub tally: Option<ClassTally>,
    /// While there is one, the tally is not the class's result.
    pub question: Option<Question>,
    shape: Option<Shape>,
    places: Places,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A player's wins, or after the last player, the ties.
    Outcome(usize),
    Unused,
    Unknown,
}

/// A row as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// The cells of every column of words, with names before dates and times.
    pub words: String,
    /// Those of the columns of numbers.
    pub cells: Vec<String>,
    /// `None` while that is in question.
    pub is_counted: Option<bool>,
    /// Whether it holds anything to count.
    pub has_digits: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub text: String,
    /// Whether the text is at fault, and not merely unclear.
    pub is_mistake: bool,
    pub answers: Vec<(String, Choice)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Columns of numbers, each with the outcome that it holds, if any.
    Columns(Vec<(usize, Option<usize>)>),
    /// Rows, and whether to count them.
    Rows(Vec<usize>, bool),
}

/// All that the visitor has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub columns: Option<(Shape, Places)>,
    /// For each row, whether to count it.
    pub rows: Vec<Option<bool>>,
}

impl Choices {
    /// Adds a choice that was made in sight of this reading.
    pub fn take(&mut self, choice: Choice, Reading { lines, shape, mut places, .. }: Reading) {
        match choice {
            Choice::Columns(roles) => {
                for (place, outcome) in roles {
                    let holder = places.iter().position(|&it| it == Some(place));
                    // Whoever loses the column gets the other's, so one tap swaps two players.
                    let given_up = outcome.and_then(|it| places.get_mut(it)?.replace(place));
                    if let Some(holder) = holder {
                        places[holder] = given_up;
                    }
                }
                self.columns = shape.map(|shape| (shape, places));
            }
            Choice::Rows(indices, is_counted) => {
                self.rows.resize(lines.len(), None);
                for index in indices.into_iter().filter(|&index| index < lines.len()) {
                    self.rows[index] = Some(is_counted);
                }
            }
        }
    }

    /// Keeps what was chosen for the rows before and after an edit, but not for those within it.
    pub fn follow_edit(&mut self, old: &[Row], new: &[Row]) {
        let is_same = |(old, new): &(&Row, &Row)| old.text == new.text;
        let start = zip(old, new).take_while(is_same).count();
        let ends = zip(old[start..].iter().rev(), new[start..].iter().rev());
        let end = ends.take_while(is_same).count();
        self.rows.resize(old.len(), None);
        self.rows.splice(start..old.len() - end, vec![None; new.len() - end - start]);
    }
}

impl From<Mistake> for Question {
    fn from(Mistake(text): Mistake) -> Self {
        Self { text, is_mistake: true, answers: Vec::new() }
    }
}

impl Reading {
    pub(super) fn of(text: &str, choices: &Choices, race: &Race) -> Self {
        match rows(text).and_then(|rows| checked(rows, race)) {
            Ok(rows) => Self::of_rows(&rows, choices, race),
            Err(mistake) => Self { question: Some(mistake.into()), ..Self::default() },
        }
    }

    fn of_rows(rows: &[Row], choices: &Choices, race: &Race) -> Self {
        let mut chosen = choices.rows.clone();
        chosen.resize(rows.len(), None);
        let layout = Layout::of(rows, race, |index| chosen[index] == Some(true));
        let fits = |places: &Places| {
            places.len() == outcomes(race)
                && places.iter().flatten().all(|&it| it < layout.numbers.len())
        };
        let places = match &choices.columns {
            Some((shape, places)) if *shape == layout.shape() && fits(places) => {
                Some(places.clone())
            }
            // The usual order must not take the place of one that was chosen.
            Some(_) => layout.by_heading(race),
            None => layout.by_heading(race).or_else(|| layout.by_order(race)),
        };
        let places = places.unwrap_or_else(|| vec![None; outcomes(race)]);
        let missing = places.iter().take(race.players()).position(Option::is_none);
        let role = |place| match places.iter().position(|&it| it == Some(place)) {
            Some(outcome) => Role::Outcome(outcome),
            None if missing.is_some() => Role::Unknown,
            None => Role::Unused,
        };
        let roles = (0..layout.numbers.len()).map(role).collect();
        let uses = missing.is_none().then(|| uses(&layout, &places, race, &chosen));
        let line = |(index, row): (usize, &Row)| {
            let others = (0..row.cells.len()).filter(|column| !layout.numbers.contains(column));
            let mut words: Vec<&str> =
                others.map(|it| row.cell(it)).filter(|it| !it.is_empty()).collect();
            words.sort_by_key(|it| it.starts_with(char::is_numeric));
            let is_counted = match uses.as_ref().map(|uses| &uses[index]) {
                Some(Use::Counted(_)) => Some(true),
                Some(Use::LeftOut) => Some(false),
                Some(Use::Unsure(_) | Use::Faulty(_)) => None,
                None => chosen[index].or(Some(row.has_count() && Some(index) > layout.heading)),
            };
            Line {
                text: row.text.clone(),
                words: words.join(", "),
                cells: layout.numbers.iter().map(|&it| row.cell(it).to_owned()).collect(),
                is_counted,
                has_digits: row.has_count() || is_counted != Some(false) || chosen[index].is_some(),
            }
        };
        let lines = rows.iter().enumerate().map(line).collect();
        let (tally, question) = match (&uses, missing) {
            (Some(uses), _) => outcome(uses, rows),
            _ if rows.is_empty() => (Some(ClassTally::default()), None),
            (_, player) => (None, player.map(|it| ask_for_column(&layout, &places, it, race))),
        };
        Self { roles, lines, tally, question, shape: Some(layout.shape()), places }
    }
}

/// A line for each player must not pass for a line for each pair.
fn checked(rows: Vec<Row>, race: &Race) -> Result<Vec<Row>, Mistake> {
    let owner = |row: &Row| {
        let label = row.cells.iter().find(|cell| cell.contains(char::is_alphabetic))?;
        named(label, race).filter(|_| row.has_count())
    };
    if (0..race.players()).all(|player| rows.iter().any(|row| owner(row) == Some(player))) {
        return Err(Mistake(format!("Each line here is a player’s. {}", expected(race))));
    }
    Ok(rows)
}

fn outcome(uses: &[Use], rows: &[Row]) -> (Option<ClassTally>, Option<Question>) {
    let counts = |usage: &Use| if let Use::Counted(it) = usage { Some(it.clone()) } else { None };
    let pairs: Vec<Vec<u64>> = uses.iter().filter_map(counts).collect();
    if pairs.len() > MOST_PAIRS {
        let cause = format!("That is {} rows, and the limit is {MOST_PAIRS}.", pairs.len());
        return (None, Some(Mistake(format!("{cause} Pool some.")).into()));
    }
    let unsure: Vec<usize> =
        (0..uses.len()).filter(|&index| matches!(uses[index], Use::Unsure(_))).collect();
    let question = uses.iter().enumerate().find_map(|(index, usage)| {
        let answer =
            |label: &str, is_counted| (label.to_owned(), Choice::Rows(vec![index], is_counted));
        let leave_out = answer("Leave it out", false);
        match usage {
            Use::Faulty(mistake) => {
                Some(Question { answers: vec![leave_out], ..mistake.clone().into() })
            }
            Use::Unsure(reason) => {
                let mut answers = vec![answer("Count it", true), leave_out];
                if unsure.len() > 1 {
                    let all = format!("Count all {} marked rows", unsure.len());
                    answers.push((all, Choice::Rows(unsure.clone(), true)));
                }
                let text =
                    format!("{} {reason}. Is it a pair’s result?", quoted(&rows[index].text));
                Some(Question { text, is_mistake: false, answers })
            }
            Use::Counted(_) | Use::LeftOut => None,
        }
    });
    (Some(ClassTally { rows: pairs }), question)
}

fn ask_for_column(layout: &Layout, places: &Places, player: usize, race: &Race) -> Question {
    let name = player_name(player);
    let free: Vec<usize> =
        (0..layout.numbers.len()).filter(|&place| !places.contains(&Some(place))).collect();
    let lacking = places.iter().take(race.players()).filter(|place| place.is_none()).count();
    if free.len() < lacking {
        let cause = "There is not a column of whole numbers for each player.";
        return Mistake(format!("{cause} {}", expected(race))).into();
    }
    let ask = |text, answers| Question { text, is_mistake: false, answers };
    if race.players() == 2 && layout.numbers.len() == 2 && free.len() == 2 {
        let order = |[first, second]: [usize; 2]| {
            let label = format!("{}, then {}", player_name(first), player_name(second));
            (label, Choice::Columns(vec![(0, Some(first)), (1, Some(second))]))
        };
        let text = "If these two columns are the players’ wins, whose come first?".to_owned();
        return ask(text, [[0, 1], [1, 0]].map(order).into());
    }
    let aligned = layout.heading.filter(|_| layout.by_heading(race).is_some());
    let answer = |&place: &usize| {
        let column = layout.numbers[place];
        let heading = aligned.map(|index| layout.rows[index].cell(column));
        let label = heading.filter(|it| !it.is_empty()).map_or_else(
            || {
                let cells: Vec<&str> = layout.body().take(3).map(|row| row.cell(column)).collect();
                format!("The one with {}", cells.join(", "))
            },
            |heading| shortened(heading, 40),
        );
        (label, Choice::Columns(vec![(place, Some(player))]))
    };
    let pattern = race.source.spell(&race.patterns[player]);
    let text = format!("Which column holds the wins of {name}, who has {pattern}?");
    ask(format!("{text} If none does, add one."), free.iter().map(answer).collect())
}
