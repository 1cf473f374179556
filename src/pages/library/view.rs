use leptos::prelude::*;

use super::picture::{CAPTION, Thing, things};
use super::{Filter, ONLY, SEARCH, search};
use crate::link::Exhibit;
use crate::link::values::Choice;
use crate::present::words::Noun;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, ErrorAlert, PageHeading, Segmented, TextInput};

pub fn page() -> impl IntoView {
    let site = use_site();
    let filter = Memo::new(move |_| site.choice(ONLY).unwrap_or(Filter::All));
    let exhibits = Signal::derive(move || filter.get().exhibits());
    let options = Filter::ALL.iter().map(|filter| {
        let word = filter.word();
        (word.to_owned(), word[..1].to_uppercase() + &word[1..])
    });
    let filters = view! { <Segmented label=ONLY.label options=options.collect() binding=Binding::key(site, ONLY) /> };
    view! {
        <PageHeading>"Games to play, and puzzles to guess before you see the exact answer."</PageHeading>
        <ErrorAlert />
        <Library exhibits query=Binding::key(site, SEARCH) link=Exhibit::opening filters=filters.into_any()
            label="Search the games" placeholder="Search: birthday, Pig, two players…" advice="Try other words, or choose All." />
        <section class="card flow">
            <h2>"Solve your own"</h2>
            <p>"Ask about any coins, dice or cards, or write a game in a few lines. Either gets an exact answer."</p>
            <div class="controls">
                <a class="button primary" href=move || site.href("#/ask")>"Ask a question"</a>
                <a class="button" href=move || site.href("#/rules?view=rules")>"Write your own game"</a>
            </div>
        </section>
    }
}

/// A search field, and under it whatever matches.
#[component]
pub fn Library(
    exhibits: Signal<Vec<Exhibit>>,
    query: Binding,
    link: fn(Exhibit) -> String,
    label: &'static str,
    placeholder: &'static str,
    /// What to do when nothing matches.
    advice: &'static str,
    #[prop(optional)] filters: Option<AnyView>,
) -> impl IntoView {
    let found = Memo::new(move |_| search(&exhibits.get(), &query.get()));
    let status = move || match found.read().len() {
        0 => format!("None has those words. {advice}"),
        count => Noun::new("match", "matches").counted(count as u64),
    };
    view! {
        <div class="library flow">
            <div class="controls"><TextInput label placeholder binding=query /> {filters}</div>
            <p class:visually-hidden=move || !found.read().is_empty() role="status">{status}</p>
            {move || list(&found.read(), link)}
        </div>
    }
}

pub fn list(exhibits: &[Exhibit], link: fn(Exhibit) -> String) -> AnyView {
    let site = use_site();
    let entry = |&exhibit: &Exhibit| {
        let Exhibit { title, story, credit, kind, .. } = exhibit;
        view! {
            <li>
                <a href=site.href(&link(exhibit))>
                    {picture(exhibit.picture)}
                    <span class="words">
                        <strong>{title} " " <small hidden=exhibit.is_puzzle()>{kind}</small></strong> " "
                        <span>{story}</span> " " <small>{credit}</small>
                    </span>
                </a>
            </li>
        }
    };
    view! { <ul class="exhibits">{exhibits.iter().map(entry).collect_view()}</ul> }.into_any()
}

/// The fewer its things, the larger each is drawn.
fn picture(written: &str) -> AnyView {
    let rows: Vec<Vec<Thing>> = written.split(" / ").map(|row| things(row).collect()).collect();
    // In quarters of a token.
    let width = |thing: &Thing| match (thing.look, thing.face.chars().count()) {
        (CAPTION, letters) => letters + 1,
        (_, letters) => 4.max(letters + 2),
    };
    let across = rows.iter().map(|row| row.iter().map(width).sum::<usize>()).max().unwrap_or(1);
    let down = rows.len();
    let token =
        |Thing { look, face }| view! { <span class=format!("token {look}") data-face=face></span> };
    let row = |row: Vec<Thing>| view! { <span>{row.into_iter().map(token).collect_view()}</span> };
    view! {
        <span class="thumbnail" aria-hidden="true" style:--across=across.to_string() style:--down=down.to_string()>
            {rows.into_iter().map(row).collect_view()}
        </span>
    }
    .into_any()
}
