//! A copy of a person's workbook, with some columns of one sheet filled in. All else stays as it is.

use super::extras::Extras;
use super::growth::{Growth, widen};
use super::package::Package;
use super::reference::MAX_COLUMNS;
use super::sheet::{self, SheetReader};
use super::xml::{DECLARATION, Element, Node, invalid};
use crate::data::tables::Cell;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::ops::Range;
use std::path::PathBuf;

/// In characters.
const NARROWEST: usize = 14;
/// Excel's limit, for a column's width and for its name in a table.
pub(super) const WIDEST: usize = 255;

/// Where a table lies in an `.xlsx` file.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    pub sheet: String,
    pub header_line: u64,
    /// From the first column to the last that is used.
    pub headings: Vec<String>,
    /// The column that is read. Only the table or the filter that holds it may grow.
    pub text_column: usize,
    pub unwritable_columns: std::collections::BTreeSet<usize>,
}

/// Whether sorting the rows would take their new cells along.
#[derive(Clone, Copy, PartialEq)]
pub enum Sorting {
    KeepsRowsWhole,
    PartsRows,
}

pub struct WorkbookCopy {
    package: Package,
    part: String,
    place: Place,
    /// With those that are added.
    headings: Vec<String>,
    reader: SheetReader<BufReader<File>>,
    /// A row that was read, and is below the last one that was filled.
    ahead: Option<(u64, Element)>,
    out: BufWriter<File>,
}

impl WorkbookCopy {
    /// `headings` are the place's, and then the new ones. A new column named in `hidden` is hidden.
    pub fn open(place: &Place, headings: Vec<String>, hidden: &[String]) -> io::Result<Self> {
        if headings.len() > MAX_COLUMNS {
            return Err(invalid("the sheet has no room for more columns"));
        }
        let mut package = Package::open(File::open(&place.path)?)?;
        let part = package
            .sheet(&place.sheet)?
            .ok_or_else(|| invalid("the sheet is gone"))?;
        // Unpacked, since the archive is needed for other parts while this one is being read.
        let mut unpacked = tempfile::tempfile()?;
        io::copy(&mut package.read(&part)?, &mut unpacked)?;
        unpacked.rewind()?;
        let mut copy = Self {
            package,
            part,
            place: place.clone(),
            headings,
            reader: SheetReader::open(BufReader::new(unpacked))?,
            ahead: None,
            out: BufWriter::new(tempfile::tempfile()?),
        };
        copy.write_head(hidden)?;
        copy.write_header()?;
        Ok(copy)
    }

    fn new_columns(&self) -> Range<usize> {
        self.place.headings.len()..self.headings.len()
    }

    fn write_head(&mut self, hidden: &[String]) -> io::Result<()> {
        let mut head = self.reader.head.clone();
        if let Some(dimension) = head.child_mut("dimension") {
            widen(dimension, self.headings.len() - 1);
        }
        if !self.new_columns().is_empty() {
            let layouts = self.column_layouts(head.take("cols"), hidden);
            head.push(layouts);
        }
        write!(
            self.out,
            "{DECLARATION}{}{}{}",
            head.start_tag(),
            head.contents(),
            head.make("sheetData").start_tag()
        )
    }

    /// Adds the new columns' layouts, trimming any old one that overlaps.
    fn column_layouts(&self, mut layouts: Element, hidden: &[String]) -> Element {
        let (first, last) = (self.new_columns().start + 1, self.new_columns().end);
        let mut all = Vec::new();
        for layout in layouts.elements() {
            let (min, max): (usize, usize) = (
                layout.number("min").unwrap_or(1),
                layout.number("max").unwrap_or(1),
            );
            all.extend((min < first).then(|| layout.clone().with("max", max.min(first - 1))));
            all.extend((max > last).then(|| layout.clone().with("min", min.max(last + 1))));
        }
        for column in self.new_columns() {
            let heading = &self.headings[column];
            let width = (heading.chars().count() + 5).clamp(NARROWEST, WIDEST);
            let layout = layouts
                .make("col")
                .with("min", column + 1)
                .with("max", column + 1);
            let layout = layout.with("width", width).with("customWidth", 1);
            all.push(layout.with("hidden", u8::from(hidden.contains(heading))));
        }
        all.sort_by_key(|layout| layout.number::<usize>("min"));
        layouts.children = all.into_iter().map(Node::Element).collect();
        layouts
    }

    fn write_header(&mut self) -> io::Result<()> {
        let line = self.place.header_line;
        let mut row = self.advance_to(line)?;
        let last_own = sheet::cells(&row)
            .filter(|(column, _)| *column < self.place.headings.len())
            .last();
        let style = last_own.and_then(|(_, cell)| cell.get("s"));
        let cells: Vec<_> = self
            .headings
            .iter()
            .enumerate()
            .skip(self.place.headings.len())
            .map(|(column, heading)| (column, Cell::from(heading.as_str())))
            .collect();
        let cells: Vec<_> = cells.iter().map(|(column, cell)| (*column, cell)).collect();
        sheet::set_cells(&mut row, line, &cells, style.as_deref())?;
        write!(self.out, "{row}")
    }

    /// Copies the rows above `line`, and gives the one there, or a new one.
    fn advance_to(&mut self, line: u64) -> io::Result<Element> {
        loop {
            let next = match self.ahead.take() {
                None => self.reader.next_row_in_order()?,
                ahead => ahead,
            };
            match next {
                Some((own, row)) if own < line => write!(self.out, "{row}")?,
                Some((own, row)) if own == line => return Ok(row),
                below => {
                    self.ahead = below;
                    return Ok(self.reader.head.make("row").with("r", line));
                }
            }
        }
    }

    /// Sets cells by their columns. Lines must come in order.
    pub fn fill(&mut self, line: u64, cells: &[(usize, &Cell)]) -> io::Result<()> {
        let mut row = self.advance_to(line)?;
        sheet::set_cells(&mut row, line, cells, None)?;
        write!(self.out, "{row}")
    }

    pub fn save(mut self, extras: &Extras, out: &mut impl Write) -> io::Result<Sorting> {
        self.advance_to(u64::MAX)?;
        let (head, added) = (self.reader.head.clone(), self.new_columns());
        let mut tail = self.reader.tail()?;
        let mut growth = Growth {
            package: &mut self.package,
            place: &self.place,
            headings: &self.headings,
            added,
        };
        let sorting = growth.take_in_new_columns(&self.part, &mut tail)?;
        extras.add(&mut self.package, &mut tail, self.place.header_line)?;
        ask_for_recalculation(&mut self.package)?;
        write!(
            self.out,
            "{}{}{}",
            head.make("sheetData").end_tag(),
            tail.contents(),
            head.end_tag()
        )?;
        self.package.replace(&self.part, self.out.into_inner()?);
        self.package.save(out).map(|()| sorting)
    }
}

/// A formula over the filled columns would otherwise show its old result.
fn ask_for_recalculation(package: &mut Package) -> io::Result<()> {
    #[rustfmt::skip]
    const LATER: &[&str] = &[
        "oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing", "fileRecoveryPr",
        "webPublishObjects", "extLst",
    ];
    let part = package.workbook.clone();
    let mut workbook = package.parse(&part)?;
    let settings = workbook.take("calcPr").with("fullCalcOnLoad", 1);
    workbook.insert_before(LATER, settings);
    package.replace_xml(&part, &workbook)
}
