//! Boxes in layers, joined by labelled arrows.

mod geometry;
mod route;

use self::geometry::{Point, Rectangle, point};
use self::route::{Course, route};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::{Colour, Span, Table};

pub use route::Arrow;

/// The page stretches a drawing to fit, so a narrow one is padded to keep its letters in scale.
const NARROWEST: f64 = 400.0;
/// A wider drawing would be too small to read on a phone.
const WIDEST: f64 = 450.0;
const BOX_HEIGHT: f64 = 42.0;

#[derive(Clone, Copy, Debug)]
pub enum NodeStyle {
    Plain,
    Tinted(Colour),
    Solid(Colour),
}

/// A box with two lines of text.
#[derive(Debug)]
pub struct Node {
    pub title: String,
    pub detail: String,
    pub style: NodeStyle,
    /// How far along the diagram it stands, from the start.
    pub layer: usize,
    /// Where it stands within its layer, counted in boxes.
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
    pub row_gap: f64,
}

impl Diagram {
    pub const MOST_BOXES: usize = 24;
    const MOST_ARROWS: usize = 40;

    pub fn new(nodes: Vec<Node>, arrows: Vec<Arrow>) -> Self {
        Self { nodes, arrows, spots: Vec::new(), row_gap: 56.0 }
    }

    /// Whether it has few enough boxes and arrows to be followed.
    pub fn is_small(&self) -> bool {
        self.nodes.len() <= Self::MOST_BOXES && self.arrows.len() <= Self::MOST_ARROWS
    }

    /// The arrows as a table, with the `name` of the box that each leaves.
    pub fn arrow_table(&self, title: &str, name: impl Fn(&Node) -> &String) -> Table {
        let row = |Arrow { from, to, label }: &Arrow| {
            let to = Span::Pattern(self.nodes[*to].title.clone());
            vec![name(&self.nodes[*from]).as_str().into(), label.as_str().into(), to.into()]
        };
        Table::new(title, &["From", "On", "To"], self.arrows.iter().map(row).collect())
            .named("arrows")
    }

    pub fn draw(&self) -> Drawing {
        let boxes = self.boxes();
        self.draw_along(&boxes, &route(&boxes, &self.arrows))
    }

    /// The drawing, if it can be read on a phone and nothing in it runs into anything else.
    pub fn draw_if_clear(&self) -> Option<Drawing> {
        /// Beyond this, a phone shrinks the letters too far.
        const MOST_WIDTH: u32 = 520;
        if !self.is_small() {
            return None;
        }
        let boxes = self.boxes();
        let routes = route(&boxes, &self.arrows);
        let drawing = self.draw_along(&boxes, &routes);
        (drawing.width <= MOST_WIDTH && !has_collision(&boxes, &routes)).then_some(drawing)
    }

    fn draw_along(&self, boxes: &[Rectangle], routes: &[Course]) -> Drawing {
        let lines = routes.iter().flat_map(|route| &route.points).copied().map(Rectangle::at);
        let parts =
            lines.chain(routes.iter().map(|route| route.label)).chain(boxes.iter().copied());
        let extent = parts.fold(boxes[0], Rectangle::union).grown(5.0);
        let size = point(extent.size().x.max(NARROWEST), extent.size().y);
        let shift = size * 0.5 - extent.centre();

        let mut drawing = Drawing::new(size.x.ceil() as u32, size.y.ceil() as u32);
        for (arrow, route) in self.arrows.iter().zip(routes) {
            draw_arrow(&mut drawing, route, &arrow.label, shift);
        }
        let outline = |path: Path, &node: &usize| {
            path.rounded((boxes[node].centre() + shift).pair(), boxes[node].size().pair(), 9.0)
        };
        for (index, node) in self.nodes.iter().enumerate() {
            let centre = boxes[index].centre() + shift;
            node.draw(&mut drawing, outline(Path::default(), &index), centre);
        }
        for (name, nodes) in &self.spots {
            drawing.spots.push((name.clone(), nodes.iter().fold(Path::default(), outline)));
        }
        drawing
    }

    /// Sets each box level with those that lead to it, and then with those that it leads to. A
    /// tree comes out with every parent midway between its children.
    pub fn balance_rows(&mut self) {
        let layers = self.layers();
        for layer in 1..layers {
            self.align(layer, layer - 1);
        }
        for layer in (1..layers).rev() {
            self.align(layer - 1, layer);
        }
    }

    fn layers(&self) -> usize {
        self.nodes.iter().map(|node| node.layer + 1).max().unwrap_or(0)
    }

    fn align(&mut self, layer: usize, guide: usize) {
        let wish = |index: usize| {
            let onward = self
                .arrows
                .iter()
                .filter(|arrow| self.nodes[arrow.from].layer < self.nodes[arrow.to].layer);
            let ends = onward.flat_map(|arrow| [(arrow.from, arrow.to), (arrow.to, arrow.from)]);
            let guides =
                ends.filter(|&(near, far)| near == index && self.nodes[far].layer == guide);
            let rows: Vec<f64> = guides.map(|(_, far)| self.nodes[far].row).collect();
            let mean = rows.iter().sum::<f64>() / rows.len() as f64;
            (index, if rows.is_empty() { self.nodes[index].row } else { mean })
        };
        let members = (0..self.nodes.len()).filter(|&index| self.nodes[index].layer == layer);
        let mut wishes: Vec<(usize, f64)> = members.map(wish).collect();
        wishes.sort_by(|a, b| a.1.total_cmp(&b.1));
        let rows = spread(wishes.iter().map(|&(_, row)| row));
        for ((index, _), row) in wishes.iter().zip(rows) {
            self.nodes[*index].row = row;
        }
    }

    /// Layers run from left to right if they fit, and otherwise whichever way is narrower.
    fn boxes(&self) -> Vec<Rectangle> {
        let texts = self.nodes.iter().flat_map(|node| [&node.title, &node.detail]);
        let size = point(Drawing::widest(texts).max(38.0) + 16.0, BOX_HEIGHT);
        let label = Drawing::widest(self.arrows.iter().map(|arrow| &arrow.label)).min(40.0);
        let gaps = self.layers().saturating_sub(1).max(1) as f64;
        let least = if self.arrows.is_empty() { 10.0 } else { 26.0 + label };
        let gap = ((WIDEST - 30.0 - size.x) / gaps - size.x).clamp(least, least.max(self.row_gap));

        let place = |layer_step: Point, row_step: Point| -> Vec<Rectangle> {
            let centres =
                self.nodes.iter().map(|node| layer_step * node.layer as f64 + row_step * node.row);
            centres.map(|centre| Rectangle::around(centre, size)).collect()
        };
        let rows = self.nodes.iter().map(|node| node.row);
        let breadth = rows.clone().fold(0.0, f64::max) - rows.fold(0.0, f64::min);
        let abreast = (0.5 * WIDEST / breadth.max(1.0) - size.x)
            .clamp(0.8 * self.row_gap, 2.0 * self.row_gap);
        let across = place(point(size.x + gap, 0.0), point(0.0, size.y + self.row_gap));
        let down = place(point(0.0, size.y + 0.8 * self.row_gap), point(size.x + abreast, 0.0));
        let width =
            |boxes: &[Rectangle]| boxes.iter().copied().fold(boxes[0], Rectangle::union).size().x;
        let stays_across = self.arrows.is_empty() || width(&across) <= WIDEST.max(width(&down));
        if stays_across { across } else { down }
    }
}

impl Node {
    /// A box that has yet to be placed.
    pub fn new(title: String, detail: String, style: NodeStyle) -> Self {
        Self { title, detail, style, layer: 0, row: 0.0 }
    }

    fn draw(&self, drawing: &mut Drawing, outline: Path, centre: Point) {
        match self.style {
            NodeStyle::Plain => drawing.path(outline, Colour::Muted, Paint::Line),
            NodeStyle::Tinted(colour) => {
                drawing.path(outline.clone(), colour, Paint::Tint);
                drawing.path(outline, colour, Paint::ThickLine);
            }
            NodeStyle::Solid(colour) => drawing.path(outline, colour, Paint::Fill),
        }
        let colour =
            if matches!(self.style, NodeStyle::Solid(_)) { Colour::Paper } else { Colour::Text };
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
    drawing.line(&[tip, base + wing, base - wing].map(Point::pair), Colour::Muted, Paint::Fill);
    drawing.bold_label((route.label.centre() + shift).pair(), label, Colour::Text, Anchor::Middle);
}

/// Whether any label or line touches a box or a label that it should not.
fn has_collision(boxes: &[Rectangle], routes: &[Course]) -> bool {
    let touches = |route: &Course, area: Rectangle| {
        (area != route.label && area.meets(route.label))
            || route.points.iter().any(|&at| area.contains(at))
    };
    let labels = routes.iter().map(|route| route.label);
    let mut areas = labels.chain(boxes.iter().map(|area| area.grown(-2.0)));
    areas.any(|area| routes.iter().any(|route| touches(route, area)))
}

/// The rows nearest to these rising wishes that are at least 1 apart, by pooling neighbours that
/// are too close.
fn spread(wishes: impl Iterator<Item = f64>) -> Vec<f64> {
    // Each pool has its first row and its size.
    let mut pools: Vec<(f64, u32)> = Vec::new();
    for wish in wishes {
        let (mut first, mut size) = (wish, 1);
        while let Some((earlier, count)) =
            pools.pop_if(|&mut (row, count)| row + f64::from(count) > first)
        {
            let share = f64::from(size) / f64::from(size + count);
            first = earlier + (first - f64::from(count) - earlier) * share;
            size += count;
        }
        pools.push((first, size));
    }
    pools
        .into_iter()
        .flat_map(|(first, size)| (0..size).map(move |k| first + f64::from(k)))
        .collect()
}
