//! Progress that goes from device to device in a link.

use time::Date;

use super::*;
use crate::link::Page;

const PURSE: &str = "#/nim?dice=d4-1&rolled=3&stake=1&moves=1-2";

impl Visit {
    fn device(luck: u64) -> Self {
        let mut visit = Self::to("");
        visit.generator = generator(luck, 1);
        visit
    }

    fn pack(&mut self) -> String {
        self.change(|session, _, generator| {
            session.name_device(generator);
            Navigation::Replace
        });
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
    let mut visit = Visit::device(1);
    visit.bet(2);
    visit.win("level=1");
    visit.win("day=2027-01-04");
    visit.follow("#/nim?mode=practice");
    visit.solve();
    let mut opened = Visit::at(LINK);
    assert_eq!(visit.pack(), LINK);
    assert_eq!(opened.query(), "heaps=3,4,5");
    let task = opened.scene().task.to_string();
    assert!(task.ends_with("1 game, 1 level, 1 daily puzzle, 1 bet and a streak of 1."), "{task}");
    opened.follow("#/nim?day=2027-01-04");
    assert_eq!(opened.scene().title, "Solved");
    opened.follow("#/nim?level=1");
    assert!(opened.scene().can_move && opened.scene().tally == "Cleared ✓");
}

#[test]
fn every_game_counts_once_however_the_links_go_round() {
    let (mut phone, mut laptop) = (Visit::device(1), Visit::device(2));
    phone.bet(2);
    let early = phone.pack();
    laptop.bet(2);
    laptop.bet(1);
    laptop.follow(&early);
    phone.bet(2);
    let links = [laptop.pack(), phone.pack(), early];
    for mut visit in [phone, laptop, Visit::device(3)] {
        for link in links.iter().chain(&links) {
            visit.follow(link);
        }
        let later = visit.new_tab(PURSE);
        assert_eq!(later.session.record().write(), "3,1,0,0,0,0,0");
        assert_eq!(later.purse(), "Your purse: $0 after 4 games.");
    }
}

#[test]
fn a_link_replaces_no_game_of_this_device_but_may_continue_one() {
    let (mut here, mut there) = (Visit::device(1), Visit::device(2));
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
        assert_eq!(here.scene().title, title);
    }
    here.follow("#/nim?level=2");
    assert_eq!(here.scene().tally, "1 of 2 won");
}

#[test]
fn a_full_device_forgets_no_day_and_its_link_fits() {
    let (mut full, mut other) = (Visit::device(1), Visit::device(2));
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
    let mut visit = Visit::device(1);
    visit.bet(2);
    let link = visit.pack();
    let start = link.find('=').unwrap() + 1;
    let cause = |link: &str| NimSettings::read(&Draft::parse(link)).unwrap_err().error.to_string();
    for end in start + 1..link.len() {
        assert!(cause(&link[..end]).contains("cut short"), "{}", &link[..end]);
        assert!(!cause(&format!("{}~{}", &link[..end], &link[end + 1..])).is_empty());
    }
    assert!(cause(&link.replace("=1.", "=2.")).contains("newer release"));
    assert_eq!(Visit::at(&link[..link.len() - 1]).session.earnings(), None);
    let pasted = Visit::at(&format!("({} {}).", &link[..start + 9], &link[start + 9..]));
    assert_eq!(pasted.session.earnings(), visit.session.earnings());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_bytes_take_anything_away(bytes in vec(prop_oneof![9 => 0..3u8, 1 => any::<u8>()], 0..60)) {
        let mut visit = Visit::with_store("#/nim", Memory::holding(RECORD, "1,2,3,4,5,6,7"));
        visit.follow(&links::progress(&bytes));
        let record = visit.session.record();
        prop_assert!(record.games() >= 21 && record.best_streak >= 7 && visit.scene().can_move);
    }
}
