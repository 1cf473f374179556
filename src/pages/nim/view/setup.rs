//! The heaps, the rules, the players and the level. Dice Nim uses the controls for the rules too.

use leptos::prelude::*;

use super::play::NimPlay;
use crate::games::nim::{Last, Level};
use crate::link::Key;
use crate::link::values::{Choice, Switch};
use crate::pages::nim::explain::lesson::Lesson;
use crate::pages::nim::explain::words::{describe_heap_dice, describe_limits};
use crate::pages::nim::link::{
    Assignment, DICE, FIRST, First, HEAPS, HINTS, LAST, MODE, Mode, OPPONENT, Opponent, STAKE,
    TAKE, read_rules,
};
use crate::pages::nim::session::Action;
use crate::present::words::capitalised;
use crate::ui::widgets::{Binding, Field, OpenSettings, Segmented, Select, Typed, options};

const PRESETS: [(&str, &str); 6] = [
    ("3, 4, 5", "#/nim?heaps=3,4,5"),
    ("Marienbad", "#/nim?heaps=1,3,5,7&last=loses"),
    ("The 21 game", "#/nim?heaps=21&take=1-3&last=loses"),
    ("Subtract a square", "#/nim?heaps=29&take=squares"),
    ("Fibonacci Nim", "#/nim?heaps=20&take=double"),
    ("Roll the dice", "#/nim?dice=3xd6"),
];

pub fn panel(play: NimPlay) -> impl IntoView {
    let site = play.site;
    // A part is built once and stays while it is wanted, so that its fields keep the focus.
    // Practice uses none of them, but a field that is wrong must be there to be fixed.
    let when = move |keys: &'static [Key],
                     is_wanted: fn(NimPlay) -> bool,
                     part: fn(NimPlay) -> AnyView| {
        let is_wanted = Memo::new(move |_| {
            let is_in_use = is_wanted(play) && site.choice(MODE) != Some(Mode::Practice);
            is_in_use || keys.iter().any(|&key| site.is_wrong(key))
        });
        move || is_wanted.get().then(|| part(play))
    };
    let has_computer = |play: NimPlay| {
        play.site.choice(OPPONENT).is_none_or(|opponent: Opponent| opponent.skill().is_some())
    };
    let hints =
        options(&[(Switch::Off.word(), "Hints on request"), (Switch::On.word(), "Hints always")]);
    view! {
        <div class="flow nim-setup">
            <div class="controls">
                {when(&[HEAPS], |_| true, |_| view! { <Field key=HEAPS /> }.into_any())}
                <LastChoice binding=Binding::key(play.site, LAST) />
                <TakeRule binding=Binding::key(play.site, TAKE) />
                {when(&[FIRST], has_computer, first)}
                <Select label=HINTS.label options=hints binding=Binding::key(site, HINTS) />
            </div>
            {when(&[DICE, STAKE], |play| play.site.draft().given(DICE).is_some(), dice)}
            {when(&[], |_| true, limits)}
            {when(&[], |_| true, presets)}
        </div>
    }
}

fn first(play: NimPlay) -> AnyView {
    let options =
        options(&[(First::You.word(), "You start"), (First::Opponent.word(), "Computer starts")]);
    view! { <Select label=FIRST.label options binding=Binding::key(play.site, FIRST) /> }.into_any()
}

fn dice(play: NimPlay) -> AnyView {
    let reading = move || {
        let throw = play.settings.get().and_then(|settings| settings.throw);
        throw
            .map(|throw| capitalised(&describe_heap_dice(throw.bet.heaps())) + ".")
            .unwrap_or_default()
    };
    view! {
        <div class="controls">
            <Field key=DICE placeholder="3xd6" />
            <Field key=STAKE placeholder="none" />
            <p class="note">{reading}</p>
        </div>
    }
    .into_any()
}

fn limits(play: NimPlay) -> AnyView {
    let limits =
        move || read_rules(&play.site.draft()).ok().map(|rules| describe_limits(&rules.take));
    view! { <p class="note">{limits}</p> }.into_any()
}

fn presets(play: NimPlay) -> AnyView {
    let settings: OpenSettings = expect_context();
    let preset = |(name, link): (&'static str, &'static str)| {
        let start = move |_| {
            play.act_on_board(Action::Preset(link));
            settings.close();
            // The rules may have changed, and they are in the heading.
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        view! { <button type="button" class="button" on:click=start>{name}</button> }
    };
    view! {
        <div class="controls" role="group" aria-label="Classic games">
            <span class="note">"Classics"</span>
            {PRESETS.map(preset)}
        </div>
    }
    .into_any()
}

/// Whether taking the last counter wins or loses.
#[component]
pub fn LastChoice(binding: Binding) -> impl IntoView {
    let options = options(&[
        (Last::Wins.word(), "Last counter wins"),
        (Last::Loses.word(), "Last counter loses"),
    ]);
    view! { <Segmented label=LAST.label options binding /> }
}

/// How many counters a move may take: a drop-down, with a field for a set of one's own.
#[component]
pub fn TakeRule(binding: Binding, #[prop(optional)] is_for_dice: bool) -> impl IntoView {
    const OWN_SET: &str = "1,3,4";
    const DOUBLE: &str = "double";
    const NAMED: [(&str, &str); 7] = [
        (TAKE.default, "Take any amount"),
        ("1-3", "Take 1 to 3"),
        ("squares", "Take a square number"),
        ("primes", "Take a prime number"),
        ("powers", "Take a power of two"),
        ("half", "Take up to half a heap"),
        (DOUBLE, "Take up to twice the last move"),
    ];
    let mut options = options(&NAMED);
    options.retain(|(word, _)| !is_for_dice || word != DOUBLE);
    let words: Vec<String> = options.iter().map(|(word, _)| word.clone()).collect();
    options.push((OWN_SET.to_owned(), "Take only…".to_owned()));
    let typed = Typed::new(binding);
    let has_field =
        Memo::new(move |_| typed.is_current() || !words.iter().any(|word| binding.is(word)));
    let picked = Binding::new(
        move || if has_field.get() { OWN_SET.to_owned() } else { binding.get() },
        move |text| {
            typed.forget();
            binding.set(text);
        },
    );
    let field = move || view! { <Field key=TAKE binding=typed.binding placeholder=OWN_SET /> };
    view! {
        <Select label="What a move may take" options binding=picked />
        {move || has_field.get().then(field)}
    }
}

#[component]
pub fn Ladder(play: NimPlay) -> impl IntoView {
    move || {
        let current = play.settings.read().as_ref()?.level()?;
        let rung = |level: Level| {
            let is_cleared = play.session.read().progress.is_cleared(level);
            let (number, title) = (level.number(), Lesson::of(level).title);
            let label =
                format!("Level {number}: {title}{}", if is_cleared { ", cleared" } else { "" });
            let face =
                if is_cleared && level != current { "✓".to_owned() } else { number.to_string() };
            let open = move |_| play.act_on_board(Action::Open(Assignment::Level(level)));
            view! {
                <button type="button" class=is_cleared.then_some("cleared") title=label.clone() aria-label=label aria-current=(level == current).then_some("step") on:click=open>
                    <span>{face}</span>
                </button>
            }
        };
        Some(
            view! { <div class="ladder" role="group" aria-label="Levels">{Level::ALL.map(rung)}</div> },
        )
    }
}
