//! What has changed in a pattern since an earlier log.

use super::FEW_VALUES;
use super::tally::{Counts, STEPS_PER_DOUBLING, Tally};
use crate::data::log::{Severity, is_code_key};
use serde::Serialize;

const TIMES_AS_FREQUENT: f64 = 3.0;
/// Counts vary by chance, by about their square root.
const DEVIATIONS: f64 = 3.0;
/// The fewest records that give a baseline.
const ENOUGH: usize = 10;
/// The earlier log is split into this many parts to judge steadiness.
const PARTS: usize = 8;
/// A pattern is steady if the parts it occurs in hold this share of the other records.
const STEADY_SHARE: f64 = 0.9;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    New,
    Grew {
        times: f64,
    },
    /// A field's value is new, or much more frequent.
    NewValue {
        place: String,
        value: String,
        count: usize,
    },
    Slower {
        times: f64,
    },
    Stopped,
}

/// How the two logs compare as wholes.
pub struct Comparison {
    /// How much longer this log is than the earlier one.
    scale: f64,
    /// The first and last second of each, if both have times.
    spans: Option<[(i64, i64); 2]>,
    /// Whether the earlier log has one-off patterns, so that a few new ones are to be expected.
    has_rarities: bool,
    /// How many records each part of the earlier log has.
    activity: Vec<f64>,
}

impl Comparison {
    /// `lengths` are in seconds, without the gaps between files.
    pub fn of(
        tallies: &[(&Tally, Option<Severity>)],
        lengths: [i64; 2],
        spans: Option<[(i64, i64); 2]>,
    ) -> Self {
        let is_timed = lengths.iter().all(|length| *length > 1);
        let spans = spans.filter(|_| is_timed);
        let mut activity = vec![0.0; PARTS];
        for (tally, _) in tallies {
            let parts = earlier_parts(tally, spans);
            activity
                .iter_mut()
                .zip(parts)
                .for_each(|(sum, count)| *sum += count);
        }
        Self {
            activity,
            scale: if is_timed {
                lengths[0] as f64 / lengths[1] as f64
            } else {
                usual_growth(tallies)
            },
            spans,
            has_rarities: tallies
                .iter()
                .filter(|(tally, _)| tally.earlier.records == 1)
                .count()
                > 2,
        }
    }

    /// Whether a new pattern is too rare and too mild to report.
    pub fn is_rarity(&self, tally: &Tally, severity: Option<Severity>) -> bool {
        let is_chance =
            (self.scale / (1.0 + self.scale)).powi(tally.now.records.min(1000) as i32) > 0.05;
        tally.earlier.records == 0
            && self.has_rarities
            && is_chance
            && severity < Some(Severity::Warning)
    }

    pub fn changes(&self, tally: &Tally) -> Vec<Change> {
        let Tally { now, earlier } = tally;
        if earlier.records == 0 {
            return vec![Change::New];
        }
        let parts = earlier_parts(tally, self.spans);
        let mut changes = Vec::new();
        if has_grown(now.records, earlier.records, self.scale, dispersion(&parts)) {
            changes.push(Change::Grew {
                times: rounded(now.records as f64 / (earlier.records as f64 * self.scale)),
            });
        }
        changes.extend(new_values(tally));
        changes.extend(slowdown(now, earlier).map(|times| Change::Slower {
            times: rounded(times),
        }));
        changes.extend(self.has_stopped(tally, &parts).then_some(Change::Stopped));
        changes
    }

    /// Whether the pattern was steady in the earlier log, and has been absent too long at the end of this one.
    fn has_stopped(&self, Tally { now, earlier }: &Tally, parts: &[f64]) -> bool {
        let silent_share = match (self.spans, &now.times.last) {
            (Some([(start, end), _]), Some((last, _))) => {
                (end - last) as f64 / (end - start + 1) as f64
            }
            _ => f64::from(now.records == 0),
        };
        // A log has quiet hours, so a pattern is steady if it came whenever the others did.
        let others = || {
            self.activity
                .iter()
                .zip(parts)
                .map(|(all, own)| (all - own, *own))
        };
        let beside_it: f64 = others()
            .filter(|(_, own)| *own > 0.0)
            .map(|(others, _)| others)
            .sum();
        let is_steady = beside_it >= STEADY_SHARE * others().map(|(others, _)| others).sum::<f64>();
        let missed = earlier.records as f64 * self.scale * silent_share;
        let enough_missed = match (parts, now.records) {
            ([], _) => 20.0,
            (_, 0) => 8.0,
            // A bursty pattern may just be between bursts.
            _ => 8.0 * dispersion(parts),
        };
        is_steady && earlier.records >= ENOUGH && silent_share > 0.25 && missed >= enough_missed
    }
}

fn earlier_parts(tally: &Tally, spans: Option<[(i64, i64); 2]>) -> Vec<f64> {
    spans.map_or_else(Vec::new, |[_, span]| {
        tally.earlier.times.spread(span, PARTS)
    })
}

fn rounded(times: f64) -> f64 {
    (times * 10.0).round() / 10.0
}

/// The ratio of variance to mean, at least 1. It is high for a pattern that comes in bursts.
fn dispersion(parts: &[f64]) -> f64 {
    let mean = parts.iter().sum::<f64>() / parts.len() as f64;
    (parts
        .iter()
        .map(|count| (count - mean).powi(2))
        .sum::<f64>()
        / (mean * parts.len() as f64))
        .max(1.0)
}

fn has_grown(now: usize, earlier: usize, scale: f64, dispersion: f64) -> bool {
    let expected = earlier as f64 * scale;
    let chance = DEVIATIONS * (dispersion * (earlier as f64 + 1.0) * scale * (1.0 + scale)).sqrt();
    now as f64 >= (TIMES_AS_FREQUENT * expected).max(expected + chance)
}

/// Finds new or more frequent values of statuses, error names and small codes. Ids and hosts change in any log.
fn new_values(Tally { now, earlier }: &Tally) -> Vec<Change> {
    let mut changes = Vec::new();
    for place in &now.places {
        let before = earlier
            .places
            .iter()
            .find(|own| own.name == place.name)
            .and_then(|own| own.values.as_ref());
        let (Some(values), Some(before)) = (&place.values, before) else {
            continue;
        };
        let total =
            |values: &[(String, usize)]| values.iter().map(|(_, count)| count).sum::<usize>();
        let is_name = |value: &str| {
            value.starts_with(|c: char| c.is_ascii_uppercase())
                && value.bytes().filter(u8::is_ascii_uppercase).count() > 1
        };
        let is_code = |value: &str| value.len() <= 4 && value.parse::<i16>().is_ok();
        let is_few = before.len() <= FEW_VALUES && values.len() <= FEW_VALUES + 1;
        let is_result = is_code_key(&place.name)
            || before
                .iter()
                .all(|(value, _)| is_name(value) || is_few && is_code(value));
        let is_settled =
            total(before) >= ENOUGH && before.iter().filter(|(_, count)| *count == 1).count() < 2;
        for (value, count) in values.iter().filter(|_| is_result && is_settled) {
            let earlier = before
                .iter()
                .find(|(known, _)| known == value)
                .map_or(0, |(_, count)| *count);
            let scale = total(values) as f64 / total(before) as f64;
            if earlier == 0 && *count as f64 > 2.0 * scale || has_grown(*count, earlier, scale, 1.0)
            {
                changes.push(Change::NewValue {
                    place: place.name.clone(),
                    value: value.clone(),
                    count: *count,
                });
            }
        }
    }
    changes
}

/// The growth factor of the median duration, or else of the 90th percentile, if it is large.
fn slowdown(now: &Counts, earlier: &Counts) -> Option<f64> {
    let quantile = |counts: &Counts, share: f64| {
        let mut steps = counts.durations.clone();
        steps.sort_unstable();
        let total = steps.iter().map(|(_, count)| *count as f64).sum::<f64>();
        let mut left = total * share;
        let (step, _) = steps
            .iter()
            .filter(|_| total * (1.0 - share) >= ENOUGH as f64)
            .find(|(_, count)| {
                left -= *count as f64;
                left <= 0.0
            })?;
        Some(f64::from(*step))
    };
    let ratio = |share| {
        Some(((quantile(now, share)? - quantile(earlier, share)?) / STEPS_PER_DOUBLING).exp2())
    };
    ratio(0.5)
        .filter(|times| *times >= 2.5)
        .or_else(|| ratio(0.9).filter(|times| *times >= 4.0))
}

/// The size ratio of logs with no times: the median pattern's growth. Warnings are left out, as they may be the flood.
fn usual_growth(tallies: &[(&Tally, Option<Severity>)]) -> f64 {
    let ordinary = tallies.iter().filter(|(tally, severity)| {
        *severity < Some(Severity::Warning) && tally.earlier.records.min(tally.now.records) > 0
    });
    let mut ratios: Vec<_> = ordinary
        .map(|(tally, _)| tally.now.records as f64 / tally.earlier.records as f64)
        .collect();
    ratios.sort_by(f64::total_cmp);
    ratios
        .get(ratios.len().saturating_sub(1) / 2)
        .copied()
        .unwrap_or(1.0)
}
