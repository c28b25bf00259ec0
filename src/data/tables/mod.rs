//! Writes any table of cells, as CSV or as a workbook.

mod annotated;
mod columns;
pub mod csv;
pub mod sheet;
mod writer;
mod xlsx;

pub use annotated::{AnnotatedWriter, CopyWriter, note_if_plain};
pub use columns::InputColumns;
pub use csv::spare_harmless;
pub use writer::{Cell, TableFormat, TableWriter, write_table};
