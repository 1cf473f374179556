mod board;
mod notes;
mod play;
mod play_area;
mod setup;

use leptos::prelude::*;

use self::notes::Notes;
use self::play::NimPlay;
use self::play_area::NimPlayArea;
use self::setup::{Ladder, panel};
use super::explain::words::describe_rules;
use super::link::{DICE, FIRST, HEAPS, LAST, MODE, Mode, STAKE, TAKE, read_rules};
use crate::link::values::Choice;
use crate::ui::widgets::{Binding, PageHeading, Segmented, SettingsLine, options};
pub use board::plain_heaps;
pub use setup::{LastChoice, TakeRule};

pub fn page() -> impl IntoView {
    let play = NimPlay::start();
    let rules = move || {
        let in_force = play.settings.read().as_ref().map(|settings| settings.rules.clone());
        describe_rules(&in_force.or(read_rules(&play.site.draft()).ok()).unwrap_or_default())
    };
    let line = view! {
        <SettingsLine summary=Signal::stored(Some("Set-up".to_owned())) keys=&[HEAPS, DICE, STAKE, LAST, TAKE, FIRST]>{panel(play)}</SettingsLine>
    };
    let modes = options(&[
        (Mode::Play.word(), "Play"),
        (Mode::Learn.word(), "Learn"),
        (Mode::Daily.word(), "Daily"),
        (Mode::Practice.word(), "Practice"),
    ]);
    // With an error there is no mode, and the set-up is there to fix it.
    let mode = move || play.settings.read().as_ref().map(|settings| settings.mode.word());
    let picked = Binding::new(move || play.site.text(MODE), move |word| play.pick_mode(&word));
    view! {
        <div class="nim-heading" data-mode=mode>
            <PageHeading aside=line.into_any()>{rules}</PageHeading>
            <Segmented label=MODE.label options=modes binding=picked />
            <Ladder play />
        </div>
        <div class="stage nim">
            <NimPlayArea play />
            <div class="side" hidden=move || play.settings.read().is_none() || play.site.is_puzzle()>
                <Notes play />
            </div>
        </div>
    }
}
