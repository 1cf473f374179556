//! A page's work done here and now, for those who ask without a browser.

use std::num::NonZero;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::job::{Request, Respond, decode};
use super::simulation::{Progress, Results, Simulation};
use crate::chance::Run;
use crate::link::InputError;
use crate::link::sweep::Number;
use crate::present::document::SectionContent;
use crate::present::document::{Block, Summary, Table};
use crate::present::point::Point;

/// What a page's settings can be asked.
pub trait Answered {
    /// The headline, with every other named answer among its details.
    fn summary(&self) -> Summary;

    /// A mistake in the settings that only solving them can show.
    fn fault(&self) -> Option<InputError> {
        None
    }

    /// Whether its summary's details are tables of all its answers, which then need no list.
    fn labels_its_answers(&self) -> bool {
        false
    }

    /// What each player has, in the order of the outcomes.
    fn picks(&self) -> Vec<String> {
        Vec::new()
    }

    /// What programs find the players' counts under, where that is not their names.
    fn count_keys(&self) -> Vec<String> {
        Vec::new()
    }

    /// The working behind this summary.
    fn explanation(&self, _: &Summary) -> Vec<Block> {
        Vec::new()
    }

    /// Every table that the page has besides its summary's, each with a name.
    fn data(&self) -> Vec<Table> {
        Vec::new()
    }

    /// The job that finds its answers as a point of a sweep, within so many milliseconds of work.
    fn point(&self, _: f64) -> Option<Request<Point>> {
        None
    }

    /// The job that finds its answers as formulas in this number, where there may be any.
    fn formula(&self, _: &Number) -> Option<Request<SectionContent>> {
        None
    }

    /// Simulates the game that has this summary, or says why it cannot.
    fn play_out(&self, _: &Summary, _: &Threads) -> Result<Simulated, String> {
        Err("This page has nothing to simulate.".to_owned())
    }
}

/// What a finished simulation came to.
pub struct Simulated {
    /// How many games went each way.
    pub counts: Vec<(String, u64)>,
    /// The mean of what is asked, where that is more than who wins.
    pub mean: Option<f64>,
    pub remarks: Vec<Block>,
}

/// Native threads in the place of workers. They serve the same requests, and so count the same games.
pub struct Threads<'a> {
    pub run: Run,
    pub serve: fn(&[u8], Respond) -> Option<()>,
    /// Called with how much of the run is done, and how much there is.
    pub on_progress: &'a dyn Fn(u64, u64),
}

impl Threads<'_> {
    pub fn play<R: Results>(&self, simulation: &Simulation<R>) -> R {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let (workers, portions) = simulation.share_out(self.run, cores);
        let portions = Mutex::new(portions.into_iter());
        let next_request = || Some(simulation.request(portions.lock().ok()?.next()?));
        let (serve, mut results) = (self.serve, simulation.no_results.clone());
        thread::scope(|scope| {
            let (sender, replies) = mpsc::channel();
            for sender in vec![sender; workers] {
                scope.spawn(move || {
                    while let Some(request) = next_request() {
                        serve(&request, &mut |reply| _ = sender.send(reply));
                    }
                });
            }
            for reply in replies {
                self.take_in(&reply, &mut results);
            }
        });
        results
    }

    /// Plays on this thread alone, which may keep a solution that is costly to make again.
    pub fn play_here<R: Results>(&self, simulation: &Simulation<R>) -> R {
        let mut results = simulation.no_results.clone();
        for portion in simulation.share_out(self.run, 1).1 {
            (self.serve)(&simulation.request(portion), &mut |reply| {
                self.take_in(&reply, &mut results);
            });
        }
        results
    }

    fn take_in<R: Results>(&self, reply: &[u8], results: &mut R) {
        results.add(decode(reply).expect("one build wrote it and reads it"));
        let (done, all) = results.done_and_total(self.run);
        (self.on_progress)(done, all);
    }

    /// Plays a game that ends in one of its summary's outcomes.
    pub fn count_outcomes(
        &self,
        simulation: &Simulation<Progress>,
        summary: &Summary,
    ) -> Result<Simulated, String> {
        summary.pace.refusal().map_or(Ok(()), Err)?;
        let total = self.play(simulation).history().last().cloned().unwrap_or_default();
        let shown = summary.outcomes.iter().enumerate().filter(|(_, outcome)| outcome.is_shown());
        let counts = shown.map(|(index, outcome)| (outcome.name.clone(), total.count(index)));
        Ok(Simulated { counts: counts.collect(), mean: None, remarks: Vec::new() })
    }
}
