//! What `jev group` found: a `summary` of the groups, a `table` of them for a person, or `each` record with its group.

pub mod each;
pub mod summary;
pub mod table;
