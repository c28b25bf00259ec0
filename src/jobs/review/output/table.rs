//! For a person: each finding with its lines, as a compiler shows them.

use super::entry::{Entry, Level, entries};
use crate::base::output::{Terminal, Tone, text};
use crate::base::words;
use crate::jobs::review::{Finding, LineKind, Report};

const LINE_CHARS: usize = 160;
/// A limit, since an outage leaves every hunk unjudged for the same reason.
const UNJUDGED_SHOWN: usize = 10;

pub fn render(report: &Report, terminal: &Terminal) -> String {
    let mut out = String::new();
    // The most severe come last, where they stay on screen.
    let mut entries = entries(report);
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.level));
    let mut unjudged = 0;
    for entry in &entries {
        unjudged += usize::from(entry.level == Level::Unjudged);
        if entry.level != Level::Unjudged || unjudged <= UNJUDGED_SHOWN {
            out += &block(entry, terminal);
        } else if unjudged == report.unjudged.len() {
            out += &format!(
                "… and {} more that were not judged\n\n",
                unjudged - UNJUDGED_SHOWN
            );
        }
    }
    if let Some(finding) = report.open().next() {
        let hint = format!(
            "to dismiss a false alarm, comment `jev:ignore {}: reason` on or above its line",
            finding.rule
        );
        out += &(terminal.paint(Tone::Quiet, &hint) + "\n");
    }
    if let Some(left_out) = super::left_out(report, super::FEW) {
        out += &(terminal.paint(Tone::Quiet, &text::one_line(&left_out)) + "\n");
    }
    let tone = report.verdict().map_or(Tone::Bad, Tone::from);
    out + &terminal.paint(tone, &super::tally(report)) + "\n"
}

fn block(entry: &Entry, terminal: &Terminal) -> String {
    let tone = match entry.level {
        Level::Error | Level::Unjudged => Tone::Bad,
        Level::Unsure | Level::Warning => Tone::Doubt,
        Level::Notice => Tone::Accent,
        Level::Excused => Tone::Quiet,
    };
    let label = terminal.paint(tone, &format!("{}[{}]", entry.label, entry.rule));
    let mut out = format!("{label}: {}\n", text::one_line(&entry.message));

    let width = entry.end_line.to_string().len();
    let arrow = terminal.paint(Tone::Accent, "-->");
    out += &format!("{:width$}{arrow} {}", "", text::one_line(&entry.place()));
    if let Some(probability) = entry.finding.and_then(|finding| finding.probability) {
        out += &terminal.paint(Tone::Quiet, &format!("  (probability {probability:.2})"));
    }
    out += "\n";
    if let Some(finding) = entry.finding {
        out += &excerpt(finding, width, terminal);
    }
    out + "\n"
}

fn excerpt(finding: &Finding, width: usize, terminal: &Terminal) -> String {
    let row = |number: &str, code: &str| {
        let gutter = terminal.paint(Tone::Accent, &format!("{number:>width$} |"));
        format!(
            "{gutter} {}\n",
            text::one_line(&words::clip(code, LINE_CHARS))
        )
    };
    let mut out = String::new();
    for (line, code) in finding.excerpt() {
        let number = match line.kind {
            LineKind::Removed => String::new(),
            LineKind::Added | LineKind::Context => line.number.to_string(),
        };
        out += &row(&number, &code);
    }
    let more = finding.lines.len() - finding.excerpt().count();
    if more > 0 {
        out += &row("", &format!("… and {}", words::count(more, "more line")));
    }
    out
}
