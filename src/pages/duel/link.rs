//! A duel as its link holds it, and the list of players as people write it.

use std::iter;

use super::names::{check_names, cut_before_names, named, written};
use super::sets::EFRON;
use crate::chance::Dice;
use crate::games::duel::{AfterTie, Duel};
use crate::link::values::{
    VERSUS, check_dice, check_limit, check_one_or_several, choices, comma_list, dice_items,
    dice_warning, die_with, in_dice_notation, is_end_of_thousands, normalise, number_pair,
    offer_range, read_dice, read_each, read_whole, reworded, side_by_side, split_comparison,
    split_name,
};
use crate::link::{
    Diagnostic, Draft, Key, Parsed, Refusal, Settings, Shelf, diagnose, quoted, refuse,
};
use crate::pages::library;

pub const PLAYERS: Key = Key::new("players", "Dice", "d{0,0,4,4,4,4},d{3,3,3,3,3,3}");
pub const TIES: Key = Key::new("ties", "Ties", "draw");
pub const MODE: Key = Key::new("mode", "Mode", "explore");
pub const PICK: Key = Key::new("pick", "Your pick", "");

choices!(AfterTie { Draw => "draw", Restart => "restart" | "replay" | "reroll" });
choices!(Mode { Explore => "explore", House => "house" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Explore,
    /// The visitor picks one of the players' dice, and the house then picks another.
    House,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuelSettings {
    pub duel: Duel,
    pub mode: Mode,
    /// The visitor's dice against the house, counted from 0.
    pub pick: Option<usize>,
}

impl From<Duel> for DuelSettings {
    fn from(duel: Duel) -> Self {
        Self { duel, mode: Mode::Explore, pick: None }
    }
}

impl DuelSettings {
    /// Fewer than three rolls make no circle and so no trick, and the house then brings its own.
    pub fn on_the_play_area(&self) -> Duel {
        let needs_more = self.mode == Mode::House && self.duel.players.len() < 3;
        let own = needs_more.then(|| read_players(EFRON).ok()).flatten();
        own.map_or_else(|| self.duel.clone(), |own| Duel { after_tie: self.duel.after_tie, ..own })
    }
}

impl Settings for DuelSettings {
    const PATH: &'static str = "duel";
    const NAME: &'static str = "Dice duel";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[PLAYERS, TIES, MODE, PICK];
    const VARIED: &'static [Key] = &[PLAYERS];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let players = draft.read(PLAYERS, read_players)?;
        let duel = Duel { after_tie: draft.choice(TIES)?, ..players };
        let settings = Self { duel, mode: draft.choice(MODE)?, pick: None };
        if settings.mode == Mode::Explore {
            return Ok(settings);
        }
        let choices = settings.on_the_play_area().players.len() as u64;
        let pick = draft.read_optional(PICK, |text| read_whole(text, 1..=choices))?;
        Ok(Self { pick: pick.map(|pick| pick as usize - 1), ..settings })
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(PLAYERS, &comma_list(written(&self.duel)));
        draft.set_choice(TIES, self.duel.after_tie);
        draft.set_choice(MODE, self.mode);
        draft.set(PICK, &self.pick.map(|pick| (pick + 1).to_string()).unwrap_or_default());
    }

    fn subject(&self) -> String {
        match self.mode {
            Mode::Explore => written(&self.duel).join(" vs "),
            Mode::House => "Against the house".to_owned(),
        }
    }

    fn unplayed(&self) -> Self {
        Self { pick: None, ..self.clone() }
    }

    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        let players = &self.duel.players;
        let is_loose = |&at: &usize| {
            players[at].count() + players[at - 1].count() == 0 && self.duel.names[at].is_none()
        };
        let second = (1..players.len()).find(is_loose)?;
        let mut warning =
            as_one_die(diagnose!("Each number was read as a player of its own."), players);
        if (100..1_000).contains(&players[second].constant) {
            let mut joined = written(&self.duel);
            joined[second - 1] = joined[second - 1].clone() + &joined.remove(second);
            warning =
                warning.offer(&format!("One number: {}", joined[second - 1]), &joined.join(","));
        }
        Some(warning.in_field(PLAYERS, draft))
    }

    fn warning_as_typed(draft: &Draft) -> Option<Refusal> {
        draft.warning(PLAYERS, dice_warning).or_else(|| {
            let list = as_player_list(&normalise(draft.text(PLAYERS)));
            let items: Vec<&str> = dice_items(&list).into_iter().map(str::trim).collect();
            let warning = read_each(&items, check_not_a_range).err()?;
            Some(warning.in_field(PLAYERS, draft))
        })
    }
}

/// The players in dice notation, with commas between.
fn as_player_list(text: &str) -> String {
    const FILLERS: [&str; 4] = ["/roll", "/r", "dc", "ac"];
    let list = reworded(&in_dice_notation(text), &FILLERS.map(|filler| (filler, "")));
    // The second comma leaves a blank player after a joint that ends the list.
    let dangles =
        list.rsplit(' ').next().is_some_and(|last| last == "and" || VERSUS.contains(&last));
    let list = reworded(&reworded(&list, &[("and", ",")]), &VERSUS.map(|joint| (joint, ",")));
    list.replace(", ,", ",") + if dangles { "," } else { "" }
}

/// A duel of these players, in which a tie is a draw.
pub fn read_players(text: &str) -> Parsed<Duel> {
    let stretches = cut_before_names(text);
    let read = |stretch| {
        let (name, rolls) = split_name(stretch);
        let rolls =
            read_rolls(rolls).map_err(|mistake| mistake.within(|rolls| named(name, rolls)))?;
        Ok(iter::once(name.map(str::to_owned)).chain(iter::repeat(None)).zip(rolls))
    };
    let stretches: Vec<&str> = stretches.iter().map(String::as_str).collect();
    let (names, players): (_, Vec<Dice>) =
        read_each(&stretches, read)?.into_iter().flatten().unzip();
    check_limit(players.len(), Duel::MOST_PLAYERS, "players")
        .map_err(|too_many| as_one_die(too_many, &players))?;
    check_dice(&players)?;
    let duel = Duel { players, names, after_tie: AfterTie::Draw };
    check_names(&duel)?;
    Ok(duel)
}

fn read_rolls(text: &str) -> Parsed<Vec<Dice>> {
    check_one_or_several(text, "players")?;
    let list = as_player_list(text);
    let listed: Vec<&str> = dice_items(&list).into_iter().map(str::trim).collect();
    let mut items = read_each(&listed, |item| side_by_side(item, "players"))?.concat();
    if items.contains(&"") {
        items.retain(|item| !item.is_empty());
        let missing = diagnose!("A roll is missing. Type dice such as 2d6+1, or a number to beat.");
        return Err(missing.offer("Leave it out", &items.join(",")));
    }
    if let Some(place) = (1..items.len()).find(|&at| is_thousand(items[at - 1], items[at])) {
        let joined = items[..place].join(",") + &items[place..].join(",");
        return Err(
            diagnose!("A comma parts the players. Write a number without one.").suggest(&joined)
        );
    }
    read_each(&items, read_player)
}

/// `1,000` or `d1,000`, which as two players would lose its zeros.
fn is_thousand(first: &str, second: &str) -> bool {
    let digits = second.split(|mark: char| !mark.is_ascii_digit()).next().unwrap_or_default();
    first.ends_with(|last: char| last.is_ascii_digit()) && is_end_of_thousands(digits)
}

/// `3-18` is a difference here, and in older games the range of three dice.
fn check_not_a_range(item: &str) -> Parsed<()> {
    let Some((low, high)) = number_pair::<i32>(item, &['-']).filter(|(low, high)| low < high)
    else {
        return Ok(());
    };
    let difference = (i64::from(low) - i64::from(high)).to_string();
    let warning =
        diagnose!("{} was read as {low} minus {high}, which is {difference}.", quoted(item));
    Err(offer_range(warning, low, high).offer(&format!("The number {difference}"), &difference))
}

fn read_player(item: &str) -> Parsed<Dice> {
    if split_name(item).0.is_some() {
        refuse!("A name comes first, and after a comma, as in “Axe: d12, Sword: 2d6”.");
    }
    read_dice(item).map_err(|diagnostic| {
        let comparison = as_comparison(item, &diagnostic).filter(|_| !diagnostic.is_final);
        comparison.unwrap_or_else(|| with_a_way_out(diagnostic, item))
    })
}

/// Gives a wrong player a fix of its own, since the only other would reset all the players.
fn with_a_way_out(diagnostic: Diagnostic, item: &str) -> Diagnostic {
    /// The most that a roll has after its last digit, as in `max(d6,4dF)`.
    const LONGEST_ENDING: usize = 4;
    if !diagnostic.fixes.is_empty() {
        return diagnostic;
    }
    let digits_end = item.trim_end_matches(|mark: char| !mark.is_ascii_digit()).len();
    let cut_at = |end: usize| {
        let (kept, rest) = item.split_at_checked(end)?;
        Some((read_dice(kept).ok()?, rest))
    };
    match (digits_end..=digits_end + LONGEST_ENDING).rev().find_map(cut_at) {
        Some((dice, rest)) => {
            diagnostic.offer(&format!("Leave out {}", quoted(rest.trim())), &dice.to_string())
        }
        None => diagnostic.offer(&format!("Use d6 in place of {}", quoted(item)), "d6"),
    }
}

/// Offers to read plain numbers as the faces of one die.
fn as_one_die(diagnostic: Diagnostic, players: &[Dice]) -> Diagnostic {
    if players.iter().any(|dice| dice.count() > 0) {
        return diagnostic;
    }
    diagnostic.offer(
        "One die with these faces",
        &die_with(players.iter().map(|number| number.constant as i32)),
    )
}

/// For `d20+5>=15`, offers two players, of whom the first wins just when the comparison holds. The
/// fixes of `as_dice`, which count the dice that succeed, follow.
fn as_comparison(item: &str, as_dice: &Diagnostic) -> Option<Diagnostic> {
    let [left, sign, right] = split_comparison(item)?;
    let (left, right) = (read_dice(left).ok()?, read_dice(right).ok()?);
    let (relation, [first, second]) = match sign {
        ">" => ("is over", beating(left.clone(), right.clone(), 0)),
        "<" => ("is under", beating(right.clone(), left.clone(), 0)),
        ">=" | "≥" => ("is at least", beating(left.clone(), right.clone(), 1)),
        "<=" | "≤" => ("is at most", beating(right.clone(), left.clone(), 1)),
        "=" | "==" => ("ties with", [left.clone(), right.clone()]),
        _ => return None,
    };
    let refusal = if as_dice.fixes.is_empty() {
        diagnose!("A duel has no signs. Write the two sides of {} as two players.", quoted(item))
    } else {
        diagnose!("Does {} compare the total, or count the dice that succeed?", quoted(item))
    };
    let subject = if as_dice.fixes.is_empty() { left.to_string() } else { "The total".to_owned() };
    let label = format!("{subject} {relation} {right}: {first} vs {second}");
    let mut refusal = refusal.offer(&label, &format!("{first},{second}"));
    refusal.fixes.extend(as_dice.fixes.iter().cloned());
    Some(refusal)
}

/// A start of 1 turns a tie into a win. It goes to a plain number, if there is one.
fn beating(mut winner: Dice, mut loser: Dice, start: i64) -> [Dice; 2] {
    if loser.count() == 0 {
        loser.constant -= start;
    } else {
        winner.constant += start;
    }
    [winner, loser]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Page;

    fn check(query: &str) -> Result<crate::link::Checked, Refusal> {
        Page::of::<DuelSettings>().check(&Draft::parse(&format!("#/duel?{query}")))
    }

    #[test]
    fn reads_lists_as_people_write_them() {
        for (typed, canonical) in [
            ("9D4 vs. 6d6", "9d4,6d6"),
            ("d20 2d10;7,", "d20,2d10,7"),
            ("d20+5 with advantage against 15", "2d20kh1+5,15"),
            ("4d6, drop lowest, 3d6, and max(d6, d8)", "4d6kh3,3d6,max(d6,d8)"),
            ("[2,4,9], {1, 6, 8}", "d{2,4,9},d{1,6,8}"),
            ("two dice versus a twelve-sided die", "2d6,d12"),
            ("/roll d20+3 vs DC 15", "d20+3,15"),
            ("d6-d8,-2", "d6-d8,-2"),
            ("3 coins vs 3 coins", "3d{0,1},3d{0,1}"),
            ("{d8,d6}kh1,[count {5,6} in 6d6]", "max(d8,d6),6d6cs>=5"),
            ("Axe:d12 vs Two Swords: 4d6, drop lowest, 7", "Axe: d12,Two Swords: 4d6kh3,7"),
            ("d4 and Sword and Shield: d{0:2,1:1}", "d4,Sword and Shield: d{0,0,1}"),
        ] {
            assert_eq!(written(&read_players(typed).unwrap()).join(","), canonical);
        }
    }

    #[test]
    fn offers_what_may_have_been_meant() {
        for (query, meant) in [
            ("players=d6,,d8", "d6,d8"),
            ("players=d20+5>=15", "d20+5,14"),
            ("players=d6,4d6d1", "d6,4d6kh3"),
            ("players=300d6,1,050", "300d6,1050"),
            ("players=300d6,1,100", "300d6,1100"),
            ("players=Axe: d6,Bow: 4d6d1", "Axe: d6,Bow: 4d6kh3"),
            ("players=2,2,4", "d{2,2,4}"),
            ("players=1,1,1,1,1,1,1,1,9", "d{1,1,1,1,1,1,1,1,9}"),
            ("players=2d6+3 slashing,d8", "2d6+3,d8"),
            ("players=d8,1001d2,d4", "d8,d6,d4"),
        ] {
            let trouble = check(query).map_or_else(Some, |checked| checked.warning).unwrap();
            assert_eq!(trouble.fixes[0].draft.text(PLAYERS), meant, "{query}");
        }
    }

    #[test]
    fn each_limit_holds_from_both_sides() {
        for (inside, outside) in [
            ("d2,d2,d2,d2,d2,d2,d2,d2", "d2,d2,d2,d2,d2,d2,d2,d2,d2"),
            ("500d6,500d6", "500d6,501d6"),
            ("d6,10000", "d6,10001"),
            ("Axe: d6,Bow: d6", "Axe: d6,axe: d6"),
            ("Axe: d6,Bow: d8", "Axe: d6 Bow: d8"),
            ("d4,d6,d8&mode=house&pick=3", "d4,d6,d8&mode=house&pick=4"),
            ("d6&mode=house&pick=4", "d6&mode=house&pick=5"),
            ("100d100kh70,100d100kh70", "100d100kh70,100d100kl70"),
        ] {
            assert_eq!(check(&format!("players={inside}")).err(), None);
            assert!(check(&format!("players={outside}")).is_err(), "{outside}");
        }
    }
}
