//! Typed judgments in the shell.

mod error;
mod guard;
mod judge;
mod system_one;
mod words;
