//! The `text` format: a whole file is one record, with the fields `path` and `text`.

use super::decode::Decoder;
use super::{Record, Records, Source, Wanted, too_large};
use crate::base::error::{Error, Result};
use crate::question::system_one::{Json, MAX_BYTES};

use std::io::Read;

const FIELDS: [&str; 2] = ["path", "text"];

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let decoder = source.decoder();
    whole_file(FIELDS, "a text file", wanted, move || {
        read(source, &decoder)
    })
}

/// The one record of a file, whose `fields` are its path and its contents. Like a line, the
/// contents fill a lone slot whatever its name.
pub(super) fn whole_file(
    fields: [&'static str; 2],
    kind: &str,
    wanted: &Wanted,
    read: impl FnOnce() -> Result<Record> + Send + 'static,
) -> Result<Records> {
    let columns = fields.map(String::from).to_vec();
    let lone_slot = match &wanted.needed[..] {
        [slot] if !wanted.by_name && !wanted.lacks_among(&columns).is_empty() => Some(slot.clone()),
        _ => None,
    };
    if lone_slot.is_none() {
        wanted.require(&columns, kind)?;
    }
    let record = std::iter::once_with(move || {
        let mut record = read()?;
        if let Some(slot) = lone_slot {
            let contents = record.field(fields[1])?.clone();
            record.derived.push((slot, contents));
        }
        Ok(record)
    });
    let mut records = Records::new(columns, record);
    records.total = Some(1);
    Ok(records)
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
