//! A sheet's XML, read one row at a time, and the cells that jev writes in it.

use super::reference::{self, letters};
use super::xml::{Element, Node, Parser, invalid};
use crate::data::tables::Cell;
use std::io::{self, BufRead};

pub struct SheetReader<R> {
    parser: Parser<R>,
    /// The sheet's element, holding all that comes before the rows.
    pub head: Element,
    line: u64,
    has_ended: bool,
}

impl<R: BufRead> SheetReader<R> {
    pub fn open(source: R) -> io::Result<Self> {
        let mut parser = Parser::new(source);
        let mut head = parser.root()?;
        loop {
            let mut child = parser
                .open_next()?
                .ok_or_else(|| invalid("a sheet has no rows"))?;
            if child.local_name() == "sheetData" {
                return Ok(Self {
                    parser,
                    head,
                    line: 0,
                    has_ended: false,
                });
            }
            parser.fill(&mut child, 0)?;
            head.push(child);
        }
    }

    /// The next row and its line, inferred if absent.
    pub fn next_row(&mut self) -> io::Result<Option<(u64, Element)>> {
        let row = if self.has_ended {
            None
        } else {
            self.parser.next_whole()?
        };
        self.has_ended = row.is_none();
        Ok(row.map(|row| {
            self.line = row.number("r").unwrap_or(self.line.saturating_add(1));
            (self.line, row)
        }))
    }

    /// As [`Self::next_row`], for a writer, which would otherwise put answers beside the wrong cells.
    pub fn next_row_in_order(&mut self) -> io::Result<Option<(u64, Element)>> {
        let above = self.line;
        let Some((line, row)) = self.next_row()? else {
            return Ok(None);
        };
        let is_astray =
            |place: String| reference::position(&place).is_none_or(|(_, own)| own != line);
        if line <= above
            || row
                .elements()
                .filter_map(|cell| cell.get("r"))
                .any(is_astray)
        {
            return Err(invalid(format!(
                "row {line} or one of its cells is stored out of order"
            )));
        }
        Ok(Some((line, row)))
    }

    /// An element like the sheet's, holding all that comes after the rows.
    pub fn tail(mut self) -> io::Result<Element> {
        while self.next_row()?.is_some() {}
        let mut tail = self.head.make("worksheet");
        self.parser.fill(&mut tail, 0)?;
        Ok(tail)
    }
}

/// A row's cells and their columns, inferred if absent.
pub fn cells(row: &Element) -> impl Iterator<Item = (usize, &Element)> {
    let mut next = 0;
    row.elements()
        .filter(|child| child.local_name() == "c")
        .map(move |cell| {
            let stated = cell.get("r").and_then(|text| reference::position(&text));
            let column = stated.map_or(next, |(column, _)| column);
            next = column + 1;
            (column, cell)
        })
}

/// Sets some of a row's cells. Each keeps its style, and a new one takes `style`.
pub fn set_cells(
    row: &mut Element,
    line: u64,
    values: &[(usize, &Cell)],
    style: Option<&str>,
) -> io::Result<()> {
    let place = |column| format!("{}{line}", letters(column));
    let mut all: std::collections::BTreeMap<_, _> = cells(row)
        .map(|(column, cell)| (column, cell.clone().with("r", place(column))))
        .collect();
    for (column, value) in values {
        let old = all.get(column);
        if old.is_some_and(|cell| cell.child("f").is_some()) {
            return Err(invalid(format!(
                "{} holds a formula, which jev would replace",
                place(*column)
            )));
        }
        let mut cell = filled(row.make("c").with("r", place(*column)), value)?;
        if let Some(style) = old
            .and_then(|cell| cell.get("s"))
            .or(style.map(String::from))
        {
            cell.set("s", style);
        }
        all.insert(*column, cell);
    }
    row.children
        .retain(|node| matches!(node, Node::Element(child) if child.local_name() != "c"));
    row.children
        .splice(..0, all.into_values().map(Node::Element));
    // `spans` hints at the used columns, and is now stale.
    row.unset("spans");
    Ok(())
}

fn filled(cell: Element, value: &Cell) -> io::Result<Element> {
    let holding_value = |cell: Element, text: &str| {
        let value = cell.make("v").holding_text(text);
        cell.holding(value)
    };
    Ok(match (value, value.number(), value.text()) {
        (_, Some(number), _) => holding_value(cell, &number.to_string()),
        (Cell::Json(_), _, "true") => holding_value(cell.with("t", "b"), "1"),
        (Cell::Json(_), _, "false") => holding_value(cell.with("t", "b"), "0"),
        (_, _, "") => cell,
        _ if !value.fits_workbook() => {
            return Err(invalid("a cell has more than 32,767 characters"));
        }
        (_, _, text) => {
            let text = cell
                .make("t")
                .with("xml:space", "preserve")
                .holding_text(&without_controls(text));
            let string = cell.make("is").holding(text);
            cell.with("t", "inlineStr").holding(string)
        }
    })
}

/// Escapes control characters, which XML cannot hold, as in `_x001B_`. Text that looks like an escape is escaped too.
pub fn without_controls(text: &str) -> String {
    let mut text = text.to_owned();
    let looks_spelt = |at: &usize| matches!(text.as_bytes().get(at + 2..at + 7), Some([digits @ .., b'_']) if digits.iter().all(u8::is_ascii_hexdigit));
    let starts: Vec<_> = text
        .rmatch_indices("_x")
        .map(|(at, _)| at)
        .filter(looks_spelt)
        .collect();
    starts
        .into_iter()
        .for_each(|at| text.insert_str(at, "_x005F"));
    let spell = |character: char| match character {
        '\t' | '\n' => character.to_string(),
        '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => format!("_x{:04X}_", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}
