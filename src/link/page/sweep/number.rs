//! The numbers within the text of a key.

use std::ops::Range;
use std::sync::Arc;

use num_traits::{One, Signed, Zero};

use crate::exact::{Fraction, Progression, fraction};
use crate::link::values::{SOURCE, read_signed};
use crate::link::{Draft, Key, Settings};

/// A key of a link that may hold numbers, with its canonical text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberedKey {
    pub name: String,
    pub label: String,
    pub text: String,
}

/// One number of a game's settings, such as the 6 of `heaps=3xd6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    pub key: Arc<NumberedKey>,
    /// `heaps.2`, as a link names it, or `heaps.d1` for the unwritten count of the first lone die.
    pub address: String,
    /// It is empty for such a count.
    pub span: Range<usize>,
    pub value: Fraction,
}

/// The name of a number whose part in the game its text does not show.
pub const UNNAMED: &str = "n";
const COIN: &str = "coin:";

impl NumberedKey {
    /// These keys as the settings write them, but that a fair coin shows its bias.
    pub fn all_in<S: Settings>(settings: &S, keys: &[Key]) -> Vec<Self> {
        let mut written = Draft::new(S::PATH);
        settings.write(&mut written);
        let of = |&key: &Key| {
            let text = match written.given(key)? {
                "coin" if key == SOURCE => format!("{COIN}1/2"),
                text => text.to_owned(),
            };
            Some(Self { name: key.name.to_owned(), label: key.label.to_owned(), text })
        };
        keys.iter().filter_map(of).collect()
    }

    /// A fraction is one number, and so is a minus sign with what it negates.
    pub fn numbers(self) -> Vec<Number> {
        let (key, mut numbers, mut end) = (Arc::new(self), Vec::new(), 0);
        let text = key.text.as_str();
        while let Some(skipped) = text[end..].find(|digit: char| digit.is_ascii_digit()) {
            let mut start = end + skipped;
            end = end_of_decimal(text, start);
            if text[end..].starts_with('/') {
                let whole = start..end_of_decimal(text, end + 1);
                if whole.end > end + 1 && !is_bound(text, &whole) {
                    end = whole.end;
                }
            }
            if let Some(before) = text[..start].strip_suffix('-')
                && (before.is_empty()
                    || before.ends_with(['{', '(', ',', '=', '<', '>', ':', '.', ' ']))
            {
                start -= 1;
            }
            if let Ok(value) = read_signed(&text[start..end])
                && !is_in_a_name(text, start)
            {
                let address = format!("{}.{}", key.name, numbers.len() + 1);
                numbers.push(Number { key: Arc::clone(&key), address, span: start..end, value });
            }
        }
        let is_lone_die = |&start: &usize| {
            let counts = |last: char| last == ')' || last.is_alphanumeric() && last != 'x';
            starts_with_faces(&text[start + 1..])
                && !text[..start].ends_with(counts)
                && !is_in_a_name(text, start)
        };
        let lone_dice = text.match_indices('d').map(|(start, _)| start).filter(is_lone_die);
        numbers.extend((1..).zip(lone_dice).map(|(place, start): (u32, usize)| Number {
            key: Arc::clone(&key),
            address: format!("{}.d{place}", key.name),
            span: start..start,
            value: Fraction::one(),
        }));
        numbers
    }
}

/// Whether a place is within a player's name, as in `Player 2: d6`.
fn is_in_a_name(text: &str, place: usize) -> bool {
    text[place..].split(',').next().is_some_and(|rest| rest.contains(": "))
}

fn end_of_decimal(text: &str, start: usize) -> usize {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let end = digits(start);
    if end > start && text[end..].starts_with('.') && digits(end + 1) > end + 1 {
        digits(end + 1)
    } else {
        end
    }
}

/// Whether a neighbour binds more tightly than a sign or a fraction's bar would, as the `d` of
/// `8d6/2` does.
fn is_bound(text: &str, span: &Range<usize>) -> bool {
    let binds = |next: char| next.is_alphabetic() || matches!(next, '/' | '^');
    text[..span.start].ends_with(binds)
        || text[span.end..].starts_with(|next| next != '/' && binds(next))
}

impl Number {
    pub fn written(&self) -> &str {
        if self.span.is_empty() { "1" } else { &self.key.text[self.span.clone()] }
    }

    /// What tells it from the game's other numbers while their text is edited, and their places shift.
    pub fn role(&self) -> String {
        let item = self.key.text[..self.span.start].matches(',').count();
        format!("{} {item} {}", self.key.name, self.name())
    }

    /// Whether only plain digits can stand in its place, and mean what they say.
    pub(super) fn takes_only_digits(&self) -> bool {
        is_bound(&self.key.text, &self.span)
    }

    pub fn is_bias(&self) -> bool {
        self.key.text[..self.span.start] == *COIN
    }

    pub fn is_alone(&self) -> bool {
        self.span.len() == self.key.text.len()
    }

    /// What a sentence calls it, as in `at sides = 7`.
    pub fn name(&self) -> String {
        let (before, after) = (&self.key.text[..self.span.start], &self.key.text[self.span.end..]);
        let opens_a_die = |text: &str| text.strip_prefix('d').is_some_and(starts_with_faces);
        let is_last_word = |word: &str| {
            let rest = before.strip_suffix(word);
            rest.is_some_and(|rest| {
                !rest.ends_with(|last: char| last.is_alphabetic() && last != 'x')
            })
        };
        match after.strip_prefix('x') {
            _ if self.is_alone() => return self.key.label.to_lowercase(),
            _ if self.is_bias() => "p",
            _ if is_last_word("d") => "sides",
            _ if opens_a_die(after) => "dice",
            Some(rest) if opens_a_die(rest) || starts_with_faces(rest) => "heaps",
            _ => UNNAMED,
        }
        .to_owned()
    }

    /// A range to begin with, of at most about so many values.
    pub fn usual_range(&self, most: u32) -> Progression {
        let (value, whole) = (&self.value, |number: u32| fraction(number, 1));
        if self.is_bias() || value.is_positive() && *value < Fraction::one() {
            let step = fraction(1, most);
            return Progression { from: step.clone(), to: Fraction::one() - &step, step };
        }
        let to = (value.abs() * whole(2)).ceil().max(whole(20));
        let from = match value {
            _ if value.is_negative() => -&to,
            _ if value.is_integer() => {
                let has_no_one = ["sides", "heaps"].contains(&self.name().as_str());
                value.min(&whole(1 + u32::from(has_no_one))).clone()
            }
            _ => Fraction::zero(),
        };
        let mut step = if value.is_integer() { whole(1) } else { fraction(1, 10) };
        for factor in [fraction(2, 1), fraction(5, 2), fraction(2, 1)].iter().cycle() {
            if (&to - &from) / &step <= whole(most) {
                break;
            }
            step *= factor;
        }
        Progression { from: (from / &step).ceil() * &step, to, step }
    }
}

fn starts_with_faces(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit() || first == '{')
}
