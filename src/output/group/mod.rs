//! What `jev group` prints.
