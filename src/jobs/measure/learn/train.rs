//! From labelled texts to a classifier and the evidence for it.
//!
//! Every choice is made on held-out scores: which signals to use, how much each counts, and where "sure" begins. Only
//! then are the signals fitted on all the examples.

use super::evidence::Evidence;
use super::features::Featuriser;
use super::fit::matrix::Matrix;
use super::folds::{Folds, INVERSE_L2S, Unlabelled, fit_signals};
use super::model::blend::{Blend, Scores, Signal};
use super::model::crowd::Whitened;
use super::model::{Classifier, Prediction, Reading, Rule, TrainingExample};
use super::promise::Test;
use super::task::{self, Example, Task, Text};
use crate::base::error::{Error, Result};
use crate::base::observer::Progress;
use crate::base::statistics::share;
use crate::base::words;
use crate::models::EncoderModel;

use crate::base::hash::TextKey;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The log-loss gain, in nats, needed to depart from a default: about seven times the likelihood.
const CLEAR_GAIN: f64 = 2.0;

/// Whether the embedded judge is one of the signals. It helps most with few labels, and is far slower than the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JudgeUse {
    /// If the labels are few, the job is small, and it clearly helps.
    Auto,
    Always,
    #[default]
    Never,
}

#[derive(Clone, Copy)]
pub struct Goal {
    /// The share of sure answers that must be right.
    pub precision: f64,
    pub judge: JudgeUse,
    /// How many more texts are to be answered, if that is known.
    pub texts_to_answer: usize,
}

pub struct Trained {
    pub classifier: Classifier,
    pub evidence: Evidence,
    /// For each pool text, its cosine to the nearest example, if that is too low to be sure.
    pub outliers: Vec<Option<f32>>,
    /// The answers to those texts.
    pub unlabelled: Vec<Prediction>,
    pub held_out: HashMap<TextKey, HeldOut>,
}

/// The answer to a labelled text, by a model that was fitted without it.
pub struct HeldOut {
    pub prediction: Prediction,
    /// `None` if the text's labels tie.
    pub class: Option<usize>,
    /// Whether the test counts it.
    pub is_measured: bool,
}

/// One set of signals with its blend, and how it did.
struct Candidate {
    scores: Scores,
    blend: Blend,
    log_loss: f64,
}

/// The examples, and what is known of them before any fit.
struct Training<'a> {
    task: &'a Task,
    examples: &'a [Example],
    is_labelled: Vec<bool>,
    folds: Folds,
}

/// A sample of the texts that are to be answered. It may be empty.
pub struct Pool<'a> {
    pub texts: &'a [&'a str],
    pub readings: &'a [Reading],
}

pub fn train(
    task: &Task,
    examples: Vec<Example>,
    pool: &Pool,
    goal: Goal,
    featuriser: &Featuriser,
) -> Result<Trained> {
    let mut examples = task::without_repeats(examples);
    // By name, so that the order in which the classes are listed decides nothing.
    examples.sort_by_cached_key(|example| {
        (
            task.classes[example.class].to_lowercase(),
            example.class,
            example.role,
            example.key,
        )
    });
    let is_labelled = labelled_classes(task, &examples)?;
    let names = task.descriptions.iter().map(|(_, text)| text.as_str());
    let texts = examples.iter().map(|example| example.text.words.as_str());
    let readings = featuriser.read_with_progress(&names.chain(texts).collect::<Vec<_>>())?;
    let own_readings = &readings[task.descriptions.len()..];
    let training = Training {
        task,
        examples: &examples,
        is_labelled,
        folds: Folds::deal(&examples, own_readings),
    };
    let training_set = training.training_set(&readings);
    let blanks: Vec<_> = pool.readings.iter().collect();
    // Unlabelled texts add little unless they outnumber the labelled ones.
    let unlabelled = (blanks.len() > examples.len()).then(|| Unlabelled {
        readings: &blanks,
        whitened: Whitened::new(&own_readings.iter().chain(pool.readings).collect::<Vec<_>>()),
    });

    let (inverse_l2, candidate) =
        training.choose_signals(&training_set, unlabelled.as_ref(), featuriser);
    let candidate = training.choose_judge(candidate, goal, featuriser)?;
    let spinner = Progress::begin(featuriser.observer, None);
    let rule = training.rule_without_cuts(&candidate);
    let mut signals = fit_signals(
        &training_set,
        task.classes.len(),
        inverse_l2,
        rule.blend.uses(Signal::Wording),
    );
    if let Some(Unlabelled { whitened, .. }) = unlabelled.filter(|_| rule.blend.uses(Signal::Crowd))
    {
        let classes = examples.iter().map(|example| Some(example.class));
        let known: Vec<_> = classes.chain(blanks.iter().map(|_| None)).collect();
        signals.crowd =
            Some(whitened.crowd(&whitened.directions(&known, &signals.first_scores(&blanks))));
    }
    let mut classifier = Classifier { rule, signals };
    let texts: Vec<_> = pool.texts.iter().map(|words| Text::plain(*words)).collect();
    let answers = featuriser.predict(task, &classifier, &texts, pool.readings)?;
    drop(spinner);

    let rule = &mut classifier.rule;
    let test = Test {
        task,
        examples: &examples,
        is_first: &training.folds.is_first,
        held_out: &rule.apply(task.kind, &candidate.scores),
        unlabelled: &answers,
        precision: goal.precision,
    };
    let outcome = test.prove(rule);
    let predictions = rule.apply(task.kind, &candidate.scores);
    let mut held_out = HashMap::<TextKey, HeldOut>::new();
    for (position, (example, prediction)) in examples.iter().zip(&predictions).enumerate() {
        let is_measured = outcome.measured.binary_search(&position).is_ok();
        let own = HeldOut {
            prediction: prediction.clone(),
            class: Some(example.class),
            is_measured,
        };
        held_out
            .entry(example.key)
            .and_modify(|tied| tied.class = None)
            .or_insert(own);
    }
    Ok(Trained {
        held_out,
        evidence: Evidence::new(
            task,
            &examples,
            &predictions,
            goal.precision,
            outcome,
            candidate.blend,
        ),
        outliers: answers
            .iter()
            .map(|answer| (!rule.is_familiar(answer)).then_some(answer.similarity))
            .collect(),
        unlabelled: answers,
        classifier,
    })
}

/// For each class, whether any example has it.
fn labelled_classes(task: &Task, examples: &[Example]) -> Result<Vec<bool>> {
    let mut is_labelled = vec![false; task.classes.len()];
    for example in examples {
        is_labelled[example.class] = true;
    }
    let seen: Vec<_> = task
        .classes
        .iter()
        .zip(&is_labelled)
        .filter(|(_, seen)| **seen)
        .map(|(name, _)| name)
        .collect();
    if seen.len() < 2 {
        let message = format!("every label for `{}` is {}", task.name, words::list(seen));
        return Err(Error::input(message).hint("label some texts that are something else"));
    }
    Ok(is_labelled)
}

impl Training<'_> {
    /// The regularisation and the signals that do best on held-out labels.
    fn choose_signals(
        &self,
        training_set: &[TrainingExample],
        unlabelled: Option<&Unlabelled>,
        featuriser: &Featuriser,
    ) -> (f32, Candidate) {
        let (names, labelled) = training_set.split_at(self.task.descriptions.len());
        let progress = Progress::begin(featuriser.observer, Some(self.folds.count as u64));
        let done = AtomicU64::new(0);
        let on_fold = || progress.advance(done.fetch_add(1, Relaxed) + 1, || "folds fitted".into());
        let held_out = self.folds.held_out_scores(
            labelled,
            names,
            unlabelled,
            self.task.classes.len(),
            on_fold,
        );
        let (inverse_l2, candidate) = self.choose_regularisation(held_out);
        let candidate = self.keep_if_it_helps(Signal::Wording, candidate);
        (inverse_l2, self.keep_if_it_helps(Signal::Crowd, candidate))
    }

    /// `readings` are of the descriptions and then the examples.
    fn training_set<'r>(&self, readings: &'r [Reading]) -> Vec<TrainingExample<'r>> {
        let names = self.task.descriptions.iter().map(|name| (name.0, true));
        let labels = self.examples.iter().map(|example| (example.class, false));
        let example = |(reading, (class, is_name))| TrainingExample {
            reading,
            class,
            is_name,
        };
        readings
            .iter()
            .zip(names.chain(labels))
            .map(example)
            .collect()
    }

    /// Filters `items`, one for each example, to drop near copies.
    fn counted<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let pairs = items.into_iter().zip(&self.folds.is_first);
        pairs.filter_map(|(item, is_first)| is_first.then_some(item))
    }

    fn candidate(&self, scores: Scores) -> Candidate {
        let own_rows = |(signal, all): (&Signal, &Matrix)| {
            (
                *signal,
                Matrix::from_rows(self.counted(all.rows()), all.columns),
            )
        };
        let own_scores = scores.iter().map(own_rows).collect();
        let classes: Vec<_> = self
            .counted(self.examples)
            .map(|example| example.class)
            .collect();
        let (blend, log_loss) = Blend::fit(&own_scores, &classes, &self.is_labelled);
        Candidate {
            scores,
            blend,
            log_loss,
        }
    }

    /// Picks the weaker regularisation, unless the stronger is clearly better.
    fn choose_regularisation(&self, held_out: [Scores; 2]) -> (f32, Candidate) {
        let [stiff, close] = held_out.map(|scores| self.candidate(scores));
        if stiff.log_loss + CLEAR_GAIN < close.log_loss {
            (INVERSE_L2S[0], stiff)
        } else {
            (INVERSE_L2S[1], close)
        }
    }

    fn keep_if_it_helps(&self, signal: Signal, with: Candidate) -> Candidate {
        if !with.blend.uses(signal) {
            return with;
        }
        let mut scores = with.scores.clone();
        scores.remove(&signal);
        let without = self.candidate(scores);
        if with.log_loss < without.log_loss {
            with
        } else {
            without
        }
    }

    fn choose_judge(
        &self,
        without: Candidate,
        goal: Goal,
        featuriser: &Featuriser,
    ) -> Result<Candidate> {
        /// The judge must remove this share of the log loss to be worth its time on every later text.
        const WORTHWHILE_GAIN: f64 = 0.05;
        let is_wanted = match goal.judge {
            JudgeUse::Always => true,
            JudgeUse::Never => false,
            JudgeUse::Auto => self.judge_may_help(&without, goal, featuriser),
        };
        if !is_wanted {
            return Ok(without);
        }
        let texts: Vec<&Text> = self.examples.iter().map(|example| &example.text).collect();
        if goal.judge == JudgeUse::Auto {
            let note =
                "the labels are few, so the embedded judge is tried too; --judge never is quicker";
            featuriser.observer.note(note);
        }
        let opinions = featuriser.opinions_with_progress(self.task, &texts);
        let opinions = opinions.map_err(|error| {
            let hint = error
                .hint
                .iter()
                .map(|hint| format!("{hint}; or "))
                .collect::<String>();
            error.hint(hint + "add --judge never")
        })?;
        let mut scores = without.scores.clone();
        scores.insert(Signal::Judge, opinions);
        let with = self.candidate(scores);
        let needed_gain = CLEAR_GAIN.max(WORTHWHILE_GAIN * without.log_loss);
        if goal.judge == JudgeUse::Always || with.log_loss + needed_gain < without.log_loss {
            Ok(with)
        } else {
            Ok(without)
        }
    }

    /// The judge reads each text once for each class, in English, at a small fraction of the encoder's speed.
    fn judge_may_help(&self, without: &Candidate, goal: Goal, featuriser: &Featuriser) -> bool {
        const MAX_CLASSES: usize = 8;
        const EXAMPLES: std::ops::RangeInclusive<usize> = 20..=400;
        const MAX_MEAN_BYTES: usize = 400;
        const MAX_BYTES_READ: usize = 1_000_000;
        const GOOD_ACCURACY: f64 = 0.8;

        let (classes, count) = (self.task.classes.len(), self.examples.len());
        let bytes = self.examples.iter().map(|example| example.text.words.len());
        let mean_bytes = bytes.sum::<usize>() / count;
        let bytes_read = (count + goal.texts_to_answer) * mean_bytes.max(80) * classes;
        let is_small = classes <= MAX_CLASSES
            && EXAMPLES.contains(&count)
            && mean_bytes <= MAX_MEAN_BYTES
            && bytes_read <= MAX_BYTES_READ;
        if !is_small || featuriser.encoder == EncoderModel::Multilingual {
            return false;
        }
        let trials = self.trials(&self.rule_without_cuts(without), without);
        let right = trials.iter().filter(|(_, is_right)| *is_right).count();
        share(right, trials.len()).is_some_and(|accuracy| accuracy < GOOD_ACCURACY)
    }

    fn rule_without_cuts(&self, candidate: &Candidate) -> Rule {
        Rule {
            blend: candidate.blend.clone(),
            is_labelled: self.is_labelled.clone(),
            cuts: vec![None; self.task.classes.len()],
            least_similarity: 0.0,
            rare: None,
        }
    }

    /// The held-out answer to each example that counts, and whether it was right.
    fn trials(&self, rule: &Rule, candidate: &Candidate) -> Vec<(Prediction, bool)> {
        let predictions = rule.apply(self.task.kind, &candidate.scores);
        let mark = |(prediction, example): (Prediction, &Example)| {
            let is_right = prediction.class() == example.class;
            (prediction, is_right)
        };
        let pairs = predictions.into_iter().zip(self.examples);
        self.counted(pairs).map(mark).collect()
    }
}
