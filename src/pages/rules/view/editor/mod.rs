use leptos::prelude::*;

use super::RulesPage;
use crate::ui::widgets::SectionFrame;

pub fn editor(_: RulesPage) -> AnyView {
    ().into_any()
}

pub fn words(frame: SectionFrame) -> AnyView {
    frame.view(())
}

pub fn my_games(frame: SectionFrame, _: RulesPage) -> AnyView {
    frame.view(())
}
