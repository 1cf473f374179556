//! The page's workers. They start on first need, one at a time, for as long as requests wait.
//! A request goes to the worker that keeps its game's solution, if there is one.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use leptos::prelude::window;

use super::time::{Timer, pause_left};
use super::worker::{Message, Worker};
use crate::jobs::kept::{Availability, Candidate, Routing, Topic, route};

/// Most cancelled jobs finish sooner than a new worker could start, so they get this long to.
const GRACE: u32 = 100;

/// The same for the worker that has a [`Priority::Solution`], which would be lost with it.
const LONG_GRACE: u32 = 3_000;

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
    /// A headline whose game may be too costly to solve twice. While its ticket is held, one worker
    /// is reserved for that game, and every request about it waits for that worker.
    Solution,
    /// What the visitor has just asked for, such as a game or a simulation. It may run for ever, so
    /// nothing waits for it to end.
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

/// Asks a worker to serve these bytes, which are about the game that `topic` names.
pub fn submit(bytes: Vec<u8>, topic: Topic, priority: Priority, listener: Listener) -> Ticket {
    with_pool(|pool| {
        let ticket = pool.next_id();
        pool.has_failed_to_grow = false;
        pool.wanted.insert(ticket, topic.clone());
        if priority == Priority::Solution {
            pool.reservation = Some(ticket);
        }
        pool.waiting.push(Order { ticket, bytes, topic, priority, listener });
        Ticket(ticket)
    })
}

/// A request that the pool has yet to finish.
struct Order {
    ticket: u32,
    bytes: Vec<u8>,
    topic: Topic,
    priority: Priority,
    listener: Listener,
}

enum Activity {
    Starting,
    Idle,
    Busy(Order),
    /// Still busy with an order that nobody wants.
    Cancelled {
        priority: Priority,
        _grace: Timer,
    },
}

struct Slot {
    id: u32,
    worker: Worker,
    activity: Activity,
    /// The game whose solution it kept when it was last idle.
    keeps: Option<Topic>,
}

#[derive(Default)]
struct WorkerPool {
    slots: Vec<Slot>,
    waiting: Vec<Order>,
    failed: Vec<Order>,
    /// The topic of each ticket that is still held, even if its order is finished.
    wanted: BTreeMap<u32, Topic>,
    /// The ticket of the latest [`Priority::Solution`].
    reservation: Option<u32>,
    wake_up: Option<Timer>,
    /// A worker could not start, so no more are tried until there is a new request.
    has_failed_to_grow: bool,
    last_id: u32,
}

thread_local! {
    static POOL: RefCell<WorkerPool> = RefCell::default();
}

/// Listeners may submit or cancel, so they are only ever called with the pool put away.
fn with_pool<T>(change: impl FnOnce(&mut WorkerPool) -> T) -> T {
    let (result, failed) = POOL.with_borrow_mut(|pool| {
        let result = change(pool);
        pool.dispatch();
        (result, mem::take(&mut pool.failed))
    });
    for order in failed {
        (order.listener)(Event::Failed);
    }
    result
}

fn hear(id: u32, message: Message) {
    match message {
        Message::Crashed => with_pool(|pool| pool.remove(id)),
        Message::Idle(topic) => {
            let freed = with_pool(|pool| {
                let slot = pool.slot(id)?;
                slot.keeps = Some(topic);
                Some(mem::replace(&mut slot.activity, Activity::Idle))
            });
            if let Some(Activity::Busy(order)) = freed {
                (order.listener)(Event::Done);
            }
        }
        Message::Replies(replies) => {
            // A listener may cancel its request, so it is looked up afresh for each reply.
            for bytes in replies {
                let listener = with_pool(|pool| match &pool.slot(id)?.activity {
                    Activity::Busy(order) => Some(Rc::clone(&order.listener)),
                    _ => None,
                });
                if let Some(listener) = listener {
                    listener(Event::Reply(&bytes));
                }
            }
        }
    }
}

impl Slot {
    /// The priority of what the worker is doing, whether or not that is still wanted.
    fn priority(&self) -> Option<Priority> {
        match self.activity {
            Activity::Busy(Order { priority, .. }) | Activity::Cancelled { priority, .. } => {
                Some(priority)
            }
            Activity::Starting | Activity::Idle => None,
        }
    }

    /// The game that it is at work on, or else the one that it keeps.
    fn game(&self) -> Option<&Topic> {
        match &self.activity {
            Activity::Busy(order) => Some(&order.topic),
            _ => self.keeps.as_ref(),
        }
    }

    fn give_grace(&mut self, priority: Priority, milliseconds: u32) {
        let id = self.id;
        let grace = Timer::after(milliseconds, move || with_pool(|pool| pool.end_grace(id)));
        self.activity = Activity::Cancelled { priority, _grace: grace };
    }

    fn as_candidate_for(&self, order: &Order) -> Candidate {
        let availability = match (&self.activity, self.priority()) {
            (Activity::Idle, _) => Availability::Now,
            // Only the working can wait, and only for more of itself.
            (_, Some(Priority::Working)) if order.priority == Priority::Working => {
                Availability::Soon
            }
            _ => Availability::Unknown,
        };
        Candidate { keeps_the_game: self.keeps.as_ref() == Some(&order.topic), availability }
    }
}

impl WorkerPool {
    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    fn slot(&mut self, id: u32) -> Option<&mut Slot> {
        self.slots.iter_mut().find(|slot| slot.id == id)
    }

    fn reserved_game(&self) -> Option<&Topic> {
        self.wanted.get(&self.reservation?)
    }

    fn candidate(&self, slot: &Slot, order: &Order) -> Candidate {
        let Some(game) = self.reserved_game().filter(|&game| slot.game() == Some(game)) else {
            return slot.as_candidate_for(order);
        };
        let keeps_the_game = order.topic == *game;
        let availability = match slot.activity {
            Activity::Idle if keeps_the_game || self.has_failed_to_grow => Availability::Now,
            _ => Availability::Soon,
        };
        Candidate { keeps_the_game, availability }
    }

    fn dispatch(&mut self) {
        let pause = pause_left();
        if pause > 0 {
            self.wake_up = Some(Timer::after(pause, || with_pool(|_| ())));
        }
        let busy = self.slots.iter().filter_map(|slot| match &slot.activity {
            Activity::Busy(order) => Some(order),
            _ => None,
        });
        let awaits_headline = busy
            .chain(&self.waiting)
            .any(|order| matches!(order.priority, Priority::Headline | Priority::Solution));
        let mut lacks_worker = false;
        for order in mem::take(&mut self.waiting) {
            let may_start = match order.priority {
                Priority::Headline | Priority::Solution => true,
                Priority::Action => pause == 0,
                Priority::Working => pause == 0 && !awaits_headline,
            };
            let candidates: Vec<_> =
                self.slots.iter().map(|slot| self.candidate(slot, &order)).collect();
            let routing = if may_start { route(&candidates) } else { Routing::Wait };
            if let Routing::To(index) = routing {
                self.slots[index].worker.send(&order.bytes);
                self.slots[index].activity = Activity::Busy(order);
            } else {
                lacks_worker |= routing == Routing::AnyWorker;
                self.waiting.push(order);
            }
        }
        let is_starting = self.slots.iter().any(|slot| matches!(slot.activity, Activity::Starting));
        let most = if self.has_failed_to_grow { 1 } else { cores() + SPARE_WORKERS };
        if lacks_worker && !is_starting && self.slots.len() < most {
            self.spawn();
        }
    }

    fn spawn(&mut self) {
        let id = self.next_id();
        match Worker::spawn(move |message| hear(id, message)) {
            Some(worker) => {
                self.slots.push(Slot { id, worker, activity: Activity::Starting, keeps: None });
            }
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
        self.wanted.remove(&ticket);
        self.waiting.retain(|order| order.ticket != ticket);
        let reserved = self.reserved_game().cloned();
        for slot in &mut self.slots {
            if let Activity::Busy(order) = &slot.activity
                && order.ticket == ticket
            {
                // What it kept of another game is no reason to let it finish.
                slot.keeps.take_if(|kept| *kept != order.topic);
                let is_reserved = reserved.as_ref() == Some(&order.topic);
                slot.give_grace(order.priority, if is_reserved { LONG_GRACE } else { GRACE });
            }
        }
    }

    /// Ends a worker that is still on a cancelled order, unless that would lose a solution that is
    /// wanted. Then it is left to finish for as long as the solution is.
    fn end_grace(&mut self, id: u32) {
        let Some(slot) = self.slots.iter_mut().find(|slot| slot.id == id) else { return };
        let is_wanted = self.wanted.values().any(|topic| slot.keeps.as_ref() == Some(topic));
        if is_wanted && slot.priority() == Some(Priority::Working) {
            slot.give_grace(Priority::Working, GRACE);
        } else {
            self.remove(id);
        }
    }

    /// Ends a worker, and fails whatever depended on it.
    fn remove(&mut self, id: u32) {
        let Some(index) = self.slots.iter().position(|slot| slot.id == id) else {
            return;
        };
        match self.slots.remove(index).activity {
            Activity::Starting => self.do_without_another(),
            Activity::Busy(order) => self.failed.push(order),
            Activity::Idle | Activity::Cancelled { .. } => {}
        }
    }
}
