//! For a class with real coins: the box for its results, how they were read, and the sheets to print.

use leptos::prelude::*;

use super::Raced;
use super::play::RacePlay;
use crate::games::race::Race;
use crate::link::values::Switch;
use crate::link::{Draft, SECTION, SPOILERS, Settings};
use crate::pages::race::explain::class::{PAIR, WORKSHEET_GAMES, Worksheet, rules};
use crate::pages::race::explain::names;
use crate::pages::race::link::{RaceSettings, TALLY};
use crate::pages::race::tally::{
    ClassTally, ColumnRole, Pad, ShownRow, TallyChoice, TallyQuestion, TallyReading, expected,
    outcomes,
};
use crate::pages::race::{ANSWER_KEY, POOLED};
use crate::present::document::Colour;
use crate::ui::browser::address;
use crate::ui::browser::time::Timer;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{SectionFrame, Spoiler, message_id, render_text};

pub fn class(frame: SectionFrame, race: Raced, play: RacePlay) -> AnyView {
    let site = use_site();
    let results = ResultsBox::new(play);
    let is_contest = move || race.read().as_ref().is_some_and(|race| race.players() > 1);
    let pooled = use_job(move || {
        let (race, tally) = results.settled()?;
        Some(POOLED.of((race, tally, site.hides_answers())))
    });
    let subtitle = move || {
        race.read().as_ref()?;
        Some(match results.settled().map(|(_, tally)| tally.rows.len()) {
            _ if !is_contest() => "a worksheet to print".to_owned(),
            None => "results to check".to_owned(),
            Some(0) => "tally real coins, or print a worksheet".to_owned(),
            Some(pairs) => format!("the results of {}", PAIR.counted(pairs as u64)),
        })
    };
    let sheets = move || {
        if site.hides_answers() {
            "One page. The answer key is left out while answers are hidden."
        } else {
            "One page, followed by its answer key."
        }
    };
    // A link may lead straight here, so it says what the game is.
    let game = move || Some(render_text(&rules(&race.get().filter(|_| frame.is_open())?)));
    let body = view! {
        <p>{game}</p>
        <p class="note teaching">
            <span hidden=move || site.hides_answers()>"To have them guess first, " <button type="button" class="link" on:click=move |_| site.toggle_hiding()>"hide the answers"</button> ". "</span>
            <strong>"Share"</strong> ", at the top of the page, has a QR code for their phones, and a view for the projector. "
            <a href=move || site.href("#/teach")>"Teach"</a> " has a whole lesson."
        </p>
        {results.elsewhere()}
        <div class="flow" hidden=move || !is_contest() on:input=move |_| frame.keep_open()>
            {results.view()}
            <div aria-live="polite">{pooled.document()}</div>
        </div>
        <div class="controls printing">
            <button type="button" class="button" on:click=|_| _ = window().print()>"Print a worksheet"</button>
            <p class="note">{sheets}</p>
        </div>
    };
    frame.view_with_subtitle(Signal::derive(subtitle), body)
}

/// The first sheet of a print. The page itself follows, as its answer key.
pub fn worksheet(race: Raced) -> AnyView {
    let site = use_site();
    let sheet = move || race.get().filter(|_| !site.is_puzzle()).map(pupils_sheet);
    let key = move || use_job(move || Some(ANSWER_KEY.of(race.get()?))).document();
    view! { {sheet} <Spoiler><div class="key flow"><h2>"Answer key"</h2>{key()}</div></Spoiler> }
        .into_any()
}

pub fn pupils_sheet(race: Race) -> AnyView {
    let Worksheet { title, rules, prediction, columns, totals, question } = Worksheet::of(&race);
    let mut link = Draft::parse(&RaceSettings::of(race).link());
    link.set_choice(SPOILERS, Switch::Off);
    let row =
        |game: u64| view! { <tr><th>{game.to_string()}</th><td></td><td></td></tr> }.into_any();
    view! {
        <div class="sheet flow">
            <h2>{title}</h2>
            {blank("Names")}
            <p>{render_text(&rules)}</p>
            {blank(prediction)}
            <table>
                <thead><tr>{columns.map(|column| view! { <th>{column}</th> })}</tr></thead>
                <tbody>{(1..=WORKSHEET_GAMES).map(row).collect_view()}</tbody>
            </table>
            <div class="totals">{totals.iter().map(|total| blank(total)).collect_view()}</div>
            <p class="essay">{question}</p>
            <p class="note">"Check it at " {address::absolute(&link.link())}</p>
        </div>
    }
    .into_any()
}

/// A label, and a line to write on.
pub fn blank(label: &str) -> AnyView {
    view! { <p class="blank">{label.to_owned()}</p> }.into_any()
}

/// For this many milliseconds after a key, a line may be half typed, and raises no new question.
const PATIENCE: u32 = 1_200;

/// The box for a class's results, and the table of how they were read.
#[derive(Clone, Copy)]
struct ResultsBox {
    play: RacePlay,
    pad: Memo<Option<(Race, Pad)>>,
    reading: Memo<TallyReading>,
    is_typing: RwSignal<bool>,
}

impl ResultsBox {
    fn new(play: RacePlay) -> Self {
        let pad = Memo::new(move |_| play.pad().filter(|(race, _)| race.players() > 1));
        let read = move |_: Option<&TallyReading>| {
            pad.read().as_ref().map(|(race, pad)| pad.read(race)).unwrap_or_default()
        };
        Self { play, pad, reading: Memo::new(read), is_typing: RwSignal::new(false) }
    }

    fn race(self) -> Option<Race> {
        Some(self.pad.read().as_ref()?.0.clone())
    }

    fn text(self) -> String {
        self.pad.read().as_ref().map(|(_, pad)| pad.text.clone()).unwrap_or_default()
    }

    fn question(self) -> Option<TallyQuestion> {
        self.reading.read().question.clone().filter(|_| !self.is_typing.get())
    }

    /// The tally and its race, once there is nothing to ask.
    fn settled(self) -> Option<(Race, ClassTally)> {
        let tally = self.reading.read().tally.clone();
        self.race().zip(tally).filter(|_| self.question().is_none())
    }

    fn choose(self, choice: TallyChoice) {
        self.is_typing.set(false);
        self.play.change_pad(|pad, race| pad.choose(choice, race));
    }

    /// The way back to results that are kept but not on show.
    fn elsewhere(self) -> AnyView {
        let site = use_site();
        let other = Memo::new(move |_| self.play.tallied_elsewhere());
        let note = move || {
            let other = other.get()?;
            let link = site.href(&Draft::parse(&other.link()).with(SECTION, "class").link());
            Some(
                view! { <p class="notice teaching">"Your earlier results are kept: " <a href=link>{other.subject()}</a> "."</p> },
            )
        };
        note.into_any()
    }

    fn view(self) -> AnyView {
        let patience = StoredValue::new_local(None);
        let enter = move |event| {
            let text = event_target_value(&event);
            let is_one_key = text.chars().count().abs_diff(self.text().chars().count()) == 1;
            self.is_typing.set(is_one_key && self.question().is_none());
            patience.set_value(Some(Timer::after(PATIENCE, move || self.is_typing.set(false))));
            self.play.change_pad(|pad, race| pad.type_in(&text, race));
        };
        let question = Memo::new(move |_| self.question());
        let is_wrong = move || question.read().as_ref().is_some_and(|question| question.is_mistake);
        view! {
            <div class="pooling flow">
                <label>
                    <span>{move || self.race().as_ref().map(expected)} " You can paste from a spreadsheet."</span>
                    <textarea
                        aria-label=TALLY.label
                        rows=move || (self.text().lines().count() + 1).clamp(3, 6).to_string()
                        placeholder="6 14\n8 12"
                        spellcheck="false"
                        wrap="off"
                        aria-invalid=move || is_wrong().then_some("true")
                        aria-describedby=move || question.read().as_ref().map(|_| message_id(TALLY))
                        prop:value=move || self.text()
                        on:input=enter
                    ></textarea>
                </label>
                {move || question.get().map(|question| self.asking(question))}
                {move || self.table()}
            </div>
        }
        .into_any()
    }

    fn asking(self, TallyQuestion { text, is_mistake, answers }: TallyQuestion) -> AnyView {
        let button = move |(label, choice): (String, TallyChoice)| {
            view! { <button type="button" class="button" on:click=move |_| self.choose(choice.clone())>{label}</button> }
        };
        view! {
            <div class=if is_mistake { "trouble alert" } else { "trouble notice" }>
                <p role=if is_mistake { "alert" } else { "status" } id=message_id(TALLY)>{text}</p>
                {answers.into_iter().map(button).collect_view()}
            </div>
        }
        .into_any()
    }

    fn table(self) -> Option<AnyView> {
        let (race, reading) = (self.race()?, self.reading.get());
        let (order, TallyReading { roles, lines, .. }) = (reading.order(), reading);
        if roles.is_empty() {
            return None;
        }
        let head = order.iter().map(|&place| self.role(&race, place, roles[place]));
        let table = view! {
            <div class="scroller">
                <table aria-label="How the results were read">
                    <thead><tr><th scope="col">"Counted"</th>{head.collect_view()}</tr></thead>
                    <tbody>{lines.into_iter().enumerate().map(|(index, line)| self.line(index, line, &roles, &order)).collect_view()}</tbody>
                </table>
            </div>
        };
        Some(table.into_any())
    }

    fn role(self, race: &Race, place: usize, role: ColumnRole) -> AnyView {
        let names = names(race);
        let name = |outcome: usize| names.all().get(outcome).map_or("Ties", String::as_str);
        let option = |own: ColumnRole, value: String, label: &str| {
            view! { <option value=value prop:selected={own == role} disabled={own == ColumnRole::Unknown}>{label.to_owned()}</option> }
        };
        let options = (role == ColumnRole::Unknown)
            .then(|| option(ColumnRole::Unknown, String::new(), "?"))
            .into_iter()
            .chain((0..outcomes(race)).map(|outcome| {
                option(ColumnRole::Outcome(outcome), outcome.to_string(), name(outcome))
            }))
            .chain([option(ColumnRole::Unused, "skip".to_owned(), "Skip")]);
        let class = match role {
            ColumnRole::Outcome(player) if player < race.players() => {
                Colour::Player(player).class()
            }
            ColumnRole::Outcome(_) => Colour::Text.class(),
            ColumnRole::Unused => "unused",
            ColumnRole::Unknown => "unknown",
        };
        let change = move |event| {
            self.choose(TallyChoice::Columns(vec![(
                place,
                event_target_value(&event).parse().ok(),
            )]));
        };
        view! {
            <th scope="col">
                <span class=format!("select {class}")>
                    <select aria-label=format!("Column {} of numbers", place + 1) on:change=change>{options.collect_view()}</select>
                </span>
            </th>
        }
        .into_any()
    }

    fn line(self, index: usize, line: ShownRow, roles: &[ColumnRole], order: &[usize]) -> AnyView {
        let ShownRow { text, words, cells, is_counted, has_digits } = line;
        let label = format!("Count {text}");
        let toggle = move |_| self.choose(TallyChoice::Rows(vec![index], is_counted != Some(true)));
        let words = view! { <span>{words}</span> };
        let head = if has_digits {
            view! {
                <label>
                    <input type="checkbox" aria-label=label prop:checked={is_counted == Some(true)} prop:indeterminate=is_counted.is_none() on:change=toggle />
                    {words}
                </label>
            }
            .into_any()
        } else {
            view! { <div class="words">{words}</div> }.into_any()
        };
        let cell = |&place: &usize| {
            view! { <td class={(roles[place] == ColumnRole::Unused).then_some("unused")}>{cells[place].clone()}</td> }
        };
        let class = match is_counted {
            Some(true) => "",
            Some(false) => "left-out",
            None => "unsure",
        };
        view! { <tr class=class><th scope="row">{head}</th>{order.iter().map(cell).collect_view()}</tr> }
            .into_any()
    }
}
