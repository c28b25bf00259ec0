//! Separates a writer's own words from quoted history, markup and logs.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A message, cut where the earlier messages that it quotes begin.
#[derive(Debug, PartialEq)]
pub struct Message {
    pub own: String,
    /// Empty if the message quotes none.
    pub history: String,
}

impl Message {
    /// Splits off the history: `>` lines under an attribution, or everything from an "Original Message" divider or an earlier
    /// message's headers.
    pub fn new(text: &str) -> Self {
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let is_quoted = |line: &str| line.starts_with('>');
        let (mut own, mut history) = (Vec::new(), Vec::new());
        for (index, &line) in lines.iter().enumerate() {
            if is_divider(line) {
                history.extend(&lines[index + 1..]);
                break;
            }
            let is_forward = own
                .last()
                .is_some_and(|above: &&str| above.to_lowercase().contains("forwarded"));
            if index > 0 && !is_forward && opens_with_headers(&lines[index..]) {
                history.extend(&lines[index..]);
                break;
            }
            let mut later = lines[index + 1..].iter().filter(|line| !line.is_empty());
            if is_attribution(line) && later.next().is_some_and(|next| is_quoted(next)) {
                history.push(line);
            } else if is_quoted(line) && !history.is_empty() {
                history.push(line.trim_start_matches(['>', ' ']));
            } else {
                own.push(line);
            }
        }
        let (own, history) = (own.join("\n"), history.join("\n"));
        if own.trim().is_empty() || history.trim().is_empty() {
            return Self {
                own: text.into(),
                history: String::new(),
            };
        }
        Self { own, history }
    }
}

/// As in "On Monday, Support wrote:". In other languages, it ends with a colon and holds an address.
fn is_attribution(line: &str) -> bool {
    line.ends_with("wrote:") || (line.ends_with(':') && line.contains('@') && line.contains('<'))
}

/// Whether the lines begin with a sender, a date, a recipient and a subject, as Outlook writes them in every language.
fn opens_with_headers(lines: &[&str]) -> bool {
    fn header(line: &str) -> Option<(&str, &str)> {
        let (name, value) = line.split_once(':')?;
        let name = name.trim_matches(['*', ' ', '\u{a0}']);
        (!name.is_empty() && name.chars().all(char::is_alphabetic)).then_some((name, value))
    }
    let headers: Vec<_> = lines
        .iter()
        .take(4)
        .map_while(|line| header(line))
        .collect();
    let [(first, sender), (second, date), _, _] = headers[..] else {
        return false;
    };
    let has_year = date
        .split(|c: char| !c.is_ascii_digit())
        .any(|number| number.len() == 4);
    (first, second) == ("From", "Sent")
        || (sender.contains('@') && sender.contains(['<', '[']) && has_year)
}

fn is_divider(line: &str) -> bool {
    line.starts_with("--")
        && line
            .trim_matches(['-', ' '])
            .eq_ignore_ascii_case("original message")
}

/// The running text of Markdown or plain text: no HTML, comments, fenced code, tables or addresses.
pub fn without_markup(text: &str) -> String {
    let mut prose = String::new();
    let mut is_skipping = false;
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        match event {
            // Indented lines are kept, since in plain text they are paragraphs.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)) | Tag::Table(_)) => {
                is_skipping = true
            }
            Event::End(TagEnd::CodeBlock | TagEnd::Table) => is_skipping = false,
            Event::Text(words) | Event::Code(words) if !is_skipping => prose.push_str(&words),
            Event::Start(_) | Event::SoftBreak | Event::HardBreak => prose.push(' '),
            _ => {}
        }
    }
    let words = prose
        .split_whitespace()
        .filter(|word| !word.contains("://"));
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> [String; 2] {
        let Message { own, history } = Message::new(text);
        [own.trim().into(), history]
    }

    #[test]
    fn history_is_found_above_or_below_the_reply() {
        let expected = ["It broke.", "Ann wrote:\nPaid.\nThanks."];
        assert_eq!(
            parts("It broke.\n\nAnn wrote:\n> Paid.\n> > Thanks."),
            expected
        );
        assert_eq!(
            parts("Ann wrote:\r\n> Paid.\r\n> Thanks.\r\nIt broke."),
            expected
        );
        assert_eq!(
            parts("It broke.\n-----Original Message-----\nPaid."),
            ["It broke.", "Paid."]
        );
    }

    #[test]
    fn an_earlier_messages_headers_begin_the_history_in_any_language() {
        for history in [
            "From: Shop\nSent: Monday\nTo: Help\nSubject: Bill\n\nPaid.",
            "De : Shop <shop@example.com>\nEnvoyé : 3 mars 2025\nÀ : Help\nObjet : Bill\n\nPaid.",
        ] {
            assert_eq!(
                parts(&format!("It broke.\n\n{history}")),
                ["It broke.", history]
            );
        }
    }

    #[test]
    fn other_quotations_and_bare_forwards_are_the_message() {
        for text in [
            "It says:\n> disk full",
            "Ann wrote:\nPaid.",
            "New form\nEmail: a@example.com\nDate: 3 March 2025\nPlan: Pro\nTopic: Bills\n\nIt broke.",
            "See below.\n-- Forwarded message --\nFrom: Shop <a@example.com>\nDate: 2025\nTo: Help\nSubject: Bill\n\nIt broke.",
            "Ann wrote:\n> Paid.",
        ] {
            assert_eq!(parts(text), [text, ""]);
        }
    }

    #[test]
    fn a_report_is_its_sentences() {
        let report = "Crash in `run`\n<!-- Fill this in -->\n\n### Steps\n```\ntrace\n```\n\
            |a|b|\n|-|-|\n|1|2|\n\nSee https://example.com/1 <b>now</b>.\n\n    Indented.";
        assert_eq!(
            without_markup(report),
            "Crash in run Steps See now. Indented."
        );
    }
}
