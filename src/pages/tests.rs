//! What holds for every page in the list.

mod nothing_dropped;
mod posts;
mod sweeps;

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;
use proptest::string::string_regex;
use serde::de::DeserializeOwned;

use crate::jobs::{Job, Reply, Request, decode};
use crate::link::{Common, Draft, Key, Page, Settings};
use crate::pages::{
    TESTED, answers, ask, cards, dice_nim, duel, handlers, race, score, serve, streak,
};
use crate::testing::run_with_floor;

pub struct Tested {
    page: Page,
    /// Each line is a link, and whether it is a `showcase` or a `mistake`.
    examples: &'static str,
    check_links: fn(&Self),
}

impl Tested {
    pub const fn of<S: Settings + Debug>(examples: &'static str) -> Self {
        Self { page: Page::of::<S>(), examples, check_links: check_links::<S> }
    }

    fn examples(&self, kind: &str) -> Vec<&'static str> {
        let rows = self.examples.lines().filter_map(|line| line.split_once('\t'));
        rows.filter(|&(_, found)| found == kind).map(|(link, _)| link).collect()
    }

    /// Drafts with text of these forms, or else text from the page's own examples.
    fn drafts(
        &self,
        keys: &[Key],
        form: fn(&str) -> String,
    ) -> impl Strategy<Value = Draft> + use<> {
        let (path, keys) = (self.page.path, [keys, &Common::KEYS].concat());
        let text = |&key: &Key| {
            let examples = self.examples("showcase").into_iter();
            let shown: Vec<_> =
                examples.map(|link| Draft::parse(link).text(key).to_owned()).collect();
            let text = prop_oneof![4 => string_regex(&form(key.name)).unwrap(), 1 => select(shown)];
            prop::option::weighted(0.3, text)
        };
        keys.iter().map(text).collect::<Vec<_>>().prop_map(move |texts| {
            let mut draft = Draft::new(path);
            for (&key, text) in keys.iter().zip(texts) {
                if let Some(text) = text {
                    draft.set(key, &text);
                }
            }
            draft
        })
    }
}

/// Text that is often right for a key, and often nearly right.
fn likely_text(key: &str) -> &'static str {
    match key {
        "players" | "patterns" | "tosses" => {
            "[1-4]?d(6|\\{[0-9](,-?[0-9]){0,2}\\})(k[hl][12]|d1| adv)?([,;]( ?2d4|7|max\\(d4,d6\\))){0,2}|\
             [HTht]{1,4}[,;] ?[HT]{1,4},?|[RB]{1,3},[RB]{1,3}|([1-6][- ]?){1,3},[1-6]|[AB]{1,3}|pi(-swapped)?"
        }
        "source" => {
            "coin(:[01][.,][0-9]|:[0-3]/[1-4]|:[0-9]{1,2}%)?|[12]?d[2-6]([+-]d?[1-3])?|d\\{0,0,[1-4]\\}|3d3kh2|letters|[Aa]:[0-3],B:[0-3]"
        }
        "heaps" | "dice" => "[0-9]{1,2}([,; -][0-9]){0,3}|([1-3][x×])?[12]?d[1-6](\\+[0-2])?(,d4)?",
        "moves" | "rolled" => "[1-3]-[12](,[1-3]-1){0,2}",
        "view" => "play|best|rules",
        "seat" => "[12]",
        "bet" => "[1-7]|score",
        "take" => "any|[1-3](-[1-5])?(,[4-9]){0,2}",
        "stake" => "[$€£]?[0-9]([.,][0-9]{1,2})?|[0-9]{1,2}¢|1/3",
        "deck" => "[0-9]{1,2}[,; ][0-9]{1,2}",
        "bag" => "|||R:[0-3],B:[1-3]|[1-3] red and 2 blue",
        "until" | "find" | "given" => {
            "(flips|most|longest|different)(>=|=| mod 3=)[1-4]( (or|and) (HT|1|a repeat))?|every face|flips odd"
        }
        "game" => "(let n = [1-3]\n)?find (d6|n|dye|max\\(d4, 2\\))( > 2)?[.)]?",
        "example" => "hats?|CUBE",
        "progress" => "1\\.\\.8422232[56]",
        "day" => "2027-0[1-9]-[0-2][1-9]",
        "stop" => "rule|best",
        "coins" => "shared|OWN|turns",
        "ties" => "draw|restart|continue",
        "last" => "wins|loses",
        "opponent" => "perfect|medium|easy|human|link",
        "first" => "you|opponent",
        "mode" => "explore|house|play|practice",
        "picks" => "first|second",
        "hints" | "spoilers" | "stopped" => "on|off",
        "vary" => {
            "||||||||||||(source|heaps|flips|players|deck|n)(\\.[12])?:[01](\\.5)?\\.\\.[2-9](:0\\.5)?"
        }
        "embed" => "on|off|puzzle|projector",
        "lesson" => "penney|nim",
        "sheet" => "race|replies|nim-exit",
        "tally" => "[0-9]{1,2}[-,;\t ][0-9]([,\n][0-9]-[0-9]){0,2}",
        _ => "[0-9]|[0-9]{1,3}",
    }
}

const ANY_TEXT: &str = "\\PC{0,12}|[-+0-9dxHT%:/.,; ]{0,30}|[0-9]{9,24}([-,dx/][0-9]{9,24})?";

const SPOKEN_TEXT: &str = "((H|TH|heads|six|sixes|two|a|0|1|7|60|000|vs|or|and|then|to|in a row|or more|\
    kh|drop|max|times|alike|under|hundred|up to|x|dice|sided|d6|coin|tails|million|red|é|[-^²%/=:,.()\\[\\]{}\"]) ?){1,6}";

fn check_links<S: Settings + Debug>(tested: &Tested) {
    let page = tested.page;
    let check = |draft: Draft| {
        let checked = page.check(&draft);
        let trouble = checked.as_ref().map_or_else(Some, |checked| checked.warning.as_ref());
        for fix in trouble.iter().flat_map(|trouble| &trouble.fixes) {
            let link = fix.draft.link();
            prop_assert_eq!(page.check(&Draft::parse(&link)).err(), None, "{}", link);
        }
        let checked = match checked {
            Ok(checked) => checked,
            Err(refusal) => {
                let is_written = S::WRITTEN.is_some_and(|key| draft.given(key).is_some());
                prop_assert!(is_written || !refusal.fixes.is_empty());
                return Ok(false);
            }
        };

        let reread = Draft::parse(&checked.canonical.link());
        prop_assert_eq!(S::read(&reread), S::read(&draft));
        prop_assert_eq!(page.check(&reread), Ok(checked.clone()));
        prop_assert!(page.check(&checked.fresh).is_ok());
        let mut spelled = reread.clone();
        S::read(&reread).unwrap().spell_out(&mut spelled);
        prop_assert_eq!(S::read(&spelled), S::read(&reread));
        Ok(true)
    };
    let likely: fn(&str) -> String = |key| likely_text(key).to_owned();
    let any: fn(&str) -> String = |key| format!("{}|{ANY_TEXT}", likely_text(key));
    let spoken: fn(&str) -> String = |key| format!("{}|{SPOKEN_TEXT}", likely_text(key));
    let drafts = Union::new([likely, any, spoken].map(|form| tested.drafts(S::KEYS, form)));
    // Each reading of rules checks a whole game.
    let (cases, floor) = if S::PATH == "rules" { (120, 8) } else { (1_500, 120) };
    run_with_floor(cases, floor, &drafts, check);
}

fn page_of(draft: &Draft) -> Page {
    TESTED.iter().find(|tested| tested.page.path == draft.path()).unwrap().page
}

#[test]
fn no_text_panics_every_fix_is_accepted_and_a_link_reads_back_the_same() {
    for tested in TESTED {
        (tested.check_links)(tested);
    }
}

/// The browser tests take their pages from these.
#[test]
fn every_page_has_a_showcase_and_a_mistake() {
    for tested in TESTED {
        let (showcases, mistakes) = (tested.examples("showcase"), tested.examples("mistake"));
        assert!(!showcases.is_empty() && !mistakes.is_empty(), "#/{}", tested.page.path);
        for link in showcases {
            assert_eq!((Draft::parse(link).path(), answers(link).err()), (tested.page.path, None));
        }
        for link in mistakes {
            assert!(answers(link).is_err(), "{link}");
        }
    }
}

fn fixes_for(link: &str) -> Vec<(String, String)> {
    let draft = Draft::parse(link);
    let trouble = page_of(&draft).check(&draft).map_or_else(Some, |checked| checked.warning);
    trouble.unwrap().fixes.into_iter().map(|fix| (fix.label, fix.draft.link())).collect()
}

#[test]
fn a_fix_says_what_it_does_and_keeps_the_rest() {
    for (link, label, fixed) in [
        ("race?source=cube&coins=own", "Reset source", "race?coins=own"),
        ("race?players=10 heads", "10 heads in a row", "race?players=HHHHHHHHHH"),
        ("race?source=coin:60&ties=x", "Use 60%, and reset ties", "race?source=coin:60%25"),
        ("race?tosses=TTxH", "Keep the other flips", "race?tosses=TTH"),
        ("race?coins=own&coins=shared", "Use shared", "race?coins=shared"),
        (
            "race?players=HHT,H&mode=house&picks=second",
            "Use HHH",
            "race?players=HHT,HHH&mode=house&picks=second",
        ),
        (
            "streak?patterns=7-11&flips=1&source=2d6",
            "7 or 11",
            "streak?patterns=7,11&flips=1&source=2d6",
        ),
        (
            "streak?patterns=2-9&flips=1&source=2d6",
            "2 to 9",
            "streak?patterns=2,3,4,5,6,7,8,9&flips=1&source=2d6",
        ),
        ("streak?flips=1 million", "Use 10,000", "streak?flips=10000"),
        ("nim?heaps=3,1,000", "Use 3,1000", "nim?heaps=3,1000"),
        ("nim?heaps=3,1,000", "Use 3,1,0", "nim?heaps=3,1,0"),
        ("nim?heaps=2,147,483,647", "One heap of 2,147,483,647", "nim?heaps=2147483647"),
        ("race?players=heads, heads, tails", "One pattern: HHT", "race?players=HHT"),
        ("nim?heaps=3xd6", "Roll 3xd6 for the heaps", "nim?dice=3xd6"),
        ("nim?moves=1-2,1-2", "Play on from the move before", "nim?moves=1-2"),
        ("dice-nim?heaps=2 d6", "A heap from each die: 2xd6", "dice-nim?heaps=2xd6"),
        ("dice-nim?stake=$1,000", "Use 1000", "dice-nim?stake=$1000"),
        (
            "ask?source=3 red and 2 green&flips=2",
            "No: they stay out",
            "ask?flips=2&bag=RED:3,GREEN:2",
        ),
        (
            "ask?flips=9&find=HH before T",
            "Ask it that way",
            "ask?flips=9&find=HH&until=(HH)%20or%20(T)",
        ),
        (
            "ask?until=last=first",
            "Begin from the second flip",
            "ask?source=coin&until=flips%3E1%20and%20(last=first)",
        ),
        ("duel?players=4d6 d1", "Keep the highest 3: 4d6kh3", "duel?players=4d6kh3"),
        ("duel?players=7,4d6 d1", "Separate players: 4d6,d1", "duel?players=7,4d6,d1"),
        (
            "duel?players=best of 2d6, d12",
            "Separate players: 2d6kh1,d12",
            "duel?players=2d6kh1,d12",
        ),
        ("duel?players=sum of d6 and d8 vs 7", "Their sum: d6+d8", "duel?players=d6+d8%20vs%207"),
        ("duel?players=5d10>7", "The total is over 7: 5d10 vs 7", "duel?players=5d10,7"),
        ("duel?players=5d4>3", "Count the dice that show 4 or more", "duel?players=5d4cs%3E=4"),
        ("duel?players=1d100<=45", "d100 is at most 45: 46 vs d100", "duel?players=46,d100"),
        ("duel?players=1-6", "1 to 6, all equally likely: d6", "duel?players=d6"),
        ("duel?players=3-18 vs 7", "The sum of 3 dice: 3d6", "duel?players=3d6,7"),
        ("duel?players=4d[4,6]", "Every face from 4 to 6", "duel?players=4d%7B4,5,6%7D"),
        ("duel?players=d1,000", "Use d1000", "duel?players=d1000"),
        ("dice-nim?heaps=4d6", "A heap from each die: 4xd6", "dice-nim?heaps=4xd6"),
        (
            "dice-nim?take=at most half",
            "Let the last move lose",
            "dice-nim?heaps=3xd6&take=half&last=loses",
        ),
        ("dice-nim?stake=1.000", "Use 1000", "dice-nim?stake=1000"),
        ("dice-nim?stake=€2.500", "Use €2.5", "dice-nim?stake=%E2%82%AC2.5"),
        ("dice-nim?stake=1.125", "Use 1125", "dice-nim?heaps=3xd6&stake=1125"),
        ("nim?take=1,3,5...", "Leave out the dots", "nim?take=1,3,5"),
        ("ask?until=H?", "Use H?", "ask?until=H?&"),
        ("ask?until=H?", "Use H", "ask?until=H"),
        ("cards?deck=52 cards", "26 red and 26 black", "cards?deck=26,26"),
    ] {
        let fixes = fixes_for(&format!("#/{link}"));
        assert!(fixes.contains(&(label.to_owned(), format!("#/{fixed}"))), "{link}: {fixes:?}");
    }
}

#[test]
fn a_spelling_that_gets_a_warning_stays_in_the_link() {
    for link in ["#/duel?players=3-18", "#/duel?players=4d[4,8]&", "#/race?players=1&source=d66"] {
        let draft = Draft::parse(link);
        let checked = page_of(&draft).check(&draft).unwrap();
        assert!(checked.warning.is_some_and(|warning| !warning.fixes.is_empty()), "{link}");
        assert_eq!(checked.canonical, draft);
    }
}

#[test]
fn a_long_question_is_named_in_full() {
    let players = ["d{1,2,3,4,5,6,7,8,9,10,11,12}"; 8].join(",");
    let draft = Draft::parse(&format!("#/duel?players={players}"));
    assert_eq!(page_of(&draft).check(&draft).unwrap().subject.replace(" vs ", ","), players);
}

#[test]
fn what_cannot_be_seen_stays_out_of_titles_and_files() {
    let draft = Draft::parse("#/race?players=A\u{FFFF}&source=A\u{FFFF}:1,\u{202E}B\u{9F}:1");
    let checked = page_of(&draft).check(&draft).unwrap();
    assert_eq!(checked.subject, "A on A:1,B:1");
}

#[test]
fn no_two_jobs_share_a_name() {
    for handler in handlers() {
        assert_eq!(
            handlers().filter(|other| other.name == handler.name).count(),
            1,
            "{}",
            handler.name
        );
    }
}

/// The estimates that a worker sends, and then the output.
fn served<O: DeserializeOwned>(request: &Request<O>) -> (Vec<String>, O) {
    let (mut estimates, mut output) = (Vec::new(), None);
    let mut hear = |reply: Vec<u8>| match decode(&reply).filter(|_| output.is_none()).unwrap() {
        Reply::Estimate(sentence) => estimates.push(sentence.to_owned()),
        Reply::Output(bytes) => output = decode(bytes),
        Reply::Progress(_) => {}
    };
    serve(&request.bytes, &mut hear).unwrap();
    (estimates, output.unwrap())
}

#[test]
fn a_costly_headline_comes_after_an_estimate_that_is_near_it() {
    fn read<S: Settings>(query: &str) -> S {
        S::read(&Draft::parse(&format!("#/?{query}"))).unwrap()
    }
    let long_race = "players=HTHHHH,HHTHHH,HHHTHH,HHHHHH&coins=own&source=coin:1/4";
    let bet: dice_nim::DiceNimSettings = read("heaps=100d99,100d98,100d97,100d96&take=1-3");
    for request in [
        race::SUMMARY.of(read::<race::RaceSettings>(long_race).race),
        race::SUMMARY
            .of(read::<race::RaceSettings>("players=HTH,HHT,HTT,THH,HH,TT,THHT&coins=own").race),
        score::SUMMARY.of(read("players=HH,HT&flips=800&source=coin:0.51")),
        streak::SUMMARY.of(read("patterns=HHHHHHHHHHHH&flips=8000&source=coin:0.501")),
        dice_nim::SUMMARY.of((bet.bet, bet.stake)),
        duel::SUMMARY.of(read::<duel::DuelSettings>("players=500d13,499d13&ties=restart").duel),
        ask::SUMMARY.of(read::<ask::AskSettings>("flips=700&find=heads>350 and HHHHHHHH").question),
    ] {
        let (estimates, summary) = served(&request);
        let exact =
            summary.outcomes.iter().map(|outcome| 100.0 * outcome.chance.as_ref().unwrap().float());
        let [estimate] = &estimates[..] else { panic!("{}: {estimates:?}", summary.sentence) };
        let percent: f64 =
            estimate.split(' ').find_map(|word| word.strip_suffix('%')).unwrap().parse().unwrap();
        assert!(
            exact.into_iter().any(|exact| (exact - percent).abs() < 5.0),
            "{estimate}, {}",
            summary.sentence
        );
    }
}

#[test]
fn a_job_gives_the_same_output_over_the_wire() {
    let request = score::SUMMARY.of(Settings::read(&Draft::default()).unwrap());
    assert_eq!(served(&request), (Vec::new(), request.try_on_the_page().unwrap()));
    assert_eq!(serve(&Job::<(), ()>::declare("no such job").of(()).bytes, &mut drop), None);
}

#[test]
fn the_first_answer_needs_no_worker() {
    fn usual<G: Settings>() -> G {
        G::read(&Draft::new(G::PATH)).unwrap()
    }
    assert!(streak::SUMMARY.of(usual()).try_on_the_page().is_some());
    assert!(score::SUMMARY.of(usual()).try_on_the_page().is_some());
    let is_bet_tried = |heaps: &str| {
        let draft = Draft::parse(&format!("#/dice-nim?heaps={heaps}"));
        let settings = dice_nim::DiceNimSettings::read(&draft).unwrap();
        dice_nim::SUMMARY.of((settings.bet, settings.stake)).try_on_the_page().is_some()
    };
    assert_eq!(["3xd6", "20x10d20", "100x10d1000"].map(is_bet_tried), [true, true, false]);
    assert!(cards::SUMMARY.of(usual()).try_on_the_page().is_some());
}
