//! Fills in a column of a spreadsheet that a person has partly labelled.
//!
//! The rows are read three times, so that memory holds the labelled ones and little else: once for the [`Labels`],
//! once for the [`Filler`] to answer the rest, and once more to be written out.

mod categories;
mod fill;
mod labels;
mod ledger;
mod next;
mod row;
mod sample;

pub use fill::{Edit, Filled, Filler, Filling};
pub use labels::Labels;
pub use ledger::Ledger;
pub use next::{Picker, Suggestion};
pub use row::{Columns, Row, Status};
