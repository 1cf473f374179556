//! What every page is made of, in Leptos. A component holds no mathematics and no rules.

pub mod browser;
mod executor;
pub mod job;
pub mod route;
pub mod runner;
pub mod session;
mod shell;
pub mod site;
mod sweeper;
pub mod widgets;

use leptos::prelude::AnyView;

/// A page's path, its name and its view.
pub struct Route {
    pub path: &'static str,
    pub name: &'static str,
    pub view: View,
    /// Fetches its code ahead of need.
    pub prefetch: fn(),
}

pub type View = fn() -> AnyView;

/// A label and its link.
pub type MenuEntry = (&'static str, &'static str);

/// Replaces the loading screen with the arcade.
pub fn start(routes: &'static [Route], menu: &'static [MenuEntry]) {
    // A release leaves the message out, and `public/boot.js` speaks for it.
    #[cfg(debug_assertions)]
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    if let Some(loading) = leptos::prelude::document().get_element_by_id("boot") {
        loading.remove();
    }
    executor::install();
    leptos::mount::mount_to_body(move || shell::shell(routes, menu));
}
