//! `jev batch`.
