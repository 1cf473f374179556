//! What the first release stored for a tab. Its purses and its sent link now outlast the tab.

use serde::Deserialize;

use super::NimSession;
use super::purses::Takings;
use super::scores::Scores;
use super::setup::PutAside;
use crate::link::{Draft, Settings};
use crate::pages::nim::explain::practice::Practice;
use crate::pages::nim::explain::purse::Results;
use crate::pages::nim::link::NimSettings;
use crate::session::{GameId, Lifetime, Recent, Store, Stored, decode};

const PLAY: &str = "penney-arcade.nim-play.v1";
const SENT: &str = "penney-arcade.nim-sent.v1";

#[derive(Default, Deserialize)]
struct FirstFormat {
    game: GameId,
    scores: Scores,
    open_rolls: Vec<(GameId, Option<String>)>,
    purses: Recent<String, Results>,
    sent: Recent<GameId, usize>,
    put_aside: Vec<PutAside>,
    runs: Recent<String, Practice>,
    luck: Option<u64>,
    last_bet: Option<String>,
    is_unsettled: bool,
}

pub(super) fn migrate(store: &dyn Store) {
    let link = store.load(Lifetime::Tab, SENT).filter(|link| link.starts_with("#/nim"));
    let old: Option<FirstFormat> = decode(store, Lifetime::Tab, PLAY);
    if old.is_none() && link.is_none() {
        return;
    }
    let old = old.unwrap_or_default();
    let mut session = NimSession {
        game: old.game,
        scores: old.scores,
        sent: old.sent,
        put_aside: old.put_aside,
        runs: old.runs,
        luck: old.luck,
        last_bet: old.last_bet,
        is_unsettled: old.is_unsettled,
        ..NimSession::default()
    };
    session.update(store, |session| {
        // Each tab had purses of its own, so they add up.
        let purses = &mut session.scores.purses;
        for (name, &results) in old.purses.iter() {
            purses.takings.entry(name.clone()).merge(&Takings::of(results), u32::saturating_add);
        }
        for (roll, purse) in old.open_rolls {
            purses.open_in(roll, purse);
        }
        if let Some(Ok(settings)) = link.map(|link| NimSettings::read(&Draft::parse(&link))) {
            session.sent_links.add(&settings);
        }
    });
    for key in [PLAY, SENT] {
        store.save(Lifetime::Tab, key, "");
    }
}
