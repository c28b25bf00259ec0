//! Chooses cuts on one half of the records, and reports them on the other.

use crate::base::precision::{Cut, Shortfall, fewest_answers, proven_cuts};
use crate::base::statistics::{Trial, interval};
use crate::question::file::Thresholds;
use serde::Serialize;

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
    let pass_cuts = proven_cuts(tuning, target, f64::NEG_INFINITY);
    // A fail cut is a pass cut for the opposite answer.
    let opposite: Vec<_> = tuning
        .iter()
        .map(|(probability, hit)| (-probability, !hit))
        .collect();
    let fail_cuts = can_fail.then(|| proven_cuts(&opposite, target, f64::NEG_INFINITY));
    let cuts = choose(
        pass_cuts.as_deref().unwrap_or_default(),
        fail_cuts
            .as_ref()
            .and_then(|cuts| cuts.as_deref().ok())
            .unwrap_or_default(),
    );
    let all = tuning.len() + held_out.len();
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
    let problem = match (pass_cuts, short, fail_cuts) {
        (Err(shortfall), ..) => Some(explain(shortfall, "passes", tuning, all, target)),
        (_, Some((name, precision)), _) => Some(format!(
            "on the held-out half the precision of {name} is {precision:.3}, short of {target}; aim higher, or label more"
        )),
        (.., Some(Err(shortfall))) => Some(format!(
            "what does not pass is unsure, since {}",
            explain(shortfall, "fails", &opposite, all, target)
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

/// Why no cut on one `side` is proven. `all` counts the labels of both halves.
fn explain(shortfall: Shortfall, side: &str, tuning: &[Trial], all: usize, target: f64) -> String {
    let fewest = fewest_answers(target);
    let hits = tuning.iter().filter(|trial| trial.1).count();
    let growth = match shortfall {
        Shortfall::Unproven { have, needed } if hits >= fewest => needed as f64 / have as f64,
        _ if hits >= fewest => {
            return format!(
                "a precision of {target} cannot be reached: no threshold gives {side} that are right so often"
            );
        }
        _ => fewest as f64 / hits.max(1) as f64,
    };
    // The halves are drawn at random, so a little more is asked for.
    let needed = ((all.max(2) as f64 * growth * 1.2) as usize).next_multiple_of(10);
    format!(
        "there are too few labels: a precision of {target} needs at least {fewest} right {side} in the half that cuts are \
         chosen on, which has {hits} such labels. Label about {needed} records in all, or lower --precision"
    )
}

/// Of the proven cuts, the pair that decides the most records, and then the most rightly. A gate that can pass comes first.
fn choose(passes: &[Cut], fails: &[Cut]) -> Thresholds {
    let widest_fail_under = |pass: &Cut| {
        let count = fails.partition_point(|fail| -fail.probability < pass.probability);
        fails[..count].last()
    };
    let merit = |pass: &&Cut| {
        let fail = widest_fail_under(pass);
        let (answers, right) = fail.map_or((0, 0), |fail| (fail.answers, fail.right));
        (pass.answers + answers, pass.right + right)
    };
    let pass = passes.iter().max_by_key(merit);
    let fail = pass.map_or(fails.last(), widest_fail_under);
    Thresholds {
        pass: pass.map(|cut| cut.probability),
        fail: fail.map(|cut| -cut.probability),
    }
}
