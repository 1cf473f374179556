use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::generator;
use crate::games::nim::Move;
use crate::link::{InputError, Page};
use crate::testing::seeded;

fn read(query: &str) -> Result<NimSettings, InputError> {
    NimSettings::read(&Draft::parse(&format!("#/nim?{query}"))).map_err(|refusal| refusal.error)
}

#[test]
fn writes_one_canonical_form() {
    for (typed, canonical) in [
        ("", "heaps=3,4,5"),
        ("moves=1 - 2; 3-1 2-4&heaps=3-4-5&first=YOU", "heaps=3,4,5&moves=1-2,3-1,2-4"),
        ("heaps=(three, four, and five stones)", "heaps=3,4,5"),
        ("heaps=piles of 3, 4 and 5", "heaps=3,4,5"),
        ("heaps=1 to 4", "heaps=1,2,3,4"),
        ("heaps=3 heaps of 7", "heaps=7,7,7"),
        ("heaps=3/4/5&last=misère", "heaps=3,4,5&last=loses"),
        ("heaps=10^6, 2 million", "heaps=1000000,2000000"),
        ("stake=5¢&dice=3×d6", "dice=3xd6&stake=0.05"),
        ("dice=2x2d6&rolled=3-4,1-1", "heaps=7,2&dice=2x2d6&rolled=3-4,1-1"),
        ("dice=2d{-1,3}+2&rolled=3--1", "heaps=4&dice=2d%7B-1,3%7D+2&rolled=3--1"),
        ("dice=4d6kh3&rolled=3-1-6-2", "heaps=11&dice=4d6kh3&rolled=3-1-6-2"),
        ("dice=4,d6,2,3&rolled=,5,,", "heaps=4,5,2,3&dice=4,d6,2,3&rolled=,5"),
        ("take=double", "heaps=20&take=double"),
        ("level=3", "mode=learn&level=3"),
        ("day=2027/1/2&heaps=3,4,5", "mode=daily&day=2027-01-02"),
        ("mode=play&level=3&day=2027-01-02", "heaps=3,4,5"),
        ("dice=3xd6&heaps=1,2,6", "heaps=1,2,6&dice=3xd6"),
    ] {
        let settings = read(typed).unwrap();
        assert_eq!(settings.link(), format!("#/nim?{canonical}"));
        assert_eq!(read(canonical), Ok(settings));
    }
}

#[test]
fn each_limit_holds_just_inside_and_just_outside() {
    let heaps = |count| format!("heaps={}", vec!["4294967295"; count].join(","));
    for (inside, outside) in [
        (heaps(100).as_str(), heaps(101).as_str()),
        ("heaps=4294967295&take=1-3", "heaps=4294967296"),
        ("heaps=100000&take=2,1000", "heaps=100001&take=2,1000"),
        ("heaps=10000&take=squares", "heaps=10001&take=squares"),
        ("heaps=10000&take=primes", "heaps=10001&take=primes"),
        ("heaps=4294967295&take=powers", "heaps=4294967296&take=powers"),
        ("heaps=4294967295&take=half", "heaps=4294967296&take=half"),
        ("heaps=4294967295&take=double", "heaps=5,5&take=double"),
        ("take=2,10000", "take=2,10001"),
        ("dice=100x10d6", "dice=1001d6"),
        ("dice=d10000", "dice=d10001"),
    ] {
        assert!(read(inside).is_ok(), "{inside}");
        assert!(read(outside).unwrap_err().to_string().contains("limit"), "{outside}");
    }
}

#[test]
fn names_the_field_and_the_cause() {
    for (query, key, cause) in [
        ("heaps=3,-4", HEAPS, "negative"),
        ("heaps=1,000", HEAPS, "two ways"),
        ("heaps=3xd6", HEAPS, "is dice"),
        ("moves=1-2,1-2", MOVES, "Move 2 takes 2, more than heap 1 holds"),
        ("moves=0-1", MOVES, "not a heap and an amount"),
        ("moves=4-1", MOVES, "the last is heap 3"),
        ("moves=1-2&take=1,3", MOVES, "allow 1,3"),
        ("take=double&moves=1-2,1-5", MOVES, "allow at most 4"),
        ("take=double&dice=d20", TAKE, "not played with dice"),
        ("level=11", LEVEL, "10"),
        ("day=03/04/2027", DAY, "year, month and day"),
        ("heaps=1&moves=1-1,1-1", MOVES, "after the end"),
        ("dice=d6&moves=1-1", MOVES, "need the heaps"),
        ("rolled=1,2,3", ROLLED, "need the dice"),
        ("stake=1", STAKE, "dice"),
        ("stake=1&dice=", DICE, "Type the dice"),
        ("dice=d6&rolled=7", ROLLED, "cannot show 7"),
        ("dice=d{0,4}&rolled=2", ROLLED, "cannot show 2"),
        ("dice=d{0,4}&heaps=2", HEAPS, "cannot roll"),
        ("dice=2d6&rolled=3", ROLLED, "is 1, not 2"),
        ("dice=d6&rolled=3&heaps=4", HEAPS, "make heaps of “3”"),
        ("dice=d6&heaps=7", HEAPS, "cannot roll"),
    ] {
        let error = read(query).unwrap_err();
        assert!(error.key == Some(key) && error.mistake.0.contains(cause), "{query}: {error}");
    }
}

#[test]
fn an_unplayed_link_forgets_the_roll_and_the_moves() {
    let fresh = |query| read(query).unwrap().unplayed().link();
    assert_eq!(fresh("heaps=2,3&moves=1-1"), "#/nim?heaps=2,3");
    assert_eq!(fresh("dice=d6&rolled=3&stake=1&moves=1-1"), "#/nim?dice=d6&stake=1");
}

#[test]
fn a_game_that_outgrows_its_link_keeps_its_position_and_its_turn() {
    let moves = vec!["1-1"; 3_985].join(",");
    let mut draft = Draft::parse(&format!("#/nim?heaps=9000&dice=d9000&moves={moves}"));
    let before = NimSettings::read(&draft).unwrap();
    let mut game = before.game.clone().unwrap();
    game.play(Move { heap: 0, amount: 1_000 }).unwrap();
    NimSettings { game: Some(game.clone()), ..before.clone() }.amend(&before, &mut draft);

    assert!(Page::of::<NimSettings>().check(&draft).is_ok());
    let kept = NimSettings::read(&draft).unwrap().game.unwrap();
    assert_eq!((kept.position(), kept.to_move()), (game.position(), game.to_move()));
    assert!((3_900..3_985).contains(&kept.moves().len()) && game.moves().ends_with(kept.moves()));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn writing_then_reading_is_the_identity(
        heaps in vec(0..2_000u32, 1..6),
        rest in "(&last=loses)?(&take=(1-3|2,5|squares|primes|powers|half))?(&opponent=(easy|link))?(&first=opponent)?(&hints=on)?(&mode=practice|&mode=learn(&level=[1-9])?|&day=2027-0[1-9]-1[0-9])?",
        moves in 0..6u64,
    ) {
        let mut settings = read(&format!("heaps={}{rest}", write_heaps(&heaps))).unwrap();
        let game = settings.game.as_mut().unwrap();
        for seed in 0..moves {
            if let Some(step) = Skill::Easy.choose(game, &mut generator(seed, 0)) {
                game.play(step).unwrap();
            }
        }
        prop_assert_eq!(NimSettings::read(&Draft::parse(&settings.link())), Ok(settings));
    }
}
