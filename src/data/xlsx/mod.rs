//! The inside of an `.xlsx` file: what the reading library does not show, and a copy with columns added.

mod copy;
mod extras;
mod outline;
mod package;
mod reference;
mod sheet;
mod xml;

pub use copy::{Place, WorkbookCopy};
pub use extras::{Extras, Highlight, Summary};
pub use outline::Outline;
pub use reference::Area;
