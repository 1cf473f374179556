//! Why the house wins, and the way on from there.

use leptos::prelude::*;

use super::BetPlay;
use crate::pages::bets::course::Action;
use crate::pages::bets::link_to;
use crate::pages::bets::propositions::{Cell, Picture, Why};
use crate::pages::bets::scene::Lesson;
use crate::pages::bets::tour::BOOTHS;
use crate::pages::nim::view::plain_heaps;
use crate::pages::rules::view::thing;
use crate::ui::site::use_site;

pub fn lesson(play: BetPlay) -> AnyView {
    let (site, bet) = (use_site(), play.bet);
    let lesson = Memo::new(move |_| play.of(|scene| scene.lesson.clone()));
    let next = Some(bet + 1).filter(|&next| next < BOOTHS.len());
    let onward = move || site.href(&link_to(next));
    let be_the_house = move |_| {
        play.act(Action::NextCustomer);
        window().scroll_to_with_x_and_y(0.0, 0.0);
    };
    let card = move |lesson| {
        match lesson {
        Lesson::Shown(why) => view! {
            <section class="card flow lesson">
                <h2>{why.title.clone()}</h2>
                {explained(&why)}
                <div class="controls">
                    <button type="button" class="button primary" on:click=be_the_house>"Now you be the house"</button>
                    <a class="button" href=onward>"Skip"</a>
                </div>
            </section>
        }
        .into_any(),
        Lesson::Folded(why) => view! {
            <details class="card lesson">
                <summary>"Remind me how the house beat me"</summary>
                <div class="flow">{explained(&why)}</div>
            </details>
        }
        .into_any(),
        Lesson::Learnt(trick) => view! {
            <section class="card flow lesson">
                <h2>"Try it on a friend"</h2>
                <p>{trick}</p>
                <div class="controls">
                    <a class="button primary" href=onward>"Next: " {next.map_or("your score", |next| BOOTHS[next].title)}</a>
                    <a class="button" href=move || site.href(BOOTHS[bet].full_page)>"Explore this game"</a>
                </div>
            </section>
        }
        .into_any(),
    }
    };
    (move || lesson.get().map(card)).into_any()
}

fn explained(Why { picture, words, .. }: &Why) -> AnyView {
    let cell = |Cell { things, caption, is_marked }: &Cell| {
        view! {
            <div class:singled-out=*is_marked>
                <span>{things.iter().map(thing).collect_view()}</span>
                <small>{caption.clone()}</small>
            </div>
        }
    };
    let picture = match picture {
        Picture::Heaps(heaps) => plain_heaps(&heaps.lay_out(None), None),
        Picture::Grid(rows) => {
            let columns = rows.first().map_or(1, Vec::len).to_string();
            view! { <div class="cells-of-why" style=("--columns", columns)>{rows.iter().flatten().map(cell).collect_view()}</div> }
                .into_any()
        }
    };
    view! { <figure class="play-area why-picture">{picture}</figure> <p>{words.clone()}</p> }
        .into_any()
}
