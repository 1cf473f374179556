//! Unsubscribes effects and memos that have been dropped.
//!
//! Leptos (`reactive_graph` 0.2) leaves them on the lists of the signals that they read. The site's signals outlive every
//! page, so their lists would grow, and each key would wake all of the dead.

use std::cell::RefCell;

use leptos::reactive::graph::{AnySource, AnySubscriber, Observer, Source};
use rustc_hash::FxHashSet;

thread_local! {
    static SUBSCRIBERS: RefCell<FxHashSet<AnySubscriber>> = RefCell::default();
}

/// Notes the effect or memo that is running, if one is.
pub fn note_current() {
    SUBSCRIBERS.with_borrow_mut(|subscribers| subscribers.extend(Observer::get()));
}

pub fn remove_dropped_from(sources: &[AnySource]) {
    SUBSCRIBERS.with_borrow_mut(|subscribers| {
        for dropped in subscribers.extract_if(|AnySubscriber(_, node)| node.strong_count() == 0) {
            for source in sources {
                source.remove_subscriber(&dropped);
            }
        }
    });
}
