//! The address bar and the history behind it.

use std::cell::{Cell, RefCell};

use leptos::ev;
use leptos::prelude::{document, event_target, window, window_event_listener};
use web_sys::{Element, HtmlElement};

use super::time::{Timer, now};
use crate::link::History;

// Safari throws past 100 writes in 30 seconds. A burst of 40 and then one every 600 ms stays under
// that, and leaves ordinary typing undelayed.
const BURST: f64 = 40.0;
const INTERVAL: f64 = 600.0;

thread_local! {
    /// When the writes so far would have ended at one an interval.
    static BUSY_UNTIL: Cell<f64> = const { Cell::new(0.0) };
    static DELAYED_WRITE: RefCell<Option<Timer>> = const { RefCell::new(None) };
}

/// Calls `open` with the link in the address bar, now and whenever the visitor changes it.
pub fn follow(open: impl Fn(&str) + 'static) {
    let arrive = move || {
        DELAYED_WRITE.take();
        let link = window().location().hash().unwrap_or_default();
        match window().history().ok().and_then(|history| history.state().ok()?.as_f64()) {
            Some(0.0) => scroll_to(None),
            Some(left_at) => scroll_to(Some(left_at)),
            None => {
                scroll_to(Some(0.0));
                write_now(None, History::SameGame, 0.0);
            }
        }
        open(&link);
    };
    arrive();
    window_event_listener(ev::hashchange, move |_| arrive());
    window_event_listener(ev::click, |event| {
        if event_target::<Element>(&event).closest("a").is_ok_and(|link| link.is_some()) {
            write_now(None, History::SameGame, window().scroll_y().unwrap_or(0.0));
        }
    });
}

/// Makes room first, because most of a page arrives too late for the browser's own restoring.
fn scroll_to(top: Option<f64>) {
    let room = top.map(|top| format!("calc({}px + 100vh)", top as u32));
    _ = document().body().map(|body| {
        HtmlElement::style(&body).set_property("min-height", &room.unwrap_or_default())
    });
    if let Some(top) = top {
        window().scroll_to_with_x_and_y(0.0, top);
    }
}

pub fn write(link: String, entry: History) {
    DELAYED_WRITE.take();
    if window().location().hash().is_ok_and(|current| current == link) {
        return;
    }
    let wait = BUSY_UNTIL.get() - now() - BURST * INTERVAL;
    if wait > 0.0 && entry == History::SameGame {
        DELAYED_WRITE
            .set(Some(Timer::after(wait as u32, move || write_now(Some(&link), entry, 0.0))));
    } else {
        write_now(Some(&link), entry, 0.0);
    }
}

/// An entry that has been seen has a state: how far down a link left it, or else 0.
fn write_now(link: Option<&str>, entry: History, left_at: f64) {
    BUSY_UNTIL.set(BUSY_UNTIL.get().max(now()) + INTERVAL);
    // A sandboxed frame may refuse, and the page works on without its address.
    _ = window().history().and_then(|history| match entry {
        History::SameGame => history.replace_state_with_url(&left_at.into(), "", link),
        History::NewGame => history.push_state_with_url(&left_at.into(), "", link),
    });
}

/// The whole address for a link that starts with `#`.
pub fn absolute(link: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{link}", address.split(['#', '?']).next().unwrap_or_default())
}

/// Whether the address leads nowhere on anyone else's device.
pub fn is_local() -> bool {
    let host = window().location().hostname().unwrap_or_default();
    matches!(host.as_str(), "" | "localhost" | "[::1]" | "0.0.0.0")
        || host.starts_with("127.")
        || host.ends_with(".localhost")
}
