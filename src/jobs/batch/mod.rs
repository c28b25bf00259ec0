//! `jev batch`: a question file over every record of an input.
//!
//! [`Batch::open`] checks all that can be checked for free. The caller then sets up its output,
//! which depends on the input's columns, and hands it to [`Batch::run`] as a [`Sink`].

pub mod output;
mod summary;

pub use summary::Summary;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::observer::{Observer, Silent};
use crate::base::{files, words};
use crate::data::binder::Binder;
use crate::data::destination::Destination;
use crate::data::records::{InputFormat, Inputs, Record, Records};
use crate::engine::judge::Store;
use crate::engine::{
    Asking, Context, Ending, Estimate, Event, Job, Judgment, Learned, Session, Spending, Stream,
};
use crate::question::file::QuestionFile;
use crate::question::gate::Gate;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Options {
    pub file: QuestionFile,
    pub gate: Option<Arc<Gate>>,
    pub binder: Binder,
    pub inputs: Inputs,
    /// The output file, whose journal lets the run continue.
    pub destination: Option<Destination>,
    /// Whether the results keep the order of the input.
    pub is_ordered: bool,
}

/// Receives the results, in input order if `is_ordered`. `Break` stops the run.
pub trait Sink {
    fn row(&mut self, record: &Record, outcome: &Result<Judgment>) -> Result<ControlFlow<()>>;

    /// Called when no result is ready yet.
    fn flush(&mut self) -> Result<ControlFlow<()>>;

    /// Called after the last row.
    fn finish(self) -> Result<()>;
}

pub struct Report {
    pub summary: Summary,
    pub spending: Spending,
    pub elapsed: Duration,
    /// `Break` if the sink wanted no more, and an error if the run stopped.
    pub ending: Result<ControlFlow<()>>,
}

/// Decides whether the output has `sure` and `answered_by` columns.
#[derive(Clone, Copy)]
pub struct Sureness {
    pub may_be_unsure: bool,
    pub escalates: bool,
}

pub struct Batch<'a> {
    pub sureness: Sureness,
    pub records: Records,
    options: &'a Options,
    session: Session,
    observer: &'static dyn Observer,
}

impl<'a> Batch<'a> {
    pub fn open(context: &Context, options: &'a Options) -> Result<Self> {
        let job = Job {
            keeps_going: options.inputs.keeps_going,
            ..Job::over_records("batch").with_file(&options.file)
        };
        let session = Session::open(context, job.with_gate(options.gate.as_deref()))?;
        let escalates = context.learned == Learned::ThenEscalate;
        let sureness = Sureness {
            may_be_unsure: escalates || session.profile().may_doubt,
            escalates,
        };
        let observer = context.observer;
        let records = options.inputs.open(options.binder.fields(), observer)?;
        if let Some(path) = options
            .destination
            .as_ref()
            .and_then(Destination::journal_path)
            && (!context.dry_run || path.is_file())
        {
            session.keep_in(Arc::new(Store::journal(&path, observer)?));
        }
        Ok(Self {
            sureness,
            records,
            options,
            session,
            observer,
        })
    }

    pub fn estimate(self) -> Result<Estimate> {
        let mut estimate = Estimate::new(&self.session);
        for record in self.records.stream {
            let record = record?;
            match self.options.binder.request(&record) {
                Ok(request) => estimate.add_request(&self.session, &request, 0)?,
                Err(error) => {
                    estimate.add_invalid();
                    self.observer
                        .note(&error.context(record.origin).explained());
                }
            }
        }
        Ok(estimate)
    }

    /// Reads the input through once, if it can be read again, to count it and find all its columns.
    pub fn survey(&mut self) {
        let Options { inputs, binder, .. } = self.options;
        if self.records.total.is_some() || !inputs.can_be_read_again() {
            return;
        }
        // The run itself reports whatever is wrong.
        let Ok(again) = inputs.open(binder.fields(), &Silent) else {
            return;
        };
        let mut known = self.records.columns.iter().cloned().collect();
        let mut total = 0;
        for record in again.stream.map_while(Result::ok) {
            total += 1;
            record.add_names(&mut self.records.columns, &mut known);
        }
        self.records.total = Some(total);
    }

    /// Finds the key, so that a run that cannot start leaves no output behind.
    pub fn connect(&mut self) -> Result<()> {
        self.session.connect()
    }

    pub fn run(self, mut sink: impl Sink) -> Report {
        let Self {
            records,
            options,
            mut session,
            observer,
            ..
        } = self;
        let started = Instant::now();
        let mut summary = Summary::new(&options.file.questions);

        let binder = options.binder.clone();
        let gate = options.gate.clone();
        let asking = move |record: &Record| Ok(Asking::new(binder.request(record)?, gate.clone()));
        let stream = Stream::new(records.stream, Record::size)
            .counting(records.total)
            .ordered(options.is_ordered);
        let ending = session.ask_each(stream, asking, |event| {
            let Event::Item(record, outcome) = event else {
                return sink.flush();
            };
            match &outcome {
                Ok(judgment) => {
                    summary.add(judgment);
                    note_doubts(&record, judgment, &options.binder, observer);
                }
                Err(_) => summary.failed += 1,
            }
            sink.row(&record, &outcome)
        });

        let ending = match (ending, sink.finish()) {
            (Ending::Stopped(error), _) | (_, Err(error)) => Err(options.stopped(error, &summary)),
            (Ending::Cut, _) => Ok(ControlFlow::Break(())),
            (Ending::Complete, _) => options
                .complete(&summary, records.format, observer)
                .map(ControlFlow::Continue),
        };
        Report {
            ending: ending.map_err(|error| session.fail(error)),
            spending: session.spending(),
            elapsed: started.elapsed(),
            summary,
        }
    }
}

/// Notes the reason for a verdict, and any blank field in the record.
fn note_doubts(record: &Record, judgment: &Judgment, binder: &Binder, observer: &dyn Observer) {
    if let Some(reason) = judgment.decision.as_ref().and_then(|d| d.reason.as_ref()) {
        observer.note(reason);
    }
    if binder.fields().len() > 1
        && let Some(field) = binder.blank_field(record)
    {
        observer.note(&format!(
            "some records have nothing in `{field}`, and are judged on their other fields"
        ));
    }
}

impl Options {
    fn complete(
        &self,
        summary: &Summary,
        format: InputFormat,
        observer: &dyn Observer,
    ) -> Result<()> {
        if summary.records() == 0 && !self.inputs.keeps_going {
            let message = format!("{} held no records", self.inputs.name());
            // An empty diff is valid: nothing changed.
            if format != InputFormat::Diff {
                self.allow_empty(&message)?;
            }
            observer.note(&message);
        }
        match &self.destination {
            Some(destination) => destination.complete(observer),
            None => Ok(()),
        }
    }

    /// Refuses an empty input if there is a gate or an existing output: an earlier step probably failed.
    fn allow_empty(&self, message: &str) -> Result<()> {
        let consequence = if self.gate.is_some() {
            "the gate has nothing to judge"
        } else if self
            .destination
            .as_ref()
            .is_some_and(Destination::has_contents)
        {
            "the existing output is kept"
        } else {
            return Ok(());
        };
        Err(Error::input(format!("{message}, so {consequence}"))
            .hint("check the command or file that should have supplied them"))
    }

    /// Adds the record count and a hint on resuming to the error.
    fn stopped(&self, mut error: Error, summary: &Summary) -> Error {
        let records = words::count(summary.records(), "record");
        error.message += &format!(" (stopped after {records})");
        let Some(partial) = self.destination.as_ref().and_then(Destination::partial) else {
            return error;
        };
        let resume = format!(
            "the rows so far are in {}, and the same command continues from there",
            files::shown(partial)
        );
        error.hint = Some(match error.hint {
            Some(hint) if error.kind != ErrorKind::Interrupted => format!("{hint}; {resume}"),
            _ => resume,
        });
        error
    }
}
