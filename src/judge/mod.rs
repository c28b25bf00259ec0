//! Request in, checked answers out.

mod client;
#[cfg(feature = "local")]
mod embedded;
mod observer;
