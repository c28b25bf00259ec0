//! What `jev learn` and `jev label` write: a summary, and the labelled rows.

pub mod rows;
pub mod shares;
pub mod summary;
