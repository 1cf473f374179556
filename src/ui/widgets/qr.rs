//! An address for a class to scan.

use leptos::prelude::*;

use crate::present::qr::Qr;
use crate::ui::browser::address;

pub fn qr_code(address: &str) -> AnyView {
    let Some(Qr { size, path }) = Qr::of(address) else {
        return view! { <p class="note">"This link is too long for a QR code. Copy it instead."</p> }
            .into_any();
    };
    view! {
        <div class="qr" role="img" aria-label="QR code of this link">
            <svg viewBox=format!("0 0 {size} {size}")><path d=path /></svg>
        </div>
    }
    .into_any()
}

/// Says so if no other device can open the site's addresses.
pub fn localhost_notice() -> Option<AnyView> {
    address::is_local().then(|| {
        view! {
            <p class="notice">
                "This address is on localhost, so it opens on this computer only. For a class on the same network, start the site with "
                <code>"scripts/serve --lan"</code> " and share from the address that it prints."
            </p>
        }
        .into_any()
    })
}
