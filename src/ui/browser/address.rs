//! The address bar and the history behind it.

use std::cell::{Cell, RefCell};

use js_sys::Array;
use leptos::ev;
use leptos::prelude::{document, event_target, window, window_event_listener};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::rng::fresh_generator;
use super::storage::Storage;
use super::time::{Timer, now};
use crate::session::{GameId, Navigation, Stored};

// Safari throws past 100 writes in 30 seconds. A burst of 55 and then one every 750 ms stays under
// that. Edits use only part of the burst, so that the step for Back that follows them need not wait.
const BURST: f64 = 55.0;
const BURST_OF_EDITS: f64 = 40.0;
const INTERVAL: f64 = 750.0;

/// What an entry of the history holds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Address {
    link: String,
    game: GameId,
}

/// A write that waits its turn. Later ones take its place.
struct Delayed {
    address: Address,
    navigation: Navigation,
    _timer: Timer,
}

/// An outdated entry, and what it should hold. A reload reads the address before any handler can
/// bring it up to date, and iOS calls none, so a write that waits is also stored.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Unwritten(Option<(Address, Address)>);

impl Stored for Unwritten {
    const KEY: &'static str = "penney-arcade.unwritten.v1";
}

thread_local! {
    /// When the writes so far would have ended at one an interval.
    static BUSY_UNTIL: Cell<f64> = const { Cell::new(0.0) };
    static DELAYED: RefCell<Option<Delayed>> = const { RefCell::new(None) };
    static SHOWN: RefCell<Address> = RefCell::default();
}

/// Calls `open` with the link in the address bar and its game, now and whenever the visitor
/// changes it.
pub fn follow(open: impl Fn(&str, GameId) + 'static) {
    let arrive = move || {
        DELAYED.take();
        if let Some((left_at, game)) = read_state() {
            SHOWN.set(Address { link: current_link(), game });
            scroll_to(Some(left_at).filter(|&top| top > 0.0));
            if let Unwritten(Some((outdated, address))) = Unwritten::load(&Storage)
                && outdated == shown()
            {
                Unwritten(None).save(&Storage);
                write_now(&address, Navigation::Replace, left_at);
            }
        } else {
            scroll_to(Some(0.0));
            let game = GameId::fresh(&mut fresh_generator());
            write_now(&Address { link: current_link(), game }, Navigation::Replace, 0.0);
        }
        let Address { link, game } = shown();
        open(&link, game);
    };
    arrive();
    window_event_listener(ev::hashchange, move |_| arrive());
    // A link to the very same address wipes the entry's state, and is no change of hash.
    window_event_listener(ev::popstate, move |_| {
        if shown().link == current_link() {
            write_now(&shown(), Navigation::Replace, 0.0);
        }
    });
    window_event_listener(ev::click, |event| {
        if event_target::<Element>(&event).closest("a").is_ok_and(|link| link.is_some()) {
            catch_up();
            keep_place();
        }
    });
    window_event_listener(ev::beforeunload, |_| keep_place());
}

/// Notes how far down the page is, for when the visitor returns.
fn keep_place() {
    write_now(&shown(), Navigation::Replace, window().scroll_y().unwrap_or(0.0));
}

fn shown() -> Address {
    SHOWN.with_borrow(Address::clone)
}

fn current_link() -> String {
    window().location().hash().unwrap_or_default()
}

/// An entry that has been seen has a state: how far down it was left or else 0, and its game.
fn read_state() -> Option<(f64, GameId)> {
    let state: Array = window().history().ok()?.state().ok()?.dyn_into().ok()?;
    Some((state.get(0).as_f64()?, GameId(state.get(1).as_f64()? as u32)))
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

/// Milliseconds until a write fits within a burst of this size, or else adds nothing to it.
fn wait_within(burst: f64) -> f64 {
    (BUSY_UNTIL.get() - now() - burst * INTERVAL).min(INTERVAL)
}

pub fn write(link: String, game: GameId, mut navigation: Navigation) {
    if navigation != Navigation::Replace && wait_within(BURST) <= 0.0 {
        catch_up();
    }
    if let Some(delayed) = take_delayed()
        && navigation == Navigation::Replace
    {
        navigation = delayed.navigation;
    }
    let (address, shown) = (Address { link, game }, shown());
    if address == shown {
        return;
    }
    if address.link == shown.link {
        navigation = Navigation::Replace;
    }
    let wait = wait_within(if navigation == Navigation::Replace { BURST_OF_EDITS } else { BURST });
    if wait <= 0.0 {
        return write_now(&address, navigation, 0.0);
    }
    Unwritten(Some((shown, address.clone()))).save(&Storage);
    DELAYED.set(Some(Delayed { address, navigation, _timer: Timer::after(wait as u32, catch_up) }));
}

/// Undoes the latest step for Back, whether or not it has been written yet.
pub fn take_back() {
    if take_delayed().is_none_or(|delayed| delayed.navigation == Navigation::Replace) {
        _ = window().history().and_then(|entries| entries.back());
    }
}

fn take_delayed() -> Option<Delayed> {
    DELAYED.take().inspect(|_| Unwritten(None).save(&Storage))
}

/// Makes the write that is waiting its turn, if there is one.
fn catch_up() {
    if let Some(Delayed { address, navigation, .. }) = take_delayed() {
        write_now(&address, navigation, 0.0);
    }
}

fn write_now(address: &Address, navigation: Navigation, left_at: f64) {
    // Links that are followed cannot wait their turn, and must not run up an endless debt.
    BUSY_UNTIL.set(BUSY_UNTIL.get().min(now() + BURST * INTERVAL).max(now()) + INTERVAL);
    let state = Array::of2(&left_at.into(), &address.game.0.into());
    let link = Some(address.link.as_str()).filter(|&link| link != current_link());
    // A sandboxed frame may refuse, and the page works on without its address.
    _ = window().history().and_then(|entries| match navigation {
        Navigation::Replace => entries.replace_state_with_url(&state, "", link),
        Navigation::Push | Navigation::Discard(_) => entries.push_state_with_url(&state, "", link),
    });
    SHOWN.set(Address { link: current_link(), game: address.game });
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
