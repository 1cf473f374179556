//! A page's answer as a post, and its figures as files. Both say what the question was.

use std::sync::Arc;

use leptos::prelude::*;
use serde::Serialize;

use super::{CopyButton, Dialog, download_button};
use crate::jobs::{Job, Request};
use crate::present::chart::Figure;
use crate::present::document::Block;
use crate::present::post::Post;
use crate::ui::browser::address;
use crate::ui::browser::export::{self, Delivery};
use crate::ui::job::{Status, use_job};
use crate::ui::site::use_site;

/// Context for a whole page.
#[derive(Clone, Copy)]
struct Offer {
    request: Callback<(), Option<Request<Post>>>,
    /// A figure that waits for its question. Its chart may be drawn again meanwhile.
    to_save: RwSignal<Option<(Arc<Figure>, FileKind)>>,
    /// What the page has found besides the game's own answer.
    postscript: RwSignal<Vec<Block>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Png,
    Svg,
}

/// Gives the page a post, for as long as it has a game. A worker writes that only on request.
pub fn offer_post<G: Serialize + Send + Sync + 'static>(
    job: Job<G, Post>,
    game: impl Fn() -> Option<G> + Send + Sync + 'static,
) {
    let request = Callback::new(move |()| Some(job.of(game()?)));
    let offer = Offer { request, to_save: RwSignal::new(None), postscript: RwSignal::default() };
    provide_context(offer);
    save_figures(offer);
}

/// Ends the page's post with these blocks, for as long as the caller is in the page.
pub(super) fn add_to_post(blocks: impl Fn() -> Option<Vec<Block>> + 'static) {
    let Some(Offer { postscript, .. }) = use_context() else { return };
    Effect::new(move || postscript.set(blocks().unwrap_or_default()));
    on_cleanup(move || _ = postscript.try_set(Vec::new()));
}

fn save_figures(Offer { request, to_save, .. }: Offer) {
    let site = use_site();
    let post = use_job(move || to_save.read().as_ref().and_then(|_| request.run(())));
    Effect::new(move || {
        let (Some((figure, kind)), Some(checked)) = (to_save.get(), site.checked()) else { return };
        let question = match post.status() {
            Status::Pending => return,
            Status::Done(post) => post.question.clone(),
            _ => String::new(),
        };
        let svg = figure.svg(&checked.subject, &question);
        match kind {
            FileKind::Png => export::download_as_png(figure.title.clone(), svg),
            FileKind::Svg => export::download(&figure.title, "svg", "image/svg+xml", &svg),
        }
        to_save.set(None);
    });
}

/// What saves a figure of this page.
pub fn use_figure_saver() -> impl Fn(Arc<Figure>, FileKind) + Copy + Send + Sync {
    let offer = use_context::<Offer>();
    move |figure, kind| _ = offer.map(|offer| offer.to_save.try_set(Some((figure, kind))))
}

/// A button for each kind of file that a figure can be.
pub fn figure_buttons(title: &str, save: impl Fn(FileKind) + Clone + Send + 'static) -> AnyView {
    let button = |(format, kind)| {
        let save = save.clone();
        download_button(format, title, move || save(kind))
    };
    [("PNG", FileKind::Png), ("SVG", FileKind::Svg)].map(button).into_any()
}

/// Copies the post and shows it. It gives the answer away, so it belongs among the spoilers.
pub fn post_button() -> AnyView {
    let Some(Offer { request, postscript, .. }) = use_context() else { return ().into_any() };
    let (site, is_open, copied) = (use_site(), RwSignal::new(false), RwSignal::new(None));
    let delivery = StoredValue::new_local(None::<Delivery>);
    let open = move |_| {
        copied.set(None);
        delivery
            .set_value(Some(export::copy_later(move |worked| _ = copied.try_set(Some(worked)))));
        is_open.set(true);
    };
    let dialog = move || {
        let post = use_job(move || request.run(()));
        let shown = post.view(move |post| {
            let link = untrack(|| site.checked()).map(|checked| post.link(checked));
            let text = post.in_full(
                &postscript.read_untracked(),
                &address::absolute(&link.unwrap_or_default()),
            );
            if let Some(deliver) = delivery.write_value().take() {
                deliver(&text);
            }
            let text = Signal::stored(text);
            view! {
                <div class="copy-row source">
                    <code tabindex="0">{text}</code>
                    <CopyButton label="Copy" text copied />
                </div>
            }
            .into_any()
        });
        view! { <Dialog title="As a post" on_close=Callback::new(move |()| is_open.set(false))>{shown}</Dialog> }
    };
    view! {
        <button type="button" class="button" hidden=move || request.run(()).is_none() on:click=open>"Copy as a post"</button>
        {move || is_open.get().then(|| untrack(dialog))}
    }
    .into_any()
}
