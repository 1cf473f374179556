//! The question as a sentence, whose parts open their editors.

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::editor::{Editing, OpenPart, editor};
use super::focus::is_touch;
use crate::lang::ask::{Phrase, Stop};
use crate::link::values::{Choice, SOURCE, normalise};
use crate::link::{Draft, Key, shortened};
use crate::pages::ask::bag::deck;
use crate::pages::ask::choices::{name_phrase, name_supply, waits_for_every_face};
use crate::pages::ask::language::Nouns;
use crate::pages::ask::link::draws::{Draws, read_supply, supply_key};
use crate::pages::ask::link::{BAG, FIND, FLIPS, GIVEN, STOP, UNTIL};
use crate::present::words::capitalised;
use crate::session::Navigation;
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::field_message;

/// The supply goes by `SOURCE`, even when it is a bag.
const PARTS: [Key; 5] = [SOURCE, UNTIL, FLIPS, FIND, GIVEN];

/// The words of the sentence, as the draft stands.
#[derive(Clone, PartialEq)]
struct Wording {
    verb: String,
    draws: &'static str,
    is_chance: bool,
    /// The words on each of the [`PARTS`], which are empty for one that is left out.
    faces: [String; 5],
}

impl Wording {
    fn of(draft: &Draft) -> Self {
        const LONGEST_FACE: usize = 160;
        let supply = read_supply(draft).ok();
        let draw = supply.as_ref().map(|supply| Nouns::of(supply).draw);
        let typed = |key: Key| Some(normalise(draft.text(key))).filter(|text| !text.is_empty());
        let draws = Draws::of(draft).ok();
        let phrase = |key: Key| draws.as_ref()?.phrase(draft, key).ok()?;
        let face = |key: Key| {
            let named = match key {
                SOURCE => supply
                    .as_ref()
                    .map(|supply| match deck::told_apart_by(supply) {
                        Some(aspect) if !deck::is_by_rank(supply) => {
                            format!("from a deck of cards, by {aspect}")
                        }
                        _ => name_supply(supply),
                    })
                    .or(typed(supply_key(draft)))
                    .or(Some("…".to_owned())),
                FLIPS => typed(key).map(|count| {
                    format!("{count} {}", if count == "1" { "time" } else { "times" })
                }),
                _ => phrase(key)
                    .zip(draws.as_ref())
                    .map(|(phrase, draws)| name_phrase(key, &phrase, &draws.supply)),
            };
            shortened(&named.or(typed(key)).unwrap_or(key.default.to_owned()), LONGEST_FACE)
        };
        Self {
            verb: capitalised(draw.map_or("draw", |noun| noun.one)),
            draws: draw.map_or("draws", |noun| noun.many),
            is_chance: matches!(phrase(FIND), Some(Phrase::Condition(_))),
            faces: PARTS.map(face),
        }
    }
}

#[derive(Clone, Copy)]
struct Sentence {
    site: Site,
    wording: Memo<Wording>,
    editing: Editing,
}

pub fn sentence(reading: Memo<Option<String>>) -> AnyView {
    let (site, editing): (_, Editing) = (use_site(), RwSignal::new(None));
    let wording = Memo::new(move |_| Wording::of(&site.draft()));
    let sentence = Sentence { site, wording, editing };
    // A part that is wrong opens by itself, and a new link closes any other.
    let wrong = move || {
        PARTS.into_iter().find(|&part| sentence.is_wrong(part)).map(|part| OpenPart {
            part,
            takes_focus: false,
            replaces_until: false,
        })
    };
    Effect::new(move || {
        site.track_openings();
        editing.set(untrack(wrong));
    });
    Effect::new(move || {
        if let (Some(wrong), None) = (wrong(), editing.get_untracked()) {
            editing.set(Some(wrong));
        }
    });
    let has_warning = Memo::new(move |_| {
        editing.read().is_none() && site.error().is_none() && site.trouble().is_some()
    });
    let panel = move || {
        let opened = editing.get()?;
        Some(editor(opened, editing).into_any())
    };
    let is_best = move || site.choice(STOP) == Some(Stop::Best);
    let set_stop =
        move |stop: Stop| site.edit_with(Navigation::Push, |draft| draft.set(STOP, stop.word()));
    let limit = move || {
        if sentence.has(UNTIL) {
            " or at most "
        } else if is_best() {
            " up to "
        } else {
            " "
        }
    };
    let find = move || if wording.read().is_chance { "Find the chance that " } else { "Find " };
    let add_limit = move || match wording.read().draws {
        _ if sentence.has(UNTIL) && !sentence.has_leftover_until() => "+ a limit".to_owned(),
        draws => format!("+ so many {draws}"),
    };
    view! {
        <section class="card flow sentence" aria-label="Question" hidden=move || site.is_puzzle()>
            <p>
                {move || wording.read().verb.clone()} " " {sentence.part(SOURCE, String::new().into_any())}
                {sentence.part(UNTIL, " until ".into_any())}
                {sentence.part(FLIPS, limit.into_any())}
            </p>
            <p>
                {sentence.part(FIND, find.into_any())}
                {sentence.part(GIVEN, " given that ".into_any())}
                " "
                    <button type="button" class="clause removes" hidden=move || !is_best() aria-label="Remove: stopping when it is best" on:click=move |_| set_stop(Stop::Rule)>"stopping when it is best"</button>
            </p>
            <div class="additions" hidden=move || editing.read().is_some()>
                {sentence.addition(UNTIL, "+ until…".into_any())}
                {sentence.addition(FLIPS, add_limit.into_any())}
                <span hidden=is_best>{sentence.addition(GIVEN, "+ given that…".into_any())}</span>
                <button type="button" hidden=move || is_best() || sentence.has(GIVEN) on:click=move |_| set_stop(Stop::Best)>"+ I may stop"</button>
            </div>
            {panel}
            {move || has_warning.get().then(|| field_message(UNTIL))}
            <p class="note reading" aria-live="polite">{move || reading.get()}</p>
        </section>
    }
    .into_any()
}

impl Sentence {
    fn face(self, part: Key) -> String {
        let place = PARTS.iter().position(|&known| known == part).unwrap_or(0);
        self.wording.read().faces[place].clone()
    }

    fn is_open(self, part: Key) -> bool {
        self.editing.get().is_some_and(|opened| opened.part == part)
    }

    fn has(self, part: Key) -> bool {
        let is_leaving =
            part == UNTIL && self.editing.get().is_some_and(|opened| opened.replaces_until);
        self.is_open(part) || !self.face(part).is_empty() && !is_leaving
    }

    /// “Until every face”, which the page opens with, gives way to a number of draws. This depends
    /// on the link alone, so that it is the same after a reload.
    fn has_leftover_until(self) -> bool {
        waits_for_every_face(&self.site.draft())
    }

    fn is_wrong(self, part: Key) -> bool {
        self.site.is_wrong(part) || part == SOURCE && self.site.is_wrong(BAG)
    }

    fn toggle(self, part: Key, event: &MouseEvent) {
        let takes_focus = !is_touch(event);
        let replaces_until = part == FLIPS && self.has_leftover_until();
        self.editing.set((!self.is_open(part)).then_some(OpenPart {
            part,
            takes_focus,
            replaces_until,
        }));
    }

    /// A part, with the words that lead up to it.
    fn part(self, part: Key, lead: AnyView) -> AnyView {
        let face =
            move || Some(self.face(part)).filter(|face| !face.is_empty()).unwrap_or("…".to_owned());
        let class = move || match self.face(part).len() {
            _ if self.is_wrong(part) => "clause wrong",
            ..=36 => "clause",
            _ => "clause long",
        };
        view! {
            <span hidden=move || !self.has(part)>
                {lead}
                <button
                    type="button"
                    id=format!("part-{}", part.name)
                    class=class
                    aria-expanded=move || self.is_open(part).to_string()
                    on:click=move |event| self.toggle(part, &event)
                >
                    <span class="visually-hidden">{part.label} ": "</span>
                    {face}
                </button>
            </span>
        }
        .into_any()
    }

    fn addition(self, part: Key, label: AnyView) -> AnyView {
        view! { <button type="button" hidden=move || self.has(part) on:click=move |event| self.toggle(part, &event)>{label}</button> }
            .into_any()
    }
}
