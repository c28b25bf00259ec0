//! `jev review`.
