//! Plain self-attention, for sequences so short that calling a matrix library would cost more than the products.
//!
//! Each lane of a vector holds one query. Scores, softmax and context are then the same steps in every lane, with
//! nothing to transpose and nothing to sum across lanes.

#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined, and then the sums leave the registers"
)]

use crate::models::network::activations::Activations;
use rayon::prelude::*;
use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

use std::ops::Range;

const HEAD_SIZE: usize = 32;
/// Features taken at a time, so that the processor has independent work while it waits on a sum.
const GROUP: usize = 8;

pub struct Attention {
    pub queries: Activations,
    pub keys: Activations,
    pub values: Activations,
}

impl Attention {
    /// The context vector of every token, which sees only the tokens of its own span.
    pub fn attend(self, spans: &[Range<usize>]) -> Activations {
        let columns = self.queries.columns;
        let mut context = Activations::zeros(self.queries.height(), columns);
        let heads = context.values.par_chunks_mut(HEAD_SIZE * columns);
        heads.enumerate().for_each(|(index, context)| {
            let head = Head {
                attention: &self,
                first_feature: index * HEAD_SIZE,
                spans,
                context,
            };
            head.dispatch();
        });
        context
    }
}

struct Head<'a> {
    attention: &'a Attention,
    first_feature: usize,
    spans: &'a [Range<usize>],
    /// This head's rows of the result.
    context: &'a mut [f32],
}

impl SimdOp for Head<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let lanes = isa.f32().len();
        let mut weights = Vec::new();
        for span in self.spans {
            for start in span.clone().step_by(lanes) {
                let queries = start..span.end.min(start + lanes);
                self.score(isa, &queries, span, &mut weights);
                softmax(isa, &mut weights);
                self.mix(isa, &queries, span, &weights);
            }
        }
    }
}

impl Head<'_> {
    /// Replaces `scores` with a vector for each key of the span.
    #[inline(always)]
    fn score<I: Isa>(
        &self,
        isa: I,
        queries: &Range<usize>,
        span: &Range<usize>,
        scores: &mut Vec<I::F32>,
    ) {
        let ops = isa.f32();
        scores.clear();
        scores.resize(span.len(), ops.zero());
        for group in (0..HEAD_SIZE).step_by(GROUP) {
            let first = self.first_feature + group;
            let query_rows = rows(&self.attention.queries, first, queries);
            let mut features = [ops.zero(); GROUP];
            for row in 0..GROUP {
                features[row] = ops.load_pad(query_rows[row]).0;
            }
            let keys = rows(&self.attention.keys, first, span);
            for key in 0..span.len() {
                let mut score = scores[key];
                for row in 0..GROUP {
                    score = ops.mul_add(features[row], ops.splat(keys[row][key]), score);
                }
                scores[key] = score;
            }
        }
    }

    /// Writes each query's weighted sum of the span's values.
    #[inline(always)]
    fn mix<I: Isa>(
        &mut self,
        isa: I,
        queries: &Range<usize>,
        span: &Range<usize>,
        weights: &[I::F32],
    ) {
        let ops = isa.f32();
        let groups = self
            .context
            .chunks_exact_mut(GROUP * self.attention.values.columns);
        for (group, context) in groups.enumerate() {
            let values = rows(
                &self.attention.values,
                self.first_feature + group * GROUP,
                span,
            );
            let mut sums = [ops.zero(); GROUP];
            for key in 0..span.len() {
                for row in 0..GROUP {
                    sums[row] = ops.mul_add(weights[key], ops.splat(values[row][key]), sums[row]);
                }
            }
            for row in 0..GROUP {
                let target = &mut context[row * self.attention.values.columns..][queries.clone()];
                target.copy_from_slice(&sums[row].to_array().as_ref()[..queries.len()]);
            }
        }
    }
}

/// The `columns` of the `GROUP` rows that start at `first`.
#[inline(always)]
fn rows<'a>(matrix: &'a Activations, first: usize, columns: &Range<usize>) -> [&'a [f32]; GROUP] {
    let mut rows = [&[][..]; GROUP];
    for row in 0..GROUP {
        rows[row] = &matrix.row(first + row)[columns.clone()];
    }
    rows
}

/// Scales the scores, and turns those of each lane into weights that sum to one.
#[inline(always)]
fn softmax<I: Isa>(isa: I, scores: &mut [I::F32]) {
    let ops = isa.f32();
    let scale = ops.splat((HEAD_SIZE as f32).sqrt().recip());
    let mut top = ops.splat(f32::NEG_INFINITY);
    for score in scores.iter() {
        top = ops.max(top, *score);
    }
    let mut total = ops.zero();
    for score in scores.iter_mut() {
        *score = Exp {}.eval(isa, ops.mul(ops.sub(*score, top), scale));
        total = ops.add(total, *score);
    }
    let share = ops.reciprocal(total);
    for score in scores {
        *score = ops.mul(*score, share);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attention_equals_its_definition_within_each_span() {
        let (height, spans) = (2 * HEAD_SIZE, [0..1, 1..20, 20..23]);
        let mut random = fastrand::Rng::with_seed(1);
        let mut matrix = || Activations {
            values: (0..height * 23).map(|_| 4.0 * random.f32() - 2.0).collect(),
            columns: 23,
        };
        let (queries, keys, values) = (matrix(), matrix(), matrix());
        let attention = Attention {
            queries: queries.clone(),
            keys: keys.clone(),
            values: values.clone(),
        };
        let context = attention.attend(&spans);

        for feature in 0..height {
            let head = (0..HEAD_SIZE).map(|offset| feature - feature % HEAD_SIZE + offset);
            for (span, query) in spans
                .iter()
                .flat_map(|span| span.clone().map(move |query| (span, query)))
            {
                let (mut sum, mut total) = (0.0, 0.0);
                for key in span.clone() {
                    let products = head
                        .clone()
                        .map(|row| queries.row(row)[query] * keys.row(row)[key]);
                    let weight = (products.sum::<f32>() / (HEAD_SIZE as f32).sqrt()).exp();
                    sum += weight * values.row(feature)[key];
                    total += weight;
                }
                assert!((context.row(feature)[query] - sum / total).abs() < 1e-4);
            }
        }
    }
}
