//! A helper of `scripts/bench`. Its code is in the library, whose private parts it uses.

pub use penney_arcade::bench::paths::main;
