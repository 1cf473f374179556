//! A page's headline answer, or the error or the cover that takes its place.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::answer::render_answer;
use super::onward::next_puzzle;
use super::{Binding, ErrorAlert, Spoiler, TextInput, own_error, render_blocks, render_text};
use crate::link::values::read_guess;
use crate::link::{Key, shortened};
use crate::present::document::{Answer, Outcome, Summary};
use crate::present::guess::{comparison, reading};
use crate::present::number::{is_short, is_small};
use crate::ui::browser::focus::{find, focus_card};
use crate::ui::browser::keys::ENTER;
use crate::ui::job::Task;
use crate::ui::site::use_site;

#[component]
pub fn SummaryCard(
    summary: Task<Summary>,
    /// What to ask while it is covered, where that is not the chance of its first outcome.
    #[prop(optional)]
    figure_question: Signal<Option<String>>,
    /// More to say beneath it, which is covered along with it.
    #[prop(optional)]
    children: Option<ChildrenFn>,
) -> impl IntoView {
    let site = use_site();
    let body = unless_covered(figure_question, |summary| {
        view! { {render_headline(summary)} {shares(summary)} {render_blocks(&summary.details)} }
            .into_any()
    });
    let spoken = move || {
        summary
            .output()
            .filter(|_| !site.hides_answers())
            .map(|summary| summary.sentence.to_string())
    };
    view! {
        <section class="card flow summary" aria-label="Answer">
            <ErrorAlert />
            {summary.view(body)}
            {children.map(|children| view! { <Spoiler children /> })}
            <p class="visually-hidden" role="status">{spoken}</p>
        </section>
    }
}

/// Shows a summary in this way, after what is said of any guess, or else shows its cover.
pub fn unless_covered(
    figure_question: Signal<Option<String>>,
    render: fn(&Summary) -> AnyView,
) -> impl Fn(&Summary) -> AnyView + Send + Sync {
    let (site, guess): (_, Guessed) = (use_site(), RwSignal::new(None));
    move |summary| {
        if site.hides_answers() {
            let question = figure_question.get().or_else(|| summary.question.clone());
            return cover(question, summary.outcomes.clone(), guess);
        }
        let guessed = guess.get().filter(|(question, _)| *question == untrack(|| site.question()));
        let comparison =
            guessed.map(|(_, sentence)| view! { <p class="notice guessed">{sentence}</p> });
        view! { {comparison} {render(summary)} <Spoiler>{next_puzzle}</Spoiler> }.into_any()
    }
}

/// A summary's figure, sentence and remark.
pub fn render_headline(summary: &Summary) -> AnyView {
    // A percentage is in the sentence already, and would only be said twice.
    let is_news = |figure: &&Answer| {
        figure.name.is_some() || !(*figure).clone().brief().shown().ends_with('%')
    };
    let figure = summary.figure.as_ref().filter(is_news).map(|figure| {
        view! { <div class=format!("figure {}", summary.colour.class())>{render_answer(figure, large(figure))}</div> }
    });
    view! {
        <div class="headline">
            {figure}
            <div>
                <h2>{render_text(&summary.sentence)}</h2>
                <p class="note">{render_text(&summary.remark)}</p>
            </div>
        </div>
    }
    .into_any()
}

/// A small fraction, stacked. Any other is beneath its decimal, if it fits.
fn large(answer: &Answer) -> AnyView {
    match answer.shown_fraction() {
        Some(fraction) if is_small(fraction) => view! {
            <span class="stacked">
                <span>{fraction.numer().to_string()}</span>
                <span class="visually-hidden">"/"</span>
                <span>{fraction.denom().to_string()}</span>
            </span>
        }
        .into_any(),
        fraction => {
            let shown = answer.clone().brief().shown();
            let beneath =
                fraction.map(|fraction| view! { <small>{format!(" {fraction}")}</small> });
            let is_long = shown.chars().count() > 4;
            view! { <span class="unstacked" class:long=is_long>{shown}{beneath}</span> }.into_any()
        }
    }
}

/// A bar cut in proportion, with each outcome's name and chance beneath it. Where there is only one
/// outcome, its named answer stays in the page, but there is nothing to show.
fn shares(Summary { outcomes, figure, .. }: &Summary) -> Option<AnyView> {
    let shown = outcomes.iter().filter(|outcome| outcome.is_shown());
    let known: Vec<(&Outcome, &Answer)> =
        shown.filter_map(|outcome| Some((outcome, outcome.chance.as_ref()?))).collect();
    let segment = |&(outcome, chance): &(&Outcome, &Answer)| {
        let parts_per_thousand = (chance.float() * 1_000.0).ceil() as u32;
        (!chance.is_zero()).then(|| view! { <span class=outcome.colour.class() style:flex-grow=parts_per_thousand.to_string()></span> })
    };
    let entry = |&(outcome, chance): &(&Outcome, &Answer)| {
        let is_headline = figure.as_ref().is_some_and(|figure| figure.value == chance.value);
        let face = match chance.figure().filter(|chance| is_short(chance) && !chance.is_integer()) {
            Some(exact) if !is_small(exact) => format!("{} ({exact})", chance.shown()),
            Some(exact) if !is_headline => format!("{exact} {}", chance.equated(' ')),
            _ => chance.shown(),
        };
        view! { <li><strong class=outcome.colour.class()>{outcome.name.clone()}</strong> " " {render_answer(chance, face.into_any())}</li> }
    };
    (!known.is_empty()).then(|| {
        view! {
            <div class="shares" hidden=known.len() == 1>
                <div class="bar" aria-hidden="true">{known.iter().map(segment).collect_view()}</div>
                <ul>{known.iter().map(entry).collect_view()}</ul>
            </div>
        }
        .into_any()
    })
}

/// A guess is in no link, but its field has a name and errors like any other.
const GUESS: Key = Key::new("guess", "Your guess", "");

/// What is said of a guess, with the question that it was a guess at.
type Guessed = RwSignal<Option<(Option<String>, String)>>;

/// What stands in for a hidden answer: the question, a guess at it, and the reveal. Without a
/// `wording`, it asks for the chance of the first outcome.
fn cover(wording: Option<String>, mut outcomes: Vec<Outcome>, guessed: Guessed) -> AnyView {
    let (site, entered) = (use_site(), Binding::local(""));
    outcomes.retain(|_| wording.is_none());
    let has_story = untrack(|| site.exhibit()).is_some();
    let of_chance = |Outcome { event, .. }: &Outcome| {
        // A story has asked in words what the rules can only quote.
        if has_story && event.starts_with('“') {
            return "What is the chance?".to_owned();
        }
        format!("What is the chance that {event}?")
    };
    let question = wording
        .or_else(|| outcomes.first().map(of_chance))
        .unwrap_or_else(|| "What is the answer?".to_owned());
    let is_chance = !outcomes.is_empty();
    let typed = move || Some(entered.get().trim().to_owned()).filter(|typed| !typed.is_empty());
    let guess = move || typed().filter(|_| is_chance).map(|typed| read_guess(&typed));
    // A guess is half typed until the answer is asked for.
    let refused = RwSignal::new(None);
    let mistake = move || guess().filter(|_| refused.get() == typed())?.err();
    let reveal = Callback::new(move |()| {
        let said = typed().map(|typed| shortened(&typed, 40));
        let said = match (guess(), said.as_ref().zip(outcomes.split_first())) {
            (Some(Err(_)), _) => return refused.set(typed()),
            (Some(Ok(guess)), Some((said, (asked, others)))) => {
                Some(comparison(said, &guess, asked, others))
            }
            _ => said.map(|said| format!("You guessed {said}.")),
        };
        guessed.set(said.map(|said| (site.question(), said)));
        site.reveal();
    });
    let enter = move |event: KeyboardEvent| {
        if event.key_code() == ENTER {
            reveal.run(());
            if mistake().is_none() {
                focus_card(&event_target(&event));
            }
        }
    };
    let lock_in = move |_| match typed() {
        Some(_) => reveal.run(()),
        None => _ = find(".guess input").map(|field| field.focus()),
    };
    let help = move || match guess() {
        Some(Ok(guess)) => reading(&guess),
        _ if is_chance => "A fraction, percentage or odds.".to_owned(),
        _ => "Make a guess first.".to_owned(),
    };
    let fault = (GUESS, Signal::derive(move || mistake().is_some()));
    view! {
        <h2>{question}</h2>
        <div class="guess">
            <span on:keydown=enter><TextInput label=GUESS.label placeholder=GUESS.label binding=entered fault /></span>
            <button type="button" class="button primary" on:click=lock_in>"Guess"</button>
        </div>
        <p class="note">
            <span aria-live="polite" hidden=move || mistake().is_some()>{help}</span> " "
            <button type="button" class="link" on:click=move |_| reveal.run(())>"Show the answer"</button>
        </p>
        {move || mistake().map(|mistake| own_error(mistake.into_error(GUESS)))}
    }
    .into_any()
}
