//! The duel as a post.

use super::{summary, why};
use crate::games::duel::{AfterTie, Duel};
use crate::pages::duel::names::name;
use crate::present::document::{Text, text};
use crate::present::post::{Post, WHO_WINS};

pub fn post(duel: &Duel) -> Post {
    let question = summary::question(duel).map_or_else(|| contest(duel), Text::from);
    Post::new(&question, &summary::summary(duel), &why::why(duel))
}

fn contest(duel: &Duel) -> Text {
    let rolls = duel.players.iter().enumerate();
    let rolls = rolls.map(|(player, dice)| text!("{name} has {dice}", name = name(duel, player)));
    text!(
        "{rolls}. The highest roll wins{ties}. {WHO_WINS}",
        rolls = Text::list(rolls.collect(), " and "),
        ties = (duel.after_tie == AfterTie::Restart).then_some(", and a tie is rolled again")
    )
}
