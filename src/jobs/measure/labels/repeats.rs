//! Texts that are labelled more than once.
//!
//! A repeat is no new evidence: forty copies of one right answer say as much as one. So whatever states a
//! confidence counts each text once, under the label that it has most often.

use crate::base::hash::TextKey;
use crate::base::words;
use std::collections::{BTreeMap, HashMap};

/// The most conflicts that a note spells out.
const CONFLICTS_SHOWN: usize = 3;

/// One labelled record.
#[derive(Clone, Copy)]
pub struct LabelledRecord {
    pub key: TextKey,
    pub class: usize,
    pub line: u64,
}

/// One text, with every record that holds it.
pub struct Distinct {
    /// For each class that it was given, the positions of those records.
    by_class: BTreeMap<usize, Vec<usize>>,
}

impl Distinct {
    /// The first record of each class that it was given most often. There are several only in a tie.
    pub fn commonest(&self) -> Vec<usize> {
        let most = self.by_class.values().map(Vec::len).max().unwrap_or(0);
        self.by_class
            .values()
            .filter(|positions| positions.len() == most)
            .map(|positions| positions[0])
            .collect()
    }

    fn is_conflict(&self) -> bool {
        self.by_class.len() > 1
    }
}

/// The distinct texts, in the order of their first record.
pub fn distinct(records: &[LabelledRecord]) -> Vec<Distinct> {
    let mut texts = Vec::new();
    let mut places = HashMap::new();
    for (position, labelled_record) in records.iter().enumerate() {
        let place = *places.entry(labelled_record.key).or_insert(texts.len());
        if place == texts.len() {
            let by_class = BTreeMap::new();
            texts.push(Distinct { by_class });
        }
        let positions = texts[place]
            .by_class
            .entry(labelled_record.class)
            .or_default();
        positions.push(position);
    }
    texts
}

/// What a person should know about the repeats, if there are any.
pub fn note(records: &[LabelledRecord], texts: &[Distinct], classes: &[String]) -> Option<String> {
    if texts.len() == records.len() {
        return None;
    }
    let counts = format!(
        "{} hold only {}, and each text counts once",
        words::count(records.len(), "labelled record"),
        words::count(texts.len(), "distinct text"),
    );
    let conflicts: Vec<_> = texts.iter().filter(|text| text.is_conflict()).collect();
    if conflicts.is_empty() {
        return Some(counts);
    }
    let shown: Vec<_> = conflicts
        .iter()
        .take(CONFLICTS_SHOWN)
        .map(|text| describe_conflict(text, records, classes))
        .collect();
    Some(format!(
        "{counts}; {} conflicting labels, of which the commonest counts: {}",
        match conflicts.len() {
            1 => "1 text has".to_owned(),
            many => format!("{many} texts have"),
        },
        shown.join("; "),
    ))
}

/// As in "`no` on line 9 but `yes` on line 2".
fn describe_conflict(text: &Distinct, records: &[LabelledRecord], classes: &[String]) -> String {
    let sides: Vec<_> = text
        .by_class
        .iter()
        .map(|(class, positions)| {
            let name = words::clip(&classes[*class], 40);
            format!("`{name}` on line {}", records[positions[0]].line)
        })
        .collect();
    sides.join(" but ")
}
