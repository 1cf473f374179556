use leptos::prelude::*;

use super::RulesPage;

pub fn why(_: RulesPage) -> AnyView {
    ().into_any()
}
