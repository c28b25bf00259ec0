//! What `jev group` found: a `summary` of the groups, or `each` record with its group.

pub mod each;
pub mod summary;
