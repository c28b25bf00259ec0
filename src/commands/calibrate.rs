//! `jev calibrate`.
