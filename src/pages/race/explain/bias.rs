//! A race on one shared coin, as the chance `p` of heads changes.

use std::iter;

use num_traits::{One, Signed, Zero};

use super::favourite;
use super::play::bias_spot_name;
use crate::chance::Source;
use crate::exact::{Polynomial, Root, fraction};
use crate::games::race::Race;
use crate::games::race::formula::{CoinRace, CurvePoint, Even, FormulaError, Ratio};
use crate::link::Settings;
use crate::pages::race::link::RaceSettings;
use crate::present::chart::{Plot, Scale, Units};
use crate::present::document::{
    Answer, Block, Chart, Colour, Math, SectionContent, Span, Table, Text, player_name, text,
};
use crate::present::number::{Decimal, approximate_percent};

pub fn curves(race: &Race) -> Option<Block> {
    let curve = CoinRace::new(race)?.curve();
    let axis = Scale::new(0.0, 1.0, Units::Percent);
    let mut plot = Plot::new(axis, "Chance p of heads", axis);
    let wins = |player| {
        (Colour::Player(player), curve.iter().map(|point| (point.p, point.wins[player])).collect())
    };
    plot.curves(&(0..race.players()).map(wins).collect::<Vec<_>>());
    for player in 0..race.players() {
        plot.key(player_name(player), Colour::Player(player));
    }
    let nearest_percent = |point: &CurvePoint| (100.0 * point.p).round() as u8;
    let is_whole =
        |point: &&CurvePoint| (100.0 * point.p - f64::from(nearest_percent(point))).abs() < 0.01;
    let mut rows = Vec::new();
    for point in curve.iter().filter(is_whole) {
        plot.cursor(bias_spot_name(nearest_percent(point)), point.p, &point.wins);
        let cells = iter::once(format!("{:.2}", point.p))
            .chain(point.wins.iter().copied().map(approximate_percent));
        rows.push(cells.map(Text::from).collect());
    }
    let columns: Vec<&str> = iter::once("p").chain((0..race.players()).map(player_name)).collect();
    let data = Table::new("Each player’s chance against the chance of heads", &columns, rows);
    Some(Block::Chart(Chart {
        drawing: plot.finish(),
        caption: text!("Each player’s chance to win outright."),
        data,
    }))
}

/// The exact chances when heads comes up `percent` times in 100.
pub fn reading(race: &Race, percent: u8) -> Option<Block> {
    let race = Race { source: Source::coin(&fraction(percent, 100)).ok()?, ..race.clone() };
    let odds = race.odds().ok()?;
    let players = (0..race.players()).map(Span::player).zip(&odds.wins);
    let others = [("Tie", &odds.tie), ("Never ends", &odds.never)].into_iter();
    let others = others
        .filter(|(_, chance)| !chance.is_zero())
        .map(|(name, chance)| (Span::strong(name), chance));
    let shares = players.chain(others).map(|(name, chance)| {
        text!("{name}\u{A0}{chance}", name, chance = Answer::chance_and_percent(chance))
    });
    let link = Span::Link {
        label: format!("Race\u{A0}at\u{A0}{percent}%\u{A0}heads"),
        link: RaceSettings::of(race).link(),
    };
    Some(Block::Paragraph(text!("{shares}. {link}", shares = Text::joined(shares, ", "), link)))
}

pub fn formula(race: &Race) -> SectionContent {
    let without =
        |blocks| SectionContent { subtitle: "the chances at every bias".to_owned(), blocks };
    let formula = match CoinRace::new(race).map(|race| race.formula()) {
        Some(Ok(formula)) => formula,
        Some(Err(FormulaError::TooLong { asked, limit })) => {
            return without(vec![Block::Note(text!(
                "The formula in p is left out: a pattern has {asked} symbols, and the limit is \
                 {limit}."
            ))]);
        }
        Some(Err(FormulaError::NotTwoPlayers { .. })) | None => return without(Vec::new()),
    };
    let mut blocks = vec![Block::Paragraph(text!(
        "For any {p} between 0 and 1, in lowest terms:",
        p = Math::name("p")
    ))];
    let tie = (!formula.tie.numerator.is_zero()).then_some(("Tie", &formula.tie));
    for (name, chance) in (0..).map(player_name).zip(&formula.wins).chain(tie) {
        blocks.push(Block::Formula(Math::equation([Math::name(name), ratio(chance)])));
    }
    let subtitle = match &formula.even {
        Even::Everywhere => text!("the game is even whatever the bias"),
        Even::At(roots) if roots.is_empty() => {
            let half = fraction(1, 2);
            let at_a_half = formula
                .wins
                .each_ref()
                .map(|win| win.numerator.at(&half) / win.denominator.at(&half));
            text!(
                "{leader} is ahead whatever the bias",
                leader = Span::player(favourite(race, |player| &at_a_half[player]))
            )
        }
        Even::At(roots) => text!(
            "the game is even at {roots}",
            roots = Text::list(roots.iter().map(root).collect(), " and ")
        ),
    };
    blocks.push(Block::Paragraph(text!("So {finding}.", finding = subtitle.clone())));
    SectionContent { subtitle: subtitle.to_string(), blocks }
}

fn root(root: &Root) -> Text {
    let p = Math::name("p");
    match root {
        Root::Rational(value) => {
            text!("{p}\u{A0}=\u{A0}{value}", p, value = Answer::custom(value, value.to_string()))
        }
        Root::Irrational { low, .. } => {
            text!("{p}\u{A0}≈\u{A0}{value}", p, value = Decimal::to_places(low, 6).unmarked())
        }
    }
}

fn ratio(Ratio { numerator, denominator }: &Ratio) -> Math {
    if *denominator == Polynomial::new([1]) {
        polynomial(numerator)
    } else {
        polynomial(numerator).over(polynomial(denominator))
    }
}

/// In rising powers of `p`.
fn polynomial(polynomial: &Polynomial) -> Math {
    let mut row = Vec::new();
    for (power, factor) in
        polynomial.coefficients().iter().enumerate().filter(|(_, factor)| !factor.is_zero())
    {
        if factor.is_negative() || !row.is_empty() {
            row.push(Math::Operator(if factor.is_negative() { '−' } else { '+' }));
        }
        if power == 0 || !factor.magnitude().is_one() {
            row.push(Math::number(factor.magnitude()));
        }
        match power {
            0 => {}
            1 => row.push(Math::name("p")),
            _ => row.push(Math::name("p").power(Math::number(power))),
        }
    }
    if row.len() > 1 { Math::Row(row) } else { row.pop().unwrap_or_else(|| Math::number(0)) }
}
