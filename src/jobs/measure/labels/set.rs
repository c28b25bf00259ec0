//! Labelled records: read and checked in full before any request, then answered.

use super::{Label, Labelled, Labeller, repeats};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::data::binder::Binder;
use crate::data::records::{Inputs, Record, Records};
use crate::data::tables::sheet;
use crate::question::file::QuestionFile;

/// The records that have labels, and counts of the rest.
pub struct LabelledSet {
    pub labelled: Vec<Labelled>,
    pub name: String,
    pub records: usize,
    /// Records that cannot be asked.
    pub unreadable: usize,
    /// Blank labels, per labeller.
    pub blanks: Vec<usize>,
}

impl LabelledSet {
    /// Reads the records; an unknown label is an error. `name` names the input in messages. `visit` sees every record.
    pub fn read(
        records: Records,
        name: &str,
        binder: &Binder,
        labellers: &[Labeller],
        observer: &'static dyn Observer,
        mut visit: impl FnMut(&Record) -> Result<()>,
    ) -> Result<Self> {
        let mut data = Self {
            labelled: Vec::new(),
            name: name.to_owned(),
            records: 0,
            unreadable: 0,
            blanks: vec![0; labellers.len()],
        };
        for labeller in labellers {
            super::refuse_joined(&labeller.column, &records.columns)?;
        }
        for record in records.stream {
            let mut record = record?;
            sheet::restore(&mut record);
            visit(&record)?;
            data.add(&record, binder, labellers, observer)?;
        }
        for (position, labeller) in labellers.iter().enumerate() {
            data.check(position, labeller, observer)?;
        }
        Ok(data)
    }

    fn add(
        &mut self,
        record: &Record,
        binder: &Binder,
        labellers: &[Labeller],
        observer: &dyn Observer,
    ) -> Result<()> {
        self.records += 1;
        let line = record.origin.line;
        let place = |error: Error| error.context(format!("{}, line {line}", record.origin.input()));
        let mut labels = Vec::new();
        if record.problem.is_none() {
            for (labeller, blanks) in labellers.iter().zip(&mut self.blanks) {
                let label = labeller.read(record).map_err(place)?;
                *blanks += usize::from(label.is_none());
                labels.push(label);
            }
            if labels.iter().all(Option::is_none) {
                return Ok(());
            }
        }
        match binder.request(record) {
            Ok(request) => self.labelled.push(Labelled {
                line,
                excerpt: binder.excerpt(record),
                request,
                labels,
            }),
            Err(error) => {
                self.unreadable += 1;
                observer.note(&place(error).message);
            }
        }
        Ok(())
    }

    /// Each record that has a label for the labeller at `position`, with that label.
    pub fn labels(&self, position: usize) -> impl Iterator<Item = (&Labelled, &Label)> {
        self.labelled
            .iter()
            .filter_map(move |record| Some((record, record.labels[position].as_ref()?)))
    }

    /// Refuses a column that holds no labels, and points out repeats.
    fn check(&self, position: usize, labeller: &Labeller, observer: &dyn Observer) -> Result<()> {
        let (name, column, id) = (&self.name, &labeller.column, labeller.question.id());
        let records: Vec<_> = self
            .labels(position)
            .map(|(record, label)| record.labelled_record(label.class))
            .collect();
        if records.is_empty() {
            let message = format!("{name} has no record with a label in `{column}`");
            return Err(Error::input(message)
                .hint("fill some in; `jev calibrate --sheet N` makes a sample to label"));
        }
        let has_tags = self.labels(position).any(|(_, label)| label.is_missing_tag);
        if has_tags && self.labels(position).all(|(_, label)| label.class == 0) {
            let message = format!("`{column}` in {name} holds lists of tags, and none is `{id}`");
            return Err(Error::input(message)
                .hint("give the noul its tag as its id, or label with yes and no"));
        }
        let texts = repeats::distinct(&records);
        if let Some(note) = repeats::note(&records, &texts, &labeller.question.classes()) {
            observer.note(&format!("`{column}`: {note}"));
        }
        Ok(())
    }
}

/// The questions, and the records to ask them about.
pub struct Source<'a> {
    pub file: &'a QuestionFile,
    pub inputs: Inputs,
    pub binder: Binder,
    /// Each is `COLUMN` or `ID=COLUMN`.
    pub labels: &'a [String],
}
