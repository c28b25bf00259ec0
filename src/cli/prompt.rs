//! The terminal's side of `jev label --interactive`: one text, and a line to type its label in.

use super::console::terminal;
use crate::base::error::{Error, Result};
use crate::base::output::{Tone, text};
use crate::base::words;
use crate::jobs::learn::label::interview::{Person, Question, Reply};
use console::{Key, Term};
use std::io::{self, IsTerminal};

const KEYS: &str =
    "Enter accepts. Type a category, or a new name; Tab completes. → skips, ← undoes, Esc stops.";
const TEXT_CHARACTERS: usize = 800;
const END_OF_INPUT: char = '\u{4}';

pub struct Prompt {
    term: Term,
    /// What was last said above a text, so that it is said once.
    said: &'static str,
}

impl Prompt {
    pub fn open() -> Result<Self> {
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            return Err(Error::usage("--interactive needs a terminal")
                .hint("use --next N, and type the labels in the file"));
        }
        Ok(Self {
            term: Term::stderr(),
            said: "",
        })
    }

    fn converse(&mut self, question: &Question) -> io::Result<Reply> {
        let (screen, advice) = (terminal(), question.advice.unwrap_or(KEYS));
        if std::mem::replace(&mut self.said, advice) != advice {
            self.term
                .write_str(&format!("\n{}", screen.paragraph(Tone::Doubt, advice)))?;
        }
        self.term.write_str(&format!(
            "\n{}",
            screen.paragraph(
                Tone::Strong,
                &text::one_line(&words::clip(question.text, TEXT_CHARACTERS))
            )
        ))?;
        let mut typed = String::new();
        let reply = loop {
            let offer = offer(question, &typed);
            let shown = offer
                .as_ref()
                .map(|offer| format!("  [{offer}]"))
                .unwrap_or_default();
            self.show(
                &format!("{}> {typed}{shown}", question.labels + 1),
                shown.chars().count(),
            )?;
            match self.term.read_key_raw()? {
                Key::Enter => match offer.unwrap_or_else(|| typed.trim().to_owned()) {
                    label if label.is_empty() => {}
                    label => break Reply::Label(label),
                },
                Key::Escape | Key::CtrlC | Key::Char(END_OF_INPUT) => break Reply::Stop,
                Key::ArrowRight => break Reply::Skip,
                Key::ArrowLeft => break Reply::Undo,
                Key::Tab => typed = offer.unwrap_or(typed),
                Key::Backspace => drop(typed.pop()),
                Key::Char(character) if !character.is_control() => typed.push(character),
                _ => {}
            }
        };
        let result = match &reply {
            Reply::Label(label) => label,
            Reply::Skip => "(skipped)",
            Reply::Undo => "(back)",
            Reply::Stop => "(stopped)",
        };
        self.show(&format!("{}> {result}", question.labels + 1), 0)?;
        self.term.write_line("")?;
        Ok(reply)
    }

    /// Rewrites the last line, and leaves the cursor `back` columns before its end.
    fn show(&self, line: &str, back: usize) -> io::Result<()> {
        self.term.clear_line()?;
        self.term
            .write_str(text::fit(line, terminal().width.saturating_sub(1)).trim_end())?;
        self.term.move_cursor_left(back)
    }
}

impl Person for Prompt {
    fn ask(&mut self, question: &Question) -> Result<Reply> {
        self.converse(question).map_err(|cause| {
            Error::io("read the terminal", cause)
                .hint("run the command again; your answers are saved")
        })
    }
}

/// What Enter would take: the guess, or the shortest category that starts as typed. A space at the end declines it.
fn offer(question: &Question, typed: &str) -> Option<String> {
    if typed.is_empty() {
        return question.guess.map(String::from);
    }
    let start = typed
        .rfind(',')
        .filter(|_| question.has_tags)
        .map_or(0, |comma| comma + 1);
    let (earlier, last) = (&typed[..start], typed[start..].trim_start().to_lowercase());
    let fitting = question
        .categories
        .iter()
        .filter(|name| name.to_lowercase().starts_with(&last));
    let name = fitting
        .min_by_key(|name| name.len())
        .filter(|_| !last.is_empty() && !last.ends_with(' '))?;
    Some(format!("{earlier}{name}"))
}
