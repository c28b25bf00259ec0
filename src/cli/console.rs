//! Stderr: notes, errors, questions and progress.

use crate::error::{Error, Result};
use crate::judge::{Observer, Tally, lock};
use crate::output::{Terminal, Tone, diagnostic, text};
use crate::settings::Keychain;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// How often a long run says something where there is no terminal to draw on.
const PLAIN_INTERVAL: Duration = Duration::from_secs(10);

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

/// A closed stderr is no reason to fail.
pub fn write(text: &str) {
    above_progress(|| io::stderr().write_all(text.as_bytes()).ok());
}

pub fn say(message: &str) {
    write(&(text::one_line(message) + "\n"));
}

/// Shown once, however often it is raised.
pub fn note(message: &str) {
    let mut noted = lock(&NOTED);
    if noted.len() > 1000 {
        noted.clear();
    }
    if noted.insert(message.to_owned()) {
        write(&format!(
            "{}: {}\n",
            terminal().paint(Tone::Doubt, "note"),
            text::one_line(message)
        ));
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

/// A spinner or a bar on a terminal, and a plain line now and then off one. It clears itself when dropped.
pub struct Progress {
    bar: Option<ProgressBar>,
    total: Option<u64>,
    started: Instant,
    shown: Instant,
}

impl Progress {
    fn new(total: Option<u64>, template: &str) -> Self {
        let bar = io::stderr().is_terminal().then(|| {
            total
                .map_or_else(ProgressBar::no_length, ProgressBar::new)
                .with_style(style(template))
        });
        bar.iter()
            .for_each(|bar| bar.enable_steady_tick(Duration::from_millis(120)));
        lock(&BAR).clone_from(&bar);
        Self {
            bar,
            total,
            started: Instant::now(),
            shown: Instant::now(),
        }
    }

    pub fn spinner() -> Self {
        Self::new(None, "{spinner} asking")
    }

    pub fn counting(total: Option<u64>) -> Self {
        Self::new(
            total,
            if total.is_some() {
                "{bar:16} {pos}/{len} ETA {eta} {msg}"
            } else {
                "{spinner} {pos} {msg}"
            },
        )
    }

    pub fn update(&mut self, done: u64, failed: u64, tally: impl FnOnce() -> Tally) {
        if self.shown.elapsed()
            < if self.bar.is_some() {
                Duration::from_millis(100)
            } else {
                PLAIN_INTERVAL
            }
        {
            return;
        }
        self.shown = Instant::now();
        let message = format!(
            "{:.1}/s, {} tokens, {failed} failed",
            done as f64 / self.started.elapsed().as_secs_f64(),
            tally().input_tokens
        );
        match &self.bar {
            Some(bar) => {
                bar.set_position(done);
                bar.set_message(message);
            }
            None => say(&format!(
                "{done}{} done, {message}",
                self.total
                    .map(|total| format!(" of {total}"))
                    .unwrap_or_default()
            )),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        lock(&BAR).take().inspect(|bar| bar.finish_and_clear());
    }
}

/// A bar that is blank for now, with the style that it gets back.
type Displaced = (ProgressBar, ProgressStyle);

/// Shows what a judge has to say.
pub struct Console;

/// The download's bar, and the bar that it took the place of.
static DOWNLOAD: Mutex<Option<(ProgressBar, Option<Displaced>)>> = Mutex::new(None);

impl Observer for Console {
    fn note(&self, message: &str) {
        note(message);
    }

    fn download(&self, done: u64, total: u64) {
        let mut download = lock(&DOWNLOAD);
        let (bar, displaced) = download.get_or_insert_with(|| {
            note(&format!(
                "downloading the embedded judge, once ({} MB)",
                total.div_ceil(1_000_000)
            ));
            let bar = ProgressBar::new(total).with_style(style(
                "{bar:24} {bytes}/{total_bytes} {bytes_per_sec} ETA {eta}",
            ));
            let displaced = lock(&BAR).as_ref().map(|displaced| {
                let kept = displaced.style();
                displaced.set_style(style(""));
                displaced.force_draw();
                (displaced.clone(), kept)
            });
            (bar, displaced)
        });
        bar.set_position(done);
        if done == total {
            bar.finish_and_clear();
            displaced
                .take()
                .into_iter()
                .for_each(|(displaced, kept)| displaced.set_style(kept));
        }
    }
}
