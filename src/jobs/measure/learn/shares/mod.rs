//! The true share of each category, by prediction-powered inference (Angelopoulos and others, 2023).
//!
//! Counting the likeliest answers inflates the large categories. So the blank rows' probabilities are summed instead,
//! and corrected by the mean of (label minus held-out probability) over the rows that were labelled at random.
//!
//! A blank row whose text is labelled elsewhere takes that label. The correction is for the others, the *unseen* rows.

mod sample;
mod tally;

pub use tally::Tally;

use crate::base::statistics::pooled_error;
use crate::base::statistics::{Z, rounded, two_sided_p};
use sample::{Moments, Sampled};
use serde::Serialize;
use tally::Group;

/// Fewer random labels than this give no range.
const FEWEST_FOR_RANGE: usize = 20;
const FEWEST_FOR_GROUP_RANGE: usize = 10;
const OFFERED_CHECKS: usize = 200;

/// A category's share of the rows, with its 95% range.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Estimate {
    pub estimate: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    #[serde(skip)]
    variance: Option<f64>,
}

impl Estimate {
    pub fn range(&self) -> Option<[f64; 2]> {
        Some([self.low?, self.high?])
    }
}

/// What the estimates rest on.
#[derive(Serialize)]
#[serde(tag = "basis", rename_all = "snake_case")]
pub enum Basis {
    RandomLabels {
        labels: usize,
    },
    /// Every row is labelled, or repeats a labelled text.
    EveryRow,
    /// The labels are not a random sample. `check` random ones would give about this `margin`.
    Uncorrected {
        check: usize,
        margin: f64,
    },
}

/// The rows that have one value in the `--by` column.
#[derive(Serialize)]
pub struct Breakdown {
    pub value: String,
    pub rows: usize,
    pub categories: Vec<GroupShare>,
}

#[derive(Serialize)]
pub struct GroupShare {
    pub category: String,
    #[serde(flatten)]
    pub share: Estimate,
    /// How it differs from the other rows, if that is beyond chance.
    pub differs: Option<Direction>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Higher,
    Lower,
}

pub struct Shares {
    pub basis: Basis,
    pub overall: Vec<Estimate>,
    pub by: Vec<Breakdown>,
    /// Typical texts of each category.
    pub quotations: Vec<Vec<String>>,
}

/// For each category, the model's errors on some random labels.
fn errors<'a>(sample: impl Iterator<Item = &'a Sampled>, categories: usize) -> Vec<Moments> {
    let mut errors = vec![Moments::default(); categories];
    for row in sample {
        for (category, moments) in errors.iter_mut().enumerate() {
            moments.add(row.error(category), row.weight);
        }
    }
    errors
}

/// Estimates a group's shares. `own` and `pooled` are the errors on its random labels and on all, or `None` if too few.
/// Each range is widened to cover its category's `bias`.
fn estimates(
    group: &Group,
    own: Option<&[Moments]>,
    pooled: Option<&[Moments]>,
    bias: &[[f64; 2]],
) -> Vec<Estimate> {
    let (rows, unseen) = (group.rows.max(1) as f64, group.unseen as f64);
    let estimate = |category: usize| {
        let known = group.known[category];
        let predicted = match own.or(pooled) {
            Some(errors) => group.predicted[category] + unseen * errors[category].mean(),
            None => group.answered[category],
        };
        let variance = own.zip(pooled).map(|(own, pooled)| {
            let size = own[category].size();
            // A rare category may have made no error yet, so 1/n is added.
            let spread = own[category].variance().max(pooled[category].variance()) + 1.0 / size;
            spread * (unseen * unseen / size + unseen) / (rows * rows)
        });
        let variance = if group.unseen == 0 {
            Some(0.0)
        } else {
            variance
        };
        let within_reach = |share: f64| rounded(share.clamp(known / rows, (known + unseen) / rows));
        let share = (known + predicted) / rows;
        let margin = variance.map(|variance| Z * variance.sqrt());
        let [below, above] = bias[category].map(|end| end * unseen / rows);
        Estimate {
            estimate: within_reach(share),
            low: margin.map(|margin| within_reach(share + below.min(-margin))),
            high: margin.map(|margin| within_reach(share + above.max(margin))),
            variance,
        }
    };
    (0..group.known.len()).map(estimate).collect()
}

impl Tally<'_> {
    pub fn shares(self, names: &[String]) -> Shares {
        let labelled = self.labelled();
        let sample = sample::fair_sample(&labelled, &self.choice);
        let pooled =
            (sample.len() >= FEWEST_FOR_RANGE).then(|| errors(sample.iter().copied(), names.len()));
        let pooled = pooled.as_deref();
        let whole = Group::sum(self.groups.iter(), names.len());
        let bias_of = |(category, predicted): (usize, &f64)| {
            sample::reach_of_bias(&sample, category, predicted / whole.unseen as f64)
        };
        let bias: Vec<_> = whole.predicted.iter().enumerate().map(bias_of).collect();
        let of_groups = |is_member: &dyn Fn(usize) -> bool| {
            let groups = self
                .groups
                .iter()
                .enumerate()
                .filter(|(position, _)| is_member(*position));
            let group = Group::sum(groups.map(|(_, group)| group), names.len());
            let own: Vec<_> = sample
                .iter()
                .copied()
                .filter(|row| is_member(row.group))
                .collect();
            let own = (pooled.is_some() && own.len() >= FEWEST_FOR_GROUP_RANGE)
                .then(|| errors(own.into_iter(), names.len()));
            (estimates(&group, own.as_deref(), pooled, &bias), group.rows)
        };
        // With two groups, both tests are the same.
        let tests = names.len()
            * if self.groups.len() == 2 {
                1
            } else {
                self.groups.len()
            };
        let mut by = Vec::new();
        for (position, group) in self
            .groups
            .iter()
            .enumerate()
            .filter(|_| self.is_broken_down)
        {
            let (own, (others, other_rows)) = (
                of_groups(&|other| other == position).0,
                of_groups(&|other| other != position),
            );
            let share = |((name, own), others): ((&String, Estimate), Estimate)| GroupShare {
                category: name.clone(),
                share: own,
                differs: difference((own, group.rows), (others, other_rows), tests),
            };
            let categories = names.iter().zip(own).zip(others).map(share).collect();
            by.push(Breakdown {
                value: group.value.clone(),
                rows: group.rows,
                categories,
            });
        }
        by.sort_by(|left, right| (right.rows, &left.value).cmp(&(left.rows, &right.value)));
        let basis = match pooled {
            _ if whole.unseen == 0 => Basis::EveryRow,
            Some(_) => Basis::RandomLabels {
                labels: sample.len(),
            },
            None => offer(&whole, &errors(labelled.iter(), names.len())),
        };
        Shares {
            basis,
            overall: estimates(&whole, pooled, pooled, &bias),
            by,
            quotations: self.quotations(),
        }
    }
}

/// Suggests a check size, with a margin from the labels so far, or the worst case if they are too few.
fn offer(whole: &Group, errors: &[Moments]) -> Basis {
    let check = OFFERED_CHECKS.min(whole.unseen.div_ceil(2));
    let telling = errors
        .iter()
        .filter(|errors| errors.size() >= FEWEST_FOR_RANGE as f64);
    let spread = telling
        .map(Moments::variance)
        .reduce(f64::max)
        .unwrap_or(0.25)
        + 1.0 / check as f64;
    let left = (whole.unseen - check) as f64;
    let margin = Z * (spread * (left * left / check as f64 + left)).sqrt() / whole.rows as f64;
    Basis::Uncorrected {
        check,
        margin: (margin * 1e3).round() / 1e3,
    }
}

/// Tests a group against the rest, allowing for sampling and estimation error. Bonferroni-corrected over `tests`.
fn difference(
    (own, own_rows): (Estimate, usize),
    (others, other_rows): (Estimate, usize),
    tests: usize,
) -> Option<Direction> {
    let (own_rows, other_rows) = (own_rows as f64, other_rows as f64);
    let overall =
        (own.estimate * own_rows + others.estimate * other_rows) / (own_rows + other_rows);
    let sampling = pooled_error([own.estimate, others.estimate], [own_rows, other_rows]);
    let variance = own.variance? + others.variance? + sampling.powi(2);
    let z = (own.estimate - others.estimate) / variance.sqrt();
    // The normal curve is a poor guide where few rows are expected.
    let is_large = own_rows.min(other_rows) * overall.min(1.0 - overall) >= 3.0;
    (is_large && two_sided_p(z) * (tests as f64) < 0.05).then_some(if z > 0.0 {
        Direction::Higher
    } else {
        Direction::Lower
    })
}
