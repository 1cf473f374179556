use leptos::prelude::*;

use crate::ui::Route;
use crate::ui::site::use_site;
use crate::ui::widgets::ErrorAlert;

#[component]
pub fn NotFound() -> impl IntoView {
    let site = use_site();
    let link = |&Route { path, name, .. }: &Route| {
        view! { <a class="button" href=move || site.href(&format!("#/{path}"))>{name}</a> }
    };
    view! {
        <div class="page-heading"><h1>"No such page"</h1></div>
        <div class="card flow">
            <ErrorAlert />
            <div class="controls">{site.routes.iter().map(link).collect_view()}</div>
        </div>
    }
}
