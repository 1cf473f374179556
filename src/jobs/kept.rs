//! A solved game is kept by the worker that solved it, and later jobs about it are sent there.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;

/// Names a game, to the page and its workers alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic(pub(crate) Vec<u8>);

impl Topic {
    pub fn of(game: &impl Serialize) -> Self {
        // Only sequences of unknown length fail to encode, and no game has one.
        Self(postcard::to_allocvec(game).unwrap_or_default())
    }
}

thread_local! {
    /// A solution can fill tens of megabytes, so a thread keeps only its latest.
    static KEPT: RefCell<Option<(Topic, Rc<dyn Any>)>> = RefCell::default();
    static DERIVED: RefCell<Option<Rc<dyn Any>>> = RefCell::default();
}

/// What this thread has kept of the game, if anything.
pub fn recall<S: 'static>(game: &impl Serialize) -> Option<Rc<S>> {
    let (topic, solution) = KEPT.with_borrow(Clone::clone)?;
    solution.downcast().ok().filter(|_| topic == Topic::of(game))
}

/// Keeps the solution of this game, in place of any other.
pub fn keep<S: 'static>(game: &impl Serialize, solution: S) -> Rc<S> {
    let solution = Rc::new(solution);
    DERIVED.take();
    KEPT.set(Some((Topic::of(game), solution.clone())));
    solution
}

/// The kept solution of the game, which is made and kept if there is none.
pub fn recall_or_solve<G: Serialize, S: 'static>(game: &G, solve: impl FnOnce(&G) -> S) -> Rc<S> {
    recall(game).unwrap_or_else(|| {
        // The old solution goes first, so that the two are never in memory together.
        KEPT.take();
        DERIVED.take();
        keep(game, solve(game))
    })
}

/// One thing that is made from the solution that this thread keeps, and is kept for as long.
pub fn derived<D: 'static>(make: impl FnOnce() -> D) -> Rc<D> {
    let known = DERIVED.take().and_then(|known| known.downcast().ok());
    let derived: Rc<D> = known.unwrap_or_else(|| make().into());
    DERIVED.set(Some(derived.clone()));
    derived
}

/// The bytes of the [`Topic`] that this thread keeps, for a worker to tell the page. They are empty
/// if it keeps nothing.
pub fn kept_topic() -> Vec<u8> {
    KEPT.with_borrow(|kept| kept.as_ref().map(|(topic, _)| topic.0.clone()).unwrap_or_default())
}

/// A worker, as it looks to a request that needs one.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub keeps_the_game: bool,
    pub availability: Availability,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    Now,
    /// After a job that the request does better to wait for than to solve the game again.
    Soon,
    Unknown,
}

/// Where a request goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routing {
    /// To the candidate with this index.
    To(usize),
    /// Nowhere, until the worker that keeps its game is free.
    Wait,
    /// To a new worker, or the first that comes free.
    AnyWorker,
}

/// Picks the worker that keeps the request's game where it can, and else any that is free.
pub fn route(workers: &[Candidate]) -> Routing {
    let keeper = |availability| {
        workers.iter().position(|one| one.keeps_the_game && one.availability == availability)
    };
    if let Some(index) = keeper(Availability::Now) {
        return Routing::To(index);
    }
    if keeper(Availability::Soon).is_some() {
        return Routing::Wait;
    }
    let free = workers.iter().position(|worker| worker.availability == Availability::Now);
    free.map_or(Routing::AnyWorker, Routing::To)
}

#[cfg(test)]
mod tests {
    use super::Availability::{Now, Soon, Unknown};
    use super::*;

    #[test]
    fn only_the_latest_game_is_kept() {
        assert_eq!(*recall_or_solve(&"first", |_| 1), 1);
        assert_eq!(*recall_or_solve(&"first", |_| 2), 1);
        assert_eq!(*recall_or_solve(&"second", |_| 3), 3);
        assert_eq!(recall::<i32>(&"first"), None);
        assert_eq!(Topic(kept_topic()), Topic::of(&"second"));
    }

    #[test]
    fn a_request_goes_to_the_keeper_of_its_game_unless_that_may_take_long() {
        for (workers, expected) in [
            ([(false, Now), (true, Now)], Routing::To(1)),
            ([(false, Now), (true, Soon)], Routing::Wait),
            ([(false, Now), (true, Unknown)], Routing::To(0)),
            ([(false, Soon), (true, Unknown)], Routing::AnyWorker),
        ] {
            let candidates = workers
                .map(|(keeps_the_game, availability)| Candidate { keeps_the_game, availability });
            assert_eq!(route(&candidates), expected, "{workers:?}");
        }
    }
}
