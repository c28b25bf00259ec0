//! The commands that look after jev itself: `auth`, `cache`, `doctor`, `log` and `models`.

pub mod auth;
pub mod cache;
pub mod doctor;
pub mod ledger;
pub mod log;
pub mod models;
pub mod output;
