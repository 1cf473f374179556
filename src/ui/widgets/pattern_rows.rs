//! A row for each pattern, in which it is both edited and raced.

use leptos::ev;
use leptos::prelude::*;
use web_sys::Element;

use super::lane::{Lane, MOST_TOKENS};
use super::trouble::field_message;
use super::{Binding, TextInput};
use crate::chance::{Source, Symbol};
use crate::link::values::{
    Listing, SOURCE, items, join_items, read_row, read_source, unused_pattern,
};
use crate::link::{Key, RowEdit};
use crate::pattern::{Headway, Matches, Pattern};
use crate::present::document::Colour;
use crate::present::names::by_number;
use crate::session::Navigation;
use crate::ui::browser::keys::{ENTER, ESCAPE};
use crate::ui::site::{Site, use_site};

/// The list as it was given, or else the default in the symbols of the source.
fn list_text(site: Site, key: Key) -> String {
    let given = site.draft().given(key).map(str::to_owned);
    given.or_else(|| site.canonical_text(key)).unwrap_or_else(|| key.default.to_owned())
}

fn rows(site: Site, key: Key) -> Vec<String> {
    items(&list_text(site, key)).into_iter().map(str::to_owned).collect()
}

/// Calls `close` on a click outside the rows. Closing a row's field on blur would move the page
/// between a press and its release.
pub fn on_click_outside(close: Box<dyn Fn()>) {
    let closing = window_event_listener(ev::click, move |event| {
        let is_typing = document()
            .query_selector(".pattern-rows input:focus")
            .is_ok_and(|input| input.is_some());
        if !is_typing && event_target::<Element>(&event).closest(".pattern-rows") == Ok(None) {
            close();
        }
    });
    on_cleanup(move || closing.remove());
}

/// What a row begins with. A player who is known by what the row holds has only a numbered mark.
pub fn row_name(player: usize, name: &str) -> AnyView {
    if name == by_number(player) {
        return view! { <strong class="player-mark" aria-hidden="true">{(player + 1).to_string()}</strong> }.into_any();
    }
    view! { <strong>{name.to_owned()}</strong> }.into_any()
}

/// Adds a pattern as long as the last, and unlike the others if it can.
#[component]
pub fn AddPattern(key: Key, label: &'static str, class: &'static str) -> impl IntoView {
    let site = use_site();
    let add = move |_| {
        let Some(source) = site.draft().read(SOURCE, read_source).ok() else { return };
        let mut rows = rows(site, key);
        let taken = rows.iter().filter_map(|row| read_row(row, &source, Listing::Rivals));
        rows.push(source.spell(&unused_pattern(&taken.flatten().collect::<Vec<_>>(), &source)));
        site.set(key, &join_items(&rows));
    };
    let is_barred = move || rows(site, key).len() >= Matches::CAPACITY || site.is_puzzle();
    view! { <button type="button" class=class hidden=is_barred on:click=add>{label}</button> }
}

#[component]
pub fn PatternRows(
    key: Key,
    /// `None` while the source has an error.
    source: Signal<Option<Source>>,
    /// The fewest patterns that the game takes. Beyond that, each has a button to remove it.
    fewest: usize,
    #[prop(default = Listing::Rivals)] listing: Listing,
    /// Each row's name, if it has more than a number.
    #[prop(optional)]
    name: Option<Callback<usize, String>>,
    /// The one row that is the visitor's to choose, if the others are not.
    #[prop(optional)]
    own_row: Option<Signal<Option<usize>>>,
    /// Each pattern's progress in the game on the play area.
    headway: Memo<Vec<Headway>>,
    /// What stands at the end of a row.
    #[prop(optional_no_strip)]
    aside: Option<Callback<usize, AnyView>>,
) -> impl IntoView {
    /// A link with far too many patterns gets its error, and not a row for each.
    const MOST_RIVALS: usize = 12;
    const MOST_ALTERNATIVES: usize = 101;
    let most = if listing == Listing::Rivals { MOST_RIVALS } else { MOST_ALTERNATIVES };
    let site = use_site();
    let (edit, open) = (RwSignal::new(None), RwSignal::new(None));
    let list = List { site, key, source, listing, edit, open };
    let count = Memo::new(move |_| rows(site, key).len().clamp(fewest, most));
    // A message stands under the first row that is wrong, or else under them all.
    let blamed = Memo::new(move |_| {
        (0..count.get()).find(|&index| list.is_wrong(index)).unwrap_or(count.get() - 1)
    });
    on_click_outside(Box::new(move || list.open(None)));

    let row = move |index: usize| {
        let name = name.map_or_else(|| by_number(index), |name| name.run(index));
        let own_row = own_row.and_then(|row| row.get());
        let is_editable = own_row.map_or_else(|| !site.is_puzzle(), |own| own == index);
        let text = Binding::new(move || list.text(index), move |text| list.set(index, &text));
        let headway = Signal::derive(move || headway.read().get(index).copied());
        let pattern = Memo::new(move |_| list.pattern(&text.get()));
        let lane = Lane { pattern, headway }.view(is_editable.then_some((&name, text)));
        let label =
            own_row.map_or_else(|| format!("{name}’s pattern"), |_| "Your pattern".to_owned());
        let editor =
            is_editable.then(|| list.editor(index, text, &name, label, count.get() > fewest));
        let class = move || {
            let is_open = list.open.get() == Some(index) || pattern.read().is_none();
            format!(
                "pattern-row {} {}",
                Colour::Player(index).class(),
                if is_open { "open" } else { "" }
            )
        };
        view! {
            <div class=class role="group" aria-label=name.clone()>
                {row_name(index, &name)}
                <div class="tokens">{lane}</div>
                {editor}
                {aside.map(|aside| view! { <span class="aside">{move || aside.run(index)}</span> })}
            </div>
            {move || (blamed.get() == index).then(|| field_message(key))}
        }
    };
    // The longest row decides the size of every token, so that the rows line up.
    let places = Memo::new(move |_| {
        let length =
            |row: String| Some(list.pattern(&row)?.0.len()).filter(|&length| length <= MOST_TOKENS);
        rows(site, key).into_iter().filter_map(length).max().unwrap_or(1)
    });
    let is_long = move || places.get() + usize::from(aside.is_some()) > 6;
    let class = move || match (is_long(), places.get() == 1 && count.get() > Matches::CAPACITY) {
        (true, _) => "pattern-rows long",
        (false, true) => "pattern-rows many",
        (false, false) => "pattern-rows",
    };
    view! { <div class=class style:--places=move || places.get().to_string()>{move || (0..count.get()).map(row).collect_view()}</div> }
}

#[derive(Clone, Copy)]
struct List {
    site: Site,
    key: Key,
    source: Signal<Option<Source>>,
    listing: Listing,
    edit: RwSignal<Option<RowEdit>>,
    /// The row whose field is on show. The others' are folded into their pencils.
    open: RwSignal<Option<usize>>,
}

impl List {
    fn open(self, row: Option<usize>) {
        self.open.maybe_update(|open| std::mem::replace(open, row) != row);
    }

    /// The typing in this row, unless something else has changed the list since.
    fn edit_of(self, index: usize) -> Option<RowEdit> {
        self.edit.get().filter(|edit| edit.index == index && edit.list == self.site.text(self.key))
    }

    fn text(self, index: usize) -> String {
        rows(self.site, self.key).get(index).cloned().unwrap_or_default()
    }

    fn type_in(self, index: usize, typed: &str) {
        let begin = || RowEdit::begin(&list_text(self.site, self.key), index);
        let mut edit = self.edit_of(index).unwrap_or_else(begin);
        let had_replaced = edit.replaces_all;
        edit.enter(typed, self.source.get().as_ref(), self.listing);
        let navigation = if edit.replaces_all && !had_replaced {
            Navigation::Discard("The other patterns were replaced.")
        } else {
            Navigation::Replace
        };
        self.site.edit_with(navigation, |draft| draft.set(self.key, &edit.list));
        self.edit.set(Some(edit));
        self.open(Some(index));
    }

    fn change(self, navigation: Navigation, change: impl FnOnce(&mut Vec<String>)) {
        let mut rows = rows(self.site, self.key);
        change(&mut rows);
        self.site.edit_with(navigation, |draft| draft.set(self.key, &join_items(&rows)));
    }

    fn remove(self, index: usize) {
        let navigation = Navigation::Discard("The pattern was removed.");
        self.open(None);
        self.change(navigation, |rows| _ = (index < rows.len()).then(|| rows.remove(index)));
    }

    fn set(self, index: usize, text: &str) {
        self.change(Navigation::Replace, |rows| {
            rows.resize(rows.len().max(index + 1), String::new());
            text.clone_into(&mut rows[index]);
        });
    }

    fn pattern(self, text: &str) -> Option<(Pattern, Source)> {
        let source = self.source.get()?;
        let [pattern] = read_row(text, &source, self.listing)?.try_into().ok()?;
        Some((pattern, source))
    }

    fn is_wrong(self, index: usize) -> bool {
        self.site.is_wrong(self.key) && self.pattern(&self.text(index)).is_none()
    }

    fn input(self, index: usize, row: Binding, label: String) -> AnyView {
        let typed = move || self.edit_of(index).map_or_else(|| row.get(), |edit| edit.typed);
        let binding = Binding::new(typed, move |text| self.type_in(index, &text));
        let on_finish = Callback::new(move |()| {
            if let Some((pattern, source)) = self.pattern(&row.get()) {
                self.edit.set(None);
                row.set(source.spell(&pattern));
            }
        });
        let is_wrong = Signal::derive(move || self.is_wrong(index));
        view! { <TextInput label binding fault=(self.key, is_wrong) on_finish /> }.into_any()
    }

    fn editor(
        self,
        index: usize,
        row: Binding,
        name: &str,
        label: String,
        may_go: bool,
    ) -> AnyView {
        let button = |class: &'static str,
                      face: &'static str,
                      label: String,
                      press: Callback<()>| {
            // By keyboard the field does all but remove the row, so the rest are no Tab stops.
            let stop = (face != "×").then_some("-1");
            view! { <button type="button" class=class tabindex=stop aria-label=label on:click=move |_| press.run(())>{face}</button> }.into_any()
        };
        let resize = |change: fn(&mut Vec<Symbol>)| {
            Callback::new(move |()| {
                let blank = || self.source.get().filter(|_| row.get().trim().is_empty());
                let read =
                    self.pattern(&row.get()).map(|(pattern, source)| (pattern.to_vec(), source));
                if let Some((mut symbols, source)) = read.or_else(|| Some((Vec::new(), blank()?))) {
                    change(&mut symbols);
                    row.set(source.spell(&symbols));
                }
            })
        };
        let lengthen = resize(|symbols| symbols.push(Symbol::new(0)));
        let shorten = resize(|symbols| symbols.truncate(symbols.len().max(2) - 1));
        let remove = Callback::new(move |()| self.remove(index));
        let close = move |event: ev::KeyboardEvent| {
            if matches!(event.key_code(), ENTER | ESCAPE) {
                self.open(None);
            }
        };
        view! {
            <div class="editor">
                <span class="typing" on:focusin=move |_| self.open(Some(index)) on:keydown=close>{self.input(index, row, label)}</span>
                {button("slot", "+", format!("Lengthen {name}"), lengthen)}
                {button("slot", "−", format!("Shorten {name}"), shorten)}
                {may_go.then(|| button("slot rare", "×", format!("Remove {name}"), remove))}
                {button("slot rare", "✓", format!("Done with {name}"), Callback::new(move |()| self.open(None)))}
            </div>
        }
        .into_any()
    }
}
