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
        // The effect keeps the shift, so a new plan, or leaving the page, stops the workers.
        Effect::new(move |previous: Option<Option<Rc<Shift<R>>>>| {
            drop(previous);
            runner.retry.track();
            if let Some((subject, run)) = plan.get() {
                return Some(runner.start(&subject, run));
            }
            runner.update(|live| {
                if live.state == State::Running {
                    live.state = State::Stopped;
                }
            });
            None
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

    fn start(self, subject: &Simulation<R>, run: Run) -> Rc<Shift<R>> {
        let (results, state) = (subject.no_results.clone(), State::Running);
        self.live.set(Some(Live {
            subject: subject.clone(),
            run,
            results: results.clone(),
            seconds: 0.0,
            state,
        }));
        let (workers, portions) = subject.share_out(run, pool::cores());
        let requests: Vec<Vec<u8>> = portions.into_iter().map(|it| subject.request(it)).collect();
        let shift = Rc::new(Shift {
            runner: self,
            run,
            topic: subject.topic.clone(),
            started: now(),
            requests: RefCell::new(requests.into_iter()),
            tickets: RefCell::default(),
            results: RefCell::new(results),
            redraw: Cell::new(None),
        });
        (0..workers).for_each(|_| shift.hand_out());
        shift
    }
}

/// A run under way. It feeds the workers, and gathers their results between redraws. Dropping it
/// stops them.
struct Shift<R: Results> {
    runner: Runner<R>,
    run: Run,
    topic: Topic,
    started: f64,
    /// Those that no worker has had yet.
    requests: RefCell<vec::IntoIter<Vec<u8>>>,
    tickets: RefCell<Vec<Ticket>>,
    results: RefCell<R>,
    redraw: Cell<Option<Timer>>,
}

impl<R: Results> Shift<R> {
    fn hand_out(self: &Rc<Self>) {
        let Some(request) = self.requests.borrow_mut().next() else { return };
        let shift = Rc::downgrade(self);
        let listener = move |event: Event| _ = shift.upgrade().inspect(|shift| shift.hear(event));
        let ticket = pool::submit(request, self.topic.clone(), Priority::Action, Rc::new(listener));
        self.tickets.borrow_mut().push(ticket);
    }

    fn hear(self: &Rc<Self>, event: Event) {
        match event {
            Event::Reply(bytes) if let Some(piece) = decode(bytes) => self.receive(piece),
            Event::Done => self.hand_out(),
            Event::Reply(_) | Event::Failed => {
                self.requests.take();
                self.runner.update(|live| live.state = State::Failed);
            }
        }
    }

    fn receive(self: &Rc<Self>, piece: R::Piece) {
        self.results.borrow_mut().add(piece);
        if self.is_complete() {
            return self.publish();
        }
        let shift = Rc::downgrade(self);
        let publish = move || _ = shift.upgrade().inspect(|shift| shift.publish());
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
