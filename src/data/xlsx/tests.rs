//! Over generated workbooks, a copy keeps every cell, and each range stays consistent.

use super::package::Package;
use super::sheet::{SheetReader, cells};
use super::xml::Element;
use super::{Area, Extras, Place, Sorting, WorkbookCopy};
use crate::data::tables::Cell;
use rust_xlsxwriter::{Table, Workbook};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

const SHEET: &str = "xl/worksheets/sheet1.xml";

/// The cells of the sheet as XML, and what follows them.
fn contents(package: &mut Package) -> (BTreeMap<(u64, usize), String>, Element) {
    let mut reader = SheetReader::open(package.read(SHEET).unwrap()).unwrap();
    let mut all = BTreeMap::new();
    while let Some((line, row)) = reader.next_row().unwrap() {
        all.extend(cells(&row).map(|(column, cell)| ((line, column), cell.to_string())));
    }
    (all, reader.tail().unwrap())
}

/// A header, rows with gaps and formulas, perhaps a table or a filter, and perhaps another table beside it.
fn generate(random: &mut fastrand::Rng, path: &Path) -> (Place, u32) {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    let (top, columns, rows) = (random.u32(0..3), random.u16(1..5), random.u32(1..12));
    match random.u8(0..3) {
        0 => {
            _ = sheet
                .add_table(top, 0, top + rows, columns - 1, &Table::new())
                .unwrap()
        }
        1 => _ = sheet.autofilter(top, 0, top + rows, columns - 1).unwrap(),
        _ => {}
    }
    for (row, column) in
        (top..=top + rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
    {
        match random.u8(0..4) {
            _ if row == top => {
                _ = sheet
                    .write(row, column, format!("Column{}", column + 1))
                    .unwrap()
            }
            0 => _ = sheet.write(row, column, "a <b> & _x0041_\nc").unwrap(),
            1 => _ = sheet.write(row, column, random.f64()).unwrap(),
            2 => _ = sheet.write_formula(row, column, "=1+1").unwrap(),
            _ => {}
        }
    }
    let has_neighbour = random.bool();
    if has_neighbour {
        sheet
            .add_table(top, columns + 1, top + 2, columns + 2, &Table::new())
            .unwrap();
    }
    book.save(path).unwrap();
    let width = columns + if has_neighbour { 3 } else { 0 };
    let headings = (1..=width)
        .map(|number| format!("Column{number}"))
        .collect();
    let header_line = u64::from(top) + 1;
    (
        Place {
            path: path.to_owned(),
            sheet: "Sheet1".into(),
            header_line,
            headings,
            text_column: 0,
            unwritable_columns: Default::default(),
        },
        rows,
    )
}

#[test]
fn every_cell_survives_and_each_range_stays_consistent() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (
        folder.path().join("in.xlsx"),
        folder.path().join("out.xlsx"),
    );
    for seed in 0..120 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (place, rows) = generate(&mut random, &input);
        let (width, added) = (
            place.headings.len(),
            ["an\nanswer".to_owned(), "_x0041_".to_owned()],
        );
        let mut copy =
            WorkbookCopy::open(&place, [&place.headings[..], &added].concat(), &[]).unwrap();
        for line in (1..=u64::from(rows)).filter(|_| random.bool()) {
            copy.fill(
                place.header_line + line,
                &[(width, &Cell::from("yes")), (width + 1, &Cell::from(0.5))],
            )
            .unwrap();
        }
        let sorting = copy
            .save(&Extras::default(), &mut File::create(&output).unwrap())
            .unwrap();

        let [mut before, mut after] =
            [&input, &output].map(|path| Package::open(File::open(path).unwrap()).unwrap());
        let ((old_cells, _), (new_cells, tail)) = (contents(&mut before), contents(&mut after));
        assert!(
            old_cells
                .iter()
                .all(|(at, cell)| new_cells.get(at) == Some(cell)),
            "{seed}"
        );
        assert!(
            new_cells
                .keys()
                .all(|at| old_cells.contains_key(at) || at.1 >= width),
            "{seed}"
        );
        assert!(new_cells[&(place.header_line, width + 1)].contains("_x005F_x0041_"));

        let mut areas: Vec<Area> = Vec::from_iter(tail.child("autoFilter").and_then(Element::area));
        let names = after.parse("xl/workbook.xml").unwrap().to_string();
        assert!(
            areas
                .iter()
                .all(|filter| names.contains(&filter.absolute()))
                && names.contains("fullCalcOnLoad"),
            "{seed}"
        );
        for part in after.linked(SHEET, "table").unwrap() {
            let table = after.parse(&part).unwrap();
            let area = table.area().unwrap();
            assert_eq!(
                table.list("tableColumns").count(),
                area.columns.clone().count(),
                "{seed}"
            );
            assert!(
                table.child("autoFilter").unwrap().area() == Some(area.clone())
                    && !table.to_string().contains('\n')
            );
            areas.push(area);
        }
        for column in 0..width + 2 {
            assert!(
                areas
                    .iter()
                    .filter(|area| area.columns.contains(&column))
                    .count()
                    <= 1,
                "{seed}"
            );
        }
        let own = areas.iter().find(|area| area.columns.contains(&0));
        assert_eq!(
            sorting == Sorting::KeepsRowsWhole,
            own.is_none_or(|own| own.columns.contains(&(width + 1))),
            "{seed}"
        );
    }
}
