//! Sorts texts into groups.

mod pattern;

pub use pattern::pattern_of;
