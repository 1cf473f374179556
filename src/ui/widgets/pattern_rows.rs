//! A row for each pattern: tokens to tap, and a field to type in.

use leptos::prelude::*;

use super::{Binding, TextInput, token};
use crate::chance::{Source, Symbol};
use crate::link::Key;
use crate::link::values::{items, join_items, normalise, read_flips, read_patterns};
use crate::pattern::Pattern;
use crate::present::document::{Ink, player_name};
use crate::ui::site::{Site, use_site};

/// A longer pattern is only typed.
const MOST_TOKENS: usize = 12;

fn rows(site: Site, key: Key) -> Vec<String> {
    items(&site.text(key)).into_iter().map(str::to_owned).collect()
}

/// Adds a pattern as long as the last, and unlike the others if it can.
pub fn add_pattern(site: Site, key: Key, source: &Source) -> String {
    let mut rows = rows(site, key);
    let taken: Vec<Vec<Symbol>> =
        rows.iter().filter_map(|row| read_flips(&normalise(row), source).ok()).collect();
    let length = taken.last().map_or(3, Vec::len).clamp(1, 4);
    let mut candidates = (length..=4).flat_map(|length| Pattern::all(source, length));
    let fresh = candidates.find(|pattern| !taken.iter().any(|known| known[..] == pattern[..]));
    rows.push(source.spell(fresh.as_deref().unwrap_or(&[Symbol::new(0)])));
    join_items(&rows)
}

#[component]
pub fn PatternRows(
    key: Key,
    /// `None` while the source has an error.
    source: Signal<Option<Source>>,
    /// The fewest patterns that the game takes. Beyond that, each has a button to remove it.
    fewest: usize,
    /// For a list whose changes do more than set its key.
    #[prop(optional)]
    binding: Option<Binding>,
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
    let list = List {
        site,
        key,
        source,
        fewest,
        binding: binding.unwrap_or_else(|| Binding::key(site, key)),
    };
    let count = Memo::new(move |_| rows(site, key).len().clamp(fewest, MOST_ROWS));
    let row = move |index: usize| {
        let name = name.map_or_else(|| player_name(index).to_owned(), |name| name.run(index));
        let is_fixed = is_fixed.is_some_and(|is_fixed| is_fixed.run(index));
        let remove = (count.get() > fewest).then(|| {
            let remove = move |_| list.remove(index);
            view! { <button type="button" class="icon-button" aria-label=format!("Remove {name}") on:click=remove>"×"</button> }
        });
        let (owner, text) = (name.clone(), list.row(index));
        view! {
            <div class="pattern-row" role="group" aria-label=name.clone()>
                <strong class=Ink::Player(index).class()>{name.clone()}</strong>
                <div class="tokens">{move || list.tokens(index, text, &owner, is_fixed)}</div>
                {(!is_fixed).then(|| list.input(text, field_name.map_or_else(|| format!("{name}’s pattern"), str::to_owned)))}
                {remove}
            </div>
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
    binding: Binding,
}

impl List {
    fn row(self, index: usize) -> Binding {
        let text = move || rows(self.site, self.key).get(index).cloned().unwrap_or_default();
        Binding::new(text, move |text| self.set(index, &text))
    }

    fn change(self, change: impl FnOnce(&mut Vec<String>)) {
        let mut rows = rows(self.site, self.key);
        change(&mut rows);
        self.binding.set(join_items(&rows));
    }

    fn remove(self, index: usize) {
        self.change(|rows| _ = (index < rows.len()).then(|| rows.remove(index)));
    }

    fn set(self, index: usize, text: &str) {
        // A whole list that is pasted into one row is meant for all of them.
        if matches!(&items(text)[..], list @ [_, _, ..] if list.iter().all(|item| item.trim().len() > 1))
        {
            return self.binding.set(text.to_owned());
        }
        self.change(|rows| {
            rows.resize(rows.len().max(index + 1), String::new());
            // In a row of its own a comma parts symbols, as in `H, T, H`, and never patterns.
            rows[index] = items(&format!("{text},")).join(" ");
        });
    }

    fn pattern(self, row: Binding) -> Option<(Pattern, Source)> {
        let source = self.source.get()?;
        let mut patterns =
            read_patterns(&normalise(&row.get()), &source, 1..=1, Pattern::LONGEST).ok()?;
        Some((patterns.pop()?, source))
    }

    fn input(self, row: Binding, label: String) -> AnyView {
        let tidy = Callback::new(move |()| {
            self.pattern(row).map(|(pattern, source)| source.spell(&pattern))
        });
        let is_wrong =
            Signal::derive(move || self.pattern(row).is_none() && self.site.is_wrong(self.key));
        view! { <TextInput label binding=row is_wrong tidy /> }.into_any()
    }

    fn tokens(self, index: usize, row: Binding, name: &str, is_fixed: bool) -> Option<AnyView> {
        let (pattern, source) = match self.pattern(row) {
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
        let button = |class: &'static str, label: String, face: AnyView, result: &[Symbol]| {
            let (text, is_disabled) = (source.spell(result), result.is_empty());
            let press = move |_| row.set(text.clone());
            view! { <button type="button" class=class aria-label=label disabled=is_disabled on:click=press>{face}</button> }.into_any()
        };
        let turn = |(place, &symbol): (usize, &Symbol)| {
            let mut turned = pattern.to_vec();
            turned[place] = Symbol::new((symbol.index() + 1) % source.size());
            let label =
                format!("{}, place {} of {name}: turn over", source.name(symbol), place + 1);
            button("token-button", label, token(&source, symbol), &turned)
        };
        let longer = [&pattern[..], &[Symbol::new(0)]].concat();
        let shorter = &pattern[..pattern.len().saturating_sub(1)];
        let cut = if shorter.is_empty() && rows(self.site, self.key).len() > self.fewest {
            let remove = move |_| self.remove(index);
            view! { <button type="button" class="token-button slot" aria-label=format!("Shorten {name} to nothing") on:click=remove>"×"</button> }.into_any()
        } else {
            button("token-button slot", format!("Shorten {name}"), "−".into_any(), shorter)
        };
        Some(
            view! {
                {pattern.iter().enumerate().map(turn).collect_view()}
                <span class="resize">
                    {button("token-button slot", format!("Lengthen {name}"), "+".into_any(), &longer)}
                    {cut}
                </span>
            }
            .into_any(),
        )
    }
}
