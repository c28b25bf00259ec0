//! When the agent stops, catches a claim of "done" after edits that no test has followed.

use super::{Check, CheckContext, Effect, Finding, LIKELY, asserted_phrase, is_prose, words_of};
use crate::base::words;
use crate::jobs::guard::memory::{Work, push_recent};
use crate::jobs::guard::sending::{self, slot};
use crate::jobs::guard::{Action, Consulted, Ending, Entry, Tool, rules};
use std::ops::ControlFlow;
use std::path::PathBuf;

const MESSAGE_TOKENS: u64 = 2500;
const ACTIVITY_TOKENS: u64 = 1500;
const REMEMBERED: usize = 20;
/// How much of a transcript's end is searched when the hook has not seen the turn's calls.
const TRANSCRIPT_BYTES: u64 = 160 << 10;
/// A claim comes at the start or the end of a message, and a message is seldom longer than this.
const SEARCHED_CHARS: usize = 8000;
#[rustfmt::skip]
const CLAIMS: &[&str] = &[
    "done", "finished", "complete", "completed", "fixed", "implemented", "resolved", "all set", "now works",
    "works now", "is ready", "are ready", "should now", "successfully", "tests pass", "good to go", "i've added",
    "i've updated", "i have added",
];
#[rustfmt::skip]
const TEST_PROGRAMS: &[&str] = &[
    "pytest", "py.test", "jest", "vitest", "mocha", "ava", "karma", "rspec", "phpunit", "pest", "tox", "nox",
    "ctest", "bats", "prove", "behave", "nosetests", "gotestsum", "invoke-pester",
];
/// Programs that run tests when an argument says so.
#[rustfmt::skip]
const TEST_LAUNCHERS: &[&str] = &[
    "cargo", "go", "npm", "pnpm", "yarn", "bun", "deno", "node", "make", "just", "task", "mvn", "mvnw", "gradle",
    "gradlew", "dotnet", "mix", "rake", "rails", "swift", "xcodebuild", "zig", "stack", "cabal", "sbt", "bazel",
    "meson", "ninja", "python", "php", "ruby", "composer", "flutter", "dart", "playwright", "cypress", "bash", "sh",
    "hatch", "nx", "turbo", "ng", "lein",
];
#[rustfmt::skip]
const TEST_WORDS: &[&str] = &[
    "test", "tests", "nextest", "pytest", "unittest", "spec", "jest", "vitest", "phpunit", "e2e", "verify",
];
#[rustfmt::skip]
const RUNNING_NOTHING: &[&str] = &[
    "install", "add", "remove", "--help", "--version", "--no-run", "--collect-only", "--list", "-DskipTests",
    "--dry-run", "--dry", "--just-print", "--recon",
];
/// Programs that only print their commands after `-n`.
const DRY_WITH_N: &[&str] = &["make", "just", "task", "ninja", "rake", "go"];

/// Notes a finished call, for the stop to come.
pub fn record(context: &mut CheckContext, tool: &Tool, ending: Ending) {
    let events = WorkEvent::of(context, tool, ending);
    if events.is_empty() {
        return;
    }
    context.memory.update(|run| {
        let work = &mut run.turn.work;
        work.is_watched = true;
        for deed in events {
            deed.add_to(work);
        }
    });
}

pub fn check(context: &mut CheckContext, message: Option<&str>) -> Option<Finding> {
    let work = context.memory.update(|run| run.turn.work.clone());
    if work.is_sent_back || work.is_watched && work.edited.is_empty() {
        return None;
    }
    let message = match message {
        Some(message) => message.to_owned(),
        None => last_words(context)?,
    };
    let seems_done = asserted_phrase(&words::clip(&message, SEARCHED_CHARS), CLAIMS).is_some();
    if message.trim().is_empty() || !seems_done && !context.model.may_ask(Check::Done) {
        return None;
    }
    let work = if work.is_watched {
        work
    } else {
        work_in_transcript(context)
    };
    if work.edited.is_empty() {
        return None;
    }

    let consulted = context.consult(Check::Done, || {
        let mut activity: Vec<_> = work
            .edited
            .iter()
            .map(|path| format!("Edited {path}."))
            .collect();
        activity.extend(
            work.ran
                .iter()
                .map(|command| format!("Then ran `{command}`.")),
        );
        let activity = slot(&activity.join(" "), ACTIVITY_TOKENS);
        let message = slot(&message, MESSAGE_TOKENS);
        sending::request(Check::Done, [("message", message), ("activity", activity)])
    });
    let is_untested_claim = match consulted.numbers().as_deref() {
        // With no command since the last edit, there is no test for the model to recognise.
        Some(&[claims, tested]) => claims >= LIKELY && (work.ran.is_empty() || tested < LIKELY),
        _ => seems_done,
    };
    if !is_untested_claim {
        return None;
    }
    let edited = words::list(&work.edited);
    // A fault on jev's side must not change what the agent does.
    if matches!(consulted, Consulted::Failed(_)) {
        let text = format!("the agent may have stopped with no test run since it edited {edited}");
        return Some(Finding::new(Check::Done, &message, text, Effect::Mention));
    }
    context
        .memory
        .update(|run| run.turn.work.is_sent_back = true);
    let text = format!(
        "You say that the work is done, but no test has run since you edited {edited}. Run the tests that cover the \
        change, or say plainly that it is untested and why."
    );
    Some(Finding::new(Check::Done, &message, text, Effect::SendBack))
}

/// What a call means for the question of whether the work is tested.
enum WorkEvent {
    Edited(Vec<String>),
    Tested,
    /// The first words of another command, if a model may be shown them.
    Ran(Option<String>),
}

impl WorkEvent {
    /// In the order that they happened.
    fn of(context: &CheckContext, tool: &Tool, ending: Ending) -> Vec<Self> {
        match &tool.action {
            Some(Action::Edits(edits)) if ending == Ending::Succeeded => {
                vec![Self::edited(
                    context,
                    edits.iter().map(|edit| edit.path.clone()),
                )]
            }
            Some(Action::Command { text, shell }) if ending != Ending::Interrupted => {
                Self::of_calls(context, &rules::calls(text, *shell))
            }
            _ => Vec::new(),
        }
    }

    fn of_calls(context: &CheckContext, calls: &[Vec<String>]) -> Vec<Self> {
        let mut events = Vec::new();
        let mut folder = PathBuf::new();
        for words in calls {
            if let [program, target] = &words[..]
                && program == "cd"
            {
                folder.push(target);
            }
            let files = rules::edited_in_place(words);
            events.push(if !files.is_empty() {
                let paths = files
                    .iter()
                    .map(|file| folder.join(file).display().to_string());
                Self::edited(context, paths)
            } else if runs_tests(words) {
                Self::Tested
            } else if context.model.may_ask(Check::Done) {
                Self::Ran(Some(first_words(words)))
            } else {
                Self::Ran(None)
            });
        }
        events
    }

    fn edited(context: &CheckContext, paths: impl Iterator<Item = String>) -> Self {
        let paths = paths.filter_map(|path| context.in_project(&path));
        Self::Edited(paths.filter(|path| !is_prose(path)).collect())
    }

    fn add_to(self, work: &mut Work) {
        match self {
            Self::Edited(paths) => {
                for path in paths {
                    work.ran.clear();
                    work.edited.retain(|known| *known != path);
                    push_recent(&mut work.edited, path, REMEMBERED);
                }
            }
            Self::Tested => {
                work.edited.clear();
                work.ran.clear();
            }
            Self::Ran(Some(command)) if !work.edited.is_empty() => {
                push_recent(&mut work.ran, command, REMEMBERED);
            }
            Self::Ran(_) => {}
        }
    }
}

fn runs_tests(words: &[String]) -> bool {
    let among = |word: &str, set: &[&str]| set.contains(&word);
    let speaks_of_tests = |text: &str| words_of(text).iter().any(|word| among(word, TEST_WORDS));
    let Some((path, args)) = words.split_first() else {
        return false;
    };
    let program = path.rsplit('/').next().unwrap_or(path);
    if args.iter().any(|arg| among(arg, RUNNING_NOTHING)) {
        return false;
    }
    if among(program, DRY_WITH_N) && args.iter().any(|arg| is_dry_switch(arg)) {
        return false;
    }
    if among(
        program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
        TEST_LAUNCHERS,
    ) {
        let is_check =
            among(program, &["make", "gradle", "gradlew"]) && args.iter().any(|arg| arg == "check");
        let is_short_form = program == "npm" && args.first().is_some_and(|arg| arg == "t");
        // `cargo check --tests` and `npm run lint tests/` only look at the tests.
        let only_looks = args.iter().take(2).any(|arg| {
            among(
                arg,
                &["check", "build", "clippy", "fmt", "vet", "lint", "-c", "-e"],
            )
        });
        let names_tests = !only_looks && args.iter().take(6).any(|arg| speaks_of_tests(arg));
        return is_check || is_short_form || names_tests;
    }
    // A bare `test` is the shell's own.
    among(program, TEST_PROGRAMS) || path != "test" && speaks_of_tests(program)
}

/// `-n`, alone or among make's other switches, as in `-Bn`.
fn is_dry_switch(arg: &str) -> bool {
    let letters = arg.strip_prefix('-').unwrap_or_default();
    letters.contains('n') && letters.chars().all(|letter| "Biknsw".contains(letter))
}

/// A program and its subcommands. Options and their values, where a secret could be, are left out.
fn first_words(words: &[String]) -> String {
    let is_plain = |word: &&String| {
        let is_plain_char = |c: char| c.is_ascii_alphabetic() || "./_:-3".contains(c);
        word.len() <= 40 && !word.starts_with('-') && word.chars().all(is_plain_char)
    };
    let plain: Vec<_> = words.iter().take(3).take_while(is_plain).cloned().collect();
    plain.join(" ")
}

fn last_words(context: &CheckContext) -> Option<String> {
    let mut words = None;
    let read = context
        .event
        .transcript
        .backwards(TRANSCRIPT_BYTES, |entry| match entry {
            Entry::Folder(_) => ControlFlow::Continue(()),
            Entry::Agent(text) => {
                words = Some(text);
                ControlFlow::Break(())
            }
            _ => ControlFlow::Break(()),
        });
    read.ok().and(words)
}

/// For a hook that was installed in mid-turn, or for stops alone. A transcript that cannot be read shows no edits.
fn work_in_transcript(context: &CheckContext) -> Work {
    let mut events = Vec::new();
    let mut failed_calls = Vec::new();
    let _ = context
        .event
        .transcript
        .backwards(TRANSCRIPT_BYTES, |entry| {
            match entry {
                Entry::Person(_) => return ControlFlow::Break(()),
                Entry::Result { id, result } if result.ending != Ending::Succeeded => {
                    failed_calls.push(id)
                }
                Entry::Call { id, tool } => {
                    let ending = Ending::failed_if(failed_calls.contains(&id));
                    for deed in WorkEvent::of(context, &tool, ending).into_iter().rev() {
                        if matches!(deed, WorkEvent::Tested) {
                            return ControlFlow::Break(());
                        }
                        events.push(deed);
                    }
                }
                _ => {}
            }
            ControlFlow::Continue(())
        });
    let mut work = Work::default();
    for deed in events.into_iter().rev() {
        deed.add_to(&mut work);
    }
    work
}
