use leptos::prelude::*;

use crate::jobs::MAKE_QR;
use crate::link::values::Switch;
use crate::link::{Draft, EMBED};
use crate::present::qr::Qr;
use crate::ui::browser::{address, export};
use crate::ui::deferred::{When, deferred};
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, CopyButton, Dialog, Segmented, Tabs, options};

const EXACT: &str = "exact";
const FRESH: &str = "fresh";
const LINK: &str = "Link";
const QR: &str = "QR code";
const WAYS: [&str; 3] = [LINK, QR, "Embed"];

#[component]
pub fn Share() -> impl IntoView {
    let is_open = RwSignal::new(false);
    let dialog = move || {
        view! { <Dialog title="Share" on_close=Callback::new(move |()| is_open.set(false))>{deferred!(When::Now, extras() => Ways())}</Dialog> }
    };
    view! {
        <button type="button" class="button" on:click=move |_| is_open.set(true)>"Share"</button>
        {move || is_open.get().then(dialog)}
    }
}

#[component]
fn Ways() -> impl IntoView {
    let site = use_site();
    // The page is out of reach while the dialog is open, so the links are those of its opening.
    let (exact, fresh) = untrack(|| {
        site.checked()
            .map_or_else(|| (site.draft(), site.draft()), |checked| (checked.tidy, checked.fresh))
    });
    let has_luck = exact != fresh;
    let way = Binding::local(LINK);
    // A link is for a friend, who should see this game. A QR code is for a class, each to their own.
    let (link_luck, qr_luck) = (Binding::local(EXACT), Binding::local(FRESH));
    let current_luck = move || if way.is(QR) { qr_luck } else { link_luck };
    let luck = Binding::new(move || current_luck().get(), move |luck| current_luck().set(luck));
    let chosen = move || if luck.is(EXACT) { exact.clone() } else { fresh.clone() };
    let link = Signal::derive({
        let chosen = chosen.clone();
        move || address::absolute(&chosen().link())
    });
    let snippet = Signal::derive(move || iframe(chosen()));
    let luck_choice = move || {
        let options = options(&[(EXACT, "This exact game"), (FRESH, "This setup, fresh luck")]);
        has_luck.then(|| view! { <Segmented label="What to share" options binding=luck /> })
    };
    let is_first_look = StoredValue::new(true);
    let panel = move || {
        match way.get().as_str() {
        LINK => link_row(link, is_first_look.try_update_value(std::mem::take).unwrap_or(false)),
        QR => qr_code(link, Signal::derive(move || luck.is(FRESH))),
        _ => view! { <div class="copy-row"><code tabindex="0">{snippet}</code><CopyButton label="Copy HTML" text=snippet /></div> }.into_any(),
    }
    };
    let warning = address::is_local().then(|| {
        view! {
            <p class="notice">
                "This address is on localhost, so it opens on this computer only. For a class on the same network, start the site with "
                <code>"scripts/serve --lan"</code> " and share from the address that it prints."
            </p>
        }
    });
    view! {
        {warning}
        <Tabs label="Ways to share" names=&WAYS binding=way>{luck_choice()} {panel}</Tabs>
    }
}

fn link_row(link: Signal<String>, at_once: bool) -> AnyView {
    let sheet = export::has_share_sheet().then(|| {
        view! { <button type="button" class="button" on:click=move |_| export::open_share_sheet(&link.get())>"Send with an app…"</button> }
    });
    view! {
        <div class="copy-row"><code tabindex="0">{link}</code><CopyButton label="Copy link" text=link at_once /></div>
        {sheet}
    }
    .into_any()
}

fn iframe(mut draft: Draft) -> String {
    draft.set_choice(EMBED, Switch::On);
    let source = address::absolute(&draft.link()).replace('&', "&amp;");
    format!(
        r#"<iframe src="{source}" title="Penney Arcade" width="100%" height="720" loading="lazy"></iframe>"#
    )
}

fn qr_code(link: Signal<String>, is_fresh: Signal<bool>) -> AnyView {
    use_job(move || Some(MAKE_QR.of(link.get()))).view(move |qr| match qr {
        Some(Qr { size, path }) => view! {
            <div class="qr" role="img" aria-label="QR code of this link">
                <svg viewBox=format!("0 0 {size} {size}")><path d=path.clone() /></svg>
            </div>
            <p class="note" hidden=move || !is_fresh.get()>"Each phone gets this setup, with luck of its own."</p>
        }
        .into_any(),
        None => {
            view! { <p class="note">"This link is too long for a QR code. Copy it instead."</p> }
                .into_any()
        }
    })
}
