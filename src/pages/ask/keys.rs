use crate::link::Key;
use crate::link::values::SOURCE;

pub const BAG: Key = Key::new("bag", "Bag", "");
pub const UNTIL: Key = Key::new("until", "Until", "");
pub const FLIPS: Key = Key::new("flips", "Flips", "");
pub const FIND: Key = Key::new("find", "Find", "flips");
pub const GIVEN: Key = Key::new("given", "Given", "");
pub const STOP: Key = Key::new("stop", "Stop", "rule");
pub const TOSSES: Key = Key::new("tosses", "Tosses", "");
pub const STOPPED: Key = Key::new("stopped", "Stopped", "off");

pub const PHRASE_KEYS: [Key; 3] = [UNTIL, FIND, GIVEN];
pub const QUESTION_KEYS: [Key; 7] = [SOURCE, BAG, UNTIL, FLIPS, FIND, GIVEN, STOP];
