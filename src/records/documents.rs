//! The `text` format: a whole file is one record, with the fields `path` and `text`.

use super::decode::Decoder;
use super::{InputFormat, Record, Records, Source, Wanted, too_large};
use crate::error::{Error, Result};
use crate::picture;
use crate::system_one::{Json, MAX_BYTES};
use std::io::Read;

/// Prose and source code. In a folder, any text file is a document.
pub(super) const EXTENSIONS: &str = "md markdown mdx rst adoc org tex text eml html htm xml srt vtt \
    yaml yml toml c h cc cpp hpp cs go java kt swift js jsx ts tsx php py rb rs sh sql css";
const FIELDS: [&str; 2] = ["path", "text"];

/// Why a file that was found in a folder is not read, if it is not.
pub(super) fn reason_to_leave_out(source: &mut Source) -> Result<Option<&'static str>> {
    let path = source.path.clone().unwrap_or_default();
    let head = source.peek()?;
    let reason = if picture::is_image_path(&path) {
        Some("a picture, which --input-format image would read")
    } else if head.contains(&0) && !InputFormat::promises_text(&path) {
        Some("a binary file")
    } else if head.trim_ascii_start().starts_with(b"-----BEGIN ") {
        Some("a key or a certificate")
    } else if head.len() < 1024 && head.trim_ascii().is_empty() {
        Some("an empty file")
    } else {
        None
    };
    Ok(reason)
}

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let decoder = source.decoder(wanted.observer);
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
        decoder.mended(&bytes)
    };
    let value = Json::text(text.as_deref().unwrap_or_default());
    let values = [Json::text(&source.name), value];
    let fields = FIELDS.map(String::from).into_iter().zip(values).collect();

    let mut record = Record::of_fields(source.origin(), fields);
    record.problem = text.err();
    Ok(record)
}
