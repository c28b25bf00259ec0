//! Cross-validation: every example's scores from signals that were fitted without it.

use super::fit::matrix::Matrix;
use super::model::blend::{Scores, Signal};
use super::model::embedding::EmbeddingModel;
use super::model::neighbours::Neighbours;
use super::model::tf_idf::TfIdfModel;
use super::model::{Reading, Signals, TrainingExample};
use super::task::Example;
use crate::data::labels::repeats::{TextKey, text_key};
use crate::models::vectors::map_in_parallel;
use std::collections::{HashMap, HashSet};

/// What is tried for the regression on embeddings: a stiff fit for noisy labels, and a close one for clean labels.
pub const INVERSE_L2S: [f32; 2] = [2.0, 20.0];

/// Which examples are held out together.
pub struct Folds {
    pub count: usize,
    /// The fold of each example.
    of_example: Vec<usize>,
}

impl Folds {
    /// Sorts the examples, and deals each class's out in turn.
    ///
    /// Texts that differ only in digits and punctuation would give each other's labels away. They share a fold, and
    /// only one of them stays fair.
    pub fn deal(examples: &mut [Example]) -> Self {
        // Fewer folds cost less, and with many examples they lose little.
        let count = match examples.len() {
            ..=1500 => 10,
            1501..=5000 => 5,
            _ => 3,
        };
        examples.sort_by_key(|example| (example.class, example.key));
        let mut fold_of_family = HashMap::new();
        let mut measured = HashSet::new();
        let mut of_example = Vec::new();
        for example in examples {
            let family = family(&example.text.words);
            let next = fold_of_family.len() % count;
            of_example.push(*fold_of_family.entry(family).or_insert(next));
            example.is_fair = example.is_fair && measured.insert((family, example.class));
        }
        let count = count.min(fold_of_family.len());
        Self { count, of_example }
    }

    /// The examples' held-out scores under each of [`INVERSE_L2S`]. `names` are never held out.
    pub fn held_out_scores(
        &self,
        examples: &[TrainingExample],
        names: &[TrainingExample],
        unlabelled: &[&Reading],
        classes: usize,
        on_fold: impl Fn() + Sync,
    ) -> [Scores; 2] {
        let folds: Vec<_> = (0..self.count).collect();
        let parts = map_in_parallel(&folds, |fold| {
            let scores = self.score_fold(*fold, examples, names, unlabelled, classes);
            on_fold();
            scores
        });
        let mut all = [Scores::new(), Scores::new()];
        for (fold, part) in parts.into_iter().enumerate() {
            for (whole, scores) in all.iter_mut().zip(part) {
                self.gather(fold, scores, whole);
            }
        }
        all
    }

    fn members(&self, fold: usize) -> impl Iterator<Item = usize> {
        (0..self.of_example.len()).filter(move |index| self.of_example[*index] == fold)
    }

    fn score_fold(
        &self,
        fold: usize,
        examples: &[TrainingExample],
        names: &[TrainingExample],
        unlabelled: &[&Reading],
        classes: usize,
    ) -> [Scores; 2] {
        let mut training_set = names.to_vec();
        for (example, own_fold) in examples.iter().zip(&self.of_example) {
            if *own_fold != fold {
                training_set.push(*example);
            }
        }
        let held_out: Vec<_> = self
            .members(fold)
            .map(|index| examples[index].reading)
            .collect();
        let mut signals = fit_signals(&training_set, classes, INVERSE_L2S[0], true);
        signals.crowd = signals.gather_crowd(&training_set, unlabelled);
        let stiff = signals.scores(&held_out);

        // Only the regression, and the crowd that follows it, depend on the regularisation.
        signals.meaning.fit(&training_set, INVERSE_L2S[1]);
        let space = &signals.meaning.space;
        let mut close = stiff.clone();
        let features = space.features(&held_out);
        close.insert(Signal::Meaning, signals.meaning.scores(&features));
        if let Some(crowd) = signals.gather_crowd(&training_set, unlabelled) {
            close.insert(Signal::Crowd, crowd.scores(space, &held_out));
        }
        [stiff, close]
    }

    /// Copies a fold's rows to their examples' places.
    fn gather(&self, fold: usize, part: Scores, whole: &mut Scores) {
        for (signal, rows) in part {
            let empty = || Matrix::zeros(self.of_example.len(), rows.columns);
            let target = whole.entry(signal).or_insert_with(empty);
            for (index, row) in self.members(fold).zip(rows.rows()) {
                target.row_mut(index).copy_from_slice(row);
            }
        }
    }
}

/// Equal for texts whose letters are the same. A text with no letters is a family of its own.
fn family(text: &str) -> TextKey {
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).collect();
    text_key(if letters.is_empty() { text } else { &letters })
}

pub fn fit_signals(
    training_set: &[TrainingExample],
    classes: usize,
    inverse_l2: f32,
    with_wording: bool,
) -> Signals {
    let mut meaning = EmbeddingModel::new(training_set, classes);
    meaning.fit(training_set, inverse_l2);
    Signals {
        wording: with_wording.then(|| TfIdfModel::fit(training_set, classes)),
        neighbours: Neighbours::new(training_set, classes, &meaning.space),
        meaning,
        crowd: None,
    }
}
