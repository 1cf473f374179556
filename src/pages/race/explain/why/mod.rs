//! The working behind a race's answer, three ways.

mod conway;
mod equations;
mod first_finish;
mod graphs;
mod slides;
mod solved;
mod states;
#[cfg(test)]
mod tests;

pub use conway::conway;
pub use equations::equations;
pub use states::states;
