//! A game of Nim: its heaps or the dice for them, its players, and the moves so far.

pub mod links;
pub mod lists;
mod progress;
pub mod rules;
#[cfg(test)]
mod tests;

use time::Date;

use self::lists::{
    MOST_ROLLS, check_heaps_fit, play_moves, read_heaps, read_purse, read_roll, write_roll,
};
use self::progress::{read_progress, write_progress};
use crate::games::nim::{Last, Level, NimMatch, Rules, Side, Skill, Take};
use crate::link::sweep::NumberedKey;
pub use crate::link::values::{DAY, OPPONENT, Opponent};
use crate::link::values::{
    Switch, choices, dice_warning, read_day, read_stake, read_whole, stake_warning, write_day,
    write_stake,
};
use crate::link::{
    Diagnostic, Draft, Key, LONGEST_LINK, Parsed, Refusal, Settings, Shelf, diagnose, quoted,
};
use crate::pages::library;
pub use lists::{HeapDice, read_bet, write_bet, write_heaps, write_moves};
pub use progress::{Digest, PROGRESS};
pub use rules::{LAST, TAKE, read_rules, read_rules_for_dice, write_rules, write_take};

pub const HEAPS: Key = Key::new("heaps", "Heaps", "3,4,5");
pub const DICE: Key = Key::new("dice", "Dice", "");
pub const ROLLED: Key = Key::new("rolled", "Faces rolled", "");
/// There is no bet unless the link names one.
pub const STAKE: Key = Key::new("stake", "Stake", "");
pub const PURSE: Key = Key::new("purse", "Purse", "0,0,0");
pub const FIRST: Key = Key::new("first", "First move", "you");
pub const HINTS: Key = Key::new("hints", "Hints", "off");
pub const MODE: Key = Key::new("mode", "Mode", "play");
pub const LEVEL: Key = Key::new("level", "Level", "");
pub const MOVES: Key = Key::new("moves", "Moves", "");

/// The keys that make up a game, as against the way it is viewed.
pub const GAME_KEYS: [Key; 10] =
    [HEAPS, DICE, ROLLED, STAKE, PURSE, LAST, TAKE, OPPONENT, FIRST, MOVES];

/// Fibonacci Nim has one heap, and so cannot start from the default three.
pub const FIBONACCI_HEAP: &str = "20";

choices!(First { You => "you", Opponent => "opponent" });
choices!(Mode { Play => "play", Learn => "learn", Daily => "daily", Practice => "practice" });

/// Who starts, against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    You,
    Opponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    Learn,
    Daily,
    Practice,
}

/// A game that the site sets: a level of the ladder, or the puzzle of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    Level(Level),
    Day(Date),
}

impl Assignment {
    pub fn mode(self) -> Mode {
        match self {
            Self::Level(_) => Mode::Learn,
            Self::Day(_) => Mode::Daily,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NimSettings {
    pub rules: Rules,
    /// `None` until the dice have been rolled.
    pub game: Option<NimMatch>,
    pub throw: Option<HeapDice>,
    /// The earlier rolls of a bet by link that Player 1 won, lost and left unfinished.
    pub purse: [u32; 3],
    pub opponent: Opponent,
    pub first: First,
    pub hints: Switch,
    pub mode: Mode,
    /// The level or the day, in those modes. `None` until the page has chosen one.
    pub assignment: Option<Assignment>,
    /// Progress from another device, until the page has taken it in.
    pub progress: Option<Vec<u8>>,
}

impl Opponent {
    pub fn skill(self) -> Option<Skill> {
        match self {
            Self::Perfect => Some(Skill::Perfect),
            Self::Medium => Some(Skill::Medium),
            Self::Easy => Some(Skill::Easy),
            Self::Human | Self::Link => None,
        }
    }
}

impl From<Skill> for Opponent {
    fn from(skill: Skill) -> Self {
        match skill {
            Skill::Perfect => Self::Perfect,
            Skill::Medium => Self::Medium,
            Skill::Easy => Self::Easy,
        }
    }
}

impl NimSettings {
    pub fn level(&self) -> Option<Level> {
        match self.assignment? {
            Assignment::Level(level) => Some(level),
            Assignment::Day(_) => None,
        }
    }

    /// The side that the computer plays, if it plays.
    pub fn computer(&self) -> Option<Side> {
        let side = if self.first == First::You { Side::Second } else { Side::First };
        self.opponent.skill().map(|_| side)
    }

    /// Two people who play by link get no hints.
    pub fn allows_hints(&self) -> bool {
        self.opponent != Opponent::Link || self.mode != Mode::Play
    }

    pub fn shows_hints(&self) -> bool {
        self.hints == Switch::On && self.allows_hints()
    }

    pub fn has_stake(&self) -> bool {
        self.throw.as_ref().is_some_and(|throw| throw.stake.is_some())
    }

    /// The purse of a bet by link, with this game in it if it is over or `is_left` unfinished.
    pub fn purse_by_link(&self, is_left: bool) -> [u32; 3] {
        let mut purse = self.purse;
        let place = match self.game.as_ref().and_then(NimMatch::ending) {
            _ if self.opponent != Opponent::Link || !self.has_stake() => None,
            Some(ending) => Some(ending.winner as usize),
            None => is_left.then_some(2),
        };
        if let Some(place) = place {
            purse[place] = MOST_ROLLS.min(purse[place] + 1);
        }
        purse
    }

    /// The same heaps, back at the start.
    pub fn restarted(&self) -> Self {
        Self { game: self.game.as_ref().map(|game| game.rewound(0)), ..self.clone() }
    }

    /// Writes into `draft` what differs from `before`, so that other fields stay as they were
    /// typed. A game that outgrows its link keeps its position and drops its oldest moves.
    pub fn amend(mut self, before: &Self, draft: &mut Draft) {
        /// Leaves room for the keys that every page takes.
        const LONGEST: usize = LONGEST_LINK - 100;
        let (old, new) = (before.written(), self.written());
        let differs = |&&key: &&Key| old.given(key) != new.given(key);
        draft.copy_from(&new, &Self::KEYS.iter().filter(differs).copied().collect::<Vec<_>>());
        if draft.link().len() > LONGEST
            && let Some(shorter) = self.game.as_ref().and_then(NimMatch::without_first_round)
        {
            // The dice did not roll the heaps that the game now starts from.
            let longer = self.clone();
            (self.game, self.throw) = (Some(shorter), None);
            self.amend(&longer, draft);
        }
    }

    fn written(&self) -> Draft {
        let mut draft = Draft::new(Self::PATH);
        self.write(&mut draft);
        draft
    }
}

impl Settings for NimSettings {
    const PATH: &'static str = "nim";
    const NAME: &'static str = "Nim";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[
        HEAPS, DICE, ROLLED, STAKE, PURSE, LAST, TAKE, OPPONENT, FIRST, HINTS, MODE, LEVEL, DAY,
        MOVES, PROGRESS,
    ];
    const VARIED: &'static [Key] = &[HEAPS, TAKE];
    const SIMULATES: bool = false;

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let has_dice = !draft.text(DICE).trim().is_empty();
        let rules = if has_dice { read_rules_for_dice(draft) } else { read_rules(draft) }?;
        let throw = read_throw(draft, &rules)?;
        let mut game = read_start(draft, &rules, throw.as_ref())?;
        draft.read_optional(MOVES, |text| match &mut game {
            Some(game) => play_moves(text, game),
            None => Err(needs("Moves need the heaps that they were made on", HEAPS)),
        })?;
        let (mode, assignment) = read_mode(draft)?;
        Ok(Self {
            rules,
            game,
            throw,
            purse: draft.read(PURSE, read_purse)?,
            opponent: draft.choice(OPPONENT)?,
            first: draft.choice(FIRST)?,
            hints: draft.choice(HINTS)?,
            mode,
            assignment,
            progress: draft.read_optional(PROGRESS, read_progress)?,
        })
    }

    fn write(&self, draft: &mut Draft) {
        if let Some(game) = &self.game {
            draft.set(HEAPS, &write_heaps(game.start().heaps()));
            draft.set(MOVES, &write_moves(game.moves()));
        }
        // A level or a day sets its own heaps, so its link has no need to name the default ones.
        if matches!(self.mode, Mode::Learn | Mode::Daily)
            && draft.text(HEAPS) == HEAPS.default
            && self.throw.is_none()
        {
            draft.remove(HEAPS);
        }
        match self.assignment {
            Some(Assignment::Level(level)) => draft.set(LEVEL, &level.number().to_string()),
            Some(Assignment::Day(date)) => draft.set(DAY, &write_day(date)),
            None => {}
        }
        if let Some(HeapDice { bet, roll, stake }) = &self.throw {
            draft.set(DICE, &write_bet(bet));
            draft.set(ROLLED, &roll.as_ref().map(write_roll).unwrap_or_default());
            draft.set(STAKE, &stake.as_ref().map(write_stake).unwrap_or_default());
        }
        draft.set(PURSE, &write_heaps(&self.purse));
        write_rules(draft, &self.rules);
        draft.set_choice(OPPONENT, self.opponent);
        draft.set_choice(FIRST, self.first);
        draft.set_choice(HINTS, self.hints);
        draft.set_choice(MODE, self.mode);
        draft.set(PROGRESS, &self.progress.as_deref().map(write_progress).unwrap_or_default());
    }

    /// Elsewhere the heaps are not the visitor's to set, or the answers would be a hint.
    fn numbered_keys(&self) -> Vec<NumberedKey> {
        let is_own = self.mode == Mode::Play && self.throw.is_none() && self.allows_hints();
        NumberedKey::all_in(self, if is_own { Self::VARIED } else { &[] })
    }

    fn subject(&self) -> String {
        match (self.mode, self.assignment) {
            (_, Some(Assignment::Level(level))) => {
                return format!("Learn, level {}", level.number());
            }
            (_, Some(Assignment::Day(date))) => {
                return format!("The puzzle of {}", write_day(date));
            }
            (Mode::Learn, None) => return "Learn".to_owned(),
            (Mode::Daily, None) => return "Today’s puzzle".to_owned(),
            _ => {}
        }
        let mut subject = match (&self.throw, self.game.as_ref().map(|game| game.start().heaps())) {
            _ if self.mode == Mode::Practice => "Find the winning move".to_owned(),
            (Some(throw), _) => format!("Heaps rolled with {}", write_bet(&throw.bet)),
            (None, Some([size])) => format!("A heap of {size}"),
            (None, Some(heaps)) if heaps.len() > 8 => format!("{} heaps", heaps.len()),
            (None, heaps) => format!("Heaps {}", write_heaps(heaps.unwrap_or_default())),
        };
        if self.rules.take != Take::Any {
            subject = format!("{subject}, take {}", write_take(&self.rules.take));
        }
        if self.rules.last == Last::Loses {
            subject += ", last counter loses";
        }
        subject
    }

    fn warning_as_typed(draft: &Draft) -> Option<Refusal> {
        let is_begun = !draft.text(MOVES).is_empty();
        draft
            .warning(DICE, dice_warning)
            .or_else(|| draft.warning(STAKE, stake_warning))
            .filter(|_| !is_begun)
    }

    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        let is_begun = self.game.as_ref().is_some_and(|game| !game.moves().is_empty());
        let one_heap = self.throw.as_ref().and_then(|throw| lists::warning_about_bet(&throw.bet));
        let one_heap = one_heap.map(|warning| warning.in_field(DICE, draft));
        if let Some(warning) = one_heap.or_else(|| rules::warning_about_rules(&self.rules, draft)) {
            return Some(warning).filter(|_| self.mode == Mode::Play && !is_begun);
        }
        // `2,147,483,647` is four heaps, but looks like one.
        let game =
            self.game.as_ref().filter(|game| game.moves().is_empty() && self.throw.is_none())?;
        let (1..100, rest @ [_, ..]) = game.start().heaps().split_first()? else { return None };
        rest.iter().all(|size| (100..1_000).contains(size)).then(|| {
            let text = draft.text(HEAPS);
            let warning = diagnose!("{} was read as {} heaps.", quoted(text), rest.len() + 1);
            warning
                .offer(&format!("One heap of {text}"), &text.replace(',', ""))
                .in_field(HEAPS, draft)
        })
    }

    /// The start and the rules. Hints are a way to ask for its answer, and no part of it.
    fn question(&self) -> String {
        Self { hints: Switch::Off, ..self.restarted() }.link()
    }

    fn unplayed(&self) -> Self {
        match self.throw.clone() {
            Some(throw) => {
                let throw = Some(HeapDice { roll: None, ..throw });
                Self { game: None, throw, purse: [0; 3], ..self.clone() }
            }
            None => self.restarted(),
        }
    }
}

/// A level or a day implies its mode, and is dropped in any other.
pub fn read_mode(draft: &Draft) -> Result<(Mode, Option<Assignment>), Refusal> {
    let level = draft.read_optional(LEVEL, read_level)?;
    let day = draft.read_optional(DAY, read_day)?.map(Assignment::Day);
    Ok(match (draft.choice(MODE)?, draft.given(MODE)) {
        (_, None) if day.is_some() => (Mode::Daily, day),
        (_, None) if level.is_some() => (Mode::Learn, level),
        (Mode::Learn, _) => (Mode::Learn, level),
        (Mode::Daily, _) => (Mode::Daily, day),
        (mode, _) => (mode, None),
    })
}

fn needs(cause: &str, key: Key) -> Diagnostic {
    diagnose!("{cause}. Add “{}” to the link, or leave this out.", key.name)
}

fn read_throw(draft: &Draft, rules: &Rules) -> Result<Option<HeapDice>, Refusal> {
    let Some(bet) = draft.read_optional(DICE, |text| read_bet(text, rules.clone()))? else {
        if draft.given(DICE).is_some() && !draft.text(STAKE).trim().is_empty() {
            let missing =
                diagnose!("A stake is a bet on heaps that dice set. Type the dice, such as 3xd6.");
            return Err(missing.suggest("3xd6").in_field(DICE, draft));
        }
        let refusal = |key, cause| draft.read_optional(key, |_| Err::<(), _>(needs(cause, DICE)));
        refusal(ROLLED, "Faces need the dice that showed them")?;
        refusal(STAKE, "A stake is a bet on heaps that dice set")?;
        return Ok(None);
    };
    let roll = draft.read_optional(ROLLED, |text| read_roll(text, &bet))?;
    Ok(Some(HeapDice { bet, roll, stake: draft.read_optional(STAKE, read_stake)? }))
}

fn read_start(
    draft: &Draft,
    rules: &Rules,
    throw: Option<&HeapDice>,
) -> Result<Option<NimMatch>, Refusal> {
    if let (Some(HeapDice { roll, .. }), None) = (throw, draft.given(HEAPS)) {
        return Ok(roll.as_ref().and_then(|roll| NimMatch::new(rules.clone(), roll.heaps()).ok()));
    }
    if rules.take == Take::Double && draft.given(HEAPS).is_none() {
        return read_start(&draft.with(HEAPS, FIBONACCI_HEAP), rules, throw);
    }
    let game = draft.read(HEAPS, |text| {
        let game = NimMatch::new(rules.clone(), &read_heaps(text, &rules.take)?)?;
        throw.map_or(Ok(()), |throw| check_heaps_fit(game.start().heaps(), throw))?;
        Ok(Some(game))
    });
    game.map_err(|refusal| dice_for_heaps(draft, rules).unwrap_or(refusal))
}

/// Dice that were typed where the heaps belong.
fn dice_for_heaps(draft: &Draft, rules: &Rules) -> Option<Refusal> {
    let bet = draft.read(HEAPS, |text| read_bet(text, rules.clone())).ok()?;
    if bet.heaps().iter().all(|dice| dice.count() == 0) {
        return None;
    }
    let dice = write_bet(&bet);
    let misplaced = diagnose!("{} is dice, and not the sizes of heaps.", quoted(draft.text(HEAPS)));
    let mut rolled = draft.with(DICE, &dice);
    rolled.remove_all(&[HEAPS, ROLLED, MOVES]);
    Some(misplaced.in_field(HEAPS, draft).offer(&format!("Roll {dice} for the heaps"), rolled))
}

fn read_level(text: &str) -> Parsed<Assignment> {
    let number = read_whole(text, 1..=Level::ALL.len() as u64)?;
    Ok(Assignment::Level(Level::ALL[number as usize - 1]))
}
