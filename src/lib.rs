//! Typed judgments in the shell. The interface is the `jev` command; this library only carries it.
//!
//! Data flows one way: arguments, stdin and files become a request, a judge answers it, a gate gives the verdict, and
//! a renderer prints it.

#![cfg_attr(
    not(feature = "local"),
    allow(dead_code, reason = "some helpers serve only the embedded judge")
)]

mod backend;
mod calibrate;
mod call;
mod cli;
mod commands;
mod error;
mod files;
mod gate;
mod group;
mod guard;
mod hooks;
mod judge;
mod learn;
mod log;
mod mcp;
mod observer;
mod output;
mod picture;
mod question_file;
mod rank;
mod records;
mod review;
mod run;
mod secrets;
mod settings;
mod system_one;
#[cfg(test)]
mod testing;
mod words;

pub use cli::{Outcome, run};
pub use error::Fault;
