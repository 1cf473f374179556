//! For a class with real coins: its pooled results, its worksheet, and the key to that.

use num_traits::Zero;

use super::{favourite, name, names, pattern};
use crate::exact::{Fraction, approximate, fraction};
use crate::games::race::{Coins, Race, Ties};
use crate::pages::race::tally::{ClassTally, can_draw};
use crate::present::binomial::{judge, usual_counts};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::{Answer, Block, Chart, Colour, Outcome, Span, Table, Text, text};
use crate::present::number::{grouped, percent};
use crate::present::words::{GAME, Noun, Vocabulary, capitalised, describe_source};

pub const PAIR: Noun = Noun::new("pair", "pairs");
pub const WORKSHEET_GAMES: u64 = 20;

/// The rules in full, for someone who cannot see the page.
pub fn rules(race: &Race) -> Text {
    let (source, flip) = (describe_source(&race.source), Vocabulary::of(&race.source).flip);
    if race.players() == 1 {
        let own = pattern(race, 0);
        return text!(
            "Using {source}, count the {flips} until {own} appears.",
            flips = flip.many,
            own
        );
    }
    let picks = names(race).line_up(race.patterns.iter().map(|own| race.source.spell(own)));
    let play = match race.coins {
        Coins::Shared => text!("All watch the same {flips}, using {source}.", flips = flip.many),
        Coins::Own => text!("All {flip} at once, each using {source}."),
        Coins::Turns => text!("They {flip} in turns, in that order, each using {source}."),
    };
    let tie = race.can_tie().then_some(tie_rule(race.ties));
    let goal = text!("Whoever’s pattern appears first wins.");
    Text::sentences([text!("{picks}.", picks), play, goal, tie.into()])
}

pub fn tie_rule(ties: Ties) -> &'static str {
    match ties {
        Ties::Draw => "If two finish together, it is a tie.",
        Ties::Restart => "If two finish together, everyone starts again.",
        Ties::Continue => "If two finish together, play goes on.",
    }
}

/// The chance of each outcome, among the first `counted` of them.
fn chances(race: &Race, counted: usize) -> Option<Vec<Fraction>> {
    let odds = race.odds().ok()?;
    let chances: Vec<Fraction> = odds.wins.into_iter().chain([odds.tie]).take(counted).collect();
    let all: Fraction = chances.iter().sum();
    (!all.is_zero()).then(|| chances.iter().map(|chance| chance / &all).collect())
}

/// What a class got. Unless answers are hidden, the exact chance stands beside it.
pub fn pooled(race: &Race, tally: &ClassTally, hides_answers: bool) -> Vec<Block> {
    let counted = tally.rows.iter().map(Vec::len).max().unwrap_or(0);
    let total = |outcome| tally.rows.iter().filter_map(|row| row.get(outcome)).sum();
    let totals: Vec<u64> = (0..counted).map(total).collect();
    let games: u64 = totals.iter().sum();
    if games == 0 {
        return Vec::new();
    }
    let chances = chances(race, counted).filter(|_| !hides_answers);
    let player = chances.as_ref().map_or(0, |chances| favourite(race, |player| &chances[player]));
    let (wins, chance) = (totals[player], chances.as_ref().map(|chances| &chances[player]));
    let result = text!(
        "{pairs} played {games}. {name} won {wins}, or {share}.",
        pairs = PAIR.counted(tally.rows.len() as u64),
        games = GAME.counted(games),
        name = name(race, player),
        wins = grouped(wins),
        share = Span::strong(&percent(&fraction(wins, games)))
    );
    let beside = chance.map(|chance| {
        let aside = (counted == race.players() && can_draw(race)).then_some(", ties aside");
        let (least, most) = usual_counts(games, approximate(chance)).into_inner();
        let from = if least == most { "just".to_owned() } else { format!("{} to", grouped(least)) };
        text!(
            "The exact chance is {chance}{aside}, and luck allows {from} {most}.",
            chance = Answer::chance_and_percent(chance),
            aside,
            most = Noun::new("win", "wins").counted(most)
        )
    });
    let mut blocks = vec![Block::Paragraph(Text::sentences([result, beside.into()]))];
    let band = chance.map(|_| "At least 95% of classes of this size land in the band.");
    blocks.push(Block::Chart(Chart {
        drawing: strip(tally, player, &fraction(wins, games), games, chance),
        caption: Text::sentences([text!("Each dot is one pair’s share."), band.into()]),
        data: totals_table(race, &totals, chances.as_deref()),
    }));
    blocks.extend(chance.into_iter().flat_map(|chance| judge(wins, games, chance)));
    blocks
}

fn totals_table(race: &Race, totals: &[u64], chances: Option<&[Fraction]>) -> Table {
    let games: u64 = totals.iter().sum();
    let names = names(race);
    let outcomes = names.wins().chain([Outcome::tie()]);
    let row = |(index, (outcome, &wins)): (usize, (Outcome, &u64))| {
        let share = Answer::percent(&fraction(wins, games));
        let exact = chances.map(|chances| Answer::chance(&chances[index]).into());
        [outcome.name.into(), grouped(wins).into(), share.into()].into_iter().chain(exact).collect()
    };
    let columns = &["Outcome", "Games", "Share", "Exact"][..if chances.is_some() { 4 } else { 3 }];
    Table::new("The class’s results", columns, outcomes.zip(totals).enumerate().map(row).collect())
}

/// A line from 0 to 100%, with the pairs piled on it, the class's share and the band of luck.
fn strip(
    tally: &ClassTally,
    player: usize,
    share: &Fraction,
    games: u64,
    chance: Option<&Fraction>,
) -> Drawing {
    const DOT: f64 = Drawing::DOT;
    const TOP: f64 = 22.0;
    const AXIS: f64 = 84.0;
    let (mut drawing, colour) = (Drawing::new(340, 124), Colour::Player(player));
    let x = |share: f64| 20.0 + 300.0 * share;
    let upright = |share: f64, from, to| Path::through(&[(x(share), from), (x(share), to)]);
    let inside = |share: f64| x(share).clamp(60.0, 280.0);
    if let Some(chance) = chance {
        let [low, high] = <[u64; 2]>::from(usual_counts(games, approximate(chance)).into_inner())
            .map(|wins| x(wins as f64 / games as f64));
        let band = Path::default().rectangle(low, TOP, high - low, AXIS - TOP);
        drawing.path(band, colour, Paint::Tint);
        let (at, label) =
            (approximate(chance), format!("exact {}", Answer::chance(chance).shown()));
        drawing.path(upright(at, TOP, AXIS + 6.0), Colour::Text, Paint::Dashes);
        drawing.label((inside(at), AXIS + 30.0), &label, Colour::Text, Anchor::Middle);
    }
    drawing.line(&[(x(0.0), AXIS), (x(1.0), AXIS)], Colour::Muted, Paint::Line);
    for percent in [0u8, 25, 50, 75, 100] {
        let at = (x(f64::from(percent) / 100.0), AXIS + 13.0);
        drawing.label(at, &format!("{percent}%"), Colour::Muted, Anchor::Middle);
    }
    let pairs = tally.rows.iter().map(|row| (row[player], row.iter().sum::<u64>()));
    let places: Vec<f64> =
        pairs.filter(|&(_, all)| all > 0).map(|(wins, all)| x(wins as f64 / all as f64)).collect();
    let below = |pair: usize| {
        places[..pair].iter().filter(|&other| (other - places[pair]).abs() < DOT).count() as f64
    };
    let tallest = (0..places.len()).map(below).fold(1.0, f64::max);
    let rise = (DOT + 1.0).min((AXIS - TOP - DOT - 2.0) / tallest);
    for (pair, place) in places.iter().enumerate() {
        let height = AXIS - 1.0 - DOT / 2.0 - rise * below(pair);
        drawing.dot((*place, height), colour, Paint::Wash(70));
    }
    let (at, label) = (approximate(share), format!("class {}", percent(share)));
    drawing.path(upright(at, TOP - 5.0, AXIS), colour, Paint::ThickLine);
    drawing.bold_label((inside(at), 8.0), &label, colour, Anchor::Middle);
    drawing
}

/// A sheet for one pair to fill in. It gives nothing away.
pub struct Worksheet {
    pub title: &'static str,
    pub rules: Text,
    pub prediction: &'static str,
    pub columns: [String; 3],
    /// What is added up beneath the grid, each with a blank to fill.
    pub totals: Vec<String>,
    pub question: &'static str,
}

impl Worksheet {
    pub fn of(race: &Race) -> Self {
        let flips = Vocabulary::of(&race.source).flip.many;
        let columns = |last: &str| ["Game".to_owned(), capitalised(flips), last.to_owned()];
        if race.players() == 1 {
            return Self {
                title: "How long is the wait?",
                rules: rules(race),
                prediction: "Before you play: how long will it take, on average?",
                columns: columns("How many"),
                totals: vec![format!("All our {flips}"), "Our mean".to_owned()],
                question: "Does every pattern of this length take as long? Explain your answer.",
            };
        }
        let names = names(race);
        let wins = names.wins().map(|win| win.event);
        Self {
            title: "Is this a fair game?",
            rules: rules(race),
            prediction: "Before you play: who will win more often, and how often?",
            columns: columns("Winner"),
            totals: wins.chain(can_draw(race).then(|| "Ties".to_owned())).collect(),
            question: "Is the game fair? Think about what each player keeps after a miss.",
        }
    }
}

/// What a teacher should expect to find on the worksheets.
pub fn answer_key(race: &Race) -> Vec<Block> {
    let Some(chances) = chances(race, race.players() + 1).filter(|_| race.players() > 1) else {
        return Vec::new();
    };
    let line = |player: usize| {
        let band = usual_counts(WORKSHEET_GAMES, approximate(&chances[player]));
        text!(
            "{name} wins {mean} on average, and on at least 95% of sheets from {least} to {most}.",
            name = name(race, player),
            mean = Answer::quantity(&(&chances[player] * fraction(WORKSHEET_GAMES, 1))),
            least = band.start().to_string(),
            most = band.end().to_string()
        )
    };
    let lead = text!("Of a worksheet’s {WORKSHEET_GAMES} games:");
    vec![Block::Paragraph(lead), Block::List((0..race.players()).map(line).collect())]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pages::race::explain::tests::race;
    use crate::pages::race::tally::Pad;
    use crate::present::document::words;

    fn said(link: &str, tally: &str, hides_answers: bool) -> String {
        let race = race(link);
        let tally = Pad::of_link(tally, &race).read(&race).tally.unwrap();
        words(&pooled(&race, &tally, hides_answers))
    }

    #[test]
    fn the_pooled_share_stands_beside_the_exact_chance_and_its_band() {
        let said = said("HTH,HHT", "20-30,16-34", false);
        for fact in [
            "2 pairs played 100 games. HHT won 64, or 64%.",
            "2/3 ≈ 66.67%, and luck allows 57 to 76 wins.",
            "Quite ordinary.",
        ] {
            assert!(said.contains(fact), "{fact} in {said}");
        }
    }

    #[test]
    fn a_tally_without_its_ties_is_compared_with_the_games_that_have_a_winner() {
        let link = "HT,HH&coins=own&ties=draw";
        assert!(said(link, "6-4", false).contains("5/8 = 62.5%, ties aside"));
        assert!(said(link, "6-4-1", false).contains("65/121"));
    }

    #[test]
    fn hidden_answers_leave_only_what_the_class_found() {
        let expected = "1 pair played 8 games. HHH won 1, or 12.5%.\nEach dot is one pair’s share.";
        assert_eq!(said("HHH,THH", "1-7", true), expected);
    }

    #[test]
    fn the_key_gives_the_range_of_a_sheet() {
        let key = words(&answer_key(&race("HHH,THH")));
        assert!(
            key.contains("THH wins 17.5 on average, and on at least 95% of sheets from 14 to 20")
        );
    }
}
