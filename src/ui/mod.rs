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

/// A page's path, its name, its place in the menu and its view.
pub struct Route {
    pub path: &'static str,
    pub name: &'static str,
    pub menu: Menu,
    pub view: View,
}

pub type View = fn() -> AnyView;

/// An entry of the menu that is no page: its label and its link.
pub type Shortcut = (&'static str, &'static str);

/// Where the header lists a page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    None,
    Main,
    More,
}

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
