use serde::{Deserialize, Serialize};

use super::Stored;
use crate::link::{Draft, EMBED, Embed, SPOILERS, Spoilers};

/// Decides whether answers are covered. A link can ask for that, and so can the visitor, whose
/// wish then holds for every link that the tab opens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hiding {
    is_switched_on: bool,
    /// The question whose answer the visitor has asked to see.
    #[serde(skip)]
    revealed: Option<String>,
}

impl Stored for Hiding {
    const KEY: &'static str = "penney-arcade.hiding.v1";
}

impl Hiding {
    pub fn open(&mut self, draft: &mut Draft) {
        self.cover();
        if self.is_switched_on {
            draft.set_choice(SPOILERS, Spoilers::Off);
        }
    }

    /// Whether the answers to a draft are covered. A draft with an error has no question.
    pub fn covers(&self, draft: &Draft, question: Option<&str>) -> bool {
        let is_revealed = question.is_some() && question == self.revealed.as_deref();
        match draft.choice(SPOILERS) {
            _ if draft.choice(EMBED) == Ok(Embed::Puzzle) => !is_revealed,
            Ok(Spoilers::Off) => !is_revealed,
            Ok(Spoilers::Guess) => self.revealed.is_none(),
            Ok(Spoilers::On) | Err(_) => false,
        }
    }

    /// Shows one question's answers. The link stays a challenge.
    pub fn reveal(&mut self, question: Option<String>) {
        self.revealed = question;
    }

    pub fn cover(&mut self) {
        self.revealed = None;
    }

    /// Throws the switch, which covers whatever is on show, and otherwise ends the hiding.
    pub fn toggle(&mut self, draft: &mut Draft, question: Option<&str>) {
        self.is_switched_on = !self.covers(draft, question);
        self.cover();
        draft.set_choice(SPOILERS, if self.is_switched_on { Spoilers::Off } else { Spoilers::On });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::MemoryStore;

    #[test]
    fn the_switch_holds_for_every_link_and_through_a_reload() {
        let (store, mut earlier) = (MemoryStore::default(), Draft::parse("#/"));
        Hiding::default().update(&store, |hiding| hiding.toggle(&mut Draft::default(), None));
        assert_eq!(store.text("penney-arcade.hiding.v1"), "%01");
        let mut hiding = Hiding::load(&store);
        hiding.open(&mut earlier);
        assert_eq!(earlier.link(), "#/?spoilers=off");
    }

    #[test]
    fn one_guess_uncovers_a_puzzle_for_good_and_no_other_page_is_covered() {
        let (mut hiding, draft) = (Hiding::default(), Draft::parse("#/race?spoilers=guess"));
        assert!(hiding.covers(&draft, Some("this")) && !hiding.covers(&draft.blank(), None));
        hiding.reveal(Some("this".to_owned()));
        assert!(!hiding.covers(&draft, Some("that")));
    }

    #[test]
    fn a_reveal_is_for_one_question_and_the_switch_covers_it_again() {
        let (mut hiding, mut draft) = (Hiding::default(), Draft::parse("#/race?spoilers=off"));
        hiding.reveal(Some("this".to_owned()));
        assert!(!hiding.covers(&draft, Some("this")) && hiding.covers(&draft, Some("that")));
        for is_covered in [true, false] {
            hiding.toggle(&mut draft, Some("this"));
            assert_eq!(hiding.covers(&draft, Some("this")), is_covered);
        }
    }
}
