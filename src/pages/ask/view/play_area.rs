//! A game to play draw by draw.

use std::sync::Arc;

use leptos::prelude::*;

use super::Settled;
use crate::chance::Symbol;
use crate::games::ask::Stop;
use crate::link::Settings;
use crate::link::values::grouped;
use crate::pages::ask::explain::commentary::{score, status};
use crate::pages::ask::explain::outlook::Outlook;
use crate::pages::ask::language::Nouns;
use crate::pages::ask::session::{Action, AskSession};
use crate::pages::ask::table::{Table, room};
use crate::pages::ask::{AskSettings, OUTLOOK, PLAY};
use crate::present::document::Summary;
use crate::present::words::capitalised;
use crate::ui::browser::rng::fresh_seed;
use crate::ui::job::{Priority, Task, use_job, use_job_as};
use crate::ui::keeper::Keeper;
use crate::ui::site::use_site;
use crate::ui::widgets::{Lately, dice_behind, render_text, token};

/// Of a longer game, only the end stays on the play area.
const MOST_SHOWN: usize = 104;

/// What the buttons need to know of the table.
#[derive(Clone, Default, PartialEq)]
struct Scene {
    status: String,
    verb: String,
    /// The draws that the game has used.
    draws: usize,
    is_closed: bool,
    may_stop: bool,
    /// Whether a symbol that comes again adds nothing.
    collects: bool,
}

impl Scene {
    fn of(settings: &AskSettings) -> Self {
        let (table, question) = (Table::of(settings), &settings.question);
        Self {
            status: status(settings, &table),
            verb: capitalised(Nouns::of(&question.supply).draw.one),
            draws: table.standing.draws,
            is_closed: table.is_over || settings.tosses.len() >= room(question),
            may_stop: question.stop == Stop::Best,
            collects: table.rules.tracked.symbol_counts.different.is_some(),
        }
    }
}

#[derive(Clone, Copy)]
struct PlayArea {
    settings: Settled,
    scene: Memo<Scene>,
    keeper: Keeper<AskSession>,
    outlook: Task<Outlook>,
    /// What a worker has been asked to play.
    order: RwSignal<Option<(AskSettings, u32, u64)>>,
}

pub fn play_area(settings: Settled, summary: Task<Summary>) -> AnyView {
    let site = use_site();
    let scene = Memo::new(move |before: Option<&Scene>| {
        let idle =
            || Scene { verb: before.map_or("Draw", |it| &it.verb).to_owned(), ..Scene::default() };
        settings.read().as_ref().map_or_else(idle, Scene::of)
    });
    let outlook = use_job(move || {
        let settings = settings.get().filter(|settings| !settings.tosses.is_empty())?;
        Some(OUTLOOK.of(settings.clone()).about(&settings.question))
    });
    let play_area = PlayArea {
        settings,
        scene,
        keeper: Keeper::start(AskSettings::PATH),
        outlook,
        order: RwSignal::new(None),
    };
    let played = use_job_as(Priority::Action, move || {
        let order = play_area.order.get()?;
        Some(PLAY.of(order.clone()).about(&order.0.question))
    });
    Effect::new(move || {
        if let (Some(played), Some((from, ..))) = (played.output(), play_area.order.get_untracked())
        {
            play_area.order.set(None);
            play_area.act(Action::Take(Box::new((from, (*played).clone()))));
        }
    });
    let ahead = move || {
        let outlook = outlook.output().filter(|it| it.is_lost || !site.hides_answers())?;
        Some(render_text(&outlook.said))
    };
    let lately = move || {
        let (AskSettings { question, tosses, .. }, draws) = (settings.get()?, scene.read().draws);
        let symbols = tosses.get(draws.saturating_sub(1)..draws).unwrap_or_default().to_vec();
        Some(Lately { source: question.supply.source().clone(), symbols, draws })
    };
    let score = move || {
        settings.get().map(|it| score(&it.question, &play_area.keeper.session.read().score(&it)))
    };
    view! {
        {move || settings.read().as_ref().map(|it| symbols(it, &scene.read()))}
        {dice_behind(Arc::new(lately))}
        <p class="said-of-draws" role="status">{move || scene.read().status.clone()} " " {ahead}</p>
        {play_area.buttons(summary)}
        <p class="score" aria-live="polite">{score}</p>
        {played.progress()}
    }
    .into_any()
}

impl PlayArea {
    fn act(self, action: Action) {
        self.keeper.act(|session, entry, generator| session.act(action, entry, generator));
    }

    fn is_lost(self) -> bool {
        self.outlook.output().is_some_and(|outlook| outlook.is_lost)
    }

    fn is_closed(self) -> bool {
        self.scene.read().is_closed || self.is_lost()
    }

    fn new_game(self) {
        self.act(Action::NewGame { is_lost: self.is_lost() });
    }

    fn ask_worker(self, games: u32) {
        if games == 1 && self.is_closed() {
            self.new_game();
        }
        self.order.set(self.settings.get().map(|it| (it, games, fresh_seed())));
    }

    /// After the end each button starts anew, since disabling one would lose the focus.
    fn buttons(self, summary: Task<Summary>) -> AnyView {
        let is_broken = move || self.settings.read().is_none();
        let lacks_rule = move || summary.output().is_some_and(|summary| summary.expected.is_none());
        let needs_visitor = move || is_broken() || self.scene.read().may_stop && lacks_rule();
        let draw = move |_| if self.is_closed() { self.new_game() } else { self.act(Action::Draw) };
        let first =
            move || if self.is_closed() { "New game".to_owned() } else { self.scene.get().verb };
        let stops =
            move || self.scene.read().may_stop && self.scene.read().draws > 0 && !self.is_closed();
        let finish = move |_| if stops() { self.act(Action::Stop) } else { self.ask_worker(1) };
        let second = move || match self.scene.read().draws {
            _ if stops() => "Stop",
            1.. if !self.is_closed() => "Finish",
            _ => "Play 1",
        };
        view! {
            <div class="play-controls">
                <button type="button" class="button primary" data-repeats=move || (!self.is_closed()).then_some("") disabled=is_broken on:click=draw>{first}</button>
                <button type="button" class="button" disabled=move || needs_visitor() && !stops() on:click=finish>{second}</button>
                <button type="button" class="button" data-repeats disabled=needs_visitor on:click=move |_| self.ask_worker(100)>"Play 100"</button>
            </div>
        }
        .into_any()
    }
}

fn symbols(AskSettings { question, tosses, .. }: &AskSettings, scene: &Scene) -> AnyView {
    let (source, used) = (question.supply.source(), &tosses[..scene.draws.min(tosses.len())]);
    let first = used.len().saturating_sub(MOST_SHOWN);
    let names: Vec<&str> = used[first..].iter().map(|&symbol| source.name(symbol)).collect();
    let label = if names.is_empty() { "An empty table".to_owned() } else { names.join(" ") };
    let cell = |(place, &symbol): (usize, &Symbol)| {
        let class = (scene.collects && used[..place].contains(&symbol)).then_some("again");
        view! { <div class=class>{token(source, symbol)}</div> }.into_any()
    };
    view! {
        <div class="flips" tabindex="0" role="img" aria-label=label>
            <div class="cells">
                <span class="note">{(first > 0).then(|| format!("After {} more:", grouped(first)))}</span>
                {used.iter().enumerate().skip(first).map(cell).collect_view()}
                {(!scene.is_closed).then(|| view! { <span class="token unknown">"?"</span> })}
            </div>
        </div>
    }
    .into_any()
}
