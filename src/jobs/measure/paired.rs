//! Two ways of answering, on the same records. Only the records on which they differ say which is better.

use crate::base::statistics::{Z, binomial_tail};
use serde::Serialize;

const RISK: f64 = 0.05;
/// The standard errors for a test at `RISK` that finds a true difference four times in five.
const Z_WITH_POWER: f64 = Z + 0.8416;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    Better,
    Worse,
    TooClose,
}

/// The second way against the first.
#[derive(Debug, Serialize)]
pub struct Paired {
    pub verdict: Winner,
    /// Records that only the second got right.
    pub fixed: usize,
    /// Records that only the first got right.
    pub broken: usize,
    /// McNemar's exact test, two-sided.
    pub p_value: f64,
    /// The change in accuracy.
    pub difference: f64,
    /// At 95%, by the method of Agresti and Min.
    pub difference_interval: [f64; 2],
    /// If it is too close to tell: about how many more labels would show a difference of this size.
    pub more_labels: Option<usize>,
}

impl Paired {
    /// Each outcome says whether the first and the second were right.
    pub fn of(outcomes: impl Iterator<Item = [bool; 2]>) -> Self {
        let (mut records, mut fixed, mut broken) = (0, 0, 0);
        for outcome in outcomes {
            records += 1;
            fixed += usize::from(outcome == [false, true]);
            broken += usize::from(outcome == [true, false]);
        }
        let p_value = (2.0 * binomial_tail(fixed.max(broken), fixed + broken, 0.5)).min(1.0);
        let verdict = match (p_value < RISK, fixed > broken) {
            (false, _) => Winner::TooClose,
            (true, true) => Winner::Better,
            (true, false) => Winner::Worse,
        };
        let (gain, differing) = (fixed as f64 - broken as f64, (fixed + broken) as f64);
        // Half a record is added to each of the four outcomes.
        let padded = records as f64 + 2.0;
        let margin = Z * (differing + 1.0 - gain * gain / padded).sqrt();
        let needed = records as f64 * Z_WITH_POWER.powi(2) * differing / (gain * gain);
        let more = || {
            (needed as usize)
                .saturating_sub(records)
                .max(1)
                .next_multiple_of(10)
        };
        Self {
            verdict,
            fixed,
            broken,
            p_value,
            difference: gain / records.max(1) as f64,
            difference_interval: [gain - margin, gain + margin]
                .map(|end| (end / padded).clamp(-1.0, 1.0)),
            more_labels: (verdict == Winner::TooClose && fixed != broken).then(more),
        }
    }

    /// What it shows about `second`, as one sentence.
    pub fn sentence(&self, second: &str) -> String {
        let (fixed, broken, points) = (self.fixed, self.broken, 100.0 * self.difference);
        let counts = format!("{fixed} fixed and {broken} broken");
        match (self.verdict, self.more_labels) {
            (Winner::Better, _) => format!("{second} is better, by {points:.1} points: {counts}."),
            (Winner::Worse, _) => format!("{second} is worse, by {:.1} points: {counts}.", -points),
            (Winner::TooClose, Some(more)) => {
                format!("Too close to tell: {counts}; about {more} more labels would settle it.")
            }
            (Winner::TooClose, None) => {
                format!(
                    "Too close to tell: {counts}, so there is no difference for more labels to settle."
                )
            }
        }
    }
}
