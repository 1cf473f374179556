use leptos::prelude::*;

use super::figure::render_drawing;
use crate::present::chips::Ledger;

/// The line of chips won and lost, once there have been enough games for one.
pub fn chips(ledger: Memo<Option<Ledger>>) -> AnyView {
    let line = |ledger: Ledger| {
        {
            let (drawing, label) = ledger.draw();
            view! { <div class="drawing chips" role="img" aria-label=label>{render_drawing(&drawing)}</div> }
        }.into_any()
    };
    (move || ledger.get().filter(Ledger::has_line).map(line)).into_any()
}
