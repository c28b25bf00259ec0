//! GitHub Actions annotations.

use super::text;

/// A message that GitHub shows beside a line of a file. It displays as the workflow command that makes it.
pub struct Annotation<'a> {
    /// `error`, `warning` or `notice`.
    pub level: &'a str,
    pub file: &'a str,
    pub line: u64,
    pub column: Option<usize>,
    pub title: &'a str,
    pub message: &'a str,
}

/// Escapes a message, since a line break could start another workflow command.
fn data(value: &str) -> String {
    text::inert(
        &value
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
    .into_owned()
}

fn property(value: &str) -> String {
    data(value).replace(':', "%3A").replace(',', "%2C")
}

impl Annotation<'_> {
    /// The workflow command for the lines from `line` to `end_line`.
    pub fn spanning(&self, end_line: u64) -> String {
        self.with_extent(&format!(",endLine={end_line}"))
    }

    fn with_extent(&self, extent: &str) -> String {
        let (level, line) = (self.level, self.line);
        let (file, title) = (property(self.file), property(self.title));
        let message = data(self.message);
        format!("::{level} file={file},line={line}{extent},title={title}::{message}\n")
    }
}

impl std::fmt::Display for Annotation<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let column = self.column.map(|column| format!(",col={column}"));
        f.write_str(&self.with_extent(&column.unwrap_or_default()))
    }
}
