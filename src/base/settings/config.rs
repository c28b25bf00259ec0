//! The user's config file.

use super::toml_list;
use crate::base::error::{Error, Place, Result};
use crate::base::files::{self, Access};
use crate::base::words;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item, RawString, Value};

const VERSION: i64 = 1;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number,
    Switch,
    List,
    Table,
}

impl Kind {
    fn fits(self, item: &Item) -> bool {
        match self {
            Self::Text => item.is_str(),
            Self::Number => number(item).is_some(),
            Self::Switch => item.is_bool(),
            Self::List => item
                .as_array()
                .is_some_and(|list| list.iter().all(Value::is_str)),
            Self::Table => {
                let table = item.as_table_like();
                table.is_some_and(|table| table.iter().all(|(_, value)| value.is_str()))
            }
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Text => "text in quotes",
            Self::Number => "a number",
            Self::Switch => "true or false",
            Self::List => "a list of texts, such as [\"a\", \"b\"]",
            Self::Table => "a table of texts, such as { a = \"b\" }",
        }
    }
}

const KEYS: [(&str, Kind); 27] = [
    ("version", Kind::Number),
    ("provider", Kind::Text),
    ("model", Kind::Text),
    ("base_url", Kind::Text),
    ("account_id", Kind::Text),
    ("timeout", Kind::Number),
    ("retries", Kind::Number),
    ("redact", Kind::Switch),
    ("zero_retention", Kind::Switch),
    ("cache", Kind::Switch),
    ("cache_ttl", Kind::Text),
    ("log", Kind::Switch),
    ("price", Kind::Number),
    ("guard_enabled", Kind::Switch),
    ("guard_mode", Kind::Text),
    ("guard_warn", Kind::Number),
    ("guard_hold", Kind::Number),
    ("guard_max_requests", Kind::Number),
    ("guard_consent", Kind::List),
    ("guard_checks", Kind::Table),
    ("guard_allow_rules", Kind::List),
    ("guard_allow_paths", Kind::List),
    ("guard_allow_commands", Kind::List),
    ("guard_hold_rules", Kind::List),
    ("guard_hold_commands", Kind::List),
    ("guard_trace", Kind::Switch),
    ("long_context", Kind::Switch),
];

#[derive(Debug)]
pub struct Config {
    path: PathBuf,
    document: DocumentMut,
}

impl Config {
    /// Reads the config. Errors never quote it, in case it holds a key.
    pub fn load(path: &Path) -> Result<Self> {
        let name = || files::shown(path);
        let text = match std::fs::File::open(path) {
            Ok(file) => files::read_text(file, &name(), 256 << 10)?,
            Err(cause)
                if matches!(
                    cause.kind(),
                    std::io::ErrorKind::NotFound | std::io::ErrorKind::NotADirectory
                ) =>
            {
                String::new()
            }
            Err(cause) => return Err(files::cannot_read(path, cause)),
        };
        let invalid = |problem: String| {
            Error::input(format!("the config file {} {problem}", name()))
                .hint("mend it, or move it away to use the defaults")
        };
        let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
            invalid(format!(
                "is not valid TOML at line {}",
                Place::new("", &text, error.span().map_or(0, |span| span.start)).line
            ))
        })?;
        if document
            .get("version")
            .is_some_and(|version| version.as_integer() != Some(VERSION))
        {
            return Err(invalid("was written by another version of jev".into()).hint("upgrade jev"));
        }
        for (key, item) in document.iter() {
            let Some((_, kind)) = KEYS.iter().find(|(known, _)| *known == key) else {
                let line = text.lines().position(|line| line.contains(key));
                let problem = format!("has an unknown key at line {}", line.unwrap_or(0) + 1);
                let hint = words::suggest(key, KEYS.map(|(known, _)| known));
                return Err(invalid(problem).hint(hint));
            };
            if !kind.fits(item) {
                return Err(invalid(format!("must give `{key}` as {}", kind.in_words())));
            }
        }
        Ok(Self {
            path: path.to_owned(),
            document,
        })
    }

    /// Recovers one list from a config that does not load, by parsing the fewest lines that are valid TOML.
    pub fn salvage_list(path: &Path, key: &str) -> Vec<String> {
        const MAX_LINES: usize = 500;
        let bytes = std::fs::read(path).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().collect();
        let list_at = |start: usize| {
            let mut ends = start..lines.len().min(start + MAX_LINES);
            let document =
                ends.find_map(|end| lines[start..=end].join("\n").parse::<DocumentMut>().ok())?;
            let value = document.get(key)?.as_value()?;
            let items = value
                .as_array()
                .map_or(vec![value], |items| items.iter().collect());
            Some(
                items
                    .iter()
                    .filter_map(|item| item.as_str().map(str::to_owned))
                    .collect::<Vec<_>>(),
            )
        };
        let starts = (0..lines.len()).filter(|at| lines[*at].trim_start().starts_with(key));
        starts.filter_map(list_at).flatten().collect()
    }

    /// A value as it would be typed in a flag.
    pub fn get(&self, key: &str) -> Option<String> {
        let item = self.document.get(key)?;
        item.as_str()
            .map(str::to_owned)
            .or(number(item).map(|number| number.to_string()))
            .or(item.as_bool().map(|switch| switch.to_string()))
    }

    /// The texts of a list, or none.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let list = self.document.get(key).and_then(Item::as_array);
        list.into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    }

    /// The names and texts of a table, or none.
    pub fn table(&self, key: &str) -> Vec<(&str, &str)> {
        let table = self.document.get(key).and_then(Item::as_table_like);
        let entries = table.into_iter().flat_map(|table| table.iter());
        entries
            .filter_map(|(name, value)| Some((name, value.as_str()?)))
            .collect()
    }

    /// Sets one entry of a table, creating the table if needed. Entry names ignore letter case.
    pub fn set_in(&mut self, key: &str, name: &str, value: &str) {
        let mut names = self.table(key).into_iter().map(|(known, _)| known);
        let written = names.find(|known| known.eq_ignore_ascii_case(name));
        let name = written.unwrap_or(name).to_owned();
        replace(&mut self.document[key][&name], value.into());
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        replace(&mut self.document[key], value.into());
    }

    pub fn remove(&mut self, key: &str) {
        self.document.remove(key);
    }

    /// Adds a text to a list that lacks it. The list is made if need be.
    pub fn add_to(&mut self, key: &str, text: &str) {
        let item = self.document[key].or_insert(toml_edit::value(Array::new()));
        if let Some(list) = item.as_array_mut()
            && position(list, text).is_none()
        {
            toml_list::push(list, text);
        }
    }

    /// Takes a text out of a list. An empty list goes too, unless it has comments.
    pub fn remove_from(&mut self, key: &str, text: &str) {
        let Some((name, item)) = self.document.get_key_value_mut(key) else {
            return;
        };
        let Some(list) = item.as_array_mut() else {
            return;
        };
        while let Some(position) = position(list, text) {
            toml_list::remove(list, position);
        }
        let above = name.leaf_decor().prefix().and_then(RawString::as_str);
        let has_comments =
            above.unwrap_or_default().contains('#') || list.to_string().contains('#');
        if list.is_empty() && !has_comments {
            self.remove(key);
        }
    }

    /// Writes the file back, with its comments.
    pub fn save(mut self) -> Result<()> {
        self.set("version", VERSION);
        self.path
            .parent()
            .map_or(Ok(()), files::create_private_folder)
            .map_err(|cause| files::cannot_write(&self.path, cause))?;
        files::replace(
            &self.path,
            self.document.to_string().as_bytes(),
            Access::Ordinary,
        )
    }
}

/// Replaces a value, keeping its comment.
fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn position(list: &Array, text: &str) -> Option<usize> {
    let is_text = |item: &Value| {
        item.as_str()
            .is_some_and(|own| own.eq_ignore_ascii_case(text))
    };
    list.iter().position(is_text)
}

fn number(item: &Item) -> Option<f64> {
    item.as_float()
        .or(item.as_integer().map(|integer| integer as f64))
}
