//! Learns to classify texts from a person's own labels, and says how far the result can be trusted.
//!
//! A `task` names the classes. `features` turns texts into embeddings and terms, and `train` fits a `model` to them,
//! making every choice on the held-out answers that `folds` gives. Those answers also give the `evidence`, and the
//! precision bound on sure answers (`promise`).
//!
//! `command` is `jev learn`, whose `file` is the `backend` behind `--learned`. `label` is `jev label`, over a `sheet`.

mod backend;
pub mod command;
mod evidence;
mod features;
mod file;
mod fit;
mod folds;
pub mod label;
mod model;
pub mod output;
mod overlap;

mod promise;
mod provenance;
mod sample;
pub mod shares;
pub mod sheet;
mod slots;
pub mod tag_sets;
mod task;
mod train;

pub use backend::answering;
pub use evidence::Evidence;
pub use features::Featuriser;
pub use file::LearnedFile;
pub use model::Classifier;
pub use overlap::note_training_texts;
pub use promise::PrecisionBound;

pub use provenance::refuse_answers;
pub use slots::Slots;
pub use task::{Example, Role, Task, Text};
pub use train::{Goal, JudgeUse, Pool, train};
