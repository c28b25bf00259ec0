//! `jev group`.
