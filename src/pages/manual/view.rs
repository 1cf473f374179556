use leptos::prelude::*;

use super::{ASK, LINKS, MATHEMATICS, RULES, SECTIONS};
use crate::jobs::Placement;
use crate::ui::widgets::{ErrorAlert, PageHeading, Sections};

macro_rules! chapter {
    ($name:literal) => {
        chapter(include_str!(concat!(env!("OUT_DIR"), "/", $name, ".html")))
    };
}

pub fn page() -> impl IntoView {
    let chapters = Sections::new(SECTIONS, Memo::new(|_| Some(())))
        .with_view(ASK.name, |frame| frame.view(chapter!("ask")))
        .with_view(RULES.name, |frame| frame.view(chapter!("rules")))
        .with_view(LINKS.name, |frame| frame.view(chapter!("links")))
        .with_view(MATHEMATICS.name, |frame| frame.view(chapter!("mathematics")));
    view! {
        <ErrorAlert />
        <div class="manual flow">
            <PageHeading>"How to play, explain, teach and share."</PageHeading>
            {chapter!("manual")}
            <div class="folds">{chapters.view(Placement::Below)}</div>
        </div>
    }
}

fn chapter(html: &'static str) -> AnyView {
    view! { <div class="flow" inner_html=html></div> }.into_any()
}
