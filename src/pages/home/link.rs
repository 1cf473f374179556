use crate::link::{Draft, InputError, Key, Settings};

/// The home page has no settings of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Home;

impl Settings for Home {
    const PATH: &'static str = "";
    const NAME: &'static str = "Home";
    const KEYS: &'static [Key] = &[];
    const SIMULATES: bool = false;

    fn read(_: &Draft) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn write(&self, _: &mut Draft) {}

    fn subject(&self) -> String {
        "Bets that look fair and are not".to_owned()
    }
}
