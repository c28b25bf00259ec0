//! Shared foundations: errors, the observer, settings, files, SQLite, statistics and safe output.

pub mod error;
pub mod files;
pub mod git;
pub mod hash;
pub mod http;
pub mod interrupt;
pub mod json;
pub mod memo;
pub mod observer;
pub mod output;
pub mod runtime;
pub mod settings;
pub mod shield;
pub mod sqlite;
pub mod statistics;
pub mod sync;
pub mod words;
