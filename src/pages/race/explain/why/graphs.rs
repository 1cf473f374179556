//! A race's states as boxes and arrows.

use super::solved::Solved;
use crate::chance::{Source, Symbol};
use crate::games::race::{Ending, Flip, Position, Race, Referee};
use crate::pages::race::explain::play::spot_name;
use crate::pattern::{Automaton, AutomatonStep, StateId};
use crate::present::diagram::{Arrow, Diagram, Look, Node};
use crate::present::document::{Colour, player_name};

/// Every state and ending, with every way between them.
pub fn whole(solved: &Solved) -> Diagram {
    let Solved { race, working, .. } = solved;
    let mut flips: Vec<Flip> = working.positions.iter().copied().map(Flip::Continues).collect();
    let mut nodes: Vec<Node> = (0..solved.count()).map(|state| state_node(solved, state)).collect();
    let last_layer = nodes.iter().map(|node| node.layer).max().unwrap_or(0);
    let mut arrows = Vec::new();
    for from in 0..solved.count() {
        for (flip, label) in exits(solved, from) {
            let to = flips.iter().position(|&known| known == flip).unwrap_or(flips.len());
            if let Flip::Ends(ending) = flip {
                if to == flips.len() {
                    flips.push(flip);
                    nodes.push(ending_node(race, ending));
                }
                let before = if race.lanes() == 1 { nodes[from].layer } else { last_layer };
                nodes[to].layer = nodes[to].layer.max(before + 1);
            }
            arrows.push(Arrow { from, to, label });
        }
    }
    let air = if race.lanes() == 1 { 56.0 } else { 130.0 };
    let mut diagram = Diagram { nodes, arrows, spots: one_spot_each(&flips), air };
    if race.lanes() == 2 && race.patterns.iter().all(|pattern| pattern.len() == 2) {
        arrange_as_diamond(&mut diagram.nodes, &flips);
    } else {
        diagram.balance_rows();
    }
    diagram
}

/// Four joint states: the first player's lead and win along the top, the second's along the bottom.
fn arrange_as_diamond(nodes: &mut [Node], flips: &[Flip]) {
    const REACH: f64 = 0.7;
    for (node, flip) in nodes.iter_mut().zip(flips) {
        match *flip {
            Flip::Continues(position) => {
                node.row =
                    REACH * (position.lane(1).index() as f64 - position.lane(0).index() as f64);
            }
            Flip::Ends(Ending::Win(player)) => {
                (node.layer, node.row) = (2, if player == 0 { -REACH } else { REACH });
            }
            Flip::Ends(Ending::Tie) => node.layer = 3,
        }
    }
}

/// Each player's own states, in a row of their own. The joint `positions` can be lit.
pub fn lanes(race: &Race, positions: &[Position]) -> Diagram {
    let mut diagram =
        Diagram { nodes: Vec::new(), arrows: Vec::new(), spots: Vec::new(), air: 56.0 };
    let mut starts = Vec::new();
    for (player, lane) in Referee::new(race).lanes().iter().enumerate() {
        let (start, row) = (diagram.nodes.len(), 1.25 * player as f64);
        let (length, ending) = (lane.state_count(), Ending::Win(player));
        for state in lane.states() {
            let layer = state.index();
            let title =
                if layer == 0 { "start".to_owned() } else { race.source.spell(lane.prefix(state)) };
            let detail = format!("{} {layer}", player_name(player));
            diagram.nodes.push(Node { title, detail, look: Look::Plain, layer, row });
            for (step, label) in steps(lane, state, &race.source) {
                let to = if step.matches.is_empty() { step.next.index() } else { length };
                diagram.arrows.push(Arrow { from: start + layer, to: start + to, label });
            }
        }
        diagram.nodes.push(Node { layer: length, row, ..ending_node(race, ending) });
        diagram.spots.push((spot_name(Flip::Ends(ending)), vec![start + length]));
        starts.push(start);
    }
    for &position in positions {
        let nodes =
            starts.iter().enumerate().map(|(lane, start)| start + position.lane(lane).index());
        diagram.spots.push((spot_name(Flip::Continues(position)), nodes.collect()));
    }
    diagram
}

/// The joint states of two lanes, with the first player's progress across and the second's down.
pub fn grid(solved: &Solved) -> Diagram {
    let node = |state: usize| {
        let progress = solved.progress(state);
        Node { layer: progress[0], row: progress[1] as f64, ..state_node(solved, state) }
    };
    let flips: Vec<Flip> = solved.working.positions.iter().copied().map(Flip::Continues).collect();
    let nodes = (0..solved.count()).map(node).collect();
    Diagram { nodes, arrows: Vec::new(), spots: one_spot_each(&flips), air: 10.0 }
}

fn one_spot_each(flips: &[Flip]) -> Vec<(String, Vec<usize>)> {
    flips.iter().enumerate().map(|(node, &flip)| (spot_name(flip), vec![node])).collect()
}

fn state_node(solved: &Solved, state: usize) -> Node {
    let sure = solved.favourite.and(solved.working.sure_winner(state));
    Node {
        title: solved.name(state),
        detail: solved.brief(state),
        look: sure.map_or(Look::Plain, |player| Look::Tinted(Colour::Player(player))),
        layer: solved.progress(state).iter().sum(),
        row: 0.0,
    }
}

fn ending_node(race: &Race, ending: Ending) -> Node {
    let (title, detail, colour) = match ending {
        Ending::Win(player) => {
            (race.source.spell(&race.patterns[player]), player_name(player), Colour::Player(player))
        }
        Ending::Tie => ("Tie".to_owned(), "no win", Colour::Muted),
    };
    Node { title, detail: detail.to_owned(), look: Look::Solid(colour), layer: 0, row: 0.0 }
}

/// Where one flip can lead from a state, and on which symbols. There must be one lane or two.
fn exits(solved: &Solved, state: usize) -> Vec<(Flip, String)> {
    let Solved { race, referee, working, .. } = solved;
    let in_lane = |lane: usize| {
        steps(&referee.lanes()[lane], working.positions[state].lane(lane), &race.source)
    };
    let mut ways: Vec<(Flip, String)> = Vec::new();
    if race.lanes() == 1 {
        ways.extend(in_lane(0).into_iter().map(|(step, label)| (referee.judge([step]), label)));
    } else {
        let (firsts, seconds) = (in_lane(0), in_lane(1));
        for (first, left) in &firsts {
            for (second, right) in &seconds {
                let flip = referee.judge([*first, *second]);
                let any_first =
                    firsts.iter().all(|(other, _)| referee.judge([*other, *second]) == flip);
                let any_second =
                    seconds.iter().all(|(other, _)| referee.judge([*first, *other]) == flip);
                let way = match (any_first, any_second) {
                    (_, true) => (flip, format!("{left},any")),
                    (true, false) => (flip, format!("any,{right}")),
                    (false, false) => (flip, format!("{left},{right}")),
                };
                if !ways.contains(&way) {
                    ways.push(way);
                }
            }
        }
    }
    grouped_by_key(ways).into_iter().map(|(flip, labels)| (flip, labels.join(" or "))).collect()
}

/// The steps that can follow a state of one lane, each with its symbols.
fn steps(lane: &Automaton, state: StateId, source: &Source) -> Vec<(AutomatonStep, String)> {
    let groups = grouped_by_key(
        source.possible().map(|symbol| (lane.step(state, symbol), symbol)).collect(),
    );
    // Only symbols that no pattern is waiting for can share a step, so "else" is never ambiguous.
    let rest = if groups.len() == 1 { "any" } else { "else" };
    let label = |(step, symbols): (AutomatonStep, Vec<Symbol>)| match symbols[..] {
        [symbol] => (step, source.name(symbol).to_owned()),
        _ => (step, rest.to_owned()),
    };
    groups.into_iter().map(label).collect()
}

fn grouped_by_key<K: PartialEq, V>(pairs: Vec<(K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}
