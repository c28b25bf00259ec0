//! Widens the table or the filter that holds the text, so that sorting keeps a row with its new cells.

use super::copy::{Place, Sorting, WIDEST};
use super::package::Package;
use super::reference::Area;
use super::sheet::without_controls;
use super::xml::{Element, Node, invalid};
use std::io;
use std::ops::Range;

pub struct Growth<'a> {
    pub package: &'a mut Package,
    pub place: &'a Place,
    pub headings: &'a [String],
    pub added: Range<usize>,
}

pub fn widen(element: &mut Element, column: usize) {
    if let Some(area) = element.area() {
        element.set("ref", area.widened_to(column));
    }
}

impl Growth<'_> {
    /// `tail` holds what follows the rows of the sheet in `part`.
    pub fn take_in_new_columns(&mut self, part: &str, tail: &mut Element) -> io::Result<Sorting> {
        let Some(last) = self.added.clone().last() else {
            return Ok(Sorting::KeepsRowsWhole);
        };
        let (column, line) = (self.place.text_column, self.place.header_line);
        let mut others = Vec::new();
        for part in self.package.linked(part, "table")? {
            let table = self.package.parse(&part)?;
            match table.area() {
                Some(area) if area.holds(column, line) || area.holds(column, line + 1) => {
                    return self.grow_table(&part, table, &area);
                }
                area => others.extend(area),
            }
        }
        let holds_text =
            |filter: &&mut Element| filter.area().is_some_and(|area| area.holds(column, line));
        let Some(filter) = tail.child_mut("autoFilter").filter(holds_text) else {
            return Ok(Sorting::KeepsRowsWhole);
        };
        let Some(wider) = filter
            .area()
            .map(|area| area.widened_to(last))
            .filter(|wider| !overlaps(wider, &others))
        else {
            return Ok(Sorting::PartsRows);
        };
        filter.set("ref", &wider);
        self.rename_filter(&wider).map(|()| Sorting::KeepsRowsWhole)
    }

    /// Adds the new columns to a table, whose names must match its header. A query's table cannot grow.
    fn grow_table(&mut self, part: &str, mut table: Element, area: &Area) -> io::Result<Sorting> {
        let last = self.added.end - 1;
        let is_next_to_them = area.columns.end() + 1 == self.added.start
            && *area.lines.start() == self.place.header_line;
        let is_plain = table
            .get("tableType")
            .is_none_or(|kind| kind == "worksheet");
        let have_names = self.headings[self.added.clone()]
            .iter()
            .all(|name| name.encode_utf16().count() <= WIDEST);
        if !(is_next_to_them && is_plain && have_names) {
            return Ok(Sorting::PartsRows);
        }
        let names = table
            .child_mut("tableColumns")
            .ok_or_else(|| invalid("a table has no columns"))?;
        for heading in &self.headings[self.added.clone()] {
            let id = names
                .elements()
                .filter_map(|name| name.number::<u32>("id"))
                .max()
                .unwrap_or(0);
            let name = without_controls(heading)
                .replace('\n', "_x000a_")
                .replace('\t', "_x0009_");
            names.push_counted(
                names
                    .make("tableColumn")
                    .with("id", u64::from(id) + 1)
                    .with("name", name),
            );
        }
        widen(&mut table, last);
        if let Some(filter) = table.child_mut("autoFilter") {
            widen(filter, last);
        }
        self.package
            .replace_xml(part, &table)
            .map(|()| Sorting::KeepsRowsWhole)
    }

    /// Updates the workbook's second copy of the filter's range.
    fn rename_filter(&mut self, area: &Area) -> io::Result<()> {
        let part = self.package.workbook.clone();
        let mut workbook = self.package.parse(&part)?;
        let position = workbook
            .list("sheets")
            .position(|sheet| sheet.get("name").as_ref() == Some(&self.place.sheet));
        let names = workbook
            .child_mut("definedNames")
            .into_iter()
            .flat_map(Element::elements_mut);
        for name in names.filter(|name| {
            name.get("name").as_deref() == Some("_xlnm._FilterDatabase")
                && name.number("localSheetId") == position
        }) {
            if let Some((sheet, _)) = name.contents().rsplit_once('!') {
                name.children = vec![Node::Raw(format!("{sheet}!{}", area.absolute()))];
            }
        }
        self.package.replace_xml(&part, &workbook)
    }
}

fn overlaps(area: &Area, others: &[Area]) -> bool {
    others.iter().any(|other| {
        let shares_columns = other.columns.start() <= area.columns.end()
            && area.columns.start() <= other.columns.end();
        shares_columns
            && other.lines.start() <= area.lines.end()
            && area.lines.start() <= other.lines.end()
    })
}
