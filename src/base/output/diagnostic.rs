//! Errors and warnings for a person, with a caret under the place.

use super::{Terminal, Tone, text};
use crate::base::error::Place;
use crate::base::words;

/// `label` is `error` or `warning`.
pub fn render(
    label: &str,
    message: &str,
    place: Option<&Place>,
    hint: Option<&str>,
    terminal: &Terminal,
) -> String {
    let tone = if label == "error" {
        Tone::Bad
    } else {
        Tone::Doubt
    };
    let at = place.map(|place| format!("{place}: ")).unwrap_or_default();
    let mut out = format!(
        "{}: {}\n",
        terminal.paint(tone, label),
        text::one_line(&words::clip(&format!("{at}{message}"), 2000))
    );
    if let Some(place) = place.filter(|place| !(place.before.is_empty() && place.after.is_empty()))
    {
        let (before, after) = (text::one_line(&place.before), text::one_line(&place.after));
        out += &format!(
            "  | {before}{after}\n  | {}{}\n",
            " ".repeat(text::width(&before)),
            terminal.paint(tone, "^")
        );
    }
    if let Some(hint) = hint {
        // Further lines are indented, so that none can pose as a message of its own.
        let hint = words::clip(hint, 2000);
        let lines: Vec<_> = hint.split('\n').map(text::one_line).collect();
        let label = terminal.paint(Tone::Accent, "hint");
        out += &format!("{label}: {}\n", lines.join("\n      "));
    }
    out
}
