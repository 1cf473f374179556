use leptos::prelude::*;

use crate::link::values::Choice;
use crate::link::{
    Checked, Draft, EMBED, Embed, QUESTION, Refusal, SECTION, SPOILERS, Spoilers, read_question,
};
use crate::ui::browser::{address, export};
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::{
    Binding, CopyButton, Dialog, Field, Segmented, Select, Tabs, localhost_notice, options, qr_code,
};

const EXACT: &str = "exact";
const FRESH: &str = "fresh";
const LINK: &str = "Link";
const QR: &str = "QR code";
const EMBEDDED: &str = "Embed";
const PROJECTOR: &str = "Projector";
const WAYS: [&str; 4] = [LINK, QR, PROJECTOR, EMBEDDED];

/// Whether the link was copied, once that is known.
type Copied = RwSignal<Option<bool>>;

#[component]
pub fn Share() -> impl IntoView {
    let site = use_site();
    let (is_open, copied): (_, Copied) = (RwSignal::new(false), RwSignal::new(None));
    // Safari lets a page copy only within the click, which is over before the dialog's code is here.
    let open = move |_| {
        copied.set(None);
        if site.trouble().is_none() {
            export::copy(&address::absolute(&shared(site).0.link()), move |worked| {
                _ = copied.try_set(Some(worked));
            });
        }
        is_open.set(true);
    };
    let dialog = move || {
        view! {
            <Dialog title="Share" on_close=Callback::new(move |()| is_open.set(false))>
                <Ways copied />
            </Dialog>
        }
    };
    view! {
        <button type="button" class="button" on:click=open>"Share"</button>
        {move || is_open.get().then(dialog)}
    }
}

/// This exact game, and the same with fresh luck. A draft with an error goes as it is.
fn shared(site: Site) -> (Draft, Draft) {
    let Some((Checked { mut canonical, fresh, .. }, page)) = site.checked().zip(site.page()) else {
        return (site.draft(), site.draft());
    };
    (page.before_sharing)(&mut canonical);
    (canonical, fresh)
}

#[component]
fn Ways(copied: Copied) -> impl IntoView {
    let site = use_site();
    // The page is out of reach while the dialog is open, so the links are those of its opening.
    let (exact, fresh) = untrack(|| shared(site));
    let given = exact.choice(SPOILERS).unwrap_or(Spoilers::On);
    let hidden = if given == Spoilers::On { Spoilers::Off } else { given };
    let spoilers = Binding::local(given.word());
    let section = Binding::local(exact.text(SECTION));
    let has_luck = exact != fresh;
    let way = Binding::local(LINK);
    // A link is for a friend, who should see this game. A QR code is for a class, each to their own.
    let (link_luck, qr_luck) = (Binding::local(EXACT), Binding::local(FRESH));
    let current_luck = move || if way.is(QR) { qr_luck } else { link_luck };
    let luck = Binding::new(move || current_luck().get(), move |luck| current_luck().set(luck));
    let chosen = move || {
        let mut draft = if luck.is(EXACT) { &exact } else { &fresh }.clone();
        draft.remove_all(&[SPOILERS, SECTION]);
        // A class that scans the code should land on the game, and not on the teacher's section.
        if way.is(LINK) && !section.is("") {
            draft.set(SECTION, &section.get());
        }
        if spoilers.is(hidden.word()) {
            draft.set_choice(SPOILERS, hidden);
        }
        draft
    };
    let chosen = Signal::derive(chosen);
    let link = Signal::derive(move || address::absolute(&chosen.get().link()));
    let (frame, question) = (Binding::local(Embed::On.word()), Binding::local(""));
    let is_puzzle = move || way.is(EMBEDDED) && frame.is(Embed::Puzzle.word());
    let luck_choice = move || {
        let options = options(&[(EXACT, "This exact game"), (FRESH, "This setup, fresh luck")]);
        has_luck.then(|| view! { <Segmented label="What to share" options binding=luck /> })
    };
    let answers =
        options(&[(Spoilers::On.word(), "Shows answers"), (hidden.word(), "Hides answers")]);
    let what_it_does = move || {
        let answers = if spoilers.is(Spoilers::On.word()) && !is_puzzle() {
            "Whoever opens it can see the answers."
        } else {
            "Whoever opens it gets the question, with the answers hidden."
        };
        if has_luck && luck.is(FRESH) {
            format!("{answers} Each has luck of their own.")
        } else {
            answers.to_owned()
        }
    };
    let panel = move || match way.get().as_str() {
        LINK => link_row(link, copied),
        QR => qr_code(&link.get()),
        PROJECTOR => projection(&chosen.get()),
        _ => embedding(chosen, frame, question),
    };
    let mistake = untrack(|| site.trouble()).map(|Refusal { error, .. }| {
        let warning = format!("Check this link before you share it. {error}");
        view! { <p class="alert">{warning}</p> }.into_any()
    });
    view! {
        {mistake}
        {localhost_notice()}
        <Tabs label="Ways to share" names=&WAYS binding=way>
            <div class="controls">
                {luck_choice()}
                <div hidden=is_puzzle><Segmented label="Answers in what you share" options=answers binding=spoilers /></div>
                {move || way.is(LINK).then(|| section_choice(site, section))}
            </div>
            {panel}
            <p class="note" aria-live="polite">{what_it_does}</p>
        </Tabs>
    }
}

fn section_choice(site: Site, binding: Binding) -> Option<AnyView> {
    let mut options = options(&[("", "Opens at the top")]);
    let option = |(name, title): (&str, &str)| (name.to_owned(), format!("Opens at “{title}”"));
    options.extend(site.sections().into_iter().map(option));
    (options.len() > 1)
        .then(|| view! { <Select label="Where the link opens" options binding /> }.into_any())
}

fn link_row(link: Signal<String>, copied: Copied) -> AnyView {
    let sheet = export::has_share_sheet().then(|| {
        view! { <button type="button" class="button" on:click=move |_| export::open_share_sheet(&link.get())>"Send with an app…"</button> }
    });
    view! {
        <div class="copy-row"><code tabindex="0">{link}</code><CopyButton label="Copy link" text=link copied /></div>
        {sheet}
    }
    .into_any()
}

fn embedding(chosen: Signal<Draft>, frame: Binding, question: Binding) -> AnyView {
    let frames =
        options(&[(Embed::On.word(), "The whole page"), (Embed::Puzzle.word(), "A puzzle")]);
    let is_puzzle = move || frame.is(Embed::Puzzle.word());
    let error =
        Signal::derive(move || Some(read_question(&question.get()).err()?.into_error(QUESTION)));
    let snippet = Signal::derive(move || {
        let mut draft = chosen.get().with(EMBED, &frame.get());
        if !is_puzzle() {
            return iframe(&draft, "100%", 720);
        }
        draft.remove_all(&[SPOILERS, QUESTION]);
        if let Some(question) = read_question(&question.get()).ok().filter(|it| !it.is_empty()) {
            draft.set(QUESTION, &question);
        }
        iframe(&draft, "360", 480)
    });
    view! {
        <Segmented label="What to embed" options=frames binding=frame />
        <div class="controls own-question" hidden=move || !is_puzzle()>
            <Field key=QUESTION binding=question error placeholder="in your own words, if you like" />
            <p class="note">"A guess is for the first player or pattern, so ask about that one."</p>
        </div>
        <div class="copy-row" hidden=move || is_puzzle() && error.read().is_some()>
            <code tabindex="0">{snippet}</code>
            <CopyButton label="Copy HTML" text=snippet />
        </div>
    }
    .into_any()
}

fn iframe(draft: &Draft, width: &str, height: u32) -> String {
    let source = address::absolute(&draft.link()).replace('&', "&amp;");
    format!(
        r#"<iframe src="{source}" title="Penney Arcade" width="{width}" height="{height}" loading="lazy" allow="clipboard-write; web-share"></iframe>"#
    )
}

fn projection(draft: &Draft) -> AnyView {
    let link = draft.with(EMBED, Embed::Projector.word()).link();
    view! {
        <p>"The game and its answer fill the screen, large enough for the back of a room."</p>
        <p><a class="button primary" href=link>"Open the projector view"</a></p>
    }
    .into_any()
}
