//! SARIF 2.1.0, with the fields that GitHub's code scanning requires.

use super::entry::{Entry, Level, entries};
use crate::base::output::text;
use crate::base::words;
use crate::jobs::review::{Report, Rules, Status};
use crate::question::file::Severity;
use serde_json::{Value, json};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
/// Under GitHub's 1,024, with room for the ellipsis.
const DESCRIPTION_CHARS: usize = 1000;

pub fn render(report: &Report, rules: &Rules) -> String {
    let mut entries = entries(report);
    // GitHub ignores `suppressions`, and would open an alert for each.
    entries.retain(|entry| {
        entry
            .finding
            .is_none_or(|finding| finding.status == Status::Open)
    });
    let mut descriptors = Vec::new();
    for rule in &rules.list {
        let help = format!(
            "Dismiss a false alarm with the comment `jev:ignore {}: reason`.",
            rule.id
        );
        descriptors.push(descriptor(&rule.id, rule.summary(), &help, rule.severity));
    }
    for entry in entries.iter().filter(|entry| entry.finding.is_none()) {
        if descriptors.iter().all(|known| known["id"] != entry.rule) {
            let summary = entry.rule.replace("jev/", "jev review: ").replace('_', " ");
            let help =
                "This comes from the review itself, and not from one of the project's rules.";
            descriptors.push(descriptor(&entry.rule, &summary, help, Severity::Warning));
        }
    }
    text::json(&json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "jev", "version": env!("CARGO_PKG_VERSION"), "rules": descriptors}},
            "invocations": [{"executionSuccessful": report.unjudged.is_empty()}],
            "columnKind": "utf16CodeUnits",
            "results": entries.iter().map(result).collect::<Value>(),
        }],
    }))
}

fn descriptor(id: &str, summary: &str, help: &str, severity: Severity) -> Value {
    let description = json!({"text": words::clip(&literal(summary), DESCRIPTION_CHARS)});
    json!({
        "id": id,
        "shortDescription": description,
        "fullDescription": description,
        "help": {"text": format!("{}\n{help}", literal(summary))},
        "defaultConfiguration": {"level": severity.name()},
    })
}

fn result(entry: &Entry) -> Value {
    json!({
        "ruleId": entry.rule,
        "level": match entry.level {
            Level::Error | Level::Unjudged => "error",
            Level::Unsure | Level::Warning => "warning",
            Level::Notice | Level::Excused => "note",
        },
        "message": {"text": literal(&entry.message)},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri(entry.path)},
            "region": {
                "startLine": entry.line,
                "startColumn": 1,
                "endLine": entry.end_line,
                "endColumn": end_column(entry),
            },
        }}],
        "partialFingerprints": {"primaryLocationLineHash": entry.fingerprint},
    })
}

/// The column just past the last line's text. A removed line has no width.
fn end_column(entry: &Entry) -> usize {
    let lines = entry.finding.iter().flat_map(|finding| &finding.lines);
    let last = lines.filter(|line| {
        line.number == entry.end_line && line.kind == crate::jobs::review::LineKind::Added
    });
    1 + last
        .map(|line| line.text.encode_utf16().count())
        .sum::<usize>()
}

/// Escapes brackets and braces, which SARIF reads as links and placeholders.
fn literal(words: &str) -> String {
    let mut out = String::new();
    for c in words.chars() {
        match c {
            '[' | ']' | '\\' => out.push('\\'),
            '{' | '}' => out.push(c),
            _ => {}
        }
        out.push(c);
    }
    out
}

fn uri(path: &str) -> String {
    let mut uri = String::new();
    for byte in path.trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
