//! The jobs of a sweep.

use serde::de::DeserializeOwned;

use super::answered::Answered;
use super::job::{Reply, Request, Respond, decode};
use crate::exact::Fraction;
use crate::explain::study::Study;
use crate::link::sweep::{Focus, Sweep, ranges_of};
use crate::link::{Draft, Settings};
use crate::present::document::Block;
use crate::present::point::Point;

type Serve = fn(&[u8], Respond) -> Option<()>;

/// Gives the job for the point with these values, or the gap that it leaves.
pub type PointRequest = fn(&Sweep, &[Fraction]) -> Result<Request<Point>, Point>;

pub fn point_request<S: Settings + Answered>(
    sweep: &Sweep,
    place: &[Fraction],
) -> Result<Request<Point>, Point> {
    let settings: S = sweep.settings_at(place).map_err(Point::gap)?;
    let request = settings.point(Study::milliseconds_each(sweep));
    request.ok_or_else(|| Point::gap("It has no answer.".to_owned()))
}

/// What a valid draft's sweep finds, and the table of its points. This thread serves the requests
/// that the page would send its workers, so the two agree.
pub fn study_here<S: Settings + Answered>(draft: &Draft, serve: Serve) -> Vec<Block> {
    let Ok(settings) = S::read(draft) else { return Vec::new() };
    let ranges = ranges_of(&settings, draft).unwrap_or_default();
    if ranges.is_empty() {
        return Vec::new();
    }
    let focus = Focus::read(draft).unwrap_or_default();
    let mut study = Study::new(Sweep::new(&settings, &ranges));
    loop {
        let Some(trial) = study.wanted(&focus).next() else { break };
        let point = point_request::<S>(&study.sweep, &study.place_of(&trial))
            .map_or_else(|gap| gap, |request| output(&request, serve));
        study.record(trial, point);
    }
    let names: Vec<&str> = study.sweep.axes.iter().map(|axis| axis.name.as_str()).collect();
    let mut blocks = vec![Block::Heading(format!("Varying {}", names.join(" and ")))];
    blocks.extend(study.findings(&focus));
    if let [(number, _)] = &ranges[..]
        && let Some(request) = settings.formula(number)
    {
        blocks.extend(output(&request, serve).blocks);
    }
    blocks.push(Block::Table(study.table()));
    blocks
}

fn output<O: DeserializeOwned>(request: &Request<O>, serve: Serve) -> O {
    let mut reply = Vec::new();
    serve(&request.bytes, &mut |bytes| reply = bytes);
    let output = match decode(&reply) {
        Some(Reply::Output(bytes)) => decode(bytes),
        _ => None,
    };
    output.expect("one build wrote it and reads it")
}
