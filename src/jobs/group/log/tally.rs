//! Counts for one pattern, in the current log and in the earlier one.

use crate::data::log::{is_code_key, milliseconds};
use crate::data::records::Origin;

/// A field with more values than this is free data, and its values are dropped.
const MOST_VALUES: usize = 24;
const MOST_PLACES: usize = 100;
const LONGEST_VALUE: usize = 40;
const MOST_BUCKETS: i64 = 128;
/// Durations are counted in steps of a quarter of a doubling.
pub const STEPS_PER_DOUBLING: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Now,
    Earlier,
}

#[derive(Default)]
pub struct Tally {
    pub now: Counts,
    pub earlier: Counts,
}

#[derive(Default)]
pub struct Counts {
    pub records: usize,
    pub first: Option<Example>,
    pub times: Timeline,
    pub places: Vec<Place>,
    /// A histogram of durations, by step.
    pub durations: Vec<(i16, usize)>,
}

pub struct Example {
    /// Its batch number. Examples sort by batch, then line.
    pub batch: usize,
    pub origin: Origin,
    pub text: String,
    pub cause: Option<String>,
}

/// A field, or a value in the message named after the word before it.
pub struct Place {
    pub name: String,
    /// `None` once there are too many.
    pub values: Option<Vec<(String, usize)>>,
}

#[derive(Default)]
pub struct Timeline {
    /// Each in seconds, and as it is written.
    pub first: Option<(i64, String)>,
    pub last: Option<(i64, String)>,
    /// Each bucket is `2^shift` seconds long.
    shift: u32,
    buckets: Vec<(i64, usize)>,
}

/// For short texts, which are compared faster in place than by a call to `memcmp`.
fn is_same(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(a, b)| a == b)
}

fn count_in<K: PartialEq>(counts: &mut Vec<(K, usize)>, key: K, count: usize) {
    match counts.iter_mut().rfind(|(known, _)| *known == key) {
        Some((_, total)) => *total += count,
        None => counts.push((key, count)),
    }
}

impl Timeline {
    pub fn add(&mut self, seconds: i64, text: &str) {
        self.reach(seconds, text);
        count_in(&mut self.buckets, seconds >> self.shift, 1);
    }

    fn reach(&mut self, seconds: i64, text: &str) {
        let first = self.first.get_or_insert_with(|| (seconds, text.to_owned()));
        if seconds < first.0 {
            *first = (seconds, text.to_owned());
        }
        let last = self.last.get_or_insert_default();
        if seconds >= last.0 || last.1.is_empty() {
            last.0 = seconds;
            text.clone_into(&mut last.1);
        }
        while (last.0 - first.0) >> self.shift >= MOST_BUCKETS {
            self.shift += 1;
            for (bucket, count) in std::mem::take(&mut self.buckets) {
                count_in(&mut self.buckets, bucket >> 1, count);
            }
        }
    }

    fn absorb(&mut self, other: &Self) {
        for (seconds, text) in other.first.iter().chain(&other.last) {
            self.reach(*seconds, text);
        }
        for (bucket, count) in &other.buckets {
            count_in(
                &mut self.buckets,
                bucket << other.shift >> self.shift,
                *count,
            );
        }
    }

    /// How many records fall in each of `parts` equal parts of a span.
    pub fn spread(&self, (start, end): (i64, i64), parts: usize) -> Vec<f64> {
        let mut counts = vec![0.0; parts];
        for (bucket, count) in &self.buckets {
            let middle = ((bucket << self.shift) + (1 << self.shift) / 2).clamp(start, end);
            counts[((middle - start) * parts as i64 / (end - start + 1)) as usize] += *count as f64;
        }
        counts
    }
}

impl Counts {
    pub fn add_value(&mut self, name: &str, value: &str, count: usize) {
        let Some(Place { values, .. }) = self.place(name) else {
            return;
        };
        let Some(known) = values else { return };
        match known.iter().position(|(own, _)| is_same(own, value)) {
            Some(position) => known[position].1 += count,
            None if known.len() < MOST_VALUES && value.len() <= LONGEST_VALUE => {
                known.push((value.to_owned(), count))
            }
            None => *values = None,
        }
    }

    fn place(&mut self, name: &str) -> Option<&mut Place> {
        let position = self
            .places
            .iter()
            .position(|place| is_same(&place.name, name));
        if position.is_none()
            && !name.is_empty()
            && (self.places.len() < MOST_PLACES
                || is_code_key(name) && self.places.len() < 2 * MOST_PLACES)
        {
            self.places.push(Place {
                name: name.to_owned(),
                values: Some(Vec::new()),
            });
            return self.places.last_mut();
        }
        self.places.get_mut(position?)
    }

    /// Counts the value and returns true if it is a duration. Only ratios matter, so a known name needs no unit.
    pub fn add_duration(&mut self, name: &str, value: &str) -> bool {
        let is_named_so = || {
            let mut words = name.as_bytes().split(|byte| matches!(byte, b'_' | b'.'));
            let is_time = matches!(name.as_bytes(), [.., b'_', b't', b'i', b'm', b'e']);
            is_time
                || words.any(|word| {
                    matches!(
                        word,
                        b"duration"
                            | b"latency"
                            | b"elapsed"
                            | b"took"
                            | b"ms"
                            | b"durationMs"
                            | b"responseTime"
                    )
                })
        };
        let Some(length) =
            milliseconds(value).or_else(|| is_named_so().then(|| value.parse().ok())?)
        else {
            return false;
        };
        count_in(
            &mut self.durations,
            (STEPS_PER_DOUBLING * f64::max(length, 1e-3).log2()).round() as i16,
            1,
        );
        true
    }

    pub fn absorb(&mut self, other: Self) {
        self.records += other.records;
        self.times.absorb(&other.times);
        self.first = self
            .first
            .take()
            .into_iter()
            .chain(other.first)
            .min_by_key(|example| (example.batch, example.origin.line));
        other
            .durations
            .into_iter()
            .for_each(|(step, count)| count_in(&mut self.durations, step, count));
        for Place { name, values } in other.places {
            match values {
                Some(values) => values
                    .iter()
                    .for_each(|(value, count)| self.add_value(&name, value, *count)),
                None => self
                    .place(&name)
                    .into_iter()
                    .for_each(|place| place.values = None),
            }
        }
    }
}
