//! Changes one member of a JSON file, and leaves every other byte as its owner wrote it.

use crate::error::{Error, Result};
use crate::system_one::Entries;
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::value::RawValue;
use std::ops::Range;

pub type Object = serde_json::Map<String, Value>;

/// Applies `change` to the object under `key`. If that empties it the member goes, and so does a file with no other.
pub fn change(
    file: Option<&str>,
    key: &str,
    change: impl FnOnce(&mut Object) -> Result<()>,
) -> Result<Option<String>> {
    let text = file
        .filter(|text| !text.trim().is_empty())
        .unwrap_or("{}\n");
    let members = members(text)?;
    // Of two members with one name, agents read the last.
    let position = members.iter().rposition(|(name, _)| name == key);
    let before = match position.map(|at| serde_json::from_str(&text[members[at].1.clone()])) {
        None | Some(Ok(Value::Null)) => Object::new(),
        Some(Ok(Value::Object(object))) => object,
        Some(_) => return Err(Error::input(format!("`{key}` is not an object")).hint("mend it")),
    };
    let mut after = before.clone();
    change(&mut after)?;
    if after == before {
        return Ok(file.map(str::to_owned));
    }

    let style = Style::of(text);
    let opening = text.find('{').unwrap_or_default() + 1;
    let closing = text.rfind('}').unwrap_or_default();
    let member = || {
        format!(
            "{}{}\"{key}\": {}",
            style.line_end,
            style.indent,
            style.nested(&after)
        )
    };
    let (replaced, replacement) = match (position, members.last()) {
        (Some(at), _) if !after.is_empty() => (members[at].1.clone(), style.nested(&after)),
        (Some(_), _) if members.len() == 1 => return Ok(None),
        (Some(0), _) => {
            let end = members[0].1.end;
            let comma = end + text[end..].find(',').unwrap_or_default();
            (opening..comma + 1, String::new())
        }
        (Some(at), _) => (members[at - 1].1.end..members[at].1.end, String::new()),
        (None, Some((_, last))) => (last.end..last.end, format!(",{}", member())),
        (None, None) => (opening..closing, member() + style.line_end),
    };
    let mut changed = text.to_owned();
    changed.replace_range(replaced, &replacement);
    Ok(Some(changed))
}

/// Each member's name, and where its value lies. Messages never quote the file, which may hold keys.
fn members(text: &str) -> Result<Vec<(String, Range<usize>)>> {
    let parsed = serde_json::from_str::<Entries<&RawValue>>(text.trim_start_matches('\u{FEFF}'));
    let Entries(members) = parsed.map_err(|cause| {
        Error::input(format!(
            "it is not a valid JSON object, at line {}",
            cause.line()
        ))
        .hint("mend it; comments and trailing commas are not JSON")
    })?;
    let located = members.into_iter().map(|(name, value)| {
        // A raw value is a slice of the text itself.
        let start = value.get().as_ptr().addr() - text.as_ptr().addr();
        (name, start..start + value.get().len())
    });
    Ok(located.collect())
}

/// How the file is laid out.
struct Style<'a> {
    indent: &'a str,
    line_end: &'static str,
}

impl<'a> Style<'a> {
    fn of(text: &'a str) -> Self {
        let indents = text
            .lines()
            .map(|line| &line[..line.len() - line.trim_start().len()]);
        let mut indents = indents.filter(|indent| !indent.is_empty());
        Self {
            indent: indents.next().unwrap_or("  "),
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    /// An object as it is written one level in.
    fn nested(&self, object: &Object) -> String {
        let mut bytes = Vec::new();
        let formatter = PrettyFormatter::with_indent(self.indent.as_bytes());
        let written = object.serialize(&mut Serializer::with_formatter(&mut bytes, formatter));
        written.expect("JSON values can always be written to memory");
        String::from_utf8_lossy(&bytes).replace('\n', &[self.line_end, self.indent].concat())
    }
}
