//! What a state remembers, in words.

use num_traits::{One, Signed};

use crate::chance::Symbol;
use crate::exact::Fraction;
use crate::games::ask::{
    Measure, Memory, Number, Operator, PatternMatcher, Question, Register, Rules, SymbolCounts,
    Tracker,
};
use crate::link::values::grouped;
use crate::pages::ask::language::{English, Writer};
use crate::present::words::listed;

/// What a register holds, as the language would say it.
fn meaning(register: &Register) -> Number {
    let term = |factor: &Fraction, measure: &Measure| {
        let measure = Number::from(measure.clone());
        if factor.is_one() {
            measure
        } else {
            Number::Constant(factor.clone()).binary(Operator::Multiply, measure)
        }
    };
    let sum = register.meaning.iter().fold(None, |sum: Option<Number>, (factor, measure)| {
        Some(match sum {
            None => term(factor, measure),
            Some(sum) if factor.is_negative() => {
                sum.binary(Operator::Subtract, term(&-factor, measure))
            }
            Some(sum) => sum.binary(Operator::Add, term(factor, measure)),
        })
    });
    sum.unwrap_or(Number::whole(0))
}

/// Each thing that the rules keep of the draws.
pub fn remembered(question: &Question, rules: &Rules) -> Vec<String> {
    let (english, tracked) = (English::new(&question.supply), &rules.tracked);
    let (draw, face) = (english.nouns.draw, english.nouns.face);
    let register = |register: &Register| {
        let (what, kept) = (english.number(&meaning(register)), register.resolution);
        match register.tracker {
            _ if kept.is_only_remainder() => {
                format!("the remainder when {what} is divided by {}", grouped(kept.modulus))
            }
            Tracker::RisingSum(_) | Tracker::Run(_) | Tracker::Longest(_)
                if kept.top < i64::MAX && kept.modulus == 1 =>
            {
                format!("{what}, as far as {}", grouped(kept.top.max(0)))
            }
            _ => what,
        }
    };
    let matcher = |PatternMatcher { template, is_lasting, .. }: &PatternMatcher| match template
        .len()
    {
        1 => format!("whether {} has come up", english.pattern(template)),
        _ if *is_lasting => format!(
            "how much of {} is in place, until it has come up",
            Writer::new(&question.supply).pattern(template)
        ),
        _ => format!("how much of {} is in place", Writer::new(&question.supply).pattern(template)),
    };
    let symbol_counts = tracked.symbol_counts.is_taken().then(|| {
        match (tracked.symbol_counts.cap(), rules.sorts()) {
            (1, true) if question.supply.source().is_uniform() && rules.classes() == 1 => {
                format!("how many different {} have come up, and not which", face.many)
            }
            (1, _) => format!("which {} have come up", face.many),
            (_, true) => format!(
                "how often each {face} has come up, with {} that are alike not told apart",
                face.many
            ),
            (_, false) => format!("how often each {face} has come up"),
        }
    });
    let others = [
        (tracked.keeps_first, format!("the first {draw}")),
        (tracked.keeps_last, format!("the last {draw}")),
        (question.supply.is_bag(), "what is left in the bag".to_owned()),
        (
            rules.clock.is_some() && !question.supply.is_bag(),
            format!("how many {} are left", draw.many),
        ),
    ];
    let watched =
        tracked.registers.iter().map(register).chain(tracked.matchers.iter().map(matcher));
    watched
        .chain(symbol_counts)
        .chain(others.into_iter().filter_map(|(is_kept, words)| is_kept.then_some(words)))
        .collect()
}

/// One state: `total 7, last 3`.
pub fn describe(question: &Question, rules: &Rules, memory: &Memory) -> String {
    let (writer, source, tracked) =
        (Writer::new(&question.supply), question.supply.source(), &rules.tracked);
    let register = |(register, &value): (&Register, &i64)| {
        let (name, kept) = (writer.number(&meaning(register)), register.resolution);
        let is_record =
            matches!(register.tracker, Tracker::Longest(_) | Tracker::Highest | Tracker::Lowest);
        match value {
            i64::MIN | i64::MAX => format!("no {name} yet"),
            _ if kept.is_only_remainder() => format!("{name} mod {} = {value}", kept.modulus),
            _ if value >= kept.top && !matches!(register.tracker, Tracker::Sum(_)) => {
                match kept.modulus {
                    1 => format!("{name} ≥ {value}"),
                    step => format!("{name} = {value}, {}, …", value + step),
                }
            }
            _ if value <= kept.bottom && is_record => format!("{name} ≤ {value}"),
            _ => format!("{name} = {value}"),
        }
    };
    let matcher = |(matcher, &progress): (&PatternMatcher, &u128)| {
        let pattern = writer.pattern(&matcher.template);
        let lengths: Vec<String> = (0..matcher.template.len())
            .filter(|bit| progress >> bit & 1 == 1)
            .map(|bit| (bit + 1).to_string())
            .collect();
        match &lengths[..] {
            _ if matcher.has_matched(progress) => format!("{pattern} seen"),
            [] if matcher.template.len() == 1 => format!("no {pattern} yet"),
            [] => format!("none of {pattern}"),
            // With no wildcard, the longest beginning implies the others.
            [.., longest] if !matcher.template.contains(&None) => format!("{longest} of {pattern}"),
            _ => format!("{} of {pattern}", listed(&lengths)),
        }
    };
    let by_symbol = |amounts: Vec<u64>| {
        let named = amounts.iter().enumerate().filter(|&(_, &amount)| amount > 0);
        named
            .map(|(index, amount)| format!("{}×{amount}", source.name(Symbol::new(index))))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let symbol_counts =
        tracked.symbol_counts.is_taken().then(|| match SymbolCounts::different(&memory.counts) {
            different
                if different == 0 || tracked.symbol_counts.cap() == 1 && rules.classes() == 1 =>
            {
                format!("{different} different")
            }
            _ => format!(
                "counts like {}",
                by_symbol(memory.counts.iter().map(|&count| count.into()).collect())
            ),
        });
    let draws = [("first", memory.first), ("last", memory.last)];
    let draws = draws.into_iter().filter_map(|(which, symbol)| {
        Some(format!(
            "{which} {}{}",
            if rules.sorts() { "like " } else { "" },
            source.name(symbol?)
        ))
    });
    let time = match rules.clock {
        Some(_) if question.supply.is_bag() => {
            Some(format!("left {}", by_symbol(memory.left.clone())))
        }
        clock => clock.map(|limit| format!("{} to go", limit - memory.clock)),
    };
    let watched = tracked
        .registers
        .iter()
        .zip(&memory.registers)
        .map(register)
        .chain(tracked.matchers.iter().zip(&memory.progress).map(matcher));
    let parts: Vec<String> = watched.chain(symbol_counts).chain(draws).chain(time).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}
