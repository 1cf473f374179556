//! Finds a rule that names a best option in every position.

use super::Decision;
use super::feature::Feature;
use crate::present::words::capitalised;

impl Decision {
    pub(super) fn rule_in_words(&self) -> Option<String> {
        if !self.is_complete {
            return None;
        }
        if self.rulings.iter().all(|ruling| ruling.is_any) {
            return Some("Every option is as good as any other.".to_owned());
        }
        if self.has_stand_ins {
            return None;
        }
        let mut always = None;
        for ruling in &self.rulings {
            narrow(&mut always, &ruling.best);
        }
        if let Some(&option) = always?.first() {
            let advice = self.command(option);
            let advice = if self.states.len() > 1 { format!("always {advice}") } else { advice };
            return Some(capitalised(&advice) + ".");
        }
        self.features.iter().find_map(|feature| self.threshold(feature))
    }

    /// The lowest threshold with one option that is always best from there up, and one below.
    fn threshold(&self, feature: &Feature) -> Option<String> {
        let mut by_level = vec![None; feature.levels.len()];
        for (row, &ruling) in self.ruling_of.iter().enumerate() {
            narrow(&mut by_level[feature.at(row)], &self.rulings[ruling as usize].best)?;
        }
        let first_so_far = |shared: &mut _, best: &Vec<usize>| narrow(shared, best);
        // What is best in all of the lowest so many levels, and of the highest.
        let lowest: Vec<_> = by_level.iter().flatten().scan(None, first_so_far).collect();
        let highest: Vec<_> = by_level.iter().flatten().rev().scan(None, first_so_far).collect();
        feature.levels.iter().enumerate().find_map(|(place, level)| {
            let below = lowest.get(place.checked_sub(1).filter(|_| level.is_threshold)?)?;
            let above = highest.get(feature.levels.len() - 1 - place)?;
            Some(format!(
                "{} when {} is {} or more; otherwise {}.",
                capitalised(&self.command(*above)),
                feature.name,
                level.kept,
                self.command(*below)
            ))
        })
    }

    /// `hold`, or `choose 2`.
    fn command(&self, option: usize) -> String {
        let option = &self.options[option];
        if option.is_text { option.label.clone() } else { format!("choose {}", option.label) }
    }
}

/// Keeps the shared options that are among these too, and gives the first. `None` has every option.
fn narrow(shared: &mut Option<Vec<usize>>, best: &[usize]) -> Option<usize> {
    let shared = shared.get_or_insert_with(|| best.to_vec());
    shared.retain(|option| best.binary_search(option).is_ok());
    shared.first().copied()
}
