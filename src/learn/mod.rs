//! Learns to classify texts from a person's own labels, and says how far the result can be trusted.
//!
//! A `task` names the classes. The `reader` turns texts into embeddings and terms, and `train` fits a `model` to them,
//! making every choice on the held-out answers that `folds` gives. Those answers are also the `evidence`, and the
//! ground for the promise that a sure answer carries.
//!
//! `file` and `slots` serve `jev learn` and `--learned`; `sheet` serves `jev label`.

mod database;
mod evidence;
mod file;
mod fit;
mod folds;
mod model;
mod overlap;

mod provenance;
mod reader;
pub mod sheet;
mod slots;
mod task;
mod train;
mod vectors;

pub use evidence::{Evidence, Promise};
pub use file::LearnedFile;
pub use fit::{add_scaled, map_in_parallel, normalise};
pub use model::Classifier;
pub use overlap::note_training_texts;

pub use provenance::refuse_answers;
pub use reader::{Reader, batches, is_full_batch};
pub use slots::Slots;
pub use task::{Example, Task, Text};
pub use train::{Goal, JudgeUse, train};
pub use vectors::VectorStore;
