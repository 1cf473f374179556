use leptos::prelude::*;

use super::RulesPage;
use crate::ui::widgets::{SectionFrame, SummaryCard};
pub fn answer_card(page: RulesPage) -> AnyView {
    view! { <SummaryCard summary=page.summary /> }.into_any()
}

pub fn simulation(frame: SectionFrame, _: RulesPage) -> AnyView {
    frame.view(())
}
