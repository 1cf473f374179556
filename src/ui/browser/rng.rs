use crate::chance::{Generator, generator};

/// A seed that is short enough to read out and type.
pub fn fresh_seed() -> u64 {
    entropy() % 1_000_000_000
}

pub fn fresh_generator() -> Generator {
    generator(entropy(), 0)
}

fn entropy() -> u64 {
    // A game needs no secrecy, so the clock will do where the browser offers nothing better.
    getrandom::u64().unwrap_or_else(|_| js_sys::Date::now().to_bits())
}
