//! Keeps the workers on whichever simulation the link asks for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;

use super::browser::pool;
use super::browser::pool::Ticket;
use super::browser::time::{Timer, now};
use super::job::start_simulation;
use super::site::{Site, use_site};
use crate::chance::Run;
use crate::jobs::{Portion, Results, Simulation};
use crate::link::{GAMES, SEED};

/// Milliseconds between redraws, which cost far more than taking in a result.
const REDRAW: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Running,
    Done,
    Stopped,
    Failed,
}

pub struct Live<R: Results> {
    subject: Simulation<R>,
    pub run: Run,
    pub results: R,
    pub seconds: f64,
    pub state: State,
}

pub struct Runner<R: Results> {
    site: Site,
    subject: Signal<Option<Simulation<R>>>,
    live: RwSignal<Option<Live<R>>>,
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
    /// `subject` is `None` while there is nothing that may be simulated.
    pub fn new(subject: Signal<Option<Simulation<R>>>) -> Self {
        let site = use_site();
        let runner = Self { site, subject, live: RwSignal::new(None), retry: Trigger::new() };
        let plan = Memo::new(move |_| subject.get().zip(site.run()));
        // The effect keeps the tickets, so a new plan, or leaving the page, stops the workers.
        Effect::new(move |previous: Option<Vec<Ticket>>| {
            drop(previous);
            runner.retry.track();
            if let Some((subject, run)) = plan.get() {
                return runner.start(&subject, run);
            }
            runner.update(|live| {
                if live.state == State::Running {
                    live.state = State::Stopped;
                }
            });
            Vec::new()
        });
        runner
    }

    pub fn is_ready(self) -> bool {
        self.subject.read().is_some()
    }

    /// Reads the latest run, unless it was of some other game than the page now shows.
    pub fn read<T>(self, read: impl FnOnce(&Live<R>) -> T) -> Option<T> {
        let subject = self.subject.get()?;
        self.live.read().as_ref().filter(|live| live.subject == subject).map(read)
    }

    pub fn state(self) -> Option<State> {
        self.read(|live| live.state)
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

    fn update(self, change: impl FnOnce(&mut Live<R>)) {
        self.live.try_update(|live| live.as_mut().map(change));
    }

    fn start(self, subject: &Simulation<R>, run: Run) -> Vec<Ticket> {
        let (results, state) = (subject.no_results.clone(), State::Running);
        self.live.set(Some(Live {
            subject: subject.clone(),
            run,
            results: results.clone(),
            seconds: 0.0,
            state,
        }));
        let inbox = Rc::new(Inbox {
            runner: self,
            run,
            started: now(),
            results: RefCell::new(results),
            redraw: Cell::new(None),
        });
        let workers = pool::cores().min(subject.no_results.most_workers(run));
        let start_share = |worker| {
            let inbox = Rc::clone(&inbox);
            let fail = move || self.update(|live| live.state = State::Failed);
            start_simulation(
                subject,
                Portion { run, worker, workers },
                move |piece| inbox.receive(piece),
                fail,
            )
        };
        (0..workers).map(start_share).collect()
    }
}

/// Gathers results between redraws. It goes, and its timer with it, when the tickets go.
struct Inbox<R: Results> {
    runner: Runner<R>,
    run: Run,
    started: f64,
    results: RefCell<R>,
    redraw: Cell<Option<Timer>>,
}

impl<R: Results> Inbox<R> {
    fn receive(self: &Rc<Self>, piece: R::Piece) {
        self.results.borrow_mut().add(piece);
        if self.is_complete() {
            return self.publish();
        }
        let inbox = Rc::downgrade(self);
        let publish = move || _ = inbox.upgrade().inspect(|inbox| inbox.publish());
        self.redraw.set(self.redraw.take().or_else(|| Some(Timer::after(REDRAW, publish))));
    }

    fn is_complete(&self) -> bool {
        self.results.borrow().is_complete(self.run)
    }

    fn publish(&self) {
        self.redraw.take();
        self.runner.update(|live| {
            live.results = self.results.borrow().clone();
            live.seconds = (now() - self.started) / 1_000.0;
            if self.is_complete() {
                live.state = State::Done;
            }
        });
    }
}
