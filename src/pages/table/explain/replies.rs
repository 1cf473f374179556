//! The best reply to each opening: as a list, as a graph with its cycles, and by argument.

use num_traits::Zero;

use super::{REPLIER, Solved, some_of};
use crate::games::race::Coins;
use crate::games::table::{Matchups, OpeningRow};
use crate::present::chart::{Anchor, Drawing, Paint, Path, ring};
use crate::present::document::{Answer, Block, Chart, Colour, Span, Table, Text, text};
use crate::present::words;
use crate::present::words::Noun;

pub fn list(solved: &Solved) -> Vec<Block> {
    if solved.solution.best_openings.is_none() {
        return vec![Block::Note("There is no reply but a copy.".into())];
    }
    let note = "The odds are wins to losses, for the first reply named.";
    vec![Block::Table(table(solved)), Block::Note(note.into())]
}

fn table(solved: &Solved) -> Table {
    let line = |(index, row): (usize, &OpeningRow)| -> Option<Vec<Text>> {
        let &column = row.best_replies.first()?;
        let replies: Vec<String> =
            row.best_replies.iter().map(|&column| solved.reply(column)).collect();
        let wins =
            solved.table.race(&solved.openings[index], &solved.replies[column]).odds().ok()?.wins;
        let odds = match (wins[0].is_zero(), wins[1].is_zero()) {
            (_, true) => "never wins".to_owned(),
            (true, _) => "never loses".to_owned(),
            _ => words::odds(&(&wins[1] / &wins[0])),
        };
        Some(vec![
            Span::Link { label: solved.opening(index), link: solved.link(index, column) }.into(),
            some_of(&replies, " or "),
            Answer::chance(&wins[1]).into(),
            odds.into(),
        ])
    };
    let rows = solved.solution.rows.iter().enumerate().filter_map(line).collect();
    Table::new("Best replies", &["Opening", "Best reply", "Reply wins", "Odds"], rows)
        .named("replies")
}

pub fn cycles(solved: &Solved) -> Vec<Block> {
    const MOST_LISTED: usize = 4;
    let cycles = &solved.solution.cycles;
    if cycles.is_empty() {
        let reason = if solved.is_square() {
            "The best replies lead to an opening against which no reply ever wins, so there is \
             nothing to go round."
        } else {
            "A reply of another length is not an opening in this table, so best replies cannot \
             be followed round."
        };
        return vec![Block::Note(reason.into())];
    }
    let ring = |cycle: &Vec<usize>| {
        let round = cycle.iter().chain(&cycle[..1]);
        Text::joined(round.map(|&row| Span::Pattern(solved.opening(row)).into()), " → ")
    };
    let moral = if solved.solution.every_opening_can_be_beaten() {
        "As in rock, paper, scissors, every pattern can be beaten. Follow the best replies and \
         you go round:"
    } else {
        "Here some patterns cannot be beaten: even their best reply is not the favourite. Still, \
         follow the best replies and you go round:"
    };
    let mut blocks = vec![
        Block::Paragraph(moral.into()),
        Block::List(cycles.iter().take(MOST_LISTED).map(ring).collect()),
    ];
    if cycles.len() > MOST_LISTED {
        let more =
            Noun::new("more cycle", "more cycles").counted((cycles.len() - MOST_LISTED) as u64);
        blocks.push(Block::Note(format!("At least {more} can be found.").into()));
    }
    if let Some((drawing, caption)) = draw_graph(solved) {
        let data = Table { title: "The graph of best replies".to_owned(), ..table(solved) };
        blocks.push(Block::Chart(Chart { drawing, caption: caption.into(), data }));
    }
    blocks
}

/// An opening's row in the table, and the centre of its box about the origin.
type Seat = (usize, (f64, f64));

const MOST_NODES: usize = 16;
const LEAST_RADIUS: f64 = 130.0;
const NODE_HEIGHT: f64 = 28.0;

/// The whole graph if it fits, or else its shortest cycle if that does, with a caption.
fn draw_graph(solved: &Solved) -> Option<(Drawing, &'static str)> {
    let cycle = solved.solution.cycles.first().filter(|cycle| cycle.len() <= MOST_NODES)?;
    let rows = &solved.solution.rows;
    let (nodes, radius, caption) = if rows.len() > MOST_NODES {
        let caption = "Each arrow leads to a best reply. The whole graph is too large to draw, so \
                       this is its shortest cycle.";
        (racetrack(cycle), LEAST_RADIUS, caption)
    } else {
        let caption =
            "Each arrow leads from an opening to its best reply. The shortest cycle is in bold.";
        let in_one_ring = || on_a_ring(&beside_their_replies(solved), 1.0);
        let radius = (rows.len() as f64 * 11.5).max(LEAST_RADIUS);
        (spokes(solved, cycle).unwrap_or_else(in_one_ring), radius, caption)
    };
    let width = Drawing::widest(nodes.iter().map(|&(row, _)| solved.opening(row))) + 14.0;
    let reach = nodes.iter().fold((0.0, 0.0), |reach: (f64, f64), (_, (x, y))| {
        (reach.0.max(x.abs()), reach.1.max(y.abs()))
    });
    let centre = (reach.0 * radius + width / 2.0 + 2.0, reach.1 * radius + NODE_HEIGHT / 2.0 + 2.0);
    let placed = |(x, y): (f64, f64)| (centre.0 + x * radius, centre.1 + y * radius);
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
            let is_bold = next_in_cycle(row) == Some(reply);
            let (colour, paint) =
                if is_bold { (REPLIER, Paint::ThickLine) } else { (Colour::Muted, Paint::Line) };
            drawing.arrow([from, to].map(placed), (width, NODE_HEIGHT), bend, colour, paint);
        }
    }
    for &(row, at) in &nodes {
        let (x, y) = placed(at);
        let outline = Path::default().rounded((x, y), (width, NODE_HEIGHT), 8.0);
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
fn on_a_ring(rows: &[usize], radius: f64) -> Vec<Seat> {
    rows.iter().copied().zip(ring(rows.len(), radius)).collect()
}

/// Rows down the right and back up the left, which leaves room for long patterns.
fn racetrack(rows: &[usize]) -> Vec<Seat> {
    let down = rows.len().div_ceil(2);
    let place = |(index, &row): (usize, &usize)| {
        let (x, level) = if index < down { (0.55, index) } else { (-0.55, rows.len() - 1 - index) };
        (row, (x, (level as f64 - (down - 1) as f64 / 2.0) * 0.4))
    };
    rows.iter().enumerate().map(place).collect()
}

/// The cycle inside and the other openings outside, if each of those leads to a node of its own.
fn spokes(solved: &Solved, cycle: &[usize]) -> Option<Vec<Seat>> {
    let rows = &solved.solution.rows;
    let feeder = |&reply: &usize| {
        (0..rows.len()).find(|row| !cycle.contains(row) && rows[*row].best_replies == [reply])
    };
    let feeders: Vec<usize> = cycle.iter().map(feeder).collect::<Option<_>>()?;
    (2 * cycle.len() == rows.len())
        .then(|| [on_a_ring(cycle, 0.55), on_a_ring(&feeders, 1.25)].concat())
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

pub fn has_arguments(table: &Matchups) -> bool {
    (table.length, table.against, table.coins) == (3, 3, Coins::Shared)
        && table.source.is_fair_coin()
}

/// Each argument with the openings that it is about. Their mirror images follow by symmetry.
const ARGUMENTS: [(&[&str], &str); 3] = [
    (
        &["HHH"],
        "HHH must come at once, in the first three flips. After any tail, the first two heads in \
         a row complete THH, one flip too soon for HHH.",
    ),
    (
        &["HHT"],
        "HHT needs the first two flips to be heads, and then it cannot lose. Otherwise a tail \
         comes before the first HH, and completes THH.",
    ),
    (
        &["HTH", "HTT"],
        "Wait for a head, and call HHT’s chance x. Half the time another head follows, and HHT \
         cannot lose. Otherwise comes a tail, and the flip after it either wins for the opener \
         or leads back to where we began. So x = 1/2 + x/4.",
    ),
];

/// Penney's own game needs no equations: three short arguments cover all eight openings.
pub fn arguments(solved: &Solved) -> Vec<Block> {
    if !has_arguments(solved.table) {
        return Vec::new();
    }
    let rows = &solved.solution.rows;
    let matchup = |row: usize| {
        let column = rows[row].best_replies[0];
        let label = format!("{} beats {}", solved.reply(column), solved.opening(row));
        (
            Text::from(Span::Link { label, link: solved.link(row, column) }),
            rows[row].cells[column].fraction(),
        )
    };
    let argument = |(openings, reason): (&[&str], &str)| {
        let is_meant = |&row: &usize| openings.contains(&solved.opening(row).as_str());
        let meant: Vec<usize> = (0..rows.len()).filter(is_meant).collect();
        let claims = Text::list(meant.iter().map(|&row| matchup(row).0).collect(), " and ");
        // Swapping heads and tails turns the list of patterns back to front.
        let mirrored = meant.iter().map(|&row| matchup(rows.len() - 1 - row).0).collect();
        let chance = Answer::chance(&matchup(meant[0]).1);
        [
            Block::Paragraph(text!("{claims} with chance {chance}. {reason}", claims, chance)),
            Block::Note(text!(
                "With heads and tails swapped, {claims}.",
                claims = Text::list(mirrored, " and ")
            )),
        ]
    };
    ARGUMENTS.into_iter().flat_map(argument).collect()
}
