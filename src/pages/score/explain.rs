//! What the game for points has to say.

use crate::exact::Budget;
use crate::games::fixed_length::Leads;
use crate::games::score::Score;
use crate::pages::fixed_length::explain::Scoring;
use crate::pages::fixed_length::session::{Terms, Watchable};
use crate::pattern::Pattern;
use crate::present::document::{Block, Summary, Text, text};
use crate::present::estimate::of_the_favourite;
use crate::present::names::Names;
use crate::present::post::{Post, WHO_WINS};
use crate::present::words::{GAME, Noun, Vocabulary, describe_source};

fn scoring(score: &Score) -> Scoring {
    let names = Names::of_patterns(score.patterns(), score.source());
    Scoring { names, point: Noun::new("point", "points"), game: GAME }
}

pub fn summary(score: &Score) -> Summary {
    scoring(score).summary(&score.odds(), score.flips())
}

pub fn try_summary(score: &Score, budget: &mut Budget) -> Option<Summary> {
    Some(scoring(score).summary(&score.odds_within(budget).ok()?, score.flips()))
}

pub fn estimate(score: &Score) -> Option<String> {
    let leads = score.leads();
    let wins = [0, 1].map(|player| leads.wins(player).map_or(0.0, |(chance, _)| chance));
    of_the_favourite(&wins, &scoring(score).names)
}

pub fn why(score: &Score) -> Vec<Block> {
    let means = score.expected_points();
    let paradox = if means[0] == means[1] { lopsided(score, &score.leads()) } else { None };
    [scoring(score).means(&means)].into_iter().chain(paradox).map(Block::Paragraph).collect()
}

pub fn chart(score: &Score) -> Vec<Block> {
    let (means, leads) = (score.expected_points(), score.leads());
    let is_lopsided = means[0] == means[1] && lopsided(score, &leads).is_some();
    vec![Block::Chart(scoring(score).lead_chart(&leads, is_lopsided))]
}

/// With a mean lead of 0, chance times margin is the same for both: rarer wins are bigger ones.
fn lopsided(score: &Score, leads: &Leads) -> Option<Text> {
    /// Far more than the floats can be out by, as a share of a chance.
    const ROUNDING_ERROR: f64 = 1e-9;
    let wins = [leads.wins(0)?, leads.wins(1)?];
    let favourite =
        (0..2).find(|&player| wins[player].0 > wins[1 - player].0 * (1.0 + ROUNDING_ERROR))?;
    let underdog = 1 - favourite;
    let margin = |player: usize| format!("{:.2}", wins[player].1);

    let (patterns, names) = (score.patterns(), scoring(score).names);
    let bursts = (overlaps_itself(&patterns[underdog]) && !overlaps_itself(&patterns[favourite]))
        .then(|| {
            text!(
                "{spaced} cannot overlap itself, but {bunched} can, so its points come in bursts.",
                spaced = names.strong(favourite),
                bunched = names.strong(underdog)
            )
        });
    let (wide, narrow) = (margin(underdog), margin(favourite));
    let balance = text!(
        "A win by {underdog} is by about {wide} points on average, and one by {favourite} by about \
         {narrow}. The points balance, so the side with the narrower wins must have more of them, \
         and a narrow win pays as well as a wide one.",
        underdog = names.strong(underdog),
        favourite = names.strong(favourite),
    );
    Some(Text::sentences([bursts.into(), balance]))
}

fn overlaps_itself(pattern: &Pattern) -> bool {
    pattern.overlaps().count() > 1
}

impl Watchable for Score {
    fn terms(&self) -> Terms {
        Terms::flipped(self.dealing(), Some(scoring(self)))
    }
}

pub fn post(score: &Score) -> Post {
    let picks = score.patterns().iter().map(|pattern| score.source().spell(pattern));
    let question = text!(
        "{players}. Over {flips}, using {source}, each scores a point \
         whenever their pattern appears, overlaps included, and most points wins. {WHO_WINS}",
        players = scoring(score).names.line_up(picks),
        flips = Vocabulary::of(score.source()).flip.counted(score.flips() as u64),
        source = describe_source(score.source())
    );
    Post::new(&question, &summary(score), &why(score))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};

    fn score(query: &str) -> Score {
        Score::read(&Draft::parse(&format!("#/score?{query}"))).unwrap()
    }

    #[test]
    fn only_a_lopsided_game_is_explained_as_one() {
        // In three flips HH wins by 2 and by 1, and HT three times by 1.
        let Block::Paragraph(text) = &why(&score("flips=3"))[1] else { panic!("no paragraph") };
        assert!(text.to_string().starts_with("HT cannot overlap itself, but HH can"));
        assert!(text.to_string().contains("HH is by about 1.50 points"));
        for plain in ["players=HH,TT", "players=H,HT", "players=H,H", "flips=0"] {
            assert_eq!(why(&score(plain)).len(), 1, "{plain}");
        }
    }

    #[test]
    fn the_summary_names_the_favourite_if_there_is_one() {
        for (query, sentence) in [
            ("flips=3", "HT wins three games in eight"),
            ("flips=2", "A fair game: each wins one game in four"),
            ("flips=1", "Every game is a tie"),
            ("source=coin:1", "HH wins every game"),
        ] {
            assert_eq!(summary(&score(query)).sentence.to_string(), sentence);
        }
    }
}
