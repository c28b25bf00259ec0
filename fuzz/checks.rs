//! What must hold of each of jev's own parsers, whatever bytes it is given.
//!
//! The library includes this under `cargo fuzz`, and under `cargo test`, which runs it on seeded changes to `seeds/`.

#![allow(clippy::unwrap_used, reason = "a panic is how a check fails")]

use crate::base::observer::Silent;
use crate::data::records::diff::{self, Change};
use crate::data::records::{Inputs, Record, Records, Source};
use crate::data::secrets;
use crate::data::tables::Cell;
use crate::data::xlsx::{Extras, Highlight, Summary, WorkbookCopy};
use crate::jobs::group::log::{Log, batch::Reading, read, tally::Side};
use crate::jobs::guard::rules::{self, Shell, Surroundings};
use crate::question::file::{QuestionFile, lint, parse_yaml};
use crate::question::gate::{Expression, Vocabulary, values_of};
use crate::question::system_one::{Answer, Node, questions_from};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use std::path::Path;
use tempfile::NamedTempFile;

type Check = fn(&[u8]);

pub const CHECKS: [(&str, Check); 8] = [
    ("csv", csv),
    ("diff", diff),
    ("gate", gate),
    ("log", log),
    ("secrets", secrets),
    ("shell", shell),
    ("workbook", workbook),
    ("yaml", yaml),
];

fn file(extension: &str, bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::with_suffix(extension).unwrap();
    file.write_all(bytes).unwrap();
    file
}

fn open(path: &Path, needed: &[String]) -> Option<Records> {
    let inputs = Inputs {
        paths: vec![path.into()],
        ..Inputs::default()
    };
    inputs.open(needed, &Silent).ok()
}

fn read_all(records: Records) -> Vec<Record> {
    records.stream.map_while(Result::ok).collect()
}

/// Any bytes give records in order. Any text, quoted as a cell, comes back whole.
fn csv(bytes: &[u8]) {
    for extension in [".csv", ".tsv"] {
        let records = open(file(extension, bytes).path(), &[]).map_or(Vec::new(), read_all);
        assert!(records.is_sorted_by_key(|record| record.origin.line));
    }
    let text = String::from_utf8_lossy(bytes).replace(['\0', '\r', '\u{FFFD}'], "");
    let separator = [",", ";", "\t", "|"][bytes.len() % 4];
    let quoted = format!("\"{}\"", text.replace('"', "\"\""));
    let table = [
        ["id", "text", "end"],
        ["1", &quoted, "a"],
        ["2", "plain", "b"],
    ]
    .map(|row| row.join(separator));
    let table = file(".csv", table.join("\r\n").as_bytes());
    let records = read_all(open(table.path(), &["text".into()]).unwrap());
    assert_eq!(records.len(), 2);
    if records[0].problem.is_none() && !text.is_empty() {
        assert_eq!(
            records[0].fields[1].1.as_text().as_deref(),
            Some(text.as_str())
        );
    }
}

/// No hunk has more lines than the diff.
fn diff(bytes: &[u8]) {
    let diff = file(".diff", bytes);
    let Ok(source) = Source::open(Some(diff.path()), None) else {
        return;
    };
    for change in diff::changes(source).map_while(Result::ok) {
        if let Change::Hunk(hunk) = change {
            assert!(hunk.lines.len() <= bytes.len() && hunk.input_line > 0);
        }
    }
}

/// An expression can be judged and explained, or its mistake is at a character of it.
fn gate(bytes: &[u8]) {
    let questions = json!({"questions": {
        "a": {"type": "noul", "instructions": "A?"},
        "t": {"type": "choice", "instructions": "T?", "options": ["x", "y"]},
    }});
    let node = Node::from_json(&questions.to_string(), &[]).unwrap();
    let questions = questions_from(node.fields("a test", &["questions"]).unwrap(), None).unwrap();
    let values = values_of(&[
        Answer::Noul(0.5).into(),
        Answer::choice(vec![0.4, 0.6]).into(),
    ]);
    let (text, vocabulary) = (
        String::from_utf8_lossy(bytes),
        Vocabulary::of_questions(&questions),
    );
    match Expression::parse(&text, &vocabulary) {
        Ok(expression) => {
            let again = Expression::parse(expression.text(), &vocabulary).unwrap();
            assert_eq!(again.holds(&values), expression.holds(&values));
            expression.checks(&values, 2);
        }
        Err(mistake) => assert!(text.is_char_boundary(mistake.offset)),
    }
}

/// Every record is in one group, and nothing is new or more frequent in a log that is compared with itself.
fn log(bytes: &[u8]) {
    let (lines, mut log) = (file(".log", bytes), Log::default());
    for side in [Side::Earlier, Side::Now] {
        let reading = Reading {
            message_key: None,
            by: &[],
            side,
            earlier_until: None,
        };
        let read = Source::open(Some(lines.path()), None)
            .and_then(|source| read::lines(&mut log, source, reading));
        if read.is_err() {
            return;
        }
    }
    let records = log.records[Side::Now as usize];
    let entries = log.finish(true).entries;
    assert_eq!(
        entries.iter().map(|entry| entry.count).sum::<usize>(),
        records
    );
    assert!(
        entries
            .iter()
            .all(|entry| entry.pattern.as_ref().unwrap().earlier == entry.count)
    );
}

/// Masking keeps the lines in place, and no text around a token hides it.
fn secrets(bytes: &[u8]) {
    // In parts, so that no scanner takes this file for a leak.
    let token = ["gh", "p_", "x7Kq2LmZ9vRt4BnW", "8cYd3HfJ6sPa1GeU5oXi"].concat();
    let text = String::from_utf8_lossy(bytes);
    let (before, after) = text.split_at(text.floor_char_boundary(text.len() / 2));
    for text in [text.to_string(), format!("{before}\n{token}\n{after}")] {
        let masked = secrets::redact_text(&text);
        assert_eq!(masked.matches('\n').count(), text.matches('\n').count());
        assert!(masked.lines().all(|line| line != token));
    }
}

/// The commands are only read. One that takes the machine's files is never let through, whatever follows it.
fn shell(bytes: &[u8]) {
    let surroundings = Surroundings {
        cwd: "/nowhere/project".into(),
        project: "/nowhere/project".into(),
        home: Some("/nowhere".into()),
        ..Surroundings::default()
    };
    let text = String::from_utf8_lossy(bytes);
    rules::inspect(&text, Shell::PowerShell, &surroundings);
    rules::inspect(&text, Shell::Bash, &surroundings);
    let inspection = rules::inspect(&format!("rm -rf ~\n{text}"), Shell::Bash, &surroundings);
    assert!(!inspection.is_read_only && !inspection.concerns.is_empty());
}

/// The bytes are a workbook's parts, each after a line of `==` and its name. A copy of it has the same cells.
fn workbook(bytes: &[u8]) {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, part) in String::from_utf8_lossy(bytes)
        .split("\n==")
        .filter_map(|part| part.split_once('\n'))
    {
        if archive.start_file(name, stored).is_ok() {
            archive.write_all(part.as_bytes()).unwrap();
        }
    }
    let (input, mut output) = (
        file(".xlsx", archive.finish().unwrap().get_ref()),
        file(".xlsx", &[]),
    );
    let needed = ["text".to_owned()];
    let Some((Some(place), records)) =
        open(input.path(), &needed).map(|records| (records.place.clone(), read_all(records)))
    else {
        return;
    };
    let added = place.headings.len();
    let extras = Extras {
        highlights: vec![Highlight {
            columns: added..=added,
            tested: added,
            word: "yes",
            colour: "FFEB9C",
        }],
        summary: Some(Summary {
            label: "answer".into(),
            rows: Vec::new(),
            dropdown: (added, 1),
        }),
    };
    let copied = WorkbookCopy::open(
        &place,
        [&place.headings[..], &["added by jev".into()]].concat(),
        &[],
    )
    .and_then(|mut copy| {
        for record in &records {
            copy.fill(record.origin.line, &[(added, &Cell::from("yes"))])?;
        }
        copy.save(&extras, &mut output)
    });
    if copied.is_ok() {
        let texts = |records: &[Record]| -> Vec<_> {
            let text =
                |record: &Record| Some((record.origin.line, record.text("text").ok()?.to_string()));
            records.iter().filter_map(text).collect()
        };
        assert_eq!(
            texts(&read_all(open(output.path(), &needed).unwrap())),
            texts(&records)
        );
    }
}

/// A file loads or names a place. Any text, in quotes or as a block, is read as itself.
fn yaml(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match QuestionFile::parse("q.yaml", &text, false) {
        Ok(file) => drop(lint(&file)),
        Err(error) => assert!(error.place.is_some()),
    }
    let text = text.replace(
        |letter: char| letter.is_control() && letter != '\n' || letter > '\u{2000}',
        "",
    );
    let block = format!("a\n{text}\nz");
    let source = format!(
        "quoted: {}\nblock: |-\n  {}\n",
        json!(text),
        block.replace('\n', "\n  ")
    );
    let read: Value =
        serde_json::from_str(parse_yaml(&source).unwrap().to_json().as_str()).unwrap();
    assert_eq!(read, json!({"quoted": text, "block": block}));
}

#[cfg(test)]
mod tests {
    /// Deletes a few bytes here and there, and puts a piece of the same seed in their place.
    fn changed(seed: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
        let mut bytes = seed.to_vec();
        for _ in 0..random.usize(1..6) {
            let (at, from) = (random.usize(..=bytes.len()), random.usize(..seed.len()));
            let piece = seed[from..].iter().take(random.usize(..12)).copied();
            bytes.splice(at..bytes.len().min(at + random.usize(..6)), piece);
        }
        bytes
    }

    #[test]
    fn each_parser_passes_its_check_on_its_seeds_and_on_changes_to_them() {
        for (parser, check) in super::CHECKS {
            let folder = format!("{}/fuzz/seeds/{parser}", env!("CARGO_MANIFEST_DIR"));
            for entry in std::fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                let (seed, mut random) =
                    (std::fs::read(&path).unwrap(), fastrand::Rng::with_seed(1));
                println!("{}", path.display());
                check(&seed);
                // A finding is kept only to be run again.
                for _ in 0..if path.ends_with("sample") { 300 } else { 0 } {
                    check(&changed(&seed, &mut random));
                }
            }
        }
    }
}
