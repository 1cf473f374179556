//! The page's workers. They start on first need, one at a time, for as long as requests wait.

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;

use leptos::prelude::window;

use super::time::{Timer, pause_left};
use super::worker::{Message, Worker};

/// Most cancelled jobs finish sooner than a new worker could start, so they get this long to.
const GRACE: u32 = 100;

/// Workers beyond one a core, so that answers never wait for a simulation.
const SPARE_WORKERS: usize = 2;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Reply(&'a [u8]),
    /// There are no more replies, and the worker is free.
    Done,
    Failed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Headline,
    /// What the visitor has just asked for, such as a game or a QR code.
    Action,
    /// It waits for the headline, which would otherwise have to share a core with it.
    Working,
}

type Listener = Rc<dyn Fn(Event)>;

/// A request's place in the pool. Dropping it cancels the request.
#[must_use]
pub struct Ticket(u32);

impl Drop for Ticket {
    fn drop(&mut self) {
        with_pool(|pool| pool.cancel(self.0));
    }
}

/// How many workers can usefully run at once.
pub fn cores() -> usize {
    (window().navigator().hardware_concurrency() as usize).clamp(1, 16)
}

pub fn submit(request: Vec<u8>, rank: Priority, listener: Listener) -> Ticket {
    with_pool(|pool| {
        let ticket = pool.next_id();
        pool.has_failed_to_grow = false;
        pool.waiting.push(Request { ticket, bytes: request, rank, listener });
        Ticket(ticket)
    })
}

struct Request {
    ticket: u32,
    bytes: Vec<u8>,
    rank: Priority,
    listener: Listener,
}

enum State {
    Starting,
    Idle,
    Busy(Request),
    Cancelled { _grace: Timer },
}

struct Slot {
    id: u32,
    worker: Worker,
    state: State,
}

#[derive(Default)]
struct Pool {
    slots: Vec<Slot>,
    waiting: Vec<Request>,
    failed: Vec<Request>,
    wake_up: Option<Timer>,
    /// A worker could not start, so no more are tried until there is a new request.
    has_failed_to_grow: bool,
    last_id: u32,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

/// Listeners may submit or cancel, so they are only ever called with the pool put away.
fn with_pool<T>(change: impl FnOnce(&mut Pool) -> T) -> T {
    let (result, failed) = POOL.with_borrow_mut(|pool| {
        let result = change(pool);
        pool.dispatch();
        (result, mem::take(&mut pool.failed))
    });
    for request in failed {
        (request.listener)(Event::Failed);
    }
    result
}

fn hear(id: u32, message: Message) {
    match message {
        Message::Crashed => with_pool(|pool| pool.remove(id)),
        Message::Idle => {
            let freed =
                with_pool(|pool| Some(mem::replace(&mut pool.slot(id)?.state, State::Idle)));
            if let Some(State::Busy(request)) = freed {
                (request.listener)(Event::Done);
            }
        }
        Message::Replies(replies) => {
            // A listener may cancel its request, so it is looked up afresh for each reply.
            for bytes in replies {
                let listener = with_pool(|pool| match &pool.slot(id)?.state {
                    State::Busy(request) => Some(Rc::clone(&request.listener)),
                    _ => None,
                });
                if let Some(listener) = listener {
                    listener(Event::Reply(&bytes));
                }
            }
        }
    }
}

impl Pool {
    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    fn slot(&mut self, id: u32) -> Option<&mut Slot> {
        self.slots.iter_mut().find(|slot| slot.id == id)
    }

    fn dispatch(&mut self) {
        let pause = pause_left();
        if pause > 0 {
            self.wake_up = Some(Timer::after(pause, || with_pool(|_| ())));
        }
        let is_headline = |request: &Request| request.rank == Priority::Headline;
        let is_on_headline =
            |slot: &Slot| matches!(&slot.state, State::Busy(it) if is_headline(it));
        let holds_working =
            self.waiting.iter().any(is_headline) || self.slots.iter().any(is_on_headline);
        let may_start = |request: &Request| match request.rank {
            Priority::Headline => true,
            Priority::Action => pause == 0,
            Priority::Working => pause == 0 && !holds_working,
        };
        for slot in &mut self.slots {
            if let (State::Idle, Some(next)) =
                (&slot.state, self.waiting.iter().position(may_start))
            {
                let request = self.waiting.remove(next);
                slot.worker.send(&request.bytes);
                slot.state = State::Busy(request);
            }
        }
        let is_starting = self.slots.iter().any(|slot| matches!(slot.state, State::Starting));
        let most = if self.has_failed_to_grow { 1 } else { cores() + SPARE_WORKERS };
        let has_room = self.slots.len() < most;
        if self.waiting.iter().any(may_start) && !is_starting && has_room {
            self.spawn();
        }
    }

    fn spawn(&mut self) {
        let id = self.next_id();
        match Worker::spawn(move |message| hear(id, message)) {
            Some(worker) => self.slots.push(Slot { id, worker, state: State::Starting }),
            None => self.do_without_another(),
        }
    }

    /// After a worker has failed to start, requests wait for those that have, if there are any.
    fn do_without_another(&mut self) {
        self.has_failed_to_grow = true;
        if self.slots.is_empty() {
            self.failed.append(&mut self.waiting);
        }
    }

    fn cancel(&mut self, ticket: u32) {
        self.waiting.retain(|request| request.ticket != ticket);
        for slot in &mut self.slots {
            if matches!(&slot.state, State::Busy(request) if request.ticket == ticket) {
                let id = slot.id;
                let remove = move || with_pool(|pool| pool.remove(id));
                slot.state = State::Cancelled { _grace: Timer::after(GRACE, remove) };
            }
        }
    }

    /// Ends a worker, and fails whatever depended on it.
    fn remove(&mut self, id: u32) {
        let Some(index) = self.slots.iter().position(|slot| slot.id == id) else {
            return;
        };
        match self.slots.remove(index).state {
            State::Starting => self.do_without_another(),
            State::Busy(request) => self.failed.push(request),
            State::Idle | State::Cancelled { .. } => {}
        }
    }
}
