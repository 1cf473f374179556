//! The examples, for whoever is writing rules and wants a game to start from.

use leptos::prelude::*;

use crate::link::Draft;
use crate::pages::library::GALLERY;
use crate::pages::library::view::Library;
use crate::pages::rules::way_in::in_the_editor;
use crate::ui::widgets::{Binding, SectionFrame};

pub fn gallery(frame: SectionFrame) -> AnyView {
    let library = || {
        view! {
            <Library exhibits=Signal::stored(GALLERY.exhibits().collect()) query=Binding::local("")
                link=|example| in_the_editor(Draft::parse(example.link))
                label="Search the examples" placeholder="nim, cards, two players…" advice="Try “dice”, “cards” or “puzzle”." />
        }
    };
    let is_open = Memo::new(move |_| frame.is_open());
    frame.view(move || is_open.get().then(|| untrack(library)))
}
