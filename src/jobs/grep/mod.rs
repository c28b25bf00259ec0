//! `jev grep`: the lines, or the records, for which the answer to one question is yes.
//!
//! `items` reads the files as one stream, the session judges it, and `selection` turns the answers
//! into what is [`Found`].

mod items;
pub mod output;
mod patterns;
mod selection;

use crate::base::error::Result;
use crate::data::records::{Inputs, LeftOut};
use crate::engine::backend::Purpose;
use crate::engine::judge::Store;
use crate::engine::{Context, Estimate, Event, Job, Session, Stream};
use crate::question::system_one::Assessment;
use items::{Item, Search};
use selection::Selection;
use std::ops::ControlFlow;
use std::sync::Arc;

#[derive(Clone)]
pub struct Options {
    pub question: String,
    pub inputs: Inputs,
    pub recursive: bool,
    /// Judge this field of each record, and not each line.
    pub field: Option<String>,
    /// Ask once for texts that differ only in numbers, times and ids.
    pub by_pattern: bool,
    /// The lowest probability that matches.
    pub min: f64,
    pub invert: bool,
    /// Stop reading a file after this many matches.
    pub enough: Option<u64>,
    /// How many lines or records to give before and after each match, if any are asked for.
    pub around: Option<Around>,
    /// The most items in one request.
    pub pack: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Around {
    pub before: usize,
    pub after: usize,
}

/// A line as it was written, or the several lines of one record.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub path: &'a str,
    pub line: u64,
    pub bytes: &'a [u8],
    /// The earlier text of the same pattern whose answer was reused.
    pub judged_as: Option<&'a str>,
}

pub enum Found<'a> {
    Match(Passage<'a>, &'a Assessment),
    /// A line or record near a match.
    Context(Passage<'a>),
    /// Something was left out between the last passage and the next.
    Gap,
    /// A file is done, with this many matches.
    End(&'a str, u64),
    /// Nothing more is ready for now.
    Pause,
}

#[derive(Default)]
pub struct Totals {
    pub matches: u64,
    pub unjudged: u64,
    /// The lines that the model was not sure of, selected or not.
    pub unsure: u64,
    pub has_unreadable: bool,
    /// The files that were read to their end, or as far as was wanted.
    pub files: u64,
    pub left_out: Vec<LeftOut>,
    /// The probability that came closest to matching.
    pub closest: Option<f64>,
}

impl Options {
    pub fn is_one_file(&self) -> bool {
        matches!(&self.inputs.paths[..], [only] if !only.is_dir())
    }
}

/// Passes each finding to `report`, in order, until it returns `Break`.
pub fn run(
    context: &Context,
    options: &Options,
    mut report: impl FnMut(Found) -> Result<ControlFlow<()>>,
) -> Result<Totals> {
    let mut session = Session::open(context, Job::over_records("grep"))?;
    let layout = session.layout(Purpose::Filter, &options.question, options.pack)?;
    let search = Search::new(options, session.masking(), context.observer)?;
    // Repeated lines are asked once.
    session.keep_in(Arc::new(Store::scratch()?));
    session.connect()?;
    if options.enough == Some(0) {
        return Ok(Totals::default());
    }
    let mut stream = Stream::new(search.items().map(Ok), Item::size);
    if options.enough.is_some() {
        stream = stream.at_most_ahead(8 * layout.pack().max(2));
    }

    let mut selection = Selection::new(options, &search, context.observer);
    let has_stopped = session.has_stopped();
    let ending = session.ask_about_each(layout, stream, Item::text, |event| match event {
        // The run stopped early, so the file's count would be too low.
        Event::Item(Item::End(_), _) if has_stopped() => Ok(ControlFlow::Continue(())),
        Event::Item(item, answer) => selection.take(item, answer, &mut report),
        Event::Idle => report(Found::Pause),
    });
    let _ = report(Found::Pause)?;
    ending.into_result()?;
    Ok(selection.totals)
}

pub fn estimate(context: &Context, options: &Options) -> Result<(Estimate, Totals)> {
    let session = Session::open(context, Job::over_records("grep"))?;
    let layout = session.layout(Purpose::Filter, &options.question, options.pack)?;
    let mut estimate = Estimate::new(&session);
    let mut totals = Totals::default();
    for item in Search::new(options, session.masking(), context.observer)?.items() {
        match &item {
            Item::Unreadable(error) => {
                context.observer.note(&error.explained());
                totals.has_unreadable = true;
            }
            Item::LeftOut(item) => totals.left_out.push(item.clone()),
            Item::End(_) => totals.files += 1,
            Item::Entry(..) => {}
        }
        match item.text() {
            Some(Ok(text)) => estimate.add_item(&session, &layout, text)?,
            Some(Err(_)) => estimate.add_invalid(),
            None => {}
        }
    }
    estimate.close_pack(&session, &layout)?;
    Ok((estimate, totals))
}
