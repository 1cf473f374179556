use leptos::prelude::*;

use super::{Binding, Field, Select, Typed, options};
use crate::chance::{Source, SourceKind};
use crate::link::values::SOURCE;
use crate::link::{Draft, Key, Respelling};
use crate::present::words::describe_source;
use crate::session::Stored;
use crate::ui::browser::storage::Storage;
use crate::ui::site::use_site;

/// Each kind of source, by the text that it starts with.
const KINDS: [(&str, &str); 7] = [
    ("coin", "Fair coin"),
    ("coin:2/3", "Biased coin"),
    ("d6", "A die"),
    ("2d6", "Any dice"),
    ("letters", "Letters"),
    ("digits", "Digits"),
    ("A:2,B:1,C:1", "Any weights"),
];

/// The place of a source among the [`KINDS`].
fn kind_of(source: &Source) -> usize {
    match source.kind() {
        SourceKind::Coin if source.is_uniform() => 0,
        SourceKind::Coin => 1,
        SourceKind::Dice(dice) if dice.to_string() == "d6" => 2,
        SourceKind::Dice(_) => 3,
        SourceKind::Letters => 4,
        SourceKind::Digits => 5,
        SourceKind::Custom => 6,
    }
}

/// A drop-down of sources, with a field for those that have something to type.
#[component]
pub fn SourcePicker(
    /// The key of the page's patterns, which are respelled to suit a source that is picked.
    #[prop(optional)]
    patterns: Option<Key>,
    /// Whatever else must give way to a source that is picked.
    #[prop(optional)]
    on_pick: Option<fn(&mut Draft)>,
) -> impl IntoView {
    let site = use_site();
    let source = site.source();
    let typed = Typed::new(Binding::key(site, SOURCE));
    let picked = Binding::new(
        move || source.get().map_or("Other", |source| KINDS[kind_of(&source)].0).to_owned(),
        move |text| {
            typed.forget();
            site.edit(|draft| {
                if let Some(patterns) = patterns {
                    Respelling::load(&Storage)
                        .update(&Storage, |respelling| respelling.pick(&text, draft, patterns));
                } else {
                    draft.set(SOURCE, &text);
                }
                on_pick.inspect(|on_pick| on_pick(draft));
            });
        },
    );
    let has_field = Memo::new(move |_| {
        typed.is_current()
            || source.get().is_none_or(|source| matches!(kind_of(&source), 1 | 3 | 6))
    });
    let reading = move || {
        source
            .get()
            .filter(|_| !site.is_wrong(SOURCE))
            .map(|source| format!("Read as {}.", describe_source(&source)))
    };
    let field = move || view! { <div class="controls own-line"><Field key=SOURCE binding=typed.binding /><p class="note">{reading}</p></div> };
    view! {
        <Select label="What is flipped" options=options(&KINDS) binding=picked />
        {move || has_field.get().then(field)}
    }
}
