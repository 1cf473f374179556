//! One part of the sentence, opened: its text, what could be typed next, and the common choices.

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use web_sys::Element;

use super::focus::{focus, take_text};
use crate::link::Exhibit;
use crate::link::values::SOURCE;
use crate::link::{Draft, Key, Suggestion};
use crate::pages::ask::bag::write_bag_for;
use crate::pages::ask::choices::{SUPPLIES, choices, pick_supply, retype_supply};
use crate::pages::ask::language::completions;
use crate::pages::ask::link::draws::{Draws, all_phrases, phrase_text, read_supply, supply_key};
use crate::pages::ask::link::{BAG, FIND, FLIPS, PHRASE_KEYS, QUESTION_KEYS, UNTIL};
use crate::pages::ask::worked::{destination, nearest};
use crate::session::Navigation;
use crate::ui::browser::keys::{ENTER, ESCAPE};
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::{Binding, TextInput, field_message};

const FIELD: &str = ".rewording input";

/// The part of the sentence whose editor is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OpenPart {
    pub part: Key,
    pub takes_focus: bool,
    /// Whether what is put in this part takes the place of `until`.
    pub replaces_until: bool,
}

pub type Editing = RwSignal<Option<OpenPart>>;

#[derive(Clone, Copy)]
struct Editor {
    site: Site,
    editing: Editing,
    part: Key,
    /// The key that is edited: the part's own, or for a supply `SOURCE` or `BAG`.
    key: Key,
    replaces_until: bool,
}

pub fn editor(opened: OpenPart, editing: Editing) -> AnyView {
    let (site, part) = (use_site(), opened.part);
    let key = Memo::new(move |_| if part == SOURCE { supply_key(&site.draft()) } else { part });
    (move || {
        let editor =
            Editor { site, editing, part, key: key.get(), replaces_until: opened.replaces_until };
        untrack(|| editor.view(opened.takes_focus))
    })
    .into_any()
}

impl Editor {
    fn put(self, draft: &mut Draft, key: Key, text: &str) {
        // A deck that the old words told apart is left for the new words to tell apart.
        if PHRASE_KEYS.contains(&key)
            && let Ok(supply) = read_supply(draft)
            && supply.is_deck()
        {
            draft.set(BAG, &write_bag_for(&supply, &all_phrases(draft)));
        }
        draft.set(key, text);
        if self.replaces_until && !text.is_empty() {
            draft.remove(UNTIL);
        }
    }

    fn view(self, takes_focus: bool) -> AnyView {
        let (Self { site, key, part, .. }, has_typed) = (self, RwSignal::new(false));
        let type_in = move |text: String| {
            has_typed.set(true);
            site.edit_with(Navigation::Push, |draft| match part {
                SOURCE => retype_supply(draft, key, &text),
                _ => self.put(draft, key, &text),
            });
        };
        let (binding, as_opened) = (Binding::new(move || site.text(key), type_in), site.draft());
        Effect::new(move |_: Option<_>| takes_focus.then(|| take_text(FIELD)));
        let press = move |event: KeyboardEvent| match event.key_code() {
            ESCAPE => {
                site.cancel_typing(|draft| draft.copy_from(&as_opened, &QUESTION_KEYS));
                self.close();
            }
            ENTER if event_target::<Element>(&event).tag_name() == "INPUT" => {
                event.prevent_default();
                if site.is_wrong(key) { has_typed.set(false) } else { self.close() }
            }
            _ => {}
        };
        let is_typing = move || {
            has_typed.get() && !binding.get().trim().is_empty() && ![SOURCE, FLIPS].contains(&part)
        };
        let completed = Memo::new(move |_| {
            let (typed, draft) = (binding.get(), site.draft());
            let supply = Draws::of(&draft).ok().filter(|_| is_typing())?.supply;
            let space = if typed.ends_with(' ') { " " } else { "" };
            Some(completions(&(phrase_text(&draft, key) + space), &supply))
        });
        // Half a word is no mistake yet.
        let is_mid_word =
            move || completed.read().as_ref().is_some_and(|completed| completed.finish_a_word);
        let remove = (![SOURCE, FIND].contains(&part)).then(|| {
            view! { <button type="button" class="tool" on:click=move |_| self.choose(key, "")>"Remove"</button> }
        });
        let placeholder = match key {
            SOURCE => "coin, 70%, d8, 3d6, A:2,B:1",
            BAG => "3 red, 4 blue, or deck",
            FLIPS => "how many",
            _ => "type, or pick below",
        };
        let fault = (key, Signal::derive(move || site.is_wrong(key)));
        view! {
            <div class="rewording flow" role="group" aria-label=format!("Change: {}", key.label) on:keydown=press>
                <div class="entry">
                    <TextInput label=key.label binding fault placeholder numeric=key == FLIPS />
                    <button type="button" class="button" on:click=move |_| self.close()>"Done"</button>
                </div>
                <div class="offers">{move || completed.get().map(|completed| self.completions(completed.offers, binding))}</div>
                <div class="flow" hidden=move || is_mid_word() && site.is_wrong(key)>{move || self.marked()} {field_message(key)}</div>
                {move || (site.is_wrong(key) && key != FLIPS && !is_mid_word()).then(|| self.nearest_games())}
                <div class="offers">
                    {move || (!is_typing()).then(|| self.choices())}
                    {remove}
                    <a class="tool" href=move || site.href("#/manual?section=ask")>"All the words"</a>
                </div>
            </div>
        }
        .into_any()
    }

    /// The text again, with the words at fault marked.
    fn marked(self) -> Option<AnyView> {
        let (draft, key) = (self.site.draft(), self.key);
        if !PHRASE_KEYS.contains(&key) || !self.site.is_wrong(key) {
            return None;
        }
        let (text, span) =
            (phrase_text(&draft, key), Draws::of(&draft).ok()?.phrase(&draft, key).err()?.span?);
        let [before, marked, after] =
            [&text[..span.start], &text[span.clone()], &text[span.end..]].map(str::to_owned);
        Some(view! { <p class="marked">{before}<mark>{marked}</mark>{after}</p> }.into_any())
    }

    fn nearest_games(self) -> AnyView {
        let site = self.site;
        let games = nearest(&site.text(self.key), &site.link());
        let is_empty = games.is_empty();
        let link = |game: Exhibit| view! { <a href=site.href(&destination(game))>{game.title}</a> };
        view! { <p class="note nearest" hidden=is_empty>"Or start from a worked game:" {games.into_iter().map(link).collect_view()}</p> }
            .into_any()
    }

    fn close(self) {
        // Focusing comes first, since a part that is left empty leaves the sentence.
        let part = format!("#part-{}", self.part.name);
        let is_kept = !untrack(|| self.site.text(self.key)).is_empty();
        focus(if is_kept { &part } else { "#part-find" });
        self.editing.set(None);
    }

    fn choose(self, key: Key, text: &str) {
        let mut draft = untrack(|| self.site.draft());
        let has_lost = self.part == SOURCE && pick_supply(&mut draft, key, text);
        self.put(&mut draft, key, text);
        let navigation = if has_lost {
            Navigation::Discard("Part of the question did not suit that, and was changed.")
        } else {
            Navigation::Push
        };
        self.site.edit_with(navigation, |old| *old = draft);
        // These are only examples, to be typed over.
        if self.part != SOURCE || !text.contains(':') {
            self.close();
        }
    }

    fn choices(self) -> AnyView {
        let button = move |label: String, key: Key, text: String| {
            view! { <button type="button" class="button" on:click=move |_| self.choose(key, &text)>{label}</button> }.into_any()
        };
        if self.part == SOURCE {
            return SUPPLIES
                .map(|(label, key, text)| button(label.to_owned(), key, text.to_owned()))
                .into_any();
        }
        let offered = read_supply(&self.site.draft()).map(|supply| choices(self.key, &supply));
        let offered = offered.unwrap_or_default().into_iter().flatten();
        offered
            .map(|Suggestion { label, text }| button(label, self.key, text))
            .collect_view()
            .into_any()
    }

    fn completions(self, offers: Vec<Suggestion>, binding: Binding) -> AnyView {
        let button = move |Suggestion { label, text }| {
            let complete = move |_| {
                self.site.typing(|| binding.set(text.clone()));
                focus(FIELD);
            };
            // The field keeps the focus, and a phone its keyboard.
            view! { <button type="button" class="button" on:mousedown=|event: MouseEvent| event.prevent_default() on:click=complete>{label}</button> }
        };
        offers.into_iter().map(button).collect_view().into_any()
    }
}
