//! Finds a table's header among its first rows, and gives every column a name of its own.

use crate::base::error::{Error, Result};
use crate::data::records::formula::Guard;
use crate::data::records::{SEARCH_ROWS, Wanted, fields};
use std::collections::{HashMap, HashSet};

/// A row that could be the header. `T` is the reader's state at that row.
pub(in crate::data::records) struct Candidate<T> {
    pub headings: Vec<String>,
    pub line: u64,
    pub place: T,
    /// How many of the needed names it lacks.
    pub missing: usize,
    /// How many rows with something in them are above it.
    pub rows_above: usize,
}

impl<T> Candidate<T> {
    pub fn new(mut headings: Vec<String>, line: u64, place: T, wanted: &Wanted) -> Self {
        if Guard::of_header(&headings).is_some() {
            for heading in &mut headings {
                *heading = Guard::Strict.remove(heading).unwrap_or(heading).to_owned();
            }
        }
        let mut missing = wanted.lacks_among(&headings).len();
        if missing > 0 && may_need_made_names(wanted) {
            missing = wanted.lacks_among(&unique_names(&headings)).len();
        }
        Self {
            headings,
            line,
            place,
            missing,
            rows_above: 0,
        }
    }

    fn is_wide(&self) -> bool {
        let mut named = self.headings.iter().filter(|heading| !heading.is_empty());
        named.nth(1).is_some()
    }

    fn is_better_than(&self, other: &Self) -> bool {
        self.missing < other.missing
            || (self.missing == other.missing && self.is_wide() && !other.is_wide())
    }
}

/// Whether a needed name could be one like `Comment_2`, which [`unique_names`] makes.
fn may_need_made_names(wanted: &Wanted) -> bool {
    let mut parts = wanted.needed.iter().flat_map(|name| name.split(','));
    parts.any(|part| part.contains('_') && part.ends_with(|c: char| c.is_ascii_digit()))
}

/// Finds the header: the first row with all the needed names. It takes one row at a time, to wait on a pipe no longer
/// than needed.
pub(in crate::data::records) struct Search<T> {
    pub best: Option<Candidate<T>>,
    rows: usize,
    is_after_gap: bool,
    is_over: bool,
}

impl<T> Search<T> {
    pub fn new() -> Self {
        Self {
            best: None,
            rows: 0,
            is_after_gap: false,
            is_over: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over || self.rows >= SEARCH_ROWS
    }

    /// Tells it that there was an empty row.
    pub fn pass_gap(&mut self) {
        self.is_after_gap = true;
    }

    pub fn offer(&mut self, mut row: Candidate<T>, input: &str) -> Result<()> {
        if row.headings.iter().all(String::is_empty) {
            self.pass_gap();
            return Ok(());
        }
        row.rows_above = self.rows;
        self.rows += 1;
        let is_after_gap = std::mem::take(&mut self.is_after_gap);
        // A lone name may be a title that happens to match, so the next row is tried too.
        let was_found = self.best.as_ref().is_some_and(|best| best.missing == 0);
        match &self.best {
            Some(best) if !row.is_better_than(best) => {}
            Some(lone) if was_found && lone.headings.len() == 1 && !is_after_gap => {
                let line = row.line;
                return Err(Error::input(format!(
                    "{input}: line {line} and the line above it could each be the header"
                ))
                .hint("if the upper one is a title, remove it; if it is the header, put the lower one in quotes"));
            }
            _ => self.best = Some(row),
        }
        let best = self.best.as_ref();
        self.is_over = was_found || best.is_some_and(|best| best.missing == 0 && best.is_wide());
        Ok(())
    }
}

/// The name of the column at `index`, which has no heading.
pub(super) fn blank_name(index: usize) -> String {
    format!("column_{}", index + 1)
}

/// A blank heading becomes `column_3`, and a repeat of `Labels` becomes `Labels_2`.
pub(super) fn unique_names(headings: &[String]) -> Vec<String> {
    let written: HashSet<&str> = headings.iter().map(String::as_str).collect();
    let mut given = HashSet::new();
    let mut next_number: HashMap<String, usize> = HashMap::new();
    let mut names = Vec::with_capacity(headings.len());
    for (index, heading) in headings.iter().enumerate() {
        let base = match heading.as_str() {
            "" => blank_name(index),
            _ => heading.clone(),
        };
        let mut name = base.clone();
        while given.contains(&name) || (name != *heading && written.contains(name.as_str())) {
            let number = next_number.entry(base.clone()).or_insert(1);
            *number += 1;
            name = format!("{base}_{number}");
        }
        given.insert(name.clone());
        names.push(name);
    }
    names
}

/// Refuses a needed name that could mean either of two columns.
pub(super) fn check_repeats(
    headings: &[String],
    names: &[String],
    wanted: &Wanted,
    input: &str,
) -> Result<()> {
    for needed in &wanted.needed {
        let columns = headings.iter().zip(names);
        let repeats: Vec<_> = columns
            .filter(|(heading, _)| fields::same_name(heading, needed))
            .map(|(_, name)| name.as_str())
            .collect();
        if let [_, second, ..] = repeats[..] {
            let all = wanted.flag_for(needed, &repeats.join(","));
            let message = format!("{input} has two columns named `{needed}`");
            let hint = format!("rename `{second}`, or read them together with {all}");
            return Err(Error::input(message).hint(hint));
        }
    }
    Ok(())
}
