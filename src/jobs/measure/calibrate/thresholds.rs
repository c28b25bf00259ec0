//! Proves cuts on all the records, and measures the method by cross-validation.

use crate::base::statistics::{Trial, interval, share};
use crate::jobs::measure::precision::{Cut, Shortfall, fewest_answers, proven_cuts};
use crate::question::file::Thresholds;
use serde::Serialize;

/// The precision on one side of a cut.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Side {
    pub decided: usize,
    pub precision: Option<f64>,
    pub interval: Option<[f64; 2]>,
}

impl Side {
    /// `outcomes` is true for each right decision.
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
    /// The lower of pass and fail, so that many easy fails cannot hide false passes.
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

/// The cuts, and why either is missing.
struct Proven {
    cuts: Thresholds,
    pass: Option<Shortfall>,
    fail: Option<Shortfall>,
}

/// Inverts the trials, so that a fail cut is found like a pass cut.
fn opposite(trials: &[Trial]) -> Vec<Trial> {
    trials
        .iter()
        .map(|(probability, hit)| (-probability, !hit))
        .collect()
}

fn prove(trials: &[Trial], target: f64, can_fail: bool) -> Proven {
    let passes = proven_cuts(trials, target, f64::NEG_INFINITY);
    let fails = if can_fail {
        proven_cuts(&opposite(trials), target, f64::NEG_INFINITY)
    } else {
        Ok(Vec::new())
    };
    Proven {
        cuts: choose(
            passes.as_deref().unwrap_or_default(),
            fails.as_deref().unwrap_or_default(),
        ),
        pass: passes.err(),
        fail: fails.err(),
    }
}

/// Each trial comes with a random number, which decides its fold. `can_fail` is false for a choice, whose unlikely
/// answers are doubtful and not wrong.
pub(super) fn tune(drawn: &[(Trial, u8)], target: f64, can_fail: bool) -> Tuning {
    let trials: Vec<_> = drawn.iter().map(|(trial, _)| *trial).collect();
    let proven = prove(&trials, target, can_fail);
    let held_out = cross_validate(drawn, target, can_fail);
    let short = held_out.precision.filter(|precision| *precision < target);
    let problem = match (proven.pass, short, proven.fail) {
        (Some(shortfall), ..) => Some(explain(shortfall, "passes", &trials, target)),
        (_, Some(precision), _) => Some(format!(
            "in cross-validation the precision is {precision:.3}, short of {target}; aim higher, or label more"
        )),
        (.., Some(shortfall)) => Some(format!(
            "there is no cut for failing, so what does not pass is unsure: {}",
            explain(shortfall, "fails", &opposite(&trials), target)
        )),
        _ => None,
    };
    Tuning {
        target,
        cuts: proven.cuts,
        tuning_records: trials.len(),
        held_out,
        problem,
    }
}

/// Tests each fold with cuts found on the other folds.
fn cross_validate(drawn: &[(Trial, u8)], target: f64, can_fail: bool) -> HeldOut {
    // With many labels, two folds are enough and much faster.
    let folds = if drawn.len() > 10_000 { 2 } else { 16 };
    let (mut passes, mut fails) = (Vec::new(), Vec::new());
    for fold in 0..folds {
        let part = |is_held_out: bool| {
            let own = drawn
                .iter()
                .filter(move |(_, lot)| (lot % folds == fold) == is_held_out);
            own.map(|(trial, _)| *trial)
        };
        let cuts = prove(&part(false).collect::<Vec<_>>(), target, can_fail).cuts;
        for (probability, hit) in part(true) {
            passes.extend(cuts.pass.filter(|cut| probability >= *cut).map(|_| hit));
            fails.extend(cuts.fail.filter(|cut| probability <= *cut).map(|_| !hit));
        }
    }
    let (pass, fail) = (Side::of(passes.into_iter()), Side::of(fails.into_iter()));
    let decided = pass.decided + fail.decided;
    HeldOut {
        records: drawn.len(),
        pass,
        fail,
        unsure: drawn.len() - decided,
        precision: pass
            .precision
            .into_iter()
            .chain(fail.precision)
            .reduce(f64::min),
        coverage: share(decided, drawn.len()),
    }
}

/// Why no cut on one `side` is proven.
fn explain(shortfall: Shortfall, side: &str, trials: &[Trial], target: f64) -> String {
    let fewest = fewest_answers(target);
    let hits = trials.iter().filter(|trial| trial.1).count();
    match shortfall {
        _ if hits < fewest => {
            let needed = (trials.len().max(1) * fewest)
                .div_ceil(hits.max(1))
                .next_multiple_of(10);
            format!(
                "there are too few labels: a precision of {target} needs at least {fewest} right {side}, and these labels \
                 can give {hits}. Label about {needed} records in all, or lower --precision"
            )
        }
        Shortfall::Unproven { needed, .. } => format!(
            "the surest {side} are right often enough, but there are too few labels to prove a precision of {target}. \
             Label about {needed} records in all, or lower --precision"
        ),
        _ => format!(
            "a precision of {target} cannot be reached: no threshold gives {side} that are right so often"
        ),
    }
}

/// Picks the pair of cuts that decides the most records, then gets the most right. Prefers having a pass cut.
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
