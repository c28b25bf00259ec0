//! A summary as one page that needs no other file and runs no script.

use super::{Block, Table};
use crate::base::output::html;
use crate::base::output::text::markup;

/// The columns whose shares are drawn as bars.
const DRAWN: [&str; 2] = ["precision", "recall"];

pub fn page(title: &str, blocks: &[Block]) -> String {
    let body: String = blocks.iter().map(block).collect();
    html::page(title, &body)
}

fn block(block: &Block) -> String {
    match block {
        Block::Headline(words) => format!("<h2>{}</h2>\n", markup(words)),
        Block::Sentence(words) => format!("<p>{}</p>\n", markup(words)),
        Block::Warning(words) => format!("<p class=\"problem\">{}</p>\n", markup(words)),
        Block::Table(table) => format!("<h3>{}</h3>\n{}", markup(&table.title), rows(table)),
        Block::Curve(points, target) => html::coverage_plot(points, Some(*target)),
    }
}

fn rows(table: &Table) -> String {
    let cell = |(heading, text): (&&str, &String)| match text.parse::<f64>() {
        Ok(share) if DRAWN.contains(heading) => {
            format!("<meter value=\"{share}\"></meter>{}", markup(text))
        }
        _ => markup(text),
    };
    let row = |cells: &Vec<String>| table.header.iter().zip(cells).map(cell).collect();
    html::table_of_markup(&table.header, table.rows.iter().map(row))
}
