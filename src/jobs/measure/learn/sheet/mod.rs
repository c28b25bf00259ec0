//! Fills in a column of a spreadsheet that a person has partly labelled.
//!
//! The rows are read three times, so that memory holds the labelled ones and little else: once for the [`Labels`],
//! once for the [`Filler`] to answer the rest, and once more to be written out. What jev must remember is in each
//! row's `mark`.

mod categories;
mod chooser;
pub mod codebook;
mod fill;
mod labels;
mod mark;
mod new_topic;
mod released;
mod row;

pub use categories::{Categories, are_alike, key};
pub use chooser::Chooser;
pub use fill::{Edit, Filled, Filler, Filling, Picks, Suggestion};
pub use labels::{Labels, Roles};
pub use mark::SUSPECT;
pub use new_topic::Cluster;
pub use released::OldLedger;
pub use row::{Columns, Row, Status};
