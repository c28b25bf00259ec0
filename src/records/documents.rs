//! The `text` format: a whole file is one record, with the fields `path` and `text`.

use super::{Record, Records, Source, Wanted, too_large};
use crate::error::{Error, Result};
use crate::system_one::{Json, MAX_BYTES};
use std::io::Read;

/// Prose and source code. In a folder, any text file is a document.
pub(super) const EXTENSIONS: &str = "md markdown mdx rst adoc org tex text eml html htm xml srt vtt \
    yaml yml toml c h cc cpp hpp cs go java kt swift js jsx ts tsx php py rb rs sh sql css";
const FIELDS: [&str; 2] = ["path", "text"];

/// Why a file that was found in a folder is not read, if it is not.
pub(super) fn reason_to_leave_out(source: &mut Source) -> Result<Option<&'static str>> {
    let head = source.peek()?;
    Ok(if head.contains(&0) {
        Some("a binary file")
    } else if head.trim_ascii_start().starts_with(b"-----BEGIN ") {
        Some("a key or a certificate")
    } else if head.len() < 1024 && head.trim_ascii().is_empty() {
        Some("an empty file")
    } else {
        None
    })
}

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let columns = FIELDS.map(String::from).to_vec();
    // Like a line, the text fills a lone slot whatever its name.
    let lone_slot = match &wanted.needed[..] {
        [slot] if !wanted.by_name && !wanted.lacks_among(&columns).is_empty() => Some(slot.clone()),
        _ => None,
    };
    if lone_slot.is_none() {
        wanted.require(&columns, "a text file")?;
    }
    let wanted = wanted.clone();
    let record = std::iter::once_with(move || read(source, lone_slot, &wanted));
    Ok(Records::new(columns, record))
}

fn read(mut source: Source, lone_slot: Option<String>, wanted: &Wanted) -> Result<Record> {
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
        source.decoder(wanted.observer).mended(&bytes)
    };
    let value = Json::text(text.as_deref().unwrap_or_default());
    let derived = Vec::from_iter(lone_slot.map(|slot| (slot, value.clone())));
    let values = [Json::text(&source.name), value];
    let fields = FIELDS.map(String::from).into_iter().zip(values).collect();

    let mut record = Record::of_fields(source.origin(), fields);
    record.derived = derived;
    record.problem = text.err();
    Ok(record)
}
