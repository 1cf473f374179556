//! My games: those that the device keeps, and files.

use leptos::ev::{Event, SubmitEvent};
use leptos::html::Input;
use leptos::prelude::*;

use crate::pages::rules::view::RulesPage;
use crate::pages::rules::writing::my_games::{MyGame, MyGames, Saving, title};
use crate::pages::rules::writing::{
    LONGEST_TEXT, NEW_GAME, link_to, text_in, text_with_settings, write,
};
use crate::session::Stored;
use crate::ui::browser::storage::{Storage, ask_to_persist, on_storage_change, was_refused};
use crate::ui::browser::{export, import};
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::{Binding, SectionFrame, TextInput};

/// The text in hand and the games that are kept, which the editor and My games share.
#[derive(Clone, Copy)]
pub struct Desk {
    site: Site,
    pub(super) text: Memo<String>,
    games: RwSignal<MyGames>,
}

/// What was last done, and any game that it displaced.
type News = RwSignal<Option<(String, Option<MyGame>)>>;

impl Desk {
    pub fn new() -> Self {
        let (site, games) = (use_site(), RwSignal::new(MyGames::load(&Storage)));
        on_storage_change(move || games.set(MyGames::load(&Storage)));
        Self { site, games, text: Memo::new(move |_| text_in(&site.draft())) }
    }

    fn change<T>(self, change: impl FnOnce(&mut MyGames) -> T) -> T {
        Stored::update(&mut *self.games.write(), &Storage, change)
    }

    /// Keeps what the text is about to become.
    pub(super) fn follow_edit(self, typed: &str) {
        self.change(|games| games.follow_edit(&self.text.read_untracked(), typed));
    }

    fn to_keep(self) -> String {
        text_with_settings(&self.site.draft())
    }

    fn is_unkept(self) -> bool {
        self.games.track();
        was_refused(MyGames::KEY)
    }

    /// A way back to text that was typed and not saved.
    pub(super) fn offer_back(self) -> AnyView {
        let offer = move || {
            let game = self.games.read().left_behind(&self.text.read())?.clone();
            Some(
                view! { <p class="notice">"You have unsaved rules. " {self.link(&game, "Go back to ")}</p> },
            )
        };
        offer.into_any()
    }

    fn link(self, game: &MyGame, verb: &'static str) -> AnyView {
        view! { <a class="link" href=self.site.href(&link_to(&game.text))>{verb} {game.label()}</a> }
            .into_any()
    }

    fn save_form(self, news: News) -> AnyView {
        // A game that is opened keeps its name while it is edited, and any other follows its title.
        let chosen = RwSignal::new(None::<String>);
        Effect::new(move || {
            self.site.track_openings();
            news.set(None);
            chosen.set(untrack(|| self.games.read().name_of(&self.text.read()).map(str::to_owned)));
        });
        let typed = move || chosen.get().unwrap_or_else(|| title(&self.text.read()));
        let binding = Binding::new(typed, move |name| chosen.set(Some(name)));
        let name = move || binding.get().trim().to_owned();
        let saving = move || self.games.read().saving(&name(), &self.to_keep());
        let label = move || match saving() {
            Saving::Add => "Save",
            Saving::Replace => "Replace",
            Saving::Rename => "Rename",
            Saving::Nothing => "Saved",
        };
        let is_idle = move || {
            saving() == Saving::Nothing || name().is_empty() || self.text.read().trim().is_empty()
        };
        let save = move |event: SubmitEvent| {
            event.prevent_default();
            let (name, text) = (name(), self.to_keep());
            if text != self.text.get() {
                self.follow_edit(&text);
                self.site.edit(|draft| write(draft, &text));
            }
            let replaced = self.change(|games| games.keep(&name, &text));
            let done = if replaced.is_some() { "Replaced" } else { "Saved" };
            let how_long =
                if self.is_unkept() { ", but only until this page is closed" } else { "" };
            news.set(Some((format!("{done} “{name}”{how_long}."), replaced)));
            chosen.set(Some(name));
            ask_to_persist();
        };
        view! {
            <form class="my-game" on:submit=save>
                <label class="field"><span>"Name"</span><TextInput label="Name" binding /></label>
                <button class="button primary" disabled=is_idle>{label}</button>
            </form>
        }
        .into_any()
    }

    fn row(self, game: &MyGame, news: News) -> AnyView {
        let state = if game.name.is_some() { "" } else { "not saved" };
        let (label, unwanted) = (format!("Delete {} {state}", game.label()), game.clone());
        let delete = move |_| {
            self.change(|games| games.delete(&unwanted));
            news.set(Some((format!("Deleted “{}”.", unwanted.label()), Some(unwanted.clone()))));
        };
        view! {
            <li class="my-game">
                {self.link(game, "")}
                <span class="note">{state}</span>
                <button type="button" class="icon-button" aria-label=label on:click=delete>"×"</button>
            </li>
        }
        .into_any()
    }

    fn files(self, news: News) -> AnyView {
        let picker = NodeRef::<Input>::new();
        let download = move |_| {
            let text = self.to_keep();
            // A browser would add `.txt` to a file that said it was text.
            export::download(&title(&text), "rules", "application/octet-stream", &text);
        };
        let open = move |event: Event| {
            import::read_chosen(&event_target(&event), LONGEST_TEXT, move |read| match read {
                Ok(text) => {
                    let link = untrack(|| self.site.href(&link_to(&text)));
                    _ = window().location().set_hash(&link);
                }
                Err(trouble) => _ = news.try_set(Some((trouble.to_owned(), None))),
            });
        };
        let choose = move |_| picker.get().iter().for_each(|picker| picker.click());
        view! {
            <p class="controls">
                <a class="button" href=move || self.site.href(&link_to(NEW_GAME))>"A new game"</a>
                <button type="button" class="button" on:click=choose>"Open a file"</button>
                <button type="button" class="button" on:click=download>"Save as a file"</button>
                <input type="file" hidden node_ref=picker on:change=open />
            </p>
        }
        .into_any()
    }
}

pub fn my_games(frame: SectionFrame, RulesPage { desk, .. }: RulesPage) -> AnyView {
    let news = News::new(None);
    let subtitle = move || {
        Some(match desk.games.read().0.len() {
            _ if desk.is_unkept() => "this browser is keeping nothing".to_owned(),
            0 => "save this one, or start another".to_owned(),
            count => format!("{count} on this device"),
        })
    };
    let rows = move || {
        let rows = || desk.games.read().0.iter().map(|game| desk.row(game, news)).collect_view();
        frame.is_open().then(rows)
    };
    let undo = move |lost: MyGame| {
        let restore = move |_| {
            desk.change(|games| games.restore(lost.clone()));
            news.set(Some((format!("“{}” is back.", lost.label()), None)));
        };
        view! { <button type="button" class="button" on:click=restore>"Undo that"</button> }
    };
    let body = view! {
        {desk.save_form(news)}
        <p class="alert" hidden=move || !desk.is_unkept()>
            "This browser’s storage is full or blocked. To keep your game, save it as a file."
        </p>
        <p class="controls" role="status">{move || news.get().map(|(done, lost)| (done, lost.map(undo)))}</p>
        <ul class="my-games">{rows}</ul>
        {desk.files(news)}
    };
    frame.view_with_subtitle(Signal::derive(subtitle), body)
}
