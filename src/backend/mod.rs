//! What answers a request: a hosted service, or a model in this process.

mod client;
pub mod hosted;
#[cfg_attr(not(feature = "local"), path = "absent.rs")]
pub mod local;
