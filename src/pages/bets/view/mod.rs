//! One bet with its lesson beside it, or the score at the end.

mod lesson;
mod score;
mod table;

use std::sync::Arc;

use leptos::prelude::*;

use super::course::{Action, Order};
use super::scene::Scene;
use super::tour::{BOOTHS, Record, Tour};
use super::{ACT, SCENE, SixBets};
use crate::link::Settings;
use crate::session::Stored;
use crate::ui::browser::focus::focus_page;
use crate::ui::browser::storage::{Storage, ask_to_persist, on_storage_change};
use crate::ui::browser::time::Timer;
use crate::ui::job::{Priority, Task, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{ErrorAlert, Playouts};

/// Long enough to see one move before the next is made.
const PAUSE_MS: u32 = 900;

/// A bet as it is being played.
#[derive(Clone, Copy)]
struct BetPlay {
    bet: usize,
    tour: RwSignal<Tour>,
    record: Memo<Record>,
    drawn: Task<Scene>,
    /// The latest to be drawn, which stays while the next is not.
    scene: Memo<Option<Arc<Scene>>>,
    orders: StoredValue<Playouts<Order, Record>>,
}

impl BetPlay {
    fn start(bet: usize, tour: RwSignal<Tour>) -> Self {
        let record = Memo::new(move |_| tour.read().records[bet].clone());
        let drawn =
            use_job_as(Priority::Action, move || Some(SCENE.of((bet, record.get())).about(&bet)));
        let scene =
            Memo::new(move |before: Option<&Option<_>>| drawn.output().or_else(|| before?.clone()));
        let keep = move |order: Order, after: &Record| {
            change(tour, |tour| {
                // A second tap, or another tab, may have got there first.
                if tour.records[bet] == order.record {
                    tour.records[bet] = after.clone();
                }
            });
            if after.is_done {
                ask_to_persist();
            }
        };
        let orders = Playouts::new(
            |order: Order, seed| {
                let bet = order.bet;
                ACT.of((order, seed)).about(&bet)
            },
            keep,
        );
        let play = Self { bet, tour, record, drawn, scene, orders: StoredValue::new(orders) };
        Effect::new(move |_: Option<Option<Timer>>| {
            drawn.output().filter(|scene| scene.is_waiting)?;
            Some(Timer::after(PAUSE_MS, move || play.act(Action::Wait)))
        });
        play
    }

    /// Only what is on show can be acted on.
    fn act(self, action: Action) {
        if untrack(|| self.drawn.output()).is_some() {
            let order = Order { bet: self.bet, record: self.record.get_untracked(), action };
            self.orders.get_value().start(order);
        }
    }

    /// Something of the scene on show.
    fn of<T: Default>(self, read: impl FnOnce(&Scene) -> T) -> T {
        self.scene.read().as_deref().map(read).unwrap_or_default()
    }
}

fn change(tour: RwSignal<Tour>, change: impl FnOnce(&mut Tour)) {
    tour.update(|tour| tour.update(&Storage, change));
}

pub fn page() -> impl IntoView {
    let (settings, tour) = (use_site().settings::<SixBets>(), RwSignal::new(Tour::load(&Storage)));
    on_storage_change(move || _ = tour.try_set(Tour::load(&Storage)));
    Effect::watch(move || settings.get(), |_, _, _| focus_page(), false);
    let title = move || settings.get().map_or(SixBets::NAME.to_owned(), |shown| shown.subject());
    let body = move || {
        let SixBets { bet } = settings.get()?;
        Some(untrack(|| bet.map_or_else(|| score::score(tour), |bet| stage(bet, tour))))
    };
    view! {
        <div class="bets-heading">
            <h1>{title}</h1>
            {move || dots(&tour.read(), settings.get().and_then(|settings| settings.bet))}
        </div>
        <ErrorAlert />
        {body}
    }
}

fn stage(bet: usize, tour: RwSignal<Tour>) -> AnyView {
    let play = BetPlay::start(bet, tour);
    view! {
        <div class="bets">
            {table::table(play)}
            <div class="flow">{lesson::lesson(play)} {score::booths(tour, Some(bet))}</div>
        </div>
    }
    .into_any()
}

/// A dot for each bet, filled once it is done.
pub fn dots(tour: &Tour, current: Option<usize>) -> AnyView {
    let done = tour.records.iter().filter(|record| record.is_done).count();
    let dot = |(bet, record): (usize, &Record)| {
        view! { <i class:done=record.is_done class:current=current == Some(bet)></i> }
    };
    view! {
        <span class="dots" role="img" aria-label=format!("{done} of {} bets done", BOOTHS.len())>
            {tour.records.iter().enumerate().map(dot).collect_view()}
        </span>
    }
    .into_any()
}
