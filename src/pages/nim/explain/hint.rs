//! Hints, which give a little more away at each stage.

use super::board::Marks;
use super::words::{Participant, taking};
use crate::games::nim::{Hint, Level, NimMatch, Outcome};
use crate::pages::nim::link::write_moves;
use crate::present::document::{Answer, Span, Text, text};
use crate::present::point::{Point, Reading};
use crate::present::words::{Noun, capitalised};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintStage {
    Whether,
    Heap,
    Reason,
    Move,
}

/// The stages that have something to say of this position.
pub fn stages(game: &NimMatch, hint: &Hint) -> &'static [HintStage] {
    let heaps = game.position().heaps().iter().filter(|&&size| size > 0).count();
    match (hint.outcome, heaps) {
        (Outcome::Loss, _) => &[HintStage::Whether, HintStage::Move],
        (Outcome::Win, ..=1) => &[HintStage::Whether, HintStage::Reason, HintStage::Move],
        (Outcome::Win, _) => {
            &[HintStage::Whether, HintStage::Heap, HintStage::Reason, HintStage::Move]
        }
    }
}

/// The hint at a stage, which also marks the board. Once the reason is on show, it follows the
/// move that is being previewed.
pub fn hint(
    game: &NimMatch,
    hint: &Hint,
    stage: HintStage,
    mover: Participant,
    level: Option<Level>,
    marks: &mut Marks,
) -> Text {
    let is_over = game.ending().is_some();
    let (advice, headline) = (hint.advice(), headline(hint.outcome, is_over, mover));
    marks.pointed = advice.filter(|_| stage >= HintStage::Heap).map(|step| step.heap);
    marks.advice = advice.filter(|_| stage == HintStage::Move);
    if stage < HintStage::Reason {
        let heap = marks.pointed.map(|heap| format!("Look at heap {}.", heap + 1));
        return Text::sentences([headline, heap.into()]);
    }
    let analysis = marks.draw(game, hint, level);
    let seen = Span::strong(&analysis.state);
    let here = |seen: Span| text!("Here {seen}.", seen);
    let how = Some(analysis.how).filter(|how| !how.is_empty());
    let reason = match (marks.preview, advice) {
        _ if is_over => Text::default(),
        (Some(_), _) => text!("After the move now picked, {seen}.", seen),
        (None, Some(_)) if stage == HintStage::Move => here(seen),
        (None, _) => Text::sentences([how.into(), here(seen), advice.map(|_| analysis.aim).into()]),
    };
    let winning = (stage == HintStage::Move).then(|| winning_moves(hint, "Take", ""));
    Text::sentences([headline, reason, winning.into()])
}

/// Who wins, and with which moves, at a point of a sweep.
pub fn point(game: &NimMatch) -> Point {
    let hint = Hint::of(game);
    let outcome = if hint.outcome == Outcome::Win { "win" } else { "loss" };
    let outcome = Answer::phrase(outcome.to_owned(), outcome.to_owned());
    let moves = winning_moves(&hint, "", "");
    let moves = moves
        .answers()
        .map(|it| Reading::new("winning-moves", "Winning move".to_owned(), it, false));
    let outcome = Reading::new("outcome", "First player".to_owned(), &outcome, false);
    Point { readings: [outcome].into_iter().chain(moves).collect(), gap: None }
}

fn headline(outcome: Outcome, is_over: bool, mover: Participant) -> Text {
    let (word, verb, rest) = match (outcome, is_over) {
        (Outcome::Win, false) => ("win", "can win", ""),
        (Outcome::Loss, false) => {
            ("loss", mover.agreeing("lose", "loses"), " against perfect play")
        }
        (Outcome::Win, true) => ("win", "won", ""),
        (Outcome::Loss, true) => ("loss", "lost", ""),
    };
    let (player, verb) = (mover.subject(), Answer::phrase(word.to_owned(), verb.to_owned()));
    text!("{player} {verb}{rest}.", verb = verb.named("outcome"))
}

/// The move to make between these words, as the named answer that holds every winning move.
fn winning_moves(hint: &Hint, before: &str, after: &str) -> Text {
    let named = |exact, shown| Answer::phrase(exact, shown).named("winning-moves");
    let Some(step) = hint.advice() else {
        return text!("{no_move} wins.", no_move = named("none".to_owned(), "No move".to_owned()));
    };
    let step = named(write_moves(&hint.winning_moves), taking(step));
    let others = Some(hint.winning_moves.len() as u64 - 1).filter(|&others| others > 0);
    let others = others
        .map(|count| Noun::new("other move wins too.", "other moves win too.").spelled(count));
    Text::sentences([
        text!("{before} {step}{after}.", step),
        others.as_deref().map(capitalised).into(),
    ])
}

/// What the previewed move left, and if it threw away a win, what would have kept it.
pub fn judgement(game: &NimMatch, marks: &mut Marks) -> Text {
    let hint = Hint::of(game);
    let analysis = marks.draw(game, &hint, None);
    let is_slip = hint.outcome == Outcome::Win
        && marks.preview.is_some_and(|step| !hint.winning_moves.contains(&step));
    let better = is_slip.then(|| winning_moves(&hint, "Taking", " wins"));
    Text::sentences([
        text!("After it, {state}.", state = Span::strong(&analysis.state)),
        better.into(),
    ])
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::games::nim::Move;
    use crate::link::{Draft, Settings};
    use crate::pages::nim::explain::reason::Analysis;
    use crate::pages::nim::link::{NimSettings, write_heaps};
    use crate::testing::seeded;

    fn game(query: &str) -> NimMatch {
        NimSettings::read(&Draft::parse(&format!("#/nim?{query}"))).unwrap().game.unwrap()
    }

    fn said(query: &str, stage: HintStage) -> String {
        let game = game(query);
        hint(&game, &Hint::of(&game), stage, Participant::You, None, &mut Marks::default())
            .to_string()
    }

    #[test]
    fn each_stage_gives_away_only_its_own_part() {
        let stages: Vec<_> =
            stages(&game(""), &Hint::of(&game(""))).iter().map(|&stage| said("", stage)).collect();
        assert_eq!(
            stages,
            [
                "You can win.",
                "You can win. Look at heap 1.",
                "You can win. Split each heap into fours, twos and ones, largest first. Here a two has no partner. Leave every group with a partner.",
                "You can win. Here a two has no partner. Take 2 from heap 1.",
            ]
        );
    }

    #[test]
    fn each_rule_gives_its_own_reason() {
        for (query, words) in [
            ("heaps=22&take=1-3&last=loses", "2 more than a multiple of 4. Leave 1 more than"),
            ("heaps=5,6,7", "largest first. Three of a size leave one alone. Here a four has no"),
            ("heaps=21,4&take=1-3", "remainder on dividing by 4"),
            ("heaps=100,8&take=powers", "two values are unequal"),
            ("heaps=100,8&take=powers", "remainder on dividing by 3"),
            ("heaps=29&take=squares", "Leave the value 0"),
            ("heaps=12,20,1&take=half", "an eight and a four have no partner"),
            (
                "heaps=20&take=double",
                "the heap is 13 + 5 + 2, and up to 19 may be taken. Take the smallest",
            ),
            ("heaps=21&take=double", "Fibonacci number 21, and only 20"),
            ("heaps=12&take=double&last=loses", "the rest is 8 + 3"),
            ("heaps=1,1,5&last=loses", "leave an odd number of single counters"),
            ("heaps=4294967295,1&take=1-4294967295", "dividing by 4,294,967,296"),
            ("heaps=4294967295&take=1-4294967295", "a multiple of 4,294,967,296"),
        ] {
            let said = said(query, HintStage::Reason);
            assert!(said.contains(words), "{query}: {said}");
        }
    }

    #[test]
    fn the_picture_follows_the_picked_move() {
        let mut marks = Marks { preview: Some(Move { heap: 0, amount: 2 }), ..Marks::default() };
        let said = hint(
            &game(""),
            &Hint::of(&game("")),
            HintStage::Reason,
            Participant::You,
            None,
            &mut marks,
        )
        .to_string();
        assert!(said.ends_with("After the move now picked, every group has a partner."), "{said}");
        assert!(marks.pictures.iter().flat_map(|heap| &heap.groups).all(|group| !group.is_marked));
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn groups_add_up_and_are_marked_just_when_the_mover_wins(
            mut heaps in vec(0..25u32, 1..4),
            take in "any|1|1-3|2,5|squares|primes|powers|half|double",
            last in "wins|loses",
        ) {
            heaps.truncate(if take == "double" { 1 } else { 3 });
            let game = game(&format!("heaps={}&take={take}&last={last}", write_heaps(&heaps)));
            let pictures = Analysis::of(&game, &Hint::of(&game), None).pictures;
            for (picture, size) in pictures.iter().zip(heaps).filter(|(picture, _)| !picture.groups.is_empty()) {
                let sum: u32 = picture.groups.iter().map(|group| group.size).sum();
                prop_assert_eq!(sum, picture.value.unwrap_or(size));
            }
            let groups: Vec<_> = pictures.iter().flat_map(|picture| &picture.groups).collect();
            if !groups.is_empty() {
                let wins = Hint::of(&game).outcome == Outcome::Win;
                prop_assert_eq!(groups.iter().any(|group| group.is_marked), wins);
            }
        }
    }
}
