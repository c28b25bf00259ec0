//! Measures answers against labels, and finds the thresholds that reach a precision.

mod classes;
mod data;
mod exported;
mod labels;
pub mod precision;
mod question;
pub mod repeats;
mod report;
mod sheet;
pub mod statistics;
mod thresholds;

pub use classes::{ClassFigures, Confused, Confusion};
pub use data::Data;
pub use exported::Exported;
pub use labels::{Label, Labelled, Labeller, includes_column};
pub use question::{Miss, QuestionReport};
pub use report::Report;
pub use sheet::Sheet;
pub use thresholds::{Side, Tuning};

/// What is asked of the thresholds.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub precision: f64,
    pub seed: u64,
}
