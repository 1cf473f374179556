mod answer;
mod best_play;
mod editor;
mod gallery;
mod play;
mod settings;
mod why;

use leptos::prelude::*;

use self::play::Playing;
use super::fields::SettingField;
use super::link::{VIEW, View};
use super::{
    BEST_PLAY, CHECK, GALLERY, MY_GAMES, POST, REVIEW, RulesSettings, SECTIONS, SUMMARY, Setup,
    VARY, WORDS,
};
use crate::link::values::Choice;
use crate::present::document::Summary;
use crate::ui::job::{Priority, Task, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{PageHeading, Sections, all_games, offer_post, onward};
pub use play::thing;

/// What every part of the page follows.
#[derive(Clone, Copy)]
struct RulesPage {
    /// `None` while the link has an error, as the setup is.
    settings: Memo<Option<RulesSettings>>,
    setup: Memo<Option<Setup>>,
    fields: Memo<Vec<SettingField>>,
    summary: Task<Summary>,
    desk: editor::Desk,
}

impl RulesPage {
    /// The game, once a worker holds its solution. Asked sooner, a second worker would solve it too.
    fn solved(self) -> Option<Setup> {
        self.summary.output().and(self.setup.get())
    }

    /// Something of the settings, which keeps its last value while the link has an error.
    fn last_known<T>(self, read: fn(&RulesSettings) -> T) -> Memo<T>
    where
        T: Clone + Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |before: Option<&T>| {
            self.settings.read().as_ref().map(read).or(before.cloned()).unwrap_or_default()
        })
    }
}

/// What outlasts a typo must not outlast a link to another game that is broken, so that begins anew.
pub fn page() -> impl IntoView {
    let site = use_site();
    site.keep_address_canonical();
    let broken_links = Memo::new(move |before: Option<&u32>| {
        site.track_openings();
        before.map_or(0, |count| count + u32::from(untrack(|| site.error()).is_some()))
    });
    view! { <For each=move || [broken_links.get()] key=|count| *count children=|_| untrack(game) /> }
}

fn game() -> impl IntoView {
    let site = use_site();
    let settings: Memo<Option<RulesSettings>> = site.settings();
    let setup = Memo::new(move |_| Some(settings.read().as_ref()?.setup.clone()));
    let summary = use_job_as(Priority::Solution, move || Some(SUMMARY.of(setup.get()?)));
    let (fields, desk) = (settings::use_fields(), editor::Desk::new());
    let page = RulesPage { settings, setup, fields, summary, desk };
    offer_post(POST, move || page.solved());
    let shown = Memo::new(move |_| site.choice(VIEW).unwrap_or(View::Play));
    let playing = Playing::start(page, Signal::derive(move || shown.get() != View::Rules));
    let sections = Sections::new(SECTIONS, Memo::new(move |_| page.solved()))
        .with_view(REVIEW.name, move |frame| playing.review(frame))
        .with_view(CHECK.name, move |frame| answer::simulation(frame, page))
        .with_vary::<RulesSettings>()
        .with_view(BEST_PLAY.name, move |frame| best_play::every_position(frame, page))
        .with_view(WORDS.name, editor::words)
        .with_view(GALLERY.name, gallery::gallery)
        .with_view(MY_GAMES.name, move |frame| editor::my_games(frame, page));

    let has_choices = page.last_known(|settings| settings.has_choices);
    let title = page.last_known(|settings| settings.title.clone()).into();
    let story = page.last_known(|settings| settings.story.clone());
    let credit = move || site.exhibit().map(|exhibit| exhibit.credit);
    let here = playing.whereabouts();
    let main = move || match shown.get() {
        View::Play => untrack(|| playing.view()),
        View::Best if has_choices.get() => untrack(|| best_play::best_play(page, here)),
        View::Best => untrack(|| why::why(page)),
        View::Rules => untrack(|| editor::editor(page)),
    };
    // Its named answers belong to every view.
    let varied = sections.named(&[VARY.name]);
    let folds = move || {
        let names = shown.get().sections();
        untrack(|| sections.named(names))
    };
    view! {
        <div class="written-game flow" data-view=move || shown.get().word()>
            <PageHeading title aside=switch(shown, has_choices)>{story} " " <small>{credit}</small></PageHeading>
            {settings::setting_fields(page)}
            <div class="stage">
                {main}
                <div class="side">
                    {move || (shown.get() == View::Best).then(|| untrack(|| playing.where_you_are()))}
                    {answer::answer_card(page)}
                    {varied}
                </div>
                <div class="folds">{folds} {onward(summary, Some(all_games()))}</div>
            </div>
        </div>
    }
}

/// The buttons that change the view.
fn switch(shown: Memo<View>, has_choices: Memo<bool>) -> AnyView {
    let site = use_site();
    let button = move |&view: &View| {
        let label = move || match view {
            View::Play => "Play",
            View::Best if has_choices.get() => "Best play",
            View::Best => "Why",
            View::Rules => "Rules",
        };
        let show = move |_| site.edit(|draft| draft.set_choice(VIEW, view));
        view! { <button type="button" data-repeats aria-pressed=move || (shown.get() == view).to_string() on:click=show>{label}</button> }
    };
    view! { <div class="segmented" role="group" aria-label="View" hidden=move || site.is_puzzle()>{View::ALL.iter().map(button).collect_view()}</div> }
        .into_any()
}
