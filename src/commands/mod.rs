//! One module a command: typed options in, a typed result out.
//!
//! A command prints nothing and does not know who called it. It asks through a [`crate::run::Session`], and tells the
//! context's observer whatever a person should know on the way.

pub mod ask;
pub mod auth;
pub mod batch;
pub mod cache;
pub mod calibrate;
pub mod doctor;
pub mod grep;
pub mod group;
pub mod guard;
pub mod label;
pub mod learn;
pub mod lint;
pub mod log;
pub mod models;
pub mod rank;
pub mod review;
pub mod test;
