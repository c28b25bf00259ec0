//! A report that is worded once, as a list of [`Block`]s, and laid out for a terminal or as a page.

use super::text::markup;
use super::{Terminal, Tone, html};

/// The columns that the HTML page draws as bars.
const DRAWN: [&str; 2] = ["precision", "recall"];

pub enum Block {
    Headline(String),
    Sentence(String),
    Warning(String),
    Table(Table),
    /// The markup that a page shows, and what a terminal shows in its place.
    Plot(String, Option<Box<Block>>),
    /// A chart under its title. Only a page draws it.
    Bars(String, Vec<html::Bar>),
    /// Texts under their title. Only a page shows them.
    Quotations(String, Vec<String>),
}

pub struct Table {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The columns that hold text, and so may wrap.
    pub wrapping: &'static [usize],
}

impl Block {
    /// A table block, or `None` if there are no rows.
    pub fn table(
        title: &str,
        header: &[impl AsRef<str>],
        rows: impl IntoIterator<Item = Vec<String>>,
        wrapping: &'static [usize],
    ) -> Option<Self> {
        let rows: Vec<_> = rows.into_iter().collect();
        (!rows.is_empty()).then(|| {
            Self::Table(Table {
                title: title.to_owned(),
                header: header.iter().map(|name| name.as_ref().to_owned()).collect(),
                rows,
                wrapping,
            })
        })
    }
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
                let header: Vec<_> = table.header.iter().map(String::as_str).collect();
                let rows = terminal.table(&header, table.rows.clone(), table.wrapping);
                terminal.paragraph(Tone::Accent, &table.title) + &rows
            }
            Block::Plot(_, Some(table)) => {
                format!("\n{}", self::text(std::slice::from_ref(table), terminal))
            }
            Block::Plot(_, None) | Block::Bars(..) | Block::Quotations(..) => String::new(),
        };
    }
    text
}

/// One page that needs no other file and runs no script.
pub fn page(title: &str, blocks: &[Block]) -> String {
    let body: String = blocks.iter().map(as_markup).collect();
    html::page(title, &body)
}

fn as_markup(block: &Block) -> String {
    match block {
        Block::Headline(words) => format!("<h2>{}</h2>\n", markup(words)),
        Block::Sentence(words) => format!("<p>{}</p>\n", markup(words)),
        Block::Warning(words) => format!("<p class=\"problem\">{}</p>\n", markup(words)),
        Block::Table(table) => format!("<h3>{}</h3>\n{}", markup(&table.title), rows(table)),
        Block::Plot(plot, _) => plot.clone(),
        Block::Quotations(title, texts) => {
            let quotations = texts
                .iter()
                .map(|text| format!("<blockquote>{}</blockquote>\n", markup(text)));
            format!(
                "<h3>{}</h3>\n{}",
                markup(title),
                quotations.collect::<String>()
            )
        }
        Block::Bars(title, bars) => format!("<h3>{}</h3>\n{}", markup(title), html::bars(bars)),
    }
}

fn rows(table: &Table) -> String {
    let cell = |(heading, text): (&String, &String)| match text.parse::<f64>() {
        Ok(share) if DRAWN.contains(&heading.as_str()) => {
            format!("<meter value=\"{share}\"></meter>{}", markup(text))
        }
        _ => markup(text),
    };
    let row = |cells: &Vec<String>| table.header.iter().zip(cells).map(cell).collect();
    html::table_of_markup(&table.header, table.rows.iter().map(row))
}
