//! Renderers. Each makes text or writes to the writer that it is given.

pub mod answer;
pub mod answer_table;
pub mod destination;
pub mod diagnostic;
pub mod github;
pub mod group;
pub mod guard;
pub mod learn;
pub mod matches;
pub mod ranking;
pub mod records;
pub mod report_html;
pub mod report_text;
pub mod review;
pub mod spending;
mod terminal;
pub mod test_results;
pub mod text;
pub mod upkeep;

pub use terminal::{Terminal, Tone};
