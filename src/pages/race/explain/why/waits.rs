//! How long a pattern waits by itself: on average, flip by flip, and beside a rival’s wait.

use std::iter;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::exact::{Fraction, fraction};
use crate::games::race::{Race, Ties, first_finishes, mean_wait};
use crate::pages::race::explain::{favourite, names, pattern};
use crate::present::document::{Answer, Block, Math, Span, Table, Text, text};
use crate::present::number::{is_short, superscript};
use crate::present::words::{Vocabulary, capitalised};

/// One over the chance of a player's first `length` symbols.
pub(super) fn worth(race: &Race, player: usize, length: usize) -> Fraction {
    race.source.chance_of_run(&race.patterns[player][..length]).recip()
}

/// `8 + 4 + 2 = 14`, `26¹¹ + 26⁴ + 26 = …`, or just `wait` where a sum would not help.
pub fn as_sum(race: &Race, player: usize, wait: Answer) -> Text {
    const MOST_TERMS: usize = 8;
    let Race { patterns, source, .. } = race;
    let lengths: Vec<usize> = patterns[player].overlaps().collect();
    if lengths.len() == 1 || !patterns[player].is_possible(source) {
        return wait.into();
    }
    let largest = worth(race, player, lengths[0]);
    let uses_powers = source.is_uniform() && largest > fraction(1_024, 1);
    if !uses_powers && !lengths.iter().all(|&length| is_short(&worth(race, player, length))) {
        return wait.into();
    }
    let term = |&length: &usize| match length {
        2.. if uses_powers => format!("{}{}", source.size(), superscript((length as u8).into())),
        _ => worth(race, player, length).to_string(),
    };
    let mut terms: Vec<String> = lengths.iter().map(term).collect();
    if terms.len() > MOST_TERMS {
        terms.splice(3..terms.len() - 1, ["⋯".to_owned()]);
    }
    let joint = if wait.is_marked() { " " } else { " = " };
    text!("{terms}{joint}{wait}", terms = terms.join(" + "), wait)
}

/// The gamblers' argument, for a lone pattern that can appear.
pub fn by_gamblers(race: &Race) -> Vec<Block> {
    let (own, flip) = (&race.patterns[0], Vocabulary::of(&race.source).flip);
    let row = |length: usize| {
        vec![
            Span::pattern(&own[..length], &race.source).into(),
            Answer::chance(&worth(race, 0, length).recip()).into(),
            Answer::quantity(&worth(race, 0, length)).into(),
        ]
    };
    let (rows, columns) = (own.overlaps().map(row).collect(), ["Has seen", "Chance", "Holds"]);
    let wait = Answer::quantity(&mean_wait(own, &race.source));
    vec![
        Block::Paragraph(text!(
            "Before each {flip}, a new gambler stakes one chip that {own} starts now, and lets it \
             ride from symbol to symbol at fair odds. One miss loses everything.",
            own = pattern(race, 0)
        )),
        Block::Paragraph(text!(
            "When the pattern appears, the only gamblers left are those who have seen an end of \
             it that also begins it. Each holds one over the chance of that run."
        )),
        Block::Table(Table::new("The gamblers who are left", &columns, rows).without_download()),
        Block::Paragraph(text!(
            "The bets are fair, so on average they hold as many chips as were staked, which is \
             one for each {flip}. So the mean wait is {sum}.",
            sum = as_sum(race, 0, wait)
        )),
    ]
}

/// A formula is stated only if it gives the computed chances for this many flips.
const CHECKED: usize = 32;

/// When each pattern, on a stream of its own, first appears.
pub fn first_finish(race: &Race) -> Vec<Block> {
    const ROWS: usize = 8;
    let Race { patterns, source, .. } = race;
    let flip = Vocabulary::of(source).flip;
    let first = patterns.iter().map(|pattern| pattern.len()).min().unwrap_or(1);
    let flips = CHECKED.max(first + ROWS);
    let chances: Vec<_> =
        patterns.iter().map(|pattern| first_finishes(pattern, source, flips)).collect();

    let lead = text!(
        "Each pattern has its own chance of first appearing on {flip} {n}, whatever any rival \
         does.",
        n = Math::name("n")
    );
    let mut blocks = vec![Block::Paragraph(lead)];
    for (player, (pattern, chances)) in patterns.iter().zip(&chances).enumerate() {
        if !patterns[..player].contains(pattern) {
            blocks.extend(closed_form(Span::pattern(pattern, source), chances));
        }
    }
    let row = |n: usize| {
        let cells = chances
            .iter()
            .map(|chances| Text::from(out_of_all(&chances[n - 1], source.total(), n)));
        iter::once(Text::from(n.to_string())).chain(cells).collect()
    };
    let columns = names(race).all().to_vec();
    let table = Table {
        title: format!("The chance of first finishing on each {flip}"),
        name: Some("finishes".to_owned()),
        columns: iter::once(format!("{} n", capitalised(flip.one))).chain(columns).collect(),
        rows: (first..first + ROWS).map(row).collect(),
        downloads: true,
        ..Table::default()
    };
    blocks.push(Block::Table(table));
    blocks
}

/// Small chances are not reduced, so that the run of their numerators shows.
fn out_of_all(chance: &Fraction, total: u64, flips: usize) -> Answer {
    match total.checked_pow(flips as u32) {
        Some(all @ 2..100_000) => {
            Answer::custom(chance, format!("{}/{all}", chance * BigInt::from(all)))
        }
        _ => Answer::chance(chance),
    }
}

fn closed_form(pattern: Span, chances: &[Fraction]) -> Vec<Block> {
    let fits = |counts: &mut dyn Iterator<Item = u64>| {
        let expected = counts.zip(1..=CHECKED).map(|(count, n)| fraction(count, 1u64 << n));
        expected.eq(chances[..CHECKED].iter().cloned())
    };
    let n_less_one = Math::Row(vec![Math::name("n"), Math::Operator('−'), Math::number(1)]);
    let all = Math::number(2).power(Math::name("n"));
    let mut fibonacci =
        iter::successors(Some((0, 1)), |&(a, b)| Some((b, a + b))).map(|pair| pair.0);
    let (lead, count) = if fits(&mut (0..)) {
        (text!("For {pattern} it is", pattern), n_less_one)
    } else if fits(&mut fibonacci) {
        let lead = text!(
            "For {pattern}, with the Fibonacci numbers 0, 1, 1, 2, 3, 5, … on top, it is",
            pattern
        );
        (lead, Math::name("F").subscript(n_less_one))
    } else {
        return Vec::new();
    };
    vec![Block::Paragraph(lead), Block::Formula(count.over(all))]
}

/// Whether [`second_route`] applies: two players, each on a stream of their own.
pub fn has_second_route(race: &Race) -> bool {
    let is_open =
        race.source.total() > 1 && race.patterns.iter().all(|own| own.is_possible(&race.source));
    race.lanes() == 2 && race.ties != Ties::Continue && is_open && race.check_size().is_ok()
}

/// The odds of two players on their own coins, by a sum over the two waiting times.
pub fn second_route(race: &Race) -> Vec<Block> {
    let Ok(round) = Race { ties: Ties::Draw, ..race.clone() }.odds() else { return Vec::new() };
    let favourite = favourite(race, |player| &round.wins[player]);
    let (own, other) = (&round.wins[favourite], &round.wins[1 - favourite]);
    let names = names(race);
    let (name, rival) = (names.strong(favourite), names.strong(1 - favourite));
    let mut blocks = first_finish(race);
    let what = if race.is_in_turns() { "the game" } else { "a round" };
    blocks.push(Block::Paragraph(text!(
        "{name} wins {what} by finishing on some {flip} {n} of its own while {rival} is still waiting. The \
         two are independent, so multiply, and add up over every {n}.",
        name = name.clone(),
        flip = Vocabulary::of(&race.source).flip.one,
        n = Math::name("n"),
        rival = rival.clone()
    )));
    blocks.push(Block::Table(first_terms(race, favourite)));
    if race.is_in_turns() {
        blocks.push(Block::Paragraph(text!(
            "{second} goes second, and so has had one turn fewer whenever {first} finishes. All the \
             terms come to {own} for {name}, which leaves {other} for {rival}.",
            second = names.strong(1),
            first = names.strong(0),
            own = Answer::chance(own),
            name,
            other = Answer::chance(other),
            rival
        )));
        return blocks;
    }
    blocks.extend(riddlers_sums(race));
    blocks.push(Block::Paragraph(text!(
        "All the terms come to {own} for {name}. The like sum for {rival} is {other}, and a tie \
         has the {tie} that is left.",
        own = Answer::chance(own),
        name = name.clone(),
        rival,
        other = Answer::chance(other),
        tie = Answer::chance(&round.tie)
    )));
    if race.ties == Ties::Restart {
        let chance = own / (own + other);
        blocks.push(Block::Paragraph(text!(
            "A tied round is played again, so only the others count, and {name} wins with chance \
             {chance}.",
            name,
            chance = Answer::chance(&chance)
        )));
        if [own, other].into_iter().all(is_short) {
            let both = Math::sum([own, other].map(Math::number));
            let sides = [Math::number(own).over(both), Math::fraction(&chance)];
            blocks.push(Block::Formula(Math::equation(sides)));
        }
    }
    blocks
}

/// For each flip: the chance that a player finishes on it, and that the rival has yet to.
pub(super) fn terms(race: &Race, player: usize, flips: usize) -> Vec<[Fraction; 2]> {
    let finishes = |player: usize| first_finishes(&race.patterns[player], &race.source, flips);
    let mut waiting = Fraction::one();
    let term = |(finishes, rival_finishes)| {
        let before = waiting.clone();
        waiting -= rival_finishes;
        let goes_first = race.is_in_turns() && player == 0;
        [finishes, if goes_first { before } else { waiting.clone() }]
    };
    finishes(player).into_iter().zip(finishes(1 - player)).map(term).collect()
}

fn first_terms(race: &Race, player: usize) -> Table {
    const ROWS: usize = 6;
    let (first, mut sum) = (race.patterns[player].len(), Fraction::zero());
    let row = |(flip, [finishes, waiting]): (usize, [Fraction; 2])| -> Vec<Text> {
        sum += &finishes * &waiting;
        let [finishes, waiting] = [&finishes, &waiting].map(|chance| Answer::chance(chance).into());
        vec![flip.to_string().into(), finishes, waiting, Answer::percent(&sum).into()]
    };
    let rows = (1..).zip(terms(race, player, first + ROWS - 1)).skip(first - 1).map(row).collect();
    let [own, other] = [player, 1 - player].map(|player| Text::from(pattern(race, player)));
    let columns = ["n", &format!("{own} finishes"), &format!("{other} waits"), "Sum so far"];
    Table::new("The first terms of the sum", &columns, rows).without_download()
}

/// Σ Fₙ/4ⁿ and Σ nFₙ/4ⁿ, and from them the chances of a tie and of a win for HH against HT.
pub(super) fn fibonacci_sums() -> [Fraction; 4] {
    let x = fraction(1, 4);
    let denominator = Fraction::one() - &x - &x * &x;
    let plain = &x / &denominator;
    let weighted = &x * (Fraction::one() + &x * &x) / (&denominator * &denominator);
    let (tie, loss) = (&x * &weighted, &x * (&weighted + &plain + &plain));
    [plain, weighted, tie, loss]
}

/// On a fair coin, a pattern like HT against one like HH has sums that can be done by hand.
fn riddlers_sums(race: &Race) -> Vec<Block> {
    let is_double = |player: usize| match race.patterns[player][..] {
        [first, second] if race.source.is_fair_coin() => Some(first == second),
        _ => None,
    };
    let double = match [0, 1].map(is_double) {
        [Some(true), Some(false)] => 0,
        [Some(false), Some(true)] => 1,
        _ => return Vec::new(),
    };
    let n = |sign: char| {
        let parts = [Math::name("n"), Math::Operator(sign), Math::number(1)];
        Math::Row(parts.to_vec())
    };
    let times = |factor: Math| Math::Row(vec![Math::Operator('('), factor, Math::Operator(')')]);
    let series = |factor: Option<Math>, index: Math, total: &Fraction| {
        let numerator = factor.into_iter().chain([Math::name("F").subscript(index)]).collect();
        let term = Math::Row(numerator).over(Math::number(4).power(Math::name("n")));
        let sum = Math::Row(vec![Math::Operator('∑'), term]);
        Block::Formula(Math::equation([sum, Math::fraction(total)]))
    };
    let [plain, weighted, tie, loss] = fibonacci_sums();
    vec![
        Block::Paragraph(text!(
            "Here the sums can be done by hand. The Fibonacci numbers have the series x/(1 − x − \
             x²). At x = 1/4, that and its derivative give:"
        )),
        series(None, Math::name("n"), &plain),
        series(Some(Math::name("n")), Math::name("n"), &weighted),
        Block::Paragraph(text!(
            "{single} is still waiting in n + 1 of the {all} cases. So a tie, and a win for \
             {double}, have the chances:",
            single = pattern(race, 1 - double),
            all = Math::number(2).power(Math::name("n")),
            double = pattern(race, double)
        )),
        series(Some(times(n('−'))), n('−'), &tie),
        series(Some(times(n('+'))), n('−'), &loss),
    ]
}
