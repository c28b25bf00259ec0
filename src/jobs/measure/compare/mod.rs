//! `jev compare`: judges the same records two ways, and says which is better.

mod report;
mod side;
pub mod summary;

pub use report::Comparison;
pub use side::Side;

use super::requirements::{Missed, Requirements};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::data::records::Inputs;
use crate::data::tables::sheet::{self, Sheet};
use crate::engine::{Estimate, Spending};
use crate::jobs::measure::labels::{Labelled, Labeller};
use crate::question::system_one::Request;
use report::QuestionComparison;
use side::{Counterpart, Open};

pub struct Options<'a> {
    pub sides: [Side<'a>; 2],
    pub inputs: Inputs,
    /// Each is `COLUMN` or `ID=COLUMN`. If empty, the sides are only compared with each other.
    pub labels: &'a [String],
    pub requirements: &'a [String],
    /// Whether the sides are meant to ask different models.
    pub changes_model: bool,
}

pub struct Compared {
    pub comparison: Comparison,
    pub missed: Vec<Missed>,
    /// The records on which the sides disagree, with no answers.
    pub sheet: Sheet,
    pub spending: [Spending; 2],
}

/// A record as each side asks it.
struct Pair {
    /// With the first side's request, and a label for each counterpart.
    first: Labelled,
    second: Labelled,
    /// What fills the slots of either side.
    values: Vec<Json>,
}

struct Data {
    counterparts: Vec<Counterpart>,
    fields: Vec<String>,
    pairs: Vec<Pair>,
    unreadable: usize,
}

pub fn estimate(options: &Options) -> Result<Estimate> {
    let data = read(options, options.sides[0].context.observer)?;
    let mut estimate = Estimate::default();
    for (position, side) in options.sides.iter().enumerate() {
        let open = Open::new(side)?;
        // Where the prices differ, the higher one is taken.
        estimate.price = estimate
            .price
            .into_iter()
            .chain(open.session.profile().price)
            .reduce(f64::max);
        for request in requests(&data.pairs, position) {
            estimate.add_request(&open.session, request, 0)?;
        }
    }
    estimate.records = data.pairs.len() as u64;
    estimate.invalid += data.unreadable as u64;
    Ok(estimate)
}

fn requests(pairs: &[Pair], side: usize) -> impl Iterator<Item = &Request> {
    pairs
        .iter()
        .map(move |pair| &[&pair.first, &pair.second][side].request)
}

pub fn run(options: &Options) -> Result<Compared> {
    let observer = options.sides[0].context.observer;
    let data = read(options, observer)?;
    let questions: Vec<_> = data
        .counterparts
        .iter()
        .map(|counterpart| &counterpart.questions[1])
        .collect();
    let requirements = Requirements::parse::<QuestionComparison>(options.requirements, &questions)?;
    let mut sides = [Open::new(&options.sides[0])?, Open::new(&options.sides[1])?];
    let mut is_all_cached = true;
    for (position, side) in sides.iter_mut().enumerate() {
        side.session.connect()?;
        is_all_cached &=
            requests(&data.pairs, position).all(|request| side.session.has_cached(request));
    }
    let mut answers = [Vec::new(), Vec::new()];
    for (position, side) in sides.iter_mut().enumerate() {
        // Cached answers of an older version, beside fresh ones, would compare two models by mistake.
        if !is_all_cached || (options.changes_model && position == 1) {
            side.session
                .drop_stale_answers(requests(&data.pairs, position))?;
        }
        let lines = data.pairs.iter().map(|pair| pair.first.line);
        answers[position] = side.ask(lines.zip(requests(&data.pairs, position)))?;
    }
    let comparison = Comparison::new(&data, &answers, &sides, !options.labels.is_empty());
    Ok(Compared {
        missed: requirements.missed(&comparison.questions),
        sheet: sheet(&data, &comparison),
        spending: sides.map(|side| side.session.spending()),
        comparison,
    })
}

/// The disagreements to label, shuffled and without answers to avoid bias.
fn sheet(data: &Data, comparison: &Comparison) -> Sheet {
    let mut rows: Vec<_> = comparison
        .disagreements()
        .map(|position| data.pairs[position].values.clone())
        .collect();
    fastrand::Rng::with_seed(1).shuffle(&mut rows);
    let blanks = match &data.counterparts[..] {
        [only] => vec![only.column.clone().unwrap_or_else(|| "label".to_owned())],
        several => several
            .iter()
            .map(|each| {
                each.column
                    .clone()
                    .unwrap_or_else(|| each.questions[0].id().to_owned())
            })
            .collect(),
    };
    Sheet::new(data.fields.clone(), blanks, rows)
}

/// Reads and checks all the records before anything is asked.
fn read(options: &Options, observer: &'static dyn Observer) -> Result<Data> {
    let [first, second] = &options.sides;
    let mut fields = first.binder.fields().to_vec();
    fields.extend(
        second
            .binder
            .fields()
            .iter()
            .filter(|field| !first.binder.fields().contains(field))
            .cloned(),
    );
    let labellers = Labeller::all(&first.file.questions, options.labels, &[], &fields)?;
    let counterparts = Counterpart::all(first.file, second.file, &labellers)?;
    let records = options
        .inputs
        .open(&Labeller::needed(&labellers, &fields), observer)?;
    let (mut pairs, mut unreadable) = (Vec::new(), 0);
    for record in records.stream {
        let mut record = record?;
        sheet::restore(&mut record);
        let place = |error: Error| error.context(&record.origin);
        let labels: Result<Vec<_>> = labellers
            .iter()
            .map(|labeller| labeller.read(&record))
            .collect();
        let labels = labels.map_err(place)?;
        if !labels.is_empty() && labels.iter().all(Option::is_none) && record.problem.is_none() {
            continue;
        }
        let translated = labels
            .iter()
            .zip(&counterparts)
            .map(|(label, counterpart)| {
                label
                    .as_ref()
                    .map(|label| counterpart.translate(label))
                    .transpose()
            });
        let translated = translated.collect::<Result<_>>().map_err(place)?;
        let labelled = |side: &Side, labels| {
            Ok(Labelled {
                line: record.origin.line,
                excerpt: side.binder.excerpt(&record),
                request: side.binder.request(&record)?,
                labels,
            })
        };
        match (labelled(first, labels), labelled(second, translated)) {
            (Ok(first), Ok(second)) => {
                let value = |field: &String| record.field(field).unwrap_or(&record.input).clone();
                let values = fields.iter().map(value).collect();
                pairs.push(Pair {
                    first,
                    second,
                    values,
                });
            }
            (Err(error), _) | (_, Err(error)) => {
                unreadable += 1;
                observer.note(&place(error).explained());
            }
        }
    }
    if pairs.is_empty() {
        let message = format!("{} has no record to compare", options.inputs.name());
        return Err(Error::input(message)
            .hint("check the file, and that --label names a column with labels"));
    }
    Ok(Data {
        counterparts,
        fields,
        pairs,
        unreadable,
    })
}
