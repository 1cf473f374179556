//! What is said of a visitor's guess at a chance.

use num_traits::Signed;

use super::document::{Answer, Outcome};
use crate::exact::{Fraction, fraction};
use crate::link::values::Guess;

/// How a guess was understood.
pub fn reading(guess: &Guess) -> String {
    let chance = Answer::chance_and_percent(&guess.chance).shown();
    if guess.is_bare_odds {
        format!("Read as odds in favour: {chance}. Add “against” to turn them round.")
    } else {
        format!("Read as {chance}.")
    }
}

/// The guess at one `outcome`, which is shown as it was `typed`, beside the truth.
pub fn comparison(typed: &str, guess: &Guess, outcome: &Outcome, others: &[Outcome]) -> String {
    let guessed = format!("You guessed {typed} that {}", outcome.event);
    let Some(truth) = chance_of(outcome) else {
        return format!("{guessed}.");
    };
    let (error, shown) = (&guess.chance - truth, Answer::chance_and_percent(truth).shown());
    let is_guessed = |other: &&Outcome| other.is_shown() && chance_of(other) == Some(&guess.chance);
    match (error.abs() <= fraction(1, 50), error.is_positive()) {
        _ if guess.chance == *truth => format!("{guessed}. Exactly right!"),
        // An author's own question may well be about the rival.
        _ if let Some(other) = others.iter().find(is_guessed) => {
            format!("You guessed {typed}: exactly the chance that {}.", other.event)
        }
        (true, _) => format!("{guessed}. Very close: it is {shown}."),
        (false, true) => format!("{guessed}. Too high: it is {shown}."),
        (false, false) => format!("{guessed}. Too low: it is {shown}."),
    }
}

fn chance_of(outcome: &Outcome) -> Option<&Fraction> {
    outcome.chance.as_ref()?.figure()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::values::read_guess;
    use crate::present::document::Colour;

    fn win(name: &str, chance: &Fraction) -> Outcome {
        Outcome::new(name, &format!("{name} wins"), Colour::Text).with_unnamed_chance(chance)
    }

    #[test]
    fn a_guess_is_judged_by_its_value_however_it_is_written() {
        let outcome = win("HH", &fraction(1, 8));
        for (typed, ruling) in [
            ("7 to 1 against", "Exactly right!"),
            ("12%", "Very close: it is 1/8"),
            ("1/2", "Too high"),
            ("0", "Too low"),
        ] {
            let said = comparison(typed, &read_guess(typed).unwrap(), &outcome, &[]);
            assert!(said.starts_with(&format!("You guessed {typed} that HH wins. {ruling}")));
        }
    }

    #[test]
    fn the_rivals_exact_chance_is_not_called_wrong() {
        let outcomes = [win("HH", &fraction(1, 3)), win("HT", &fraction(2, 3))];
        let said =
            |typed| comparison(typed, &read_guess(typed).unwrap(), &outcomes[0], &outcomes[1..]);
        assert_eq!(said("2/3"), "You guessed 2/3: exactly the chance that HT wins.");
        assert!(said("0").contains("Too low"));
    }
}
