//! The duel as a post.

use super::{summary, why};
use crate::games::duel::{AfterTie, Duel};
use crate::pages::duel::names::all;
use crate::present::document::{Text, text};
use crate::present::post::{Post, WHO_WINS};

pub fn post(duel: &Duel) -> Post {
    let question = summary::question(duel).map_or_else(|| contest(duel), Text::from);
    Post::new(&question, &summary::summary(duel), &why::why(duel))
}

fn contest(duel: &Duel) -> Text {
    text!(
        "{rolls}. The highest roll wins{ties}. {WHO_WINS}",
        rolls = all(duel).line_up(duel.players.iter().map(ToString::to_string)),
        ties = (duel.after_tie == AfterTie::Restart).then_some(", and a tie is rolled again")
    )
}
