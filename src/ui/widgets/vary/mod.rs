//! The section that draws a page's answer as one or two of its numbers vary.

mod controls;

use std::sync::Arc;

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::awaited::worker_failure;
use super::post::add_to_post;
use super::section::{SectionFrame, Sections, Subject};
use super::{LitSpot, render_blocks, render_text};
use crate::exact::approximate;
use crate::explain::study::{Study, SweepChart};
use crate::jobs::{Answered, PointRequest, point_request};
use crate::link::sweep::{
    Focus, Number, Ranges, Sweep, UNNAMED, VARY, numbers_of, ranges_at, ranges_of, write_ranges,
    write_signed,
};
use crate::link::values::either;
use crate::link::{Draft, Settings};
use crate::present::document::{Block, text};
use crate::present::number::grouped;
use crate::session::Navigation;
use crate::ui::browser::keys::a_frame_behind;
use crate::ui::browser::viewport::place_in_drawing;
use crate::ui::job::use_job;
use crate::ui::runner::RunState;
use crate::ui::site::{Site, use_site};
use crate::ui::sweeper::Sweeper;

/// How many values a lone range begins with.
const FINE: u32 = 100;

impl<G: Subject> Sections<G> {
    /// Fills the table's `vary()` row.
    pub fn with_vary<S: Settings + Answered>(self) -> Self {
        let name = self.name_opened_by(VARY);
        self.with_view(name, |frame| {
            let varying = Varying::new(frame, plan::<S>, point_request::<S>);
            let formula = use_job(move || {
                let plan = frame.is_open().then(|| varying.plan.get())?;
                let [(number, _)] = &plan.ranges[..] else { return None };
                S::read(&varying.draft.read()).ok()?.formula(number)
            });
            varying.view(frame, formula.body())
        })
    }
}

/// What a valid draft has to vary.
#[derive(Clone, Default, PartialEq)]
struct Plan {
    numbers: Vec<Number>,
    /// Those that are asked for, or else the first number's usual range.
    ranges: Ranges,
    is_asked_for: bool,
    sweep: Option<Sweep>,
}

fn plan<S: Settings>(draft: &Draft) -> Option<Plan> {
    let settings = S::read(draft).ok().filter(|_| draft.path() == S::PATH)?;
    let (numbers, mut ranges) = (numbers_of(&settings), ranges_of(&settings, draft).ok()?);
    let is_asked_for = !ranges.is_empty();
    if !is_asked_for {
        ranges.extend(numbers.first().map(|first| (first.clone(), first.usual_range(FINE))));
    }
    let sweep = (!ranges.is_empty()).then(|| Sweep::new(&settings, &ranges));
    Some(Plan { numbers, ranges, is_asked_for, sweep })
}

#[derive(Clone, Copy)]
struct Varying {
    site: Site,
    read_plan: fn(&Draft) -> Option<Plan>,
    request: PointRequest,
    draft: Memo<Draft>,
    plan: Memo<Plan>,
    focus: Memo<Focus>,
    sweeper: Sweeper,
    /// The point that is read out: the one nearest to the game, until a slider picks another.
    cursor: RwSignal<usize>,
}

impl Varying {
    fn new(
        frame: SectionFrame,
        read_plan: fn(&Draft) -> Option<Plan>,
        request: PointRequest,
    ) -> Self {
        let site = use_site();
        // A keystroke's own frame is for its answer.
        let draft = a_frame_behind(Memo::new(move |_| site.draft()));
        let plan = Memo::new(move |_| read_plan(&draft.read()).unwrap_or_default());
        let focus = Memo::new(move |_| Focus::read(&draft.read()).unwrap_or_default());
        let is_asked_for = Memo::new(move |_| plan.read().is_asked_for);
        frame.open_when(is_asked_for);
        // A sweep that is asked for holds named answers, so it goes on while it is folded.
        let sweep = Memo::new(move |_| {
            plan.read().sweep.clone().filter(|_| is_asked_for.get() || frame.is_open())
        });
        let (sweeper, cursor) = (Sweeper::new(sweep, focus, request), RwSignal::new(0));
        let own = Memo::new(move |_| {
            let plan = plan.read();
            let values: Vec<f64> =
                plan.ranges.iter().map(|(it, _)| approximate(&it.value)).collect();
            (sweeper.read(|study| study.nearest(&values)), plan.ranges.clone())
        });
        Effect::new(move || cursor.set(own.read().0.unwrap_or(0)));
        Self { site, read_plan, request, draft, plan, focus, sweeper, cursor }
    }

    fn view(self, frame: SectionFrame, formula: AnyView) -> AnyView {
        let subtitle = move || {
            const MOST_NAMED: usize = 3;
            let mut names: Vec<String> = Vec::new();
            for number in &self.plan.read().numbers {
                let words = match number.name() {
                    _ if number.is_bias() => "the coin’s bias".to_owned(),
                    name if name == UNNAMED => "each number".to_owned(),
                    name => name,
                };
                if !names.contains(&words) && names.len() < MOST_NAMED {
                    names.push(words);
                }
            }
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            (!names.is_empty()).then(|| format!("the answer by {}", either(&names)))
        };
        add_to_post(move || {
            let is_found = self.plan.read().is_asked_for && self.sweeper.state() == RunState::Done;
            self.sweeper.read(|study| is_found.then(|| study.postscript(&self.focus.get())))?
        });
        let is_open = Memo::new(move |_| frame.is_open());
        let unfolded =
            move |view: fn(Self) -> AnyView| move || is_open.get().then(|| untrack(|| view(self)));
        let body = view! {
            <div class="varying flow">
                {unfolded(controls::numbers)}
                {unfolded(controls::ranges)}
                {unfolded(Self::figure)}
                {move || self.progress()}
                {self.once(|varying| varying.sweeper.state() == RunState::Done, Study::findings)}
                {unfolded(controls::focus)}
                {formula}
                {self.once(|varying| varying.sweeper.read(Study::has_every_point) == Some(true), table)}
            </div>
        };
        frame.view_with_subtitle(Signal::derive(subtitle), body)
    }

    /// Writes something when it is ready, and not again for each redraw of the figure.
    fn once(self, is_ready: fn(Self) -> bool, write: fn(&Study, &Focus) -> Vec<Block>) -> AnyView {
        let subject = Memo::new(move |_| {
            let sweep = self.sweeper.read(|study| study.sweep.clone()).filter(|_| is_ready(self));
            Some((sweep?, self.focus.get()))
        });
        let written = move || {
            let (_, focus) = subject.get()?;
            Some(render_blocks(&untrack(|| self.sweeper.read(|study| write(study, &focus)))?))
        };
        written.into_any()
    }

    fn progress(self) -> Option<AnyView> {
        let sweeper = self.sweeper;
        let (done, all) = sweeper.read(|study| (study.points_done(), study.places.len()))?;
        let words = if done < all {
            format!("{} of {} points", grouped(done), grouped(all))
        } else {
            "Closing in on the crossing".to_owned()
        };
        let (class, words, action, act): (_, _, _, fn(Sweeper)) = match sweeper.state() {
            RunState::Done => return None,
            RunState::Failed => return Some(worker_failure(move || sweeper.resume())),
            RunState::Running => ("pending wait", format!("{words}…"), "Stop", Sweeper::stop),
            RunState::Stopped => {
                ("note wait", format!("Stopped at {words}."), "Go on", Sweeper::resume)
            }
        };
        let button = view! { <button type="button" class="button" on:click=move |_| act(sweeper)>{action}</button> };
        Some(view! { <p class=class><span>{words}</span>{button}</p> }.into_any())
    }

    /// The chart, and under it a slider for each axis and the reading at the cursor.
    fn figure(self) -> AnyView {
        provide_context(LitSpot(Signal::derive(move || self.cursor.get().to_string())));
        let figure: Memo<Option<Arc<SweepChart>>> = Memo::new_owning(move |_| {
            let focus = self.focus.get();
            (self.sweeper.read(|study| study.figure(&focus)).flatten().map(Arc::new), true)
        });
        let tap = move |event: MouseEvent| {
            let Some(figure) = figure.get_untracked() else { return };
            let values = place_in_drawing(&event, figure.chart.drawing.width)
                .and_then(|at| figure.values_at(at));
            if let Some(index) =
                values.and_then(|values| self.sweeper.read(|study| study.nearest(&values)))
            {
                self.go_to(index);
            }
        };
        let chart =
            move || figure.get().map(|figure| render_blocks(&[Block::Chart(figure.chart.clone())]));
        let is_awaited =
            move || figure.read().is_none() && self.sweeper.state() == RunState::Running;
        let counts = Memo::new(move |_| {
            self.plan.read().ranges.iter().map(|(_, it)| it.count()).collect::<Vec<_>>()
        });
        let sliders = move || {
            let counts = counts.get();
            (0..counts.len()).map(|axis| self.slider(axis, &counts)).collect_view()
        };
        let reading = move || {
            let index = self.cursor.get();
            self.sweeper.read(|study| {
                Some(render_text(&study.reading(study.places.get(index).map(|_| index)?)))
            })
        };
        let is_own = move || {
            let (index, plan) = (self.cursor.get(), self.plan.read());
            let own: Vec<_> = plan.ranges.iter().map(|(number, _)| number.value.clone()).collect();
            self.sweeper.read(|study| study.places.get(index) == Some(&own)).unwrap_or(true)
        };
        view! {
            <div class="sweep" class:awaited-figure=is_awaited on:click=tap>{chart}</div>
            <div class="cursor">
                {sliders}
                <p role="status">{reading}</p>
                <button type="button" class="button" disabled=is_own on:click=move |_| self.go_to(self.cursor.get_untracked())>
                    {move || if is_own() { "This game" } else { "Go to it" }}
                </button>
            </div>
        }
        .into_any()
    }

    fn slider(self, axis: usize, counts: &[usize]) -> AnyView {
        let (count, stride): (usize, usize) = (counts[axis], counts[axis + 1..].iter().product());
        let step = move || self.cursor.get() / stride % count;
        let name = move || Some(self.plan.read().sweep.as_ref()?.axes.get(axis)?.name.clone());
        let value = move || {
            let index = self.cursor.get();
            self.sweeper
                .read(|study| study.places.get(index)?.get(axis).map(write_signed))
                .flatten()
        };
        let slide = move |event| {
            if let Ok(chosen) = event_target_value(&event).parse::<usize>() {
                let rest = self.cursor.get_untracked() - untrack(step) * stride;
                self.cursor.set(rest + chosen * stride);
            }
        };
        view! {
            <label class="slider">
                <span>{name}</span>
                <input type="range" min="0" max=(count - 1).to_string() prop:value=move || step().to_string() aria-valuetext=value on:input=slide />
            </label>
        }
        .into_any()
    }

    /// Makes the game that of a point.
    fn go_to(self, index: usize) {
        let Plan { ranges, is_asked_for, sweep, .. } = self.plan.get_untracked();
        let place = untrack(|| self.sweeper.read(|study| study.places.get(index).cloned()));
        let Some((sweep, place)) = sweep.zip(place.flatten()) else { return };
        self.cursor.set(index);
        // A point that the reader refuses is no game to go to, and its reading says why.
        if (self.request)(&sweep, &place).is_err() {
            return;
        }
        let there = (self.read_plan)(&sweep.draft_at(&place)).unwrap_or_default();
        self.site.edit_with(Navigation::Push, |draft| {
            sweep.move_to(&place, draft);
            match ranges_at(&ranges, &place, &there.numbers) {
                // The game's own ranges go with it.
                _ if is_asked_for && draft.given(VARY).is_none() => {}
                Some(ranges) => draft.set(VARY, &write_ranges(&ranges)),
                None => draft.remove(VARY),
            }
        });
    }
}

fn table(study: &Study, _: &Focus) -> Vec<Block> {
    if !study.fits_a_page() {
        return vec![Block::Note(text!("There are too many digits for a table. Vary less."))];
    }
    let blocks = vec![Block::Table(study.table())];
    // With nothing to draw, the table is all there is to see.
    if study.choices().is_empty() {
        return blocks;
    }
    vec![Block::Details { summary: "Every point".to_owned(), blocks }]
}
