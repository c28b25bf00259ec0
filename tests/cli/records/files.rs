//! Fields, folders, several files and logs.

use super::{batch, column};
use crate::support::*;
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use std::io::Write;

const TRACE: &str = "09:00 failed p=0.1\n  at run\n\n  at main\n09:01 fine p=0.2\n";

fn sandbox(server: &Server) -> Sandbox {
    let jev = Sandbox::asking(server);
    jev.write("q.yaml", URGENT);
    jev
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_slot_takes_a_path_or_a_join_and_a_real_column_wins() {
    let nested = r#"{"data": {"Text": "a", "k.v": [{"x": "b"}]}, "title": "c", "none": null}"#;
    let cases = [
        ("in.jsonl", nested, "data.text", "a"),
        ("in.jsonl", nested, "data.k.v.0.x", "b"),
        ("in.jsonl", nested, "data.k.v[0].x", "b"),
        ("in.jsonl", nested, "title,none,data.text", "c\n\na"),
        (
            "in.jsonl",
            r#"{"a": {"b": "in"}, "a.b": "real"}"#,
            "a.b",
            "real",
        ),
        ("in.csv", "id,A,B\n1,x,y\n", "B, A", "y\n\nx"),
        ("in.csv", "A,B,\"A,B\"\nx,y,real\n", "A,B", "real"),
        ("in.csv", "Note,Note\nx,y\n", "Note,Note_2", "x\n\ny"),
    ];
    for (name, contents, field, sent) in cases {
        let server = Server::answering();
        sandbox(&server)
            .write(name, contents)
            .run(&[
                "batch",
                "q.yaml",
                name,
                "--column",
                &format!("text={field}"),
            ])
            .exits(0);
        let request: serde_json::Value = serde_json::from_str(&server.last().body).unwrap();
        assert_eq!(request["state"]["text"], sent, "{field}");
    }
}

#[test]
fn the_hint_for_a_missing_column_names_the_slot_and_then_the_field() {
    batch("in.csv", "id,Body\n1,a\n", &["--column", "text=Bodi"]).fails(2, "--column text=Body");
    batch("in.csv", "A,Body\n1,a\n", &["--column", "text=A,Bodi"]).fails(2, "--column text=A,Body");
    batch("in.jsonl", r#"{"data": {"text": "a"}}"#, &[]).fails(2, "--column text=data.text");
    batch("in.csv", "Note,Note\na,b\n", &["--column", "text=Note"])
        .fails(2, "--column text=Note,Note_2");
}

#[test]
fn a_flag_that_cannot_apply_is_refused() {
    let named = ["--column", "text=nonsense"];
    batch("app.log", "a line\n", &named).fails(2, "no field `nonsense`");
    batch(
        "app.log",
        "a line\n",
        &[&named[..], &["--input-format", "lines"]].concat(),
    )
    .fails(2, "no field `nonsense`");
    batch("in.jsonl", "\"a string\"\n", &named).fails(2, "no field `nonsense`");
    batch("a.md", "prose", &named).fails(2, "no column `nonsense`");
    batch("in.csv", "text\na\n", &["--worksheet", "A"]).fails(2, "--worksheet is for workbooks");
    batch("in.csv", "text\na\n", &["--paragraphs"]).fails(2, "--paragraphs is for lines");
    batch("in.jsonl", "\"a\"\n", &["--record-start", "a"]).fails(2, "--record-start is for lines");
    batch("in.xlsx", "", &["--encoding", "latin1"]).fails(2, "--encoding is for text");
    batch("app.log", "{\"msg\": \"a\"}\n", &["--column", "text=msg"]).exits(0);
}

#[test]
fn a_folder_gives_a_record_for_each_text_file() {
    let server = Server::answering();
    let jev = sandbox(&server);
    jev.write("docs/b.txt", "one\ntwo\n")
        .write("docs/a/deep.md", "deep")
        .write("docs/logo.png", b"\x89PNG\0")
        .write("docs/secrets.yaml", "private")
        .write("docs/.hidden", "private")
        .write("docs/cert", "-----BEGIN PRIVATE KEY-----\nprivate")
        .write("docs/node_modules/x.js", "private")
        .write("more.txt", "three\nfour");
    let output = jev.run(&["batch", "q.yaml", "docs", "more.txt"]).exits(0);
    assert_eq!(
        column(&output, "/input"),
        json!([
            {"path": "docs/a/deep.md", "text": "deep"},
            {"path": "docs/b.txt", "text": "one\ntwo\n"},
            {"path": "more.txt", "text": "three\nfour"},
        ])
    );
    output.says("docs/logo.png (a picture)");
    assert!(
        server
            .seen()
            .iter()
            .all(|seen| !seen.body.contains("private"))
    );

    for _ in 0..2 {
        jev.run(&["batch", "q.yaml", "docs", "-o", "docs/out.csv"])
            .exits(0)
            .says("2 records");
    }
    assert!(jev.read("docs/out.csv").starts_with("path,text,noul,"));
}

#[test]
fn several_files_are_checked_first_and_each_result_names_its_own() {
    let server = Server::answering();
    let jev = sandbox(&server);
    jev.write("in/a.csv", "id,text\n1,p=0.1\n")
        .write("in/b.csv", "text;team\np=0.2;ops\n")
        .write("c.jsonl", "{\"text\": \"p=0.3\"}\n")
        .write("bad.csv", "id,body\n1,x\n");
    jev.run(&["batch", "q.yaml", "in/a.csv", "bad.csv"])
        .fails(2, "bad.csv has no column");
    assert_eq!(server.count(), 0);

    let output = jev
        .run(&["batch", "q.yaml", "in/a.csv", "c.jsonl"])
        .exits(0);
    assert_eq!(column(&output, "/file"), json!(["in/a.csv", "c.jsonl"]));
    assert_eq!(
        jev.run(&[
            "batch",
            "q.yaml",
            "in",
            "--input-format",
            "csv",
            "--format",
            "csv"
        ])
        .exits(0)
        .stdout,
        "id,text,team,noul,verdict,error,file\n1,p=0.1,,0.1,,,in/a.csv\n,p=0.2,ops,0.2,,,in/b.csv\n"
    );
}

#[test]
fn gzip_is_unpacked_and_a_cut_one_is_an_error() {
    let two_members = [gzip("p=0.1\n"), gzip("p=0.2\n")].concat();
    let output = batch("app.log.2.gz", &two_members, &[]).exits(0);
    assert_eq!(column(&output, "/noul"), json!([0.1, 0.2]));
    batch("in.csv.gz", gzip("id,text\n1,a\n"), &[]).exits(0);
    batch("app.log.gz", &two_members[..two_members.len() - 6], &[])
        .exits(2)
        .says("cannot read app.log.gz");
}

#[test]
fn a_stack_trace_is_one_record() {
    let output = batch("app.log", TRACE, &["--record-start", r"^\d"]).exits(0);
    assert_eq!(
        column(&output, "/input"),
        json!([
            "09:00 failed p=0.1\n  at run\n\n  at main",
            "09:01 fine p=0.2"
        ])
    );
    assert_eq!(column(&output, "/line"), json!([1, 5]));
    let output = batch("app.log", "\na\r\nb\r\n \r\n\r\nc", &["--paragraphs"]).exits(0);
    assert_eq!(column(&output, "/input"), json!(["a\nb", "c"]));
    assert_eq!(column(&output, "/line"), json!([2, 6]));
    batch("app.log", TRACE, &["--record-start", "^never"])
        .exits(0)
        .says("all of it is one record");
}

#[test]
fn an_open_pipe_gets_its_last_record_judged_and_never_a_tail_alone() {
    let jev = sandbox(&Server::answering());
    let mut running = jev.start(&["batch", "q.yaml", "--record-start", "^ERROR"]);
    running.send("ERROR one\n  at a");
    assert!(running.line().contains(r#""input":"ERROR one\n  at a""#));
    running.send("  at b\nERROR two");
    assert!(
        running
            .line()
            .contains(r#""input":"ERROR one\n  at a\n  at b""#)
    );
    running.child.stdin.take();
    assert!(running.line().contains(r#""input":"ERROR two""#));
    running.ended().exits(0).says("judged again");
}

#[test]
fn rank_reads_a_field_of_a_log_of_json() {
    let jev = Sandbox::new();
    jev.write(
        "app.log",
        "{\"msg\": \"all well\"}\n{\"msg\": \"disk full\"}\n",
    );
    let rank = |more: &[&str]| jev.run(&[&["rank", "disk", "app.log", "--lexical"], more].concat());
    assert_eq!(
        rank(&["--field", "msg"]).exits(0).json()["results"][0]["text"],
        "disk full"
    );
    rank(&["--encoding", "latin1"]).fails(2, "do not apply");
}

#[test]
fn a_folder_of_pictures_gives_a_record_for_each() {
    let reply = r#"{"model": "m", "answers": {"receipt": {"type": "noul", "noul": 0.9}}}"#;
    let server = Server::always(Response::new(200, reply));
    let jev = sandbox(&server);
    jev.write(
        "q.yaml",
        "questions: {receipt: {type: noul, instructions: R?}}\nstate: { $bind: text }\n",
    );
    jev.write(
        "photo.yaml",
        "questions: {receipt: {type: noul, instructions: R?}}\nstate: {photo: { $bind: photo }}\n",
    )
    .write("scans/notes.md", "about the scans")
    .write("scans/torn.png", "not a picture");
    image::RgbImage::new(300, 300)
        .save(jev.path("scans/a.png"))
        .unwrap();

    let output = jev.run(&["batch", "photo.yaml", "scans"]).exits(7);
    assert_eq!(
        column(&output, "/input/path"),
        json!(["scans/a.png", "scans/torn.png"])
    );
    assert_eq!(column(&output, "/answers/receipt/noul"), json!([0.9, null]));
    output
        .says("scans/notes.md (in another format)")
        .says("not a PNG or JPEG");
    assert!(server.count() == 1 && server.last().body.contains("iVBORw0KGgo"));

    jev.run(&["batch", "q.yaml", "scans"])
        .exits(0)
        .says("scans/torn.png (a picture)");
    jev.run(&["batch", "q.yaml", "scans/a.png"])
        .fails(2, "an image has no column `text`");

    let sent = server.count();
    let blind = jev.with("AI_GATEWAY_API_KEY", KEY);
    blind
        .run(&[
            "batch",
            "photo.yaml",
            "scans/a.png",
            "--provider",
            "vercel",
            "--base-url",
            &server.url,
        ])
        .fails(2, "cannot take images");
    assert_eq!(server.count(), sent);
}

#[test]
fn a_log_that_was_not_read_never_looks_like_a_no() {
    let jev = sandbox(&Server::answering());
    jev.write("logs/a.log", "p=0.1\n")
        .write("logs/core", "\x7FELF\0\0\0\0");
    let grep = ["grep", "-r", "Bad?", "logs", "--pack", "1"];
    let gate = ["batch", "q.yaml", "logs", "--max", "0.5"];
    jev.run(&grep).exits(1);
    jev.run(&gate).exits(0);

    jev.write("logs/crash.log", "p=0.1\n\0\0\0\0\0\np=0.9\n");
    jev.run(&grep).exits(2).says("crash.log is binary");
    jev.run(&gate).exits(7);

    jev.write("logs/.gitignore", "crash.log\n");
    jev.run(&gate).exits(0).says("logs/crash.log (ignored)");
    jev.write("logs/.gitignore", "*\n");
    jev.run(&grep).exits(2).says("name the files themselves");
}

#[test]
fn a_rotated_log_needs_no_extension() {
    let output = batch("syslog.2.gz", gzip("p=0.1\np=0.2\n"), &[]).exits(0);
    assert_eq!(column(&output, "/noul"), json!([0.1, 0.2]));
    batch("app.log.xz", "", &[]).fails(2, "--pre COMMAND");
}
