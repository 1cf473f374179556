//! What the pages of streaks, scores and cards say alike.

use num_traits::{One, Zero};

use crate::exact::Fraction;
use crate::games::fixed_length::{LeadOdds, Leads, TIE, outcome};
use crate::present::chart::{Paint, Plot, Scale, Units};
use crate::present::contest::Contest;
use crate::present::document::{Answer, Chart, Colour, Pace, Span, Summary, Table, Text, text};
use crate::present::names::Names;
use crate::present::words::Noun;

/// The words for a game in which the higher of two scores wins.
#[derive(Clone, Debug)]
pub struct Scoring {
    pub names: Names,
    /// What a match earns.
    pub point: Noun,
    pub game: Noun,
}

impl Scoring {
    /// `length` is the number of symbols in a game.
    pub fn summary(&self, odds: &LeadOdds, length: usize) -> Summary {
        let LeadOdds { wins, tie } = odds;
        let contest = Contest { names: &self.names, wins, tie, never: &Fraction::zero() };
        let mut summary = contest.summary(self.game, Pace::Flips(length as f64));
        // These games always end, so they have no outcome for one that does not.
        summary.outcomes.truncate(TIE + 1);
        summary.remark = match wins.iter().position(Zero::is_zero) {
            _ if tie.is_one() => text!("Neither can finish ahead."),
            _ if wins[0] == wins[1] => text!("Neither has an edge."),
            Some(loser) => {
                let [favourite, other] = [1 - loser, loser].map(|player| self.names.strong(player));
                text!("Bet on {favourite}: {other} cannot win.", favourite, other)
            }
            None => summary.remark,
        };
        summary
    }

    /// Each player's mean score, in a sentence.
    pub fn means(&self, means: &[Fraction; 2]) -> Text {
        let [first_mean, second_mean] = means.each_ref().map(|mean| {
            text!(
                "{mean} {points}",
                mean = Answer::quantity(mean),
                points = self.point.agreeing(mean.is_one())
            )
        });
        if means[0] == means[1] {
            return text!("On average both get the same: {first_mean}.", first_mean);
        }
        let [first, second] = [0, 1].map(|player| self.names.strong(player));
        text!(
            "On average {first} gets {first_mean} and {second} gets {second_mean}.",
            first,
            first_mean,
            second,
            second_mean
        )
    }

    /// The chart of the final lead.
    ///
    /// `mirrored` adds the outline with the sides swapped, which shows a slight lopsidedness.
    pub fn lead_chart(&self, leads: &Leads, mirrored: bool) -> Chart {
        /// A bar lower than this share of the tallest would not be seen.
        const VISIBLE: f64 = 1e-3;
        let tallest = leads.chances.iter().copied().fold(0.0, f64::max);
        let visible: Vec<(i64, f64)> =
            leads.each().filter(|&(_, chance)| chance >= tallest * VISIBLE).collect();
        let (mut low, mut high) =
            visible.iter().fold((-1, 1), |(low, high), &(lead, _)| (lead.min(low), lead.max(high)));
        if mirrored {
            (low, high) = (low.min(-high), high.max(-low));
        }

        let (first, second) = (&self.names[0], &self.names[1]);
        let title = format!("{first}’s lead over {second}, in {}", self.point.many);
        let x = Scale::new(low as f64 - 0.5, high as f64 + 0.5, Units::Count);
        let mut plot =
            Plot::new(x, &title, Scale::new(0.0, (tallest * 1.1).min(1.0), Units::Percent));
        for side in [1, TIE, 0] {
            let (key, colour) = match self.names.all().get(side) {
                Some(name) => (format!("{name} wins"), Colour::Player(side)),
                None => ("Tie".to_owned(), Colour::Muted),
            };
            let bars = visible.iter().filter(|&&(lead, _)| outcome(lead) == side);
            let bars: Vec<_> = bars.map(|&(lead, chance)| (lead as f64, 0.0, chance)).collect();
            plot.bars(&bars, 1.0, colour, Paint::Fill);
            plot.key(&key, colour);
        }

        let mut caption = text!(
            "The chance of each final lead. {second} wins to the left of 0, and {first} to the \
             right.",
            first = self.names.strong(0),
            second = self.names.strong(1)
        );
        if mirrored {
            let outline = visible.iter().map(|&(lead, chance)| (-lead as f64, chance));
            plot.trace(&outline.collect::<Vec<_>>(), Colour::Text, Paint::Dashes);
            caption =
                Text::sentences([caption, text!("The dashed line is the same shape in a mirror.")]);
        }

        let rows =
            leads.each().filter(|&(_, chance)| chance >= 0.000_000_5).map(|(lead, chance)| {
                vec![Text::from(lead.to_string()), Span::to_six_places(chance).into()]
            });
        let columns = [&*format!("{first}’s lead"), "Chance, rounded"];
        let data = Table::new(&title, &columns, rows.collect()).named("distribution");
        Chart { drawing: plot.finish(), caption, data }
    }
}
