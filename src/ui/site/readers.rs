//! Fetches the readers of untidy text: at once if the link needs them, and otherwise in a lull.

use leptos::prelude::*;

use super::{Site, use_site};
use crate::link::values::install_lenient_readers;
use crate::session::History;
use crate::ui::deferred::{When, deferred};

#[component]
pub fn LenientReaders() -> impl IntoView {
    let site = use_site();
    let when = Memo::new(move |_| {
        let page = site.page().filter(|_| !site.has_readers())?;
        let is_needed = site.checked.read().is_none();
        if is_needed { Some(When::Now) } else { page.has_keys().then_some(When::Later) }
    });
    move || {
        let when = when.get()?;
        let fetching = deferred!(when, extras(site: Site) => site.install_readers());
        Some(view! { <div hidden=when == When::Later>{fetching}</div> }.into_any())
    }
}

impl Site {
    pub fn has_readers(self) -> bool {
        self.has_readers.get()
    }

    fn install_readers(self) {
        install_lenient_readers();
        let was_unread = self.checked.read_untracked().is_none();
        self.has_readers.set(true);
        // Text that is being typed must not be tidied under the caret.
        match (was_unread, self.is_edited.get_value()) {
            (true, true) => self.write_address(History::Replace),
            (true, false) => self.open(self.entry()),
            (false, _) => {}
        }
    }
}
