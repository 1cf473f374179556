//! What the page makes of a class's results, and what it has still to ask.

use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::layout::{ColumnMap, Layout, Shape, Use, uses};
use super::sheet::{SheetRow, rows};
use super::{ClassTally, expected, outcomes};
use crate::games::race::Race;
use crate::link::{Diagnostic, diagnose, quoted, shortened};
use crate::present::names::Names;

const MOST_PAIRS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TallyReading {
    /// For each column of numbers, what it holds.
    pub roles: Vec<ColumnRole>,
    pub lines: Vec<ShownRow>,
    /// The rows that are known to be pairs, once the columns are known.
    pub tally: Option<ClassTally>,
    /// What is still to be settled. While there is something, the tally is not the class's result.
    pub question: Option<TallyQuestion>,
    shape: Option<Shape>,
    places: ColumnMap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    /// A player's wins, or after the last player, the ties.
    Outcome(usize),
    Unused,
    Unknown,
}

/// A row as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShownRow {
    pub text: String,
    /// The cells of every column of words, with names before addresses, dates and times.
    pub words: String,
    /// The cells of the columns of numbers.
    pub cells: Vec<String>,
    /// Whether the row counts as a pair, or `None` while that is in question.
    pub is_counted: Option<bool>,
    /// Whether it holds anything to count.
    pub has_digits: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TallyQuestion {
    pub text: String,
    /// Whether the text is at fault, and not merely unclear.
    pub is_mistake: bool,
    pub answers: Vec<(String, TallyChoice)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TallyChoice {
    /// Columns of numbers, each with the outcome that it holds, if any.
    Columns(Vec<(usize, Option<usize>)>),
    /// Rows, and whether to count them.
    Rows(Vec<usize>, bool),
}

/// All that the visitor has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub columns: Option<(Shape, ColumnMap)>,
    /// For each row, whether to count it.
    pub rows: Vec<Option<bool>>,
}

impl Choices {
    /// Adds a choice that was made in sight of this reading.
    pub fn take(
        &mut self,
        choice: TallyChoice,
        TallyReading { lines, shape, mut places, .. }: TallyReading,
    ) {
        match choice {
            TallyChoice::Columns(roles) => {
                for (place, outcome) in roles {
                    let holder = places.iter().position(|&held| held == Some(place));
                    // Whoever loses the column gets the other's, so one tap swaps two players.
                    let given_up =
                        outcome.and_then(|outcome| places.get_mut(outcome)?.replace(place));
                    if let Some(holder) = holder {
                        places[holder] = given_up;
                    }
                }
                self.columns = shape.map(|shape| (shape, places));
            }
            TallyChoice::Rows(indices, is_counted) => {
                self.rows.resize(lines.len(), None);
                for index in indices.into_iter().filter(|&index| index < lines.len()) {
                    self.rows[index] = Some(is_counted);
                }
            }
        }
    }

    /// Keeps what was chosen for each row that outlasts an edit. If none does, it is another sheet.
    pub fn follow_edit(&mut self, old: &[SheetRow], new: &[SheetRow]) {
        let origins = origins(old, new);
        let chosen = |(origin, row): (&Option<usize>, &SheetRow)| {
            let is_counted = (*self.rows.get((*origin)?)?)?;
            // Bare counts that have changed may hold a slip, so they are checked afresh.
            let is_known =
                row.text.contains(char::is_alphabetic) || row.counts() == old[(*origin)?].counts();
            Some(is_counted).filter(|_| is_known || !is_counted)
        };
        self.rows = zip(&origins, new).map(chosen).collect();
        if origins.iter().all(Option::is_none) {
            // An unusual order may hold for this sheet too, so it is asked about and not assumed.
            let is_unusual =
                |(_, places): &(Shape, ColumnMap)| !places.iter().flatten().is_sorted();
            let columns = self.columns.take().filter(is_unusual).filter(|_| !new.is_empty());
            self.columns = columns.map(|(shape, _)| (shape, ColumnMap::new()));
        }
    }
}

/// For each row after an edit, the row that it was.
fn origins(old: &[SheetRow], new: &[SheetRow]) -> Vec<Option<usize>> {
    let is_same = |(old, new): &(&SheetRow, &SheetRow)| old.text == new.text;
    let start = zip(old, new).take_while(is_same).count();
    let end = zip(old[start..].iter().rev(), new[start..].iter().rev()).take_while(is_same).count();
    let (before, after) = (start..old.len() - end, start..new.len() - end);
    // Rows are known by their counts only if all of them agree, since any two pairs may score alike.
    let was: Vec<usize> = before.clone().filter(|&index| old[index].has_count()).collect();
    let now: Vec<usize> = after.clone().filter(|&index| new[index].has_count()).collect();
    let are_relabelled = zip(&was, &now).all(|(&was, &now)| {
        let (was, now) = (old[was].counts(), new[now].counts());
        was.ends_with(&now) || now.ends_with(&was)
    });
    let mut free: Vec<usize> = before.clone().collect();
    let edited = after.clone().map(|index| {
        if before.len() == 1 && after.len() == 1 {
            return Some(index);
        }
        if let Some(place) = free.iter().position(|&origin| old[origin].text == new[index].text) {
            return Some(free.remove(place));
        }
        was.get(now.iter().position(|&other| other == index)?).copied().filter(|_| are_relabelled)
    });
    (0..start).map(Some).chain(edited).chain((before.end..old.len()).map(Some)).collect()
}

impl From<Diagnostic> for TallyQuestion {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { text: diagnostic.message, is_mistake: true, answers: Vec::new() }
    }
}

impl TallyReading {
    pub(super) fn of(text: &str, choices: &Choices, race: &Race) -> Self {
        match rows(text) {
            Ok(rows) => Self::of_rows(&rows, choices, race),
            Err(mistake) => Self { question: Some(mistake.into()), ..Self::default() },
        }
    }

    /// The columns of numbers as they are shown: those that count first, so that they stay in view.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.roles.len()).collect();
        order.sort_by_key(|&place| self.roles[place] == ColumnRole::Unused);
        order
    }

    fn of_rows(rows: &[SheetRow], choices: &Choices, race: &Race) -> Self {
        let mut chosen = choices.rows.clone();
        chosen.resize(rows.len(), None);
        let layout = Layout::of(rows, race, |index| chosen[index] == Some(true));
        let fits = |places: &ColumnMap| {
            places.len() == outcomes(race)
                && places.iter().flatten().all(|&place| place < layout.numbers.len())
        };
        let is_headed = |places: ColumnMap| places.iter().take(race.players()).all(Option::is_some);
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
        let role = |place| match places.iter().position(|&held| held == Some(place)) {
            Some(outcome) => ColumnRole::Outcome(outcome),
            None if missing.is_some() => ColumnRole::Unknown,
            None => ColumnRole::Unused,
        };
        let roles = (0..layout.numbers.len()).map(role).collect();
        let uses = missing.is_none().then(|| uses(&layout, &places, race, &chosen));
        let line = |(index, row): (usize, &SheetRow)| {
            let others = (0..row.cells.len()).filter(|column| !layout.numbers.contains(column));
            let mut words: Vec<&str> =
                others.map(|column| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
            words.sort_by_key(|cell| (cell.starts_with(char::is_numeric), cell.contains('@')));
            let is_counted = match uses.as_ref().map(|uses| &uses[index]) {
                Some(Use::Counted(_)) => Some(true),
                Some(Use::LeftOut) => Some(false),
                Some(Use::Unsure(_) | Use::Faulty(_)) => None,
                None => chosen[index].or(Some(row.has_count() && Some(index) > layout.heading)),
            };
            ShownRow {
                text: row.text.clone(),
                words: words.join(", "),
                cells: layout.numbers.iter().map(|&column| row.cell(column).to_owned()).collect(),
                is_counted,
                has_digits: row.has_count() || is_counted != Some(false) || chosen[index].is_some(),
            }
        };
        let lines = rows.iter().enumerate().map(line).collect();
        let (tally, question) = match (&uses, missing) {
            (Some(uses), _) => outcome(uses, rows),
            _ if let Some(rows) = clash => (None, Some(clashing(rows, race).into())),
            _ if rows.is_empty() => (Some(ClassTally::default()), None),
            (_, player) => {
                (None, player.map(|player| ask_for_column(&layout, &places, player, race)))
            }
        };
        Self { roles, lines, tally, question, shape: Some(layout.shape()), places }
    }
}

fn clashing(rows: [&SheetRow; 2], race: &Race) -> Diagnostic {
    let [one, other] = rows.map(|row| quoted(&row.text));
    diagnose!(
        "{one} and {other} name different players, so a column may mix their wins. {} \
         Then take the players’ names out of the rows, or put them in a heading.",
        expected(race)
    )
}

fn outcome(uses: &[Use], rows: &[SheetRow]) -> (Option<ClassTally>, Option<TallyQuestion>) {
    let counts =
        |usage: &Use| if let Use::Counted(wins) = usage { Some(wins.clone()) } else { None };
    let pairs: Vec<Vec<u64>> = uses.iter().filter_map(counts).collect();
    if pairs.len() > MOST_PAIRS {
        let cause = format!("That is {} rows, and the limit is {MOST_PAIRS}.", pairs.len());
        return (None, Some(diagnose!("{cause} Pool some.").into()));
    }
    let unsure: Vec<usize> =
        (0..uses.len()).filter(|&index| matches!(uses[index], Use::Unsure(_))).collect();
    let question = uses.iter().enumerate().find_map(|(index, usage)| {
        let answer = |label: &str, is_counted| {
            (label.to_owned(), TallyChoice::Rows(vec![index], is_counted))
        };
        let leave_out = answer("Leave it out", false);
        match usage {
            Use::Faulty(mistake) => {
                Some(TallyQuestion { answers: vec![leave_out], ..mistake.clone().into() })
            }
            Use::Unsure(reason) => {
                let mut answers = vec![answer("Count it", true), leave_out];
                if unsure.len() > 1 {
                    let all = format!("Count all {} marked rows", unsure.len());
                    answers.push((all, TallyChoice::Rows(unsure.clone(), true)));
                }
                let text =
                    format!("{} {reason}. Is it a pair’s result?", quoted(&rows[index].text));
                Some(TallyQuestion { text, is_mistake: false, answers })
            }
            Use::Counted(_) | Use::LeftOut => None,
        }
    });
    (Some(ClassTally { rows: pairs }), question)
}

fn ask_for_column(
    layout: &Layout,
    places: &ColumnMap,
    player: usize,
    race: &Race,
) -> TallyQuestion {
    let names = Names::of_patterns(&race.patterns, &race.source);
    let name = &names[player];
    let free: Vec<usize> =
        (0..layout.numbers.len()).filter(|&place| !places.contains(&Some(place))).collect();
    let lacking = places.iter().take(race.players()).filter(|place| place.is_none()).count();
    if free.len() < lacking {
        let cause = "There is not a column of whole numbers for each player.";
        return diagnose!("{cause} {}", expected(race)).into();
    }
    let ask = |text, answers| TallyQuestion { text, is_mistake: false, answers };
    if race.players() == 2 && layout.numbers.len() == 2 && free.len() == 2 {
        let order = |[first, second]: [usize; 2]| {
            let label = format!("{}, then {}", names[first], names[second]);
            (label, TallyChoice::Columns(vec![(0, Some(first)), (1, Some(second))]))
        };
        let text = "If these two columns are the players’ wins, whose come first?".to_owned();
        return ask(text, [[0, 1], [1, 0]].map(order).into());
    }
    let aligned = layout.heading.filter(|_| layout.by_heading(race).is_some());
    let answer = |&place: &usize| {
        let column = layout.numbers[place];
        let heading = aligned.map(|index| layout.rows[index].cell(column));
        let label = heading.filter(|heading| !heading.is_empty()).map_or_else(
            || {
                let cells: Vec<&str> = layout.body().take(3).map(|row| row.cell(column)).collect();
                format!("The one with {}", cells.join(", "))
            },
            |heading| shortened(heading, 40),
        );
        (label, TallyChoice::Columns(vec![(place, Some(player))]))
    };
    let pattern = race.source.spell(&race.patterns[player]);
    let text = format!("Which column holds the wins of {name}, who has {pattern}?");
    ask(format!("{text} If none does, add one."), free.iter().map(answer).collect())
}
