//! Follows up a hunk that fails a rule: which line is at fault, and does that line count against the change?
//!
//! A line does not count if it is dismissed, in the baseline, or only moved. But it must not shield its neighbours, so
//! whenever the blame falls on such a line, the hunk is judged again without it.
//!
//! The steps depend on each other, and yet the requests of all attributions should travel together. So an attribution
//! is written as plain steps and *replayed*: it runs on the replies that it has, and stops at the first request that
//! has none. The same replies always lead to the same requests.

use super::baseline;
use super::change::Change;
use super::hunk::{Hunk, Line, LineKind};
use super::moved::{LineId, Moves};
use super::report::{Finding, Status};
use super::requests::{self, Judgment};
use super::rules::{Dismissals, Rule};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::question::system_one::{Reply, Request};
use std::collections::BTreeMap;

/// The most options that a choice can have.
const MAX_OPTIONS: usize = 255;
/// The most narrowing rounds for one hunk and rule. After that, a finding spans the remaining lines.
const MAX_ROUNDS: usize = 20;
/// The most lines that are searched for in one hunk.
const MAX_SEARCHES: usize = 50;
/// A line is blamed only with at least this probability.
const MIN_BLAME: f64 = 0.2;

/// How far to look in a hunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Until a finding counts against the change, which is all that a gate needs.
    FirstOpen,
    /// Until the rest of the hunk passes.
    Every,
    /// Like `Every`, but bisects if the model blames no line, so that a baseline accepts no neighbouring lines.
    Baseline,
}

/// Why a replay ended early.
pub enum Pause {
    /// It needs the reply to this.
    Ask(Request),
    /// A required request failed.
    Failed(Error),
}

/// One hunk under one rule, after a first answer that was not a pass.
pub struct LineAttribution<'a> {
    pub change: &'a Change<'a>,
    pub position: usize,
    pub rule: &'a Rule,
    pub moves: &'a Moves,
    /// The paths that the baseline may know this file by, from before a rename.
    pub former_paths: Vec<&'a str>,
    pub depth: Depth,
    pub first: Judgment,
    /// The replies to its requests so far, in order.
    pub replies: Vec<Result<Reply>>,
}

/// Whether a line counts against the change, as far as can be told without asking.
#[derive(Clone, PartialEq)]
enum Standing {
    Known(Status),
    /// Moved from this hunk to a new context. It is an existing violation only if it broke the rule there.
    MovedFrom(usize),
}

/// One run through an attribution. Lines are named by their index in the hunk.
struct Replay<'a> {
    attribution: &'a LineAttribution<'a>,
    hunk: &'a Hunk,
    replies: std::slice::Iter<'a, Result<Reply>>,
    /// The changed lines that may still be at fault.
    suspects: BTreeMap<usize, Standing>,
    /// The lines that are left out when the hunk is judged again.
    set_aside: Vec<bool>,
    /// Each finding so far: what was judged, its status and its lines.
    found: Vec<(Judgment, Status, Vec<usize>)>,
}

impl LineAttribution<'_> {
    pub fn hunk(&self) -> &Hunk {
        &self.change.hunks[self.position].0
    }

    /// Returns the findings, or why the replay paused.
    pub fn replay(&self) -> Result<Vec<Finding>, Pause> {
        let hunk = self.hunk();
        let mut replay = Replay {
            attribution: self,
            hunk,
            replies: self.replies.iter(),
            suspects: self.suspects(),
            set_aside: vec![false; hunk.lines.len()],
            found: Vec::new(),
        };
        replay.run()?;
        let found = replay.found.into_iter();
        Ok(found
            .map(|(judgment, status, lines)| self.finding(judgment, status, &lines))
            .collect())
    }

    fn partner(&self, line: usize) -> Option<LineId> {
        self.moves.partner(LineId {
            hunk: self.position,
            line,
        })
    }

    fn suspects(&self) -> BTreeMap<usize, Standing> {
        let lines = &self.hunk().lines;
        let changed = || (0..lines.len()).filter(|index| lines[*index].is_changed());
        let has_text = |index: &usize| !lines[*index].essence().is_empty();
        let only_indents = self.hunk().only_indents();
        let only_blanks = !changed().any(|index| has_text(&index));
        // For a line that moved within the hunk, only the added copy is a suspect.
        let is_twin = |index: &usize| {
            let partner = self.partner(*index);
            lines[*index].kind == LineKind::Removed
                && partner.is_some_and(|id| id.hunk == self.position)
        };
        let mut suspects: BTreeMap<_, _> = changed()
            .filter(|index| (only_blanks || has_text(index)) && !is_twin(index))
            .map(|index| (index, self.standing(index, only_indents)))
            .collect();
        let open = suspects
            .iter_mut()
            .filter(|(_, standing)| **standing == Standing::Known(Status::Open));
        let (span, standings): (Vec<_>, Vec<_>) = open
            .map(|(index, standing)| (lines[*index].clone(), standing))
            .unzip();
        if self.is_accepted(&span) {
            for standing in standings {
                *standing = Standing::Known(Status::Accepted);
            }
        }
        suspects
    }

    fn is_accepted(&self, lines: &[Line]) -> bool {
        let mut paths = self
            .former_paths
            .iter()
            .copied()
            .chain([&*self.hunk().path]);
        paths.any(|path| {
            self.change
                .rules
                .baseline
                .accepts(&self.rule.id, path, lines)
        })
    }

    fn standing(&self, index: usize, only_indents: bool) -> Standing {
        let (hunk, rules) = (self.hunk(), self.change.rules);
        let line = &hunk.lines[index];
        let waits = rules.dismissals == Dismissals::Merged;
        for marker in &line.markers {
            if marker.dismisses(&self.rule.id) && !(marker.is_new && waits) {
                return Standing::Known(Status::Dismissed(marker.clone()));
            }
        }
        if self.is_accepted(std::slice::from_ref(line)) {
            return Standing::Known(Status::Accepted);
        }
        let Some(partner) = self.partner(index) else {
            return Standing::Known(Status::Open);
        };
        let other = &self.change.hunks[partner.hunk].0.path;
        match line.kind {
            // Code moved to another type of file, such as a text file, counts as deleted.
            LineKind::Removed
                if files::extension_or_name(&**other) != files::extension_or_name(&*hunk.path) =>
            {
                Standing::Known(Status::Open)
            }
            LineKind::Added if !only_indents || *other != hunk.path => {
                Standing::MovedFrom(partner.hunk)
            }
            _ => Standing::Known(Status::Existing),
        }
    }

    /// The hunk that the moved lines came from, with those lines marked as added.
    fn origin(&self, source: usize, moved: &[usize]) -> Hunk {
        let partners = moved.iter().filter_map(|index| self.partner(*index));
        let partners: Vec<_> = partners.map(|id| id.line).collect();
        let source = &self.change.hunks[source].0;
        let mut lines = Vec::new();
        for (index, line) in source.lines.iter().enumerate() {
            let kind = match line.kind {
                LineKind::Added => continue,
                _ if partners.contains(&index) => LineKind::Added,
                _ => LineKind::Context,
            };
            lines.push(Line {
                kind,
                ..line.clone()
            });
        }
        source.with_lines(lines)
    }

    fn finding(&self, judgment: Judgment, status: Status, indices: &[usize]) -> Finding {
        let hunk = self.hunk();
        let lines: Vec<_> = indices
            .iter()
            .map(|index| hunk.lines[*index].clone())
            .collect();
        let message = match judgment.doubt {
            Some(doubt) => format!("{} ({doubt})", self.rule.summary()),
            None => judgment.claim,
        };
        Finding {
            rule: self.rule.id.clone(),
            message,
            severity: self.rule.severity,
            verdict: judgment.verdict,
            probability: judgment.probability,
            status,
            path: hunk.path.to_string(),
            fingerprint: baseline::fingerprint_of(&self.rule.id, &hunk.path, &lines),
            lines,
        }
    }
}

impl<'a> Replay<'a> {
    fn run(&mut self) -> Result<(), Pause> {
        let mut judgment = self.attribution.first.clone();
        if judgment.doubt.is_some() {
            // The answers mean nothing, so there is nothing to follow up.
            self.record(
                &judgment,
                Status::Open,
                self.suspects.keys().copied().collect(),
            );
            return Ok(());
        }
        for round in 0.. {
            let mut blamed = if round < MAX_ROUNDS {
                self.narrow(&judgment, self.suspects.keys().copied().collect())?
            } else {
                None
            };
            if blamed.is_none()
                && self.attribution.depth == Depth::Baseline
                && round < MAX_ROUNDS + MAX_SEARCHES
            {
                blamed = self.search()?.map(|line| vec![line]);
            }
            let next = match blamed {
                Some(lines) => self.settle_lines(&judgment, lines)?,
                None => self.settle_span(&judgment)?,
            };
            match next {
                Some(next) => judgment = next,
                None => break,
            }
        }
        Ok(())
    }

    /// Makes a finding of each blamed line. Returns the judgment of the rest of the hunk, if that still needs a look.
    fn settle_lines(
        &mut self,
        judgment: &Judgment,
        blamed: Vec<usize>,
    ) -> Result<Option<Judgment>, Pause> {
        let mut any_open = false;
        for line in blamed {
            let status = self.status(self.suspects[&line].clone(), &[line])?;
            any_open |= status == Status::Open;
            self.set_aside(&[line]);
            self.record(judgment, status, vec![line]);
        }
        let is_excused = |standing: &Standing| matches!(standing, Standing::Known(status) if *status != Status::Open);
        let gate_is_decided = any_open || self.suspects.values().all(is_excused);
        if self.suspects.is_empty()
            || (gate_is_decided && self.attribution.depth == Depth::FirstOpen)
        {
            return Ok(None);
        }
        self.judge_rest()
    }

    /// No line could be singled out, so a finding spans the suspects. If only some of them count against the change,
    /// those are judged alone, and their judgment is returned if they fail.
    fn settle_span(&mut self, judgment: &Judgment) -> Result<Option<Judgment>, Pause> {
        let mut settled = Vec::new();
        for (standing, lines) in grouped(self.suspects.clone()) {
            let status = self.status(standing, &lines)?;
            settled.extend(lines.into_iter().map(|line| (line, status.clone())));
        }
        settled.sort_by_key(|(line, _)| *line);
        let mut groups = grouped(settled);

        if groups.len() > 1 && groups.iter().any(|(status, _)| *status == Status::Open) {
            groups.retain(|(status, _)| *status != Status::Open);
            for (_, lines) in &groups {
                self.set_aside(lines);
            }
            if let Some(next) = self.judge_rest()? {
                return Ok(Some(next));
            }
        }
        for (status, lines) in groups {
            self.record(judgment, status, lines);
        }
        Ok(None)
    }

    /// The lines that the model blames, or `None` if it cannot tell or does not answer.
    fn narrow(
        &mut self,
        judgment: &Judgment,
        suspects: Vec<usize>,
    ) -> Result<Option<Vec<usize>>, Pause> {
        let lines = &self.hunk.lines;
        let mut numbers = suspects.iter().map(|index| lines[*index].number);
        let first = numbers.next();
        if numbers.all(|number| Some(number) == first) {
            // One line, with any that it replaces: there is no other place for the finding.
            return Ok(Some(suspects).filter(|suspects| suspects.len() == 1));
        }

        let groups: Vec<_> = suspects
            .chunks(suspects.len().div_ceil(MAX_OPTIONS))
            .collect();
        let reply = self.reply(|replay| {
            let option = |group: &&[usize]| group.iter().map(|index| &lines[*index]).collect();
            let options: Vec<_> = groups.iter().map(option).collect();
            requests::narrowing(&replay.rest(), replay.attribution.rule, judgment, &options)
        })?;
        let Some(answer) = reply.as_ref().ok().and_then(|reply| reply.answers.first()) else {
            return Ok(None);
        };

        // Two lines that break the rule share the probability between them.
        let enough = MIN_BLAME.max(answer.number() / 2.0);
        let mut blamed = Vec::new();
        for (group, probability) in groups.iter().zip(answer.probabilities()) {
            if *probability >= enough {
                blamed.extend_from_slice(group);
            }
        }
        if blamed.is_empty() || blamed.len() == suspects.len() {
            Ok(None)
        } else if groups.len() < suspects.len() {
            self.narrow(judgment, blamed)
        } else {
            Ok(Some(blamed))
        }
    }

    /// Bisects for the first suspect that makes the hunk fail.
    fn search(&mut self) -> Result<Option<usize>, Pause> {
        let suspects: Vec<_> = self.suspects.keys().copied().collect();
        let (mut passing, mut failing) = (0, suspects.len());
        while failing > passing + 1 {
            let kept = (passing + failing) / 2;
            match self.judge(|replay| replay.rest_without(&suspects[kept..]))? {
                Some(_) => failing = kept,
                None => passing = kept,
            }
        }
        Ok(suspects.get(passing).copied())
    }

    fn status(&mut self, standing: Standing, lines: &[usize]) -> Result<Status, Pause> {
        match standing {
            Standing::Known(status) => Ok(status),
            Standing::MovedFrom(source) => {
                let before = self.judge(|replay| replay.attribution.origin(source, lines))?;
                Ok(before.map_or(Status::Open, |_| Status::Existing))
            }
        }
    }

    fn judge_rest(&mut self) -> Result<Option<Judgment>, Pause> {
        self.judge(Self::rest)
    }

    fn judge(&mut self, hunk: impl FnOnce(&Self) -> Hunk) -> Result<Option<Judgment>, Pause> {
        let rule = self.attribution.rule;
        match self.reply(|replay| requests::judging(&hunk(replay), rule))? {
            Ok(reply) => Ok(Judgment::of(rule, reply)),
            Err(error) => Err(Pause::Failed(error.clone())),
        }
    }

    /// The next reply. Its request is made only if it has not been answered yet.
    fn reply(
        &mut self,
        request: impl FnOnce(&Self) -> Result<Request>,
    ) -> Result<&'a Result<Reply>, Pause> {
        match self.replies.next() {
            Some(reply) => Ok(reply),
            None => Err(request(self).map_or_else(Pause::Failed, Pause::Ask)),
        }
    }

    /// The hunk without the lines that have been dealt with.
    fn rest(&self) -> Hunk {
        self.rest_without(&[])
    }

    /// Like `rest`, but also without `others`, which must be sorted.
    fn rest_without(&self, others: &[usize]) -> Hunk {
        let is_kept =
            |index: &usize| !self.set_aside[*index] && others.binary_search(index).is_err();
        let kept = (0..self.hunk.lines.len()).filter(is_kept);
        self.hunk
            .with_lines(kept.map(|index| self.hunk.lines[index].clone()).collect())
    }

    fn set_aside(&mut self, lines: &[usize]) {
        for line in lines {
            self.suspects.remove(line);
            self.set_aside[*line] = true;
            let partner = self.attribution.partner(*line);
            if let Some(twin) = partner.filter(|id| id.hunk == self.attribution.position) {
                self.set_aside[twin.line] = true;
            }
        }
    }

    fn record(&mut self, judgment: &Judgment, status: Status, lines: Vec<usize>) {
        self.found.push((judgment.clone(), status, lines));
    }
}

/// Groups lines by key, in order of first appearance.
fn grouped<K: PartialEq>(lines: impl IntoIterator<Item = (usize, K)>) -> Vec<(K, Vec<usize>)> {
    let mut groups: Vec<(K, Vec<usize>)> = Vec::new();
    for (line, key) in lines {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, members)) => members.push(line),
            None => groups.push((key, vec![line])),
        }
    }
    groups
}
