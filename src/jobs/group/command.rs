//! `jev group`: reads every record, and sorts their texts into groups.

use super::input::{self, Input};
use super::log::since::Change;
use super::{Group, Method, Set, Sorter, describe, split_by_script};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::base::words;
use crate::data::log::Severity;
use crate::data::records::{InputFormat, Inputs, Record};
use crate::engine::Context;
use crate::models::{CachedEmbedder, EncoderModel};
use std::path::PathBuf;

pub enum Since {
    Files(Vec<PathBuf>),
    /// The end of the log is compared with what came before.
    Last(std::time::Duration),
}

pub struct Options {
    pub inputs: Inputs,
    /// The field, path or join to read.
    pub text: Option<String>,
    /// By default, a log is grouped by pattern and anything else by meaning.
    pub method: Option<Method>,
    pub encoder: EncoderModel,
    /// Report only changes from this baseline.
    pub since: Option<Since>,
    /// The fields that a log is grouped by, in place of its patterns.
    pub by: Vec<String>,
    /// The name or number of the only group that is wanted.
    pub only: Option<String>,
    /// Whether [`Grouping::each`] will be called.
    pub wants_records: bool,
}

impl Options {
    /// Whether the records are read a second time to be printed, so that a log of any size needs little memory.
    pub(super) fn reads_again(&self, format: InputFormat) -> bool {
        (self.only.is_some() || format == InputFormat::Lines)
            && self.inputs.converter.is_none()
            && self.inputs.can_be_read_again()
    }

    /// Whether a record that is in no group is left out of the output.
    pub fn selects(&self) -> bool {
        self.only.is_some()
            || self.since.is_some()
            || matches!(self.method, Some(Method::Duplicates { .. }))
    }
}

pub struct Grouping {
    pub options: Options,
    pub method: Method,
    /// Sorted by severity, then by size.
    pub groups: Vec<Group>,
    pub input: Input,
}

pub fn run(context: &Context, mut options: Options) -> Result<Grouping> {
    let observer = context.observer;
    let mut input = Input::read(&mut options, observer)?;
    let natural = if input.is_log {
        Method::Pattern
    } else {
        Method::Meaning { groups: None }
    };
    let method = options.method.unwrap_or(natural);
    let entries = &input.pile.entries;
    let mut sets = match method {
        Method::Pattern if options.since.is_some() => {
            let has_changed = |entry: &usize| {
                entries[*entry]
                    .pattern
                    .as_ref()
                    .is_some_and(|pattern| !pattern.changes.is_empty())
            };
            let rarities = entries
                .iter()
                .flat_map(|entry| &entry.pattern)
                .filter(|pattern| pattern.is_rarity)
                .count();
            if rarities > 0 {
                let count = words::count(rarities, "new pattern");
                let reason = "each is rare and milder than a warning, and the earlier log has one-off patterns too";
                observer.note(&format!("left out {count}: {reason}"));
            }
            (0..entries.len())
                .filter(has_changed)
                .map(Set::alone)
                .collect()
        }
        Method::Pattern | Method::Duplicates { similarity: 1.0 } => {
            (0..entries.len()).map(Set::alone).collect()
        }
        _ => by_embedding(context, &mut input, method, options.encoder)?,
    };
    match method {
        Method::Duplicates { .. } => sets.retain(|set| input.pile.count(&set.entries) > 1),
        Method::Meaning {
            groups: Some(wanted),
        } if sets.len() < wanted => {
            let found = words::count(sets.len(), "group");
            observer.note(&format!(
                "the texts differ enough for only {found}, not {wanted}"
            ));
        }
        _ => {}
    }
    let mut groups = describe(&input.pile, sets);
    if let Some(name) = &options.only {
        groups = vec![only(groups, name)?];
    }
    Ok(Grouping {
        options,
        method,
        groups,
        input,
    })
}

fn by_embedding(
    context: &Context,
    input: &mut Input,
    method: Method,
    encoder: EncoderModel,
) -> Result<Vec<Set>> {
    let (pile, observer) = (&input.pile, context.observer);
    let (readable, foreign) = if encoder.reads_only_english() {
        split_by_script(pile)?
    } else {
        ((0..pile.entries.len()).collect(), Vec::new())
    };
    if let Some(first) = foreign.first() {
        input.unreadable += pile.count(&foreign);
        observer.note(&format!(
            "this encoder cannot read {}, such as {}; --encoder multilingual can",
            words::count(pile.count(&foreign), "record"),
            pile.entries[*first].origin
        ));
    }
    let settings = Settings::without_keys(&context.flags)?;
    let embedder = CachedEmbedder::new(encoder, &settings, observer);
    let sorter = Sorter {
        pile,
        embedder: &embedder,
        observer,
    };
    match method {
        Method::Duplicates { similarity } => {
            let mut sets = sorter.duplicates(&readable, similarity)?;
            // An exact copy needs no encoder.
            sets.extend(foreign.into_iter().map(Set::alone));
            Ok(sets)
        }
        Method::Meaning { groups } => sorter.topics(readable, groups),
        Method::Pattern => Ok(readable.into_iter().map(Set::alone).collect()),
    }
}

fn only(mut groups: Vec<Group>, name: &str) -> Result<Group> {
    match groups
        .iter()
        .position(|group| group.name == name || name.parse() == Ok(group.number))
    {
        Some(position) => Ok(groups.swap_remove(position)),
        None => {
            let hint = words::suggest(name, groups.iter().map(|group| group.name.as_str()));
            Err(Error::usage(format!("there is no group named `{name}`")).hint(hint))
        }
    }
}

impl Grouping {
    /// Whether any listed group is at least as severe as `level`, ignoring patterns that have stopped.
    pub fn reaches(&self, level: Severity) -> bool {
        let patterns = self
            .groups
            .iter()
            .flat_map(|group| &self.input.pile.entries[group.entries[0]].pattern);
        let mut live = patterns.filter(|pattern| !matches!(pattern.changes[..], [Change::Stopped]));
        live.any(|pattern| pattern.severity.unwrap_or(Severity::Info) >= level)
    }

    /// The records in the input's order, each with its group.
    pub fn each(
        &self,
        observer: &'static dyn Observer,
    ) -> Result<impl Iterator<Item = Result<(Record, Option<&Group>)>>> {
        let Input {
            pile,
            numbers,
            kept,
            ..
        } = &self.input;
        let mut group_of = vec![None; pile.entries.len()];
        for group in &self.groups {
            for entry in &group.entries {
                group_of[*entry] = Some(group);
            }
        }
        let mut again = None;
        if self.options.reads_again(self.input.layout.format) {
            again = Some(
                input::open(&self.options.inputs, &self.options, observer)?
                    .0
                    .stream,
            );
        }
        let restored = kept.iter().cloned().map(|mut record| {
            record.fields = record.input.fields().unwrap_or_default();
            Ok(record)
        });
        let shrunk = || {
            Err(Error::input(format!(
                "{} changed while it was being read",
                self.options.inputs.name()
            ))
            .hint("run this on a copy of it"))
        };
        let records = restored
            .chain(again.into_iter().flatten())
            .chain(std::iter::repeat_with(shrunk));
        Ok(records.zip(numbers).filter_map(move |(record, number)| {
            let entry = number.and_then(|number| pile.positions[number as usize]);
            let group = entry.and_then(|entry| group_of[entry]);
            let is_wanted = group.is_some() || record.is_err() || !self.options.selects();
            is_wanted.then(|| Ok((record?, group)))
        }))
    }
}
