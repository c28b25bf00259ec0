//! `jev guard`.
