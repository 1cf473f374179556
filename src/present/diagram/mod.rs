//! Boxes in layers, joined by labelled arrows.

mod geometry;
mod layout;
mod route;

use self::geometry::{Point, Rectangle, point};
use self::route::{Course, route};
use super::chart::{Anchor, Drawing, Paint, Path};
use super::document::Colour;
pub use route::Arrow;

/// The page stretches a drawing to fit, so a narrow one is padded to keep its letters in scale.
const NARROWEST: f64 = 400.0;

#[derive(Clone, Copy, Debug)]
pub enum Look {
    Plain,
    Tinted(Colour),
    Solid(Colour),
}

#[derive(Debug)]
pub struct Node {
    pub title: String,
    pub detail: String,
    pub look: Look,
    pub layer: usize,
    pub row: f64,
}

/// There must be at least one node.
#[derive(Debug)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
    /// Each name that the page can light up, with its nodes.
    pub spots: Vec<(String, Vec<usize>)>,
    /// The room between rows.
    pub air: f64,
}

impl Diagram {
    pub fn draw(&self) -> Drawing {
        let boxes = self.boxes();
        let routes = route(&boxes, &self.arrows);
        let lines = routes.iter().flat_map(|route| &route.points).copied().map(Rectangle::at);
        let parts =
            lines.chain(routes.iter().map(|route| route.label)).chain(boxes.iter().copied());
        let extent = parts.fold(boxes[0], Rectangle::union).grown(5.0);
        let size = point(extent.size().x.max(NARROWEST), extent.size().y);
        let shift = size * 0.5 - extent.centre();

        let mut drawing = Drawing::new(size.x.ceil() as u32, size.y.ceil() as u32);
        for (arrow, route) in self.arrows.iter().zip(&routes) {
            draw_arrow(&mut drawing, route, &arrow.label, shift);
        }
        let outline = |path: Path, &node: &usize| {
            path.rounded((boxes[node].centre() + shift).pair(), boxes[node].size().pair(), 9.0)
        };
        for (index, node) in self.nodes.iter().enumerate() {
            node.draw(
                &mut drawing,
                outline(Path::default(), &index),
                boxes[index].centre() + shift,
            );
        }
        for (name, nodes) in &self.spots {
            drawing.spots.push((name.clone(), nodes.iter().fold(Path::default(), outline)));
        }
        drawing
    }
}

impl Node {
    fn draw(&self, drawing: &mut Drawing, outline: Path, centre: Point) {
        match self.look {
            Look::Plain => drawing.path(outline, Colour::Muted, Paint::Line),
            Look::Tinted(colour) => {
                drawing.path(outline.clone(), colour, Paint::Tint);
                drawing.path(outline, colour, Paint::ThickLine);
            }
            Look::Solid(colour) => drawing.path(outline, colour, Paint::Fill),
        }
        let colour = if matches!(self.look, Look::Solid(_)) { Colour::Paper } else { Colour::Text };
        drawing.bold_label((centre.x, centre.y - 8.0), &self.title, colour, Anchor::Middle);
        drawing.label((centre.x, centre.y + 9.0), &self.detail, colour, Anchor::Middle);
    }
}

fn draw_arrow(drawing: &mut Drawing, route: &Course, label: &str, shift: Point) {
    let [start, first, second, tip] = route.curve.0.map(|at| at + shift);
    let line = Path::through(&[start.pair()])
        .then('C', &[first.x, first.y, second.x, second.y, tip.x, tip.y]);
    drawing.path(line, Colour::Muted, Paint::Line);
    // The head lies along the last stretch of the line, which on a tight bend is not its tangent.
    let back = (route.points[route.points.len().saturating_sub(3)] + shift - tip).unit();
    let (base, wing) = (tip + back * 9.0, back.turned() * 4.0);
    let head = Path::through(&[tip, base + wing, base - wing].map(Point::pair));
    drawing.path(head, Colour::Muted, Paint::Fill);
    drawing.bold_label((route.label.centre() + shift).pair(), label, Colour::Text, Anchor::Middle);
}

#[cfg(test)]
impl Diagram {
    /// How many labels and lines touch a box or a label that they should not.
    pub fn collisions(&self) -> usize {
        let boxes = self.boxes();
        let routes = route(&boxes, &self.arrows);
        let labels = routes.iter().map(|route| route.label);
        let areas: Vec<Rectangle> =
            labels.chain(boxes.iter().map(|area| area.grown(-2.0))).collect();
        let touches = |route: &Course, area: Rectangle| {
            (area != route.label && area.meets(route.label))
                || route.points.iter().any(|&at| area.contains(at))
        };
        routes.iter().map(|route| areas.iter().filter(|&&area| touches(route, area)).count()).sum()
    }
}
