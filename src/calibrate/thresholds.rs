//! Chooses cuts on one half of the records, and reports them on the other.

use super::statistics::{Group, Trial, groups, interval};
use crate::question_file::Thresholds;
use serde::Serialize;

/// Fewer records than this in either half say nothing useful.
const MIN_RECORDS: usize = 20;
/// A cut must decide this many records, or one lucky answer would set it.
const MIN_DECIDED: usize = 5;

/// How the records on one side of a cut fared.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Side {
    pub decided: usize,
    pub precision: Option<f64>,
    pub interval: Option<[f64; 2]>,
}

impl Side {
    /// From whether each decided record was right.
    pub(super) fn of(outcomes: impl Iterator<Item = bool>) -> Self {
        let (decided, right) = outcomes.fold((0, 0), |(decided, right), outcome| {
            (decided + 1, right + usize::from(outcome))
        });
        Self {
            decided,
            precision: (decided > 0).then(|| right as f64 / decided as f64),
            interval: interval(right, decided),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct HeldOut {
    pub records: usize,
    pub pass: Side,
    pub fail: Side,
    pub unsure: usize,
    /// The lower of the two sides', so that many easy fails cannot hide false passes.
    pub precision: Option<f64>,
    pub coverage: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tuning {
    pub target: f64,
    #[serde(flatten)]
    pub cuts: Thresholds,
    pub tuning_records: usize,
    pub held_out: HeldOut,
    /// Why the target is not met, if it is not.
    pub problem: Option<String>,
}

/// `can_fail` is false for a choice, whose unlikely answers are doubtful and not wrong.
pub(super) fn tune(tuning: &[Trial], held_out: &[Trial], target: f64, can_fail: bool) -> Tuning {
    let too_few = tuning.len().min(held_out.len()) < MIN_RECORDS;
    let cuts = if too_few {
        Thresholds::default()
    } else {
        choose(&groups(tuning.iter().copied()), target, can_fail)
    };
    let passes = held_out
        .iter()
        .filter(|trial| cuts.pass.is_some_and(|cut| trial.0 >= cut))
        .map(|trial| trial.1);
    let fails = held_out
        .iter()
        .filter(|trial| cuts.fail.is_some_and(|cut| trial.0 <= cut))
        .map(|trial| !trial.1);
    let (pass, fail) = (Side::of(passes), Side::of(fails));
    let (decided, precision) = (
        pass.decided + fail.decided,
        pass.precision
            .into_iter()
            .chain(fail.precision)
            .reduce(f64::min),
    );
    let short = [("passes", pass), ("fails", fail)]
        .into_iter()
        .find_map(|(name, side)| {
            Some((
                name,
                side.precision.filter(|precision| *precision < target)?,
            ))
        });
    let problem = match (cuts, short) {
        _ if too_few => Some(format!(
            "too few labels to choose thresholds: each half needs {MIN_RECORDS}, and they have {} and {}",
            tuning.len(),
            held_out.len()
        )),
        (Thresholds { pass: None, .. }, _) => Some(format!(
            "a precision of {target} cannot be reached: no threshold passes {MIN_DECIDED} records that well"
        )),
        (_, Some((name, precision))) => Some(format!(
            "on the held-out half the precision of {name} is {precision:.3}, short of {target}; aim higher, or label more"
        )),
        (Thresholds { fail: None, .. }, _) if can_fail => Some(format!(
            "a precision of {target} cannot be reached for fails, so what does not pass is unsure"
        )),
        _ => None,
    };
    let records = held_out.len();
    let coverage = (records > 0).then(|| decided as f64 / records as f64);
    let held_out = HeldOut {
        records,
        pass,
        fail,
        unsure: records - decided,
        precision,
        coverage,
    };
    Tuning {
        target,
        cuts,
        tuning_records: tuning.len(),
        held_out,
        problem,
    }
}

/// The pair of cuts that decides the most records with each side at the target. A gate that can pass comes first.
fn choose(groups: &[Group], target: f64, can_fail: bool) -> Thresholds {
    let reaches = |right: usize, total: usize| {
        total >= MIN_DECIDED && right as f64 >= target * total as f64 - 1e-9
    };
    let (all, all_hits) = groups.iter().fold((0, 0), |(total, hits), group| {
        (total + group.total, hits + group.hits)
    });
    let (mut below, mut hits_below) = (0, 0);
    let (mut fail, mut failed, mut rightly_failed) = (None, 0, 0);
    let mut best = None;
    for group in groups {
        let (above, hits_above) = (all - below, all_hits - hits_below);
        let merit = (above + failed, hits_above + rightly_failed);
        if reaches(hits_above, above) && best.is_none_or(|(best_merit, _)| merit > best_merit) {
            best = Some((
                merit,
                Thresholds {
                    pass: Some(group.value),
                    fail,
                },
            ));
        }
        below += group.total;
        hits_below += group.hits;
        if can_fail && reaches(below - hits_below, below) {
            (fail, failed, rightly_failed) = (Some(group.value), below, below - hits_below);
        }
    }
    best.map_or(Thresholds { pass: None, fail }, |(_, cuts)| cuts)
}
