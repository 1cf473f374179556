//! What the page makes of a class's results, and what it has still to ask.

use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::columns::{Layout, Places, Shape};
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
    /// The cells of every column of words, with names before addresses, dates and times.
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

    /// Keeps what was chosen for each row that outlasts an edit. If none does, it is another sheet.
    pub fn follow_edit(&mut self, old: &[Row], new: &[Row]) {
        let origins = origins(old, new);
        let chosen = |(origin, row): (&Option<usize>, &Row)| {
            let is_counted = (*self.rows.get((*origin)?)?)?;
            // Bare counts that have changed may hold a slip, so they are checked afresh.
            let is_known =
                row.text.contains(char::is_alphabetic) || row.counts() == old[(*origin)?].counts();
            Some(is_counted).filter(|_| is_known || !is_counted)
        };
        self.rows = zip(&origins, new).map(chosen).collect();
        if origins.iter().all(Option::is_none) {
            // An unusual order may hold for this sheet too, so it is asked about and not assumed.
            let is_unusual = |(_, places): &(Shape, Places)| !places.iter().flatten().is_sorted();
            let columns = self.columns.take().filter(is_unusual).filter(|_| !new.is_empty());
            self.columns = columns.map(|(shape, _)| (shape, Places::new()));
        }
    }
}

/// For each row after an edit, the row that it was.
fn origins(old: &[Row], new: &[Row]) -> Vec<Option<usize>> {
    let is_same = |(old, new): &(&Row, &Row)| old.text == new.text;
    let start = zip(old, new).take_while(is_same).count();
    let end = zip(old[start..].iter().rev(), new[start..].iter().rev()).take_while(is_same).count();
    let (before, after) = (start..old.len() - end, start..new.len() - end);
    // Rows are known by their counts only if all of them agree, since any two pairs may score alike.
    let was: Vec<usize> = before.clone().filter(|&it| old[it].has_count()).collect();
    let now: Vec<usize> = after.clone().filter(|&it| new[it].has_count()).collect();
    let are_relabelled = zip(&was, &now).all(|(&was, &now)| {
        let (was, now) = (old[was].counts(), new[now].counts());
        was.ends_with(&now) || now.ends_with(&was)
    });
    let mut free: Vec<usize> = before.clone().collect();
    let edited = after.clone().map(|index| {
        if before.len() == 1 && after.len() == 1 {
            return Some(index);
        }
        if let Some(place) = free.iter().position(|&it| old[it].text == new[index].text) {
            return Some(free.remove(place));
        }
        was.get(now.iter().position(|&it| it == index)?).copied().filter(|_| are_relabelled)
    });
    (0..start).map(Some).chain(edited).chain((before.end..old.len()).map(Some)).collect()
}

impl From<Mistake> for Question {
    fn from(Mistake(text): Mistake) -> Self {
        Self { text, is_mistake: true, answers: Vec::new() }
    }
}

impl Reading {
    pub(super) fn of(text: &str, choices: &Choices, race: &Race) -> Self {
        match rows(text) {
            Ok(rows) => Self::of_rows(&rows, choices, race),
            Err(mistake) => Self { question: Some(mistake.into()), ..Self::default() },
        }
    }

    /// The columns of numbers as they are shown: those that count first, so that they stay in view.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.roles.len()).collect();
        order.sort_by_key(|&place| self.roles[place] == Role::Unused);
        order
    }

    fn of_rows(rows: &[Row], choices: &Choices, race: &Race) -> Self {
        let mut chosen = choices.rows.clone();
        chosen.resize(rows.len(), None);
        let layout = Layout::of(rows, race, |index| chosen[index] == Some(true));
        let fits = |places: &Places| {
            places.len() == outcomes(race)
                && places.iter().flatten().all(|&it| it < layout.numbers.len())
        };
        let is_headed = |places: Places| places.iter().take(race.players()).all(Option::is_some);
        let clash = layout.clash(|index| chosen[index] == Some(false));
        let clash = clash.filter(|_| !layout.by_heading(race).is_some_and(is_headed));
        let places = match &choices.columns {
            _ if clash.is_some() => None,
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
            words.sort_by_key(|it| (it.starts_with(char::is_numeric), it.contains('@')));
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
            _ if let Some(rows) = clash => (None, Some(clashing(rows, race).into())),
            _ if rows.is_empty() => (Some(ClassTally::default()), None),
            (_, player) => (None, player.map(|it| ask_for_column(&layout, &places, it, race))),
        };
        Self { roles, lines, tally, question, shape: Some(layout.shape()), places }
    }
}

fn clashing(rows: [&Row; 2], race: &Race) -> Mistake {
    let [one, other] = rows.map(|row| quoted(&row.text));
    Mistake(format!(
        "{one} and {other} name different players, so a column may mix their wins. {} \
         Then take the players’ names out of the rows, or put them in a heading.",
        expected(race)
    ))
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
