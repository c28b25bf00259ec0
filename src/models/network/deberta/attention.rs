//! DeBERTa's disentangled attention: the sum of content-content, content-position and position-content scores.

use super::MAX_TOKENS;
use crate::base::error::Result;
use crate::models::network::activations::{Activations, multiply, view};
use crate::models::network::attention::Span;
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;
use std::ops::Range;
use std::sync::LazyLock;

const HEAD_SIZE: usize = 64;
/// The row of the relative embeddings that stands for a distance of zero.
pub const CENTRE_BUCKET: usize = 256;

/// The bucket for a query at `i` and a key at `j`, at index `MAX_TOKENS - 1 - i + j`.
static BUCKETS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let behind = (1..MAX_TOKENS)
        .rev()
        .map(|distance| CENTRE_BUCKET + bucket_offset(distance));
    behind
        .chain((0..MAX_TOKENS).map(|distance| CENTRE_BUCKET - bucket_offset(distance)))
        .collect()
});

/// Near distances have a bucket each; far ones share buckets on a logarithmic scale.
pub fn bucket_offset(distance: usize) -> usize {
    const EXACT: usize = CENTRE_BUCKET / 2;
    if distance <= EXACT {
        return distance;
    }
    let log_ratio = |distance: usize| (distance as f32 / EXACT as f32).ln();
    EXACT + (log_ratio(distance) / log_ratio(MAX_TOKENS - 1) * (EXACT - 1) as f32).ceil() as usize
}

/// One layer's projections of the relative embeddings, a column a bucket, for a range centred on distance zero.
pub struct Positions {
    pub queries: Activations,
    pub keys: Activations,
}

pub struct Attention<'a> {
    pub queries: Activations,
    pub keys: Activations,
    pub values: Activations,
    pub positions: &'a Positions,
}

#[derive(Default)]
struct Scratch {
    scores: Vec<f32>,
    query_by_bucket: Vec<f32>,
    key_by_bucket: Vec<f32>,
    context: Vec<f32>,
}

impl Attention<'_> {
    /// The context vector of every query. Sequences lie side by side without padding, and never see each other.
    pub fn attend(&self, spans: &[Span]) -> Result<Activations> {
        let columns = self.queries.columns;
        let mut context = Activations::zeros(self.queries.height(), columns);
        let heads = context
            .values
            .par_chunks_mut(HEAD_SIZE * columns)
            .enumerate();
        heads.try_for_each_init(Scratch::default, |scratch, (head, rows)| {
            spans.iter().try_for_each(|span| -> Result<()> {
                self.attend_one(head * HEAD_SIZE..(head + 1) * HEAD_SIZE, span, scratch)?;
                for (row, part) in rows
                    .chunks_exact_mut(columns)
                    .zip(scratch.context.chunks_exact(span.queries.len()))
                {
                    row[span.queries.clone()].copy_from_slice(part);
                }
                Ok(())
            })
        })?;
        Ok(context)
    }

    fn attend_one(&self, head: Range<usize>, span: &Span, scratch: &mut Scratch) -> Result<()> {
        let Scratch {
            scores,
            query_by_bucket,
            key_by_bucket,
            context,
        } = scratch;
        let length = span.keys.len();
        let queries = self
            .queries
            .view(head.clone(), span.queries.clone())?
            .transposed();
        let keys = self.keys.view(head.clone(), span.keys.clone())?;
        multiply(queries, keys, scores)?;

        let reach = bucket_offset(length - 1);
        let centre = self.positions.keys.columns / 2;
        let in_reach = centre - reach..centre + reach + 1;
        multiply(
            queries,
            self.positions.keys.view(head.clone(), in_reach.clone())?,
            query_by_bucket,
        )?;
        multiply(
            keys.transposed(),
            self.positions
                .queries
                .view(head.clone(), in_reach.clone())?,
            key_by_bucket,
        )?;

        // A score is the sum of three products, which the model scales together.
        let scale = (3.0 * HEAD_SIZE as f32).sqrt().recip();
        let rows = scores
            .chunks_exact_mut(length)
            .zip(query_by_bucket.chunks_exact(in_reach.len()));
        for (position, (row, of_query)) in rows.enumerate() {
            let buckets = &BUCKETS[MAX_TOKENS - 1 - position..];
            for ((score, of_key), bucket) in row
                .iter_mut()
                .zip(key_by_bucket.chunks_exact(in_reach.len()))
                .zip(buckets)
            {
                let bucket = bucket + reach - CENTRE_BUCKET;
                *score = (*score + of_query[bucket] + of_key[bucket]) * scale;
            }
            Softmax::new_mut(row).dispatch();
        }

        let weights = view(scores, [span.queries.len(), length], length)?.transposed();
        multiply(self.values.view(head, span.keys.clone())?, weights, context)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_are_exact_nearby_and_logarithmic_far_away() {
        assert_eq!(
            [0, 1, 128, 129, 256, 511].map(bucket_offset),
            [0, 1, 128, 129, 192, 255]
        );
        assert_eq!(
            [
                BUCKETS[0],
                BUCKETS[510],
                BUCKETS[511],
                BUCKETS[512],
                BUCKETS[1022]
            ],
            [511, 257, 256, 255, 1]
        );
    }
}
