//! Input as people save it.

mod diffs;
mod files;
mod outputs;
mod tables;
mod workbooks;

use crate::support::*;
use serde_json::{Value, json};

fn batch(name: &str, contents: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    Sandbox::asking(&Server::answering())
        .write("q.yaml", URGENT)
        .write(name, contents)
        .run(&[&["batch", "q.yaml", name], flags].concat())
}

fn column(output: &Output, pointer: &str) -> Value {
    output
        .json_lines()
        .iter()
        .map(|row| row.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_clean_files_result() {
    let clean = "id,text\n1,\"café, p=0.1\nmore \"\"x\"\"\"\n2,p=0.2\n";
    let with = |separator: &str| {
        clean
            .replace("id,", &format!("id{separator}"))
            .replace("1,\"", &format!("1{separator}\""))
            .replace("2,", &format!("2{separator}"))
    };
    let with_row_ends = |end: &str| {
        let all = clean.replace('\n', end);
        all.replace(&format!("{end}more"), "\nmore")
    };
    let utf16: Vec<u8> = format!("\u{FEFF}{}", with("\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        clean.to_owned(),
        format!("\u{FEFF}{}", with_row_ends("\r\n")),
        with_row_ends("\r"),
        format!("sep=;\n{}", with(";")),
        with("|"),
        format!("Text\n\n,\n{}", clean.replace("2,p", ",\n\n2,p")),
        format!("Export of \"open\" tickets,,\n{}", clean.trim_end()),
        clean.replace("id,text", "id,text,"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let output = batch("in.csv", &bytes, &[]).exits(0);
        assert_eq!(
            column(&output, "/input"),
            json!([{"id": "1", "text": "café, p=0.1\nmore \"x\""}, {"id": "2", "text": "p=0.2"}]),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    assert_eq!(
        column(
            &batch(
                "in.csv",
                "Title\r\n\r\nid, TEXT \r\n1,\"a\r\np=0.1\"\r\n\r\n2,p=0.2\r\n",
                &[]
            ),
            "/line"
        ),
        json!([4, 7])
    );
    assert_eq!(
        column(&batch("in.csv", "id, text\n1, a b\n", &[]), "/input/text"),
        json!(["a b"])
    );
    assert_eq!(
        column(
            &batch("in.csv", "text\nHello, world; hi\n", &[]),
            "/input/text"
        ),
        json!(["Hello, world; hi"])
    );
    assert_eq!(
        column(
            &batch("in.tsv", "id\ttext\n1\t\"open\n2\tshut\"\n", &[]),
            "/input/text"
        ),
        json!(["\"open", "shut\""])
    );
}

#[test]
fn other_encodings_need_their_name() {
    batch("in.csv", b"text\n\xe9t\xe9\nfine\n", &[])
        .exits(7)
        .says("--encoding");
    batch("in.csv", b"t\0e\0x\0t\0\n\0a\0\n\0", &[]).fails(2, "--encoding");
    batch("in.csv", b"text\ncaf\xe9\n", &["--encoding", "latin-1"])
        .exits(0)
        .prints("café");
    batch("in.txt", b"\xff\xfe\x00\xd8a\0\x00\xd8\n\0", &[])
        .exits(7)
        .prints("not UTF-8");
}

#[test]
fn what_is_ambiguous_or_missing_is_refused() {
    batch("in.csv", "id,texts\n1,a\n", &[])
        .fails(2, "no column `text`; it has `id`, `texts`")
        .says("--column text=texts");
    batch("in.csv", "text,Text\na,b\n", &[]).fails(2, "two columns named `text`");
    batch("in.jsonl", "{\"body\": \"a\"}\n", &[]).fails(2, "no column `text`");
    batch("in.jsonl", "id,text\n1,a\n", &[]).fails(2, "--input-format");
    batch("in.xlsx", "PK", &[]).fails(2, "save the sheet as CSV");
    batch("in.csv", "id,text\n1,\"open\n2,b\n", &[]).fails(2, "in.csv:2: a quote is not closed");
    batch("in.csv", "id,text\n1,\"open\n2,b\n3,\"c\"\n", &[])
        .fails(2, "in.csv:2: a quote is not closed");
    batch("in.csv", "id,text\n1,\"open\n2,b\n3,\"again\n4,c\n", &[])
        .fails(2, "in.csv:2: a quote is not closed");
    batch("in.csv", "id,text\n1,\"Best\" ever\n2,b\n", &[])
        .exits(7)
        .says("in.csv:2: a cell has text after its closing quote");
    batch("in.csv", "text\nrude; text\nfine; ok\n", &[]).fails(2, "could each be the header");
    batch("in.json", "[{\"text\": \"a\"},", &[])
        .exits(2)
        .says("before its array is closed");
}

#[test]
fn a_bad_record_is_an_error_record_and_the_rest_go_on() {
    let output = batch(
        "in.jsonl",
        "{\"other\": 1}\n{broken\n\n{\"text\": \" \"}\n{\"Text\": \"p=0.3\", \"id\": 1234567890123456789012345}\n",
        &[],
    )
    .exits(7);
    assert_eq!(
        (column(&output, "/line"), column(&output, "/noul")),
        (json!([1, 2, 4, 5]), json!([null, null, null, 0.3]))
    );
    assert_eq!(
        column(&output, "/error/kind"),
        json!(["input", "input", "input", null])
    );
    output
        .prints("1234567890123456789012345")
        .says("in.jsonl:2: invalid JSON");
    assert_eq!(
        column(
            &batch("in.csv", "id,text\n1,a,b\n2\n3,c\n", &[]).exits(7),
            "/noul"
        ),
        json!([null, null, 0.9])
    );
    let array = batch(
        "in.json",
        "[\n {\"text\": \"a ] } \\\" p=0.1\"},\n {\"text\": nope},\n \"p=0.2\"\n]\n",
        &[],
    )
    .exits(7);
    assert_eq!(
        (column(&array, "/line"), column(&array, "/noul")),
        (json!([2, 3, 4]), json!([0.1, null, 0.2]))
    );
}
