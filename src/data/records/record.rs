//! One record, and where it came from.

use super::{MAX_COLUMNS, fields, formula};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::question::system_one::Image;
use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Where a record starts. It displays as `a.csv:7`, or as `b.xlsx[March]:7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file as it is shown to people, or `stdin`.
    pub file: Arc<str>,
    pub sheet: Option<Arc<str>>,
    /// A line of text or a row of a sheet, counted from 1.
    pub line: u64,
}

impl Origin {
    /// The first line of a file.
    pub(super) fn of(file: &str) -> Self {
        Self {
            file: file.into(),
            sheet: None,
            line: 1,
        }
    }

    /// Another line of the same file and sheet.
    pub fn at(&self, line: u64) -> Self {
        Self {
            line,
            ..self.clone()
        }
    }

    /// The file and the sheet, without the line.
    pub fn input(&self) -> String {
        match &self.sheet {
            Some(sheet) => format!("{}[{sheet}]", self.file),
            None => self.file.to_string(),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.input(), self.line)
    }
}

/// The file that a hunk is about, and the lines of its new version that the hunk changes.
#[derive(Clone, Debug)]
pub struct ChangedLines {
    pub path: String,
    pub lines: RangeInclusive<u64>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub origin: Origin,
    /// An object, or the text of a line.
    pub input: Json,
    /// The members of `input`, in order.
    pub fields: Vec<(String, Json)>,
    /// Why it cannot be judged.
    pub problem: Option<Error>,
    /// For a hunk, what it changes.
    pub change: Option<ChangedLines>,
    /// For a picture, the image that its `image` field refers to.
    pub image: Option<Arc<Image>>,
    /// Its line of JSON Lines or its row of CSV as it was written, if `--field` asked for the record.
    pub written: Option<Vec<u8>>,
    /// The values of needed names that are not simply one of `fields`: paths, joins and the like.
    pub(super) derived: Vec<(String, Json)>,
}

impl Record {
    pub(super) fn new(origin: Origin, input: Json) -> Self {
        let members = input.view().members().take(MAX_COLUMNS + 1);
        let fields: Vec<_> = members
            .map(|(name, value)| (name.into_owned(), value.to_json()))
            .collect();
        if fields.len() > MAX_COLUMNS {
            let mut record = Self::assemble(origin, input, Vec::new());
            record.problem = Some(super::too_wide());
            return record;
        }
        Self::assemble(origin, input, fields)
    }

    pub(super) fn of_fields(origin: Origin, fields: Vec<(String, Json)>) -> Self {
        let input = Json::object(fields.iter().map(|(name, value)| (name, value)));
        Self::assemble(origin, input, fields)
    }

    /// A record for unreadable input, so that it is counted and passes no gate.
    pub(super) fn unread(origin: Origin, problem: Error) -> Self {
        let path = Json::text(&origin.file);
        let mut record = Self::of_fields(origin, vec![("path".to_owned(), path)]);
        record.problem = Some(problem);
        record
    }

    /// Parses the bytes into a record. On failure, it holds them as text, with the error.
    pub(super) fn parsed(
        origin: Origin,
        bytes: Result<Vec<u8>>,
        parse: impl FnOnce(&[u8]) -> Result<Json>,
    ) -> Self {
        let (bytes, problem) = match bytes {
            Ok(bytes) => match parse(&bytes) {
                Ok(input) => return Self::new(origin, input),
                Err(problem) => (bytes, problem),
            },
            Err(problem) => (Vec::new(), problem),
        };
        let mut record = Self::new(origin, Json::text(&String::from_utf8_lossy(&bytes)));
        record.problem = Some(problem);
        record
    }

    fn assemble(origin: Origin, input: Json, fields: Vec<(String, Json)>) -> Self {
        Self {
            origin,
            input,
            fields,
            problem: None,
            change: None,
            image: None,
            written: None,
            derived: Vec::new(),
        }
    }

    /// The field of this name, or else the only one that differs from it in case or spacing.
    ///
    /// A name that was `needed` when the input was opened may also be a path or a join.
    pub fn field(&self, name: &str) -> Result<&Json> {
        if let Some((_, value)) = self.derived.iter().find(|(key, _)| key == name) {
            return Ok(value);
        }
        let names = self.fields.iter().map(|(key, _)| key.as_str());
        match fields::positions(names, name)[..] {
            [only] => Ok(&self.fields[only].1),
            [] => Err(Error::input(format!("the record has no `{name}`")).hint("add the field")),
            _ => {
                Err(Error::input(format!("the record has `{name}` twice"))
                    .hint("remove or rename one"))
            }
        }
    }

    /// As [`Self::field`], but refuses a formula error such as `#REF!`, which is meaningless to judge.
    pub fn value(&self, name: &str) -> Result<&Json> {
        let value = self.field(name)?;
        let failed = |text: &str| {
            let mut cells = fields::cells_of(name, text);
            let error = cells.find(|cell| formula::is_error(cell))?;
            Some(Error::input(format!("`{name}` holds the error {error}")).hint("mend its formula"))
        };
        value
            .as_text()
            .and_then(|text| failed(&text))
            .map_or(Ok(value), Err)
    }

    /// The text of a line, or else of the field `name`. A null is empty.
    pub fn text(&self, name: &str) -> Result<Cow<'_, str>> {
        if let Some(problem) = &self.problem {
            return Err(problem.clone());
        }
        if self.is_text() {
            return Ok(self.input.plain());
        }
        let value = self.value(name)?;
        if value.is_null() {
            return Ok(Cow::Borrowed(""));
        }
        Ok(value.plain())
    }

    /// Appends the names of its fields that are not `known` yet.
    pub fn add_names(&self, names: &mut Vec<String>, known: &mut HashSet<String>) {
        for (name, _) in &self.fields {
            if !known.contains(name) {
                known.insert(name.clone());
                names.push(name.clone());
            }
        }
    }

    /// About how much memory it and its request take until it is answered.
    pub fn size(&self) -> usize {
        let image = self.image.as_ref().map_or(0, |image| image.base64.len());
        4 * (self.input.as_str().len() + image)
    }

    /// Whether it is a line or a bare string, which fills a lone slot.
    pub fn is_text(&self) -> bool {
        self.problem.is_none() && self.input.as_str().starts_with('"')
    }
}
