pub mod count;
pub mod spread;
