//! The colours of players and of charts.

use serde::{Deserialize, Serialize};

/// The name of each player's colour, its CSS class, and its value on paper.
const PLAYERS: [(&str, &str, &str); 8] = [
    ("Red", "ink-red", "#b93a26"),
    ("Blue", "ink-blue", "#1763ad"),
    ("Green", "ink-green", "#28733a"),
    ("Purple", "ink-purple", "#7643a8"),
    ("Orange", "ink-orange", "#a85400"),
    ("Teal", "ink-teal", "#0b7177"),
    ("Pink", "ink-pink", "#b22c78"),
    ("Brown", "ink-brown", "#75543a"),
];

/// `Red`, `Blue` and so on: a player's key in the command's counts, and a heading that a class may use.
pub fn colour_name(player: usize) -> &'static str {
    PLAYERS[player % PLAYERS.len()].0
}

/// A colour, by its part in the page. The style sheet suits each to the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colour {
    Player(usize),
    #[default]
    Text,
    Muted,
    /// Grid lines and borders.
    Faint,
    Gold,
    /// The background, for text on a filled shape.
    Paper,
}

impl Colour {
    /// The CSS class that gives an element this colour.
    pub fn class(self) -> &'static str {
        self.class_and_colour().0
    }

    /// The colour on white, for a chart that leaves the page.
    pub fn on_paper(self) -> &'static str {
        self.class_and_colour().1
    }

    fn class_and_colour(self) -> (&'static str, &'static str) {
        match self {
            Self::Player(player) => {
                let (_, class, colour) = PLAYERS[player % PLAYERS.len()];
                (class, colour)
            }
            Self::Text => ("ink-text", "#22201b"),
            Self::Muted => ("ink-muted", "#655f52"),
            Self::Faint => ("ink-faint", "#e3dccb"),
            Self::Gold => ("ink-gold", "#e6b84f"),
            Self::Paper => ("ink-paper", "#ffffff"),
        }
    }
}
