//! Stderr: notes, errors, questions and progress.

use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::output::{Terminal, Tone, diagnostic, text};
use crate::base::settings::Keychain;
use crate::base::sync::lock;
use crate::data::records::LeftOut;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// How often a long run prints a progress line when stderr is not a terminal.
const PLAIN_INTERVAL: Duration = Duration::from_secs(10);
const DRAWN_INTERVAL: Duration = Duration::from_millis(100);

static WORK: Mutex<Option<Work>> = Mutex::new(None);
static DOWNLOAD: Mutex<Option<Download>> = Mutex::new(None);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static NOTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub fn terminal() -> Terminal {
    Terminal::of(&io::stderr())
}

/// Runs `print` with the progress bar out of its way.
pub fn above_progress<T>(print: impl FnOnce() -> T) -> T {
    let bar = lock(&BAR).clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Writes to stderr, ignoring errors such as a closed pipe.
pub fn write(text: &str) {
    let text = text::without_runner_commands(text);
    above_progress(|| io::stderr().write_all(text.as_bytes()).ok());
}

pub fn say(message: &str) {
    write(&(text::one_line(message) + "\n"));
}

/// Prints a note, unless it has been printed already.
pub fn note(message: &str) {
    let mut noted = lock(&NOTED);
    if noted.len() > 1000 {
        noted.clear();
    }
    if !noted.insert(message.to_owned()) {
        return;
    }
    let held = lock(&HELD).as_mut().map_or(0, |held| {
        held.push(message.to_owned());
        held.len()
    });
    if held <= FewNotes::AT_ONCE {
        write_note(message);
    }
}

fn write_note(message: &str) {
    write(&format!(
        "{}: {}\n",
        terminal().paint(Tone::Doubt, "note"),
        text::one_line(message)
    ));
}

static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Limits notes to five while it lives: the first three at once, which concern the input, and on drop the last two,
/// which concern the result.
pub struct FewNotes;

impl FewNotes {
    const AT_ONCE: usize = 3;
    const AT_END: usize = 2;

    pub fn begin() -> Self {
        *lock(&HELD) = Some(Vec::new());
        Self
    }

    pub fn all(&self) -> Vec<String> {
        lock(&HELD).clone().unwrap_or_default()
    }
}

impl Drop for FewNotes {
    fn drop(&mut self) {
        let all = lock(&HELD).take().unwrap_or_default();
        let waiting = all.get(Self::AT_ONCE..).unwrap_or_default();
        let left_out = waiting.len().saturating_sub(Self::AT_END);
        waiting[left_out..]
            .iter()
            .for_each(|message| write_note(message));
        if left_out > 0 {
            say(&format!(
                "--report lists {} more",
                crate::base::words::count(left_out, "note")
            ));
        }
    }
}

pub fn report(error: &Error, as_json: bool) {
    if as_json {
        write(&text::json(&serde_json::json!({ "error": error })));
    } else {
        write(&diagnostic::render(
            "error",
            &error.message,
            error.place.as_deref(),
            error.hint.as_deref(),
            &terminal(),
        ));
    }
}

/// Lists the skipped inputs as JSON on stderr, since under `--json` stdout holds only results.
pub fn name_left_out(left_out: &[LeftOut]) {
    if !left_out.is_empty() {
        write(&text::json(&serde_json::json!({ "left_out": left_out })));
    }
}

pub fn keychain() -> Keychain {
    Keychain::new(io::stderr().is_terminal().then_some(note))
}

/// Asks a person at a terminal. With nobody there, the answer is no.
pub fn confirm(question: &str) -> Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    write(&format!("{question} [y/N] "));
    let mut answer = String::new();
    io::stdin()
        .read_line(&mut answer)
        .map_err(|cause| Error::io("read the answer", cause))?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}

/// A long task's progress: a spinner or a bar on a terminal, and otherwise an occasional plain line.
struct Work {
    total: Option<u64>,
    started: Instant,
    shown: Instant,
}

/// A model's download. The work's bar is blank meanwhile, and then gets its style back.
struct Download {
    bar: ProgressBar,
    displaced: Option<(ProgressBar, ProgressStyle)>,
}

/// Shows notes and progress.
pub struct Console;

impl Observer for Console {
    fn note(&self, message: &str) {
        note(message);
    }

    fn begin(&self, total: Option<u64>) {
        *lock(&WORK) = Some(Work {
            total,
            started: Instant::now(),
            shown: Instant::now(),
        });
        if !io::stderr().is_terminal() {
            return;
        }
        let bar = match total {
            Some(total) => {
                ProgressBar::new(total).with_style(style("{bar:16} {pos}/{len} ETA {eta} {msg}"))
            }
            None => ProgressBar::no_length()
                .with_style(style("{spinner} {msg}"))
                .with_message("working"),
        };
        bar.enable_steady_tick(Duration::from_millis(120));
        if let Some(earlier) = lock(&BAR).replace(bar) {
            earlier.finish_and_clear();
        }
    }

    fn advance(&self, done: u64, detail: &dyn Fn() -> String) {
        let bar = lock(&BAR).clone();
        let mut work = lock(&WORK);
        let Some(work) = &mut *work else { return };
        let interval = if bar.is_some() {
            DRAWN_INTERVAL
        } else {
            PLAIN_INTERVAL
        };
        if work.shown.elapsed() < interval {
            return;
        }
        work.shown = Instant::now();
        let rate = done as f64 / work.started.elapsed().as_secs_f64();
        let message = format!("{rate:.1}/s, {}", detail());
        let message = message.trim_end_matches(", ");
        match (bar, work.total) {
            (Some(bar), Some(_)) => {
                bar.set_position(done);
                bar.set_message(message.to_owned());
            }
            (Some(bar), None) => bar.set_message(format!("{done} done, {message}")),
            (None, Some(total)) if done > 0 => {
                let left = total.saturating_sub(done) as f64 / rate;
                say(&format!(
                    "{done} of {total} done, {message}, about {left:.0} s left"
                ));
            }
            (None, _) => say(&format!("{done} done, {message}")),
        }
    }

    fn end(&self) {
        *lock(&WORK) = None;
        if let Some(bar) = lock(&BAR).take() {
            bar.finish_and_clear();
        }
    }

    fn download(&self, done: u64, total: u64) {
        let mut current = lock(&DOWNLOAD);
        current
            .get_or_insert_with(|| Download::start(total))
            .bar
            .set_position(done);
        if let Some(download) = current.take_if(|_| done == total) {
            download.bar.finish_and_clear();
            if let Some((bar, style)) = download.displaced {
                bar.set_style(style);
            }
        }
    }
}

impl Download {
    fn start(bytes: u64) -> Self {
        note(&format!(
            "downloading a model, once ({} MB)",
            bytes.div_ceil(1_000_000)
        ));
        let displaced = lock(&BAR).clone().map(|bar| {
            let kept = bar.style();
            bar.set_style(style(""));
            bar.force_draw();
            (bar, kept)
        });
        let template = "{bar:24} {bytes}/{total_bytes} {bytes_per_sec} ETA {eta}";
        Self {
            bar: ProgressBar::new(bytes).with_style(style(template)),
            displaced,
        }
    }
}

/// Shows notes and downloads, but not the progress of work: for `--quiet`, and for a server.
pub struct NotesOnly;

impl Observer for NotesOnly {
    fn note(&self, message: &str) {
        note(message);
    }

    fn download(&self, done: u64, total: u64) {
        Console.download(done, total);
    }
}
