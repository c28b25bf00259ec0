//! The `text` format: a whole file is one record, with the fields `path` and `text`.

use super::decode::Decoder;
use super::{Origin, Record, Records, Source, Wanted, too_large};
use crate::base::error::{Error, Result};
use crate::base::json::{Json, MAX_BYTES};

use std::io::Read;

const FIELDS: [&str; 2] = ["path", "text"];

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let decoder = source.decoder();
    whole_file(FIELDS, "a text file", wanted, move || {
        read(source, &decoder)
    })
}

/// The records of a document that could not be turned into text.
pub(super) fn unread(name: &str, problem: Error) -> Records {
    let record = Record::unread(Origin::of(name), problem);
    let mut records = Records::new(FIELDS.map(String::from).into(), std::iter::once(Ok(record)));
    records.total = Some(1);
    records
}

/// An empty placeholder with the columns and count of a document that is read later.
pub(super) fn promised(wanted: &Wanted) -> Result<Records> {
    let mut records = with_contents(&FIELDS, "a text file", wanted, std::iter::empty())?;
    records.total = Some(1);
    Ok(records)
}

/// The one record of a file, whose `fields` are its path and its contents.
pub(super) fn whole_file(
    fields: [&'static str; 2],
    kind: &str,
    wanted: &Wanted,
    read: impl FnOnce() -> Result<Record> + Send + 'static,
) -> Result<Records> {
    let mut records = with_contents(&fields, kind, wanted, std::iter::once_with(read))?;
    records.total = Some(1);
    Ok(records)
}

/// Records whose last field holds their contents. Like a line, the contents fill a lone slot whatever its name.
pub(super) fn with_contents(
    fields: &[&'static str],
    kind: &str,
    wanted: &Wanted,
    records: impl Iterator<Item = Result<Record>> + Send + 'static,
) -> Result<Records> {
    let columns: Vec<_> = fields.iter().copied().map(String::from).collect();
    let lone_slot = match &wanted.needed[..] {
        [slot] if !wanted.by_name && !wanted.lacks_among(&columns).is_empty() => Some(slot.clone()),
        _ => None,
    };
    if lone_slot.is_none() {
        wanted.require(&columns, kind)?;
    }
    let records = records.map(move |record| {
        let mut record = record?;
        if let (Some(slot), Some((_, contents))) = (&lone_slot, record.fields.last()) {
            record.derived.push((slot.clone(), contents.clone()));
        }
        Ok(record)
    });
    Ok(Records::new(columns, records))
}

fn read(mut source: Source, decoder: &Decoder) -> Result<Record> {
    let is_binary = source.looks_binary();
    let mut bytes = Vec::new();
    let mut bounded = source.reader.by_ref().take(MAX_BYTES as u64 + 1);
    bounded
        .read_to_end(&mut bytes)
        .map_err(|cause| source.failed(cause))?;

    let text = if bytes.len() > MAX_BYTES {
        Err(too_large())
    } else if is_binary {
        Err(Error::input("the file is binary").hint("if it is text, name its --encoding"))
    } else {
        decoder.text(&bytes)
    };
    let value = Json::text(text.as_ref().unwrap_or(&""));
    let values = [Json::text(&source.name), value];
    let fields = FIELDS.map(String::from).into_iter().zip(values).collect();

    let mut record = Record::of_fields(source.origin(), fields);
    record.problem = text.err();
    Ok(record)
}
