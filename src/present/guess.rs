//! What is said of a visitor's guess at a chance.

use num_traits::Signed;

use super::document::{Answer, Outcome};
use crate::exact::fraction;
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

/// The guess, which is shown as it was `typed`, beside the truth.
pub fn comparison(typed: &str, guess: &Guess, outcome: &Outcome) -> String {
    let guessed = format!("You guessed {typed} that {}", outcome.event);
    let Some(truth) = outcome.chance.as_ref().and_then(Answer::figure) else {
        return format!("{guessed}.");
    };
    let (error, shown) = (&guess.chance - truth, Answer::chance_and_percent(truth).shown());
    match (error.abs() <= fraction(1, 50), error.is_positive()) {
        _ if guess.chance == *truth => format!("{guessed}. Exactly right!"),
        (true, _) => format!("{guessed}. Very close: it is {shown}."),
        (false, true) => format!("{guessed}. Too high: it is {shown}."),
        (false, false) => format!("{guessed}. Too low: it is {shown}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::values::read_guess;

    #[test]
    fn a_guess_is_judged_by_its_value_however_it_is_written() {
        let outcome = Outcome::win(0).with_chance("win-1", &fraction(1, 8));
        for (typed, ruling) in [
            ("7 to 1 against", "Exactly right!"),
            ("12%", "Very close: it is 1/8"),
            ("1/2", "Too high"),
            ("0", "Too low"),
        ] {
            let said = comparison(typed, &read_guess(typed).unwrap(), &outcome);
            assert!(said.starts_with(&format!("You guessed {typed} that Red wins. {ruling}")));
        }
    }
}
