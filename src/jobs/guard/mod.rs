//! Supervises a coding agent.
//!
//! An [`Event`] is one moment of an agent's turn. Each of the [`checks`] looks at the moments that concern it, first
//! offline and then, with the person's consent, through a [`Model`]. Only the check on actions can hold anything; its
//! offline side is [`rules`].
//!
//! `examine` picks the checks for an event. [`watch`] acts on what they find, and [`replay`] only counts it.

pub mod allowance;
pub mod budget;
pub mod checks;
mod event;
mod examine;
pub mod expiring_dir;
pub mod install;
pub mod memory;
pub mod notebook;
pub mod output;
pub mod policy;
pub mod preferences;
mod probe;
mod project;
mod provider;
pub mod replay;
pub mod rules;
mod ruling;
mod sending;
mod settings;
pub mod setup;
pub mod status;
mod survey;
pub mod trace;
mod transcript;
pub mod watch;

pub use checks::Check;
pub use event::{Action, Advice, Edit, Ending, Event, Hold, Moment, Tool, ToolResult};
pub use project::project_folder;
pub use ruling::{Level, Ruling};
pub use sending::{Consulted, Model, bounded};
pub use settings::{GuardMode, GuardSettings};
pub use transcript::{Entry, LineReader, Transcript};
