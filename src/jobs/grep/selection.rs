//! Decides, answer by answer, what matches and what is shown around it.

use super::items::{Entry, File, Item, Search};
use super::{Found, Options, Passage, Totals};
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::question::system_one::Assessment;
use std::collections::VecDeque;
use std::ops::ControlFlow;

/// So that a probability that prints as the threshold counts as reaching it.
const TOLERANCE: f64 = 1e-9;

pub(super) struct Selection<'a> {
    options: &'a Options,
    search: &'a Search,
    observer: &'static dyn Observer,
    pub totals: Totals,
    matches_in_file: u64,
    /// The latest entries that were not shown, in case a match follows.
    before: VecDeque<Entry>,
    /// How many more entries follow the last match as its context.
    after: usize,
    /// Whether anything was left out since the last passage.
    has_gap: bool,
}

fn passage<'a>(file: &'a File, entry: &'a Entry) -> Passage<'a> {
    let judged = entry.text.as_ref().and_then(|text| text.as_deref().ok());
    Passage {
        judged_as: if entry.is_stood_in_for { judged } else { None },
        path: &file.name,
        line: entry.line,
        bytes: &entry.bytes,
    }
}

impl<'a> Selection<'a> {
    pub fn new(options: &'a Options, search: &'a Search, observer: &'static dyn Observer) -> Self {
        Self {
            options,
            search,
            observer,
            totals: Totals::default(),
            matches_in_file: 0,
            before: VecDeque::new(),
            after: 0,
            has_gap: false,
        }
    }

    pub fn take(
        &mut self,
        item: Item,
        answer: Result<Option<Assessment>>,
        report: &mut impl FnMut(Found) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let mut is_done = false;
        let mut tell = |found: Found| -> Result<()> {
            is_done |= report(found)?.is_break();
            Ok(())
        };
        match item {
            Item::Unreadable(error) => {
                self.totals.has_unreadable = true;
                self.observer.note(&error.explained());
            }
            Item::LeftOut(item) => self.totals.left_out.push(item),
            // Read ahead from a finished file.
            Item::Entry(file, _) | Item::End(file) if self.search.is_finished(&file) => {}
            Item::End(file) => tell(self.end(&file))?,
            Item::Entry(file, entry) => {
                self.take_entry(&file, entry, answer, &mut tell)?;
                if self.has_enough() && self.after == 0 {
                    self.search.finish(&file);
                    tell(self.end(&file))?;
                    is_done |= self.options.is_one_file();
                }
            }
        }
        Ok(if is_done {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    fn has_enough(&self) -> bool {
        Some(self.matches_in_file) == self.options.enough
    }

    fn take_entry(
        &mut self,
        file: &File,
        entry: Entry,
        answer: Result<Option<Assessment>>,
        tell: &mut impl FnMut(Found) -> Result<()>,
    ) -> Result<()> {
        let around = self.options.around.unwrap_or_default();
        if !self.has_enough()
            && let Some(answer) = self.matching(file, &entry, answer)
        {
            let is_apart = std::mem::take(&mut self.has_gap) && self.totals.matches > 0;
            if is_apart && self.options.around.is_some() {
                tell(Found::Gap)?;
            }
            for earlier in self.before.drain(..) {
                tell(Found::Context(passage(file, &earlier)))?;
            }
            self.totals.matches += 1;
            self.matches_in_file += 1;
            self.after = around.after;
            return tell(Found::Match(passage(file, &entry), &answer));
        }
        if self.after > 0 {
            self.after -= 1;
            return tell(Found::Context(passage(file, &entry)));
        }
        self.before.push_back(entry);
        if self.before.len() > around.before {
            self.before.pop_front();
            self.has_gap = true;
        }
        Ok(())
    }

    /// Returns the answer if the entry matches. An unjudged entry never does.
    fn matching(
        &mut self,
        file: &File,
        entry: &Entry,
        answer: Result<Option<Assessment>>,
    ) -> Option<Assessment> {
        let answer = answer.unwrap_or_else(|error| {
            self.totals.unjudged += 1;
            let note = format!(
                "{}:{} was not judged: {}",
                file.name,
                entry.line,
                error.explained()
            );
            self.observer.note(&note);
            None
        })?;
        self.totals.unsure += u64::from(answer.is_unsure());
        let probability = answer.number();
        let closest = self.totals.closest.get_or_insert(probability);
        *closest = if self.options.invert {
            closest.min(probability)
        } else {
            closest.max(probability)
        };
        let is_yes = probability >= self.options.min - TOLERANCE;
        (is_yes != self.options.invert).then_some(answer)
    }

    fn end<'f>(&mut self, file: &'f File) -> Found<'f> {
        self.totals.files += 1;
        self.before.clear();
        self.after = 0;
        self.has_gap = true;
        Found::End(&file.name, std::mem::take(&mut self.matches_in_file))
    }
}
