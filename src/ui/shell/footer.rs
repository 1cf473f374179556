use leptos::prelude::*;

use crate::ui::browser::address;
use crate::ui::site::use_site;

#[component]
pub fn Footer() -> impl IntoView {
    let site = use_site();
    view! {
        <footer>
            <button type="button" class="switch" role="switch" aria-checked=move || site.hides_answers().to_string() on:click=move |_| site.toggle_hiding()>"Hide answers"</button>
            <p>"Every figure is exact unless it is marked ≈. Tap one to see all of it. Nothing leaves your browser. " <a href=move || site.href("#/manual")>"Read the manual"</a></p>
            // Hidden until `public/offline.js` finds this release saved.
            <p class="offline-note">"Saved on this device, and ready to work offline."</p>
            <p class="print-only">{move || address::absolute(&site.link())}</p>
        </footer>
    }
}
