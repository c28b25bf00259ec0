//! A list of categories to start from: a name on each line, and perhaps a description after it.

use super::categories::key;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::observer::Observer;
use crate::base::words;
use crate::data::records::{InputFormat, Inputs};
use std::collections::HashSet;
use std::path::Path;

/// The first of these that a line holds ends its name.
const SEPARATORS: [&str; 5] = ["\t", ": ", " - ", " – ", " — "];

pub struct Code {
    pub name: String,
    /// The whole line, which is what the category is learned from.
    pub text: String,
}

/// A table as lines of text: each row's first cell is a name, and the others describe it.
fn lines_of_table(path: &Path, observer: &'static dyn Observer) -> Result<String> {
    let inputs = Inputs {
        paths: vec![path.to_owned()],
        ..Inputs::default()
    };
    let records = inputs.open(&[], observer)?;
    observer.note(&format!(
        "{}: {} is taken for the header, and is no category",
        files::shown(path),
        words::list(&records.columns)
    ));
    let mut text = String::new();
    for record in records.stream {
        let record = record?;
        if let Some(problem) = record.problem {
            return Err(problem.context(&record.origin));
        }
        let cells: Vec<_> = record
            .fields
            .iter()
            .map(|(_, cell)| cell.plain().replace(['\n', '\t'], " "))
            .collect();
        text += &(cells.join("\t") + "\n");
    }
    Ok(text)
}

pub fn read(path: &Path, observer: &'static dyn Observer) -> Result<Vec<Code>> {
    let text = match InputFormat::by_extension(path) {
        Some(InputFormat::Csv | InputFormat::Workbook) => lines_of_table(path, observer)?,
        _ => files::read_regular(path, 1 << 20)?,
    };
    let invalid = |problem: String| {
        Error::input(format!("{} {problem}", files::shown(path)))
            .hint("write one category on each line, as in `Billing: charges and refunds`")
    };
    let (mut codes, mut seen) = (Vec::new(), HashSet::new());
    for line in text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("# "))
    {
        let line = line.strip_prefix("- ").unwrap_or(line);
        let end = SEPARATORS
            .iter()
            .find_map(|separator| line.find(separator))
            .unwrap_or(line.len());
        let name = line[..end].trim().trim_end_matches(':');
        if !seen.insert(key(name)) {
            return Err(invalid(format!("lists `{name}` twice")));
        }
        codes.push(Code {
            name: name.to_owned(),
            text: line.replace('\t', ": "),
        });
    }
    if codes.is_empty() {
        return Err(invalid("lists no category".into()));
    }
    Ok(codes)
}
