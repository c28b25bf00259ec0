//! Request in, checked answers out.

mod client;
mod observer;
