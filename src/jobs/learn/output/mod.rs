//! What `jev learn` and `jev label` write: a summary for a terminal or as a page, and the labelled rows.
//!
//! `summary` words the results once, as a list of [`Block`]s, and the two renderers only lay those out.

mod html;
pub mod rows;
pub mod summary;

pub use html::page;

use crate::base::output::{Terminal, Tone};
use crate::base::statistics::CoveragePoint;

/// One part of a summary.
pub enum Block {
    Headline(String),
    Sentence(String),
    Warning(String),
    Table(Table),
    /// Precision against coverage, with the target. Only a page draws it.
    Curve(Vec<CoveragePoint>, f64),
}

pub struct Table {
    pub title: String,
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    /// The columns that hold text, and so may wrap.
    pub wrapping: &'static [usize],
}

pub fn text(blocks: &[Block], terminal: &Terminal) -> String {
    let mut text = String::new();
    for block in blocks {
        if matches!(block, Block::Headline(_) | Block::Table(_)) && !text.is_empty() {
            text.push('\n');
        }
        text += &match block {
            Block::Headline(words) => terminal.paragraph(Tone::Strong, words),
            Block::Sentence(words) => terminal.columns([vec![words.clone()]], &[0]),
            Block::Warning(words) => terminal.paragraph(Tone::Doubt, words),
            Block::Table(table) => {
                let rows = terminal.table(&table.header, table.rows.clone(), table.wrapping);
                terminal.paragraph(Tone::Accent, &table.title) + &rows
            }
            Block::Curve(..) => String::new(),
        };
    }
    text
}
