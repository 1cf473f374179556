//! All that the page says and shows of a game of Nim.

pub mod board;
pub mod hint;
pub mod lesson;
pub mod reason;
pub mod review;
pub mod view_model;
pub mod words;
