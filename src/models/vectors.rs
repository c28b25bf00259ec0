//! Arithmetic on vectors.

use rayon::prelude::*;

/// The meaning of a text, as a vector of length one.
pub type Embedding = Vec<f32>;

/// The cosine of two embeddings: 1 for the same text, and about 0 for unrelated ones.
pub fn similarity(one: &[f32], other: &[f32]) -> f32 {
    dot(one, other)
}

/// The mean of the embeddings, scaled to length 1.
pub fn mean<'a>(embeddings: impl IntoIterator<Item = &'a Embedding>) -> Embedding {
    let mut sum = Vec::new();
    for embedding in embeddings {
        sum.resize(embedding.len(), 0.0);
        add_scaled(&mut sum, 1.0, embedding);
    }
    normalise(&mut sum);
    sum
}

/// The `count` pairs of position and cosine with the highest cosines, nearest first. In a tie the earlier wins.
pub fn nearest(cosines: impl Iterator<Item = (usize, f32)>, count: usize) -> Vec<(usize, f32)> {
    let mut best: Vec<(usize, f32)> = Vec::with_capacity(count + 1);
    for (position, cosine) in cosines {
        if best.get(count - 1).is_none_or(|(_, least)| cosine > *least) {
            let place = best.partition_point(|(_, better)| *better >= cosine);
            best.insert(place, (position, cosine));
            best.truncate(count);
        }
    }
    best
}

/// Applies `work` to each item, on every core. Results keep the items' order.
pub fn map_in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    items.par_iter().map(&work).collect()
}

/// Turns scores into probabilities in place, and returns the log of what they were divided by.
pub fn softmax(scores: &mut [f32]) -> f32 {
    // A floor, far below anything shown, that keeps slow subnormal numbers out of later products.
    const LOWEST: f32 = -30.0;
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let mut total = 0.0;
    for score in scores.iter_mut() {
        *score = (*score - top).max(LOWEST).exp();
        total += *score;
    }
    for score in scores.iter_mut() {
        *score /= total;
    }
    top + total.ln()
}

#[inline]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    // Separate sums let the compiler use vector instructions.
    const LANES: usize = 16;
    let (left_blocks, left_rest) = left.as_chunks::<LANES>();
    let (right_blocks, right_rest) = right.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (left, right) in left_blocks.iter().zip(right_blocks) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    let rest = left_rest.iter().zip(right_rest).map(|(a, b)| a * b);
    sums.into_iter().chain(rest).sum()
}

/// Adds `factor` times `source` to `target`.
pub fn add_scaled(target: &mut [f32], factor: f32, source: &[f32]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

/// Scales a vector to length 1, unless it is all zeros.
pub fn normalise(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt().max(f32::MIN_POSITIVE);
    for value in vector {
        *value /= length;
    }
}
