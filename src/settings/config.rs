//! The user's config file.

use crate::error::{Error, Place, Result};
use crate::files::{self, Access};
use crate::words;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, Value};

const VERSION: i64 = 1;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number,
    Switch,
}

const KEYS: [(&str, Kind); 19] = [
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
    ("long_context", Kind::Switch),
];

#[derive(Debug)]
pub struct Config {
    path: PathBuf,
    document: DocumentMut,
}

impl Config {
    /// Messages never quote the file, in case a key was pasted into it.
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
            let (fits, expected) = match KEYS.iter().find(|(known, _)| *known == key) {
                Some((_, Kind::Text)) => (item.is_str(), "text in quotes"),
                Some((_, Kind::Number)) => (number(item).is_some(), "a number"),
                Some((_, Kind::Switch)) => (item.is_bool(), "true or false"),
                None => {
                    let line = text
                        .lines()
                        .position(|line| line.contains(key))
                        .unwrap_or(0)
                        + 1;
                    return Err(invalid(format!("has an unknown key at line {line}"))
                        .hint(words::suggest(key, KEYS.map(|(known, _)| known))));
                }
            };
            if !fits {
                return Err(invalid(format!("must give `{key}` as {expected}")));
            }
        }
        Ok(Self {
            path: path.to_owned(),
            document,
        })
    }

    /// A value as it would be typed in a flag.
    pub fn get(&self, key: &str) -> Option<String> {
        let item = self.document.get(key)?;
        item.as_str()
            .map(str::to_owned)
            .or(number(item).map(|number| number.to_string()))
            .or(item.as_bool().map(|switch| switch.to_string()))
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.document[key] = toml_edit::value(value);
    }

    pub fn remove(&mut self, key: &str) {
        self.document.remove(key);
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

fn number(item: &Item) -> Option<f64> {
    item.as_float()
        .or(item.as_integer().map(|integer| integer as f64))
}
