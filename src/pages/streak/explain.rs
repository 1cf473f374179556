//! What the page of streaks has to say.

use num_traits::{One, Zero};

use crate::exact::{Budget, Fraction, complement};
use crate::games::fixed_length::mean_matches;
use crate::games::streak::Streak;
use crate::pages::fixed_length::session::{Terms, Watchable};
use crate::pattern::Pattern;
use crate::present::chart::{Anchor, Paint, Plot, Scale, Units};
use crate::present::document::{
    Answer, Block, Chart, Colour, Outcome, Pace, SectionContent, Span, Summary, Table, Text, text,
};
use crate::present::estimate::share_of_games;
use crate::present::number::grouped;
use crate::present::post::Post;
use crate::present::words;
use crate::present::words::{GAME, Noun, Vocabulary, capitalised, how_often};

const COLOUR: Colour = Colour::Player(0);

fn flip(streak: &Streak) -> Noun {
    Vocabulary::of(streak.source()).flip
}

fn distinct_patterns(streak: &Streak) -> Vec<&Pattern> {
    let patterns = streak.patterns();
    let is_new = |&(index, pattern): &(usize, &Pattern)| !patterns[..index].contains(pattern);
    patterns.iter().enumerate().filter(is_new).map(|(_, pattern)| pattern).collect()
}

/// The patterns themselves, if they are short enough for a headline.
fn subject(streak: &Streak) -> Text {
    const MOST_SYMBOLS: usize = 16;
    let patterns = distinct_patterns(streak);
    if patterns.iter().map(|pattern| pattern.len()).sum::<usize>() > MOST_SYMBOLS {
        return Text::from(if patterns.len() == 1 { "The pattern" } else { "One of the patterns" });
    }
    let spelled = patterns.iter().map(|pattern| Span::pattern(pattern, streak.source()).into());
    Text::list(spelled.collect(), " or ")
}

pub fn estimate(streak: &Streak) -> Option<String> {
    let chance = streak.curve(streak.flips()).pop()?;
    Some(format!("{} appears in {}", subject(streak), share_of_games(chance)))
}

pub fn summary(streak: &Streak) -> Summary {
    summarise(streak, &streak.appears())
}

pub fn try_summary(streak: &Streak, budget: &mut Budget) -> Option<Summary> {
    Some(summarise(streak, &streak.appears_within(budget).ok()?))
}

fn summarise(streak: &Streak, appears: &Fraction) -> Summary {
    let absent = complement(appears);
    let flips = flip(streak).counted(streak.flips() as u64);
    let remark = if appears.is_zero() {
        text!("With {flips} to a game, it cannot happen.")
    } else if appears.is_one() {
        text!("With {flips} to a game, it is certain.")
    } else if *appears == absent {
        text!("With {flips} to a game, it is an even bet.")
    } else {
        let ratio = Fraction::new_raw(appears.numer().clone(), absent.numer().clone());
        text!("With {flips} to a game, fair odds are {odds}.", odds = words::odds_with_side(&ratio))
    };
    Summary {
        figure: Some(Answer::chance(appears)),
        colour: COLOUR,
        sentence: text!(
            "{subject} appears in {often}",
            subject = subject(streak),
            often = how_often(appears, GAME)
        ),
        remark,
        outcomes: vec![
            Outcome::new("Appears", "a match appears", COLOUR).with_chance("appears", appears),
            Outcome::new("Does not", "no match appears", Colour::Muted)
                .with_unnamed_chance(&absent),
        ],
        pace: Pace::Flips(streak.flips() as f64),
        ..Summary::default()
    }
}

pub fn why(streak: &Streak) -> Vec<Block> {
    let (flip, half) = (flip(streak), streak.passes_half());
    let turning_point = if let Some(half) = half {
        let flips = Span::strong(&flip.counted(half as u64));
        text!("A match is more likely than not from {flips} on.", flips)
    } else {
        let most = flip.counted(streak.most_flips() as u64);
        text!("The chance does not pass one half within {most}, the limit of this page.")
    };
    let mean: Fraction = distinct_patterns(streak)
        .into_iter()
        .map(|pattern| mean_matches(pattern, streak.source(), streak.flips()))
        .sum();
    let caveat = if mean < Fraction::one() {
        "The chance of at least one is never more than that."
    } else {
        "That alone does not make a match certain, since one game can hold several."
    };
    let tries = text!(
        "Each {flip} starts a new try, so small chances pile up. In {flips} the mean number of \
         matches is {mean}. {caveat}",
        flips = flip.counted(streak.flips() as u64),
        mean = Answer::quantity(&mean)
    );
    let is_too_short = streak.patterns().iter().all(|pattern| pattern.len() > streak.flips());
    let tries = (!mean.is_zero())
        .then_some(tries)
        .or_else(|| is_too_short.then(|| text!("The game is too short to hold a match.")));
    tries.into_iter().chain([turning_point]).map(Block::Paragraph).collect()
}

pub fn chart(streak: &Streak) -> SectionContent {
    SectionContent {
        subtitle: format!("the chance for any number of {}", flip(streak).many),
        blocks: vec![Block::Chart(curve(streak, streak.passes_half()))],
    }
}

/// The curve, drawn far enough to show both the visitor's game and the turning point.
fn curve(streak: &Streak, half: Option<usize>) -> Chart {
    const MOST_POINTS: usize = 250;
    let asked = streak.flips();
    let last = asked.max(half.map_or(0, |half| half + half / 4)).max(10).min(streak.most_flips());
    let chances = streak.curve(last);
    let stride = last.div_ceil(MOST_POINTS);
    let is_drawn = |&flips: &usize| {
        flips % stride == 0 || [asked, last].contains(&flips) || half == Some(flips)
    };
    let drawn: Vec<usize> = (0..=last).filter(is_drawn).collect();
    let point = |flips: usize| (flips as f64, chances[flips]);

    let noun = flip(streak).many;
    let top = if half.is_some() { 1.0 } else { chances[last] * 1.1 };
    let x = Scale::new(0.0, last as f64, Units::Count);
    let mut plot = Plot::new(x, noun, Scale::new(0.0, top, Units::Percent));
    plot.trace(&drawn.iter().copied().map(point).collect::<Vec<_>>(), COLOUR, Paint::ThickLine);
    let mut caption = text!(
        "The chance of a match within so many {noun}. The dot is this game, at {asked}.",
        asked = grouped(asked)
    );
    if let Some(half) = half {
        let x = half as f64;
        plot.trace(&[(0.0, 0.5), (x, 0.5), (x, 0.0)], Colour::Text, Paint::Dashes);
        let anchor = if half * 2 < last { Anchor::Start } else { Anchor::End };
        let beside = x + last as f64 * if anchor == Anchor::Start { 0.015 } else { -0.015 };
        plot.label((beside, 0.0), &grouped(half), Colour::Text, anchor);
        caption =
            Text::sentences([caption, text!("The dashed line marks where it passes one half.")]);
    }
    plot.dot(point(asked), Colour::Text);

    let rows = drawn
        .iter()
        .map(|&flips| vec![Text::from(grouped(flips)), Span::to_six_places(chances[flips]).into()]);
    let columns = [&*capitalised(noun), "Chance, rounded"];
    let data = Table::new(&format!("The chance of a match, by {noun}"), &columns, rows.collect());
    Chart { drawing: plot.finish(), caption, data: data.named("curve") }
}

impl Watchable for Streak {
    fn terms(&self) -> Terms {
        Terms::flipped(self.dealing(), None)
    }
}

pub fn post(streak: &Streak) -> Post {
    let spelled = |pattern: &Pattern| Span::pattern(pattern, streak.source()).into();
    let question = text!(
        "Using {source}, what is the chance that {patterns} appears within {flips}?",
        source = words::describe_source(streak.source()),
        patterns = Text::list(distinct_patterns(streak).into_iter().map(spelled).collect(), " or "),
        flips = flip(streak).counted(streak.flips() as u64)
    );
    Post::new(&question, &summary(streak), &why(streak))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};

    fn streak(query: &str) -> Streak {
        Streak::read(&Draft::parse(&format!("#/streak?{query}"))).unwrap()
    }

    fn paragraph_of_why(query: &str, index: usize) -> String {
        let Block::Paragraph(text) = &why(&streak(query))[index] else { panic!("no paragraph") };
        text.to_string()
    }

    #[test]
    fn the_odds_are_given_from_the_likelier_side() {
        for (flips, remark) in [
            (1, "With 1 flip to a game, it cannot happen."),
            (3, "With 3 flips to a game, fair odds are 5 to 3 against."),
            (4, "With 4 flips to a game, it is an even bet."),
            (5, "With 5 flips to a game, fair odds are 19 to 13 in favour."),
        ] {
            let summary = summary(&streak(&format!("patterns=HH&flips={flips}")));
            assert_eq!(summary.remark.to_string(), remark);
        }
    }

    #[test]
    fn the_mean_is_offered_as_a_bound_only_while_it_is_under_one() {
        for (query, ending) in [
            ("patterns=HH&flips=1", "too short to hold a match."),
            ("patterns=HH&flips=3", "never more than that."),
            ("patterns=HH&flips=5", "one game can hold several."),
        ] {
            let tries = paragraph_of_why(query, 0);
            assert!(tries.ends_with(ending), "{tries}");
        }
    }

    #[test]
    fn the_turning_point_is_found_beyond_the_flips_asked_for() {
        let text = paragraph_of_why("patterns=HH&flips=0", 1);
        assert_eq!(text, "A match is more likely than not from 5 flips on.");
    }
}
