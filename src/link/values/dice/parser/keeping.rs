//! Which dice count: of a pool, or of a group.

use super::modifiers::eat_short;
use super::{check_pool, not_dice, read_number, worked_out};
use crate::chance::{Dice, Die, End, Group, Keep, Modifier, Part, Pool, Ranks, Sign, Term};
use crate::link::values::dice::{HIGHEST, LOWEST, check_dice_count};
use crate::link::{Diagnostic, Lexer, Parsed, diagnose, quoted, refuse};

/// The sum so far, which words after a pool may also be about.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub beginning: Lexer<'a>,
    pub dice: &'a Dice,
    /// That of the pool.
    pub sign: Sign,
}

/// What may follow a pool to say which of its dice count: `kh3`, `drop lowest`, `with advantage`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    Keep(End, u32),
    Drop(End, u32),
    Middle(u32),
    /// The one die with this place from the highest, counted from 1.
    Place(u32),
    /// Roll twice and keep one: advantage or disadvantage.
    Twice(End),
    /// So many are kept, or dropped, from an end that was not named.
    Unclear {
        keeps: bool,
        count: u32,
    },
    /// `d1` after a pool, which drops a die in some games and adds one in others.
    Die(u32),
}

/// The short forms, each with whether it keeps dice or drops them, and from which end.
const SHORT_FORMS: [(&str, bool, End); 5] = [
    ("kh", true, End::Highest),
    ("k", true, End::Highest),
    ("kl", true, End::Lowest),
    ("dh", false, End::Highest),
    ("dl", false, End::Lowest),
];

fn read_end(lexer: &mut Lexer) -> Option<End> {
    if lexer.eat(&HIGHEST) {
        return Some(End::Highest);
    }
    lexer.eat(&LOWEST).then_some(End::Lowest)
}

fn read_advantage(lexer: &mut Lexer) -> Option<End> {
    if lexer.eat(&["advantage", "adv"]) {
        return Some(End::Highest);
    }
    lexer.eat(&["disadvantage", "disadv", "dis"]).then_some(End::Lowest)
}

/// The lexer moves only if one is next.
pub fn read_keeping(lexer: &mut Lexer) -> Parsed<Option<Keeping>> {
    let mut ahead = *lexer;
    let keeping = any_keeping(&mut ahead)?;
    if keeping.is_some() {
        *lexer = ahead;
    }
    Ok(keeping)
}

fn any_keeping(lexer: &mut Lexer) -> Parsed<Option<Keeping>> {
    let keeping = |keeps, end, count| {
        if keeps { Keeping::Keep(end, count) } else { Keeping::Drop(end, count) }
    };
    if let Some(&(_, keeps, end)) = SHORT_FORMS.iter().find(|(form, ..)| eat_short(lexer, &[form]))
    {
        return Ok(Some(keeping(keeps, end, read_number(lexer)?.unwrap_or(1))));
    }
    if lexer.eat(&["d"]) {
        return Ok(read_number(lexer)?.map(Keeping::Die));
    }
    if lexer.eat(&["-"]) {
        return Ok(read_end(lexer).map(|end| Keeping::Drop(end, 1)));
    }
    let keeps = lexer.eat(&["keep", "take"]);
    if keeps || lexer.eat(&["drop"]) {
        let (before, end) = (read_number(lexer)?, read_end(lexer));
        let count =
            before.map_or_else(|| read_number(lexer), |count| Ok(Some(count)))?.unwrap_or(1);
        return Ok(Some(
            end.map_or(Keeping::Unclear { keeps, count }, |end| keeping(keeps, end, count)),
        ));
    }
    let is_bracketed = lexer.eat(&["("]);
    lexer.eat(&["with", "at"]);
    let twice = read_advantage(lexer).map(Keeping::Twice);
    if is_bracketed {
        lexer.eat(&[")"]);
    }
    Ok(twice)
}

/// What stands before a pool: `best 3 of`, `middle of`, `2@`, `advantage on`.
pub fn read_early_keeping(lexer: &mut Lexer) -> Parsed<Option<Keeping>> {
    let mut ahead = *lexer;
    let keeping = if let Some(end) = read_advantage(&mut ahead) {
        Keeping::Twice(end)
    } else if let Some(end) = read_end(&mut ahead) {
        Keeping::Keep(end, read_number(&mut ahead)?.unwrap_or(1))
    } else if ahead.eat(&["middle"]) {
        Keeping::Middle(read_number(&mut ahead)?.unwrap_or(1))
    } else if let Some(place) = read_number(&mut ahead)?
        && ahead.eat(&["@"])
    {
        Keeping::Place(place)
    } else {
        return Ok(None);
    };
    ahead.eat(&["of", "on"]);
    *lexer = ahead;
    Ok(Some(keeping))
}

/// Applies what is next to the pool before it, and says whether there was any.
pub fn read_pool_keeping(
    lexer: &mut Lexer,
    pool: &mut Pool,
    is_rolled: bool,
    earlier: Option<Earlier>,
) -> Parsed<bool> {
    let (start, mut ahead, unkept) = (*lexer, *lexer, pool.clone());
    // Advantage waits for the sum so far, since it may be meant for all of that.
    let Some(keeping) =
        read_keeping(&mut ahead)?.filter(|keeping| !matches!(keeping, Keeping::Twice(_)))
    else {
        return Ok(false);
    };
    *lexer = ahead;
    let applied = keeping.apply(pool, is_rolled, &|words| lexer.replacing(start, words));
    // Written apart from its pool, or of no effect there, it may be about the earlier dice too.
    let is_loose = start.is_at_a_space() || !pool.selects();
    let is_unkept = |term: &Term| matches!(&term.part, Part::Pool(pool) if !pool.selects());
    let may_be_meant = |earlier: &Earlier| {
        is_loose && !unkept.selects() && earlier.dice.terms.iter().any(is_unkept)
    };
    let (Some(earlier), Some(modifier)) = (earlier.filter(may_be_meant), keeping.modifier()) else {
        return applied.map(|()| true);
    };
    let mut all = earlier.dice.clone();
    all.add(earlier.sign, unkept.into());
    let (label, words) = if applied.is_ok() && pool.selects() {
        (format!("Only the last dice: {pool}"), modifier.to_string())
    } else {
        (format!("Leave out {}", quoted(lexer.since(start))), String::new())
    };
    Err(kept_of_several(*lexer, earlier.beginning, keeping, &all)
        .offer(&label, &lexer.replacing(start, &words)))
}

/// `d20+5 with advantage`, where there is only one pool for the words to be about.
pub fn read_late_keeping(lexer: &mut Lexer, beginning: Lexer, dice: &mut Dice) -> Parsed<()> {
    let start = *lexer;
    match (read_keeping(lexer)?, &mut dice.terms[..]) {
        (None, _) => Ok(()),
        (Some(Keeping::Unclear { .. } | Keeping::Die(_)), _) => Err(not_dice(lexer.text)),
        (Some(keeping), [Term { part: Part::Pool(pool), .. }]) => {
            keeping.apply(pool, false, &|words| lexer.replacing(start, words))
        }
        (Some(keeping), _) => Err(kept_of_several(*lexer, beginning, keeping, dice)),
    }
}

fn kept_of_several(lexer: Lexer, beginning: Lexer, keeping: Keeping, dice: &Dice) -> Diagnostic {
    let unclear = diagnose!(
        "In {}, it is not clear which dice are kept. Write that beside them, as in 2d20kh1+d4.",
        quoted(lexer.text)
    );
    let of_all = |modifier| group(vec![Dice { constant: 0, ..dice.clone() }], &[modifier]).ok();
    let Some(kept) = keeping.modifier().and_then(of_all) else { return unclear };
    let all = Dice { constant: dice.constant, ..kept }.to_string();
    unclear.offer(&format!("Among all the dice: {all}"), &lexer.replacing(beginning, &all))
}

/// What follows some rolls in braces.
pub fn read_group_keeping(lexer: &mut Lexer, rolls: Vec<Dice>) -> Parsed<Dice> {
    let mut modifiers = Vec::new();
    while let Some(keeping) = read_keeping(lexer)? {
        modifiers.push(keeping.modifier().ok_or_else(|| not_dice(lexer.text))?);
    }
    group(rolls, &modifiers)
}

/// Some of several totals, or of one roll's dice, in the simplest form.
fn group(rolls: Vec<Dice>, modifiers: &[Modifier]) -> Parsed<Dice> {
    let is_choosable = |term: &Term| {
        term.sign == Sign::Plus
            && matches!(&term.part, Part::Pool(pool) if !pool.selects() && !pool.grows())
    };
    if let ([only], [_, ..]) = (&rolls[..], modifiers)
        && (only.constant != 0 || !only.terms.iter().all(is_choosable))
    {
        refuse!(
            "To keep some of unlike dice, add up just those, as in {{4d6+3d8}}kh1+2. They may explode only with !!."
        );
    }
    let mut group = Group { rolls, modifiers: Vec::new() };
    for &modifier in modifiers {
        check_enough(
            &quoted(&Part::Group(group.clone()).to_string()),
            group.ranks().take,
            modifier,
        )?;
        group.modifiers.push(modifier);
        group.modifiers = group.ranks().modifiers(group.size());
    }
    if let [only] = &group.rolls[..]
        && only.terms.len() == only.count()
        && !group.modifiers.is_empty()
    {
        group.rolls = only.pools().into_iter().map(|pool| pool.clone().into()).collect();
    }
    Ok(match group.modifiers[..] {
        [] => group.rolls.into_iter().fold(Dice::default(), |mut sum, roll| {
            sum.add(Sign::Plus, roll);
            sum
        }),
        [Modifier::Keep(Keep { end, count: 1 })] if group.rolls.len() > 1 => {
            Part::Extreme(end, group.rolls).into()
        }
        _ => worked_out(Part::Group(group)),
    })
}

fn check_enough(shown: &str, count: u32, modifier: Modifier) -> Parsed<()> {
    match modifier {
        Modifier::Keep(Keep { count: kept, .. }) if kept > count => {
            refuse!("{shown} has too few dice to keep {kept}.")
        }
        _ if Ranks::of(count, &[modifier]).take == 0 => {
            refuse!("That leaves none of {shown}. Keep at least one die.")
        }
        _ => Ok(()),
    }
}

impl Keeping {
    /// If it is no more than one modifier.
    fn modifier(self) -> Option<Modifier> {
        match self {
            Self::Keep(end, count) => Some(Modifier::Keep(Keep { end, count })),
            Self::Drop(end, count) => Some(Modifier::Drop(end, count)),
            _ => None,
        }
    }

    /// `rewrite` gives the whole text with other words in place of these.
    pub fn apply(
        self,
        pool: &mut Pool,
        is_rolled: bool,
        rewrite: &dyn Fn(&str) -> String,
    ) -> Parsed<()> {
        let shown = quoted(&pool.to_string());
        for modifier in self.modifiers(pool, is_rolled, rewrite)? {
            // A pool that grows may come to have enough dice.
            if !pool.grows() || matches!(modifier, Modifier::Keep(Keep { count: 0, .. })) {
                check_enough(&shown, pool.ranks().take, modifier)?;
            }
            check_dice_count(
                if let Modifier::Keep(Keep { count, .. }) | Modifier::Drop(_, count) = modifier {
                    count.into()
                } else {
                    0
                },
            )?;
            pool.modifiers.push(modifier);
            check_pool(pool)?;
        }
        if !is_rolled && !pool.grows() {
            let simplest = pool.ranks().modifiers(pool.count);
            pool.modifiers.retain(|modifier| !modifier.selects());
            pool.modifiers.extend(simplest);
        }
        Ok(())
    }

    fn modifiers(
        self,
        pool: &mut Pool,
        is_rolled: bool,
        rewrite: &dyn Fn(&str) -> String,
    ) -> Parsed<Vec<Modifier>> {
        let (count, shown) = (pool.ranks().take, quoted(&pool.to_string()));
        let keep = |end, count| Modifier::Keep(Keep { end, count });
        let changes_nothing = matches!(self, Self::Keep(_, kept) if kept == count);
        if pool.selects() && (changes_nothing || matches!(self, Self::Twice(_))) {
            refuse!("{shown} already says which dice count, so say it once.");
        }
        let is_as_thrown = !is_rolled && !pool.grows() && !pool.selects();
        Ok(match self {
            Self::Keep(end, 1) if count == 1 && is_as_thrown => {
                let two = pool.with_count(2).with(keep(end, 1));
                let (one, two, without) = (pool.to_string(), two.to_string(), rewrite(""));
                let mut lone = diagnose!("{shown} is one die, so there is none to choose from.");
                if without.matches(&one).count() == 1 {
                    let twice = without.replace(&format!("1{one}"), &one).replace(&one, &two);
                    lone = lone.offer(&format!("Roll it twice: {two}"), &twice);
                }
                return Err(lone.offer(&format!("Roll it once: {one}"), &without));
            }
            Self::Keep(..) | Self::Drop(..) => self.modifier().into_iter().collect(),
            Self::Place(place) => vec![keep(End::Highest, place), keep(End::Lowest, 1)],
            Self::Middle(kept) => {
                let dropping =
                    |lowest| vec![Modifier::Drop(End::Lowest, lowest), keep(End::Lowest, kept)];
                let dropped = count.saturating_sub(kept);
                if dropped % 2 == 1 {
                    let unclear = diagnose!("{shown} has no {kept} in the very middle.");
                    return Err([("lower", dropped / 2), ("higher", dropped / 2 + 1)]
                        .into_iter()
                        .fold(unclear, |unclear, (name, lowest)| {
                            let modifiers = Ranks::of(count, &dropping(lowest)).modifiers(count);
                            let words: String = modifiers.iter().map(Modifier::to_string).collect();
                            unclear.offer(&format!("The {name}: {pool}{words}"), &rewrite(&words))
                        }));
                }
                dropping(dropped / 2)
            }
            // “2d20 with advantage” only says the same thing twice.
            Self::Twice(end)
                if is_as_thrown
                    && (count == 1 || (count, &pool.die) == (2, &Die::Numbered(20))) =>
            {
                pool.count = 2;
                vec![keep(end, 1)]
            }
            Self::Twice(end) => return Err(twice_many(pool, end, rewrite)),
            Self::Unclear { keeps, count: some } => {
                let kept = if keeps { some } else { count.saturating_sub(some) };
                let verb = if keeps { "kept" } else { "dropped" };
                let unclear =
                    diagnose!("Which dice of {shown} are {verb}, the highest or the lowest?");
                return Err(with_either_end(unclear, pool, kept, rewrite));
            }
            Self::Die(sides) => {
                let unclear = diagnose!("After {shown}, “d{sides}” reads several ways.");
                let added = format!("+d{sides}");
                return Err(with_either_end(unclear, pool, count.saturating_sub(sides), rewrite)
                    .offer(&format!("Add a die: {pool}{added}"), &rewrite(&added)));
            }
        })
    }
}

fn with_either_end(
    mut unclear: Diagnostic,
    pool: &Pool,
    count: u32,
    rewrite: &dyn Fn(&str) -> String,
) -> Diagnostic {
    for (end, name) in [(End::Highest, "highest"), (End::Lowest, "lowest")] {
        let keep = Keep { end, count }.to_string();
        unclear = unclear.offer(&format!("Keep the {name} {count}: {pool}{keep}"), &rewrite(&keep));
    }
    unclear
}

fn twice_many(pool: &Pool, end: End, rewrite: &dyn Fn(&str) -> String) -> Diagnostic {
    let written = pool.to_string();
    let name = if end == End::Highest { "max" } else { "min" };
    let extra =
        pool.with_count(pool.count + 1).with(Modifier::Keep(Keep { end, count: pool.count }));
    let with = |reading: &str| rewrite("").replacen(&written, reading, 1);
    let (twice, extra) = (format!("{name}({written},{written})"), extra.to_string());
    diagnose!("With several dice, advantage and disadvantage read two ways.")
        .offer(&format!("Roll twice: {twice}"), &with(&twice))
        .offer(&format!("An extra die: {extra}"), &with(&extra))
}
