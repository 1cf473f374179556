//! What is stored, or carried to another device in a link, stays readable. What is not readable
//! stops nothing.

use time::Date;

use super::*;
use crate::link::Page;

#[test]
fn what_the_first_release_stored_opens_whole() {
    let sent = "#/nim?heaps=3,4,5&opponent=link&moves=1-1";
    let mut visit =
        NimTab::with_store(sent, MemoryStore::holding("penney-arcade.nim-sent.v1", sent));
    assert_eq!(visit.model().title, "Send the link to Player 2");
    assert!(!visit.new_tab(sent).model().can_move);

    let mut visit =
        NimTab::with_store("#/nim?heaps=1", MemoryStore::holding(RECORD, "1,2,3,4,5,6,7"));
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
    let store = MemoryStore::holding("penney-arcade.nim-play.v1", STORED);
    let session = NimSession::load(&store);
    let settings =
        |query: &str| NimSettings::read(&Draft::parse(&format!("#/nim?{query}"))).unwrap();
    assert!(
        session.can_undo(None) && session.spare_seed.is_some() && session.runs.iter().count() == 1
    );
    assert_eq!(session.sent.iter().count(), 1);

    // The roll that was on the table still pays.
    let mut session = session;
    session
        .scores
        .update(session.game, &settings("dice=d4-1&rolled=3&stake=1&opponent=easy&moves=1-2"));
    let purse = session.purse(&settings("dice=d4-1&stake=1&opponent=easy")).unwrap();
    assert!(
        matches!(&purse.report()[0], Block::Paragraph(said) if said.to_string() == "Your purse: $2 after 2 games.")
    );

    let mut visit = NimTab::with_store("#/nim", store);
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
    let mut visit = NimTab::to("dice=d4-1&rolled=3&stake=1");
    visit.take(1, 2);
    visit.play(|session, _, generator| session.name_device(generator));
    let mut visit = NimTab::at(&visit.session.progress_link().unwrap().link);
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
    let mut first = NimTab::to("level=1");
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
    let mut played = NimTab::to("level=1");
    played.follow_hints();
    played.follow("#/nim?day=2027-01-04");
    played.slip();
    assert_eq!(played.store.text(PROGRESS), STORED);

    let mut visit = NimTab::with_store("#/nim?mode=learn", MemoryStore::holding(PROGRESS, STORED));
    assert_eq!(visit.query(), "mode=learn&level=2");
    visit.follow("#/nim?day=2027-01-04");
    assert_eq!(visit.model().title, "That move loses");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn corrupt_storage_never_stops_play(
        key in "penney-arcade\\.nim((-play|-sent|-progress|-purses|-devices)?\\.v1|(-play|-sent)\\.v2)",
        text in "(%0[0-3]|%[0-9A-F]{2}|[a-z,]){0,40}",
    ) {
        let mut visit = NimTab::with_store("#/nim?heaps=2", MemoryStore::holding(&key, &text));
        visit.take(1, 2);
        prop_assert_eq!(visit.model().title, "You win");
        visit.follow("#/nim?level=1");
        prop_assert!(!visit.model().title.is_empty());
    }
}

const PURSE: &str = "#/nim?dice=d4-1&rolled=3&stake=1&moves=1-2";

impl NimTab {
    fn device(seed: u64) -> Self {
        let mut visit = Self::to("");
        visit.generator = generator(seed, 1);
        visit
    }

    fn pack(&mut self) -> String {
        self.play(|session, _, generator| session.name_device(generator));
        self.session.progress_link().unwrap().link
    }

    fn bet(&mut self, amount: u32) {
        self.follow("#/nim?dice=d4-1&rolled=3&stake=1");
        self.take(1, amount);
    }

    fn win(&mut self, query: &str) {
        self.follow(&format!("#/nim?{query}"));
        self.follow_hints();
    }
}

#[test]
fn a_link_of_the_first_version_opens_whole() {
    const LINK: &str = "#/nim?progress=1.Acq64sn8mpPfbwEAAAAAAAEBFyMvbmltP2RpY2U9ZDQtMSZzdGFrZT0xAQEAAAAB\
        AAEAAAAAAAEBxLusAgMCBwkJAgQBAQIBAgEBBQABAgMBAQABBQEBAQEBAAE.e8ab574a";
    let mut visit = NimTab::device(1);
    visit.bet(2);
    visit.win("level=1");
    visit.win("day=2027-01-04");
    visit.follow("#/nim?mode=practice");
    visit.solve();
    let mut opened = NimTab::at(LINK);
    assert_eq!(visit.pack(), LINK);
    assert_eq!(opened.query(), "heaps=3,4,5");
    let task = opened.model().task.to_string();
    assert!(task.ends_with("1 game, 1 level, 1 daily puzzle, 1 bet and a streak of 1."), "{task}");
    opened.follow("#/nim?day=2027-01-04");
    assert_eq!(opened.model().title, "Solved");
    opened.follow("#/nim?level=1");
    assert!(opened.model().can_move && opened.model().tally == "Cleared ✓");
}

#[test]
fn every_game_counts_once_however_the_links_go_round() {
    let (mut phone, mut laptop) = (NimTab::device(1), NimTab::device(2));
    phone.bet(2);
    let early = phone.pack();
    laptop.bet(2);
    laptop.bet(1);
    laptop.follow(&early);
    phone.bet(2);
    let links = [laptop.pack(), phone.pack(), early];
    for mut visit in [phone, laptop, NimTab::device(3)] {
        for link in links.iter().chain(&links) {
            visit.follow(link);
        }
        let later = visit.new_tab(PURSE);
        assert_eq!(later.session.record().encode(), "3,1,0,0,0,0,0");
        assert_eq!(later.purse(), "Your purse: $0 after 4 games.");
    }
}

#[test]
fn a_link_replaces_no_game_of_this_device_but_may_continue_one() {
    let (mut here, mut there) = (NimTab::device(1), NimTab::device(2));
    here.win("level=1");
    for day in ["04", "05"] {
        here.follow(&format!("#/nim?day=2027-01-{day}"));
        here.slip();
    }
    there.win("day=2027-01-04");
    there.win("level=2");
    there.follow(&here.pack());
    there.follow("#/nim?day=2027-01-05");
    there.press("Try again");
    there.follow_hints();
    here.follow(&there.pack());
    for (query, title) in [
        ("day=2027-01-04", "That move loses"),
        ("day=2027-01-05", "Solved"),
        ("level=1", "Level 1 cleared"),
    ] {
        here.follow(&format!("#/nim?{query}"));
        assert_eq!(here.model().title, title);
    }
    here.follow("#/nim?level=2");
    assert_eq!(here.model().tally, "1 of 2 won");
}

#[test]
fn a_full_device_forgets_no_day_and_its_link_fits() {
    let (mut full, mut other) = (NimTab::device(1), NimTab::device(2));
    let days = (0..200).map(|day| Assignment::Day(Date::from_julian_day(2_462_000 + day).unwrap()));
    full.change(|session, _, generator| {
        for day in days.clone() {
            session.progress.deal(day, generator);
            session.progress.note_hint(day);
        }
        let long_name = "d6,".repeat(40);
        for purse in 0..200 {
            session.scores.purses.open_in(GameId(purse), Some(format!("{long_name}{purse}")));
        }
        Navigation::Replace
    });
    other.win("day=2027-01-04");
    full.follow(&other.pack());
    assert!(days.clone().all(|day| full.session.progress.is_under_way(day)));
    assert!(Page::of::<NimSettings>().check(&Draft::parse(&full.pack())).is_ok());
    assert!(!full.session.progress_link().unwrap().is_whole);
}

#[test]
fn a_damaged_link_is_refused_and_changes_nothing() {
    let mut visit = NimTab::device(1);
    visit.bet(2);
    let link = visit.pack();
    let start = link.find('=').unwrap() + 1;
    let cause = |link: &str| NimSettings::read(&Draft::parse(link)).unwrap_err().error.to_string();
    for end in start + 1..link.len() {
        assert!(cause(&link[..end]).contains("cut short"), "{}", &link[..end]);
        assert!(!cause(&format!("{}~{}", &link[..end], &link[end + 1..])).is_empty());
    }
    assert!(cause(&link.replace("=1.", "=2.")).contains("newer release"));
    assert_eq!(NimTab::at(&link[..link.len() - 1]).session.earnings(), None);
    let pasted = NimTab::at(&format!("({} {}).", &link[..start + 9], &link[start + 9..]));
    assert_eq!(pasted.session.earnings(), visit.session.earnings());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_bytes_take_anything_away(bytes in vec(prop_oneof![9 => 0..3u8, 1 => any::<u8>()], 0..60)) {
        let mut visit = NimTab::with_store("#/nim", MemoryStore::holding(RECORD, "1,2,3,4,5,6,7"));
        visit.follow(&links::progress(&bytes));
        let record = visit.session.record();
        prop_assert!(record.games() >= 21 && record.best_streak >= 7 && visit.model().can_move);
    }
}
