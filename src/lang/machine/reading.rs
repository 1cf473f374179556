//! What a position remembers, for a person to read.

use std::fmt::{self, Display, Formatter};

use super::{Machine, Position};
use crate::lang::cap::Cap;
use crate::lang::datum::Datum;
use crate::lang::script::Slot;
use crate::link::shortened;

/// One slot of a position.
pub struct Reading<'a> {
    pub name: &'a str,
    pub kept: Datum,
    /// The same as a reader is told it: for a matcher, the beginning that is in place.
    pub value: Datum,
    pub cap: Option<&'a Cap>,
}

impl Machine {
    /// Each name that has a value and may still be read, apart from a clock that is forgotten.
    pub fn readings(&self, position: &Position) -> Vec<Reading<'_>> {
        let program = &*self.program;
        let reading = |(&slot, kept): (&Slot, Option<Datum>)| {
            let (name, kept, cap) = (&program.names[slot.0], kept?, program.caps.get(&slot));
            Some(Reading { name, value: program.shown(slot, kept.clone()), kept, cap })
        };
        let slots = self.pause(position).live.iter().zip(position.unpack(program));
        slots.skip(usize::from(self.has_clock)).filter_map(reading).collect()
    }
}

impl Reading<'_> {
    /// All that it stands for, under this name: `total = 7`, or `total ≥ 11`.
    pub fn under(&self, name: &str) -> String {
        const LONGEST: usize = 60;
        match (self.cap, &self.value) {
            (Some(cap), Datum::Number(kept)) => cap.describe(name, kept),
            (_, value) => format!("{name} = {}", shortened(&value.to_string(), LONGEST)),
        }
    }
}

impl Display for Reading<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.under(self.name).fmt(f)
    }
}
