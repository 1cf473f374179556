//! Plays rules as they are written, for somebody to watch. Every name keeps its value, and every die
//! is really thrown.

use super::options::{Move, Options};
use super::run::{Halt, run};
use super::{Ending, Machine};
use crate::chance::Generator;
use crate::engine::{IllegalMove, Playable, Random};
use crate::lang::datum::{Datum, List};
use crate::lang::evaluate::Evaluator;
use crate::lang::fault::Limit;
use crate::lang::function::Work;
use crate::lang::program::{Event, Pause, Program};
use crate::lang::rules::{AsWritten, NamedSlot};
use crate::lang::script::{Chance, Slot};

/// What is thrown or chosen, by its places from 0 in the list that it comes from: a die's faces, an
/// urn, a coin's two sides or a choice's options.
pub type Places = Vec<u64>;

pub struct Tabletop {
    pub program: Program,
    pub names: Vec<NamedSlot>,
    mover: Slot,
    /// What a whole game may take. More is a fault.
    most_work: Work,
}

/// How a game on a [`Tabletop`] stands, and how it got there.
pub struct Scene {
    pub slots: Vec<Option<Datum>>,
    /// The pause at which it waits, or else its last.
    pub pause: usize,
    /// Who is to choose, or whose turn it is to throw, from 0.
    pub actor: Option<usize>,
    pub deeds: Vec<Deed>,
    pub work: Work,
    next: Result<Options, Ending>,
}

/// A throw or a choice that has been made.
pub struct Deed {
    pub pause: usize,
    pub actor: Option<usize>,
    /// What lay on the table, such as the dice behind a total.
    pub items: List,
    /// Whether those are the faces of ordinary dice.
    pub has_pips: bool,
    pub made: Move,
}

impl Tabletop {
    /// A few of the longest steps that a [`Machine`] takes.
    pub const MOST_WORK: Work = Work(4 * Machine::MOST_WORK.0);

    pub fn new(AsWritten { script, names, mover }: AsWritten, most_work: Work) -> Self {
        let mut program = Program::new(script);
        // An urn is on show, so it must lose what is drawn even if it is never read again.
        for pause in &mut program.pauses {
            if let Event::Throw(_, Chance::Draw { urn, .. }) = pause.event {
                pause.live_after.push(urn);
            }
        }
        Self { program, names, mover, most_work }
    }

    pub fn pause(&self, number: usize) -> &Pause {
        &self.program.pauses[number]
    }

    pub fn is_choice(&self, deed: &Deed) -> bool {
        matches!(self.pause(deed.pause).event, Event::Choose { .. })
    }

    /// Whether the game was cut short for its work.
    pub fn is_spent(&self, scene: &Scene) -> bool {
        scene.work > self.most_work
    }

    fn advance(&self, scene: &mut Scene, made: Move) {
        let (program, most_work) = (&self.program, self.most_work);
        let (slots, names) = (&mut scene.slots, &program.names);
        let evaluator = &mut Evaluator { slots, names, work: scene.work, most_work };
        scene.next = match run(program, self.pause(scene.pause), made, evaluator, &mut []) {
            Halt::End(ending) => Err(ending),
            Halt::Pause(pause) => {
                let actor = match &self.pause(pause).event {
                    Event::Choose { player, .. } => evaluator.value(player).ok(),
                    _ => evaluator.slots[self.mover.0].clone(),
                };
                scene.pause = pause;
                scene.actor = actor.and_then(|actor| actor.as_whole()).map(|it| it as usize - 1);
                Options::at(self.pause(pause), evaluator).map_err(Ending::Fault)
            }
        };
        scene.work = evaluator.work;
    }
}

impl Scene {
    pub fn ending(&self) -> Option<&Ending> {
        self.next.as_ref().err()
    }

    /// The options, if a choice is next.
    pub fn options(&self) -> Option<&List> {
        match &self.next {
            Ok(Options::Choice(options)) => Some(options),
            _ => None,
        }
    }
}

impl Playable for Tabletop {
    type State = Scene;
    type Move = Places;
    type Outcome = Ending;
    type Error = IllegalMove;

    fn start(&self) -> Scene {
        let mut scene = Scene {
            slots: vec![None; self.program.names.len()],
            pause: 0,
            actor: None,
            deeds: Vec::new(),
            work: Work::default(),
            next: Ok(Options::Start),
        };
        self.advance(&mut scene, Move::Gives(true.into()));
        scene
    }

    fn play(&self, scene: &mut Scene, places: &Places) -> Result<(), IllegalMove> {
        let options = scene.next.as_ref().map_err(|_| IllegalMove)?;
        let source = options.source();
        scene.work.add_steps(100 + places.len() as u64 * source.runs().len() as u64);
        let span = self.pause(scene.pause).span;
        let (items, made) = if self.is_spent(scene) {
            (List::default(), Err(Limit::Work.into()))
        } else {
            options.at_places(places, &mut scene.work).ok_or(IllegalMove)?
        };
        let made = made.unwrap_or_else(|problem| Move::Fails(problem.at(span)));
        let is_rolled = !matches!(options, Options::Choice(_) | Options::Draw { .. });
        let has_pips = is_rolled && source == (1..=6).map(Datum::whole).collect();
        let (pause, actor) = (scene.pause, scene.actor);
        scene.deeds.push(Deed { pause, actor, items, has_pips, made: made.clone() });
        self.advance(scene, made);
        Ok(())
    }

    fn outcome(&self, scene: &Scene) -> Option<Ending> {
        scene.ending().cloned()
    }
}

impl Random for Tabletop {
    fn draw(&self, scene: &Scene, generator: &mut Generator) -> Places {
        scene.next.as_ref().map(|options| options.random_places(generator)).unwrap_or_default()
    }
}
