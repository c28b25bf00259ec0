//! One folder for each job, with its entry point, logic and reports: typed options in, a typed result out.
//!
//! A job prints nothing and does not know who called it. It asks through an [`crate::engine::Session`], and tells the
//! context's observer whatever a person should know on the way. No job imports another, except that `guard` runs
//! `review` and `rank`.

pub mod ask;
pub mod authoring;
pub mod batch;
pub mod grep;
pub mod group;
pub mod guard;
pub mod measure;
pub mod rank;
pub mod review;
pub mod upkeep;
