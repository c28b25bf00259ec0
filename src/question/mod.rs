//! What a question is: System One's types, gates, and question files.

pub mod file;
pub mod gate;
pub mod gating;
pub mod system_one;
#[cfg(test)]
pub mod testing;
