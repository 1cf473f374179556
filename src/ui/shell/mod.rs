//! What surrounds every page: the header, the notices and the footer.

mod footer;
mod header;
mod projector;
mod share;
mod taps;
mod undo;

use leptos::prelude::*;

use self::footer::Footer;
use self::header::{Header, NAME};
use self::projector::leave_projector;
use self::taps::ignore_second_taps;
use self::undo::UndoNotice;
use super::browser::address;
use super::browser::focus::{catch_lost_focus, focus_page};
use super::browser::keys::{after_key, watch_keys};
use super::site::{Site, use_site};
use super::widgets::{AnswerInspector, ErrorAlert, watch_menus};
use super::{MenuEntry, Route};
use crate::link::{Draft, EMBED, Embed, QUESTION, SPOILERS, Spoilers};

pub fn shell(routes: &'static [Route], menu: &'static [MenuEntry]) -> impl IntoView {
    ignore_second_taps();
    let site = Site::provide(routes);
    let path = Memo::new(move |_| site.route().map(|route| route.path));
    let is_projected = Memo::new(move |_| site.embed() == Embed::Projector);
    let is_framed = Memo::new(move |_| site.embed() == Embed::Off);

    catch_lost_focus();
    watch_keys();
    watch_menus();
    Effect::new(move || {
        let title = title(site);
        after_key(move || document().set_title(&title));
    });
    // Moving the focus tells a screen reader that the page has changed.
    Effect::watch(move || path.get(), |_, _, _| focus_page(), false);

    let page = move || {
        // A memo that is only tracked is never computed, and so would never change.
        _ = path.get();
        untrack(|| site.route().map_or_else(|| not_found(menu), |route| (route.view)()))
    };
    view! {
        <AnswerInspector>
            {move || is_framed.get().then(|| view! { <Header menu /> })}
            <main class:puzzle=move || site.is_puzzle() class:projector=is_projected aria-label=move || site.route().map(|route| route.name)>
                {move || is_projected.get().then(|| leave_projector(site))}
                <Notices />
                {page}
                {move || (!is_framed.get() && !is_projected.get()).then(|| full_site(site))}
                <UndoNotice />
            </main>
            {move || is_framed.get().then(Footer)}
        </AnswerInspector>
    }
}

fn title(site: Site) -> String {
    let page = site.route().map_or("No such page", |route| route.name);
    match site.checked() {
        Some(checked) if checked.canonical.path().is_empty() => {
            format!("{NAME}: {}", checked.subject)
        }
        Some(checked) => {
            let subject = site.exhibit().map_or(&*checked.subject, |exhibit| exhibit.title);
            format!("{subject} · {page} · {NAME}")
        }
        None => format!("{page} · {NAME}"),
    }
}

/// The way out of an embedded page.
fn full_site(site: Site) -> AnyView {
    let address = move || {
        let mut draft = Draft::parse(&site.link());
        draft.remove_all(&[EMBED, QUESTION]);
        if site.hides_answers() {
            draft.set_choice(SPOILERS, Spoilers::Off);
        }
        address::absolute(&draft.link())
    };
    view! { <p class="full-site"><a href=address target="_blank">"Open in " {NAME}</a></p> }
        .into_any()
}

#[component]
fn Notices() -> impl IntoView {
    let site = use_site();
    let notice = |text: String| view! { <p class="notice" role="status">{text}</p> };
    move || Some(site.page()?.notices(&site.draft()).into_iter().map(notice).collect_view())
}

fn not_found(menu: &'static [MenuEntry]) -> AnyView {
    let site = use_site();
    let button = |&(label, link): &MenuEntry| {
        view! { <a class="button" href=move || site.href(link)>{label}</a> }
    };
    view! {
        <div class="page-heading"><h1>"No such page"</h1></div>
        <div class="card flow">
            <ErrorAlert />
            <div class="controls">{menu.iter().map(button).collect_view()}</div>
        </div>
    }
    .into_any()
}
