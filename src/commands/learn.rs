//! `jev learn`.
