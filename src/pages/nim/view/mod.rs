mod board;
mod felt;
mod notes;
mod play;
mod setup;

use leptos::prelude::*;

use self::felt::Felt;
use self::notes::Notes;
use self::play::Play;
use self::setup::Setup;
use super::explain::words::describe_rules;
use super::link::{MODE, Mode, read_rules};
use crate::link::values::Choice;
use crate::ui::deferred::{When, deferred};
use crate::ui::widgets::{Binding, PageHeading, Segmented, options};
pub use setup::{LastChoice, TakeRule};

pub fn page() -> impl IntoView {
    let play = Play::start();
    let rules = move || describe_rules(&read_rules(&play.site.draft()).unwrap_or_default());
    let modes = options(&[(Mode::Play.word(), "Play"), (Mode::Practice.word(), "Practice")]);
    view! {
        <div class="nim-heading">
            <PageHeading>{rules}</PageHeading>
            <Segmented label=MODE.label options=modes binding=Binding::key(play.site, MODE) />
        </div>
        <div class="nim">
            <Felt play />
            <section class="card flow nim-notes" aria-label="Notes" hidden=move || play.settings.read().is_none()>
                {deferred!(When::Later, extras(play: Play) => view! { <Notes play /> })}
            </section>
            <Setup play />
        </div>
    }
}
