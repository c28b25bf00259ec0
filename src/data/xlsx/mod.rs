//! The inside of an `.xlsx` file: what the reading library does not show, and a copy with columns added.

mod copy;
mod extras;
mod growth;
mod outline;
mod package;
mod reference;
mod sheet;
#[cfg(test)]
mod tests;
mod xml;

pub use copy::{Place, Sorting, WorkbookCopy};
pub use extras::{Extras, Highlight, Summary};
pub use outline::Outline;
pub use reference::Area;
pub use reference::{MAX_COLUMNS, MAX_LINE};
