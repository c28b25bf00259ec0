//! `jev lint` and `jev test`, for people who write question files.

pub mod lint;
pub mod lint_output;
mod plant;
pub mod test;
pub mod test_output;
