//! `jev grep`.
