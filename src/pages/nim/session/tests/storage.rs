//! What is stored stays readable, and what is not readable stops nothing.

use super::*;

#[test]
fn what_the_first_release_stored_opens_whole() {
    let sent = "#/nim?heaps=3,4,5&opponent=link&moves=1-1";
    let mut visit = Visit::with_store(sent, Memory::holding("penney-arcade.nim-sent.v1", sent));
    assert_eq!(visit.scene().title, "Send the link to Player 2");
    assert!(!visit.new_tab(sent).scene().can_move);

    let mut visit = Visit::with_store("#/nim?heaps=1", Memory::holding(RECORD, "1,2,3,4,5,6,7"));
    visit.take(1, 1);
    assert_eq!(visit.store.text(RECORD), "2,2,3,4,5,6,7");
}

#[test]
fn a_tab_of_the_first_release_gives_its_purse_to_the_device_once() {
    const STORED: &str = "\
        %AC%AF%A6%A8%08%03%F0%E5%EB%AF%02%00%F0%E5%EB%AF%02%9B%C8%80%D3%0E%01%9B%C8%80%D3%0E%AC\
        %AF%A6%A8%08%00%AC%AF%A6%A8%08%01%AC%AF%A6%A8%08%01%17%23%2Fnim%3Fdice%3Dd4%2D1%26sta\
        ke%3D1%01%17%23%2Fnim%3Fdice%3Dd4%2D1%26stake%3D1%01%00%00%00%01%F0%E5%EB%AF%02%01%01\
        %2A%23%2Fnim%3Fdice%3Dd4%2D1%26rolled%3D3%26stake%3D1%26moves%3D1%2D2%9B%C8%80%D3%0E%00\
        %00%01%0C%23%2Fnim%3Fheaps%3D%CE%F7%A2%BC%D2%87%AC%EC%16%01%00%00%01%00%01%01%06%01%CE\
        %F7%A2%BC%D2%87%AC%EC%16%00%00";
    let store = Memory::holding("penney-arcade.nim-play.v1", STORED);
    let session = NimSession::load(&store);
    let settings =
        |query: &str| NimSettings::read(&Draft::parse(&format!("#/nim?{query}"))).unwrap();
    assert!(session.can_undo(None) && session.luck.is_some() && session.runs.iter().count() == 1);
    assert_eq!(session.sent.iter().count(), 1);

    // The roll that was on the table still pays.
    let mut session = session;
    session
        .scores
        .update(session.game, &settings("dice=d4-1&rolled=3&stake=1&opponent=easy&moves=1-2"));
    let purse = session.purse(&settings("dice=d4-1&stake=1&opponent=easy")).unwrap();
    assert!(
        matches!(&purse.report()[0], Block::Paragraph(it) if it.to_string() == "Your purse: $2 after 2 games.")
    );

    let mut visit = Visit::with_store("#/nim", store);
    visit.reload();
    let later = visit.new_tab("#/nim?dice=d4-1&rolled=3&stake=1");
    assert_eq!(later.purse(), "Your purse: $1 after 1 game, not counting 1 roll left unfinished.");
}

#[test]
fn the_stored_formats_stay_as_they_are() {
    const STORED: [(&str, &str); 4] = [
        (
            "penney-arcade.nim-play.v2",
            "%A2%BF%81%FD%0B%05%F0%E5%EB%AF%02%00%F0%E5%EB%AF%02%FD%90%8B%81%0E%03%FD%90%8B%81%0E\
             %88%9A%97%C2%05%00%88%9A%97%C2%05%AC%AF%A6%A8%08%00%AC%AF%A6%A8%08%A2%BF%81%FD%0B%00\
             %A2%BF%81%FD%0B%02%88%9A%97%C2%05%01%AC%AF%A6%A8%08%01%01%25%23%2Fnim%3Fheaps%3D2%26\
             opponent%3Dlink%26moves%3D1%2D1%AC%AF%A6%A8%08%00%00%01%0C%23%2Fnim%3Fheaps%3D%CE%F7\
             %A2%BC%D2%87%AC%EC%16%00%00%00%00%01%CE%F7%A2%BC%D2%87%AC%EC%16%01%17%23%2Fnim%3Fdic\
             e%3Dd4%2D1%26stake%3D1%00%01%AC%AF%A6%A8%08%01%A2%BF%81%FD%0B%28%23%2Fnim%3Fheaps%3D\
             1%2C8%2C7%2C5%26opponent%3Dlink%26moves%3D%01%A2%BF%81%FD%0B%C4%BB%AC%02",
        ),
        ("penney-arcade.nim-sent.v2", "%01%B9%C4%FD%80%EA%A0%93%ADc"),
        (
            "penney-arcade.nim-purses.v1",
            "%01%17%23%2Fnim%3Fdice%3Dd4%2D1%26stake%3D1%01%00%01%00%00%01%FD%90%8B%81%0E%01%17%2\
             3%2Fnim%3Fdice%3Dd4%2D1%26stake%3D1%01%01%02%0Bperfect%2Cyou%00",
        ),
        (
            "penney-arcade.nim-devices.v1",
            "%00%01%FF%B5%C3%8F%D8%8F%B2%91%E0%01%01%00%00%00%00%00%00%01%17%23%2Fnim%3Fdice%3Dd4\
             %2D1%26stake%3D1%01%01%00%00%00",
        ),
    ];
    let mut visit = Visit::to("dice=d4-1&rolled=3&stake=1");
    visit.take(1, 2);
    visit.change(|session, _, generator| {
        session.name_device(generator);
        Navigation::Replace
    });
    let mut visit = Visit::at(&visit.session.progress_link().unwrap().link);
    visit.follow("#/nim?dice=d4-1&rolled=3&stake=1");
    visit.take(1, 1);
    visit.follow("#/nim?heaps=2&opponent=link");
    visit.take(1, 1);
    visit.follow(&visit.link());
    visit.act(Action::NewHeaps);
    visit.set(MODE, "practice");
    visit.set(MODE, "daily");
    visit.meet(4);
    assert_eq!(STORED.map(|(key, _)| visit.store.text(key)), STORED.map(|(_, text)| text));
}

#[test]
fn two_tabs_see_and_keep_what_the_other_has_won() {
    let mut first = Visit::to("level=1");
    let mut second = first.new_tab("#/nim?day=2027-01-04");
    let mut third = first.new_tab("#/nim?heaps=1");
    first.follow_hints();
    second.follow_hints();
    third.take(1, 1);
    first.session.read_other_keys(&first.store);
    assert_eq!(first.session.earnings().unwrap(), "1 game, 1 level and 1 daily puzzle");
}

#[test]
fn stored_progress_stays_as_it_is() {
    const STORED: &str =
        "%01%00%01%00%01%06%01%00%06%01%01%00%01%01%C4%BB%AC%02%03%02%07%09%01%00%01%01%02%00%00";
    let mut played = Visit::to("level=1");
    played.follow_hints();
    played.follow("#/nim?day=2027-01-04");
    played.slip();
    assert_eq!(played.store.text(PROGRESS), STORED);

    let mut visit = Visit::with_store("#/nim?mode=learn", Memory::holding(PROGRESS, STORED));
    assert_eq!(visit.query(), "mode=learn&level=2");
    visit.follow("#/nim?day=2027-01-04");
    assert_eq!(visit.scene().title, "That move loses");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn corrupt_storage_never_stops_play(
        key in "penney-arcade\\.nim((-play|-sent|-progress|-purses|-devices)?\\.v1|(-play|-sent)\\.v2)",
        text in "(%0[0-3]|%[0-9A-F]{2}|[a-z,]){0,40}",
    ) {
        let mut visit = Visit::with_store("#/nim?heaps=2", Memory::holding(&key, &text));
        visit.take(1, 2);
        prop_assert_eq!(visit.scene().title, "You win");
        visit.follow("#/nim?level=1");
        prop_assert!(!visit.scene().title.is_empty());
    }
}
