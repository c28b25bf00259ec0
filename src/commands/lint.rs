//! `jev lint`.
