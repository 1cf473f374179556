//! A row for each pattern: tokens to tap, and a field to type in.

use leptos::prelude::*;

use super::trouble::field_message;
use super::{Binding, TextInput, token};
use crate::chance::{Source, Symbol};
use crate::link::Key;
use crate::link::values::{
    Listing, RowEdit, SOURCE, items, join_items, read_row, read_source, unused_pattern,
};
use crate::pattern::Pattern;
use crate::present::document::{Ink, player_name};
use crate::session::History;
use crate::ui::site::{Site, use_site};

/// A longer pattern is only typed.
const MOST_TOKENS: usize = 12;

fn rows(site: Site, key: Key) -> Vec<String> {
    items(&site.text(key)).into_iter().map(str::to_owned).collect()
}

/// Adds a pattern as long as the last, and unlike the others if it can.
pub fn add_pattern(site: Site, key: Key) {
    let Some(source) = site.draft().read(SOURCE, read_source).ok() else { return };
    let mut rows = rows(site, key);
    let taken = rows.iter().filter_map(|row| read_row(row, &source, Listing::Rivals));
    rows.push(source.spell(&unused_pattern(&taken.flatten().collect::<Vec<_>>(), &source)));
    site.set(key, &join_items(&rows));
}

#[component]
pub fn PatternRows(
    key: Key,
    /// `None` while the source has an error.
    source: Signal<Option<Source>>,
    /// The fewest patterns that the game takes. Beyond that, each has a button to remove it.
    fewest: usize,
    #[prop(default = Listing::Rivals)] listing: Listing,
    /// Each row's name, if not its player's colour.
    #[prop(optional)]
    name: Option<Callback<usize, String>>,
    /// What a row's field is called, if not after its name.
    #[prop(optional)]
    field_name: Option<&'static str>,
    /// Whether a row is someone else's to choose.
    #[prop(optional)]
    is_fixed: Option<Callback<usize, bool>>,
) -> impl IntoView {
    /// A link with far too many patterns gets its error, and not a row for each.
    const MOST_ROWS: usize = 12;
    let site = use_site();
    let list = List { site, key, source, fewest, listing, edit: RwSignal::new(None) };
    let count = Memo::new(move |_| rows(site, key).len().clamp(fewest, MOST_ROWS));
    // A message stands under the first row that is wrong, or else under them all.
    let blamed = Memo::new(move |_| {
        (0..count.get()).find(|&index| list.is_wrong(index)).unwrap_or(count.get() - 1)
    });
    let row = move |index: usize| {
        let name = name.map_or_else(|| player_name(index).to_owned(), |name| name.run(index));
        let is_fixed = is_fixed.is_some_and(|is_fixed| is_fixed.run(index));
        let remove = (count.get() > fewest).then(|| {
            let remove = move |_| list.remove(index);
            view! { <button type="button" class="icon-button" aria-label=format!("Remove {name}") on:click=remove>"×"</button> }
        });
        let owner = name.clone();
        let text = Binding::new(move || list.text(index), move |text| list.set(index, &text));
        view! {
            <div class="pattern-row" role="group" aria-label=name.clone()>
                <strong class=Ink::Player(index).class()>{name.clone()}</strong>
                <div class="tokens">{move || list.tokens(index, text, &owner, is_fixed)}</div>
                {(!is_fixed).then(|| list.input(index, text, field_name.map_or_else(|| format!("{name}’s pattern"), str::to_owned)))}
                {remove}
            </div>
            {move || (blamed.get() == index).then(|| field_message(key))}
        }
    };
    view! { <div class="pattern-rows">{move || (0..count.get()).map(row).collect_view()}</div> }
}

#[derive(Clone, Copy)]
struct List {
    site: Site,
    key: Key,
    source: Signal<Option<Source>>,
    fewest: usize,
    listing: Listing,
    edit: RwSignal<Option<RowEdit>>,
}

impl List {
    /// The typing in this row, unless something else has changed the list since.
    fn edit_of(self, index: usize) -> Option<RowEdit> {
        self.edit.get().filter(|edit| edit.index == index && edit.list == self.site.text(self.key))
    }

    fn text(self, index: usize) -> String {
        rows(self.site, self.key).get(index).cloned().unwrap_or_default()
    }

    fn type_in(self, index: usize, typed: &str) {
        let begin = || RowEdit::begin(&self.site.text(self.key), index);
        let mut edit = self.edit_of(index).unwrap_or_else(begin);
        let had_replaced = edit.replaces_all;
        edit.enter(typed, self.source.get().as_ref(), self.listing);
        let history = if edit.replaces_all && !had_replaced {
            History::Discard("The other patterns were replaced.")
        } else {
            History::Replace
        };
        self.site.edit_with(history, |draft| draft.set(self.key, &edit.list));
        self.edit.set(Some(edit));
    }

    fn change(self, history: History, change: impl FnOnce(&mut Vec<String>)) {
        let mut rows = rows(self.site, self.key);
        change(&mut rows);
        self.site.edit_with(history, |draft| draft.set(self.key, &join_items(&rows)));
    }

    fn remove(self, index: usize) {
        let history = History::Discard("The pattern was removed.");
        self.change(history, |rows| _ = (index < rows.len()).then(|| rows.remove(index)));
    }

    fn set(self, index: usize, text: &str) {
        self.change(History::Replace, |rows| {
            rows.resize(rows.len().max(index + 1), String::new());
            text.clone_into(&mut rows[index]);
        });
    }

    fn pattern(self, text: &str) -> Option<(Pattern, Source)> {
        let source = self.source.get()?;
        // A row that does not read now may do so once the readers are here.
        _ = self.site.has_readers();
        let [pattern] = read_row(text, &source, self.listing)?.try_into().ok()?;
        Some((pattern, source))
    }

    fn is_wrong(self, index: usize) -> bool {
        self.site.is_wrong(self.key) && self.pattern(&self.text(index)).is_none()
    }

    fn input(self, index: usize, row: Binding, label: String) -> AnyView {
        let typed = move || self.edit_of(index).map_or_else(|| row.get(), |edit| edit.typed);
        let binding = Binding::new(typed, move |text| self.type_in(index, &text));
        let tidy = Callback::new(move |()| {
            if let Some((pattern, source)) = self.pattern(&row.get()) {
                self.edit.set(None);
                row.set(source.spell(&pattern));
            }
        });
        let is_wrong = Signal::derive(move || self.is_wrong(index));
        view! { <TextInput label binding fault=(self.key, is_wrong) tidy /> }.into_any()
    }

    fn tokens(self, index: usize, row: Binding, name: &str, is_fixed: bool) -> Option<AnyView> {
        let (pattern, source) = match self.pattern(&row.get()) {
            Some(read) => read,
            None => {
                (Pattern::from_iter([]), self.source.get().filter(|_| row.get().trim().is_empty())?)
            }
        };
        if is_fixed {
            return Some(
                pattern.iter().map(|&symbol| token(&source, symbol)).collect_view().into_any(),
            );
        }
        if pattern.len() > MOST_TOKENS {
            return None;
        }
        let button = |is_slot: bool, label: String, face: AnyView, result: &[Symbol]| {
            let (text, is_disabled) = (source.spell(result), result.is_empty());
            let press = move |_| row.set(text.clone());
            // + and − move when they are pressed, so a second tap would land on something else.
            let (class, repeats) =
                if is_slot { ("token-button slot", None) } else { ("token-button", Some("")) };
            view! { <button type="button" data-repeats=repeats class=class aria-label=label disabled=is_disabled on:click=press>{face}</button> }.into_any()
        };
        let turn = |(place, &symbol): (usize, &Symbol)| {
            let mut turned = pattern.to_vec();
            turned[place] = Symbol::new((symbol.index() + 1) % source.size());
            let label =
                format!("{}, place {} of {name}: turn over", source.name(symbol), place + 1);
            button(false, label, token(&source, symbol), &turned)
        };
        let longer = [&pattern[..], &[Symbol::new(0)]].concat();
        let shorter = &pattern[..pattern.len().saturating_sub(1)];
        let cut = if shorter.is_empty() && rows(self.site, self.key).len() > self.fewest {
            let remove = move |_| self.remove(index);
            view! { <button type="button" class="token-button slot" aria-label=format!("Shorten {name} to nothing") on:click=remove>"×"</button> }.into_any()
        } else {
            button(true, format!("Shorten {name}"), "−".into_any(), shorter)
        };
        Some(
            view! {
                {pattern.iter().enumerate().map(turn).collect_view()}
                <span class="resize">
                    {button(true, format!("Lengthen {name}"), "+".into_any(), &longer)}
                    {cut}
                </span>
            }
            .into_any(),
        )
    }
}
