//! What a game needs as a whole: something to ask, and an aim for its decisions.

use super::indent_at;
use crate::lang::rules::syntax::{Command, Line, Verdict, lines_in};
use crate::lang::rules::{Aim, Rules};
use crate::link::{Diagnostic, Parsed, diagnose};

pub fn check(rules: &Rules) -> Parsed<()> {
    for line in lines_in(&rules.body) {
        if let Command::Choose(_) = line.command {
            check_decision(rules, line)?;
        }
    }
    if rules.has_choices {
        check_decisions(rules)?;
    }
    if rules.questions.is_empty() && !rules.can_be_won {
        return Err(nothing_asked(rules));
    }
    Ok(())
}

fn check_decision(rules: &Rules, line: &Line) -> Parsed<()> {
    if rules.seats() > 2 {
        let crowded = diagnose!(
            "Decisions need one player or two. With {}, best play is not defined: one who cannot \
             win may still settle who does. Write a fixed way of playing with “if”.",
            rules.seats()
        );
        return Err(crowded.at(line.span.range()));
    }
    if let Some(chance) = line.command.terms().into_iter().find_map(|term| term.chance()) {
        let thrown = diagnose!(
            "The options of a choice cannot hold a throw such as {}. To choose after seeing it, \
             give it a name on an earlier line. To choose first, throw it on a later line.",
            rules.quote(chance.span)
        );
        return Err(thrown.at(chance.span.range()));
    }
    Ok(())
}

fn check_decisions(rules: &Rules) -> Parsed<()> {
    let first =
        |is_it: fn(&Command) -> bool| lines_in(&rules.body).find(|line| is_it(&line.command));
    if let Some(given) = first(|command| matches!(command, Command::Given(_))) {
        let both = diagnose!(
            "“given” cannot be used with “choose”, since the chooser would settle which games \
             count. Repeat the throw until the condition holds."
        );
        return Err(both.at(given.span.range()));
    }
    let win = first(|command| matches!(command, Command::End(Verdict::Win | Verdict::Winner(_))));
    let can_win = if rules.seats() == 1 { win.is_some() } else { rules.can_be_won };
    if can_win || rules.questions.iter().any(|question| question.aim != Aim::Find) {
        return Ok(());
    }
    let mut aimless = diagnose!(
        "This choice has no aim. Say what it is for with “maximise” or “minimise”, or give a way \
         to “win”."
    );
    if let Some(question) = rules.questions.first() {
        let aimed = ["maximise", "minimise"].map(|aim| format!("{aim} {}", question.source));
        aimless = rules.mend(aimless, question.span, aimed);
    }
    let choice = first(|command| matches!(command, Command::Choose(_)));
    Err(aimless.at(choice.map(|line| line.span).unwrap_or_default().range()))
}

fn nothing_asked(rules: &Rules) -> Diagnostic {
    let Some(last) = lines_in(&rules.body).last() else {
        let empty = diagnose!(
            "There are no rules yet. Write what happens and then a question, such as “x = 2d6” \
             and “find x = 7”."
        );
        return empty.at(0..0);
    };
    let unasked = diagnose!(
        "Nothing is asked. End with a question, such as “find x” for a mean or “find x > 3” for a \
         chance, or give a way to “win”."
    );
    let unasked = unasked.at(last.span.range());
    let Some(place) = lines_in(&rules.body).filter_map(|line| line.command.place()).last() else {
        return unasked;
    };
    let question = format!("find {}", rules.source(place.span));
    let indent = indent_at(&rules.text, rules.body[0].span.range().start);
    unasked.offer(
        &format!("Add {question}"),
        &format!("{}\n{indent}{question}", rules.text.trim_end()),
    )
}
