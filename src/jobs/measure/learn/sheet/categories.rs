//! The categories in a column, as people type them: `Billing`, `billing` and `billing ` are one.

use crate::base::words;
use crate::jobs::measure::labels::split_tags;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// Normalises a category's spelling.
pub fn key(label: &str) -> String {
    let words: Vec<_> = label.split_whitespace().collect();
    let key: String = words.join(" ").to_lowercase().nfc().collect();
    // pandas writes 3 as 3.0 in a column with gaps.
    match key.strip_suffix(".0") {
        Some(whole) if whole.parse::<i64>().is_ok() => whole.to_owned(),
        _ => key,
    }
}

/// Sorted by key, so that row order does not matter.
pub struct Categories {
    keys: Vec<String>,
    /// The commonest spelling of each.
    pub names: Vec<String>,
    counts: Vec<usize>,
}

impl Categories {
    pub fn of<'a>(labels: impl Iterator<Item = &'a str>) -> Self {
        let mut spellings: BTreeMap<String, BTreeMap<&str, usize>> = BTreeMap::new();
        for label in labels {
            let counts = spellings.entry(key(label)).or_default();
            *counts.entry(label).or_default() += 1;
        }
        let commonest = |counts: &BTreeMap<&str, usize>| {
            let (name, _) = counts.iter().min_by_key(|(_, count)| Reverse(**count))?;
            Some((*name).to_owned())
        };
        let total = |counts: &BTreeMap<&str, usize>| counts.values().sum();
        Self {
            names: spellings.values().filter_map(commonest).collect(),
            counts: spellings.values().map(total).collect(),
            keys: spellings.into_keys().collect(),
        }
    }

    pub fn class(&self, label: &str) -> Option<usize> {
        self.keys.binary_search(&key(label)).ok()
    }

    /// Finds a label that joins other labels, or reorders another's parts.
    pub fn joined(&self) -> Option<&str> {
        let mut seen = std::collections::HashSet::new();
        let mut is_joined = |name: &str| {
            let mut parts: Vec<_> = split_tags(name).into_iter().map(key).collect();
            parts.sort();
            parts.len() > 1
                && (parts.iter().all(|part| self.class(part).is_some()) || !seen.insert(parts))
        };
        self.names
            .iter()
            .map(String::as_str)
            .find(|name| is_joined(name))
    }

    /// Warns of likely typos. `listed` is how many of each category's labels come from a codebook.
    pub fn notes(&self, listed: usize) -> Vec<String> {
        let mut notes = Vec::new();
        let counted = |class: usize| {
            let name = words::clip(&self.names[class], 60);
            format!(
                "`{name}` ({})",
                words::count(self.counts[class].saturating_sub(listed).max(1), "row")
            )
        };
        let alike = self.keys.iter().enumerate().filter_map(|(class, key)| {
            let other = self.keys[..class]
                .iter()
                .position(|other| are_alike(other, key))?;
            Some(format!("{} and {}", counted(other), counted(class)))
        });
        let alike: Vec<_> = alike.collect();
        if !alike.is_empty() {
            notes.push(format!(
                "{} are learned as two categories; spell them alike if they are one",
                alike.join("; ")
            ));
        }
        let pairs = self.names.iter().zip(&self.counts);
        let lonely: Vec<_> = pairs.filter(|(_, count)| **count == 1 + listed).collect();
        if !lonely.is_empty() {
            let names = words::list(lonely.iter().map(|(name, _)| name));
            notes.push(format!(
                "only one row is labelled {names}; label a few more"
            ));
        }
        notes
    }
}

/// Whether two keys differ only by punctuation, a plural or a typo. `level 1` and `level 2` do not.
pub fn are_alike(left: &str, right: &str) -> bool {
    let only = |text: &str, keep: fn(char) -> bool| -> String {
        text.chars().filter(|c| keep(*c)).take(64).collect()
    };
    if only(left, char::is_numeric) != only(right, char::is_numeric) {
        return false;
    }
    let [left, right] = [left, right].map(|key| only(key, char::is_alphabetic));
    let allowed = match left.chars().count().min(right.chars().count()) {
        0..=2 => return false,
        3 | 4 => usize::from(left.len() != right.len()),
        _ => 1,
    };
    strsim::osa_distance(&left, &right) <= allowed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_alike_and_neighbouring_names_are_not() {
        let slips = [("billing", "biling"), ("bug", "bugs"), ("log-in", "log in")];
        assert!(slips.iter().all(|(left, right)| are_alike(left, right)));
        let distinct = [
            ("level 1", "level 2"),
            ("a", "b"),
            ("+", "-"),
            ("mail", "fail"),
        ];
        assert!(!distinct.iter().any(|(left, right)| are_alike(left, right)));
    }
}
