use crate::exact::Fraction;
use crate::games::dice_nim::Bet;
use crate::games::nim::{Last, Take};
use crate::link::values::{
    Stake, dice_warning, read_money, read_stake, stake_warning, write_amount, write_stake,
};
use crate::link::{Draft, InputError, Key, Parsed, Refusal, Settings, Shelf, refuse};
use crate::pages::library;
use crate::pages::nim::link::lists::warning_about_bet;
use crate::pages::nim::link::rules::warning_about_rules;
use crate::pages::nim::link::{
    LAST, TAKE, read_bet, read_rules_for_dice, write_bet, write_rules, write_take,
};

pub const HEAPS: Key = Key::new("heaps", "Dice for the heaps", "3xd6");
pub const STAKE: Key = Key::new("stake", "Second player’s stake", "0.05");
pub const OFFER: Key = Key::new("offer", "First player’s stake", "");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiceNimSettings {
    pub bet: Bet,
    /// What the second player puts up.
    pub stake: Stake,
    /// What the first player might put up in place of the fair stake, in the same currency.
    /// Only the gain depends on it, so a mistake here leaves the other answers standing.
    pub offer: Result<Option<Fraction>, BadOffer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadOffer {
    typed: String,
    pub error: InputError,
}

impl Settings for DiceNimSettings {
    const PATH: &'static str = "dice-nim";
    const NAME: &'static str = "Dice Nim";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[HEAPS, LAST, TAKE, STAKE, OFFER];
    const VARIED: &'static [Key] = &[HEAPS, TAKE, STAKE];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let rules = read_rules_for_dice(draft)?;
        let bet = draft.read(HEAPS, |text| read_bet(text, rules))?;
        let stake = draft.read(STAKE, read_stake)?;
        let offer = draft.read_optional(OFFER, |text| read_offer(text, stake.currency)).map_err(
            |refusal| BadOffer { typed: draft.text(OFFER).to_owned(), error: refusal.error },
        );
        Ok(Self { bet, stake, offer })
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(HEAPS, &write_bet(&self.bet));
        write_rules(draft, self.bet.rules());
        draft.set(STAKE, &write_stake(&self.stake));
        match &self.offer {
            Ok(offer) => draft.set(OFFER, &offer.as_ref().map(write_amount).unwrap_or_default()),
            Err(BadOffer { typed, .. }) => draft.set(OFFER, typed),
        }
    }

    fn subject(&self) -> String {
        let rules = self.bet.rules();
        let mut subject = format!("Heaps of {}", write_bet(&self.bet));
        if rules.take != Take::Any {
            subject = format!("{subject}, take {}", write_take(&rules.take));
        }
        if rules.last == Last::Loses {
            subject += ", last loses";
        }
        subject
    }

    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        if let Err(BadOffer { error, .. }) = &self.offer {
            return Some(error.clone().into());
        }
        let one_heap = warning_about_bet(&self.bet).map(|warning| warning.in_field(HEAPS, draft));
        one_heap.or_else(|| warning_about_rules(self.bet.rules(), draft))
    }

    fn warning_as_typed(draft: &Draft) -> Option<Refusal> {
        draft.warning(HEAPS, dice_warning).or_else(|| draft.warning(STAKE, stake_warning))
    }

    fn question(&self) -> String {
        Self { offer: Ok(None), ..self.clone() }.link()
    }
}

fn read_offer(text: &str, currency: char) -> Parsed<Fraction> {
    let offer = read_money(text, currency)?;
    if offer.currency != currency {
        refuse!(
            "This is in {}, and the other stake in {currency}. Use one currency.",
            offer.currency
        );
    }
    Ok(offer.amount)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(query: &str) -> Result<DiceNimSettings, Refusal> {
        DiceNimSettings::read(&Draft::parse(&format!("#/dice-nim?{query}")))
    }

    #[test]
    fn writing_then_reading_changes_nothing() {
        for query in [
            "",
            "heaps=d6,2d6+1,2x10-d4,7&last=loses&take=4,1,3",
            "stake=0,05€&offer=1/3",
            "stake=5¢&offer=0",
            "offer=lots",
        ] {
            let settings = read(query).unwrap();
            assert_eq!(DiceNimSettings::read(&Draft::parse(&settings.link())), Ok(settings));
        }
        assert_eq!(read("heaps=D6;d6;d6&stake=5¢").unwrap().link(), "#/dice-nim?heaps=3xd6");
    }

    #[test]
    fn a_bad_offer_spoils_only_itself() {
        assert!(read("offer=40¢").unwrap().offer.is_ok());
        assert_eq!(read("offer=€0.40").unwrap().offer.unwrap_err().error.key, Some(OFFER));
    }

    #[test]
    fn each_limit_holds_exactly() {
        for (key, inside, outside) in [
            (HEAPS, "100xd6", "100xd6,1"),
            (HEAPS, "2x500d6", "2x500d6,d6"),
            (HEAPS, "d9999+1", "d9999+2"),
            (HEAPS, "d6-1", "d6-2"),
            (TAKE, "2,10000", "2,10001"),
            (STAKE, "99999999999999999999", "100000000000000000000"),
        ] {
            assert!(read(&format!("{}={inside}", key.name)).is_ok(), "{inside}");
            assert_eq!(read(&format!("{}={outside}", key.name)).unwrap_err().error.key, Some(key));
        }
    }
}
