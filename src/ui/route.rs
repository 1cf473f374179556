use leptos::prelude::*;

use crate::link::Settings;

/// A page as the shell knows it.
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
    pub const fn new<S: Settings>(menu: Menu, view: fn() -> AnyView) -> Self {
        Self { path: S::PATH, name: S::NAME, menu, view }
    }
}

/// A page's route. The chunk `core` is the part of the wasm that comes first, whatever the page.
macro_rules! route {
    ($settings:ty, $menu:ident, $chunk:ident, $view:path) => {
        $crate::ui::Route::new::<$settings>($crate::ui::Menu::$menu, || {
            $crate::ui::route!(@ $chunk, $crate::ui::site::use_site().show::<$settings, _>($view))
        })
    };
    (@ core, $view:expr) => { $view };
    (@ $chunk:ident, $view:expr) => {{
        use leptos::prelude::IntoAny;
        $crate::ui::deferred::deferred!($crate::ui::deferred::When::Now, $chunk() => $view)
    }};
}
pub(crate) use route;
