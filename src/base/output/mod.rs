//! Renderers. Each makes text or writes to the writer that it is given.

pub mod blocks;
pub mod diagnostic;
pub mod github;
pub mod html;
mod terminal;
pub mod text;

pub use terminal::{Terminal, Tone};
