//! The signal of a text's nearest example in each class, which also shows when a text resembles none.
//!
//! An example is kept as a sketch: one bit for each number of its embedding, set where that is above the centre.

use super::embedding::Space;
use super::{Reading, TrainingExample, as_base64};
use crate::jobs::measure::learn::fit::matrix::Matrix;
use crate::models::Embedding;
use crate::models::vectors::normalise;
use serde::{Deserialize, Serialize};

/// Divided equally among the classes. It bounds the file's size and the time of an answer.
const MAX_SKETCHES: usize = 4096;
/// Texts compared with all the sketches at once.
const BLOCK: usize = 256;

#[derive(Serialize, Deserialize)]
pub struct Neighbours {
    /// How many of the sketches each class has. They are in the classes' order.
    counts: Vec<u32>,
    #[serde(with = "as_base64")]
    sketches: Vec<[u8; 1]>,
}

impl Neighbours {
    /// Keeps each class's first examples, so pass them in random order.
    pub fn new(training_set: &[TrainingExample], classes: usize, space: &Space) -> Self {
        let mut by_class = vec![Vec::new(); classes];
        for example in training_set {
            let kept = &mut by_class[example.class];
            if kept.len() < MAX_SKETCHES.div_ceil(classes) {
                kept.push(sketch(&example.reading.embedding, space));
            }
        }
        Self {
            counts: by_class.iter().map(|kept| kept.len() as u32).collect(),
            sketches: by_class
                .concat()
                .concat()
                .into_iter()
                .map(|byte| [byte])
                .collect(),
        }
    }

    /// Each text's cosine to its nearest example in each class, at least 0.
    pub fn similarities(&self, space: &Space, readings: &[&Reading]) -> Matrix {
        let examples = self
            .sketches
            .as_flattened()
            .chunks(space.dimensions() / 8)
            .map(|sketch| restore(sketch, space));
        let examples = Matrix::from_rows(examples, space.dimensions());
        let mut nearest = Matrix::zeros(0, self.counts.len());
        for block in readings.chunks(BLOCK) {
            let texts =
                Matrix::from_rows(block.iter().map(|text| &text.embedding), space.dimensions());
            let cosines = texts.view().times(examples.view().transposed());
            for mut rest in cosines.rows() {
                for count in &self.counts {
                    let (own, later) = rest.split_at(*count as usize);
                    nearest.values.push(own.iter().copied().fold(0.0, f32::max));
                    rest = later;
                }
            }
        }
        nearest
    }

    /// Whether this very text is among the examples that were kept.
    pub fn holds(&self, space: &Space, reading: &Reading) -> bool {
        // Another processor's rounding may flip a bit or two.
        const NOISE_BITS: u32 = 4;
        let own = sketch(&reading.embedding, space);
        let differing = |other: &[u8]| -> u32 {
            let pairs = own.iter().zip(other);
            pairs.map(|(own, other)| (own ^ other).count_ones()).sum()
        };
        self.sketches
            .as_flattened()
            .chunks(own.len())
            .any(|kept| differing(kept) <= NOISE_BITS)
    }

    pub fn is_whole(&self, classes: usize, dimensions: usize) -> bool {
        let total: u64 = self.counts.iter().copied().map(u64::from).sum();
        self.counts.len() == classes
            && total * dimensions as u64 / 8 == self.sketches.len() as u64
            && total > 0
    }
}

fn sketch(embedding: &Embedding, space: &Space) -> Vec<u8> {
    let mut sketch = vec![0; embedding.len() / 8];
    for (index, (value, centre)) in embedding.iter().zip(space.centre()).enumerate() {
        sketch[index / 8] |= u8::from(value > centre) << (index % 8);
    }
    sketch
}

/// Approximates the embedding from its sketch.
fn restore(sketch: &[u8], space: &Space) -> Embedding {
    let step = space.spread / (space.dimensions() as f32).sqrt();
    let centre = space.centre();
    let mut embedding: Embedding = (0..centre.len())
        .map(|index| {
            let bit = (sketch[index / 8] >> (index % 8)) & 1;
            centre[index] + step * (2.0 * f32::from(bit) - 1.0)
        })
        .collect();
    normalise(&mut embedding);
    embedding
}
