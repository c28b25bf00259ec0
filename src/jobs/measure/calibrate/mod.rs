//! Measures answers against labels, and finds the thresholds that reach a precision.

pub mod command;
mod question;
mod report;
pub mod summary;
mod thresholds;

pub use question::QuestionReport;
pub(super) use question::{Case, one_for_each_text};
pub use report::Report;
pub use thresholds::{Side, Tuning};

/// The target for the thresholds.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub precision: f64,
    pub seed: u64,
}
