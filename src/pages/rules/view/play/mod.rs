use leptos::prelude::*;

use super::RulesPage;

pub fn play(_: RulesPage) -> AnyView {
    ().into_any()
}
