//! Records with a person's labels: how they are asked for, read, counted and shown. `calibrate` and `learn` share them.

mod classes;
mod exported;
mod labeller;
pub mod repeats;
mod set;
mod sheet;

pub use classes::{CLASS_HEADER, CONFUSED_HEADER, ClassFigures, Confused, Confusion, Miss};
pub use exported::Exported;
pub use labeller::{Label, Labelled, Labeller, includes_column};
pub use set::{LabelledSet, Source};
pub use sheet::Sheet;
