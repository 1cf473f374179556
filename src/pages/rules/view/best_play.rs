use leptos::prelude::*;

use super::RulesPage;
use crate::pages::rules::play::Whereabouts;

pub fn best_play(_: RulesPage, _: Signal<Option<Whereabouts>>) -> AnyView {
    ().into_any()
}
