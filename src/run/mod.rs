//! The road that every command takes to an answer.
//!
//! A front end describes itself and its flags in a [`Context`]. A command opens a [`Session`] for its [`Job`], which
//! asks, applies the gate, keeps the tally and writes the log. Many requests go through the `engine`, which reads
//! ahead and hands the results back in order. For `--dry-run`, an [`Estimate`] takes the place of asking.

mod backlog;
mod binder;
mod context;
mod engine;
mod estimate;
mod gating;
mod job;
mod panel;
pub mod runtime;
mod session;
mod summary;

pub use binder::Binder;
pub use context::{Caller, Cancel, Context, Learned};
pub use engine::{Ending, Event, Stream};
pub use estimate::Estimate;
pub use gating::GateOptions;
pub use job::Job;
pub use panel::{Asking, Judgment, Saved, Spending};
pub use session::Session;
pub use summary::Summary;
