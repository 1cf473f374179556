use leptos::prelude::*;

use crate::link::Settings;

/// A page as the shell knows it.
pub struct Route {
    pub path: &'static str,
    pub name: &'static str,
    pub menu: Menu,
    pub view: fn() -> AnyView,
}

/// An entry of the menu that is no page: its label and its link.
pub type Shortcut = (&'static str, &'static str);

/// Where the header lists a page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    None,
    Main,
    More,
}

impl Route {
    pub const fn new<S: Settings>(menu: Menu, view: fn() -> AnyView) -> Self {
        Self { path: S::PATH, name: S::NAME, menu, view }
    }
}
