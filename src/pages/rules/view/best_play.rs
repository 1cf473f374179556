//! The Best play view of a game that has choices.

use leptos::prelude::*;

use super::RulesPage;
use crate::pages::rules::play::Whereabouts;
use crate::pages::rules::{BEST_PLAY, GUIDES, MAP, POSITIONS};
use crate::present::best_play::{Guide, Slice};
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{SectionFrame, positions_download, render_guide};

pub fn best_play(page: RulesPage, here: Signal<Option<Whereabouts>>) -> AnyView {
    let site = use_site();
    let guides = use_job(move || {
        let setup = page.solved().filter(|_| !site.hides_answers())?;
        Some(GUIDES.of((setup.clone(), here.get())).about(&setup))
    });
    let maps = Callback::new(move |slice: Slice| {
        let setup = page.solved()?;
        Some(MAP.of((setup.clone(), slice)).about(&setup))
    });
    let card = move |guide: &Guide| {
        view! { <section class="card flow"><h2>{guide.title.clone()}</h2>{render_guide(guide, maps)}</section> }
    };
    view! {
        <div class="best-play flow">
            <section class="card flow" hidden=move || !site.hides_answers()>
                <h2>"Best play is hidden"</h2>
                <p>"It would give the answer away. Try the game first, or look now."</p>
                <p><button type="button" class="button" on:click=move |_| site.reveal()>"Show best play"</button></p>
            </section>
            {guides.view(move |all| all.iter().map(card).collect_view().into_any())}
        </div>
    }
    .into_any()
}

pub fn every_position(frame: SectionFrame, page: RulesPage) -> AnyView {
    let download = positions_download(Callback::new(move |()| Some(POSITIONS.of(page.solved()?))));
    let game = Memo::new(move |_| page.solved());
    let has_choices = page.last_known(|settings| settings.has_choices);
    view! { <div hidden=move || !has_choices.get()>{frame.written(&BEST_PLAY, game, Some(download))}</div> }
        .into_any()
}
