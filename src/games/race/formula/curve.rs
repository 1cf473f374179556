//! The chances in floats, by the elimination of Grassmann, Taksar and Heyman.
//!
//! A long pattern is so rare that 1 less the chance of staying put would round to nothing. So the
//! chance of leaving is found by adding up the ways out, and nothing is ever subtracted.

use super::CoinRace;

#[derive(Clone, Debug, PartialEq)]
pub struct CurvePoint {
    pub p: f64,
    /// Each player's chance to win outright.
    pub wins: Vec<f64>,
}

impl CoinRace {
    /// At the curve's ends the rarest pattern has a chance of 10⁻²³⁰, which a float still holds.
    const CURVE_STEPS: usize = 200;

    /// The chances at evenly spaced values of `p`, short of 0 and 1.
    pub fn curve(&self) -> Vec<CurvePoint> {
        (1..Self::CURVE_STEPS)
            .map(|step| step as f64 / Self::CURVE_STEPS as f64)
            .map(|p| CurvePoint { p, wins: self.wins_at(p) })
            .collect()
    }

    fn wins_at(&self, p: f64) -> Vec<f64> {
        // A row holds the chance of going to each node, and then to a trap where no game ends.
        let trap = self.start() + self.positions.len();
        let mut rows = vec![vec![0.0; trap + 1]; self.positions.len()];
        for (row, position) in rows.iter_mut().zip(&self.positions) {
            row[position.next[0]] += p;
            row[position.next[1]] += 1.0 - p;
        }
        let mut exits = Vec::new();
        while let Some(row) = rows.pop() {
            let node = self.start() + rows.len();
            let leaving = row[..node].iter().sum::<f64>() + row[trap];
            let trapped = if leaving > 0.0 { row[trap] / leaving } else { 1.0 };
            exits = row;
            exits.truncate(node);
            for exit in exits.iter_mut().filter(|exit| **exit > 0.0) {
                *exit /= leaving;
            }
            // Whatever led to this position now leads straight to its exits. Even by way of the
            // positions that are already gone, nothing before its parent leads to it.
            let parent = self.positions[rows.len()].parent;
            for row in &mut rows[parent..] {
                let arriving = row[node];
                row[trap] += arriving * trapped;
                for (chance, exit) in row.iter_mut().zip(&exits) {
                    *chance += arriving * exit;
                }
            }
        }
        exits[..self.players].to_vec()
    }
}
