//! A log's patterns and their counts. Records are parsed in a [`batch`], and the miner merges their forms.

pub mod batch;
pub mod read;
pub mod since;
pub mod tally;

use super::pile::{Entry, Pattern, Pile};
use crate::data::log::{Miner, is_code_key, without_holes};
use batch::Batch;
use since::Comparison;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use tally::{Counts, Side, Tally};

const CHART_COLUMNS: usize = 12;
/// Except for outcomes such as `status`, a field with more values is hidden.
const FEW_VALUES: usize = 5;

#[derive(Default)]
pub struct Log {
    miner: Miner,
    /// Keyed by the pattern id at the time of reading.
    tallies: BTreeMap<usize, Tally>,
    batches: usize,
    /// The last time that was read, which gives a day or a year to a time that has none.
    previous_second: Option<i64>,
    /// For each side, the first and last second of each file.
    spans: [HashMap<Arc<str>, (i64, i64)>; 2],
    pub records: [usize; 2],
}

impl Log {
    /// Adds a batch. Returns each record's index into [`Pile::positions`], or `None` for `Side::Earlier`.
    pub fn add(&mut self, batch: Batch) -> Vec<Option<u32>> {
        self.batches += 1;
        let mut numbers = Vec::new();
        for (form, side, mut counts) in batch.forms {
            let id = self.miner.add_form(&form);
            numbers.push(u32::try_from(id).ok().filter(|_| side == Side::Now));
            self.records[side as usize] += counts.records;
            for (name, word) in self.miner.words_lost(&form, id) {
                counts.add_value(name, word, counts.records);
            }
            if let Some(example) = &mut counts.first {
                example.batch = self.batches;
                for (seconds, _) in counts.times.first.iter().chain(&counts.times.last) {
                    let span = self.spans[side as usize]
                        .entry(example.origin.file.clone())
                        .or_insert((*seconds, *seconds));
                    *span = (span.0.min(*seconds), span.1.max(*seconds));
                }
            }
            let tally = self.tallies.entry(id).or_default();
            if side == Side::Now {
                &mut tally.now
            } else {
                &mut tally.earlier
            }
            .absorb(counts);
        }
        batch
            .positions
            .iter()
            .map(|position| numbers[*position as usize])
            .collect()
    }

    pub fn span(&self, side: Side) -> Option<(i64, i64)> {
        self.spans[side as usize]
            .values()
            .copied()
            .reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)))
    }

    /// The total seconds covered by this side's files.
    fn length(&self, side: Side) -> i64 {
        let mut spans: Vec<_> = self.spans[side as usize].values().collect();
        spans.sort();
        let (mut length, mut covered_until) = (0, i64::MIN);
        for (start, end) in spans {
            length += (end + 1 - covered_until.max(*start)).max(0);
            covered_until = covered_until.max(end + 1);
        }
        length
    }

    pub fn finish(mut self, is_compared: bool) -> Pile {
        self.miner.learn();
        let ids = self.tallies.last_key_value().map_or(0, |(id, _)| id + 1);
        let mut merged = BTreeMap::<usize, Tally>::new();
        for (id, mut tally) in std::mem::take(&mut self.tallies) {
            let root = self.miner.root(id);
            for (name, word) in self.miner.words_lost(self.miner.form(id), root) {
                for counts in [&mut tally.now, &mut tally.earlier]
                    .into_iter()
                    .filter(|counts| counts.records > 0)
                {
                    counts.add_value(name, word, counts.records);
                }
            }
            let whole = merged.entry(root).or_default();
            whole.now.absorb(tally.now);
            whole.earlier.absorb(tally.earlier);
        }
        let graded: Vec<_> = merged
            .iter()
            .map(|(id, tally)| (tally, self.miner.severity(*id)))
            .collect();
        let spans = self
            .span(Side::Now)
            .zip(self.span(Side::Earlier))
            .map(Into::into);
        let comparison = Comparison::of(
            &graded,
            [Side::Now, Side::Earlier].map(|side| self.length(side)),
            spans,
        );
        let mut found: Vec<_> = merged
            .iter()
            .filter_map(|(id, tally)| {
                Some((
                    tally.now.first.as_ref().or(tally.earlier.first.as_ref())?,
                    *id,
                    tally,
                ))
            })
            .collect();
        found.sort_by_key(|(example, ..)| (example.batch, example.origin.line));
        let (mut entries, mut position_of) = (Vec::new(), HashMap::new());
        for (example, id, tally) in found {
            let (times, severity) = (&tally.now.times, self.miner.severity(id));
            let is_rarity = is_compared && comparison.is_rarity(tally, severity);
            let pattern = Pattern {
                text: self.miner.text(id),
                is_exact: self.miner.form(id).is_exact,
                severity,
                first_time: times.first.as_ref().map(|(_, text)| text.clone()),
                last_time: times.last.as_ref().map(|(_, text)| text.clone()),
                chart: self
                    .span(Side::Now)
                    .filter(|(start, end)| start < end)
                    .map(|span| times.spread(span, CHART_COLUMNS))
                    .unwrap_or_default(),
                cause: example.cause.clone(),
                values: few_values(&tally.now),
                earlier: tally.earlier.records,
                changes: if is_compared && !is_rarity {
                    comparison.changes(tally)
                } else {
                    Vec::new()
                },
                is_rarity,
            };
            position_of.insert(id, entries.len());
            let gist = without_holes(&pattern.text).replace("5xx", "error");
            entries.push(Entry {
                text: example.text.clone(),
                gist,
                origin: example.origin.clone(),
                count: tally.now.records,
                pattern: Some(pattern),
            });
        }
        Pile {
            entries,
            positions: (0..ids)
                .map(|id| position_of.get(&self.miner.root(id)).copied())
                .collect(),
        }
    }
}

/// The fields whose values repeat, outcomes first, each with its commonest value first.
fn few_values(counts: &Counts) -> Vec<(String, Vec<(String, usize)>)> {
    let mut places = Vec::new();
    for place in &counts.places {
        let Some(mut values) = place.values.clone() else {
            continue;
        };
        if is_code_key(&place.name)
            || (2..=FEW_VALUES).contains(&values.len()) && 3 * values.len() <= counts.records
        {
            values.sort_by(|left, right| (right.1, &left.0).cmp(&(left.1, &right.0)));
            places.push((place.name.clone(), values));
        }
    }
    places.sort_by(|left, right| {
        (!is_code_key(&left.0), &left.0).cmp(&(!is_code_key(&right.0), &right.0))
    });
    places
}
