use leptos::prelude::*;

use crate::ui::browser::export;
use crate::ui::browser::time::Timer;

/// Copies `text`, which should also be on show, for browsers that refuse.
#[component]
pub fn CopyButton(
    label: &'static str,
    text: Signal<String>,
    /// Whether copying worked, for text that something else may have copied already.
    #[prop(optional)]
    copied: RwSignal<Option<bool>>,
    /// Whether copying is the obvious thing to do next.
    #[prop(optional)]
    leads: bool,
) -> impl IntoView {
    let copy =
        move || export::copy(&text.get_untracked(), move |worked| _ = copied.try_set(Some(worked)));
    let text = Memo::new(move |_| text.get());
    // Text that changes is copied again, or the clipboard would hold what is no longer on show.
    let was_copied = StoredValue::new(false);
    Effect::watch(
        move || text.get(),
        move |_, _, _| {
            if was_copied.get_value() {
                copy();
            }
        },
        false,
    );
    Effect::new(move |_: Option<Option<Timer>>| {
        copied.get().filter(|&worked| worked)?;
        was_copied.set_value(true);
        Some(Timer::after(4_000, move || copied.set(None)))
    });
    let status = move || {
        copied.get().map(|worked| if worked { "Copied ✓" } else { "Select the text to copy it." })
    };
    view! {
        <span class="copy">
            <button type="button" class=if leads { "button primary" } else { "button" } on:click=move |_| copy()>{label}</button>
            <span role="status">{status}</span>
        </span>
    }
}

/// Text for a friend, with a button to copy it. The share sheet, where there is one, adds a greeting.
pub fn send_row(label: &'static str, greeting: &'static str, text: String) -> AnyView {
    let text = Signal::stored(text);
    let sheet = export::has_share_sheet().then(|| {
        view! { <button type="button" class="button" on:click=move |_| export::share_text(&format!("{greeting}{}", text.get()))>"Send…"</button> }
    });
    view! {
        <div class="copy-row">
            <code tabindex="0">{text}</code>
            <div class="controls">{sheet}<CopyButton label text leads=true /></div>
        </div>
    }
    .into_any()
}

pub fn download_button(format: &str, title: &str, download: impl Fn() + Send + 'static) -> AnyView {
    let face = format!("Download {format}");
    view! { <button type="button" aria-label=format!("{face}: {title}") on:click=move |_| download()>{face.clone()}</button> }
        .into_any()
}
