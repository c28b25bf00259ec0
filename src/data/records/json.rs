//! JSON Lines, and JSON arrays read one element at a time.

use super::decode::Decoder;
use super::{
    Line, Lines, Origin, Record, Records, SEARCH_ROWS, Source, Wanted, diff, fields, too_large,
};
use crate::base::error::{Error, Result};
use crate::base::json::without_lone_surrogates;
use crate::base::json::{Json, MAX_BYTES};
use crate::base::words;
use std::collections::HashSet;

pub(super) fn open_lines(source: Source, wanted: &Wanted) -> Result<Records> {
    let start = source.origin();
    let decoder = source.decoder();
    let keeps_written = wanted.field_flag.is_some();
    let keeps_blanks = wanted.keeps_going;
    let told = wanted.clone();
    let records = Lines::new(source.with_plain_newlines())
        .filter(move |line| keeps_blanks || !line.as_ref().is_ok_and(Line::is_blank))
        .map(move |line| {
            let Line { number, bytes } = line?;
            let written = if keeps_written {
                bytes.clone().ok()
            } else {
                None
            };
            let mut record = Record::parsed(start.at(number), bytes, |bytes| {
                parse(bytes, decoder, &told)
            });
            record.written = written;
            Ok(record)
        });
    checked(records, wanted)
}

pub(super) fn open_array(source: Source, wanted: &Wanted) -> Result<Records> {
    let mut elements = Elements {
        origin: source.origin(),
        decoder: source.decoder(),
        source,
        is_in_array: false,
        wanted: wanted.clone(),
    };
    checked(
        std::iter::from_fn(move || elements.read().transpose()),
        wanted,
    )
}

fn parse(bytes: &[u8], decoder: Decoder, wanted: &Wanted) -> Result<Json> {
    let text = decoder.text(bytes)?;
    // Files that were joined with `cat` can have a byte order mark on any line.
    let text = text.trim_start_matches('\u{FEFF}');
    Json::parse(text).or_else(|mistake| {
        let mended = Json::parse(&without_lone_surrogates(text))
            .map_err(|_| Error::from(mistake).hint("mend the record"))?;
        wanted.pass_over("some JSON strings hold half of a character, which is read as \u{FFFD}");
        Ok(mended)
    })
}

/// Reads ahead to check that the records have the needed fields.
fn checked(
    mut records: impl Iterator<Item = Result<Record>> + Send + 'static,
    wanted: &Wanted,
) -> Result<Records> {
    let takes_text = wanted.needed.len() <= 1 && !wanted.by_name;
    let mut ahead: Vec<Record> = Vec::new();
    let mut ahead_bytes = 0;
    let mut columns = Vec::new();
    let mut known = HashSet::new();
    let mut fits = wanted.keeps_going;
    while !fits && ahead.len() < SEARCH_ROWS && ahead_bytes <= MAX_BYTES {
        let Some(record) = records.next().transpose()? else {
            break;
        };
        record.add_names(&mut columns, &mut known);
        ahead_bytes += record.input.as_str().len();
        fits = takes_text && record.is_text();
        ahead.push(record);
        fits |= !columns.is_empty() && wanted.lacks(has(&ahead, &columns)).is_empty();
    }
    if let (false, Some(first)) = (fits, ahead.first()) {
        if columns.is_empty() {
            return Err(no_objects(first, wanted));
        }
        let missing = wanted.lacks(has(&ahead, &columns));
        let offered = offered_names(&ahead, columns);
        let error = wanted.refusal(&missing, &offered, &first.origin.file);
        let list = first
            .fields
            .iter()
            .find(|(_, value)| value.as_str().starts_with("[{"));
        return Err(match list {
            Some((name, _)) if ahead.len() == 1 => error.hint(format!(
                "if the records are the list `{name}`, pipe them in from jq -c '.{name}[]'; or else check the name"
            )),
            _ if ahead.len() == SEARCH_ROWS => error.hint(format!(
                "check the name; only the first {SEARCH_ROWS} records are searched, so if it comes later, move such a record up"
            )),
            _ => error,
        });
    }
    let by_name = wanted.by_name;
    let records = ahead.into_iter().map(Ok).chain(records).map(move |record| {
        let mut record = record?;
        if by_name && record.is_text() {
            let problem = Error::input("the record is a string, which has no fields");
            record.problem = Some(problem.hint("make it an object"));
        }
        Ok(record)
    });
    let mut records = Records::new(columns, records);
    records.may_have_more_columns = true;
    Ok(records)
}

/// Says whether any of the records has a field or a path.
fn has<'a>(records: &'a [Record], columns: &'a [String]) -> impl Fn(&str) -> bool + 'a {
    move |name| {
        let is_path = name.contains(['.', '[']);
        columns.iter().any(|column| fields::same_name(column, name))
            || (is_path && records.iter().any(|r| fields::find(r, name).is_some()))
    }
}

/// The columns, and the paths one level into the first object, for a message.
fn offered_names(records: &[Record], mut names: Vec<String>) -> Vec<String> {
    let first = records.iter().find(|record| !record.fields.is_empty());
    for (name, value) in first.into_iter().flat_map(|record| &record.fields) {
        let members = value.view().members().take(SEARCH_ROWS);
        names.extend(members.map(|(member, _)| format!("{name}.{member}")));
    }
    names
}

fn no_objects(first: &Record, wanted: &Wanted) -> Error {
    let Origin { file, line, .. } = &first.origin;
    let text = first.input.plain();
    if first.problem.is_some() && diff::is_opening(&text) {
        return Error::input(format!(
            "{file} looks like a diff, and not like JSON records"
        ))
        .hint("add --input-format diff");
    }
    if wanted.by_name && (text.trim() == "[" || text.starts_with("[{")) {
        return Error::input(format!(
            "{file} holds a JSON array, and not a record a line"
        ))
        .hint("add --input-format json");
    }
    let problem = match &first.problem {
        Some(problem) => &problem.message,
        None => "it is not an object",
    };
    if wanted.by_name {
        let needed = words::list(&wanted.needed);
        let flag = wanted.naming_flag();
        return Error::input(format!(
            "{file} holds no JSON records, so it has no field {needed}; line {line}: {problem}"
        ))
        .hint(format!(
            "for plain lines, drop {flag}; for a table, add --input-format csv"
        ));
    }
    Error::input(format!("{file} holds no JSON records; line {line}: {problem}")).hint(
        "name its format with --input-format (json for an array, csv, tsv, xlsx, lines, text or diff), or its encoding with --encoding",
    )
}

/// Reads the elements of top-level arrays, and any values beside them. Each is parsed alone, so a bad one does not lose
/// the rest, and only one is in memory.
struct Elements {
    source: Source,
    decoder: Decoder,
    /// The line that is being read.
    origin: Origin,
    is_in_array: bool,
    wanted: Wanted,
}

impl Elements {
    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.source.peek()?.first().copied())
    }

    fn advance(&mut self, byte: u8) {
        self.origin.line += u64::from(byte == b'\n');
        self.source.reader.consume(1);
    }

    /// Moves to the start of an element, and says whether there is one.
    fn find_element(&mut self) -> Result<bool> {
        while let Some(byte) = self.peek()? {
            match byte {
                b'[' if !self.is_in_array => self.is_in_array = true,
                b']' if self.is_in_array => self.is_in_array = false,
                _ if byte == b',' || byte.is_ascii_whitespace() => {}
                _ => return Ok(true),
            }
            self.advance(byte);
        }
        if std::mem::take(&mut self.is_in_array) {
            let message = format!("{} ends before its array is closed", self.source.name);
            return Err(Error::input(message).hint("check that the file is whole"));
        }
        Ok(false)
    }

    fn read(&mut self) -> Result<Option<Record>> {
        if !self.find_element()? {
            return Ok(None);
        }
        let origin = self.origin.clone();
        let mut bytes = Vec::new();
        let mut depth = 0usize;
        let mut is_in_string = false;
        let mut is_escaped = false;
        while let Some(byte) = self.peek()? {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => is_in_string = !is_in_string,
                _ if is_in_string => {}
                b',' | b']' | b'\n' if depth == 0 && !bytes.is_empty() => break,
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            bytes.push(byte);
            self.advance(byte);
            if bytes.len() > MAX_BYTES {
                return Err(too_large().context(origin));
            }
            if byte == b'}' && depth == 0 && !is_in_string {
                break;
            }
        }
        let record = Record::parsed(origin, Ok(bytes), |bytes| {
            parse(bytes, self.decoder, &self.wanted)
        });
        Ok(Some(record))
    }
}
