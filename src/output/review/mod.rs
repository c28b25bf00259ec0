//! What `jev review` prints.
