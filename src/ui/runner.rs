//! Keeps the workers on whichever simulation the link asks for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::vec;

use leptos::prelude::*;

use super::browser::pool;
use super::browser::pool::{Event, Priority, Ticket};
use super::browser::time::{Timer, now};
use super::site::{Site, use_site};
use crate::chance::Run;
use crate::jobs::kept::Topic;
use crate::jobs::{Results, Simulation, decode};
use crate::link::{GAMES, SEED};

/// Milliseconds between redraws, which cost far more than taking in a result.
pub(super) const REDRAW: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    Running,
    Done,
    Stopped,
    Failed,
}

/// The run that was last started, and what it has found so far.
pub struct LatestRun<R: Results> {
    simulation: Simulation<R>,
    pub run: Run,
    pub results: R,
    pub seconds: f64,
    pub state: RunState,
}

/// Starts and stops runs of a simulation as the link changes.
pub struct Runner<R: Results> {
    site: Site,
    simulation: Signal<Option<Simulation<R>>>,
    latest: RwSignal<Option<LatestRun<R>>>,
    retry: Trigger,
}

#[expect(clippy::expl_impl_clone_on_copy, reason = "deriving would ask the results to be `Copy`")]
impl<R: Results> Clone for Runner<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Results> Copy for Runner<R> {}

impl<R: Results> Runner<R> {
    /// `simulation` is `None` while there is nothing that may be simulated.
    pub fn new(simulation: Signal<Option<Simulation<R>>>) -> Self {
        let site = use_site();
        let runner = Self { site, simulation, latest: RwSignal::new(None), retry: Trigger::new() };
        let plan = Memo::new(move |_| simulation.get().zip(site.run()));
        // The effect keeps the active run, so a new plan, or leaving the page, stops the workers.
        Effect::new(move |previous: Option<Option<Rc<ActiveRun<R>>>>| {
            drop(previous);
            runner.retry.track();
            if let Some((simulation, run)) = plan.get() {
                return Some(runner.start(&simulation, run));
            }
            runner.update(|latest| {
                if latest.state == RunState::Running {
                    latest.state = RunState::Stopped;
                }
            });
            None
        });
        runner
    }

    pub fn is_ready(self) -> bool {
        self.simulation.read().is_some()
    }

    /// Reads the latest run, unless it was of some other game than the page now shows.
    pub fn read<T>(self, read: impl FnOnce(&LatestRun<R>) -> T) -> Option<T> {
        let simulation = self.simulation.get()?;
        self.latest.read().as_ref().filter(|latest| latest.simulation == simulation).map(read)
    }

    pub fn state(self) -> Option<RunState> {
        self.read(|latest| latest.state)
    }

    /// Puts a run in the link, or plays it again if it is there already.
    pub fn ask_for(self, run: Run) {
        if untrack(|| self.site.run()) == Some(run) {
            return self.retry();
        }
        self.site.edit(|draft| {
            draft.set(GAMES, &run.games.to_string());
            draft.set(SEED, &run.seed.to_string());
        });
    }

    pub fn stop(self) {
        self.site.edit(|draft| draft.remove(GAMES));
    }

    pub fn retry(self) {
        self.retry.notify();
    }

    fn update(self, change: impl FnOnce(&mut LatestRun<R>)) {
        self.latest.try_update(|latest| latest.as_mut().map(change));
    }

    fn start(self, simulation: &Simulation<R>, run: Run) -> Rc<ActiveRun<R>> {
        let (results, state) = (simulation.no_results.clone(), RunState::Running);
        self.latest.set(Some(LatestRun {
            simulation: simulation.clone(),
            run,
            results: results.clone(),
            seconds: 0.0,
            state,
        }));
        let (workers, portions) = simulation.share_out(run, pool::cores());
        let requests: Vec<Vec<u8>> =
            portions.into_iter().map(|portion| simulation.request(portion)).collect();
        let active = Rc::new(ActiveRun {
            runner: self,
            run,
            topic: simulation.topic.clone(),
            started: now(),
            requests: RefCell::new(requests.into_iter()),
            tickets: RefCell::default(),
            results: RefCell::new(results),
            redraw: Cell::new(None),
        });
        (0..workers).for_each(|_| active.hand_out());
        active
    }
}

/// A run under way. It feeds the workers, and gathers their results between redraws. Dropping it
/// stops them.
struct ActiveRun<R: Results> {
    runner: Runner<R>,
    run: Run,
    topic: Topic,
    started: f64,
    /// The requests that no worker has had yet.
    requests: RefCell<vec::IntoIter<Vec<u8>>>,
    tickets: RefCell<Vec<Ticket>>,
    results: RefCell<R>,
    redraw: Cell<Option<Timer>>,
}

impl<R: Results> ActiveRun<R> {
    fn hand_out(self: &Rc<Self>) {
        let Some(request) = self.requests.borrow_mut().next() else { return };
        let active = Rc::downgrade(self);
        let listener =
            move |event: Event| _ = active.upgrade().inspect(|active| active.hear(event));
        let ticket = pool::submit(request, self.topic.clone(), Priority::Action, Rc::new(listener));
        self.tickets.borrow_mut().push(ticket);
    }

    fn hear(self: &Rc<Self>, event: Event) {
        match event {
            Event::Reply(bytes) if let Some(piece) = decode(bytes) => self.receive(piece),
            Event::Done => self.hand_out(),
            Event::Reply(_) | Event::Failed => {
                self.requests.take();
                self.runner.update(|latest| latest.state = RunState::Failed);
            }
        }
    }

    fn receive(self: &Rc<Self>, piece: R::Piece) {
        self.results.borrow_mut().add(piece);
        if self.is_complete() {
            return self.publish();
        }
        let active = Rc::downgrade(self);
        let publish = move || _ = active.upgrade().inspect(|active| active.publish());
        self.redraw.set(self.redraw.take().or_else(|| Some(Timer::after(REDRAW, publish))));
    }

    fn is_complete(&self) -> bool {
        self.results.borrow().is_complete(self.run)
    }

    fn publish(&self) {
        self.redraw.take();
        self.runner.update(|latest| {
            latest.results = self.results.borrow().clone();
            latest.seconds = (now() - self.started) / 1_000.0;
            if self.is_complete() {
                latest.state = RunState::Done;
            }
        });
    }
}
