//! Measures answers against labels, and finds the thresholds that reach a precision.

mod data;
mod labels;
mod report;
mod statistics;
mod thresholds;

pub use data::{Data, sample};
pub use labels::{Labelled, Labeller};
pub use report::{Miss, QuestionReport, Report};
pub use thresholds::{Side, Tuning};

/// What is asked of the thresholds.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub precision: f64,
    pub seed: u64,
}
