//! `jev guard replay`: runs the checks over past transcripts, to show how often each would have spoken.
//!
//! A transcript is turned back into the events that a hook would have had. Nothing is acted on or remembered.

use super::checks::CheckContext;
use super::examine::examine;
use super::memory::{Memory, push_recent};
use super::provider::{Ceiling, Collector, Provider};
use super::{
    Check, Entry, Event, GuardSettings, LineReader, Model, Moment, Tool, Transcript, bounded,
    project_folder,
};
use crate::base::error::{Error, Result};
use crate::base::files::working_folder;
use crate::base::settings::{Folders, Settings};
use crate::base::{files, words};
use crate::data::secrets::mask_keys;
use crate::engine::Context;
use crate::question::system_one::Request;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// The checks to replay. The others read project files, which have since changed.
const REPLAYED: [Check; 7] = [
    Check::Action,
    Check::Slop,
    Check::Failure,
    Check::Stuck,
    Check::Output,
    Check::Done,
    Check::Subagent,
];
/// The tools whose result is a subagent's report.
const SUBAGENT_TOOLS: [&str; 3] = ["Agent", "Task", "subagent"];
const MAX_LINE_BYTES: u64 = 64 << 20;
const MESSAGES_KEPT: usize = 8;
const SUBJECT_TOKENS: u64 = 60;

pub struct Options<'a> {
    pub transcripts: &'a [PathBuf],
    pub read_line: LineReader,
    /// Whether the checks that have consent ask the model.
    pub asks_model: bool,
    pub max_requests: Option<u32>,
    /// Whether to keep each request that a check would make, for a sheet.
    pub keeps_requests: bool,
}

#[derive(Default)]
pub struct Replay {
    pub rates: BTreeMap<Check, Rate>,
    pub findings: Vec<Found>,
    /// Each with its check, and its place in a transcript.
    pub requests: Vec<(Check, String, Request)>,
    /// Requests that were sent, or in a dry run would be.
    pub sent: u64,
    pub input_tokens: u64,
    pub cost: Option<f64>,
    pub unreadable_lines: u64,
    pub unreadable_calls: u64,
    /// Why some events that were meant for the model have only their offline result.
    pub failure: Option<Error>,
}

#[derive(Default)]
pub struct Rate {
    pub looked: u64,
    pub found: u64,
    pub asks_model: bool,
}

pub struct Found {
    pub check: Check,
    /// The transcript and the line.
    pub place: String,
    pub subject: String,
    pub text: String,
}

pub fn run(context: &Context, options: &Options) -> Result<Replay> {
    let settings = GuardSettings::resolve(&Folders::find()?, None)?;
    let settings = settings.for_replay(&REPLAYED, options.asks_model);
    // Check that every transcript opens before paying for any request.
    for path in options.transcripts {
        open(path)?;
    }
    let mut context = context.clone();
    // A second replay of the same events should cost nothing.
    context.flags.cache = Some(Settings::without_keys(&context.flags)?.allows_cache());
    let ceiling = Ceiling::Requests(options.max_requests.unwrap_or(settings.max_requests));
    let mut player = Player {
        context: &context,
        settings: &settings,
        options,
        collector: Collector::default(),
        replay: Replay::default(),
    };
    if !context.dry_run {
        player.collector.inner = Some(Provider::new(&context, &settings, ceiling));
    }
    for check in REPLAYED {
        player.replay.rates.entry(check).or_default().asks_model = settings.has_consent(check);
    }
    for path in options.transcripts {
        player.play(path)?;
    }
    let mut replay = player.replay;
    if let Some(provider) = player.collector.inner {
        replay.sent = provider.sent.into();
        replay.input_tokens = provider.tally().input_tokens;
        replay.cost = provider.cost();
        replay.failure = provider.failure.clone();
    }
    Ok(replay)
}

fn open(path: &Path) -> Result<BufReader<File>> {
    if path.is_dir() {
        let error = Error::input(format!("{} is a folder", files::shown(path)));
        return Err(error.hint("name the .jsonl files in it"));
    }
    let file = File::open(path).map_err(|cause| files::cannot_read(path, cause))?;
    Ok(BufReader::new(file))
}

struct Player<'a> {
    context: &'a Context,
    settings: &'a GuardSettings,
    options: &'a Options<'a>,
    collector: Collector<'a>,
    replay: Replay,
}

impl Player<'_> {
    fn play(&mut self, path: &Path) -> Result<()> {
        let name = files::shown(path);
        let mut reader = open(path)?;
        let mut past = Past::new(working_folder()?);
        let mut memory = Memory::default();
        let mut line = Vec::new();
        let mut unreadable = 0;
        for number in 1.. {
            line.clear();
            let read = reader
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line);
            let length = read.map_err(|cause| files::cannot_read(path, cause))?;
            if length as u64 == MAX_LINE_BYTES {
                let error = Error::input(format!(
                    "{name}:{number} is longer than the limit of 64 MiB"
                ));
                return Err(error.hint("name a transcript, which has one JSON object a line"));
            }
            let text = String::from_utf8_lossy(&line);
            let moments = match (self.options.read_line)(&text) {
                _ if length == 0 => Vec::from_iter(past.stop()),
                Some(entries) => entries
                    .into_iter()
                    .flat_map(|entry| past.follow(entry, number))
                    .collect(),
                None => {
                    unreadable += u64::from(!text.trim().is_empty());
                    continue;
                }
            };
            for (line, event) in moments {
                self.examine(&event, &past, &mut memory, &format!("{name}:{line}"));
            }
            if length == 0 {
                break;
            }
        }
        if !past.has_events {
            let error = Error::input(format!("{name} holds no prompt or call that jev can read"));
            return Err(error.hint("name a main transcript of Claude Code, Codex or pi"));
        }
        if unreadable > 0 {
            let lines = words::count(unreadable, "line");
            self.context
                .observer
                .note(&format!("{name}: what is not JSON was left out: {lines}"));
            self.replay.unreadable_lines += unreadable;
        }
        for (reason, lines) in past.unreadable_calls {
            let calls = words::count(lines.len(), "call");
            let note = format!(
                "{name}: {calls} went unchecked, from line {}: {reason}",
                lines[0]
            );
            self.context.observer.note(&note);
            self.replay.unreadable_calls += lines.len() as u64;
        }
        Ok(())
    }

    fn examine(&mut self, event: &Event, past: &Past, memory: &mut Memory, place: &str) {
        let collects = self.options.keeps_requests || self.context.dry_run;
        let model: &mut dyn Model = match &mut self.collector {
            Collector {
                inner: Some(provider),
                ..
            } if !collects => provider,
            collector => collector,
        };
        let mut context = CheckContext {
            event,
            cwd: &past.cwd,
            project: &past.project,
            settings: self.settings,
            memory,
            model,
        };
        let found = examine(&mut context, self.context.observer);
        let replay = &mut self.replay;
        for check in found.looked {
            replay.rates.entry(check).or_default().looked += 1;
        }
        for finding in found.findings {
            replay.rates.entry(finding.check).or_default().found += 1;
            replay.findings.push(Found {
                check: finding.check,
                place: place.to_owned(),
                subject: bounded(&finding.subject, SUBJECT_TOKENS),
                text: mask_keys(&finding.text).into_owned(),
            });
        }
        for (check, request) in self.collector.requests.drain(..) {
            if self.context.dry_run && self.settings.has_consent(check) {
                replay.sent += 1;
                replay.input_tokens += request.estimated_tokens();
            }
            if self.options.keeps_requests {
                replay.requests.push((check, place.to_owned(), request));
            }
        }
    }
}

/// Turns a transcript's entries back into events, each with the number of its line.
struct Past {
    cwd: PathBuf,
    project: PathBuf,
    /// The folder that the agent started in, which its host would have named as the project.
    first_folder: Option<PathBuf>,
    said_by_person: Vec<Entry>,
    said_since: Vec<Entry>,
    /// The calls that await their results, by id.
    calls: HashMap<String, Tool>,
    /// The agent's latest message. It ends the turn unless a call comes next.
    last_words: Option<(u64, String)>,
    /// For each reason that a call could not be judged, the lines of those calls.
    unreadable_calls: BTreeMap<String, Vec<u64>>,
    has_events: bool,
}

impl Past {
    fn new(cwd: PathBuf) -> Self {
        Self {
            project: project_folder(&cwd, None),
            cwd,
            first_folder: None,
            said_by_person: Vec::new(),
            said_since: Vec::new(),
            calls: HashMap::new(),
            last_words: None,
            unreadable_calls: BTreeMap::new(),
            has_events: false,
        }
    }

    fn follow(&mut self, entry: Entry, line: u64) -> Vec<(u64, Event)> {
        let mut events = Vec::new();
        match entry {
            Entry::Folder(cwd) => self.enter(cwd),
            Entry::Person(text) => {
                events.extend(self.stop());
                push_recent(
                    &mut self.said_by_person,
                    Entry::Person(text.clone()),
                    MESSAGES_KEPT,
                );
                self.said_since.clear();
                events.push((line, self.event(Moment::Prompt(text))));
            }
            Entry::Agent(text) => {
                push_recent(
                    &mut self.said_since,
                    Entry::Agent(text.clone()),
                    MESSAGES_KEPT,
                );
                self.last_words = Some((line, text));
            }
            Entry::Call { id, tool } => {
                self.last_words = None;
                // Codex can record one call twice: as it was asked for, and as it ran.
                if self.calls.insert(id.clone(), tool.clone()).is_none() || id.is_empty() {
                    events.push((line, self.event(Moment::BeforeTool(tool))));
                }
            }
            Entry::UnreadableCall(error) => {
                self.last_words = None;
                let lines = self.unreadable_calls.entry(error.to_string()).or_default();
                lines.push(line);
            }
            Entry::Result { id, result } => {
                let Some(tool) = self.calls.remove(&id) else {
                    return events;
                };
                if SUBAGENT_TOOLS.contains(&tool.name.as_str()) {
                    let report = result.output.clone();
                    events.push((line, self.event(Moment::SubagentStop { report })));
                }
                events.push((line, self.event(Moment::AfterTool(tool, result))));
            }
        }
        events
    }

    fn enter(&mut self, cwd: PathBuf) {
        if self.first_folder.is_none() || cwd != self.cwd {
            let first = self.first_folder.get_or_insert(cwd.clone());
            self.project = project_folder(&cwd, Some(first.clone()));
            self.cwd = cwd;
        }
    }

    fn stop(&mut self) -> Option<(u64, Event)> {
        let (line, words) = self.last_words.take()?;
        let moment = Moment::Stop {
            message: Some(words),
            is_exempt: false,
        };
        Some((line, self.event(moment)))
    }

    fn event(&mut self, moment: Moment) -> Event {
        self.has_events = true;
        let said = self.said_by_person.iter().chain(&self.said_since);
        Event {
            run: None,
            subagent: None,
            agent: None,
            model: None,
            cwd: None,
            project: None,
            transcript: Transcript::Given(said.cloned().collect()),
            moment,
        }
    }
}
