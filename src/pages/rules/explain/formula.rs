//! A game's answers as formulas in one of its settings.

use crate::exact::{Budget, TooLarge};
use crate::lang::formula::ParametricRules;
use crate::lang::rules::Rules;
use crate::pages::rules::Setup;
use crate::pages::rules::asked::Asked;
use crate::present::document::SectionContent;
use crate::present::formula::{Formula, Quantity, formulas};

/// `setting` is a place among the settings. It is empty unless that one is only ever a chance.
pub fn formula(setup: &Setup, setting: usize) -> SectionContent {
    let Ok(rules) = Rules::read(&setup.text) else { return SectionContent::default() };
    let Some(varied) = rules.settings.get(setting) else { return SectionContent::default() };
    formulas(&varied.name, |budget| {
        let game = ParametricRules::new(&rules, &setup.values, setting, budget)?;
        game.map_or(Ok(Vec::new()), |game| find(&rules, &game, budget))
    })
}

fn find(
    rules: &Rules,
    game: &ParametricRules,
    budget: &mut Budget,
) -> Result<Vec<Formula>, TooLarge> {
    let mut found = Vec::new();
    if rules.can_be_won {
        for player in 0..rules.seats() {
            found.push((Asked::Win(player), game.chance_of(Some(player + 1), budget)?));
        }
        found.push((Asked::Tie, game.chance_of(Some(0), budget)?));
    }
    found.push((Asked::Never, game.chance_of(None, budget)?));
    for question in 0..rules.questions.len() {
        let asked = if game.is_chance(question) { Asked::Chance } else { Asked::Mean };
        found.push((asked(question), game.answer(question, budget)?));
    }
    let mut formulas = Vec::new();
    for (asked, function) in found {
        let Some(function) = function else { continue };
        let quantity = match asked {
            Asked::Tie | Asked::Never if function.numerator.is_zero() => continue,
            Asked::Win(player) if rules.seats() > 1 => {
                Quantity::Win(rules.players[player].as_str().into())
            }
            Asked::Mean(_) => Quantity::Mean,
            _ => Quantity::Chance,
        };
        formulas.push(Formula { label: asked.label(rules).into(), quantity, function });
    }
    Ok(formulas)
}
