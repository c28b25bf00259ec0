//! The arithmetic of learning. It knows nothing of texts, files or questions.

pub mod matrix;
mod minimise;
pub mod regression;

pub use minimise::minimise;
