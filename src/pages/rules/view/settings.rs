//! The line of fields for a game's settings.

use leptos::prelude::*;

use super::RulesPage;
use crate::link::Draft;
use crate::link::values::read_signed;
use crate::pages::rules::fields::SettingField;
use crate::pages::rules::link::{SETTINGS, read_text};
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, TextInput, field_message};

/// The settings of the last text that could be read.
pub fn use_fields() -> Memo<Vec<SettingField>> {
    let site = use_site();
    let text = Memo::new(move |_| read_text(&site.draft()).ok().map(|(_, text)| text));
    Memo::new(move |before: Option<&Vec<SettingField>>| {
        text.read()
            .as_deref()
            .and_then(SettingField::all_in)
            .or(before.cloned())
            .unwrap_or_default()
    })
}

pub fn setting_fields(page: RulesPage) -> AnyView {
    let site = use_site();
    let draft = Memo::new(move |_| site.draft());
    let fields = move || {
        let fields = page.fields.get();
        untrack(|| fields.into_iter().map(|setting| field(setting, draft)).collect_view())
    };
    view! {
        <fieldset class="setting-fields" aria-label="Settings" disabled=move || site.is_puzzle()>
            {fields}
            {field_message(SETTINGS)}
        </fieldset>
    }
    .into_any()
}

fn field(setting: SettingField, draft: Memo<Draft>) -> AnyView {
    let (site, label, numeric) = (use_site(), setting.name.replace('_', " "), setting.is_count);
    let shown = setting.clone();
    let binding = Binding::new(
        move || shown.text_in(&draft.read()).to_owned(),
        move |text| site.edit(|draft| setting.set(draft, &text)),
    );
    let fault = (SETTINGS, Signal::derive(move || read_signed(&binding.get()).is_err()));
    view! {
        <label style:--letters=move || binding.get().chars().count().to_string()>
            <span>{label.clone()}</span>
            <TextInput label=label.clone() binding fault numeric />
        </label>
    }
    .into_any()
}
