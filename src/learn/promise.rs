//! What "sure" means.
//!
//! Each labelled text is answered by a model that was fitted without it. Going down those answers from the likeliest,
//! the cut is put as low as it can be while the exact (Clopper-Pearson) 95% lower bound on the share that is right
//! stays at the target. A later answer is sure if its probability reaches the cut.

use crate::calibrate::statistics::Trial;
use serde::Serialize;

/// The chance, at most, that a bound claims too much.
const RISK: f64 = 0.05;
/// Trying every cut would find one that passes by luck. So the cuts that keep this share of its answers, or more,
/// must pass too, unless they have one mistake at most: a few dozen labels could never absorb a single slip.
const STEADY_SHARE: f64 = 0.7;

/// The answers at or above a probability.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cut {
    pub probability: f64,
    pub answers: usize,
    pub right: usize,
}

impl Cut {
    fn proves(&self, target: f64) -> bool {
        chance_of_at_least(self.right, self.answers, target) <= RISK
    }

    fn precision(&self) -> f64 {
        self.right as f64 / self.answers as f64
    }
}

/// Why no answer can be sure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Shortfall {
    /// Even with no mistake, the bound needs `needed` held-out answers.
    TooFew { have: usize, needed: usize },
    /// The likeliest answers are right often enough, but it takes about `needed` like these to prove it.
    Unproven { have: usize, needed: usize },
    /// Not even the likeliest answers are right often enough.
    TooOftenWrong,
}

/// The lowest cut that proves a precision of `target`.
pub fn choose_cut(trials: &[Trial], target: f64) -> Result<Cut, Shortfall> {
    let cuts = candidates(trials, target);
    let mut chosen = None;
    // The answers kept by the last cut that failed with several mistakes.
    let mut last_failure = 0;
    for cut in &cuts {
        if cut.proves(target) {
            if (last_failure as f64) < STEADY_SHARE * cut.answers as f64 {
                chosen = Some(*cut);
            }
        } else if cut.answers - cut.right > 1 {
            last_failure = cut.answers;
        }
    }
    chosen.ok_or_else(|| shortfall(&cuts, trials.len(), target))
}

/// A cut at each distinct probability, highest first.
///
/// Where nearly all answers are right, a toss-up could hide among them and the bound would still hold. So cuts stop
/// where an answer's own odds are poor: at 0.68 for a target of 0.9, and at 0.9 for 0.99.
fn candidates(trials: &[Trial], target: f64) -> Vec<Cut> {
    let floor = 1.0 - (1.0 - target).sqrt();
    let mut trials = trials.to_vec();
    trials.retain(|trial| trial.0 >= floor);
    trials.sort_by(|left, right| right.0.total_cmp(&left.0));
    let mut cuts = Vec::new();
    let mut answers = 0;
    let mut right = 0;
    for tied in trials.chunk_by(|left, right| left.0 == right.0) {
        answers += tied.len();
        right += tied.iter().filter(|trial| trial.1).count();
        cuts.push(Cut {
            probability: tied[0].0,
            answers,
            right,
        });
    }
    cuts
}

fn shortfall(cuts: &[Cut], have: usize, target: f64) -> Shortfall {
    let fewest = fewest_answers(target);
    let most_promising = cuts
        .iter()
        .filter(|cut| cut.precision() > target && 3 * cut.answers >= fewest.min(have))
        .filter_map(|cut| growth_to_prove(cut, target))
        .min_by(f64::total_cmp);
    match most_promising {
        _ if have < fewest => Shortfall::TooFew {
            have,
            needed: fewest,
        },
        Some(growth) => Shortfall::Unproven {
            have,
            needed: ((have as f64 * growth) as usize).next_multiple_of(10),
        },
        None => Shortfall::TooOftenWrong,
    }
}

/// How many times the evidence would prove `target`, if more were like it.
fn growth_to_prove(cut: &Cut, target: f64) -> Option<f64> {
    [1.5, 2.0, 3.0, 5.0, 10.0].into_iter().find(|growth| {
        let grown = |count: usize| (count as f64 * growth).ceil() as usize;
        let answers = grown(cut.answers);
        let right = answers - grown(cut.answers - cut.right);
        chance_of_at_least(right, answers, target) <= RISK
    })
}

/// The fewest answers that prove `target`, when all are right.
fn fewest_answers(target: f64) -> usize {
    (RISK.ln() / target.ln()).ceil() as usize
}

/// The exact one-sided 95% lower bound on the share that is right.
pub fn lower_bound(right: usize, answers: usize) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if chance_of_at_least(right, answers, middle) <= RISK {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// The chance of `right` or more among `answers`, if each is right with probability `share`.
///
/// It is only compared with [`RISK`], so anything from a half upwards is given as 1.
fn chance_of_at_least(right: usize, answers: usize, share: f64) -> f64 {
    if right as f64 <= answers as f64 * share {
        return 1.0;
    }
    let wrong = answers - right;
    let log_ways = log_factorial(answers) - log_factorial(right) - log_factorial(wrong);
    let mut term = (log_ways + right as f64 * share.ln() + wrong as f64 * (-share).ln_1p()).exp();
    let mut chance = term;
    for count in right..answers {
        term *= (answers - count) as f64 / (count + 1) as f64 * share / (1.0 - share);
        chance += term;
        if term <= chance * 1e-12 {
            break;
        }
    }
    chance
}

fn log_factorial(number: usize) -> f64 {
    if number < 20 {
        return (2..=number).map(|factor| (factor as f64).ln()).sum();
    }
    // Stirling's series, whose error from here on is under 1e-9.
    let n = number as f64;
    let leading = n * n.ln() - n + (std::f64::consts::TAU * n).ln() / 2.0;
    leading + 1.0 / (12.0 * n) - 1.0 / (360.0 * n.powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_right(count: usize) -> Vec<Trial> {
        let trial = |index| (1.0 - index as f64 / 1e5, true);
        (0..count).map(trial).collect()
    }

    /// From SciPy 1.17: `beta.ppf(0.05, right, answers - right + 1)`.
    #[test]
    fn bounds_match_scipy() {
        for (right, answers, expected) in [
            (59, 59, 0.950492),
            (95, 100, 0.897747),
            (9700, 10000, 0.967041),
            (1, 10, 0.005116),
        ] {
            assert!((lower_bound(right, answers) - expected).abs() < 1e-6);
        }
        assert_eq!(lower_bound(0, 10), 0.0);
    }

    #[test]
    fn a_promise_needs_enough_answers() {
        for (target, needed) in [(0.9, 29), (0.95, 59), (0.98, 149), (0.99, 299)] {
            let cut = choose_cut(&all_right(needed), target).unwrap();
            assert_eq!(cut.answers, needed);
            let have = needed - 1;
            let shortfall = choose_cut(&all_right(have), target).unwrap_err();
            assert_eq!(shortfall, Shortfall::TooFew { have, needed });
        }
    }

    #[test]
    fn one_early_slip_does_not_undo_a_small_sample() {
        let mut trials = all_right(50);
        trials[0].1 = false;
        assert_eq!(choose_cut(&trials, 0.9).unwrap().answers, 50);
    }

    #[test]
    fn a_toss_up_is_never_sure() {
        let mut trials = all_right(500);
        trials.push((0.55, true));
        assert_eq!(choose_cut(&trials, 0.9).unwrap().answers, 500);
    }

    /// The hardest case: at every probability, answers fall just short of the target.
    #[test]
    fn a_false_promise_is_rare() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut promises = 0;
        for _ in 0..1000 {
            let mut trials = all_right(600);
            for trial in &mut trials {
                trial.1 = random.f64() < 0.94;
            }
            promises += usize::from(choose_cut(&trials, 0.95).is_ok());
        }
        assert!(promises <= 50, "{promises} of 1000");
    }
}
