//! The jobs of each page.

use super::wire::Handler;
use crate::link::Settings;
use crate::pages::home::link::Home;
use crate::present::document::Answer;

/// Ties a page's settings to its jobs.
pub trait Answered: Settings {
    /// Each job of this page that a worker may be sent.
    const HANDLERS: &'static [Handler];

    /// Runs the jobs that hold named answers, here and now, and collects what they would show.
    fn answers(&self) -> Vec<Answer>;
}

impl Answered for Home {
    const HANDLERS: &'static [Handler] = &[];

    fn answers(&self) -> Vec<Answer> {
        Vec::new()
    }
}
