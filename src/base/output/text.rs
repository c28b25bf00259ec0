//! Escapes untrusted text for terminals, CI logs, JSON and markup.

use std::borrow::Cow;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Control characters, and the marks that reorder what is displayed.
fn is_live(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn escape_where(
    text: &str,
    live: impl Fn(char) -> bool,
    spell: impl Fn(char) -> String,
) -> Cow<'_, str> {
    if text.contains(&live) {
        text.chars()
            .map(|c| if live(c) { spell(c) } else { c.to_string() })
            .collect()
    } else {
        Cow::Borrowed(text)
    }
}

/// Escapes control characters, except line feeds and tabs.
pub fn inert(text: &str) -> Cow<'_, str> {
    escape_where(
        text,
        |c| is_live(c) && !matches!(c, '\n' | '\t'),
        |c| c.escape_default().to_string(),
    )
}

/// Escapes CI commands. Azure Pipelines and GitHub's runner act on `##[error]` and `##vso[...]` anywhere in a line, and
/// GitHub's on `::error` at its start. The escapes are valid in JSON too.
pub fn without_runner_commands(text: &str) -> String {
    let text = without_inline_commands(text.to_owned());
    let defuse = |line: &str| {
        if line.trim_start().starts_with("::") {
            line.replacen("::", "\\u003a:", 1)
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n').map(defuse).collect()
}

fn without_inline_commands(text: String) -> String {
    if !text.contains("##") {
        return text;
    }
    text.replace("##[", "#\\u0023[")
        .replace("##vso[", "#\\u0023vso[")
}

/// Escapes text as one line of a terminal or CI log.
pub fn one_line(text: &str) -> String {
    without_runner_commands(&inert(
        &text.replace("\r\n", " ").replace(['\n', '\t'], " "),
    ))
}

/// JSON as one line. Also escapes DEL and the C1 controls, which the serialiser does not.
pub fn json(value: &impl serde::Serialize) -> String {
    let text = without_inline_commands(serde_json::to_string(value).unwrap_or_default());
    let plain = text.bytes().all(|byte| byte < 0x7F);
    (if plain {
        text
    } else {
        escape_where(&text, is_live, |c| format!("\\u{:04x}", c as u32)).into_owned()
    }) + "\n"
}

/// Escapes XML or HTML content, or a quoted attribute.
pub fn markup(text: &str) -> String {
    let special = |c| matches!(c, '&' | '<' | '>' | '"' | '\'');
    escape_where(
        &inert(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"),
        special,
        |c| format!("&#{};", c as u32),
    )
    .into_owned()
}

pub fn width(text: &str) -> usize {
    text.width()
}

/// One line of exactly `columns` columns, padded or ended with an ellipsis.
pub fn fit(text: &str, columns: usize) -> String {
    let mut line = one_line(text);
    if line.width() > columns {
        let mut used = 0;
        let fits = |c: &char| {
            used += c.width().unwrap_or(0);
            used < columns
        };
        line = line.chars().take_while(fits).chain(['…']).collect();
    }
    let padding = columns.saturating_sub(line.width());
    line + &" ".repeat(padding)
}

/// A bar of `columns` columns, filled to `share`.
pub fn bar(share: f64, columns: usize) -> String {
    let filled = ((share * columns as f64).round() as usize).min(columns);
    "█".repeat(filled) + &"░".repeat(columns - filled)
}

/// One column for each value, as high as its share of the largest. Zero is a dot.
pub fn sparkline(values: &[f64]) -> String {
    const HEIGHTS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let largest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let column = |value: &f64| HEIGHTS[((8.0 * value / largest).ceil() as usize).min(8)];
    values.iter().map(column).collect()
}
