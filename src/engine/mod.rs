//! How every job gets its answers.
//!
//! A front end describes itself and its flags in a [`Context`]. A job opens a [`Session`], which asks, applies the
//! gate, keeps the tally and writes the log. The `judge` masks each request and looks for a stored answer, before a
//! `backend` is asked. Many requests go through the `pipeline`, which reads ahead and hands the results back in order.
//! For `--dry-run`, an [`Estimate`] takes the place of asking.

pub mod answer;
pub mod backend;
mod backlog;
mod cascade;
mod context;
mod estimate;
pub mod examples;
mod job;
pub mod judge;
pub mod ledger;
pub mod log;
pub mod meter;
mod pipeline;
mod session;
pub mod spending;

pub use context::{Caller, Cancel, Context, Learned};
pub use estimate::Estimate;
pub use pipeline::{Ending, Event, Stream};

pub use cascade::{Asking, Judgment, Saved, Spending};
pub use job::Job;
pub use session::Session;
