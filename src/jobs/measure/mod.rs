//! The jobs that measure a question on labels.

pub mod calibrate;
pub mod compare;
mod paired;
mod requirements;

pub use requirements::Missed;
