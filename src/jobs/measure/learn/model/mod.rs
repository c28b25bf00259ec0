//! A learned classifier: what it holds, and how it answers.
//!
//! Several [`Signal`]s each give every class a score. Their weighted sum becomes the probabilities, and the cuts say
//! which of those answers are sure. `learn::train` chooses the weights and the cuts.

pub mod blend;
pub mod crowd;
pub mod embedding;
pub mod neighbours;
pub mod tf_idf;

use super::fit::matrix::Matrix;
use crate::models::Embedding;
use crate::models::vectors::softmax;
use crate::question::system_one::{Answer, QuestionType};
use blend::{Blend, Scores, Signal};
use crowd::Crowd;
use embedding::EmbeddingModel;
use neighbours::Neighbours;
use serde::{Deserialize, Serialize};
use tf_idf::{Terms, TfIdfModel};

const DECIMALS: usize = 4;

/// A text as the signals see it.
pub struct Reading {
    pub embedding: Embedding,
    pub terms: Terms,
}

/// A text to learn from.
#[derive(Clone, Copy)]
pub struct TrainingExample<'a> {
    pub reading: &'a Reading,
    pub class: usize,
    /// Whether it is the class's own name or description, and not a labelled text.
    pub is_name: bool,
}

/// The fitted signals. The judge's is not among them, since it learns nothing.
#[derive(Serialize, Deserialize)]
pub struct Signals {
    pub meaning: EmbeddingModel,
    pub wording: Option<TfIdfModel>,
    pub neighbours: Neighbours,
    pub crowd: Option<Crowd>,
}

impl Signals {
    pub fn scores(&self, readings: &[&Reading]) -> Scores {
        let mut scores = self.scores_by_embedding(readings);
        if let Some(wording) = &self.wording {
            scores.insert(Signal::Wording, wording.scores(readings));
        }
        if let Some(crowd) = &self.crowd {
            scores.insert(Signal::Crowd, crowd.scores(readings));
        }
        scores
    }

    /// The signals that every classifier has.
    fn scores_by_embedding(&self, readings: &[&Reading]) -> Scores {
        let features = self.meaning.space.features(readings);
        let nearest = self.neighbours.similarities(&self.meaning.space, readings);
        Scores::from([
            (Signal::Meaning, self.meaning.scores(&features)),
            (Signal::Names, self.meaning.name_scores(&features)),
            (Signal::Nearest, nearest),
        ])
    }

    /// A first guess at each text's scores, for the crowd to start from.
    pub fn first_scores(&self, readings: &[&Reading]) -> Matrix {
        let scores = self.scores_by_embedding(readings);
        let every_class = vec![true; scores[&Signal::Meaning].columns];
        Blend::usual(&scores).apply(&scores, &every_class)
    }
}

/// Turns the signals' scores into answers.
#[derive(Serialize, Deserialize)]
pub struct Rule {
    pub blend: Blend,
    /// For each class, whether any text had it as its label.
    pub is_labelled: Vec<bool>,
    /// For each class, the lowest probability that is sure.
    pub cuts: Vec<Option<f64>>,
    /// A text whose nearest example is less similar than this is never sure.
    pub least_similarity: f32,
    pub rare: Option<RareClasses>,
}

/// Keeps a common answer from being sure only because it is common.
#[derive(Clone, Serialize, Deserialize)]
pub struct RareClasses {
    pub classes: Vec<usize>,
    /// An answer of another class is unsure if these total this much, as 90% of their held-out texts do.
    pub ceiling: f64,
}

impl RareClasses {
    pub fn probability(&self, prediction: &Prediction) -> f64 {
        self.classes
            .iter()
            .map(|class| prediction.answer.probability(*class))
            .sum()
    }
}

/// One text's answer.
#[derive(Clone, Debug)]
pub struct Prediction {
    pub answer: Answer,
    /// The cosine to the nearest example.
    pub similarity: f32,
    pub is_sure: bool,
}

impl Prediction {
    pub fn class(&self) -> usize {
        self.answer.class()
    }

    /// The probability of the answer given, which is what a cut applies to.
    pub fn probability(&self) -> f64 {
        self.answer.probability(self.class())
    }
}

impl Rule {
    pub fn apply(&self, kind: QuestionType, scores: &Scores) -> Vec<Prediction> {
        let mut blended = self.blend.apply(scores, &self.is_labelled);
        let nearest = &scores[&Signal::Nearest];
        let predict = |(row, similarities): (&mut [f32], &[f32])| {
            softmax(row);
            self.make_room_for_unlabelled(row, similarities);
            let mut prediction = Prediction {
                answer: answer(kind, row),
                similarity: similarities.iter().copied().fold(-1.0, f32::max),
                is_sure: false,
            };
            prediction.is_sure = self.is_sure(&prediction);
            prediction
        };
        blended
            .rows_mut()
            .zip(nearest.rows())
            .map(predict)
            .collect()
    }

    pub fn is_sure(&self, prediction: &Prediction) -> bool {
        let cut = self.cuts[prediction.class()];
        self.can_be_sure(prediction) && cut.is_some_and(|cut| prediction.probability() >= cut)
    }

    pub fn can_be_sure(&self, prediction: &Prediction) -> bool {
        let may_be_rare = |rare: &RareClasses| {
            !rare.classes.contains(&prediction.class())
                && rare.probability(prediction) >= rare.ceiling
        };
        self.is_familiar(prediction) && !self.rare.as_ref().is_some_and(may_be_rare)
    }

    pub fn is_familiar(&self, prediction: &Prediction) -> bool {
        prediction.similarity >= self.least_similarity
    }

    /// Gives each unlabelled class a probability by similarity alone, since the regressions would never pick it.
    /// The labelled classes share the rest.
    fn make_room_for_unlabelled(&self, probabilities: &mut [f32], similarities: &[f32]) {
        /// About how much closer a text is to its nearest example than to a class name.
        const NAME_HANDICAP: f32 = 0.08;
        const SHARPNESS: f32 = 25.0;
        if !self.is_labelled.contains(&false) {
            return;
        }
        let unlabelled = || (0..similarities.len()).filter(|class| !self.is_labelled[*class]);
        let mut likeness: Vec<_> = similarities.iter().map(|s| s * SHARPNESS).collect();
        for class in unlabelled() {
            likeness[class] += NAME_HANDICAP * SHARPNESS;
        }
        softmax(&mut likeness);
        let taken: f32 = unlabelled().map(|class| likeness[class]).sum();
        for probability in probabilities.iter_mut() {
            *probability *= (1.0 - taken).max(0.0);
        }
        for class in unlabelled() {
            probabilities[class] = likeness[class];
        }
    }
}

fn answer(kind: QuestionType, probabilities: &[f32]) -> Answer {
    let probabilities: Vec<_> = probabilities.iter().copied().map(f64::from).collect();
    let answer = match kind {
        QuestionType::Noul => Answer::Noul(probabilities[1]),
        QuestionType::Score => Answer::score(probabilities),
        _ => Answer::choice(probabilities),
    };
    answer.rounded(DECIMALS)
}

/// All that is needed to answer one question.
#[derive(Serialize, Deserialize)]
pub struct Classifier {
    #[serde(flatten)]
    pub rule: Rule,
    #[serde(flatten)]
    pub signals: Signals,
}

impl Classifier {
    /// Whether [`Self::predict`] needs the embedded judge's opinions.
    pub fn consults_judge(&self) -> bool {
        self.rule.blend.uses(Signal::Judge)
    }

    pub fn predict(
        &self,
        kind: QuestionType,
        readings: &[&Reading],
        opinions: Option<Matrix>,
    ) -> Vec<Prediction> {
        let mut scores = self.signals.scores(readings);
        scores.extend(opinions.map(|opinions| (Signal::Judge, opinions)));
        self.rule.apply(kind, &scores)
    }

    /// Whether the text was in the training set. In a large set, some are missed.
    pub fn has_seen(&self, reading: &Reading) -> bool {
        self.signals
            .neighbours
            .holds(&self.signals.meaning.space, reading)
    }

    /// Checks that the shapes are consistent, which a loaded file's may not be.
    pub fn is_whole(&self, classes: usize, dimensions: usize) -> bool {
        let (rule, signals) = (&self.rule, &self.signals);
        let wording_fits = match &signals.wording {
            Some(wording) => wording.is_whole(classes),
            None => !rule.blend.uses(Signal::Wording),
        };
        let crowd_fits = match &signals.crowd {
            Some(crowd) => crowd.is_whole(classes, dimensions),
            None => !rule.blend.uses(Signal::Crowd),
        };
        rule.is_labelled.len() == classes
            && rule.is_labelled.contains(&true)
            && rule.cuts.len() == classes
            && signals.meaning.is_whole(classes, dimensions)
            && signals.neighbours.is_whole(classes, dimensions)
            && wording_fits
            && crowd_fits
            && rule
                .rare
                .iter()
                .flat_map(|rare| &rare.classes)
                .all(|class| *class < classes)
    }
}

/// For `#[serde(with)]`: bytes as one base64 string.
mod as_base64 {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<const N: usize, S: Serializer>(
        items: &[[u8; N]],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(items.as_flattened()))
    }

    pub fn deserialize<'de, const N: usize, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<[u8; N]>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes = BASE64_STANDARD.decode(text).map_err(Error::custom)?;
        match bytes.as_chunks() {
            (items, []) => Ok(items.to_vec()),
            _ => Err(Error::custom("a list is not whole")),
        }
    }
}
