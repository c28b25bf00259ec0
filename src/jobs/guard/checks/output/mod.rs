//! Shortens the long output of a command to the lines that matter.
//!
//! The head, the tail, every error and every line with an unusual number always stay. With no model, lines of progress
//! that repeat an earlier one, values aside, are collapsed. A model is then shown a sample of each stretch that is
//! left, and says which the agent can do without.

mod kind;
mod numbers;

use super::{Check, CheckContext, Effect, Finding};
use crate::base::error::Result;
use crate::base::json::{Content, Json};
use crate::base::words;
use crate::data::log::{Miner, speaks_of_failure};
use crate::data::secrets::KeyLines;
use crate::jobs::guard::expiring_dir::OUTPUTS;
use crate::jobs::guard::sending::slot;
use crate::jobs::guard::{Tool, ToolResult};
use crate::question::system_one::{Questions, Request};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// An output is long from this many bytes, or from this many lines.
const LONG_BYTES: usize = 12_000;
const LONG_LINES: usize = 200;
const HEAD_LINES: usize = 20;
const TAIL_LINES: usize = 30;
const LINES_AFTER_ERROR: usize = 3;
/// How many lines of one shape stay.
const EXAMPLES: usize = 3;
/// A model is asked only if this many lines are still undecided.
const WORTH_ASKING: usize = 100;
const MAX_STRETCHES: usize = 16;
const SAMPLE_BYTES: usize = 600;
const SAMPLE_TOKENS: u64 = 200;
/// A stretch is dropped only if its probability of being needed is below this.
const SURELY_UNNEEDED: f64 = 0.3;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// It stays, whatever a model says.
    Pinned,
    Open,
    Repeated,
    Unneeded,
}

pub fn check(context: &mut CheckContext, tool: &Tool, result: &ToolResult) -> Option<Finding> {
    let action = tool.action.as_ref().filter(|_| !result.is_fixed)?;
    let command = &tool.described();
    let lines: Vec<_> = result.output.lines().collect();
    let is_long = result.output.len() >= LONG_BYTES || lines.len() >= LONG_LINES;
    if !is_long
        || command.contains(OUTPUTS.name)
        || kind::is_data(&action.inspect(&context.surroundings()).steps, &lines)
    {
        return None;
    }
    let mut fates = offline_fates(&lines);
    let open: Vec<_> = (0..lines.len())
        .filter(|at| fates[*at] == Fate::Open)
        .collect();
    if open.len() >= WORTH_ASKING {
        let stretches: Vec<_> = open.chunks(open.len().div_ceil(MAX_STRETCHES)).collect();
        let transcript = &context.event.transcript;
        let consulted = context.consult(Check::Output, || {
            let task = transcript.conversation().unwrap_or_default().task.pop();
            request(command, task, &lines, &stretches)
        });
        for (stretch, needed) in stretches
            .iter()
            .zip(consulted.numbers().unwrap_or_default())
        {
            if needed < SURELY_UNNEEDED {
                stretch.iter().for_each(|at| fates[*at] = Fate::Unneeded);
            }
        }
    }
    let (shortened, kept) = written(&lines, &fates);
    // A small saving is not worth a gap in what the agent reads.
    if shortened.len() > result.output.len() / 4 * 3 {
        return None;
    }
    let text = format!("kept {kept} of {}", words::count(lines.len(), "line"));
    Some(Finding::new(
        Check::Output,
        command,
        text,
        Effect::Shorten(shortened),
    ))
}

fn offline_fates(lines: &[&str]) -> Vec<Fate> {
    let mut fates = Vec::with_capacity(lines.len());
    let mut miner = Miner::default();
    let patterns: Vec<_> = lines.iter().map(|line| miner.add(line)).collect();
    miner.learn();
    let mut positions = HashMap::<_, Vec<usize>>::new();
    let mut errors = HashSet::new();
    let mut pinned_until = HEAD_LINES;
    for (at, line) in lines.iter().enumerate() {
        let alike = positions.entry(miner.root(patterns[at])).or_default();
        alike.push(at);
        // Errors that differ in a number are different errors; only an exact copy says nothing new.
        if speaks_of_failure(line) && errors.insert(*line) {
            pinned_until = pinned_until.max(at + 1 + LINES_AFTER_ERROR);
        }
        fates.push(if at < pinned_until || at + TAIL_LINES >= lines.len() {
            Fate::Pinned
        } else if alike.len() > EXAMPLES && kind::is_progress(line) {
            Fate::Repeated
        } else {
            Fate::Open
        });
    }
    for alike in positions.values().filter(|alike| alike.len() > EXAMPLES) {
        for at in numbers::standing_out(lines, alike) {
            fates[at] = Fate::Pinned;
        }
    }
    fates
}

fn request(
    command: &str,
    task: Option<String>,
    lines: &[&str],
    stretches: &[&[usize]],
) -> Result<Request> {
    // A secret such as a private key spans lines, and would not be recognised in a sample of them.
    let mut keys = KeyLines::default();
    let masked: Vec<_> = lines.iter().map(|line| keys.mask(line)).collect();
    let text_of = |stretch: &&[usize]| {
        stretch
            .iter()
            .map(|at| &*masked[*at])
            .collect::<Vec<_>>()
            .join("\n")
    };
    let texts: Vec<_> = stretches.iter().map(text_of).collect();
    let mut uses = HashMap::<&str, usize>::new();
    for word in lines.iter().flat_map(|line| plain_words(line)) {
        *uses.entry(word).or_default() += 1;
    }
    let questions = texts.iter().map(|text| {
        let question = "Is `lines`, a sample of what `command` printed, needed by someone who is doing `task`?";
        let sample = slot(&sample(text, &uses), SAMPLE_TOKENS);
        Content::object([("question", Json::text(question)), ("lines", sample)])
    });
    let task = task.unwrap_or_else(|| "The person's request is not known.".into());
    let state = Json::object([("task", slot(&task, 300)), ("command", slot(command, 300))]);
    Request::new(state, Arc::new(Questions::nouls(questions)))
}

fn plain_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// The most unusual lines of a stretch, in their order: those whose words the rest of the output uses least.
fn sample(stretch: &str, uses: &HashMap<&str, usize>) -> String {
    let rarity = |line: &str| {
        let counts: Vec<_> = plain_words(line)
            .map(|word| uses.get(word).unwrap_or(&1))
            .collect();
        let total: f64 = counts.iter().map(|count| 1.0 / **count as f64).sum();
        total / counts.len().max(1) as f64
    };
    let lines = stretch.lines().enumerate();
    let mut lines: Vec<_> = lines.map(|(at, line)| (rarity(line), at, line)).collect();
    lines.sort_by(|left, right| right.0.total_cmp(&left.0));
    let mut bytes = 0;
    lines.retain(|(_, _, line)| {
        let has_room = bytes == 0 || bytes + line.len() <= SAMPLE_BYTES;
        if has_room {
            bytes += line.len() + 1;
        }
        has_room
    });
    lines.sort_by_key(|(_, at, _)| *at);
    lines
        .iter()
        .map(|(.., line)| *line)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The kept lines, with a mark at each gap, and their count.
fn written(lines: &[&str], fates: &[Fate]) -> (String, usize) {
    let stays = |fate: &Fate| matches!(fate, Fate::Pinned | Fate::Open);
    let mut text = String::new();
    let mut kept = 0;
    let mut start = 0;
    for run in fates.chunk_by(|left, right| stays(left) == stays(right)) {
        let end = start + run.len();
        let why = if run.contains(&Fate::Unneeded) {
            "left out"
        } else {
            "are left out: they resemble earlier ones"
        };
        let mark = format!("[lines {}-{end} {why}]\n", start + 1);
        let run_bytes: usize = lines[start..end].iter().map(|line| line.len() + 1).sum();
        if stays(&run[0]) || run_bytes <= mark.len() {
            text.extend(lines[start..end].iter().flat_map(|line| [*line, "\n"]));
            kept += run.len();
        } else {
            text += &mark;
        }
        start = end;
    }
    (text, kept)
}
