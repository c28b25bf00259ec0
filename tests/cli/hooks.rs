//! `jev hooks`.
