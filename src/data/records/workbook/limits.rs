//! Refuses a workbook that would unpack to more than memory holds, before the library sees it.
//!
//! A small archive can stand for a great deal: by compression, and in `.ods` also by attributes that
//! repeat a cell or a row.

use super::book::unreadable;
use crate::base::error::{Error, Result};
use crate::base::json::MAX_BYTES;
use crate::data::xlsx::Area;
use crate::data::xlsx::MAX_LINE;
use std::io::{self, BufRead, BufReader, Read, Seek};
use zip::ZipArchive;

pub(super) const UNPACKED_BYTES: u64 = 512 << 20;
/// For the parts of an `.xlsx` that are held in memory, which are mostly its distinct strings.
const HELD_BYTES: u64 = 128 << 20;
/// For `.xls` and `.ods`, which are held whole. Empty cells between others count.
pub(super) const CELLS: u64 = 5_000_000;
const TOO_MANY_ROWS: &str = "has more than 1,048,576 rows";

pub(super) enum Archive {
    Xlsx,
    /// With the merged cells of each sheet, which the library does not read.
    Ods(Vec<Vec<Area>>),
}

pub(super) fn too_much(name: &str, excess: &str) -> Error {
    Error::input(format!(
        "{name} is past the limit for a workbook: it {excess}"
    ))
    .hint("save the sheet as CSV, which has no such limit")
}

pub(super) fn check_archive(file: impl Read + Seek, name: &str) -> Result<Archive> {
    let mut zip = ZipArchive::new(file).map_err(|cause| unreadable(name, cause))?;
    let mut grid = zip.index_for_name("content.xml").map(|_| Grid::default());

    // Pictures and other attachments are never unpacked.
    let mut parts = Vec::new();
    let (mut unpacked, mut held) = (0u64, 0u64);
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index).map_err(|e| unreadable(name, e))?;
        let path = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        if !path.ends_with(".xml") && !path.ends_with(".rels") {
            continue;
        }
        unpacked = unpacked.saturating_add(part.size());
        if path.ends_with("sharedstrings.xml") || path.ends_with("styles.xml") {
            held = held.saturating_add(part.size());
        }
        parts.push((index, part.size(), path == "content.xml"));
    }
    if unpacked > UNPACKED_BYTES {
        return Err(too_much(name, "unpacks to more than 512 MiB"));
    }
    if held > HELD_BYTES {
        return Err(too_much(
            name,
            "has more than 128 MiB of strings and styles",
        ));
    }

    for (index, size, is_ods_content) in parts {
        let part = zip.by_index(index).map_err(|e| unreadable(name, e))?;
        let excess = scan(part, size, grid.as_mut().filter(|_| is_ods_content))
            .map_err(|e| unreadable(name, e))?;
        if let Some(excess) = excess {
            return Err(too_much(name, excess));
        }
    }
    Ok(grid.map_or(Archive::Xlsx, |grid| Archive::Ods(grid.merged)))
}

/// Unpacks one part, a tag and its text at a time, and says which limit it passes.
fn scan(
    part: impl Read,
    stated_size: u64,
    mut grid: Option<&mut Grid>,
) -> io::Result<Option<&'static str>> {
    let mut xml = BufReader::with_capacity(64 << 10, part);
    let mut piece = Vec::new();
    let mut size = 0;
    let mut xlsx_rows = 0;
    loop {
        piece.clear();
        let mut bounded = xml.by_ref().take(MAX_BYTES as u64);
        size += bounded.read_until(b'<', &mut piece)? as u64;
        if piece.is_empty() {
            return Ok(None);
        }
        if piece.len() == MAX_BYTES {
            return Ok(Some("has a cell of more than 32 MiB"));
        }
        if size > stated_size {
            return Ok(Some("unpacks to more than it says"));
        }
        xlsx_rows += u64::from(piece.starts_with(b"row ") || piece.starts_with(b"row>"));
        if xlsx_rows > MAX_LINE {
            return Ok(Some(TOO_MANY_ROWS));
        }
        if let Some(grid) = &mut grid {
            grid.take(&piece);
            if let Some(excess) = grid.excess() {
                return Ok(Some(excess));
            }
        }
    }
}

/// The size of an `.ods` file's sheets once their repeats are written out.
#[derive(Default)]
struct Grid {
    cells_of_earlier_sheets: u64,
    /// The rows up to the last filled one, and the most columns up to a filled one.
    height: u64,
    width: u64,
    /// How far the sheet and its row have been read, and how often that row and cell are repeated.
    rows: u64,
    columns: u64,
    row_repeats: u64,
    cell_repeats: u64,
    text_bytes: u64,
    merged: Vec<Vec<Area>>,
}

impl Grid {
    /// Takes a tag without its `<`, and the text after it.
    fn take(&mut self, piece: &[u8]) {
        let piece = String::from_utf8_lossy(piece);
        let element = piece.split([' ', '\t', '\r', '\n', '>', '/']).next();
        let text = piece.rsplit('>').next().unwrap_or_default();
        let mut text_bytes = text.trim_end_matches('<').trim().len() as u64;
        match element.unwrap_or_default() {
            _ if piece.starts_with("/table:table-row") => self.cell_repeats = 0,
            "table:table" => {
                *self = Self {
                    cells_of_earlier_sheets: self.cells(),
                    text_bytes: self.text_bytes,
                    merged: std::mem::take(&mut self.merged),
                    ..Self::default()
                };
                self.merged.push(Vec::new());
            }
            "table:table-row" => {
                self.row_repeats = count(&piece, "table:number-rows-repeated");
                self.rows = self.rows.saturating_add(self.row_repeats);
                self.columns = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.note_merged(count(&piece, "table:number-rows-spanned"));
                self.cell_repeats = count(&piece, "table:number-columns-repeated");
                self.columns = self.columns.saturating_add(self.cell_repeats);
                if piece.contains("value") || piece.contains("table:formula") {
                    self.height = self.rows;
                    self.width = self.width.max(self.columns);
                }
                if piece.contains("string-value") || piece.contains("table:formula") {
                    text_bytes = piece.len() as u64;
                }
            }
            "text:s" => text_bytes = text_bytes.saturating_add(count(&piece, "text:c")),
            _ => {}
        }
        let copies = self.row_repeats.saturating_mul(self.cell_repeats);
        let copied = text_bytes.saturating_mul(copies);
        self.text_bytes = self.text_bytes.saturating_add(copied);
    }

    fn note_merged(&mut self, rows: u64) {
        if let Some(areas) = self
            .merged
            .last_mut()
            .filter(|_| rows > 1 && self.columns < CELLS)
        {
            let column = self.columns as usize;
            areas.push(Area {
                columns: column..=column,
                lines: self.rows..=self.rows.saturating_add(rows - 1),
            });
        }
    }

    fn cells(&self) -> u64 {
        let cells = self.height.saturating_mul(self.width);
        cells.saturating_add(self.cells_of_earlier_sheets)
    }

    fn excess(&self) -> Option<&'static str> {
        if self.height > MAX_LINE {
            Some(TOO_MANY_ROWS)
        } else if self.cells() > CELLS {
            Some("has more than 5,000,000 cells")
        } else if self.text_bytes > UNPACKED_BYTES {
            Some("unpacks to more than 512 MiB")
        } else {
            None
        }
    }
}

/// The value of an attribute that counts something, which is 1 if it is absent.
fn count(tag: &str, attribute: &str) -> u64 {
    let Some((_, rest)) = tag.split_once(attribute) else {
        return 1;
    };
    let value = rest.split(['"', '\'']).nth(1).unwrap_or_default();
    value.parse().unwrap_or(u64::MAX)
}
