//! Many requests from one stream, answered in order. `grep`, `rank`, `test` and `calibrate` run on it too.

mod binder;
mod engine;
mod estimate;
mod summary;

pub use crate::output::destination::{Destination, check_output};
pub use binder::Binder;
pub use engine::{Ending, Engine, Event, Flow};
pub use estimate::Estimate;
pub use summary::Summary;
