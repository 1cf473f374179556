//! Keeps the workers on the points of a sweep, and gathers what they find.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use leptos::prelude::*;

use super::browser::pool;
use super::browser::pool::{Event, Priority, Ticket};
use super::browser::time::{Timer, now};
use super::runner::{REDRAW, RunState};
use crate::explain::study::{Study, Trial};
use crate::jobs::{PointRequest, Reply, decode};
use crate::link::sweep::{Focus, Sweep};

/// Follows a sweep as it changes. A new focus keeps the points that are solved.
#[derive(Clone, Copy)]
pub struct Sweeper {
    sweep: Memo<Option<Sweep>>,
    /// It tells of its changes only when it is time to redraw.
    study: RwSignal<Option<Study>>,
    state: RwSignal<RunState>,
    is_stopped: RwSignal<bool>,
}

impl Sweeper {
    pub fn new(sweep: Memo<Option<Sweep>>, focus: Memo<Focus>, request: PointRequest) -> Self {
        let (study, state) = (RwSignal::new(None), RwSignal::new(RunState::Running));
        let sweeper = Self { sweep, study, state, is_stopped: RwSignal::new(false) };
        // The effect keeps the tickets, so a new sweep, or leaving the page, stops the workers.
        Effect::new(move |previous: Option<Option<Rc<Gathering>>>| {
            drop(previous);
            let (sweep, focus) = (sweep.get()?, focus.get());
            if study.read_untracked().as_ref().is_none_or(|study: &Study| study.sweep != sweep) {
                study.set(Some(Study::new(sweep)));
                *sweeper.is_stopped.write_untracked() = false;
            }
            if sweeper.is_stopped.get() {
                state.set(RunState::Stopped);
                return None;
            }
            state.set(RunState::Running);
            let (tickets, redraw, breather) = Default::default();
            let gathering =
                Rc::new(Gathering { sweeper, focus, request, tickets, redraw, breather });
            untrack(|| gathering.hand_out());
            Some(gathering)
        });
        sweeper
    }

    /// Reads the study, unless it is of some other sweep than the page now asks for.
    pub fn read<T>(self, read: impl FnOnce(&Study) -> T) -> Option<T> {
        let (sweep, study) = (self.sweep.read(), self.study.read());
        study.as_ref().filter(|study| Some(&study.sweep) == sweep.as_ref()).map(read)
    }

    pub fn state(self) -> RunState {
        self.state.get()
    }

    pub fn stop(self) {
        self.is_stopped.set(true);
    }

    /// Goes on after a stop or a failure.
    pub fn resume(self) {
        self.is_stopped.set(false);
    }
}

struct Gathering {
    sweeper: Sweeper,
    focus: Focus,
    request: PointRequest,
    tickets: RefCell<BTreeMap<Trial, Ticket>>,
    redraw: Cell<Option<Timer>>,
    breather: Cell<Option<Timer>>,
}

impl Gathering {
    /// Gives each core a trial. Points that the reader refuses need no worker, and there may be
    /// thousands, so it lets the page breathe between them.
    fn hand_out(self: &Rc<Self>) {
        const LONGEST_TURN: f64 = 8.0;
        let start = now();
        while self.tickets.borrow().len() < pool::cores() {
            if now() - start > LONGEST_TURN {
                return self.breather.set(Some(self.after(0, Self::hand_out)));
            }
            let next = self.with_study(|study| {
                let is_free = |trial: &Trial| !self.tickets.borrow().contains_key(trial);
                let trial = study.wanted(&self.focus).find(is_free)?;
                Some(((self.request)(&study.sweep, &study.place_of(&trial)), trial))
            });
            match next.flatten() {
                None if self.tickets.borrow().is_empty() => return self.finish(RunState::Done),
                None => return,
                Some((Err(gap), trial)) => _ = self.with_study(|study| study.record(trial, gap)),
                Some((Ok(request), trial)) => {
                    let (this, heard) = (Rc::downgrade(self), trial.clone());
                    let listener = move |event: Event| {
                        this.upgrade().inspect(|this| this.hear(&heard, event));
                    };
                    let ticket = pool::submit(
                        request.bytes,
                        request.topic,
                        Priority::Working,
                        Rc::new(listener),
                    );
                    self.tickets.borrow_mut().insert(trial, ticket);
                }
            }
        }
    }

    fn hear(self: &Rc<Self>, trial: &Trial, event: Event) {
        match event {
            Event::Reply(bytes)
                if let Some(Reply::Output(output)) = decode(bytes)
                    && let Some(point) = decode(output) =>
            {
                self.with_study(|study| study.record(trial.clone(), point));
                let redraw = |this: &Rc<Self>| {
                    this.redraw.take();
                    this.sweeper.study.notify();
                };
                self.redraw.set(self.redraw.take().or_else(|| Some(self.after(REDRAW, redraw))));
            }
            Event::Done => {
                let finished = self.tickets.borrow_mut().remove(trial);
                drop(finished);
                self.hand_out();
            }
            Event::Reply(_) | Event::Failed => self.finish(RunState::Failed),
        }
    }

    fn with_study<T>(&self, change: impl FnOnce(&mut Study) -> T) -> Option<T> {
        self.sweeper.study.try_update_untracked(|study| study.as_mut().map(change))?
    }

    fn after(self: &Rc<Self>, milliseconds: u32, act: fn(&Rc<Self>)) -> Timer {
        let this = Rc::downgrade(self);
        Timer::after(milliseconds, move || _ = this.upgrade().inspect(act))
    }

    fn finish(&self, state: RunState) {
        self.redraw.take();
        self.sweeper.state.try_set(state);
        self.sweeper.study.notify();
    }
}
