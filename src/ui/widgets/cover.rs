//! What stands in for a hidden answer: the question, a guess at it, and the reveal.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::{Binding, TextInput, own_error};
use crate::link::values::read_guess;
use crate::link::{Key, shortened};
use crate::present::document::Outcome;
use crate::present::guess::{comparison, reading};
use crate::ui::browser::focus::focus_card;
use crate::ui::browser::keys::ENTER;
use crate::ui::site::use_site;

/// A guess is in no link, but its field has a name and errors like any other.
const GUESS: Key = Key::new("guess", "Your guess", "");

/// What is said of a guess, with the question that it was a guess at.
pub type Guessed = RwSignal<Option<(Option<String>, String)>>;

#[derive(Clone)]
pub struct Asked {
    /// The question, if it is not the chance of the first outcome.
    pub wording: Option<String>,
    pub outcomes: Vec<Outcome>,
}

pub fn cover(Asked { wording, mut outcomes }: Asked, guessed: Guessed) -> AnyView {
    let (site, entered) = (use_site(), Binding::local(""));
    outcomes.retain(|_| wording.is_none());
    let question = wording
        .or_else(|| Some(format!("What is the chance that {}?", outcomes.first()?.event)))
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
    let help = move || match guess() {
        Some(Ok(guess)) => reading(&guess),
        _ if is_chance => "Guess first: a fraction, a percentage or odds.".to_owned(),
        _ => "Make a guess first.".to_owned(),
    };
    let fault = (GUESS, Signal::derive(move || mistake().is_some()));
    view! {
        <h2>{question}</h2>
        <div class="guess">
            <span on:keydown=enter><TextInput label=GUESS.label placeholder=GUESS.label binding=entered fault /></span>
            <button type="button" class="button primary" on:click=move |_| reveal.run(())>"Show the answer"</button>
        </div>
        <p class="note" aria-live="polite" hidden=move || mistake().is_some()>{help}</p>
        {move || mistake().map(|mistake| own_error(mistake.into_error(GUESS)))}
    }
    .into_any()
}
