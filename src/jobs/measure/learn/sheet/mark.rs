//! The `_mark` cell: how a row came to be labelled, and a hash of the answer that jev wrote.
//!
//! With the hash, a person's edit of that answer can be told from an answer that is merely old.

use super::categories::key;
use crate::base::hash::{fingerprint, hex};
use crate::jobs::measure::learn::task::Role;
use std::collections::{BTreeSet, HashSet};
use std::fmt;

const VERSION: &str = "v1";
pub const SUSPECT: &str = "suspect";

type Hashes = BTreeSet<String>;

/// It is written as in `v1 check 3fa9c1`.
#[derive(Clone, Default)]
pub struct Mark {
    pub role: Role,
    /// Whether the person's label looks wrong.
    pub is_suspect: bool,
    /// One for each category or tag of the answer.
    written: Hashes,
}

fn hashes(names: &[String]) -> Hashes {
    names
        .iter()
        .map(|name| hex(&fingerprint([key(name).as_str()])[..3]))
        .collect()
}

impl Mark {
    pub fn new(role: Role, answer: &[String]) -> Self {
        Self {
            role,
            is_suspect: false,
            written: hashes(answer),
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut mark = Self::default();
        for word in text.strip_prefix(VERSION)?.split_whitespace() {
            match word {
                "check" => mark.role = Role::Check,
                "picked" => mark.role = Role::Picked,
                SUSPECT => mark.is_suspect = true,
                hash if hash.len() == 6 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                    mark.written.insert(hash.to_owned());
                }
                _ => return None,
            }
        }
        Some(mark)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let role = match self.role {
            Role::Check => Some("check"),
            Role::Picked => Some("picked"),
            Role::Fair => None,
        };
        let words = [Some(VERSION), role, self.is_suspect.then_some(SUSPECT)]
            .into_iter()
            .flatten();
        f.write_str(
            &words
                .chain(self.written.iter().map(String::as_str))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

/// Finds the categories that were renamed, as with Replace All: no label has the old name, and its rows have a new one.
#[derive(Default)]
pub struct Renames {
    in_use: HashSet<String>,
    /// The old and new hash of each changed label.
    changes: HashSet<(String, String)>,
}

impl Renames {
    /// Records a label. `given` is the row's mark, if it was labelled last run.
    pub fn see(&mut self, label: &[String], given: Option<&Mark>) {
        let now = hashes(label);
        for old in given.iter().flat_map(|mark| mark.written.difference(&now)) {
            self.changes
                .extend(now.iter().map(|new| (old.clone(), new.clone())));
        }
        self.in_use.extend(now);
    }

    /// Whether `answer` is what jev wrote, renames aside.
    pub fn is_unchanged(&self, mark: &Mark, answer: &[String]) -> bool {
        let now = hashes(answer);
        let became = |old: &String, new: &String| {
            !self.in_use.contains(old) && self.changes.contains(&(old.clone(), new.clone()))
        };
        let (written, is_new) = (&mark.written, |new: &&String| !mark.written.contains(*new));
        written
            .difference(&now)
            .all(|old| now.iter().any(|new| became(old, new)))
            && now
                .iter()
                .filter(is_new)
                .all(|new| written.iter().any(|old| became(old, new)))
    }
}
