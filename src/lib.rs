//! Typed judgments in the shell.

mod error;
mod files;
mod gate;
mod judge;
mod question_file;
mod settings;
mod system_one;
#[cfg(test)]
mod testing;
mod words;
