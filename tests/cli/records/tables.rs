//! Headers and cells as other programs export them.

use super::{batch, column};
use serde_json::{Value, json};

#[track_caller]
fn inputs(name: &str, contents: impl AsRef<[u8]>) -> Value {
    column(&batch(name, contents, &[]).exits(0), "/input")
}

#[track_caller]
fn texts(name: &str, contents: impl AsRef<[u8]>) -> Value {
    column(&batch(name, contents, &[]).exits(0), "/input/text")
}

#[test]
fn every_column_gets_a_key_of_its_own() {
    assert_eq!(
        inputs(
            "in.csv",
            ",text,Tag,Tag,Tag_2,,\n0,a,x,y,z,,note\n1,b,,,,,\n"
        ),
        json!([
            {"column_1": "0", "text": "a", "Tag": "x", "Tag_3": "y", "Tag_2": "z", "column_7": "note"},
            {"column_1": "1", "text": "b", "Tag": "", "Tag_3": "", "Tag_2": ""},
        ])
    );
    batch("in.csv", "id,text,\n1,Hello, world\n", &[]).exits(7);
}

#[test]
fn a_heading_may_be_wrapped_over_lines() {
    let sheet = "id,\"Customer\r\ncomment\"\r\n1,p=0.2\r\n";
    let output = batch("in.csv", sheet, &["--column", "text=customer comment"]).exits(0);
    assert_eq!(
        (&output.json()["noul"], &output.json()["line"]),
        (&json!(0.2), &json!(3))
    );
}

#[test]
fn the_lower_rows_of_a_surveys_header_are_not_records() {
    let ids = "\"{\"\"ImportId\"\":\"\"a\"\"}\",\"{\"\"ImportId\"\":\"\"b\"\"}\"";
    for header in [
        format!("ResponseId,text\nResponse ID,What do you think?\n{ids}\n"),
        format!("Q1,text\nYour age?,What do you think?\n{ids}\n"),
        "ResponseId,text\nResponse ID,What do you think?\n".to_owned(),
        "Respondent ID,text\n,Open-Ended Response\n".to_owned(),
    ] {
        let output = batch("in.csv", header + "7,Good\n", &[]).exits(0);
        assert_eq!(
            output.says("survey's header").json()["input"]["text"],
            "Good"
        );
    }
}

#[test]
fn a_cell_comes_through_as_it_was_written() {
    assert_eq!(
        texts("in.csv", "id,text\r\n1,\"a\r\nb\rc\n\"\r\n"),
        json!(["a\r\nb\rc\n"])
    );
    assert_eq!(
        texts(
            "in.csv",
            "id, text, via\n1, \"Twice, \"\"really\"\"\" , mail\n2, \" a, b\"\n"
        ),
        json!(["Twice, \"really\"", " a, b"])
    );
    assert_eq!(
        texts(
            "in.csv",
            "id,text,via\n1, \"a, b\"\n2, \"5 inch\n3,a \"b\" c\n"
        ),
        json!(["a, b", " \"5 inch", "a \"b\" c"])
    );
    batch("in.csv", "id, text, via\n1, \"Thanks, but\n", &[]).fails(2, "not closed");
    batch("in.csv", "id,text,via\n1, \"Thanks, but\" no\n", &[]).exits(7);
}

#[test]
fn a_row_that_may_be_part_of_a_cell_gets_a_note() {
    batch("in.csv", "text,id\nHello\nthere,1\n", &[]).says("in.csv:2: this row has fewer cells");
}

#[test]
fn json_in_another_layout_gets_the_right_cure() {
    let column = ["--column", "text=body"];
    batch("in.jsonl", r#"[{"body": "a"}]"#, &column).fails(2, "--input-format json");
    let late = "{\"id\": 1}\n".repeat(250) + r#"{"body": "a"}"#;
    batch("in.jsonl", late, &column).fails(2, "only the first 200 records");
}

#[test]
fn records_inside_a_wrapper_get_a_hint() {
    batch("in.json", r#"{"rows": [{"text": "a"}]}"#, &[]).fails(2, "jq -c '.rows[]'");
}

#[test]
fn quotes_in_tsv_are_text_unless_the_cell_needs_them() {
    assert_eq!(
        texts(
            "in.tsv",
            "id\ttext\n1\t\"Hi,\nthere\"\n2\t\"Best\" ever\n3\t\"a \"\"b\"\"\"\n4\t\"open\n"
        ),
        json!(["Hi,\nthere", "\"Best\" ever", "a \"b\"", "\"open"])
    );
    assert_eq!(
        texts("in.tsv", "text\tid\n\"Hi,\nthere\"\t1\n\"a\tb\"\t2\n"),
        json!(["Hi,\nthere", "a\tb"])
    );
    assert_eq!(
        texts("in.tsv", "id\ttext\n1\t\"Error\n\tat main\"\n"),
        json!(["Error\n\tat main"])
    );
    batch("in.tsv", "id\ttext\n1\t\"open\n2\n3\tb\n4\tshut\"\n", &[]).fails(2, "or several rows");
}

#[test]
fn text_that_is_not_valid_is_never_guessed_at() {
    let damaged: [(&str, &[u8]); 3] = [
        ("in.csv", b"id,text\n1,cut \xf0\x9f\n"),
        ("in.csv", b"id,text\n1,cut \0\n"),
        ("in.tsv", b"id\ttext\n1\tcut \xff\n"),
    ];
    for (name, contents) in damaged {
        let output = batch(name, contents, &[]).exits(7).says("--encoding");
        assert_eq!(output.json()["error"]["kind"], "input");
    }
    // Half of a surrogate pair is valid JSON, which a program that cuts text often writes.
    assert_eq!(
        texts("in.jsonl", r#"{"text": "\ud83d\ude00 \\ud83d \udc00"}"#),
        json!(["😀 \\ud83d \u{FFFD}"])
    );
}

#[test]
fn a_row_may_have_any_number_of_empty_cells_but_not_of_filled_ones() {
    let commas = ",".repeat(200_000);
    assert_eq!(
        texts("in.csv", format!("id,text\n1,a{commas}\n")),
        json!(["a"])
    );
    batch("in.csv", format!("id,text\n1,a{commas}b\n"), &[])
        .exits(7)
        .says("limit of 100,000");
}

#[test]
fn an_apostrophe_stays_in_a_table_that_only_has_a_column_called_group() {
    let output = batch("in.csv", "group,text\nA,'=1+1\n", &[]).exits(0);
    assert_eq!(column(&output, "/input/text"), json!(["'=1+1"]));
    let summary = batch("in.csv", "group,count,text\nA,2,'=1+1\n", &[]).exits(0);
    assert_eq!(column(&summary, "/input/text"), json!(["=1+1"]));
}
