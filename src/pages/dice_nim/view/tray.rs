//! The dice on the felt, and the way from the bet to a game.

use leptos::prelude::*;

use super::Settings;
use crate::pages::dice_nim::explain::dice::{Piece, pieces};
use crate::pages::dice_nim::link::DiceNimSettings;
use crate::pages::nim::link::links::roll_and_play;
use crate::ui::site::use_site;

#[component]
pub fn Tray(settings: Settings) -> impl IntoView {
    let site = use_site();
    let heap = |pieces: Vec<Piece>| {
        view! { <div>{pieces.into_iter().map(render_piece).collect_view()}</div> }.into_any()
    };
    move || {
        let DiceNimSettings { bet, stake, .. } = settings.get()?;
        let tray = view! {
            <section class="felt bet-tray" aria-label="Play">
                <div class="bet-dice" aria-hidden="true">{pieces(&bet).into_iter().map(heap).collect_view()}</div>
                <a class="button primary" href=site.href(&roll_and_play(&bet, &stake))>"Roll and play"</a>
            </section>
        };
        Some(tray.into_any())
    }
}

fn render_piece(piece: Piece) -> AnyView {
    let (class, text) = match piece {
        Piece::Pips(face) => ("token die", face.to_string()),
        Piece::Tile(name) => ("token tile", name),
        Piece::Words(words) => ("", words),
    };
    view! { <span class=class data-face=text.clone()>{text.clone()}</span> }.into_any()
}
