//! What a copy of a workbook may gain beside its columns: colours, a sheet of counts, and a dropdown.
//!
//! The copy may be the input of a later run, so nothing here is added twice.

use super::package::{Package, links_part};
use super::reference::{Area, MAX_LINE, letters};
use super::sheet::{self, SheetReader};
use super::xml::{Element, invalid};
use crate::data::tables::Cell;
use regex::Regex;
use std::io;
use std::ops::RangeInclusive;

/// What follows a sheet's rows, in the order that the format fixes, from the dropdowns on.
#[rustfmt::skip]
const LATE_ELEMENTS: [&str; 22] = [
    "dataValidations", "hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter", "rowBreaks",
    "colBreaks", "customProperties", "cellWatches", "ignoredErrors", "smartTags", "drawing", "legacyDrawing",
    "legacyDrawingHF", "drawingHF", "picture", "AlternateContent", "oleObjects", "controls", "tableParts", "extLst",
];
const WORKSHEET_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml";
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const STRICT_RELATIONSHIPS: &str = "http://purl.oclc.org/ooxml/officeDocument/relationships";
const CONTENT_TYPES: &str = "[Content_Types].xml";

#[derive(Default)]
pub struct Extras {
    pub highlights: Vec<Highlight>,
    pub summary: Option<Summary>,
}

/// Colours some columns of each row whose cell in the column `tested` contains `word`.
pub struct Highlight {
    pub columns: RangeInclusive<usize>,
    pub tested: usize,
    pub word: &'static str,
    /// As in `FFEB9C`.
    pub colour: &'static str,
}

/// The sheet of counts.
pub struct Summary {
    /// The heading of the column that is counted.
    pub label: String,
    /// In the order of [`Self::HEADER`].
    pub rows: Vec<Vec<Cell>>,
    /// The column that gets a dropdown, and how many of the first categories it offers.
    pub dropdown: (usize, usize),
}

impl Extras {
    /// `tail` holds what follows the table's rows.
    pub(super) fn add(
        &self,
        package: &mut Package,
        tail: &mut Element,
        header_line: u64,
    ) -> io::Result<()> {
        let lines = header_line + 1..=MAX_LINE;
        self.add_highlights(package, tail, &lines)?;
        if let Some(summary) = &self.summary {
            let (name, header) = summary.find_place(package)?;
            summary.write(package, &name, &header)?;
            summary.add_dropdown(tail, &name, lines)?;
        }
        Ok(())
    }

    fn add_highlights(
        &self,
        package: &mut Package,
        tail: &mut Element,
        lines: &RangeInclusive<u64>,
    ) -> io::Result<()> {
        let present = tail.contents().replace("&quot;", "\"");
        let search = |highlight: &Highlight| format!("FIND(\"{}\"", highlight.word);
        let wanted: Vec<_> = self
            .highlights
            .iter()
            .filter(|highlight| !present.contains(&search(highlight)))
            .collect();
        let (Some(part), false) = (
            package.linked(&package.workbook.clone(), "styles")?.pop(),
            wanted.is_empty(),
        ) else {
            return Ok(());
        };
        let mut styles = package.parse(&part)?;
        let mut formats = styles.take("dxfs");
        for highlight in wanted {
            let colour = styles
                .make("bgColor")
                .with("rgb", format!("FF{}", highlight.colour));
            let fill = styles.make("fill").holding(
                styles
                    .make("patternFill")
                    .with("patternType", "solid")
                    .holding(colour),
            );
            let rules = tail.elements().flat_map(Element::elements);
            let last = rules
                .filter_map(|rule| rule.number::<u32>("priority"))
                .max()
                .unwrap_or(0);
            let formula = format!(
                "ISNUMBER({},${}{}))",
                search(highlight),
                letters(highlight.tested),
                lines.start()
            );
            let rule = tail
                .make("cfRule")
                .with("type", "expression")
                .with("dxfId", formats.elements().count());
            let rule = rule
                .with("priority", u64::from(last) + 1)
                .holding(tail.make("formula").holding_text(&formula));
            let area = Area {
                columns: highlight.columns.clone(),
                lines: lines.clone(),
            };
            tail.insert_before(
                &LATE_ELEMENTS,
                tail.make("conditionalFormatting")
                    .with("sqref", area)
                    .holding(rule),
            );
            formats.push_counted(styles.make("dxf").holding(fill));
        }
        styles.insert_before(&["tableStyles", "colors", "extLst"], formats);
        package.replace_xml(&part, &styles)
    }
}

impl Summary {
    pub const HEADER: [&str; 9] = [
        "category",
        "estimate (%)",
        "low (%)",
        "high (%)",
        "count",
        "share (%)",
        "given",
        "sure",
        "unsure",
    ];

    /// Whether these are the headings of a sheet of counts, with or without the estimates.
    pub fn is_header(headings: &[String]) -> bool {
        headings.len() >= 6
            && headings
                .iter()
                .all(|heading| Self::HEADER.contains(&heading.as_str()))
    }

    /// The name and header for the counts sheet: a new one, or an earlier one, whose column order formulas rely on.
    fn find_place(&self, package: &mut Package) -> io::Result<(String, Vec<String>)> {
        /// A sheet's name has at most 31 characters, and few marks.
        const LABEL_CHARACTERS: usize = 18;
        let label: String = self
            .label
            .chars()
            .filter(|c| c.is_alphanumeric() || *c == ' ')
            .take(LABEL_CHARACTERS)
            .collect();
        let mut number = 0;
        loop {
            number += 1;
            let name = if number == 1 {
                format!("{} counts", label.trim())
            } else {
                format!("{} counts {number}", label.trim())
            };
            let kept = match package.sheet(&name)? {
                Some(part) => header_of_counts(package, &part)?,
                None => Some(Vec::new()),
            };
            if let Some(mut header) = kept {
                let missing: Vec<_> = Self::HEADER
                    .map(String::from)
                    .into_iter()
                    .filter(|heading| !header.contains(heading))
                    .collect();
                header.extend(missing);
                return Ok((name, header));
            }
        }
    }

    fn write(&self, package: &mut Package, name: &str, header: &[String]) -> io::Result<()> {
        let (part, mut root, tail) = match package.sheet(name)? {
            // A chart or a width that the person has added there stays.
            Some(part) => {
                let reader = SheetReader::open(package.read(&part)?)?;
                let (head, tail) = (reader.head.clone(), reader.tail()?);
                (part, head, tail.children)
            }
            None => {
                let (part, root) = Self::enlist(package, name)?;
                (part, root, Vec::new())
            }
        };
        root.take("dimension");
        let mut rows = root.make("sheetData");
        let headings = Self::HEADER.map(Cell::from).to_vec();
        let column_of = |heading: &&str| header.iter().position(|own| own == heading);
        for (cells, line) in [&headings].into_iter().chain(&self.rows).zip(1..) {
            let mut row = root.make("row").with("r", line);
            sheet::set_cells(
                &mut row,
                line,
                &Self::HEADER
                    .iter()
                    .filter_map(column_of)
                    .zip(cells)
                    .collect::<Vec<_>>(),
                None,
            )?;
            rows.push(row);
        }
        root.push(rows);
        root.children.extend(tail);
        package.replace_xml(&part, &root)
    }

    /// Adds the sheet to the workbook's three lists, and gives its part and its empty element.
    fn enlist(package: &mut Package, name: &str) -> io::Result<(String, Element)> {
        let (workbook_part, links_part) = (package.workbook.clone(), links_part(&package.workbook));
        let mut workbook = package.parse(&workbook_part)?;
        let namespace = workbook.namespace().unwrap_or_default().to_owned();
        let relationships = if namespace.starts_with("http://purl.oclc.org") {
            STRICT_RELATIONSHIPS
        } else {
            RELATIONSHIPS
        };
        let sheets = workbook
            .child_mut("sheets")
            .ok_or_else(|| invalid("it lists no sheets"))?;
        let mut number = sheets
            .elements()
            .filter_map(|sheet| sheet.number::<u32>("sheetId"))
            .max()
            .map_or(1, |last| u64::from(last) + 1);
        let folder = &workbook_part[..workbook_part.rfind('/').map_or(0, |slash| slash + 1)];
        let target = |number| format!("worksheets/sheet{number}.xml");
        while package.has(&format!("{folder}{}", target(number))) {
            number += 1;
        }
        let (id, part) = (
            format!("rIdJev{number}"),
            format!("{folder}{}", target(number)),
        );
        let sheet = sheets
            .make("sheet")
            .with("name", name)
            .with("sheetId", number);
        sheets.push(sheet.with("xmlns:r", relationships).with("r:id", &id));
        package.replace_xml(&workbook_part, &workbook)?;

        let mut links = package.parse(&links_part)?;
        let link = links
            .make("Relationship")
            .with("Id", id)
            .with("Target", target(number));
        links.push(link.with("Type", format!("{relationships}/worksheet")));
        package.replace_xml(&links_part, &links)?;

        let mut types = package.parse(CONTENT_TYPES)?;
        types.push(
            types
                .make("Override")
                .with("PartName", format!("/{part}"))
                .with("ContentType", WORKSHEET_TYPE),
        );
        package.replace_xml(CONTENT_TYPES, &types)?;

        const EMPTY: &str = r#"<worksheet><cols><col min="1" max="1" width="32" customWidth="1"/></cols></worksheet>"#;
        Ok((
            part,
            Element::parse(EMPTY.as_bytes())?.with("xmlns", namespace),
        ))
    }

    /// Adds a dropdown that also allows typing a new category. A user's own dropdown there is left alone.
    fn add_dropdown(
        &self,
        tail: &mut Element,
        name: &str,
        lines: RangeInclusive<u64>,
    ) -> io::Result<()> {
        let (column, choices) = self.dropdown;
        let start = format!("'{name}'!$A$2:$A$");
        let source = format!("{start}{}", choices.max(1) + 1);
        let earlier = Regex::new(&format!("{}[0-9]+", regex::escape(&start))).map_err(invalid)?;
        let written = tail.to_string().replace("&apos;", "'");
        if earlier.is_match(&written) {
            *tail = Element::parse(
                earlier
                    .replace_all(&written, regex::NoExpand(&source))
                    .as_bytes(),
            )?;
            return Ok(());
        }
        // A list from another sheet is kept among the extensions, with its cells in an element.
        let areas = tail
            .descendants()
            .into_iter()
            .filter(|rule| rule.local_name() == "dataValidation")
            .filter_map(|rule| {
                rule.get("sqref")
                    .or_else(|| Some(rule.child("sqref")?.contents()))
            })
            .collect::<Vec<_>>()
            .join(" ");
        if areas
            .split(' ')
            .filter_map(Area::parse)
            .any(|area| area.columns.contains(&column))
        {
            return Ok(());
        }
        let rule = tail
            .make("dataValidation")
            .with("type", "list")
            .with("allowBlank", 1);
        let rule = rule.with(
            "sqref",
            Area {
                columns: column..=column,
                lines,
            },
        );
        let mut rules = tail.take("dataValidations");
        rules.push_counted(rule.holding(tail.make("formula1").holding_text(&source)));
        tail.insert_before(&LATE_ELEMENTS, rules);
        Ok(())
    }
}

/// The sheet's headings, if it holds only jev's counts: names and plain numbers under jev's headings.
fn header_of_counts(package: &mut Package, part: &str) -> io::Result<Option<Vec<String>>> {
    let text_of = |element: &Element| -> String {
        let texts = element
            .descendants()
            .into_iter()
            .filter(|inner| inner.local_name() == "t");
        texts.map(Element::contents).collect()
    };
    let mut rows = Vec::new();
    let mut reader = SheetReader::open(package.read(part)?)?;
    while let Some((_, row)) = reader.next_row()?.filter(|_| rows.len() <= 2000) {
        rows.push(row);
    }
    drop(reader);
    let filled = |row| sheet::cells(row).filter(|(_, cell)| cell.elements().next().is_some());
    let mut header = Vec::new();
    for (_, cell) in rows.first().into_iter().flat_map(filled) {
        let shared = cell
            .child("v")
            .filter(|_| cell.get("t").as_deref() == Some("s"));
        header.push(
            match shared.and_then(|index| index.contents().parse().ok()) {
                Some(index) => text_of(&package.shared_string(index)?),
                None => text_of(cell),
            },
        );
    }
    let is_count = |(column, cell): (usize, &Element)| {
        let is_number = cell.get("t").is_none_or(|kind| kind == "n");
        cell.child("f").is_none() && column < header.len() && (column == 0 || is_number)
    };
    // A row that a person added has no count beside its name.
    let is_whole =
        |row| filled(row).count() == 0 || filled(row).count() >= 6 && filled(row).all(is_count);
    let is_own =
        Summary::is_header(&header) && rows.len() <= 2000 && rows.iter().skip(1).all(is_whole);
    Ok(is_own.then_some(header))
}
