use leptos::prelude::*;

use crate::ui::widgets::SectionFrame;

pub fn gallery(frame: SectionFrame) -> AnyView {
    frame.view(())
}
