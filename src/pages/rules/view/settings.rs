use leptos::prelude::*;

use super::RulesPage;

pub fn setting_fields(_: RulesPage) -> AnyView {
    ().into_any()
}
