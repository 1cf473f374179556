use proptest::prelude::*;

use super::states::whole;
use super::waits::{fibonacci_sums, terms};
use super::*;
use crate::engine::Value;
use crate::exact::{Fraction, fraction};
use crate::games::race::Ties;
use crate::pages::race::WRITERS;
use crate::pages::race::explain::tests::{any_race, race};
use crate::present::document::{answers_in, words};
use crate::present::markup::Markup;
use crate::testing::seeded;

#[test]
fn the_diagram_calls_out_where_a_player_cannot_lose() {
    let said = words(&states(&race("HTH,HHT")));
    assert!(said.contains("HHT’s chance to win from there. From HH, HHT cannot lose."), "{said}");
    let said = words(&states(&race("HH,HH&ties=continue")));
    assert!(said.contains("From the very start, the game can never end."), "{said}");
}

#[test]
fn small_diagrams_have_no_collisions() {
    let own =
        ["HT,HH", "HH,TT&ties=draw", "H,TH&ties=continue"].map(|link| format!("{link}&coins=own"));
    let shared = ["HTH,HHT", "HHH,THH", "THTH,HTHH", "HHT,HTT,TTH,THH", "HTHT", "66,56&source=d6"];
    for link in own.iter().map(String::as_str).chain(shared) {
        let diagram = whole(&RaceStates::new(&race(link)).unwrap());
        assert!(diagram.draw_if_clear().is_some(), "{link}");
    }
}

#[test]
fn own_coins_have_the_known_solution_and_formulas() {
    let said = words(&whole_working(&race("HT,HH&coins=own")));
    for fact in [
        "x_0,0 = 5/8",
        "x_0,1 = 3/8",
        "x_1,0 = 7/8",
        "x_1,1 = 5/8",
        "HT it is\n(n−1)/2^n",
        "it is\nF_(n−1)/2^n",
        "come to 65/121 for HT. The like sum for HH is 39/121, and a tie has the 17/121",
        "65/121/(65/121+39/121)=5/8",
    ] {
        assert!(said.contains(fact), "{fact} in {said}");
    }
    assert!(!words(&whole_working(&race("HT,HH&coins=own&source=coin:1/3"))).contains("2^n"));
}

#[test]
fn a_pattern_alone_has_equations_for_its_wait() {
    let said = words(&equations(&race("HH")));
    assert!(said.contains("x_H=1+1/2x_start") && said.contains("x_start = 6, x_H = 4"), "{said}");
}

#[test]
fn conway_gives_the_odds() {
    let said = words(&conway(&race("HHH,THH")));
    assert!(
        said.contains("(7−0)/(4−3)") && said.contains("7 to 1, and the chance is 7/8"),
        "{said}"
    );
}

#[test]
fn the_classic_races_are_explained_in_their_own_terms() {
    for (link, facts) in [
        (
            "HTH,HHT",
            &[
                "Once HH comes up, HHT cannot lose: another H costs nothing, and the first T finishes it.",
                "HTH is never safe",
                "1/2 out of their 3/4, a share of 2/3",
            ][..],
        ),
        (
            "HHH,THH",
            &["only if the game opens with it.", "1/2 × 1/2 × 1/2 = 1/8, which leaves 7/8"],
        ),
        ("HHT,THH", &["only if the game opens with HH.", "1/2 × 1/2 = 1/4, which leaves 3/4"]),
        (
            "HT,HH&coins=own",
            &[
                "HT has H and misses, it still holds H.",
                "HH has H and misses, it starts again",
                "4 for HT and 6 for HH",
            ],
        ),
        (
            "H,H&coins=turns",
            &["only their turns", "chance 1/3, and by going first also takes the 1/3"],
        ),
        ("H,H,H&coins=turns", &["With chance 4/7 several would finish in the same round"]),
        (
            "HHH,TT&coins=own",
            &["TT has chance 1/4", "TT has T and misses", "HHH has HH and misses", "6 for TT"],
        ),
        ("HHH,HHT", &["Both need HH first", "each have chance 1/8"]),
        ("HHH,HTH", &["HHH has HH and misses, it starts again, while HTH already has HT."]),
        ("HHT,THH&source=coin:0.8", &["opens with HH, but that has chance 16/25."]),
        ("HT,HH&coins=own&source=coin:0.9", &["HH has chance 81/100 and HT has 9/100"]),
        ("123,321,222&source=d6", &["“222”"]),
        ("HHH&source=coin:1", &["Nothing but H ever comes up."]),
        ("HTH,HT", &["HT sits inside HTH"]),
        ("HHT,TTH", &["Swap H and T"]),
        ("HHH", &["8 + 4 + 2 = 14"]),
        ("ABRACADABRA&source=letters", &["26¹¹ + 26⁴ + 26 = 3,670,344,487,444,778"]),
        ("HH&source=coin:2/3", &["9/4 + 3/2 = 3.75"]),
    ] {
        let said = words(&why(&race(link)));
        assert!(facts.iter().all(|fact| said.contains(fact)), "{said}");
    }
}

#[test]
fn the_favourites_weakness_is_never_told_without_the_underdogs() {
    let patterns = ["H", "T", "HH", "HT", "TT", "HHH", "HHT", "HTH", "HTT", "THH", "TTT", "HTHH"];
    for rules in ["", "&coins=own", "&coins=turns", "&coins=own&source=coin:0.9"] {
        for (first, second) in
            patterns.iter().flat_map(|first| patterns.map(|second| (first, second)))
        {
            let race = race(&format!("{first},{second}{rules}"));
            let (wins, said) = (race.odds().unwrap().wins, words(&why(&race)));
            let [favourite, underdog] =
                if wins[0] > wins[1] { [*first, second] } else { [second, *first] };
            let falls = |sentence: &str| {
                sentence.starts_with(&format!("When {favourite} "))
                    && sentence.contains("starts again")
            };
            let is_matched = [format!("When {underdog} "), format!("{underdog} is never safe")]
                .iter()
                .any(|words| said.contains(words));
            assert!(wins[0] == wins[1] || is_matched || !said.split(". ").any(falls), "{said}");
        }
    }
}

#[test]
fn a_pattern_spoilt_by_a_third_is_no_paradox() {
    let is_paradox = |link| words(&why(&race(link))).contains("A paradox");
    assert!(is_paradox("THTH,HTHH") && is_paradox("THTH,HTHH,TTTTTTTT"));
    assert!(!is_paradox("HH,TH,T&ties=continue"));
}

#[test]
fn the_sums_by_hand_are_the_solvers_and_those_of_the_series() {
    let round = race("HT,HH&coins=own&ties=draw").odds().unwrap();
    let [plain, weighted, tie, loss] = fibonacci_sums();
    assert_eq!([&tie, &loss], [&round.tie, &round.wins[1]]);
    let fibonacci = std::iter::successors(Some((0u64, 1)), |&(a, b)| Some((b, a + b)));
    let series = (0..30).zip(fibonacci).map(|(n, (f, _))| (n, fraction(f, 4u64.pow(n))));
    let is_near = |sum: Fraction, whole| sum < whole && whole - sum < fraction(1, 1 << 30);
    assert!(is_near(series.clone().map(|(_, term)| term).sum(), plain));
    assert!(is_near(series.map(|(n, term)| term * fraction(n, 1)).sum(), weighted));
}

#[test]
fn the_copied_working_has_the_answer_and_every_step() {
    let working = whole_working(&race("HTH,HHT"));
    for markup in [Markup::Markdown, Markup::Latex] {
        let written = markup.write(&working);
        for part in [r"\textrm{P(HHT)} = \frac{2}{3}", r"x_{\textrm{HH}} = 1", "Conway’s method"]
        {
            assert!(written.contains(part), "{part} in {written}");
        }
    }
}

/// The terms so far fall short of the answer by no more than the chance that both still wait.
fn check_second_route(race: &Race) {
    let win = Race { ties: Ties::Draw, ..race.clone() }.odds().unwrap().wins.swap_remove(0);
    let (own, rival) = (terms(race, 0, 40), terms(race, 1, 40));
    let sum: Fraction = own.iter().map(|[finishes, waiting]| finishes * waiting).sum();
    assert!(sum <= win && win - sum <= &own[39][1] * &rival[39][1]);
}

fn shows(blocks: &[Block], exact: &str) -> bool {
    answers_in(blocks).iter().any(|answer| answer.value.to_string() == exact)
}

fn check(race: &Race) {
    let odds = race.odds().unwrap();
    assert!(!states(race).is_empty());
    let best = odds.wins.iter().max().unwrap().to_string();
    if has_equations(race) {
        assert!(race.players() == 1 || shows(&equations(race), &best));
        let RaceStates { explainer, unknown, .. } = RaceStates::new(race).unwrap();
        explainer.check_substitution(&unknown);
    }
    if has_second_route(race) {
        assert!(shows(&second_route(race), &best));
        check_second_route(race);
    }
    let conway = conway(race);
    assert!(race.conway().is_none() || shows(&conway, &odds.wins[1].to_string()));
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_working_arrives_at_the_answer(race in any_race()) {
        check(&race);
    }

    #[test]
    fn any_race_gets_two_or_three_sentences_and_only_methods_with_something_to_say(race in any_race()) {
        prop_assert!((2..=3).contains(&plain::sentences(&race).len()));
        for (section, write) in WRITERS.iter().filter(|(section, _)| (section.applies)(&race)) {
            prop_assert!(!write(&race).blocks.is_empty(), "{}", section.name);
        }
    }

    #[test]
    fn the_overlaps_add_up_to_the_solvers_wait(race in any_race()) {
        let alone = Race { patterns: race.patterns[..1].to_vec(), ..race };
        let (own, source) = (&alone.patterns[0], &alone.source);
        if own.is_possible(source) {
            let worths = own.overlaps().map(|length| source.chance_of_run(&own[..length]).recip());
            prop_assert_eq!(Value::from(worths.sum::<Fraction>()), alone.odds().unwrap().length);
        }
    }
}
