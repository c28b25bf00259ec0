//! Records with a person's labels: how they are read, counted and shown.

mod classes;
pub mod examples;
mod exported;
mod labeller;
pub mod repeats;
mod set;

pub use classes::{CLASS_HEADER, CONFUSED_HEADER, ClassFigures, Confused, Confusion, Miss};
pub use exported::{Exported, NO_TAGS, split_tags, tags};
pub use labeller::{Label, Labelled, Labeller, includes_column, refuse_joined};
pub use set::{LabelledSet, Source};
