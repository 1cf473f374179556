//! What to pick against a pattern.

use num_traits::Zero;

use super::{name, name_and_pattern};
use crate::exact::Fraction;
use crate::games::race::{Coins, NoReplies, Race, Replies, Searched};
use crate::link::Settings;
use crate::pages::race::link::RaceSettings;
use crate::pattern::Pattern;
use crate::present::document::{Answer, Block, SectionContent, Span, Table, Text, numbered, text};
use crate::present::number::{grouped, superscript};
use crate::present::words::Vocabulary;

const MOST_LISTED: usize = 4;

/// The best replies to this player's pattern, one against one.
pub fn replies(race: &Race, player: usize) -> SectionContent {
    let opening = Race { patterns: vec![race.patterns[player].clone()], ..race.clone() };
    let pattern = race.source.spell(&race.patterns[player]);
    match opening.replies() {
        Ok(replies) => SectionContent {
            subtitle: if replies.win.is_zero() {
                format!("nothing as long can beat {pattern}")
            } else {
                format!("against {pattern}, pick {}", best_in_words(&opening, &replies).1)
            },
            blocks: found(race, player, &opening, &replies),
        },
        Err(reason) => SectionContent {
            subtitle: "left out".to_owned(),
            blocks: vec![Block::Note(Text::from(left_out(reason)))],
        },
    }
}

fn found(race: &Race, player: usize, opening: &Race, replies: &Replies) -> Vec<Block> {
    let lead = headline(opening, replies, race.players() == 1);
    if replies.win.is_zero() {
        let moral = text!("In other words, no reply can win.");
        return vec![Block::Paragraph(Text::sentences([lead, moral]))];
    }
    let order = (race.coins == Coins::Turns).then_some("The reply takes the second turn.");
    let lead = Text::sentences([lead, order.into(), rivals(race, player, replies)]);
    let mut blocks = vec![
        Block::Paragraph(lead),
        Block::Table(table(opening, replies).named(&numbered("replies", player))),
    ];
    blocks.extend(rule_of_thumb(opening, replies).map(Block::Note));
    if replies.searched == Searched::Shifts {
        blocks.push(Block::Note(text!(
            "With equally likely symbols, a best reply is always one symbol followed by the \
             pattern less its last (Guibas and Odlyzko). Only those were tried, so there may be \
             better runners-up."
        )));
    }
    blocks
}

/// The best replies in alphabetical order, and as a sentence has them.
fn best_in_words(opening: &Race, replies: &Replies) -> (Vec<String>, String) {
    let mut spelled: Vec<String> =
        replies.best.iter().map(|best| opening.source.spell(best)).collect();
    spelled.sort();
    let shown = match spelled.len() {
        count if count > MOST_LISTED => format!("any of {} patterns", grouped(count)),
        _ => spelled.join(" or "),
    };
    (spelled, shown)
}

fn headline(opening: &Race, replies: &Replies, is_named: bool) -> Text {
    let (spelled, shown) = best_in_words(opening, replies);
    let win = Answer::chance(&replies.win);
    let (best, win) = if is_named {
        (
            Text::from(Answer::phrase(spelled.join(","), shown).named("reply")),
            win.named("reply-win"),
        )
    } else {
        (Text::from(Span::strong(&shown)), win)
    };
    let pattern = Span::pattern(&opening.patterns[0], &opening.source);
    if spelled.len() > 1 {
        text!(
            "The best reply of the same length to {pattern} is {best}, each of which wins with \
             chance {win} one against one.",
            pattern,
            best,
            win
        )
    } else {
        text!(
            "The best reply of the same length to {pattern} is {best}, which wins with chance \
             {win} one against one.",
            pattern,
            best,
            win
        )
    }
}

/// How the other players' patterns compare.
fn rivals(race: &Race, player: usize, replies: &Replies) -> Text {
    let others = (0..race.players()).filter(|&other| other != player);
    let best = others.clone().filter(|&other| replies.best.contains(&race.patterns[other]));
    let best: Vec<Text> = best.map(|other| name(race, other).into()).collect();
    match (&others.collect::<Vec<_>>()[..], best.len(), Text::list(best, " and ")) {
        ([], ..) => Text::default(),
        (_, 1, name) => text!("{name} is a best reply.", name),
        (_, 2.., names) => text!("{names} are best replies.", names),
        (&[rival], ..) => {
            let (theirs, opening) = (&race.patterns[rival], &race.patterns[player]);
            let finding = if theirs == opening {
                "is a copy, which does not count as a reply"
            } else if theirs.len() == opening.len() {
                "is not a best reply"
            } else {
                "has another length"
            };
            let finding = text!("{name} {finding}", name = name_and_pattern(race, rival));
            let Ok(odds) = race.odds() else { return text!("{finding}.", finding) };
            text!(
                "{finding}: it wins with chance {win}.",
                finding,
                win = Answer::chance(&odds.wins[rival])
            )
        }
        _ => text!("No other player has picked a best reply."),
    }
}

fn link(opening: &Race, reply: &Pattern) -> Span {
    let mut race = opening.clone();
    race.patterns.push(reply.clone());
    Span::Link { label: race.source.spell(reply), link: RaceSettings::of(race).link() }
}

fn table(opening: &Race, replies: &Replies) -> Table {
    let row = |pattern: &Pattern, win: &Fraction| {
        vec![link(opening, pattern).into(), Answer::chance_and_percent(win).into()]
    };
    let best = replies.best.iter().take(MOST_LISTED).map(|best| row(best, &replies.win));
    let rest = replies.runners_up.iter().map(|reply| row(&reply.pattern, &reply.win));
    Table::new("Best replies", &["Reply", "Chance to win"], best.chain(rest).collect())
        .without_download()
}

fn rule_of_thumb(opening: &Race, replies: &Replies) -> Option<Text> {
    let reply = replies.rule_of_thumb.as_ref()?;
    let rule = text!(
        "The usual rule of thumb is to put the opposite of the second symbol in front, and drop \
         the last."
    );
    let given = link(opening, &reply.pattern);
    if reply.win == replies.win {
        return Some(Text::sentences([
            rule,
            text!("It gives {given}, and here it is right.", given),
        ]));
    }
    let mut win = Answer::chance(&reply.win);
    if win.shown() == Answer::chance(&replies.win).shown() {
        win = Answer::custom(&reply.win, "a shade lower".to_owned());
    }
    let finding = text!(
        "It gives {given}, which here is {not_best}: its chance is {win}.",
        given,
        not_best = Span::strong("not the best"),
        win
    );
    let coin = Vocabulary::of(&opening.source).coin;
    let aside = (opening.coins != Coins::Shared)
        .then(|| format!("The rule is meant for one shared {coin}."));
    Some(Text::sentences([rule, finding, aside.into()]))
}

fn left_out(reason: NoReplies) -> String {
    match reason {
        NoReplies::OneSymbol => {
            "With only one symbol, there is no other pattern of this length.".to_owned()
        }
        NoReplies::TooMany { symbols, length, limit } => format!(
            "The best reply is left out: there are {symbols}{} patterns of this length to try, \
             and the limit is {}.",
            superscript(i32::try_from(length).unwrap_or(i32::MAX)),
            grouped(limit)
        ),
        NoReplies::TooLarge(_) => {
            "The best reply is left out: a race between two patterns this long is too large to \
             solve exactly."
                .to_owned()
        }
    }
}
