//! Supervises a coding agent: the checks, and what they stand on.
//!
//! An [`Event`] is one moment of an agent's turn. Each of the [`checks`] looks at the moments that concern it, first
//! offline and then, with the person's consent, through a [`Model`]. Only the check on actions can hold anything; its
//! offline side is [`rules`].

pub mod budget;
pub mod checks;
mod event;
pub mod memory;
mod policy;
mod project;
pub mod rules;
mod ruling;
mod sending;
pub mod setup;
pub mod shelf;
pub mod trace;
mod transcript;

pub use checks::Check;
pub use event::{Action, Advice, Edit, Ending, Event, Hold, Moment, Tool, ToolResult};
pub use project::project_folder;
pub use ruling::{Level, Ruling};
pub use sending::{Consulted, Model, bounded};
pub use transcript::{Entry, LineReader, Transcript};
