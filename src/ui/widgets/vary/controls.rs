//! What is varied, through what range, and what is looked for.

use leptos::prelude::*;

use super::{FINE, Varying};
use crate::explain::study::Study;
use crate::link::sweep::{
    MOST_AXES, Number, Ranges, VARY, VARY_LEVEL, VARY_OF, check_points, range_between, read_level,
    write_ranges, write_signed,
};
use crate::link::{InputError, Key, Parsed};
use crate::session::Navigation;
use crate::ui::widgets::{Binding, Select, TextInput, own_error};

/// How many values each of two ranges begins with.
const COARSE: u32 = 20;

impl Varying {
    fn set_ranges(self, ranges: &Ranges) {
        self.site.edit_with(Navigation::Replace, |draft| draft.set(VARY, &write_ranges(ranges)));
    }

    /// Varies this number in place of the latest, or as well. One of two that is varied is let go.
    fn pick(self, number: &Number, as_well: bool) {
        let mut ranges = self.plan.read_untracked().ranges.clone();
        match ranges.iter().position(|(varied, _)| varied == number) {
            Some(_) if ranges.len() == 1 => return,
            Some(axis) => _ = ranges.remove(axis),
            None if ranges.len() == 1 && !as_well => {
                ranges = vec![(number.clone(), number.usual_range(FINE))];
            }
            None => {
                ranges.truncate(1);
                for (first, range) in &mut ranges {
                    if range.count() > 2 * COARSE as usize {
                        *range = first.usual_range(COARSE);
                    }
                }
                ranges.push((number.clone(), number.usual_range(COARSE)));
            }
        }
        self.set_ranges(&ranges);
    }
}

/// The settings' own text, in which each number is a button.
pub fn numbers(varying: Varying) -> AnyView {
    let numbers = Memo::new(move |_| varying.plan.read().numbers.clone());
    let is_adding = RwSignal::new(false);
    let button = move |number: &Number| {
        let (picked, own) = (number.clone(), number.clone());
        let face = number.written().to_owned();
        let label = format!("Vary {}: {face}", number.name());
        let is_varied = move || varying.plan.read().ranges.iter().any(|(it, _)| *it == own);
        let pick = move |_| {
            varying.pick(&picked, is_adding.get_untracked());
            is_adding.set(false);
        };
        view! { <button type="button" class="button" aria-label=label aria-pressed=move || is_varied().to_string() on:click=pick>{face}</button> }
    };
    let row = move |numbers: &[Number]| {
        let (key, mut end, mut parts) = (&numbers[0].key, 0, Vec::new());
        let mut numbers: Vec<&Number> = numbers.iter().collect();
        numbers.sort_by_key(|number| number.span.start);
        for number in numbers {
            parts.push((key.text[end..number.span.start].to_owned(), button(number)));
            end = number.span.end;
        }
        view! { <p><span class="note">{key.label.clone()}</span>{parts}{key.text[end..].to_owned()}</p> }
    };
    let rows =
        move || numbers.read().chunk_by(|one, next| one.key == next.key).map(row).collect_view();
    let has_two = move || varying.plan.read().ranges.len() == MOST_AXES;
    let prompt = move || if is_adding.get() { "Tap the second number" } else { "Vary two at once" };
    view! {
        <div class="numbers" role="group" aria-label="What to vary" hidden={move || numbers.read().len() < 2}>
            {rows}
            <button type="button" class="tool" hidden=has_two aria-pressed=move || is_adding.get().to_string() on:click=move |_| is_adding.update(|it| *it = !*it)>{prompt}</button>
        </div>
    }
    .into_any()
}

/// Text for some fields, which reaches the link only while it is right, so that a half-typed range
/// never takes the page's answer away.
#[derive(Clone, Copy)]
struct Fields {
    key: Key,
    /// What was typed, and the text that the link had for the key afterwards.
    typed: RwSignal<Option<(Vec<String>, String)>>,
    error: RwSignal<Option<InputError>>,
    varying: Varying,
    in_link: fn(Varying) -> Vec<String>,
    write: fn(Varying, &[String]) -> Parsed<String>,
}

impl Fields {
    fn new(
        varying: Varying,
        key: Key,
        in_link: fn(Varying) -> Vec<String>,
        write: fn(Varying, &[String]) -> Parsed<String>,
    ) -> Self {
        Self {
            key,
            typed: RwSignal::new(None),
            error: RwSignal::new(None),
            varying,
            in_link,
            write,
        }
    }

    /// What was typed, unless the link has changed in some other way since.
    fn typed(self) -> Option<Vec<String>> {
        let (texts, left) = self.typed.get()?;
        (left == self.varying.site.text(self.key)).then_some(texts)
    }

    fn texts(self) -> Vec<String> {
        self.typed().unwrap_or_else(|| (self.in_link)(self.varying))
    }

    fn input(self, place: usize, label: &'static str) -> AnyView {
        let (site, key) = (self.varying.site, self.key);
        let set = move |text| {
            let mut texts = untrack(|| self.texts());
            let Some(own) = texts.get_mut(place) else { return };
            *own = text;
            let written = untrack(|| (self.write)(self.varying, &texts));
            self.error
                .set(written.map(|text| site.set(key, &text)).err().map(|it| it.into_error(key)));
            self.typed.set(Some((texts, untrack(|| site.text(key)))));
        };
        let binding =
            Binding::new(move || self.texts().get(place).cloned().unwrap_or_default(), set);
        view! { <label class="field"><span>{label}</span><TextInput label binding /></label> }
            .into_any()
    }

    fn message(self) -> AnyView {
        (move || self.typed().and(self.error.get()).map(own_error)).into_any()
    }
}

pub fn ranges(varying: Varying) -> AnyView {
    let in_link = |varying: Varying| {
        let ranges = &varying.plan.read().ranges;
        ranges.iter().flat_map(|(_, it)| [&it.from, &it.to, &it.step].map(write_signed)).collect()
    };
    let write = |varying: Varying, texts: &[String]| {
        let mut ranges = varying.plan.read().ranges.clone();
        for ((number, range), texts) in ranges.iter_mut().zip(texts.as_chunks::<3>().0) {
            *range = range_between(texts.each_ref().map(String::as_str), number)?;
        }
        check_points(ranges.iter().map(|(_, range)| range))?;
        Ok(write_ranges(&ranges))
    };
    let fields = Fields::new(varying, VARY, in_link, write);
    let row = move |axis: usize| {
        let name = move || Some(varying.plan.read().sweep.as_ref()?.axes.get(axis)?.name.clone());
        let inputs = ["from", "to", "by"].into_iter().enumerate();
        let inputs = inputs.map(|(place, label)| fields.input(3 * axis + place, label));
        view! {
            <div class="range" role="group" aria-label=name hidden=move || name().is_none()>
                <strong>{name}</strong>
                {inputs.collect_view()}
            </div>
        }
    };
    ((0..MOST_AXES).map(row).collect_view(), fields.message()).into_any()
}

/// The answer to follow, and the level that it may pass.
pub fn focus(varying: Varying) -> AnyView {
    let site = varying.site;
    let choices = Memo::new(move |before: Option<&Vec<(String, String)>>| {
        let choices = varying.sweeper.read(Study::choices).filter(|choices| !choices.is_empty());
        choices.or(before.cloned()).unwrap_or_default()
    });
    let followed = move || {
        let (asked, choices) = (varying.focus.get().answer, choices.get());
        let names = choices.into_iter().map(|(name, _)| name);
        names.min_by_key(|name| *name != asked).unwrap_or_default()
    };
    let binding = Binding::new(followed, move |name| site.set(VARY_OF, &name));
    let select = move || {
        let options = Some(choices.get()).filter(|choices| choices.len() > 1)?;
        Some(view! { <Select label="The answer to follow" options binding /> })
    };
    let write = |_, texts: &[String]| match texts[0].trim() {
        "" => Ok(String::new()),
        text => read_level(text).map(|level| write_signed(&level)),
    };
    let level =
        Fields::new(varying, VARY_LEVEL, |varying| vec![varying.site.text(VARY_LEVEL)], write);
    view! {
        <div class="controls" hidden=move || choices.read().is_empty()>
            {select}
            {level.input(0, "Find where it equals")}
        </div>
        {level.message()}
    }
    .into_any()
}
