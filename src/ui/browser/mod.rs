//! The browser's own services, each behind a few plain functions.

pub mod address;
pub mod calendar;
pub mod export;
pub mod focus;
pub mod import;
pub mod keys;
pub mod pool;
pub mod retry;
pub mod rng;
pub mod storage;
pub mod textarea;
pub mod time;
pub mod viewport;
mod worker;
