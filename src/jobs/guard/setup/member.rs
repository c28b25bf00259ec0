//! Changes one member of a JSON file, and leaves whatever has not changed as its owner wrote it, byte for byte.

use crate::base::error::{Error, Result};
use crate::base::json::Entries;
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::value::RawValue;

pub type Object = serde_json::Map<String, Value>;

/// Applies `change` to the object under `key`. Removes the member if it is emptied; `None` if the file is too.
pub fn change(
    file: Option<&str>,
    key: &str,
    change: impl FnOnce(&mut Object) -> Result<()>,
) -> Result<Option<String>> {
    let text = file
        .filter(|text| !text.trim().is_empty())
        .unwrap_or("{}\n");
    // The message never quotes the file, which may hold keys.
    let before: Object =
        serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(|cause| {
            Error::input(format!(
                "it is not a valid JSON object, at line {}",
                cause.line()
            ))
            .hint("mend it; comments and trailing commas are not JSON")
        })?;
    let old_member = match before.get(key) {
        None | Some(Value::Null) => Object::new(),
        Some(Value::Object(object)) => object.clone(),
        Some(_) => return Err(Error::input(format!("`{key}` is not an object")).hint("mend it")),
    };
    let mut member = old_member.clone();
    change(&mut member)?;
    if member == old_member {
        return Ok(file.map(str::to_owned));
    }

    let mut after = before.clone();
    if member.is_empty() {
        after.shift_remove(key);
    } else {
        after.insert(key.to_owned(), member.into());
    }
    if after.is_empty() {
        return Ok(None);
    }
    let start = text.find('{').unwrap_or_default();
    let end = text.trim_end().len();
    let rewritten = Style::of(text).rewrite(&text[start..end], &before.into(), &after.into(), 0);
    Ok(Some([&text[..start], &rewritten, &text[end..]].concat()))
}

/// One member of an object, or item of a list, as it is written.
struct Child<'a> {
    key: Option<String>,
    /// What comes between the comma and the value: white space, and a member's key.
    lead: &'a str,
    value: &'a str,
}

/// The children of an object or a list, and the white space after the last.
fn children(text: &str) -> (Vec<Child<'_>>, &str) {
    let members = serde_json::from_str::<Entries<&RawValue>>(text);
    let keyed: Vec<(Option<String>, &RawValue)> = match members {
        Ok(Entries(members)) => members
            .into_iter()
            .map(|(key, value)| (Some(key), value))
            .collect(),
        Err(_) => {
            let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
            items.into_iter().map(|item| (None, item)).collect()
        }
    };
    let mut children = Vec::new();
    let mut position = 1;
    for (key, value) in keyed {
        // A raw value is a slice of the text itself.
        let value = value.get();
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        let gap = &text[position..start];
        let lead = gap.trim_start().strip_prefix(',').unwrap_or(gap);
        children.push(Child { key, lead, value });
        position = start + value.len();
    }
    (children, &text[position..text.len() - 1])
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

    /// Serialises `new`, reusing the unchanged parts of `text`, the source of `old`.
    fn rewrite(&self, text: &str, old: &Value, new: &Value, depth: usize) -> String {
        if old == new {
            return text.to_owned();
        }
        let parts = match (old, new) {
            (Value::Object(old), Value::Object(new)) if !old.is_empty() => {
                self.members(text, old, new, depth + 1)
            }
            (Value::Array(old), Value::Array(new)) if !old.is_empty() => {
                self.items(text, old, new, depth + 1)
            }
            _ => return self.fresh(new, depth),
        };
        let (opening, closing) = (&text[..1], &text[text.len() - 1..]);
        [opening, &parts.join(","), children(text).1, closing].concat()
    }

    fn members(&self, text: &str, old: &Object, new: &Object, depth: usize) -> Vec<String> {
        let mut parts = Vec::new();
        let (written, _) = children(text);
        for (at, child) in written.iter().enumerate() {
            let key = child.key.as_deref().unwrap_or_default();
            let Some((old_value, new_value)) = old.get(key).zip(new.get(key)) else {
                continue;
            };
            // Of two members with one name, only the last counts.
            let is_overridden = || written[at + 1..].iter().any(|later| later.key == child.key);
            if old_value == new_value || is_overridden() {
                parts.push([child.lead, child.value].concat());
            } else {
                parts.push(
                    child.lead.to_owned() + &self.rewrite(child.value, old_value, new_value, depth),
                );
            }
        }
        for (key, value) in new.iter().filter(|(key, _)| !old.contains_key(*key)) {
            let key = Value::from(key.as_str());
            parts.push(format!(
                "{}{key}: {}",
                self.new_line(depth),
                self.fresh(value, depth)
            ));
        }
        parts
    }

    fn items(&self, text: &str, old: &[Value], new: &[Value], depth: usize) -> Vec<String> {
        let (written, _) = children(text);
        let part = |item: &Value| match written.iter().zip(old).find(|(_, old)| *old == item) {
            Some((child, _)) => [child.lead, child.value].concat(),
            None => self.new_line(depth) + &self.fresh(item, depth),
        };
        new.iter().map(part).collect()
    }

    fn new_line(&self, depth: usize) -> String {
        self.line_end.to_owned() + &self.indent.repeat(depth)
    }

    fn fresh(&self, value: &Value, depth: usize) -> String {
        let mut bytes = Vec::new();
        let formatter = PrettyFormatter::with_indent(self.indent.as_bytes());
        let written = value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter));
        written.expect("JSON values can always be written to memory");
        String::from_utf8_lossy(&bytes).replace('\n', &self.new_line(depth))
    }
}
