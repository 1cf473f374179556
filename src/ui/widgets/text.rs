//! Shows sentences and formulas.

use leptos::math::{msub, msup};
use leptos::prelude::*;

use super::answer::render_answer;
use crate::present::document::{Math, Span, Text};
use crate::ui::site::use_site;

pub fn render_text(text: &Text) -> AnyView {
    let mut views = Vec::new();
    let mut spans = text.0.iter().peekable();
    while let Some(span) = spans.next() {
        let view = render_span(span);
        // A line may break after any button, which would leave a full stop to start the next.
        if let (Span::Answer(_), Some(Span::Plain(next))) = (span, spans.peek())
            && let Some((mark @ ("." | "," | ":" | ";" | ")"), rest)) = next.split_at_checked(1)
        {
            views.push(view! { <span class="unbroken">{view} {mark.to_owned()}</span> }.into_any());
            views.push(rest.to_owned().into_any());
            spans.next();
        } else {
            views.push(view);
        }
    }
    views.into_any()
}

fn render_span(span: &Span) -> AnyView {
    match span {
        Span::Plain(text) => text.clone().into_any(),
        Span::Strong(colour, text) => {
            view! { <strong class=colour.class()>{text.clone()}</strong> }.into_any()
        }
        Span::Pattern(pattern) => {
            view! { <span class="pattern">{pattern.clone()}</span> }.into_any()
        }
        Span::Answer(answer) => render_answer(answer, answer.shown().into_any()),
        Span::Math(math) => formula(math.clone(), false),
        Span::Link { label, link } => {
            let (site, link) = (use_site(), link.clone());
            view! { <a href=move || site.href(&link)>{label.clone()}</a> }.into_any()
        }
    }
}

pub fn formula(math: Math, is_block: bool) -> AnyView {
    render_math(&math, is_block).into_any()
}

/// Native MathML, on a line of its own or within a sentence.
fn render_math(math: &Math, is_block: bool) -> AnyView {
    let math =
        view! { <math display=is_block.then_some("block")>{element(math)}</math> }.into_any();
    if is_block {
        view! { <div class="formula" tabindex="0">{math}</div> }.into_any()
    } else {
        math
    }
}

fn element(math: &Math) -> AnyView {
    let all = |parts: &[Math]| parts.iter().map(element).collect_view();
    match math {
        Math::Number(number) => view! { <mn>{number.clone()}</mn> }.into_any(),
        Math::Name(name) => view! { <mi>{name.clone()}</mi> }.into_any(),
        Math::Operator(operator) => view! { <mo>{operator.to_string()}</mo> }.into_any(),
        Math::Row(parts) => view! { <mrow>{all(parts)}</mrow> }.into_any(),
        Math::Over(pair) => view! { <mfrac>{all(&**pair)}</mfrac> }.into_any(),
        // In some text fonts WebKit leaves scripts on the baseline, unless it is given a least shift.
        Math::Power(pair) => {
            msup().attr("superscriptshift", "0.4em").child(all(&**pair)).into_any()
        }
        Math::Subscript(pair) => {
            msub().attr("subscriptshift", "0.2em").child(all(&**pair)).into_any()
        }
    }
}
