//! The terminal's side of `jev label --interactive`: one text, and a line to type its label in.

use super::console::terminal;
use crate::base::error::{Error, Result};
use crate::base::output::{Tone, text};
use crate::base::words;
use crate::jobs::measure::learn::label::interview::{Advice, Person, Question, Reply};
use crate::jobs::measure::learn::sheet::{are_alike, key};
use console::{Key, Term};
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const KEYS: &str = "Enter accepts. Type a category, or a new name; Tab completes. → skips, ← undoes, ↑ lists the categories, ↓ shows a long text whole, Esc stops.";
const TEXT_CHARACTERS: usize = 800;
const END_OF_INPUT: char = '\u{4}';

pub struct Prompt {
    term: Term,
    /// The advice that was last given, and how many labels there were then.
    advised: Option<(Advice, usize)>,
    /// How many categories were last listed.
    listed: usize,
    /// While this is false, SIGTERM only interrupts the reading of a key, so that the terminal's echo comes back on.
    is_idle: Arc<AtomicBool>,
}

impl Prompt {
    pub fn open() -> Result<Self> {
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            return Err(Error::usage("--interactive needs a terminal")
                .hint("use --next N, and type the labels in the file"));
        }
        let is_idle = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(
            signal_hook::consts::SIGTERM,
            Arc::clone(&is_idle),
        )
        .map_err(|cause| Error::io("handle signals", cause))?;
        Ok(Self {
            term: Term::stderr(),
            advised: None,
            listed: 0,
            is_idle,
        })
    }

    fn converse(&mut self, question: &Question) -> io::Result<Reply> {
        self.advise(question)?;
        if question.categories.len() > self.listed {
            self.list(question)?;
        }
        self.say(Tone::Strong, &words::clip(question.text, TEXT_CHARACTERS))?;
        let (mut typed, mut warned_of) = (String::new(), String::new());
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
            match self.read_key()? {
                Key::Enter => match offer.unwrap_or_else(|| typed.trim().to_owned()) {
                    label if label.is_empty() => {}
                    label => {
                        match near_duplicate(question, &label).filter(|_| warned_of != label) {
                            Some(known) => {
                                self.say(Tone::Doubt, &format!("`{label}` is much like `{known}`. Enter again makes it a new category."))?;
                                warned_of = label;
                            }
                            None => break Reply::Label(label),
                        }
                    }
                },
                Key::Escape | Key::CtrlC | Key::Char(END_OF_INPUT) => break Reply::Stop,
                Key::ArrowRight => break Reply::Skip,
                Key::ArrowLeft => break Reply::Undo,
                Key::ArrowUp => self.list(question)?,
                Key::ArrowDown => self.say(Tone::Strong, question.text)?,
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

    fn read_key(&self) -> io::Result<Key> {
        self.is_idle.store(false, Relaxed);
        let key = self.term.read_key_raw();
        self.is_idle.store(true, Relaxed);
        key
    }

    fn say(&self, tone: Tone, words: &str) -> io::Result<()> {
        self.term.write_str(&format!(
            "\n{}",
            terminal().paragraph(tone, &text::one_line(words))
        ))
    }

    fn list(&mut self, question: &Question) -> io::Result<()> {
        self.listed = question.categories.len();
        self.say(
            Tone::Quiet,
            &format!("Categories: {}", question.categories.join(", ")),
        )
    }

    /// Shows the advice when its kind changes, and otherwise every `REMIND_EVERY` labels.
    fn advise(&mut self, question: &Question) -> io::Result<()> {
        const REMIND_EVERY: usize = 20;
        let is_said = |(advice, labels): (Advice, usize)| {
            std::mem::discriminant(&advice) == std::mem::discriminant(&question.advice)
                && question.labels < labels + REMIND_EVERY
        };
        if self.advised.is_some_and(is_said) {
            return Ok(());
        }
        if self
            .advised
            .replace((question.advice, question.labels))
            .is_none()
        {
            self.say(Tone::Doubt, KEYS)?;
        }
        let words = match question.advice {
            Advice::GoOn(left) => {
                format!("About {left} more labels should do. jev will say when you can stop.")
            }
            Advice::OnlyChecks(left) => format!(
                "More labels will gain little accuracy. Label {left} more random rows to get margins of error, and to find which answers are sure."
            ),
            Advice::Stop => "More labels will gain little. You can stop here.".into(),
        };
        self.say(Tone::Doubt, &words)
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

/// An existing category of which a new name may be a typo.
fn near_duplicate<'a>(question: &Question<'a>, label: &str) -> Option<&'a str> {
    let names = if question.has_tags {
        crate::jobs::measure::labels::split_tags(label)
    } else {
        vec![label]
    };
    let is_new = |name: &String| !question.categories.iter().any(|known| key(known) == *name);
    let mut new = names.into_iter().map(key).filter(is_new);
    new.find_map(|name| {
        question
            .categories
            .iter()
            .copied()
            .find(|known| are_alike(&key(known), &name))
    })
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
