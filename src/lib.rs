//! Typed judgments in the shell.

mod error;
mod judge;
mod system_one;
mod words;
