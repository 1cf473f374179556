//! A race state by state: its equations, and as much of its diagram as can be read.

use num_traits::{One, Zero};

use crate::chance::{Source, Symbol};
use crate::engine::{Target, Value};
use crate::exact::Fraction;
use crate::explain::diagram::{Arrow, Diagram, Node, NodeStyle};
use crate::explain::{Explainer, Unknown, UnknownKind, exits_by_symbol, grouped_by_key};
use crate::games::race::{
    Coins, Flip, Race, RaceEnding, RacePosition, RaceTooLarge, Referee, Ties, Working,
};
use crate::pages::race::explain::play::spot_name;
use crate::pages::race::explain::{favourite, name, names, step};
use crate::pattern::{Automaton, AutomatonStep, StateId};
use crate::present::document::{Answer, Block, Chart, Colour, Math, Span, Table, Text, text};
use crate::present::number::grouped;
use crate::present::words::{Vocabulary, listed};

/// A race's states, with the one figure that the working follows through them.
pub struct RaceStates<'a> {
    race: &'a Race,
    referee: Referee<'a>,
    working: Working,
    /// For each state, how many symbols are in place in each lane.
    progress: Vec<Vec<usize>>,
    /// Whose chance is followed. A pattern alone has no rival, so its mean wait is followed instead.
    favourite: Option<usize>,
    pub(super) explainer: Explainer,
    pub(super) unknown: Unknown,
}

impl<'a> RaceStates<'a> {
    pub const MOST_STATES: u64 = 64;

    /// The error says why the states are not listed.
    pub fn new(race: &'a Race) -> Result<Self, Text> {
        let most = race.most_states();
        if most > Self::MOST_STATES {
            return Err(text!(
                "This race has up to {states} states, and at most {limit} are listed. Shorten a \
                 pattern to see them all.",
                states = grouped(most),
                limit = grouped(Self::MOST_STATES)
            ));
        }
        Self::solve(race).map_err(|_| text!("This race is too large to solve exactly."))
    }

    fn solve(race: &'a Race) -> Result<Self, RaceTooLarge> {
        let (referee, working) = (Referee::new(race), race.working()?);
        let in_place = |position: &RacePosition| -> Vec<&[Symbol]> {
            let lanes = referee.lanes().iter().enumerate();
            lanes.map(|(lane, automaton)| automaton.prefix(position.lane(lane))).collect()
        };
        let prefixes: Vec<_> = working.positions.iter().map(in_place).collect();
        let progress: Vec<Vec<usize>> = prefixes
            .iter()
            .map(|lanes| lanes.iter().map(|prefix| prefix.len()).collect())
            .collect();
        // `start` or `HT` on one stream, and each player's progress, `1,0`, on several.
        let name = |state: usize| match prefixes[state][..] {
            [_] if state == 0 => "start".to_owned(),
            [prefix] => race.source.spell(prefix),
            _ => progress[state].iter().map(usize::to_string).collect::<Vec<_>>().join(","),
        };
        let names = (0..prefixes.len()).map(name).collect();
        let explainer = Explainer::new(&working.chain, names).by_progress(&progress);

        let favourite =
            (race.players() > 1).then(|| favourite(race, |player| &working.chances[0][player]));
        let mut unknown = match favourite {
            Some(player) => explainer.solve("x", UnknownKind::Chance, |way| {
                if way.target == Target::Outcome(player) {
                    Fraction::one()
                } else {
                    Fraction::zero()
                }
            })?,
            None => explainer.solve("x", UnknownKind::Mean, |_| Fraction::one())?,
        };
        if favourite.is_none() && !explainer.can_end(0) {
            unknown.values.fill(Value::Infinite);
        }
        Ok(Self { race, referee, working, progress, favourite, explainer, unknown })
    }

    /// What the figure is: `Blue’s chance to win`.
    fn meaning(&self) -> Text {
        let flip = Vocabulary::of(&self.race.source).flip;
        let Some(player) = self.favourite else {
            return text!("the mean number of {flips} to come", flips = flip.many);
        };
        text!("{player}’s chance to win", player = name(self.race, player))
    }

    fn table(&self) -> Table {
        let (chances, players) = (&self.working.chances, self.race.players());
        let can_tie = chances.iter().any(|row| !row[players].is_zero());
        let column = |(outcome, name)| {
            (
                name,
                chances.iter().map(|row: &Vec<_>| Answer::chance(&row[outcome]).into()).collect(),
            )
        };
        let names = names(self.race);
        let names = names.all().iter().map(String::as_str).chain(can_tie.then_some("Tie"));
        let columns = match self.favourite {
            Some(_) => names.enumerate().map(column).collect(),
            None => vec![("Mean wait from here", self.unknown.cells())],
        };
        self.explainer.table("The states of the race", &columns)
    }
}

pub fn equations(race: &Race) -> Vec<Block> {
    let Ok(solved) = RaceStates::new(race) else { return Vec::new() };
    let worked = solved.explainer.worked_solution(&solved.unknown, solved.table());
    [vec![lead(&solved)], worked].concat()
}

/// The equations and their solution, with no steps between.
pub fn brief_equations(race: &Race) -> Vec<Block> {
    let Ok(solved) = RaceStates::new(race) else { return Vec::new() };
    [vec![lead(&solved)], solved.explainer.brief_solution(&solved.unknown)].concat()
}

/// What the equations are about.
fn lead(solved: &RaceStates) -> Block {
    let (race, step) = (solved.race, step(solved.race));
    let rule = if let Some(player) = solved.favourite {
        text!(
            "It is the average over the next {step}, counting 1 if {name} wins and 0 for other \
             endings.",
            name = name(race, player)
        )
    } else {
        text!("It is 1 for the next {step}, plus the average of what is then left.")
    };
    Block::Paragraph(text!(
        "{state} Write {x} for {meaning} from a state. {rule}",
        state = what_a_state_is(race),
        x = Math::name(solved.unknown.letter),
        meaning = solved.meaning(),
        rule
    ))
}

/// What a state is, and so how to read its name.
fn what_a_state_is(race: &Race) -> String {
    if race.coins == Coins::Shared || race.players() == 1 {
        let flips = Vocabulary::of(&race.source).flip.many;
        return format!(
            "All that matters is the state: the longest run of latest {flips} that begins a \
             pattern."
        );
    }

    let when = if race.is_in_turns() { " as a round begins" } else { "" };
    format!(
        "All that matters is the state: how many symbols {} each have in place{when}.",
        listed(names(race).all())
    )
}

/// Joint states have four ways out or more, so their arrows tangle much sooner.
const MOST_JOINT_ARROWS: usize = 16;
const WIDEST_GRID: usize = 6;

pub fn has_diagram(race: &Race) -> bool {
    let boxes: usize = race.patterns.iter().map(|pattern| pattern.len() + 1).sum();
    race.most_states() <= RaceStates::MOST_STATES
        || (race.lanes() > 1 && boxes <= Diagram::MOST_BOXES)
}

pub fn states(race: &Race) -> Vec<Block> {
    let solved = match RaceStates::new(race) {
        Ok(solved) => solved,
        Err(why_not) => {
            let why_not = Block::Note(why_not);
            let lead = Block::Paragraph(Text::from(what_a_state_is(race)));
            return [lead].into_iter().chain(each_lane(race, &[])).chain([why_not]).collect();
        }
    };
    in_one_diagram(&solved).map_or_else(|| in_parts(&solved), |diagram| vec![diagram])
}

fn in_one_diagram(solved: &RaceStates) -> Option<Block> {
    let race = solved.race;
    let is_simple = race.lanes() == 1 || (race.lanes() == 2 && race.source.size() <= 2);
    let mut diagram = is_simple.then(|| whole(solved))?;
    let key = if race.lanes() == 1 {
        thin_out(&mut diagram, race)
    } else if diagram.arrows.len() <= MOST_JOINT_ARROWS {
        let (names, flip) = (names(race), Vocabulary::of(&race.source).flip);
        text!(
            "A box counts the symbols that {first} and {second} have in place, and an arrow \
             gives {first}’s {flip}, then {second}’s.",
            first = names.strong(0),
            second = names.strong(1)
        )
    } else {
        return None;
    };
    let lead = text!("Each box shows {meaning} from there.", meaning = solved.meaning());
    let caption =
        Text::sentences([lead, call_outs(solved), key, tie_rule(race), between_rounds(race)]);
    diagram
        .is_small()
        .then(|| Block::Chart(Chart { drawing: diagram.draw(), caption, data: solved.table() }))
}

/// Too many arrows to draw at once: each lane by itself if there are several, and then the figures.
fn in_parts(solved: &RaceStates) -> Vec<Block> {
    let race = solved.race;
    let figures = if race.lanes() == 2 && race.patterns[0].len() <= WIDEST_GRID {
        let key = text!(
            "A box counts the symbols that {first} and {second} have in place, and shows \
             {meaning} from there.",
            first = name(race, 0),
            second = name(race, 1),
            meaning = solved.meaning()
        );
        let caption = Text::sentences([key, call_outs(solved), between_rounds(race)]);
        let drawing = grid(solved).draw();
        vec![Block::Chart(Chart { drawing, caption, data: solved.table() })]
    } else {
        let too_many = text!("There are too many ways between them to draw at once.");
        let lead = Text::sentences([what_a_state_is(race).into(), too_many, call_outs(solved)]);
        vec![Block::Paragraph(lead), Block::Table(solved.table())]
    };
    each_lane(race, &solved.working.positions).into_iter().chain(figures).collect()
}

fn each_lane(race: &Race, positions: &[RacePosition]) -> Option<Block> {
    let mut diagram = (race.lanes() > 1).then(|| lanes(race, positions))?;
    let data = diagram.arrow_table("Each player’s own states", |node| &node.detail);
    let lead =
        text!("On each {step}, every player follows one arrow of their own.", step = step(race));
    let caption = Text::sentences([lead, thin_out(&mut diagram, race), tie_rule(race)]);
    diagram.is_small().then(|| Block::Chart(Chart { drawing: diagram.draw(), caption, data }))
}

/// With many symbols nearly every box has an arrow back to the start. This drops them, and says so.
fn thin_out(diagram: &mut Diagram, race: &Race) -> Text {
    const FEW_ARROWS: usize = 8;
    if race.source.size() <= 2 || diagram.arrows.len() <= FEW_ARROWS {
        return Text::default();
    }
    let nodes = &diagram.nodes;
    diagram.arrows.retain(|arrow| nodes[arrow.to].layer > 0);
    text!(
        "A {flip} with no arrow leads back to the start.",
        flip = Vocabulary::of(&race.source).flip.one
    )
}

fn tie_rule(race: &Race) -> Text {
    match race.ties {
        Ties::Restart if race.can_tie() => text!("A tie leads back to the start."),
        Ties::Continue if race.can_tie() => text!("After a tie, play goes on."),
        _ => Text::default(),
    }
}

fn between_rounds(race: &Race) -> Text {
    race.is_in_turns().then_some("Each box is the start of a round.").into()
}

/// The states from which a player cannot lose, and those from which the game cannot end.
fn call_outs(solved: &RaceStates) -> Text {
    const MOST_NAMED: usize = 3;
    let named = |is_meant: &dyn Fn(usize) -> bool| {
        let states = (0..solved.progress.len()).filter(|&state| is_meant(state));
        let mut names: Vec<Text> = states
            .map(|state| Text::from(Span::Pattern(solved.explainer.name(state).to_owned())))
            .collect();
        if names.len() > MOST_NAMED + 1 {
            let more = names.split_off(MOST_NAMED).len();
            names.push(text!("{more} other states"));
        }
        (!names.is_empty())
            .then(|| if is_meant(0) { text!("the very start") } else { Text::list(names, " or ") })
    };
    let safe =
        (0..solved.race.players()).filter(|_| solved.favourite.is_some()).filter_map(|player| {
            let states = named(&|state| solved.working.sure_winner(state) == Some(player))?;
            Some(text!(
                "From {states}, {player} cannot lose.",
                states,
                player = name(solved.race, player)
            ))
        });
    let endless = named(&|state| !solved.explainer.can_end(state))
        .map(|states| text!("From {states}, the game can never end.", states));
    Text::sentences(safe.chain(endless))
}

/// Every state and ending, with every way between them.
pub(super) fn whole(solved: &RaceStates) -> Diagram {
    let race = solved.race;
    let flip = |target| match target {
        Target::State(state) => Flip::Continues(solved.working.positions[state]),
        Target::Outcome(player) if player < race.players() => Flip::Ends(RaceEnding::Win(player)),
        Target::Outcome(_) => Flip::Ends(RaceEnding::Tie),
    };
    let node = |target| match target {
        Target::State(state) => state_node(solved, state),
        Target::Outcome(outcome) => ending_node(race, outcome),
    };
    let (mut diagram, targets) = solved.explainer.diagram(node, |state| exits(solved, state));
    let flips: Vec<Flip> = targets.into_iter().map(flip).collect();
    diagram.spots = one_spot_each(&flips);
    if race.lanes() > 1 {
        diagram.row_gap = 130.0;
    }
    if race.lanes() == 2 && race.patterns.iter().all(|pattern| pattern.len() == 2) {
        arrange_as_diamond(&mut diagram.nodes, &flips);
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
            Flip::Ends(RaceEnding::Win(player)) => {
                (node.layer, node.row) = (2, if player == 0 { -REACH } else { REACH });
            }
            Flip::Ends(RaceEnding::Tie) => (node.layer, node.row) = (3, 0.0),
        }
    }
}

/// Each player's own states, in a row of their own. The joint `positions` can be lit.
fn lanes(race: &Race, positions: &[RacePosition]) -> Diagram {
    let mut diagram = Diagram::new(Vec::new(), Vec::new());
    let (names, mut starts) = (names(race), Vec::new());
    for (player, lane) in Referee::new(race).lanes().iter().enumerate() {
        let (start, row) = (diagram.nodes.len(), 1.25 * player as f64);
        let (length, ending) = (lane.state_count(), RaceEnding::Win(player));
        for state in lane.states() {
            let layer = state.index();
            let title =
                if layer == 0 { "start".to_owned() } else { race.source.spell(lane.prefix(state)) };
            let detail = format!("{}: {layer}", names[player]);
            diagram.nodes.push(Node { title, detail, style: NodeStyle::Plain, layer, row });
            for (step, label) in steps(lane, state, &race.source) {
                let to = if step.matches.is_empty() { step.next.index() } else { length };
                diagram.arrows.push(Arrow { from: start + layer, to: start + to, label });
            }
        }
        diagram.nodes.push(Node { layer: length, row, ..ending_node(race, player) });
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
fn grid(solved: &RaceStates) -> Diagram {
    let node = |state: usize| {
        let progress = &solved.progress[state];
        Node { layer: progress[0], row: progress[1] as f64, ..state_node(solved, state) }
    };
    let flips: Vec<Flip> = solved.working.positions.iter().copied().map(Flip::Continues).collect();
    let nodes = (0..solved.progress.len()).map(node).collect();
    Diagram { nodes, arrows: Vec::new(), spots: one_spot_each(&flips), row_gap: 10.0 }
}

fn one_spot_each(flips: &[Flip]) -> Vec<(String, Vec<usize>)> {
    flips.iter().enumerate().map(|(node, &flip)| (spot_name(flip), vec![node])).collect()
}

fn state_node(solved: &RaceStates, state: usize) -> Node {
    let sure = solved.favourite.and(solved.working.sure_winner(state));
    let style = sure.map_or(NodeStyle::Plain, |player| NodeStyle::Tinted(Colour::Player(player)));
    Node::new(solved.explainer.name(state).to_owned(), solved.unknown.brief(state), style)
}

/// A win for the player with this number, or else a tie.
fn ending_node(race: &Race, outcome: usize) -> Node {
    let (title, detail, colour) = match names(race).all().get(outcome) {
        Some(name) => (name.clone(), "wins", Colour::Player(outcome)),
        None => ("Tie".to_owned(), "no win", Colour::Muted),
    };
    Node::new(title, detail.to_owned(), NodeStyle::Solid(colour))
}

/// Where one flip can lead from a state, and on which symbols. There must be one lane or two.
fn exits(solved: &RaceStates, state: usize) -> Vec<(Target, String)> {
    let RaceStates { race, referee, working, .. } = solved;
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
    let target = |flip| match flip {
        Flip::Continues(position) => working.state(position).map(Target::State),
        Flip::Ends(ending) => Some(Target::Outcome(race.outcome(ending))),
    };
    let exit = |(flip, labels): (Flip, Vec<String>)| Some((target(flip)?, labels.join(" or ")));
    grouped_by_key(ways).into_iter().filter_map(exit).collect()
}

/// The steps that can follow a state of one lane, each with its symbols.
fn steps(lane: &Automaton, state: StateId, source: &Source) -> Vec<(AutomatonStep, String)> {
    // Only symbols that no pattern is waiting for can share a step, so "else" is never ambiguous.
    exits_by_symbol(source, |symbol| lane.step(state, symbol)).unwrap_or_default()
}
