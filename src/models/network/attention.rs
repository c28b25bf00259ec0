//! The attention of T5 and MPNet: plain products with no scaling, and a learned bias for each distance.

use super::{Sequence, spans};
use crate::base::error::Result;
use crate::models::network::activations::{Activations, multiply, view};
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;
use std::ops::Range;

const HEAD_SIZE: usize = 64;
const BUCKETS: usize = 32;
/// All distances from here on share the last bucket.
const FARTHEST: usize = 128;

/// The queries of one sequence, and the keys that they see.
pub struct Span {
    pub queries: Range<usize>,
    pub keys: Range<usize>,
}

/// Each sequence attends to itself.
pub fn own_spans(sequences: &[Sequence]) -> Vec<Span> {
    let whole = |columns: Range<usize>| Span {
        queries: columns.clone(),
        keys: columns,
    };
    spans(sequences).into_iter().map(whole).collect()
}

/// What is added to the score of a key, by its distance from the query.
pub struct Bias {
    /// For each head, the bias of each offset from `-FARTHEST` to `FARTHEST`.
    by_head: Vec<Vec<f32>>,
}

impl Bias {
    /// For the encoder, which looks both ways. `table` has a row for each bucket and a column for each head.
    pub fn both_ways(table: &[f32]) -> Self {
        let half = BUCKETS / 2;
        Self::new(table, |offset| {
            Some(bucket(offset.unsigned_abs(), half) + if offset > 0 { half } else { 0 })
        })
    }

    /// For the decoder, in which no token sees a later one.
    pub fn backwards(table: &[f32]) -> Self {
        Self::new(table, |offset| {
            (offset <= 0).then(|| bucket(offset.unsigned_abs(), BUCKETS))
        })
    }

    fn new(table: &[f32], bucket_of: impl Fn(isize) -> Option<usize>) -> Self {
        let heads = table.len() / BUCKETS;
        let reach = FARTHEST as isize;
        let of_head = |head| {
            let bias =
                |offset| bucket_of(offset).map_or(f32::MIN, |bucket| table[bucket * heads + head]);
            (-reach..=reach).map(bias).collect()
        };
        Self {
            by_head: (0..heads).map(of_head).collect(),
        }
    }

    fn add_to(&self, scores: &mut [f32], head: usize, query: usize) {
        let biases = &self.by_head[head];
        for (key, score) in scores.iter_mut().enumerate() {
            *score += biases[(key + FARTHEST).saturating_sub(query).min(2 * FARTHEST)];
        }
    }
}

/// Near distances have a bucket each, and far ones share the other half on a logarithmic scale.
fn bucket(distance: usize, buckets: usize) -> usize {
    let exact = buckets / 2;
    if distance < exact {
        return distance;
    }
    let log_ratio = |distance: usize| (distance as f64 / exact as f64).log2();
    let shared = (log_ratio(distance) / log_ratio(FARTHEST) * exact as f64) as usize;
    (exact + shared).min(buckets - 1)
}

pub struct Attention<'a> {
    pub queries: Activations,
    pub keys: Activations,
    pub values: Activations,
    pub bias: Option<&'a Bias>,
}

impl Attention<'_> {
    /// The context vector of every query.
    pub fn attend(&self, spans: &[Span]) -> Result<Activations> {
        let columns = self.queries.columns;
        let mut context = Activations::zeros(self.queries.height(), columns);
        let heads = context
            .values
            .par_chunks_mut(HEAD_SIZE * columns)
            .enumerate();
        heads.try_for_each(|(head, rows)| {
            let (mut scores, mut mixed) = (Vec::new(), Vec::new());
            for span in spans {
                self.attend_one(head, span, &mut scores, &mut mixed)?;
                for (row, part) in rows
                    .chunks_exact_mut(columns)
                    .zip(mixed.chunks_exact(span.queries.len()))
                {
                    row[span.queries.clone()].copy_from_slice(part);
                }
            }
            Result::<()>::Ok(())
        })?;
        Ok(context)
    }

    fn attend_one(
        &self,
        head: usize,
        span: &Span,
        scores: &mut Vec<f32>,
        mixed: &mut Vec<f32>,
    ) -> Result<()> {
        let features = head * HEAD_SIZE..(head + 1) * HEAD_SIZE;
        let length = span.keys.len();
        let queries = self.queries.view(features.clone(), span.queries.clone())?;
        multiply(
            queries.transposed(),
            self.keys.view(features.clone(), span.keys.clone())?,
            scores,
        )?;
        for (query, row) in scores.chunks_exact_mut(length).enumerate() {
            if let Some(bias) = self.bias {
                bias.add_to(row, head, query);
            }
            Softmax::new_mut(row).dispatch();
        }
        let weights = view(scores, [span.queries.len(), length], length)?.transposed();
        multiply(
            self.values.view(features, span.keys.clone())?,
            weights,
            mixed,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_are_exact_nearby_and_logarithmic_far_away() {
        assert_eq!(
            [0, 7, 8, 11, 12, 16, 64, 90, 91, 500].map(|distance| bucket(distance, 16)),
            [0, 7, 8, 8, 9, 10, 14, 14, 15, 15]
        );
    }
}
