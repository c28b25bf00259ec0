//! Takes a batch's results one by one: decides, counts and prints them, and closes the output.

use super::{Args, Job};
use crate::cli::console;
use crate::cli::out::{self, Out};
use crate::error::{Error, ErrorKind, Result};
use crate::gate::Verdict;
use crate::output::answer::Judged;
use crate::output::destination::Destination;
use crate::output::records::{Row, Rows, explained};
use crate::records::{InputFormat, Record};
use crate::run::{Ending, Judgment, Summary};
use crate::{files, words};
use std::ops::ControlFlow;

/// Failures that are named on stderr; the output holds them all.
const FAILURES_SHOWN: u64 = 5;

pub(super) struct Writer<'a> {
    pub args: &'a Args,
    pub job: &'a Job,
    pub rows: Rows,
    pub out: Out,
    pub summary: Summary,
}

impl Writer<'_> {
    pub fn write(&mut self, record: &Record, reply: Result<Judgment>) -> Result<ControlFlow<()>> {
        let Job {
            file,
            gate,
            input_name,
            ..
        } = self.job;
        if let Ok(Judgment {
            decision: Some(decision),
            ..
        }) = &reply
            && let Some(reason) = &decision.reason
        {
            console::note(reason);
        }
        let judged = |judgment| Judged::new(&file.questions, judgment, file.description.as_deref());
        let row = Row {
            record,
            outcome: reply.as_ref().map(judged),
            gate: gate.as_deref(),
        };
        if let Some(field) = reply
            .as_ref()
            .ok()
            .filter(|_| self.job.binder.fields().len() > 1)
            .and_then(|_| self.job.binder.blank_field(record))
        {
            console::note(&format!(
                "some records have nothing in `{field}`, and are judged on their other fields"
            ));
        }
        let kind = if reply.is_err() {
            Some("error")
        } else {
            row.verdict().map(Verdict::name)
        };
        let is_printed = self.args.only.is_empty()
            || self
                .args
                .only
                .iter()
                .any(|only| Some(only.as_str()) == kind);
        match &reply {
            Ok(judgment) => self.summary.add(&judgment.reply, row.verdict()),
            Err(error) => {
                self.summary.failed += 1;

                let is_on_screen =
                    is_printed && self.args.output().is_none() && out::terminal().attached;
                if self.summary.failed <= FAILURES_SHOWN && !is_on_screen {
                    console::note(&format!(
                        "{input_name}:{}: {}",
                        record.line,
                        explained(error)
                    ));
                }
            }
        }
        if is_printed {
            self.out.write(self.rows.render(row))
        } else {
            Ok(ControlFlow::Continue(()))
        }
    }

    /// Breaks if the reader of the output went away before the end.
    pub fn close(
        &mut self,
        ending: Ending,
        destination: Option<&Destination>,
    ) -> Result<ControlFlow<()>> {
        let flushed = self.out.flush();
        let mut error = match (ending, flushed) {
            (Ending::Stopped(error), _) | (_, Err(error)) => error,
            (Ending::Cut, _) => return Ok(ControlFlow::Break(())),
            (Ending::Complete, _) => {
                if self.summary.records() == 0 {
                    self.check_empty()?;
                }
                return destination
                    .map_or(Ok(()), Destination::finish)
                    .map(|()| ControlFlow::Continue(()));
            }
        };
        error.message += &format!(
            " (stopped after {})",
            words::count(self.summary.records(), "record")
        );
        if let Some(partial) = destination.and_then(Destination::partial) {
            let resume = format!(
                "the rows so far are in {}, and the same command continues from there",
                files::shown(partial)
            );
            error.hint = Some(
                error
                    .hint
                    .filter(|_| error.kind != ErrorKind::Interrupted)
                    .map_or(resume.clone(), |hint| format!("{hint}; {resume}")),
            );
        }
        Err(error)
    }

    /// No change is a sound reason for an empty diff. Any other empty input is more likely a broken step before us.
    fn check_empty(&self) -> Result<()> {
        let message = format!("{} held no records", self.job.input_name);
        if self.job.gate.is_some() && self.job.input_format != InputFormat::Diff {
            return Err(Error::input(message + ", so the gate has nothing to judge")
                .hint("check the command or file that should have supplied them"));
        }
        if self.job.input_format != InputFormat::Diff
            && self
                .args
                .output()
                .is_some_and(|output| output.metadata().is_ok_and(|existing| existing.len() > 0))
        {
            return Err(Error::input(message + ", so the existing output is kept")
                .hint("check the command or file that should have supplied them"));
        }
        console::note(&message);
        Ok(())
    }
}
