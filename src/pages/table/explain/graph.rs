//! Draws an arrow from each opening to its best replies.

use super::{REPLIER, Solved};
use crate::present::chart::graph::{Point, arrow, leave};
use crate::present::chart::{Anchor, Drawing, Paint, Path, graph};
use crate::present::document::Colour;

const MOST_NODES: usize = 16;
const LEAST_RADIUS: f64 = 130.0;
const NODE_HEIGHT: f64 = 28.0;

/// The whole graph if it fits, or else its shortest cycle if that does, with a caption.
pub(super) fn draw(solved: &Solved) -> Option<(Drawing, &'static str)> {
    let cycle = solved.solution.cycles.first().filter(|cycle| cycle.len() <= MOST_NODES)?;
    let rows = &solved.solution.rows;
    let (nodes, caption) = if rows.len() > MOST_NODES {
        (
            racetrack(cycle),
            "Each arrow leads to a best reply. The whole graph is too large to draw, so this is its shortest cycle.",
        )
    } else {
        let nodes =
            spokes(solved, cycle).unwrap_or_else(|| ring(&beside_their_replies(solved), 1.0));
        (
            nodes,
            "Each arrow leads from an opening to its best reply. The shortest cycle is in bold.",
        )
    };

    let width =
        nodes.iter().map(|&(row, _)| Drawing::text_width(&solved.opening(row))).fold(0.0, f64::max)
            + 14.0;
    let radius = if rows.len() > MOST_NODES {
        LEAST_RADIUS
    } else {
        (rows.len() as f64 * 11.5).max(LEAST_RADIUS)
    };
    let reach = nodes
        .iter()
        .fold((0.0, 0.0), |reach: Point, (_, (x, y))| (reach.0.max(x.abs()), reach.1.max(y.abs())));
    let centre = (reach.0 * radius + width / 2.0 + 2.0, reach.1 * radius + NODE_HEIGHT / 2.0 + 2.0);
    let placed = |(x, y): Point| (centre.0 + x * radius, centre.1 + y * radius);
    let mut drawing = Drawing::new((2.0 * centre.0) as u32, (2.0 * centre.1) as u32);

    let next_in_cycle =
        |row| Some(cycle[(cycle.iter().position(|&on| on == row)? + 1) % cycle.len()]);
    for &(row, from) in &nodes {
        for &(reply, to) in nodes.iter().filter(|(reply, _)| rows[row].best_replies.contains(reply))
        {
            // An arrow between two nodes on the rim bends inwards, clear of those between them.
            let is_chord = [from, to].iter().all(|(x, y)| (x.hypot(*y) - 1.0).abs() < 1e-9);
            let pull = if is_chord { 0.55 } else { 1.0 };
            let bend = placed((from.0.midpoint(to.0) * pull, from.1.midpoint(to.1) * pull));
            let ends = [from, to].map(|end| leave(placed(end), bend, (width, NODE_HEIGHT)));
            let is_bold = next_in_cycle(row) == Some(reply);
            let (colour, paint) =
                if is_bold { (REPLIER, Paint::ThickLine) } else { (Colour::Muted, Paint::Line) };
            arrow(&mut drawing, ends, bend, colour, paint);
        }
    }
    for &(row, at) in &nodes {
        let (x, y) = placed(at);
        let corner = (x - width / 2.0, y - NODE_HEIGHT / 2.0);
        let outline = Path::default().rounded(corner, (width, NODE_HEIGHT), 8.0);
        drawing.path(outline.clone(), Colour::Paper, Paint::Fill);
        if cycle.contains(&row) {
            drawing.path(outline.clone(), REPLIER, Paint::Tint);
            drawing.path(outline, REPLIER, Paint::ThickLine);
            drawing.bold_label((x, y), &solved.opening(row), Colour::Text, Anchor::Middle);
        } else {
            drawing.path(outline, Colour::Muted, Paint::Line);
            drawing.label((x, y), &solved.opening(row), Colour::Text, Anchor::Middle);
        }
    }
    Some((drawing, caption))
}

/// Rows spread evenly round a circle about the origin.
fn ring(rows: &[usize], radius: f64) -> Vec<(usize, Point)> {
    rows.iter().copied().zip(graph::ring(rows.len(), radius)).collect()
}

/// Rows down the right and back up the left, which leaves room for long patterns.
fn racetrack(rows: &[usize]) -> Vec<(usize, Point)> {
    let down = rows.len().div_ceil(2);
    let place = |(index, &row): (usize, &usize)| {
        let (x, level) = if index < down { (0.55, index) } else { (-0.55, rows.len() - 1 - index) };
        (row, (x, (level as f64 - (down - 1) as f64 / 2.0) * 0.4))
    };
    rows.iter().enumerate().map(place).collect()
}

/// The cycle inside and the other openings outside, if each of those leads to a node of its own.
fn spokes(solved: &Solved, cycle: &[usize]) -> Option<Vec<(usize, Point)>> {
    let rows = &solved.solution.rows;
    let feeder = |&reply: &usize| {
        (0..rows.len()).find(|row| !cycle.contains(row) && rows[*row].best_replies == [reply])
    };
    let feeders: Vec<usize> = cycle.iter().map(feeder).collect::<Option<_>>()?;
    (2 * cycle.len() == rows.len()).then(|| [ring(cycle, 0.55), ring(&feeders, 1.25)].concat())
}

/// Every row, in an order that puts each next to a best reply to it where it can.
fn beside_their_replies(solved: &Solved) -> Vec<usize> {
    let rows = &solved.solution.rows;
    let mut order = Vec::new();
    for &row in solved.solution.cycles.iter().flatten() {
        if !order.contains(&row) {
            order.push(row);
        }
    }
    // Each pass places the rows whose best reply has been placed.
    for _ in rows {
        for (index, row) in rows.iter().enumerate() {
            let reply = order.iter().position(|placed| row.best_replies.contains(placed));
            if let Some(place) = reply.filter(|_| !order.contains(&index)) {
                order.insert(place, index);
            }
        }
    }
    order
}
