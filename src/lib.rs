//! Typed judgments in the shell. The interface is the `jev` command; this library only carries it.
//!
//! The code has six floors, listed here from the top. Each imports only from those below it.

#![cfg_attr(
    not(feature = "local"),
    allow(dead_code, reason = "some helpers serve only the local models")
)]

// Front ends: flags, a tool call or an agent's event in, and a job's result out.
mod cli;
mod hooks;
mod mcp;

mod jobs;

mod engine;

mod data;
mod models;

mod question;

mod base;

#[cfg(any(test, fuzzing))]
#[path = "../fuzz/checks.rs"]
pub mod fuzz;

pub use base::error::Fault;
pub use cli::{Outcome, run};
