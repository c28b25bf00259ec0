//! Reads a log's files into batches: in large blocks if they are plain lines, and otherwise record by record.

use super::Log;
use super::batch::{Batch, Reading};
use crate::base::error::{Error, Result};
use crate::base::json::MAX_BYTES;
use crate::data::log::{Event, Joiner};
use crate::data::records::{Origin, Record, Source};
use crate::models::vectors::map_in_parallel;
use std::borrow::Cow;

const BLOCK_BYTES: usize = 1 << 20;
const BLOCKS_AT_ONCE: usize = 8;

/// Decodes lossily, and normalises line endings and no-break spaces.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
    if memchr::memchr2(b'\r', 0xA0, bytes).is_none() {
        return text;
    }
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{A0}', " ")
        .into()
}

/// The records of a text whose first line is `first_line`, each with its stack trace.
fn records_in(text: &str, first_line: u64) -> Vec<(u64, &str)> {
    let (mut records, mut joiner) = (Vec::<(u64, &str)>::new(), Joiner::default());
    let (mut start, mut offset, mut head) = (0, 0, "");
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    for (end, number) in ends.zip(first_line..) {
        let line = &text[offset..end];
        if !line.trim().is_empty() {
            match (joiner.continues(head, line), records.last_mut()) {
                (true, Some((_, record))) => *record = &text[start..offset + line.len()],
                _ => {
                    (start, head) = (offset, line);
                    records.push((number, line));
                }
            }
        }
        offset += line.len() + 1;
    }
    records
}

/// The offset of the last record, so that a split never separates a trace from its line.
fn last_start(bytes: &[u8]) -> Option<usize> {
    let starts = || memchr::memrchr_iter(b'\n', bytes).map(|end| end + 1);
    let is_head = |start: &usize| {
        let line = bytes[*start..]
            .split(|byte| *byte == b'\n')
            .next()
            .unwrap_or_default();
        Joiner::is_head(&String::from_utf8_lossy(line))
    };
    starts()
        .take(1000)
        .find(is_head)
        .or_else(|| starts().next())
}

struct Block {
    /// The number of its first line.
    line: u64,
    previous_second: Option<i64>,
    bytes: Vec<u8>,
}

/// Cuts a source into runs of whole records.
struct Blocks {
    source: Source,
    /// The number of the first line in `rest`.
    line: u64,
    rest: Vec<u8>,
    has_ended: bool,
    previous_second: Option<i64>,
}

impl Blocks {
    /// Follows a sample of the times past each midnight, so that the blocks can be parsed apart.
    fn follow_times(&mut self, bytes: &[u8]) {
        let starts = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1);
        let last = memchr::memrchr_iter(b'\n', bytes).nth(1).map(|end| end + 1);
        for start in [0]
            .into_iter()
            .chain(starts.step_by(bytes.len() / 8192 + 1))
            .chain(last)
        {
            let line = bytes[start..]
                .split(|byte| *byte == b'\n')
                .next()
                .unwrap_or_default();
            if let Some((_, moment)) = Event::parse(&as_text(line), None).time {
                moment.following(&mut self.previous_second);
                if moment.has_full_date() {
                    return;
                }
            }
        }
    }

    /// Reads a few blocks, each with its first line number. Empty at the end.
    fn read(&mut self) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        while blocks.len() < BLOCKS_AT_ONCE && !self.has_ended {
            self.has_ended = self.source.read_more(&mut self.rest, BLOCK_BYTES)? == 0;
            if self.rest.len() > MAX_BYTES + BLOCK_BYTES {
                let place = self.source.origin().at(self.line);
                return Err(
                    Error::input(format!("{place} is longer than the limit of 32 MiB"))
                        .hint("check that the file is a log"),
                );
            }
            let whole = self.has_ended.then_some(self.rest.len());
            let Some(end) = whole.or_else(|| last_start(&self.rest)) else {
                continue;
            };
            let next = self.rest.split_off(end);
            let block = std::mem::replace(&mut self.rest, next);
            let lines = memchr::memchr_iter(b'\n', &block).count() as u64;
            let previous_second = self.previous_second;
            self.follow_times(&block);
            blocks.push(Block {
                line: self.line,
                previous_second,
                bytes: block,
            });
            self.line += lines;
        }
        Ok(blocks)
    }
}

pub fn lines(log: &mut Log, source: Source, reading: Reading) -> Result<()> {
    crate::base::runtime::keep_freed_memory();
    let origin = source.origin();
    let mut reader = Blocks {
        source,
        line: 1,
        rest: Vec::new(),
        has_ended: false,
        previous_second: log.previous_second,
    };
    let (mut blocks, mut batches) = (reader.read()?, Vec::new());

    let parse = |block: &Block| {
        Batch::of(
            records_in(&as_text(&block.bytes), block.line).into_iter(),
            &origin,
            reading,
            &mut block.previous_second.clone(),
        )
    };
    // While some blocks are parsed, those before them are mined and those after them are read.
    while !blocks.is_empty() || !batches.is_empty() {
        let parsed = std::mem::take(&mut batches);
        blocks = std::thread::scope(|scope| {
            scope.spawn(|| batches = map_in_parallel(&blocks, parse));
            parsed.into_iter().for_each(|batch| _ = log.add(batch));
            reader.read()
        })?;
    }
    log.previous_second = reader.previous_second;
    Ok(())
}

/// Batches parsed records, for input that is needed again or is not plain lines.
pub struct RecordReader<'a> {
    reading: Reading<'a>,
    joins_traces: bool,
    joiner: Joiner,
    /// Pending entries, each with how many records were joined into it.
    waiting: Vec<(Origin, String, usize)>,
    /// What [`Log::add`] gave each record.
    numbers: Vec<Option<u32>>,
}

impl<'a> RecordReader<'a> {
    pub fn new(reading: Reading<'a>, joins_traces: bool) -> Self {
        Self {
            reading,
            joins_traces,
            joiner: Joiner::default(),
            waiting: Vec::new(),
            numbers: Vec::new(),
        }
    }

    pub fn add(&mut self, log: &mut Log, record: &Record) {
        const RECORDS_AT_ONCE: usize = 2000;
        let text = as_text(record.input.plain().as_bytes()).into_owned();
        if self
            .waiting
            .last()
            .is_some_and(|(origin, ..)| origin.input() != record.origin.input())
        {
            self.flush(log);
            self.joiner = Joiner::default();
        }
        let head = self
            .waiting
            .last()
            .and_then(|(_, text, _)| text.lines().next())
            .unwrap_or_default();
        if self.joins_traces
            && self.joiner.continues(head, &text)
            && let Some((_, whole, count)) = self.waiting.last_mut()
        {
            whole.extend(["\n", &text]);
            return *count += 1;
        }
        if self.waiting.len() >= RECORDS_AT_ONCE {
            self.flush(log);
        }
        self.waiting.push((record.origin.clone(), text, 1));
    }

    fn flush(&mut self, log: &mut Log) {
        let waiting = std::mem::take(&mut self.waiting);
        let Some((first, ..)) = waiting.first() else {
            return;
        };

        let batch = Batch::of(
            waiting
                .iter()
                .map(|(origin, text, _)| (origin.line, text.as_str())),
            first,
            self.reading,
            &mut log.previous_second,
        );
        for (number, (.., count)) in log.add(batch).into_iter().zip(&waiting) {
            self.numbers.extend(std::iter::repeat_n(number, *count));
        }
    }

    pub fn finish(mut self, log: &mut Log) -> Vec<Option<u32>> {
        self.flush(log);
        self.numbers
    }
}
