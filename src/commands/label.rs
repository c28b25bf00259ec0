//! `jev label`.
