//! The values through which a game's settings are varied.

use crate::exact::Fraction;
use crate::lang::rules::Rules;
use crate::link::{Parsed, diagnose};
use crate::present::number::grouped;

const MOST_AXES: usize = 2;
const MOST_POINTS: usize = 2_500;

/// A setting that has a range.
pub struct Axis {
    /// Its place among the settings.
    pub setting: usize,
    pub values: Vec<Fraction>,
}

/// Each setting that has a range, in the order written, if they are within the limits.
pub fn axes(rules: &Rules) -> Parsed<Vec<Axis>> {
    let (mut axes, mut points) = (Vec::new(), 1);
    for (place, setting) in rules.settings.iter().enumerate() {
        let Some(range) = &setting.range else { continue };
        let values: Vec<Fraction> = range.values().take(MOST_POINTS + 1).collect();
        points *= values.len();
        let refusal = if axes.len() == MOST_AXES {
            diagnose!("Only two settings can have a range. Take one of the ranges away.")
        } else if points > MOST_POINTS {
            diagnose!(
                "The ranges have more than {} points in all. Shorten one, or take longer steps with “by”.",
                grouped(MOST_POINTS)
            )
        } else {
            axes.push(Axis { setting: place, values });
            continue;
        };
        return Err(refusal.at(setting.span.range()));
    }
    Ok(axes)
}

/// Each way to take one value from every axis, with the last axis changing fastest.
pub fn points(axes: &[Axis]) -> Vec<Vec<&Fraction>> {
    let mut points = vec![Vec::new()];
    for axis in axes {
        let extended = |point: &Vec<_>| {
            axis.values.iter().map(|value| [&point[..], &[value]].concat()).collect::<Vec<_>>()
        };
        points = points.iter().flat_map(extended).collect();
    }
    points
}
