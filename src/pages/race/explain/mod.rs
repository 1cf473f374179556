//! What the coin race has to say.

pub mod bias;
pub mod endings;
pub mod house;
pub mod length;
pub mod play;
pub mod replies;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub mod verdict;
pub mod why;
