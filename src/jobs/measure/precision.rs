//! What `--precision` means, for `calibrate`, `learn` and `label` alike.
//!
//! A cut keeps the answers at or above a probability. It is proven if an exact binomial test (Clopper-Pearson) shows
//! that the share of them that is right reaches the target. Trying many cuts would find one that passes by luck, so the
//! test is made stricter until the chance that *any* of them does is 5% at most.

use crate::base::statistics::{Trial, binomial_tail, groups};
use serde::Serialize;

/// The chance, at most, that a bound claims too much.
const RISK: f64 = 0.05;
/// The levels that are tried are `RISK` times the powers of this.
const LEVEL_STEP: f64 = 0.9;
const LEVELS: i32 = 128;

/// The answers at or above a probability.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cut {
    pub probability: f64,
    pub answers: usize,
    pub right: usize,
}

impl Cut {
    fn wrong(&self) -> usize {
        self.answers - self.right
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
    /// The unlabelled texts differ from the test's. Set only by `learn`.
    Unlike,
}

/// Every cut at `floor` or above that proves a precision of `target`, highest first. There is at least one.
pub fn proven_cuts(trials: &[Trial], target: f64, floor: f64) -> Result<Vec<Cut>, Shortfall> {
    let cuts = candidates(trials, floor);
    let limits = mistake_limits(&cuts, target);
    let proven = cuts
        .iter()
        .zip(limits)
        .filter(|(cut, limit)| cut.wrong() < *limit);
    let proven: Vec<_> = proven.map(|(cut, _)| *cut).collect();
    if proven.is_empty() {
        return Err(shortfall(&cuts, trials.len(), target));
    }
    Ok(proven)
}

/// A cut at each distinct probability, highest first.
fn candidates(trials: &[Trial], floor: f64) -> Vec<Cut> {
    let groups = groups(trials.iter().copied().filter(|trial| trial.0 >= floor));
    let mut cuts = Vec::new();
    let (mut answers, mut right) = (0, 0);
    for group in groups.iter().rev() {
        answers += group.total;
        right += group.hits;
        cuts.push(Cut {
            probability: group.value,
            answers,
            right,
        });
    }
    cuts
}

/// For each cut, the number of mistakes that it must stay under. Only the cuts' sizes decide this, not their outcomes.
fn mistake_limits(cuts: &[Cut], target: f64) -> Vec<usize> {
    let limits_at = |step: &i32| limits_at_level(cuts, target, RISK * LEVEL_STEP.powi(*step));
    let steps: Vec<_> = (0..LEVELS).collect();
    let is_too_lax = |step: &i32| chance_of_a_lucky_cut(cuts, &limits_at(step), target) > RISK;
    match steps.get(steps.partition_point(is_too_lax)) {
        Some(step) => limits_at(step),
        None => vec![0; cuts.len()],
    }
}

fn limits_at_level(cuts: &[Cut], target: f64, level: f64) -> Vec<usize> {
    let mut limit = 0;
    let limit_of = |cut: &Cut| {
        while binomial_tail(cut.answers - limit, cut.answers, target) <= level {
            limit += 1;
        }
        limit
    };
    cuts.iter().map(limit_of).collect()
}

/// The chance that some cut stays under its limit, if each answer is right with probability `target` and no more.
fn chance_of_a_lucky_cut(cuts: &[Cut], limits: &[usize], target: f64) -> f64 {
    const NEGLIGIBLE: f64 = 1e-12;
    // The chance of each number of mistakes from `fewest` up, among the runs that have not been lucky yet.
    let mut chances = vec![1.0];
    let (mut fewest, mut answers, mut lucky) = (0, 0, 0.0);
    for (cut, limit) in cuts.iter().zip(limits) {
        for _ in answers..cut.answers {
            let mut one_fewer = 0.0;
            for chance in &mut chances {
                let before = std::mem::replace(&mut one_fewer, *chance);
                *chance = *chance * target + before * (1.0 - target);
            }
            if one_fewer > NEGLIGIBLE {
                chances.push(one_fewer * (1.0 - target));
            }
            if chances.len() > 1 && chances[0] < NEGLIGIBLE {
                lucky += chances.remove(0);
                fewest += 1;
            }
        }
        answers = cut.answers;
        let passed = limit.saturating_sub(fewest).min(chances.len());
        lucky += chances.drain(..passed).sum::<f64>();
        fewest += passed;
    }
    lucky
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

/// The factor by which a sample like this must grow to prove `target`.
fn growth_to_prove(cut: &Cut, target: f64) -> Option<f64> {
    // About one cut's share of the risk in the search.
    const LEVEL: f64 = RISK / 5.0;
    [1.5, 2.0, 3.0, 5.0, 10.0].into_iter().find(|growth| {
        let grown = |count: usize| (count as f64 * growth).ceil() as usize;
        let answers = grown(cut.answers);
        let right = answers - grown(cut.wrong());
        binomial_tail(right, answers, target) <= LEVEL
    })
}

/// The fewest answers that prove `target`, when all are right.
pub fn fewest_answers(target: f64) -> usize {
    (RISK.ln() / target.ln()).ceil() as usize
}

/// The exact one-sided 95% lower bound on the share that is right.
pub fn lower_bound(right: usize, answers: usize) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if binomial_tail(right, answers, middle) <= RISK {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose_cut(trials: &[Trial], target: f64) -> Result<Cut, Shortfall> {
        proven_cuts(trials, target, 0.6).map(|cuts| cuts[cuts.len() - 1])
    }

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
        let mut trials = all_right(55);
        trials[0].1 = false;
        assert_eq!(choose_cut(&trials, 0.9).unwrap().answers, 55);
    }

    #[test]
    fn no_cut_is_under_the_floor() {
        let mut trials = all_right(500);
        trials.push((0.55, true));
        assert_eq!(choose_cut(&trials, 0.9).unwrap().answers, 500);
    }

    /// The hardest case: at every probability, answers fall just short of the target.
    #[test]
    fn a_false_promise_is_rare() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut promises = 0;
        let cuts = candidates(&all_right(600), 0.0);
        let limits = mistake_limits(&cuts, 0.95);
        for _ in 0..4000 {
            let mut trials = all_right(600);
            for trial in &mut trials {
                trial.1 = random.f64() < 0.949;
            }
            let mut cuts = candidates(&trials, 0.0).into_iter().zip(&limits);
            promises += usize::from(cuts.any(|(cut, limit)| cut.wrong() < *limit));
        }
        assert!((100..=200).contains(&promises), "{promises} of 4000");
    }
}
