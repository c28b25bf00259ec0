//! Finds the cuts for sure answers, and checks that the test represents the unlabelled texts.
//!
//! The exact test in `jobs::measure::precision` assumes a fair sample. People seldom label one, so a cut must also hold
//! when each class is weighed by its share of the unlabelled texts, and those must look like the labelled ones.

use super::model::{Prediction, RareClasses, Rule};
use super::task::{Example, Role, Task};
use crate::base::statistics::{mean, pooled_error};
use crate::jobs::measure::precision::{Cut, Shortfall, fewest_answers, lower_bound, proven_cuts};
use crate::question::system_one::QuestionType;
use serde::Serialize;

/// The share of right answers, least like any example, that is made unsure to keep out unlabelled topics.
const UNFAMILIAR_SHARE: f64 = 0.1;
/// Lower, since a random check samples those topics.
const UNFAMILIAR_SHARE_IF_CHECKED: f64 = 0.02;
/// A class is rare if the largest has this many times its labels.
const RARITY: usize = 10;

/// The precision bound on sure answers, or why there is none.
#[derive(Clone, Debug, Serialize)]
pub struct PrecisionBound {
    /// The classes covered: one side of a noul, or the rare classes. `None` for the rest.
    pub answer: Option<String>,
    pub cut: Option<Cut>,
    /// The 95% lower bound on the share of sure answers that are right.
    pub precision_low: Option<f64>,
    pub shortfall: Option<Shortfall>,
}

impl PrecisionBound {
    pub(super) fn new(answer: Option<String>, outcome: Result<Cut, Shortfall>) -> Self {
        let bound = |cut: Cut| (lower_bound(cut.right, cut.answers) * 1e4).floor() / 1e4;
        Self {
            answer,
            cut: outcome.ok(),
            precision_low: outcome.ok().map(bound),
            shortfall: outcome.err(),
        }
    }
}

pub struct Test<'a> {
    pub task: &'a Task,
    pub examples: &'a [Example],
    /// For each example, whether it is the first of its near copies.
    pub is_first: &'a [bool],
    /// For each example, the answer of a model that was fitted without it.
    pub held_out: &'a [Prediction],
    /// The answers to a sample of the unlabelled texts.
    pub unlabelled: &'a [Prediction],
    pub precision: f64,
}

pub struct Outcome {
    pub promises: Vec<PrecisionBound>,
    /// The positions of the examples that were counted.
    pub measured: Vec<usize>,
    pub is_checked: bool,
    pub rare: Vec<usize>,
}

impl Test<'_> {
    /// Sets the rule's cuts, similarity floor and rare classes.
    pub fn prove(&self, rule: &mut Rule) -> Outcome {
        let checks = self.with_role(|role| role == Role::Check);
        let is_checked = checks.len() >= fewest_answers(self.precision);
        let measured = if is_checked {
            checks
        } else {
            self.with_role(|role| role != Role::Picked)
        };
        let counts = self.count(self.examples.iter().map(|example| example.class));
        let largest = counts.iter().copied().max().unwrap_or(0);
        let (rare, common): (Vec<_>, Vec<_>) = (0..counts.len())
            .filter(|class| counts[*class] > 0)
            .partition(|class| RARITY * counts[*class] <= largest);
        rule.least_similarity = self.least_similarity(&measured, is_checked);
        rule.rare = self.protect(
            rare.iter()
                .copied()
                .filter(|class| counts[*class] > 1)
                .collect(),
        );

        // Test each group separately, so that many easy answers cannot hide another group's mistakes.
        let named = |classes: Vec<usize>| {
            let names: Vec<_> = classes
                .iter()
                .map(|class| self.task.classes[*class].as_str())
                .collect();
            (Some(names.join(", ")), classes)
        };
        let groups = match self.task.kind {
            QuestionType::Noul => vec![named(vec![1]), named(vec![0])],
            _ if rare.is_empty() => vec![(None, common)],
            _ => vec![(None, common), named(rare.clone())],
        };
        let weights = if is_checked {
            vec![1.0; counts.len()]
        } else {
            self.weights(&measured)
        };
        let mut promises = Vec::new();
        for (answer, classes) in groups {
            let cut = self.cut(rule, &measured, &classes, &weights);
            for class in classes {
                rule.cuts[class] = cut.ok().map(|cut| cut.probability);
            }
            promises.push(PrecisionBound::new(answer, cut));
        }
        if self.looks_unlike(rule, &measured) {
            rule.cuts.fill(None);
            for promise in promises.iter_mut().filter(|promise| promise.cut.is_some()) {
                *promise = PrecisionBound::new(promise.answer.take(), Err(Shortfall::Unlike));
            }
        }
        Outcome {
            promises,
            measured,
            is_checked,
            rare,
        }
    }

    fn with_role(&self, is_wanted: impl Fn(Role) -> bool) -> Vec<usize> {
        let counts =
            |position: &usize| self.is_first[*position] && is_wanted(self.examples[*position].role);
        (0..self.examples.len()).filter(counts).collect()
    }

    fn is_right(&self, position: usize) -> bool {
        self.held_out[position].class() == self.examples[position].class
    }

    fn count(&self, classes: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut counts = vec![0; self.task.classes.len()];
        for class in classes {
            counts[class] += 1;
        }
        counts
    }

    fn least_similarity(&self, measured: &[usize], is_checked: bool) -> f32 {
        let is_good = |position: &&usize| {
            self.is_right(**position)
                && self.held_out[**position].probability() >= floor(self.precision)
        };
        let good = measured.iter().filter(is_good);
        least_similarity(
            good.map(|position| self.held_out[*position].similarity)
                .collect(),
            is_checked,
        )
    }

    fn protect(&self, classes: Vec<usize>) -> Option<RareClasses> {
        /// With under nine labels, the next rare text may well be harder than the hardest so far.
        const MARGIN: f64 = 3.0;
        let mut rare = RareClasses {
            classes,
            ceiling: 0.0,
        };
        let own = self
            .with_role(|_| true)
            .into_iter()
            .filter(|position| rare.classes.contains(&self.examples[*position].class));
        let mut found: Vec<_> = own
            .map(|position| rare.probability(&self.held_out[position]))
            .collect();
        found.sort_by(f64::total_cmp);
        rare.ceiling = match (found.len() + 1) / 10 {
            0 => found.first()? / MARGIN,
            rank => found[rank - 1],
        };
        Some(rare)
    }

    /// For each class, how many unlabelled texts one of its labels stands for.
    fn weights(&self, measured: &[usize]) -> Vec<f64> {
        /// Smooths the weights when there are few unlabelled texts.
        const PRIOR_SHARE: f64 = 0.5;
        let labelled = self.count(
            measured
                .iter()
                .map(|position| self.examples[*position].class),
        );
        let answered = self.count(self.unlabelled.iter().map(Prediction::class));
        let weight = |(answered, labelled): (&usize, &usize)| {
            PRIOR_SHARE + *answered as f64 / (*labelled).max(1) as f64
        };
        answered.iter().zip(&labelled).map(weight).collect()
    }

    /// The lowest cut for these answers that is proven, and that holds under the weights too.
    fn cut(
        &self,
        rule: &Rule,
        measured: &[usize],
        classes: &[usize],
        weights: &[f64],
    ) -> Result<Cut, Shortfall> {
        /// With weights as even as this, the exact test is enough.
        const EVEN: f64 = 0.85;
        let own: Vec<_> = measured
            .iter()
            .copied()
            .filter(|position| classes.contains(&self.held_out[*position].class()))
            .collect();
        let trial = |position: &usize| {
            let prediction = &self.held_out[*position];
            (
                if rule.can_be_sure(prediction) {
                    prediction.probability()
                } else {
                    0.0
                },
                self.is_right(*position),
            )
        };
        let trials: Vec<_> = own.iter().map(trial).collect();
        let holds_if_weighed = |cut: &Cut| {
            let (mut total, mut squares, mut right) = (0.0, 0.0, 0.0);
            for (position, (_, is_right)) in own
                .iter()
                .zip(&trials)
                .filter(|(_, trial)| trial.0 >= cut.probability)
            {
                let weight = weights[self.examples[*position].class];
                total += weight;
                squares += weight * weight;
                right += weight * f64::from(*is_right);
            }
            // Kish's effective sample size.
            let size = total * total / squares;
            size >= EVEN * cut.answers as f64
                || lower_bound(
                    (size * right / total).round() as usize,
                    size.round() as usize,
                ) >= self.precision
        };
        let proven = proven_cuts(&trials, self.precision, floor(self.precision))?;
        proven
            .into_iter()
            .rfind(holds_if_weighed)
            .ok_or(Shortfall::Unlike)
    }

    fn looks_unlike(&self, rule: &Rule, measured: &[usize]) -> bool {
        let held_out: Vec<_> = measured
            .iter()
            .map(|position| rule.is_sure(&self.held_out[*position]))
            .collect();
        let unlabelled: Vec<_> = self
            .unlabelled
            .iter()
            .map(|answer| rule.is_sure(answer))
            .collect();
        are_far_fewer_sure(&held_out, &unlabelled)
    }
}

/// The lowest cut allowed: 0.68 for a target of 0.9, and 0.9 for 0.99. Without it, a toss-up could count as sure
/// when nearly all other answers are right.
pub fn floor(precision: f64) -> f64 {
    1.0 - (1.0 - precision).sqrt()
}

/// The similarity floor for sure answers, from those of confident, right held-out answers.
pub fn least_similarity(mut similarities: Vec<f32>, is_checked: bool) -> f32 {
    similarities.sort_by(f32::total_cmp);
    let share = if is_checked {
        UNFAMILIAR_SHARE_IF_CHECKED
    } else {
        UNFAMILIAR_SHARE
    };
    let least = similarities
        .get((similarities.len() as f64 * share) as usize)
        .copied()
        .unwrap_or(0.0);
    (least * 1e3).floor() / 1e3
}

/// Whether far fewer of the unlabelled texts are sure than of the held-out ones, and not by chance.
pub fn are_far_fewer_sure(held_out: &[bool], unlabelled: &[bool]) -> bool {
    const LEAST_GAP: f64 = 0.15;
    const STANDARD_ERRORS: f64 = 2.5;
    let sizes = [held_out, unlabelled].map(|side| side.len() as f64);
    let shares = [held_out, unlabelled].map(|side| mean(side.iter().copied().map(f64::from)));
    let [Some(held_out), Some(unlabelled)] = shares else {
        return false;
    };
    held_out - unlabelled
        > LEAST_GAP.max(STANDARD_ERRORS * pooled_error([held_out, unlabelled], sizes))
}
