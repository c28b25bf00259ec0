//! GitHub Actions annotations.

use super::text;

pub struct Annotation<'a> {
    /// `error`, `warning` or `notice`.
    pub level: &'a str,
    pub file: &'a str,
    pub line: u64,
    pub column: Option<usize>,
    pub title: &'a str,
    pub message: &'a str,
}

/// A line break would let text start a workflow command of its own.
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

impl std::fmt::Display for Annotation<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            level,
            file,
            line,
            column,
            title,
            message,
        } = self;
        let column = column
            .map(|column| format!(",col={column}"))
            .unwrap_or_default();
        writeln!(
            f,
            "::{level} file={},line={line}{column},title={}::{}",
            property(file),
            property(title),
            data(message)
        )
    }
}
