//! The chart of the final lead.

use super::Contest;
use crate::games::fixed_length::{Leads, TIE, outcome};
use crate::present::chart::{Chart, Paint, Plot, Scale, Units};
use crate::present::document::{Ink, Table, Text, text};
use crate::present::number::fixed;

/// A bar lower than this share of the tallest would not be seen.
const VISIBLE: f64 = 1e-3;

impl Contest {
    /// `mirrored` adds the outline with the sides swapped, which shows a slight lopsidedness.
    pub fn lead_chart(self, leads: &Leads, mirrored: bool) -> Chart {
        let tallest = leads.chances.iter().copied().fold(0.0, f64::max);
        let visible: Vec<(i64, f64)> =
            leads.each().filter(|&(_, chance)| chance >= tallest * VISIBLE).collect();
        let (mut low, mut high) =
            visible.iter().fold((-1, 1), |(low, high), &(lead, _)| (lead.min(low), lead.max(high)));
        if mirrored {
            (low, high) = (low.min(-high), high.max(-low));
        }

        let [first, second] = self.names;
        let title = format!("{first}’s lead over {second}, in {}", self.point.many);
        let x = Scale::new(low as f64 - 0.5, high as f64 + 0.5, Units::Count);
        let mut plot =
            Plot::new(x, &title, Scale::new(0.0, (tallest * 1.1).min(1.0), Units::Percent));
        for side in [1, TIE, 0] {
            let (key, ink) = match self.names.get(side) {
                Some(name) => (format!("{name} wins"), Ink::Player(side)),
                None => ("Tie".to_owned(), Ink::Muted),
            };
            let bars = visible.iter().filter(|&&(lead, _)| outcome(lead) == side);
            let bars: Vec<_> = bars.map(|&(lead, chance)| (lead as f64, 0.0, chance)).collect();
            plot.bars(&bars, 1.0, ink, Paint::Fill);
            plot.key(&key, ink);
        }

        let mut caption = text!(
            "The chance of each final lead. {second} wins to the left of 0, and {first} to the \
             right.",
            first = self.player(0),
            second = self.player(1)
        );
        if mirrored {
            let outline = visible.iter().map(|&(lead, chance)| (-lead as f64, chance));
            plot.trace(&outline.collect::<Vec<_>>(), Ink::Text, Paint::Dashes);
            caption =
                Text::sentences([caption, text!("The dashed line is the same shape in a mirror.")]);
        }

        let rows = leads
            .each()
            .map(|(lead, chance)| vec![Text::from(lead.to_string()), Text::from(fixed(chance, 6))]);
        let data = Table::new(&title, &["Lead", "Chance, to six places"], rows.collect());
        Chart { drawing: plot.finish(), caption, data }
    }
}
