//! GitHub Actions output: annotations, and Markdown too, since a step shows only ten annotations of each level.

use super::entry::{Entry, Level, entries};
use crate::base::output::github::Annotation;
use crate::base::output::text;
use crate::base::words;
use crate::jobs::review::{Finding, Report};

/// A comment may have 65,536 characters, and the files that were left out follow the table.
const TABLE_BYTES: usize = 50_000;
/// How many left-out files are named: enough that a few images cannot hide another file.
const LEFT_OUT_NAMED: usize = 200;

pub fn annotations(report: &Report) -> String {
    entries(report).iter().map(annotation).collect()
}

fn annotation(entry: &Entry) -> String {
    let annotation = Annotation {
        level: match entry.level {
            Level::Error | Level::Unjudged => "error",
            Level::Unsure | Level::Warning => "warning",
            Level::Notice | Level::Excused => "notice",
        },
        file: entry.path,
        line: entry.line,
        column: None,
        title: &format!("jev review: {}", entry.rule),
        message: &entry.message,
    };
    annotation.spanning(entry.end_line)
}

/// The report as HTML. No element has a blank line, so its text is not parsed as Markdown.
pub fn markdown(report: &Report) -> String {
    let mut out = format!("<h3>jev review</h3>\n<p>{}</p>\n", super::tally(report));
    let entries = entries(report);
    if !entries.is_empty() {
        out += "<table>\n<tr><th>Level</th><th>Rule</th><th>Place</th><th>Finding</th></tr>\n";
        for (shown, entry) in entries.iter().enumerate() {
            let row = row(entry);
            if out.len() + row.len() > TABLE_BYTES {
                let more = entries.len() - shown;
                out +=
                    &format!("<tr><td colspan=\"4\">{more} more are in the step's log</td></tr>\n");
                break;
            }
            out += &row;
        }
        out += "</table>\n";
    }
    if let Some(left_out) = super::left_out(report, LEFT_OUT_NAMED) {
        out += &format!("<p>{}</p>\n", code(&words::clip(&left_out, 2500)));
    }
    out + "\n"
}

fn row(entry: &Entry) -> String {
    let mut finding = code(&entry.message);
    for (_, line) in entry.finding.into_iter().flat_map(Finding::excerpt) {
        finding += "<br>";
        finding += &code(&words::clip(&line, 120));
    }
    let (rule, place) = (code(&entry.rule), code(&entry.place()));
    format!(
        "<tr><td>{}</td><td>{rule}</td><td>{place}</td><td>{finding}</td></tr>\n",
        entry.label
    )
}

/// Wraps text in `<code>`, where GitHub makes no links or mentions.
fn code(words: &str) -> String {
    format!("<code>{}</code>", text::markup(&text::one_line(words)))
}
