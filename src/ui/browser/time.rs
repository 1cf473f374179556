use std::cell::Cell;

use gloo_timers::callback::Timeout;
use leptos::prelude::{on_cleanup, window, window_event_listener_untyped};

/// Milliseconds on a clock that never goes back.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Calls back when the tab may have been asleep, while the caller is in the page.
pub fn on_return(callback: impl Fn() + Copy + 'static) {
    for event in ["visibilitychange", "pageshow"] {
        let listener = window_event_listener_untyped(event, move |_| callback());
        on_cleanup(move || listener.remove());
    }
}

/// How long the first answer has the connection to itself.
const FIRST_PAUSE: f64 = 250.0;

thread_local! {
    /// The first pause begins when it is first asked about, which is when a page is first shown.
    static PAUSED_UNTIL: Cell<f64> = Cell::new(now() + FIRST_PAUSE);
}

/// Holds back downloads and workers for a moment, so that they do not compete with what the
/// visitor is waiting to see.
pub fn pause_background(milliseconds: f64) {
    PAUSED_UNTIL.set(PAUSED_UNTIL.get().max(now() + milliseconds));
}

/// The milliseconds until background work may go on.
pub fn pause_left() -> u32 {
    (PAUSED_UNTIL.get() - now()).max(0.0).ceil() as u32
}

/// A call that is yet to be made. Dropping it calls it off, so it cannot outlive its page: return
/// it from an effect, or keep it in a stored value.
#[must_use]
pub struct Timer {
    _timeout: Timeout,
}

impl Timer {
    pub fn after(milliseconds: u32, callback: impl FnOnce() + 'static) -> Self {
        // Boxed, so that the download holds one copy of the glue and not one for each caller.
        let callback: Box<dyn FnOnce()> = Box::new(callback);
        Self { _timeout: Timeout::new(milliseconds, callback) }
    }
}
