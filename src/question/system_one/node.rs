//! A document tree that remembers where each part was written. Flags, JSON and YAML all become one.

use crate::base::error::Mistake;
use crate::base::json::{Entries, Json, offset_in, parse_raw, reason};
use crate::base::words;
use serde_json::value::RawValue;
use std::collections::HashSet;

/// The most nodes, which take far more memory than their text. No model would take this many tokens.
const MAX_PARTS: usize = 300_000;

/// About how many values a document has outside its `data_keys`, by counting what opens or separates them.
fn parts_outside(text: &str, data_keys: &[&str]) -> usize {
    let parts = |text: &str| {
        text.bytes()
            .filter(|byte| matches!(byte, b',' | b'[' | b'{'))
            .count()
    };
    let Ok(Entries::<&RawValue>(members)) = serde_json::from_str(text) else {
        return parts(text);
    };
    let data = members
        .iter()
        .filter(|(key, _)| data_keys.contains(&key.as_str()));
    parts(text) - data.map(|(_, value)| parts(value.get())).sum::<usize>()
}

#[derive(Clone, Debug)]
pub struct Node {
    pub offset: usize,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    /// A number, boolean or null. Where a name is wanted, it is the name as `typed`.
    Literal {
        typed: String,
        json: Json,
    },
    List(Vec<Node>),
    Map(Vec<Entry>),
    /// A user's data, which can be large and is never looked into.
    Data(Json),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub offset: usize,
    pub node: Node,
}

impl Node {
    /// Parses JSON. The values of the top-level `data_keys` are kept whole.
    pub fn from_json(text: &str, data_keys: &[&str]) -> Result<Self, Mistake> {
        let raw = parse_raw(text)?;
        if parts_outside(text, data_keys) > MAX_PARTS {
            return Err(Mistake::new(
                0,
                format!("the questions have more parts than the limit of {MAX_PARTS}"),
            )
            .hint("put the data in the state"));
        }
        Self::from_raw(raw, text, data_keys)
    }

    fn from_raw(raw: &RawValue, source: &str, data_keys: &[&str]) -> Result<Self, Mistake> {
        let (text, offset) = (raw.get(), offset_in(source, raw));
        let invalid = |error| Mistake::new(offset, format!("invalid JSON: {}", reason(&error)));
        let value = match text.as_bytes().first() {
            Some(b'{') => {
                let Entries::<&RawValue, &RawValue>(members) =
                    serde_json::from_str(text).map_err(invalid)?;
                let entries = members.into_iter().map(|(raw_key, member)| {
                    let key: String = serde_json::from_str(raw_key.get()).map_err(invalid)?;
                    let node = if data_keys.contains(&key.as_str()) {
                        Self {
                            offset: offset_in(source, member),
                            value: Value::Data(Json::from_raw(member, source)?),
                        }
                    } else {
                        Self::from_raw(member, source, &[])?
                    };
                    Ok(Entry {
                        key,
                        offset: offset_in(source, raw_key),
                        node,
                    })
                });
                return Self::map(offset, entries.collect::<Result<_, Mistake>>()?);
            }
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
                Value::List(
                    items
                        .into_iter()
                        .map(|item| Self::from_raw(item, source, &[]))
                        .collect::<Result<_, _>>()?,
                )
            }
            Some(b'"') => Value::Text(serde_json::from_str(text).map_err(invalid)?),
            // In JSON a name is quoted, so null is never a name.
            Some(b'n') => Value::Literal {
                typed: String::new(),
                json: Json::null(),
            },
            _ => Value::Literal {
                typed: text.to_owned(),
                json: Json::from_raw(raw, source)?,
            },
        };
        Ok(Self { offset, value })
    }

    /// A map, unless it repeats a key.
    pub fn map(offset: usize, entries: Vec<Entry>) -> Result<Self, Mistake> {
        let mut seen = HashSet::new();
        if let Some(repeat) = entries.iter().find(|entry| !seen.insert(&entry.key)) {
            return Err(
                Mistake::new(repeat.offset, format!("duplicate key `{}`", repeat.key))
                    .hint("remove or rename one of them"),
            );
        }
        Ok(Self {
            offset,
            value: Value::Map(entries),
        })
    }

    /// A map that no file holds, as made from flags.
    pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Node)>) -> Self {
        Value::Map(
            fields
                .into_iter()
                .map(|(key, node)| Entry {
                    key: key.to_owned(),
                    offset: 0,
                    node,
                })
                .collect(),
        )
        .into()
    }

    pub fn text(text: &str) -> Self {
        Value::Text(text.to_owned()).into()
    }

    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake::new(self.offset, message)
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Literal { json, .. } | Value::Data(json) if json.is_null())
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Map(entries) = &self.value else {
            return None;
        };
        entries
            .iter()
            .find(|entry| entry.key == key)
            .map(|entry| &entry.node)
    }

    /// A scalar as it was typed, so that `null`, `007` and `1.10` can be names.
    pub fn name(&self, what: &str) -> Result<&str, Mistake> {
        match &self.value {
            Value::Text(name) | Value::Literal { typed: name, .. } if name.trim().is_empty() => {
                Err(self.mistake(format!("{what} is empty")))
            }
            Value::Text(name) | Value::Literal { typed: name, .. } => Ok(name),
            _ => Err(self
                .mistake(format!("{what} must be text"))
                .hint("put it in quotes")),
        }
    }

    pub fn list(&self, what: &str) -> Result<&[Node], Mistake> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.mistake(format!("{what} must be a list"))),
        }
    }

    /// The members of a map that may hold only the `allowed` keys.
    pub fn fields(&self, what: &str, allowed: &[&str]) -> Result<Fields<'_>, Mistake> {
        let Value::Map(entries) = &self.value else {
            return Err(self
                .mistake(format!("{what} must be an object"))
                .hint(format!("its keys are {}", words::list(allowed))));
        };
        match entries
            .iter()
            .find(|entry| !allowed.contains(&entry.key.as_str()))
        {
            Some(Entry { key, offset, .. }) => Err(Mistake::new(
                *offset,
                format!("unknown key `{key}` in {what}"),
            )
            .hint(match key.as_str() {
                "image" if allowed.contains(&"images") => "list the paths under `images`".into(),
                "image" | "images" if allowed.contains(&"bindImages") => {
                    "give each slot its image's path under `bindImages`".into()
                }
                "image" | "images" => {
                    "a call takes `images` beside its `state`; a question file takes a `$bind` slot, filled by --bind-image"
                        .into()
                }
                "provider" | "base_url" | "url" | "api_key" => {
                    "only flags, variables and your own config choose a provider, URL or key".into()
                }
                _ => words::suggest(key, allowed.iter().copied()),
            })),
            None => Ok(Fields(self)),
        }
    }

    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Text(text) => Json::text(text),
            Value::Literal { json, .. } | Value::Data(json) => json.clone(),
            Value::List(items) => Json::array(items.iter().map(Self::to_json)),
            Value::Map(entries) => Json::object(
                entries
                    .iter()
                    .map(|entry| (&entry.key, entry.node.to_json())),
            ),
        }
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { offset: 0, value }
    }
}

/// A map whose keys have been checked.
#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a Node);

impl<'a> Fields<'a> {
    pub fn node(self) -> &'a Node {
        self.0
    }

    /// A member that is present and not null.
    pub fn get(self, key: &str) -> Option<&'a Node> {
        self.0.get(key).filter(|node| !node.is_null())
    }

    pub fn require(self, key: &str) -> Result<&'a Node, Mistake> {
        self.get(key).ok_or_else(|| {
            self.0
                .mistake(format!("`{key}` is missing"))
                .hint(format!("add `{key}`"))
        })
    }

    /// An optional scalar. An empty one is an error, so that a gate is not silently dropped.
    pub fn name(self, key: &str) -> Result<Option<&'a str>, Mistake> {
        match self.0.get(key) {
            Some(node) if node.is_null() => Err(node
                .mistake(format!("`{key}` is empty"))
                .hint("give it a value, or remove it")),
            node => node.map(|node| node.name(&format!("`{key}`"))).transpose(),
        }
    }
}
