//! The controls for the rules of Nim, on any page that has them.

use leptos::prelude::*;

use crate::games::nim::Last;
use crate::link::values::Choice;
use crate::pages::nim::link::{LAST, TAKE};
use crate::ui::widgets::{Binding, Field, Segmented, Select, options};

/// Whether taking the last counter wins or loses.
#[component]
pub fn LastChoice(binding: Binding) -> impl IntoView {
    let options = options(&[
        (Last::Wins.word(), "Last counter wins"),
        (Last::Loses.word(), "Last counter loses"),
    ]);
    view! { <Segmented label=LAST.label options binding /> }
}

/// How many counters a move may take: a drop-down, with a field for a set of one's own.
#[component]
pub fn TakeRule(binding: Binding) -> impl IntoView {
    const UP_TO_THREE: &str = "1-3";
    const OWN_SET: &str = "1,3,4";
    // The field must not vanish under the caret when `1-30` passes through `1-3`.
    let has_typed = RwSignal::new(false);
    let has_field = Memo::new(move |_| {
        has_typed.get() || !(binding.is(TAKE.default) || binding.is(UP_TO_THREE))
    });
    let picked = Binding::new(
        move || if has_field.get() { OWN_SET.to_owned() } else { binding.get() },
        move |text| {
            has_typed.set(false);
            binding.set(text);
        },
    );
    let typed = Binding::new(
        move || binding.get(),
        move |text| {
            has_typed.set(true);
            binding.set(text);
        },
    );
    let options = options(&[
        (TAKE.default, "Take any amount"),
        (UP_TO_THREE, "Take 1 to 3"),
        (OWN_SET, "Take only…"),
    ]);
    let field = move || view! { <Field key=TAKE binding=typed placeholder=OWN_SET /> }.into_any();
    view! {
        <Select label="What a move may take" options binding=picked />
        {move || has_field.get().then(field)}
    }
}
