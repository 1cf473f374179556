//! The play area of a game of chance: its table, its buttons, its score and its chips.

use std::collections::VecDeque;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::document::{render_drawing, render_text};
use super::token::{thrown, token};
use crate::chance::{Source, SourceKind, Symbol, generator};
use crate::jobs::Request;
use crate::present::chips::Chips;
use crate::present::dice::faces;
use crate::present::document::Text;
use crate::present::words::capitalised;
use crate::session::PlayButton;
use crate::ui::browser::rng::fresh_seed;
use crate::ui::job::{Priority, Task, use_job_as};
use crate::ui::site::use_site;

/// What the three buttons say, and which of them can be pressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buttons {
    /// What the first button does, such as `flip`, or `None` while it begins a new game.
    pub verb: Option<&'static str>,
    /// The label of the second button, or `None` to leave it out.
    pub finish: Option<&'static str>,
    pub hides_hundred: bool,
    pub disabled: &'static [PlayButton],
    /// Why a hundred games cannot be played.
    pub refusal: Option<String>,
}

impl Buttons {
    /// The usual buttons. After the end each starts anew, since disabling one would lose the focus.
    pub fn new(verb: &'static str, is_over: bool) -> Self {
        let (verb, finish) = if is_over { (None, "Play 1") } else { (Some(verb), "Finish") };
        Self { verb, finish: Some(finish), hides_hundred: false, disabled: &[], refusal: None }
    }

    /// The same buttons, while there is nothing to play.
    pub fn idle(self) -> Self {
        Self { disabled: &[PlayButton::Step, PlayButton::Finish, PlayButton::Hundred], ..self }
    }
}

#[component]
pub fn PlayArea(
    /// The page's own class.
    class: &'static str,
    buttons: Memo<Buttons>,
    on_press: impl Fn(PlayButton) + Copy + 'static,
    /// What follows the three buttons in their row.
    #[prop(optional)]
    more_buttons: Option<AnyView>,
    score: Memo<Text>,
    #[prop(optional, into)] chips: Signal<Option<Chips>>,
    /// The wait for a worker that is playing, or its failure.
    #[prop(optional)]
    progress: Option<AnyView>,
    /// The table, which should keep its height so that the buttons keep still under a finger.
    children: Children,
) -> impl IntoView {
    let is_disabled = move |button| move || buttons.read().disabled.contains(&button);
    let press = move |button| move |_| on_press(button);
    let step = move || buttons.read().verb.map_or_else(|| "New game".to_owned(), capitalised);
    let line = move || {
        let (drawing, label) = chips.get().filter(Chips::has_line)?.draw();
        Some(
            view! { <div class="drawing chips" role="img" aria-label=label>{render_drawing(&drawing)}</div> },
        )
    };
    view! {
        <section class=format!("play-area flow {class}") aria-label="Play">
            {children()}
            <div class="play-controls">
                <button type="button" class="button primary" data-repeats=move || buttons.read().verb.map(|_| "") disabled=is_disabled(PlayButton::Step) on:click=press(PlayButton::Step)>{step}</button>
                <button type="button" class="button" hidden=move || buttons.read().finish.is_none() disabled=is_disabled(PlayButton::Finish) on:click=press(PlayButton::Finish)>{move || buttons.read().finish}</button>
                <button type="button" class="button" data-repeats hidden=move || buttons.read().hides_hundred title=move || buttons.get().refusal disabled=is_disabled(PlayButton::Hundred) on:click=press(PlayButton::Hundred)>"Play 100"</button>
                {more_buttons}
            </div>
            <p class="score" aria-live="polite">{move || render_text(&score.read())}</p>
            {line}
            {progress}
        </section>
    }
}

/// Games that a worker plays, for a page whose games may be long. Each press waits its turn.
pub struct Playouts<Order, Played: Send + Sync + 'static> {
    /// Each order with its seed. The first is being played.
    queue: RwSignal<VecDeque<(Order, u64)>>,
    pub task: Task<Played>,
}

impl<Order, Played: Send + Sync> Clone for Playouts<Order, Played> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Order, Played: Send + Sync> Copy for Playouts<Order, Played> {}

impl<Order, Played> Playouts<Order, Played>
where
    Order: Clone + PartialEq + Send + Sync + 'static,
    Played: DeserializeOwned + Send + Sync + 'static,
{
    /// `request` makes the job for an order and a seed, and `take` is given what was played.
    pub fn new(
        request: fn(Order, u64) -> Request<Played>,
        take: impl Fn(Order, &Played) + 'static,
    ) -> Self {
        let queue = RwSignal::new(VecDeque::new());
        let task = use_job_as(Priority::Action, move || {
            let (order, seed) = queue.read().front().cloned()?;
            Some(request(order, seed))
        });
        Effect::new(move || {
            if let Some(played) = task.output()
                && let Some((order, _)) = queue.try_update(VecDeque::pop_front).flatten()
            {
                untrack(|| take(order, &played));
            }
        });
        Self { queue, task }
    }

    /// Adds an order, and calls off those of any other kind. One that failed is tried again.
    pub fn start(self, order: Order) {
        self.queue.update(|queue| {
            queue.retain(|(waiting, _)| *waiting == order);
            queue.push_back((order, fresh_seed()));
        });
        untrack(|| self.task.retry());
    }

    pub fn cancel(self) {
        self.queue.set(VecDeque::new());
    }
}

/// A row of the draws of one game. Of a long game only the end is shown, after the note that
/// `earlier` makes of how many are left out. `cell` dresses the token of the draw at an index.
pub fn draws_so_far(
    source: &Source,
    draws: &[Symbol],
    is_over: bool,
    earlier: impl FnOnce(usize) -> String,
    cell: impl Fn(usize, AnyView) -> AnyView,
) -> AnyView {
    /// A double deck fits.
    const MOST_SHOWN: usize = 104;
    let first = draws.len().saturating_sub(MOST_SHOWN);
    let names: Vec<&str> = draws[first..].iter().map(|&symbol| source.name(symbol)).collect();
    let label = if names.is_empty() { "An empty table".to_owned() } else { names.join(" ") };
    let cells = (first..draws.len()).map(|index| cell(index, token(source, draws[index])));
    view! {
        <div class="flips" tabindex="0" role="img" aria-label=label>
            <div class="cells">
                <span class="note">{(first > 0).then(|| earlier(first))}</span>
                {cells.collect_view()}
                {(!is_over).then(|| view! { <span class="token unknown">"?"</span> })}
            </div>
        </div>
    }
    .into_any()
}

/// The symbols of the latest move of a game.
#[derive(Clone, PartialEq)]
pub struct LastDraws {
    pub source: Source,
    pub symbols: Vec<Symbol>,
    /// How many moves the game has had.
    pub moves: usize,
}

/// A line for the faces that made the last draws, where those are the totals of several dice.
/// There are no `last` draws while the link has an error.
pub fn dice_behind(last: Memo<Option<LastDraws>>) -> impl IntoView {
    let site = use_site();
    // A typo elsewhere must not move the buttons.
    let applies = Memo::new(move |before: Option<&bool>| match &*last.read() {
        Some(last) => {
            matches!(last.source.kind(), SourceKind::Dice(dice) if dice.count() > 1 || !dice.is_fixed())
        }
        None => before == Some(&true),
    });
    let throws = move || {
        let LastDraws { source, symbols, moves } = last.get()?;
        let rng = &mut generator(site.game().0.into(), moves as u64);
        let throw = |&symbol| {
            let dice = thrown(&faces(&source.throw_behind(symbol, rng)?));
            Some(view! { <span>{dice} " = " {source.name(symbol).to_owned()}</span> })
        };
        Some(symbols.iter().filter_map(throw).collect_view())
    };
    move || applies.get().then(|| view! { <div class="latest-dice">{throws}</div> })
}
