//! The `mail` format: a record for each message of an `.eml`, an mbox or a Maildir.

mod mbox;
mod message;

use super::{Origin, Record, Records, Source, Wanted, documents};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::data::prose;
use message::Message;
use std::path::Path;

/// The body without the earlier messages that it quotes.
const REPLY: &str = "reply";
const FIELDS: [&str; 9] = [
    "path",
    "from",
    "to",
    "date",
    "subject",
    "body",
    REPLY,
    "attachments",
    "text",
];

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let (start, own) = (source.origin(), wanted.clone());
    let records = mbox::Messages::new(source).flat_map(move |raw| match raw {
        Ok(raw) => {
            let message = raw
                .bytes
                .and_then(|bytes| Message::parse(&bytes, own.encoding));
            records_of(start.at(raw.number), message, &own)
        }
        Err(error) => vec![Err(error)],
    });
    documents::with_contents(&field_names(wanted), "a message", wanted, records)
}

/// `reply` repeats most of `body`, so a record has it only if it is asked for.
fn field_names(wanted: &Wanted) -> Vec<&'static str> {
    let is_given = |name: &&str| *name != REPLY || wanted.mentions(REPLY);
    FIELDS.into_iter().filter(is_given).collect()
}

/// The message, and under a gate a record with no answer for each attachment that could hold text.
fn records_of(origin: Origin, message: Result<Message>, wanted: &Wanted) -> Vec<Result<Record>> {
    let message = match message {
        Ok(message) => message,
        Err(problem) => return vec![Ok(Record::unread(origin, problem))],
    };
    let names = field_names(wanted);
    let reply = if names.contains(&REPLY) {
        prose::Message::new(&message.body).own
    } else {
        String::new()
    };
    let (attachments, text) = (message.attachment_names(), message.text());
    let values = [
        &origin.file,
        &*message.from,
        &message.to,
        &message.date,
        &message.subject,
        &message.body,
        reply.trim(),
        &attachments,
        &text,
    ];
    let fields = FIELDS
        .into_iter()
        .zip(values)
        .filter(|(name, _)| names.contains(name));
    let fields = fields.map(|(name, value)| (name.to_owned(), Json::text(value)));
    let mut records = vec![Ok(Record::of_fields(origin.clone(), fields.collect()))];
    for attachment in message
        .attachments
        .iter()
        .filter(|attachment| attachment.may_hold_text)
    {
        if wanted.exclude.matches(Path::new(&attachment.name)) {
            continue;
        }
        if !wanted.is_gated {
            wanted
                .observer
                .note("only the names of attachments are judged, not their contents");
            continue;
        }
        let problem = Error::input(format!("the attachment {} was not judged", attachment.name))
            .hint("save it and judge it as a file, or leave it out with --exclude GLOB");
        records.push(Ok(Record::unread(origin.clone(), problem)));
    }
    records
}

/// The name of the folder of a Maildir that holds `path`, if one does.
fn maildir_folder(path: &Path) -> Option<&str> {
    let folder = path.parent()?;
    let name = folder.file_name()?.to_str()?;
    let is_maildir = || {
        ["cur", "new"]
            .iter()
            .all(|part| folder.with_file_name(part).is_dir())
    };
    (matches!(name, "cur" | "new" | "tmp") && is_maildir()).then_some(name)
}

pub(super) fn is_in_maildir(path: &Path) -> bool {
    matches!(maildir_folder(path), Some("cur" | "new"))
}

pub(super) fn is_being_delivered(path: &Path) -> bool {
    maildir_folder(path) == Some("tmp")
}
