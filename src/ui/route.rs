//! Makes each page's route. A release fetches each page's own code when it is first shown.

use std::sync::OnceLock;

use futures_util::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::View;
use super::widgets::Failure;

/// The route to the page in that folder. In a release, `scripts/hooks/split-pages` cuts whatever
/// only that page's group can reach out of the app. A page of no group comes with the app.
macro_rules! route {
    ($folder:ident::$settings:ident) => {{
        use $crate::link::Settings;
        type Page = $folder::$settings;
        $crate::ui::Route {
            path: Page::PATH,
            name: Page::NAME,
            view: || $crate::ui::site::use_site().show::<Page, _>($folder::view::page),
            prefetch: || {},
        }
    }};
    ($folder:ident::$settings:ident, $group:ident) => {{
        use wasm_split_helpers::SplitLoaderError;
        use $crate::ui::route::{route, show_when_fetched};
        use $crate::ui::{Route, View};
        const WHOLE: Route = route!($folder::$settings);

        #[cfg(not(debug_assertions))]
        #[wasm_split_helpers::wasm_split($group, fallible)]
        fn $folder() -> Result<View, SplitLoaderError> {
            Ok(WHOLE.view)
        }

        #[cfg(debug_assertions)]
        fn $folder() -> std::future::Ready<Result<View, SplitLoaderError>> {
            std::future::ready(Ok(WHOLE.view))
        }

        static FETCHED: std::sync::OnceLock<View> = std::sync::OnceLock::new();
        let view = || show_when_fetched(&FETCHED, || Box::pin(async { $folder().await.ok() }));
        let prefetch = || leptos::task::spawn_local(async { _ = $folder().await });
        Route { view, prefetch, ..WHOLE }
    }};
}
pub(crate) use route;

/// Shows a page at once if it has been `fetched`, and otherwise waits for `fetch`, or offers it again.
pub fn show_when_fetched(
    fetched: &'static OnceLock<View>,
    fetch: fn() -> LocalBoxFuture<'static, Option<View>>,
) -> AnyView {
    if let Some(view) = fetched.get() {
        return view();
    }
    let is_waiting = RwSignal::new(true);
    Effect::new(move || {
        if is_waiting.get() {
            spawn_local(async move {
                if let Some(view) = fetch().await {
                    fetched.get_or_init(|| view);
                }
                is_waiting.set(false);
            });
        }
    });
    let content = move || match (is_waiting.get(), fetched.get()) {
        (true, _) => view! { <p class="pending">"Loading…"</p> }.into_any(),
        (false, Some(view)) => untrack(view),
        (false, None) => {
            let retry = Callback::new(move |()| is_waiting.set(true));
            view! { <Failure what="This page could not be fetched." retry /> }.into_any()
        }
    };
    content.into_any()
}
