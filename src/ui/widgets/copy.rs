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
