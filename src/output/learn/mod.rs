//! What `jev learn` prints.
