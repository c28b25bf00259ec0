//! The signal of a text's exact wording: a regression on TF-IDF of its words, word pairs and parts of words.
//!
//! It catches what an encoder blurs, such as a product's name, an error code or a turn of phrase. Terms are kept only
//! as 32-bit hashes.

use super::{Reading, TrainingExample, as_base64};
use crate::jobs::measure::learn::fit::matrix::Matrix;
use crate::jobs::measure::learn::fit::regression::{self, Features, Fit, Sparse};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::HashMap;
use unicode_segmentation::UnicodeSegmentation;

/// The characters in a part of a word, counting the spaces around the word.
const PART_LENGTH: usize = 4;
/// Word parts match misspellings and inflections in short texts. Past this many words they add only bulk.
const WORDS_WITH_PARTS: usize = 150;
/// A longer number identifies something, such as an order or a card, and says nothing of the class.
const MAX_NUMBER_DIGITS: usize = 4;
/// A term in one text teaches nothing, and may be private.
const MIN_TEXTS: usize = 2;
const MAX_TERMS: usize = 30_000;
/// It bounds the file's size, and the time of a fit.
const MAX_WEIGHTS: usize = 250_000;
const FIT: Fit = Fit {
    inverse_l2: 30.0,
    tolerance: 1e-2,
};

type Term = [u8; 4];

/// A text's distinct terms in order, each with how often it occurs.
#[derive(Default)]
pub struct Terms(Box<[(Term, u8)]>);

impl Terms {
    pub fn of(text: &str) -> Self {
        let text = text.to_lowercase();
        let words = text.split_word_bounds().filter_map(word_to_keep);
        let mut terms = Vec::new();
        let mut previous = "";
        for (position, word) in words.enumerate() {
            terms.push(hash(word.chars().chain(['\0'])));
            terms.push(hash(previous.chars().chain(['\0']).chain(word.chars())));
            previous = word;
            if position < WORDS_WITH_PARTS {
                let spaced: Vec<_> = [' '].into_iter().chain(word.chars()).chain([' ']).collect();
                let parts = spaced.windows(PART_LENGTH);
                terms.extend(parts.map(|part| hash(part.iter().copied())));
            }
        }
        let counted = count(terms).map(|(term, count)| (term, count.min(255) as u8));
        Self(counted.collect())
    }

    /// The share of the shorter text's terms that the other has too.
    pub fn overlap(&self, other: &Self) -> f32 {
        let is_shared =
            |(term, _): &&(Term, u8)| other.0.binary_search_by_key(term, |entry| entry.0).is_ok();
        self.0.iter().filter(is_shared).count() as f32
            / self.0.len().min(other.0.len()).max(1) as f32
    }
}

fn word_to_keep(word: &str) -> Option<&str> {
    if word.trim().is_empty() {
        None
    } else if word.bytes().filter(u8::is_ascii_digit).count() > MAX_NUMBER_DIGITS {
        Some("00000")
    } else {
        Some(word)
    }
}

/// FNV-1a. Learned files hold its results, so it must never change.
fn hash(characters: impl Iterator<Item = char>) -> Term {
    let mix = |hash: u32, character| (hash ^ u32::from(character)).wrapping_mul(0x0100_0193);
    characters.fold(0x811C_9DC5, mix).to_be_bytes()
}

/// Each distinct term in order, with its count.
fn count(mut terms: Vec<Term>) -> impl Iterator<Item = (Term, usize)> {
    terms.sort_unstable_by_key(|term| u32::from_be_bytes(*term));
    let runs = terms.chunk_by(PartialEq::eq);
    let counted: Vec<_> = runs.map(|run| (run[0], run.len())).collect();
    counted.into_iter()
}

#[derive(Serialize, Deserialize)]
pub struct TfIdfModel {
    /// Sorted, for binary search.
    #[serde(with = "as_base64")]
    terms: Vec<Term>,
    /// Each term's inverse document frequency, or with `is_contrast` its contrast.
    #[serde(rename = "rarities")]
    idf: Matrix,
    /// A row for each term, and a column for each class.
    weights: Matrix,
    /// Between two classes, a term counts by how much likelier it is in one of them (Wang and Manning's NBSVM), so that
    /// one telling word decides however long the text is. The first term is then a constant.
    #[serde(default)]
    is_contrast: bool,
}

impl TfIdfModel {
    pub fn fit(training_set: &[TrainingExample], classes: usize) -> Self {
        let readings: Vec<_> = training_set.iter().map(|example| example.reading).collect();
        let all_terms = readings.iter().flat_map(|reading| &reading.terms.0);
        let mut common: Vec<_> = count(all_terms.map(|(term, _)| *term).collect())
            .filter(|(_, texts)| *texts >= MIN_TEXTS)
            .collect();
        common.sort_by_key(|(_, texts)| Reverse(*texts));
        common.truncate(MAX_TERMS.min(MAX_WEIGHTS / classes));
        common.sort_unstable();

        let is_contrast = classes == 2;
        let mut terms: Vec<_> = common.iter().map(|(term, _)| *term).collect();
        let idf_of = |texts: usize| 1.0 + ((1 + readings.len()) as f32 / (1 + texts) as f32).ln();
        let mut scales: Vec<_> = common.iter().map(|(_, texts)| idf_of(*texts)).collect();
        if is_contrast {
            scales = [1.0]
                .into_iter()
                .chain(contrasts(&common, training_set))
                .collect();
            terms.insert(0, [0; 4]);
        }
        let mut wording = Self {
            weights: Matrix::zeros(terms.len(), classes),
            terms,
            idf: Matrix::from_rows([scales], 1).rounded(),
            is_contrast,
        };
        let features = wording.features(&readings);
        let labels: Vec<_> = training_set.iter().map(|example| example.class).collect();
        wording.weights = regression::fit(&features, &labels, wording.weights, FIT).rounded();
        wording
    }

    pub fn scores(&self, readings: &[&Reading]) -> Matrix {
        self.features(readings).scores(&self.weights)
    }

    fn features(&self, readings: &[&Reading]) -> Sparse {
        let rows = readings.iter().map(|reading| self.row(&reading.terms));
        Sparse {
            rows: rows.collect(),
            columns: self.terms.len(),
        }
    }

    /// TF-IDF with damped counts, of length 1. Contrasts are left as they are.
    fn row(&self, terms: &Terms) -> Vec<(u32, f32)> {
        let weigh = |(term, count): &(Term, u8)| {
            let index = self.terms.binary_search(term).ok()?;
            let frequency = if self.is_contrast {
                1.0
            } else {
                1.0 + f32::from(*count).ln()
            };
            Some((index as u32, frequency * self.idf.values[index]))
        };
        let mut row: Vec<_> = terms.0.iter().filter_map(weigh).collect();
        if self.is_contrast {
            row.extend(self.terms.first().map(|_| (0, 1.0)));
            return row;
        }
        let squares: f32 = row.iter().map(|(_, value)| value * value).sum();
        for (_, value) in &mut row {
            *value /= squares.sqrt().max(f32::MIN_POSITIVE);
        }
        row
    }

    pub fn is_whole(&self, classes: usize) -> bool {
        let terms = self.terms.len();
        self.idf.shape() == [terms, 1] && self.weights.shape() == [terms, classes]
    }
}

/// For each `(term, text count)`, the scaled absolute log-ratio of its frequencies in the two classes.
fn contrasts(common: &[(Term, usize)], training_set: &[TrainingExample]) -> Vec<f32> {
    /// It gives a short text a length of about 1.
    const SCALE: f32 = 1.0 / 10.0;
    let second: Vec<_> = training_set
        .iter()
        .filter(|example| example.class == 1)
        .collect();
    let terms = second.iter().flat_map(|example| &example.reading.terms.0);
    let in_second: HashMap<_, _> = count(terms.map(|(term, _)| *term).collect()).collect();
    let log_share = |texts: usize, of: usize| ((texts as f32 + 0.5) / (of as f32 + 1.0)).ln();
    let contrast = |(term, texts): &(Term, usize)| {
        let own = in_second.get(term).copied().unwrap_or(0);
        SCALE
            * (log_share(own, second.len())
                - log_share(texts - own, training_set.len() - second.len()))
            .abs()
    };
    common.iter().map(contrast).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(hash("foobar".chars()), 0xBF9C_F968_u32.to_be_bytes());
    }

    #[test]
    fn case_spacing_and_long_numbers_make_no_new_terms() {
        let terms = |text| Terms::of(text).0;
        assert_eq!(terms("Order  1234567 LATE"), terms("order 7654321\nlate"));
        assert_ne!(terms("error 404"), terms("error 500"));
    }
}
