//! Cross-validation: every example's scores from signals that were fitted without it.

use super::fit::matrix::Matrix;
use super::model::blend::{Scores, Signal};
use super::model::crowd::Whitened;
use super::model::embedding::EmbeddingModel;
use super::model::neighbours::Neighbours;
use super::model::tf_idf::TfIdfModel;
use super::model::{Reading, Signals, TrainingExample};
use super::task::Example;
use crate::base::hash::{TextKey, text_key};
use crate::models::similarity;
use crate::models::vectors::map_in_parallel;
use std::collections::{HashMap, HashSet};

/// The embedding regression's regularisations: strong for noisy labels, weak for clean ones.
pub const INVERSE_L2S: [f32; 2] = [2.0, 20.0];

/// Which examples are held out together.
pub struct Folds {
    pub count: usize,
    /// The fold of each example.
    of_example: Vec<usize>,
    /// Whether each example is the first of its near copies. Only those count.
    pub is_first: Vec<bool>,
}

/// The unlabelled texts, whitened together with the examples, which come first.
pub struct Unlabelled<'a> {
    pub readings: &'a [&'a Reading],
    pub whitened: Whitened,
}

impl Folds {
    /// Assigns folds round-robin. `examples` must be sorted by class.
    ///
    /// Near copies would give each other's labels away, so they share a fold.
    pub fn deal(examples: &[Example], readings: &[Reading]) -> Self {
        /// It keeps the time linear in a very large class.
        const MOST_COMPARED: usize = 1000;
        // Fewer folds cost less, and with many examples they lose little.
        let count = match examples.len() {
            ..=1500 => 10,
            1501..=5000 => 5,
            _ => 3,
        };
        let positions: Vec<_> = (0..examples.len()).collect();
        let originals = map_in_parallel(&positions, |&own| {
            let earlier = (own.saturating_sub(MOST_COMPARED)..own).rev();
            let mut of_class =
                earlier.take_while(|other| examples[*other].class == examples[own].class);
            of_class.find(|other| are_near_copies(&readings[own], &readings[*other]))
        });
        let mut family_of_letters = HashMap::new();
        let mut families: Vec<usize> = Vec::new();
        let (mut counted, mut is_first, mut next) = (HashSet::new(), Vec::new(), 0);
        for (example, original) in examples.iter().zip(originals) {
            let by_letters = family_of_letters.entry(letters(&example.text.words));
            let family = *by_letters.or_insert(original.map_or(next, |other| families[other]));
            next = next.max(family + 1);
            families.push(family);
            is_first.push(counted.insert((family, example.class)));
        }
        let of_example = families.iter().map(|family| family % count).collect();
        Self {
            count: count.min(next),
            of_example,
            is_first,
        }
    }

    /// The examples' held-out scores under each of [`INVERSE_L2S`]. `names` are never held out.
    pub fn held_out_scores(
        &self,
        examples: &[TrainingExample],
        names: &[TrainingExample],
        unlabelled: Option<&Unlabelled>,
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
        unlabelled: Option<&Unlabelled>,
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
        let mut stiff = signals.scores(&held_out);
        // Only the regression depends on the regularisation.
        signals.meaning.fit(&training_set, INVERSE_L2S[1]);
        if let Some(Unlabelled { readings, whitened }) = unlabelled {
            // Held-out texts join the crowd unlabelled, as new texts will.
            let classes = examples
                .iter()
                .zip(&self.of_example)
                .map(|(example, own)| (*own != fold).then_some(example.class));
            let known: Vec<_> = classes.chain(readings.iter().map(|_| None)).collect();
            let directions = whitened.directions(
                &known,
                &signals.first_scores(&[&held_out, *readings].concat()),
            );
            stiff.insert(
                Signal::Crowd,
                whitened.scores(self.members(fold), &directions),
            );
        }
        let mut close = stiff.clone();
        let features = signals.meaning.space.features(&held_out);
        close.insert(Signal::Meaning, signals.meaning.scores(&features));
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

/// Whether two texts are nearly the same, like a message and a reply that quotes it.
fn are_near_copies(one: &Reading, other: &Reading) -> bool {
    let cosine = similarity(&one.embedding, &other.embedding);
    cosine >= 0.98 || (cosine >= 0.6 && one.terms.overlap(&other.terms) >= 0.85)
}

/// A key from the text's letters only, or from the whole text if it has none.
fn letters(text: &str) -> TextKey {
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
