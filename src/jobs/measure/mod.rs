//! The jobs that measure a question on labels, or learn from them.

pub mod calibrate;
pub mod compare;
pub mod labels;
pub mod learn;
mod paired;
mod precision;
mod requirements;

pub use requirements::Missed;
