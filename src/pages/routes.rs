//! A view for each page.

use leptos::prelude::*;

use crate::games::cards::Cards;
use crate::games::score::Score;
use crate::games::streak::Streak;
use crate::link::{Page, Settings};
use crate::pages::dice_nim::link::DiceNimSettings;
use crate::pages::home::link::Home;
use crate::pages::nim::link::NimSettings;
use crate::pages::race::link::RaceSettings;
use crate::pages::table::link::TableSettings;
use crate::ui::deferred::{When, deferred};
use crate::ui::site::use_site;

/// A page's settings, its place in the menu, the chunk that holds its code, and its view.
macro_rules! route {
    ($settings:ty, $menu:expr, $chunk:ident, $view:path) => {
        Route::new::<$settings>($menu, || deferred!(When::Now, $chunk() => open::<$settings, _>($view)))
    };
}

pub static ROUTES: &[Route] = &[
    // The home page is small and the usual way in, so it comes with the core.
    Route::new::<Home>(Menu::None, || open::<Home, _>(super::home::view::HomePage)),
    route!(RaceSettings, Menu::Main, race, super::race::view::RacePage),
    route!(TableSettings, Menu::Main, more, super::table::view::TablePage),
    route!(NimSettings, Menu::Main, nim, super::nim::view::NimPage),
    route!(DiceNimSettings, Menu::Main, nim, super::dice_nim::view::DiceNimPage),
    route!(Streak, Menu::More, more, super::streak::view::StreakPage),
    route!(Score, Menu::More, more, super::score::view::ScorePage),
    route!(Cards, Menu::More, more, super::cards::view::CardsPage),
];

pub struct Route {
    pub path: &'static str,
    pub name: &'static str,
    pub menu: Menu,
    pub view: fn() -> AnyView,
}

/// Where the header lists a page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    None,
    Main,
    More,
}

impl Route {
    const fn new<S: Settings>(menu: Menu, view: fn() -> AnyView) -> Self {
        Self { path: S::PATH, name: S::NAME, menu, view }
    }
}

fn open<S: Settings, V: IntoView + 'static>(view: fn() -> V) -> AnyView {
    use_site().adopt(Page::of::<S>());
    view().into_any()
}
