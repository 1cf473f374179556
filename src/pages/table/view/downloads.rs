use leptos::prelude::*;

use crate::games::table::Matchups;
use crate::pages::table::explain::files::TITLE;
use crate::pages::table::{CSV, SVG};
use crate::ui::browser::export;
use crate::ui::job::use_job;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Csv,
    Svg,
}

/// A large file takes a while, so a worker writes it on request.
#[component]
pub fn Downloads(table: Memo<Option<Matchups>>) -> impl IntoView {
    let wanted = RwSignal::new(None);
    let file = use_job(move || {
        Some(if wanted.get()? == Format::Csv { CSV } else { SVG }.of(table.get()?))
    });
    Effect::new(move || {
        let (Some(format), Some(contents)) = (wanted.get(), file.output()) else { return };
        let (extension, media_type) = match format {
            Format::Csv => ("csv", "text/csv"),
            Format::Svg => ("svg", "image/svg+xml"),
        };
        export::download(TITLE, extension, media_type, &contents);
        wanted.set(None);
    });
    let button = |name: &'static str, format: Format| {
        let label = format!("Download {name}: {TITLE}");
        view! { <button type="button" class="tool" aria-label=label on:click=move |_| wanted.set(Some(format))>{name}</button> }
    };
    view! {
        <div class="tools heat-tools">
            {file.progress()}
            {button("CSV", Format::Csv)}
            {button("SVG", Format::Svg)}
        </div>
    }
}
