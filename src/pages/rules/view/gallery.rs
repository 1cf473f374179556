//! More games: the examples, to search and to open.

use leptos::prelude::*;

use crate::link::Draft;
use crate::pages::library::view::Library;
use crate::pages::rules::examples::with_stories;
use crate::pages::rules::gallery::exhibits;
use crate::pages::rules::link::{VIEW, View};
use crate::pages::rules::way_in::in_the_editor;
use crate::present::words::GAME;
use crate::ui::site::use_site;
use crate::ui::widgets::SectionFrame;

pub fn gallery(frame: SectionFrame) -> AnyView {
    let site = use_site();
    let library = move || {
        let mut exhibits = with_stories();
        // Whoever is writing rules wants a game to start from, and not one to play.
        if site.choice(VIEW) == Some(View::Rules) {
            for exhibit in &mut exhibits {
                exhibit.link = in_the_editor(Draft::parse(&exhibit.link));
            }
        }
        view! {
            <Library exhibits noun=GAME leading=8 label="Search the games" placeholder="Search: nim, cards, two players…"
                advice="Try “dice”, “cards” or “puzzle”, or write your own under Rules." />
        }
    };
    let is_open = Memo::new(move |_| frame.is_open());
    let subtitle = format!("{} to play or puzzle over", exhibits().len());
    frame.view_with_subtitle(Signal::stored(Some(subtitle)), move || {
        is_open.get().then(|| untrack(library))
    })
}
