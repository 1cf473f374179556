//! Speaks the worker's protocol for the benchmarks. A message is a line of bytes in decimal.
//!
//! - `translate request LINK` prints the request for the link's simulation, if it has `games`, or
//!   else for its headline.
//! - `translate replies LINK` reads the worker's replies to that, and prints what they say.

use std::error::Error;
use std::{env, io};

use crate::chance::{Counts, Run, Sample, Tally};
use crate::jobs::{Portion, Progress, Reply, Results, decode};
use crate::lang::simulate::Played;
use crate::link::{Common, Draft, Settings};
use crate::pages::ask::AskSettings;
use crate::pages::dice_nim::DiceNimSettings;
use crate::pages::duel::DuelSettings;
use crate::pages::race;
use crate::pages::race::link::RaceSettings;
use crate::pages::rules::RulesSettings;
use crate::pages::{ask, dice_nim, duel, rules};
use crate::present::document::Summary;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const NOT_UNDERSTOOD: &str = "a reply was not understood";

pub fn main() -> Result<()> {
    let [_, command, link] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("expected a command and a link".into());
    };
    let draft = Draft::parse(link);
    let Common { games, seed, .. } = Common::read(&draft)?;
    let run = games.map(|games| Run { games, seed: seed.unwrap_or(0) });
    match command.as_str() {
        "request" => {
            let bytes: Vec<_> = request(&draft, run)?.iter().map(u8::to_string).collect();
            println!("{}", bytes.join(" "));
        }
        "replies" if run.is_some() => print_sum(draft.path())?,
        "replies" => print_summary()?,
        _ => return Err(format!("there is no command {command}").into()),
    }
    Ok(())
}

fn request(draft: &Draft, run: Option<Run>) -> Result<Vec<u8>> {
    let portion = |run| Portion::cut(run, <Progress>::default().extent(run), 1)[0];
    if draft.path() == AskSettings::PATH {
        let question = AskSettings::read(draft)?.question;
        let simulate = |run| ask::SIMULATION.of(&question).request(portion(run));
        return Ok(run.map_or_else(|| ask::SUMMARY.of(question.clone()).bytes, simulate));
    }
    if draft.path() == RulesSettings::PATH {
        let setup = RulesSettings::read(draft)?.setup;
        let simulate = |run| rules::SIMULATION.of(&setup).request(portion(run));
        return Ok(run.map_or_else(|| rules::SUMMARY.of(setup.clone()).bytes, simulate));
    }
    let (headline, simulation) = if draft.path() == DiceNimSettings::PATH {
        let DiceNimSettings { bet, stake, .. } = DiceNimSettings::read(draft)?;
        (dice_nim::SUMMARY.of((bet.clone(), stake)), dice_nim::SIMULATION.of(&bet))
    } else if draft.path() == DuelSettings::PATH {
        let duel = DuelSettings::read(draft)?.duel;
        (duel::SUMMARY.of(duel.clone()), duel::SIMULATION.of(&duel))
    } else {
        let race = RaceSettings::read(draft)?.race;
        (race::SUMMARY.of(race.clone()), race::SIMULATION.of(&race))
    };
    Ok(run.map_or(headline.bytes, |run| simulation.request(portion(run))))
}

/// Of the first player's wins, or else of what is asked.
fn print_sum(page: &str) -> Result<()> {
    let sum = match page {
        AskSettings::PATH => total::<Sample>()?.sum,
        RulesSettings::PATH => match total::<Played>()? {
            played if played.winners.count(1) > 0 => played.winners.count(1) as f64,
            played => played.questions[0].sum,
        },
        _ => total::<Tally>()?.count(0) as f64,
    };
    println!("sum {sum}");
    Ok(())
}

fn total<C: Counts>() -> Result<C> {
    let mut total = C::default();
    for reply in replies() {
        total.merge(&decode::<(u32, C)>(&reply?).ok_or(NOT_UNDERSTOOD)?.1);
    }
    Ok(total)
}

fn print_summary() -> Result<()> {
    let reply = replies().last().ok_or("there was no reply")??;
    let Some(Reply::Output(output)) = decode(&reply) else { return Err(NOT_UNDERSTOOD.into()) };
    let summary: Summary = decode(output).ok_or(NOT_UNDERSTOOD)?;
    for (name, value) in summary.named_answers() {
        println!("{name} {value}");
    }
    Ok(())
}

fn replies() -> impl Iterator<Item = Result<Vec<u8>>> {
    io::stdin().lines().map(|line| line?.split(' ').map(|byte| Ok(byte.parse()?)).collect())
}
