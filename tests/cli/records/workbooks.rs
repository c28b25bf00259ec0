//! Workbooks, in and out. tests/interop checks them against other programs' libraries.

use super::{batch, column};
use crate::support::*;
use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

fn workbook(sheets: &[(&str, &[[&str; 2]])]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        sheet.write_row_matrix(0, 0, rows.iter().copied()).unwrap();
        sheet.set_hidden(*name == "Hidden");
    }
    book.save_to_buffer().unwrap()
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn cells_arrive_as_a_person_sees_them() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    let format = |code: &str| Format::new().set_num_format(code);
    let moment = |text: &str| ExcelDateTime::parse_from_str(text).unwrap();
    sheet.write(0, 1, "Open tickets").unwrap();
    sheet
        .write_row(
            2,
            0,
            [
                "code", "padded", "n", "day", "at", "time", "ok", "text", "none",
            ],
        )
        .unwrap();
    sheet.write(4, 0, "007").unwrap();
    sheet.write_with_format(4, 1, 7, &format("000")).unwrap();
    sheet.write(4, 2, 12.5).unwrap();
    sheet
        .write_with_format(4, 3, moment("2026-01-05"), &format("dd/mm/yy"))
        .unwrap();
    sheet
        .write_with_format(4, 4, moment("2026-01-05T09:30:00"), &format("m/d/yy h:mm"))
        .unwrap();
    sheet
        .write_with_format(4, 5, moment("09:30:00"), &format("hh:mm"))
        .unwrap();
    sheet.write(4, 6, true).unwrap();
    sheet.write(4, 7, "a\r\nb").unwrap();
    sheet.write(4, 10, "aside").unwrap();
    let row = batch("in.xlsx", book.save_to_buffer().unwrap(), &[])
        .exits(0)
        .json();
    assert_eq!(row["line"], 5);
    assert_eq!(
        row["input"],
        json!({
            "code": "007", "padded": "007", "n": 12.5, "day": "2026-01-05", "at": "2026-01-05T09:30:00",
            "time": "09:30:00", "ok": true, "text": "a\r\nb", "none": "", "column_11": "aside",
        })
    );
}

#[test]
fn the_one_sheet_that_fits_is_read_and_otherwise_it_must_be_named() {
    let about: &[_] = &[["Made by", "ops"]];
    let march: &[_] = &[["id", "text"], ["1", "p=0.3"]];
    let april: &[_] = &[["id", "text"], ["1", "p=0.4"]];
    let one = workbook(&[("About", about), ("March", march), ("Hidden", april)]);
    assert_eq!(
        column(&batch("in.xlsx", &one, &[]).exits(0), "/noul"),
        json!([0.3])
    );

    let two = workbook(&[("March", march), ("April", april)]);
    batch("in.xlsx", &two, &[])
        .fails(2, "`March`, `April`")
        .says("--worksheet");
    let named = batch("in.xlsx", &two, &["--worksheet", "april"])
        .exits(0)
        .json();
    assert_eq!(
        (&named["noul"], &named["sheet"]),
        (&json!(0.4), &json!("April"))
    );
    batch("in.xlsx", &two, &["--worksheet", "Aprl"]).fails(2, "did you mean `April`");
    batch("in.xlsx", &one, &["--worksheet", "About"]).fails(2, "in.xlsx[About] has no column");
}

#[test]
fn a_workbook_may_come_through_a_pipe() {
    let book = workbook(&[("A", &[["id", "text"], ["1", "p=0.3"]])]);
    let jev = Sandbox::asking(&Server::answering());
    let output = jev
        .write("q.yaml", URGENT)
        .pipe(book, &["batch", "q.yaml", "--input-format", "xlsx"]);
    assert_eq!(output.exits(0).json()["noul"], 0.3);
}

#[test]
fn a_damaged_or_enormous_workbook_is_refused() {
    let whole = workbook(&[("A", &[["id", "text"]])]);
    batch("in.xlsx", &whole[..whole.len() / 2], &[]).fails(2, "cannot read the workbook");
    batch("in.xls", b"\xD0\xCF\x11\xE0 and no more", &[]).fails(2, "cannot read the workbook");
    batch("in.xls", "id\ttext\n", &[]).fails(2, "--input-format csv");

    let repeated = |rows: u32, columns: u32, text: &str| {
        let content = format!(
            "<table:table><table:table-row table:number-rows-repeated=\"{rows}\">\
             <table:table-cell office:value-type=\"string\" table:number-columns-repeated=\"{columns}\">\
             <text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"
        );
        batch("in.ods", archive(&[("content.xml", &content)]), &[])
    };
    let sheet = "<row></row>".repeat(1_048_577);
    batch(
        "in.xlsx",
        archive(&[("xl/worksheets/sheet1.xml", &sheet)]),
        &[],
    )
    .fails(2, "1,048,576 rows");
    repeated(2_000_000, 1, "a").fails(2, "1,048,576 rows");
    repeated(10_000, 10_000, "a").fails(2, "5,000,000 cells");
    repeated(1_000, 1_000, &"a".repeat(1_000)).fails(2, "512 MiB");
}

#[test]
fn a_workbook_is_written_with_numbers_as_numbers_and_no_formula() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT).write(
        "in.csv",
        "id,code,long,text\n12,007,1234567890123456789,=1+1 p=0.25\n13,,,b\n",
    );
    let command = ["batch", "q.yaml", "in.csv", "-o", "out.xlsx"];
    jev.run(&[&command[..], &["--max-requests", "1"]].concat())
        .exits(7);
    assert!(!jev.path("out.xlsx").exists());
    jev.run(&command).exits(0);
    assert_eq!(server.count(), 2);

    let mut book: Xlsx<_> = calamine::open_workbook(jev.path("out.xlsx")).unwrap();
    let cells = book.worksheet_range("Sheet1").unwrap();
    let text = |text: &str| Data::String(text.to_owned());
    assert_eq!(
        cells.rows().nth(1).unwrap()[..5],
        [
            Data::Float(12.0),
            text("007"),
            text("1234567890123456789"),
            text("=1+1 p=0.25"),
            Data::Float(0.25)
        ]
    );
    assert!(book.worksheet_formula("Sheet1").unwrap().is_empty());
}

#[test]
fn a_cell_too_long_for_a_workbook_is_never_cut() {
    batch("in.txt", "a".repeat(40_000), &["-o", "out.xlsx"]).fails(2, "32,767 characters");
}

#[test]
fn a_failed_formula_never_passes_a_gate() {
    let rows = [["id", "text"], ["#N/A", "p=0.1"], ["2", "#REF!"]];
    let output = batch("in.xlsx", workbook(&[("Sheet", &rows)]), &["--max", "0.95"])
        .exits(7)
        .says("`text` holds the error #REF!");
    assert_eq!(column(&output, "/noul"), json!([0.1, null]));
}
