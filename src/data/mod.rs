//! Records in and tables out: readers, writers, kinds of file, secrets, and the one way to write a person's file.

pub mod binder;
pub mod cleaner;
pub mod comments;
pub mod destination;
pub mod language;
pub mod log;
pub mod picture;
pub mod prose;
pub mod records;
pub mod secrets;
pub mod tables;
pub mod terms;
pub mod xlsx;
