//! Labels as labelling tools export them: in a list, in an object, or as either of those written into a cell.

use crate::base::json::Json;

/// Where tools keep the label in an object, most specific first.
const LABEL_KEYS: [&str; 7] = [
    "choices", "labels", "label", "rating", "value", "result", "name",
];
/// fastText's mark of a label.
const LABEL_PREFIX: &str = "__label__";

/// What a cell says when none of the tags applies.
pub const NO_TAGS: &str = "none";

/// What one label field holds.
#[derive(Debug, PartialEq)]
pub struct Exported {
    /// The distinct names, in order. Empty if the record is unlabelled.
    pub names: Vec<String>,
    /// Whether they came in a list or an object, and not as one plain value.
    pub is_wrapped: bool,
}

impl Exported {
    pub fn read(field: &Json) -> Self {
        let written = written_structure(field);
        let value = written.as_ref().unwrap_or(field);
        let mut names = Vec::new();
        collect(value, &mut names);
        Self {
            names,
            is_wrapped: value.is_structured(),
        }
    }
}

/// The tags in a cell, however they are joined. `None` if it is blank.
pub fn tags(field: &Json) -> Option<Vec<String>> {
    let Exported {
        names: written,
        is_wrapped,
    } = Exported::read(field);
    let mut names = Vec::new();
    for name in &written {
        let parts = if is_wrapped {
            vec![name.as_str()]
        } else {
            split_tags(name)
        };
        for part in parts
            .into_iter()
            .filter(|part| !part.eq_ignore_ascii_case(NO_TAGS))
        {
            add(part, &mut names);
        }
    }
    (is_wrapped || !written.is_empty()).then_some(names)
}

/// Splits a cell into tags. A final `#` stays, as in `C#`.
pub fn split_tags(cell: &str) -> Vec<&str> {
    let parts = cell.split([',', ';', '|', '\n']).map(str::trim);
    let parts = parts.flat_map(|part| part.split(move |c| c == '#' && !part.ends_with('#')));
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

/// Parses a cell that holds a JSON or Python list or object.
fn written_structure(field: &Json) -> Option<Json> {
    let text = field.as_text()?;
    let text = text.trim();
    if !text.starts_with(['[', '{']) {
        return None;
    }
    Json::parse(text)
        .or_else(|_| Json::parse(&python_strings_as_json(text)))
        .ok()
}

/// Turns Python's `'` quotes into `"`. A `'` inside `"` quotes is text, and stays.
fn python_strings_as_json(text: &str) -> String {
    let mut is_double_quoted = false;
    let convert = |character| match character {
        '\'' if !is_double_quoted => '"',
        '"' => {
            is_double_quoted = !is_double_quoted;
            '"'
        }
        other => other,
    };
    text.chars().map(convert).collect()
}

fn collect(value: &Json, names: &mut Vec<String>) {
    if value.is_blank() {
        return;
    }
    if let Some(items) = value.items() {
        for item in &items {
            collect(item, names);
        }
        return;
    }
    if let Some(fields) = value.fields() {
        if let Some(ticked) = ticked_keys(&fields) {
            for name in ticked {
                add(name, names);
            }
            return;
        }
        if let Some(inner) = label_field(&fields) {
            return collect(inner, names);
        }
    }
    add(&value.plain(), names);
}

fn add(name: &str, names: &mut Vec<String>) {
    let name = name.trim();
    let name = name.strip_prefix(LABEL_PREFIX).unwrap_or(name);
    let lower = name.to_lowercase();
    if !names.iter().any(|known| known.to_lowercase() == lower) {
        names.push(name.to_owned());
    }
}

fn label_field(fields: &[(String, Json)]) -> Option<&Json> {
    LABEL_KEYS.iter().find_map(|wanted| {
        let (_, value) = fields.iter().find(|(key, _)| key == wanted)?;
        Some(value)
    })
}

/// The keys that are on, in an object such as `{"billing": 1.0, "sales": 0.0}`.
fn ticked_keys(fields: &[(String, Json)]) -> Option<Vec<&str>> {
    if fields.len() == 1 && label_field(fields).is_some() {
        return None;
    }
    let mut ticked = Vec::new();
    for (key, value) in fields {
        match value.as_str() {
            "1" | "1.0" | "true" => ticked.push(key.as_str()),
            "0" | "0.0" | "false" => {}
            _ => return None,
        }
    }
    Some(ticked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tools_shape_gives_its_names() {
        let cases: [(&str, &[&str]); 12] = [
            (r#"" Billing ""#, &["Billing"]),
            (r#"["billing", "Billing"]"#, &["billing"]),
            (r#""['billing', \"won't pay\"]""#, &["billing", "won't pay"]),
            (r#""{\"choices\": [\"a\"]}""#, &["a"]),
            (
                r#"[{"id": 7, "result": [{"value": {"choices": ["a"]}}]}]"#,
                &["a"],
            ),
            (r#"{"a": 0.0, "b": 1.0}"#, &["b"]),
            (r#"{"rating": 1}"#, &["1"]),
            (r#""__label__a""#, &["a"]),
            (r#""[]""#, &[]),
            ("[null]", &[]),
            (r#""[draft] spec""#, &["[draft] spec"]),
            (r#"{"other": "a"}"#, &[r#"{"other":"a"}"#]),
        ];
        for (field, names) in cases {
            let read = Exported::read(&Json::parse(field).unwrap());
            assert_eq!(read.names, names, "{field}");
        }
    }
}
