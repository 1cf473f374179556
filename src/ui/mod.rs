//! What every page is made of, in Leptos. A component holds no mathematics and no rules.

pub mod browser;
mod executor;
pub mod job;
pub mod keeper;
pub mod route;
pub mod runner;
mod shell;
pub mod site;
pub mod widgets;

pub use route::{Menu, Route, Shortcut};

/// Replaces the loading screen with the arcade.
pub fn start(routes: &'static [Route], shortcut: Shortcut) {
    // A release leaves the message out, and `public/boot.js` speaks for it.
    #[cfg(debug_assertions)]
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    if let Some(loading) = leptos::prelude::document().get_element_by_id("boot") {
        loading.remove();
    }
    executor::install();
    leptos::mount::mount_to_body(move || shell::shell(routes, shortcut));
}
