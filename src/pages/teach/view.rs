use leptos::prelude::*;

use super::plan::{Audience, Front, Plan, Sheet, Step};
use super::{AIMS, HANDOUT, Handout, Lesson, MINUTES, MISCONCEPTIONS, PLAN, SECTIONS, Teach};
use crate::jobs::Placement;
use crate::link::values::Choice;
use crate::link::{Draft, EMBED, Embed, Settings};
use crate::pages::race::view::{blank, pupils_sheet};
use crate::present::document::Block;
use crate::ui::browser::address;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, Dialog, ErrorAlert, PageHeading, Sections, Segmented, Spoiler, localhost_notice,
    options, qr_code, render_blocks,
};

pub fn page() -> impl IntoView {
    let settings = use_site().settings::<Teach>();
    let lesson = Memo::new(move |_| Some(settings.get()?.lesson));
    let handout = Memo::new(move |_| settings.get()?.handout);
    move || {
        let handout = handout.get();
        untrack(|| handout.map_or_else(|| lessons(lesson), handout_page))
    }
}

fn href(lesson: Lesson, handout: Option<Handout>) -> impl Fn() -> String {
    let site = use_site();
    move || site.href(&Teach { lesson, handout }.link())
}

fn print_button(label: &'static str) -> AnyView {
    view! { <button type="button" class="button primary" on:click=|_| _ = window().print()>{label}</button> }
        .into_any()
}

fn lessons(chosen: Memo<Option<Lesson>>) -> AnyView {
    let site = use_site();
    let card = move |&lesson: &Lesson| {
        view! {
            <a class="card" href=href(lesson, None) aria-current=move || (chosen.get() == Some(lesson)).then_some("page")>
                <h2>{lesson.title()}</h2>
                <p>{lesson.audience()}</p>
            </a>
        }
    };
    let handouts = move || {
        let own = Handout::ALL.iter().filter(|handout| Some(handout.lesson()) == chosen.get());
        let button = |&handout: &Handout| {
            view! { <a class="button" href=href(handout.lesson(), Some(handout))>{handout.title()}</a> }
        };
        own.map(button).collect_view()
    };
    let plan = use_job(move || Some(PLAN.of(chosen.get()?)));
    // A folded section does not print, so the paper has a copy of its own.
    let printed = move |title: &'static str, part: fn(&Plan) -> &[Block]| {
        let blocks = move || plan.output().map(|plan| render_blocks(part(&plan)));
        view! { <Spoiler><div class="print-only"><div class="flow"><h2>{title}</h2>{blocks}</div></div></Spoiler> }
    };
    view! {
        <div class="teach flow">
            <PageHeading>"Two lessons of " {MINUTES.to_string()} " minutes, with links to scan, a view for the projector and sheets to print."</PageHeading>
            <ErrorAlert />
            <div class="lessons">{Lesson::ALL.iter().map(card).collect_view()}</div>
            <p class="notice" hidden=move || !site.hides_answers()>
                "Answers are hidden, so the teacher’s notes are left out. "
                <button type="button" class="link" on:click=move |_| site.reveal()>"Show the notes"</button>
            </p>
            <div class="lesson-plan" hidden=move || chosen.read().is_none()>
                <div class="materials flow">
                    <h2>"To print"</h2>
                    <div class="controls">{handouts} {print_button("Print this plan")}</div>
                    <div>{Sections::new(SECTIONS, chosen).view(Placement::Aside)}</div>
                </div>
                {printed(AIMS.title, |plan| &plan.preparation)}
                {plan.view(|plan| timetable(&plan.steps))}
                {printed(MISCONCEPTIONS.title, |plan| &plan.misconceptions)}
            </div>
        </div>
    }
    .into_any()
}

fn timetable(steps: &[Step]) -> AnyView {
    let mut clock = 0;
    let item = |(index, Step { minutes, title, notes, screen }): (usize, &Step)| {
        let time = format!("{minutes} minutes, from {clock} to {}", clock + minutes);
        clock += minutes;
        let notes = StoredValue::new(notes.clone());
        view! {
            <li class="card">
                <div class="flow">
                    <div><h3>{format!("{}. {title}", index + 1)}</h3><p class="note">{time}</p></div>
                    <Spoiler>{render_blocks(&notes.read_value())}</Spoiler>
                </div>
                {screen.as_ref().map(|(audience, link)| ways_in(*audience, link))}
            </li>
        }
    };
    let items = steps.iter().enumerate().map(item).collect_view();
    view! { <h2>"The lesson"</h2><ol class="timetable">{items}</ol> }.into_any()
}

/// A step's link as a code to enlarge, for this screen, and for the projector.
fn ways_in(audience: Audience, link: &str) -> AnyView {
    let is_enlarged = RwSignal::new(false);
    let label = match audience {
        Audience::Pupils => "For pupils to scan",
        Audience::Teacher => "For the teacher",
    };
    let address = address::absolute(link);
    let small_code = qr_code(&address);
    let dialog = move || {
        let code = qr_code(&address);
        view! {
            <Dialog title=label on_close=Callback::new(move |()| is_enlarged.set(false))>{localhost_notice()} {code}</Dialog>
        }
    };
    let projected = Draft::parse(link).with(EMBED, Embed::Projector.word()).link();
    view! {
        <div class="ways-in">
            <button type="button" title="Show it large" on:click=move |_| is_enlarged.set(true)>{small_code} <span class="note">{label}</span></button>
            // Every step goes to the same second window, which can stay on the projector.
            <a class="button" href=projected target="projector">"Projector"</a>
            <a class="button" href=link.to_owned()>"Open here"</a>
        </div>
        {move || is_enlarged.get().then(&dialog)}
    }
    .into_any()
}

/// A sheet or its key, as it will print.
fn handout_page(handout: Handout) -> AnyView {
    const FRONT: &str = "front";
    const KEY: &str = "key";
    let (site, lesson, showing) = (use_site(), handout.lesson(), Binding::local(FRONT));
    let sheet = use_job(move || Some(HANDOUT.of(handout)));
    let title = move || Teach { lesson, handout: Some(handout) }.subject();
    let copy = move |blocks: &[Block]| {
        view! { <div class="sheet exercises flow"><h2>{title()}</h2>{blank("Name")}{render_blocks(blocks)}</div> }
    };
    let paper = sheet.view(move |Sheet { front, key }| match front {
        _ if showing.is(KEY) && !site.hides_answers() => {
            view! { <div class="sheet flow"><h2>{title()} ", the key"</h2>{render_blocks(key)}</div> }.into_any()
        }
        Front::Race(race) => pupils_sheet(race.clone()),
        Front::Page(blocks) => copy(blocks).into_any(),
        Front::Ticket(blocks) => view! { {copy(blocks)} <div class="print-only">{copy(blocks)}</div> }.into_any(),
    });
    view! {
        <PageHeading><a href=href(lesson, None)>"Back to the lesson plan"</a></PageHeading>
        <div class="controls printing">
            <Spoiler><Segmented label="What to print" options=options(&[(FRONT, "For pupils"), (KEY, "The key")]) binding=showing /></Spoiler>
            {print_button("Print")}
        </div>
        <div class="handout card">{paper}</div>
    }
    .into_any()
}
