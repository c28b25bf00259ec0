//! Reading the JSON that agents write, and wording what they are told.

use crate::base::error::{Error, Result};
use crate::base::json::without_lone_surrogates;
use crate::jobs::guard::{Action, Edit, Entry, Tool};
use serde_json::Value;

/// Parses JSON, allowing the lone surrogate that JavaScript writes for a cut emoji, so the guard still runs.
pub fn parse(text: &str) -> serde_json::Result<Value> {
    let text = text.trim_start_matches('\u{FEFF}');
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&without_lone_surrogates(text)))
}

pub fn text(holder: &Value, key: &str) -> Option<String> {
    holder[key].as_str().map(str::to_owned)
}

/// A field without which the event cannot be judged.
pub fn required(holder: &Value, key: &str) -> Result<String> {
    text(holder, key).ok_or_else(|| Error::input(format!("the event has no `{key}`")))
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The texts of a message's content, which is one string or a list of blocks.
pub fn texts(content: &Value) -> Vec<&str> {
    let blocks = items(content)
        .iter()
        .filter_map(|block| block["text"].as_str());
    content.as_str().into_iter().chain(blocks).collect()
}

/// The texts that `is_wanted` takes, as one message, unless that is blank.
pub fn message(content: &Value, is_wanted: fn(&str) -> bool) -> Option<String> {
    let mut parts: Vec<_> = texts(content).into_iter().map(str::trim).collect();
    parts.retain(|part| !part.is_empty() && is_wanted(part));
    if parts.is_empty() {
        None
    } else {
        Some(parts.join("\n"))
    }
}

/// Builds a tool call that writes files or, with no `edits`, one that jev only counts.
pub fn tool(name: &str, input: &Value, edits: Option<Vec<Edit>>) -> Tool {
    Tool {
        name: name.to_owned(),
        input: input.to_string(),
        action: edits.map(Action::Edits),
    }
}

/// Fails if an unknown tool takes a command, which must not run unnoticed.
pub fn known_or_harmless(tool: Tool, input: &Value) -> Result<Tool> {
    if tool.action.is_none() && !input["command"].is_null() {
        let name = crate::base::words::clip(&tool.name, 64);
        return Err(Error::input(format!(
            "jev does not know the tool `{name}`, which takes a command"
        )));
    }
    Ok(tool)
}

/// The entries for a call in a transcript. A call of an unknown tool cannot be judged, but its result still can.
pub fn recorded_call(id: Option<String>, tool: Result<Tool>, input: &Value) -> Vec<Entry> {
    let tool = match tool {
        Ok(tool) => tool,
        Err(error) => return vec![Entry::UnreadableCall(error)],
    };
    let mut entries = Vec::new();
    if let Err(error) = known_or_harmless(tool.clone(), input) {
        entries.push(Entry::UnreadableCall(error));
    }
    let id = id.unwrap_or_default();
    entries.push(Entry::Call { id, tool });
    entries
}

pub fn unknown_event(name: &str) -> Error {
    let name = crate::base::words::clip(name, 64);
    Error::input(format!("jev has no check for the event `{name}`"))
}

/// Joins the parts after a `jev guard:` prefix, or gives null if there are none.
pub fn signed(parts: &[String], separator: &str) -> Value {
    if parts.is_empty() {
        Value::Null
    } else {
        format!("jev guard: {}", parts.join(separator)).into()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_half_an_emoji_is_replaced() {
        let parsed = super::parse(r#""\ud83d\ude00 \\ud83d \ud83d""#).expect("it is mended");
        assert_eq!(parsed, "😀 \\ud83d \u{FFFD}");
    }
}
