//! Attention. Most sequences are so short that calling a matrix library would cost more than the products.
//!
//! Each lane of a vector holds one query. Scores, softmax and context are then the same steps in every lane, with
//! nothing to transpose and nothing to sum across lanes.

#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined, and then the sums leave the registers"
)]

use super::activations::Activations;
use super::bias::Bias;
use super::{Sequence, spans};
use rayon::prelude::*;
use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;
use std::ops::Range;

/// Features taken at a time, so that the processor has independent work while it waits on a sum.
const GROUP: usize = 8;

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

pub struct Attention<'a> {
    pub queries: Activations,
    pub keys: Activations,
    pub values: Activations,
    pub head_size: usize,
    /// What each product of a query and a key is multiplied by.
    pub scale: f32,
    pub bias: Option<&'a Bias>,
}

impl Attention<'_> {
    /// The context vector of every query.
    pub fn attend(&self, spans: &[Span]) -> Activations {
        let columns = self.queries.columns;
        let mut context = Activations::zeros(self.queries.height(), columns);
        let heads = context.values.par_chunks_mut(self.head_size * columns);
        heads.enumerate().for_each(|(index, context)| {
            let head = Head {
                attention: self,
                index,
                spans,
                context,
            };
            head.dispatch();
        });
        context
    }
}

struct Head<'a> {
    attention: &'a Attention<'a>,
    index: usize,
    spans: &'a [Span],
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
            for start in span.queries.clone().step_by(lanes) {
                let queries = start..span.queries.end.min(start + lanes);
                self.score(isa, &queries, span, &mut weights);
                softmax(isa, &mut weights);
                self.mix(isa, &queries, &span.keys, &weights);
            }
        }
    }
}

impl Head<'_> {
    /// Replaces `scores` with a vector for each key of the span.
    #[inline(always)]
    fn score<I: Isa>(&self, isa: I, queries: &Range<usize>, span: &Span, scores: &mut Vec<I::F32>) {
        let ops = isa.f32();
        scores.clear();
        let (head_size, count) = (self.attention.head_size, span.keys.len());
        scores.resize(count, ops.zero());
        if let Some(bias) = self.attention.bias {
            for key in 0..count {
                scores[key] =
                    ops.load(bias.of_key(self.index, key, queries.start - span.queries.start));
            }
        }
        let scale = ops.splat(self.attention.scale);
        for group in (0..head_size).step_by(GROUP) {
            let first = self.index * head_size + group;
            let query_rows = rows(&self.attention.queries, first, queries);
            let mut features = [ops.zero(); GROUP];
            for row in 0..GROUP {
                features[row] = ops.mul(ops.load_pad(query_rows[row]).0, scale);
            }
            let keys = rows(&self.attention.keys, first, &span.keys);
            for key in 0..count {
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
            .chunks_exact_mut(GROUP * self.attention.queries.columns);
        for (group, context) in groups.enumerate() {
            let values = rows(
                &self.attention.values,
                self.index * self.attention.head_size + group * GROUP,
                span,
            );
            let mut sums = [ops.zero(); GROUP];
            for key in 0..span.len() {
                for row in 0..GROUP {
                    sums[row] = ops.mul_add(weights[key], ops.splat(values[row][key]), sums[row]);
                }
            }
            for row in 0..GROUP {
                let target = &mut context[row * self.attention.queries.columns..][queries.clone()];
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

/// Turns the scores of each lane into weights that sum to one.
#[inline(always)]
fn softmax<I: Isa>(isa: I, scores: &mut [I::F32]) {
    let ops = isa.f32();

    let mut top = ops.splat(f32::NEG_INFINITY);
    for score in scores.iter() {
        top = ops.max(top, *score);
    }
    let mut total = ops.zero();
    for score in scores.iter_mut() {
        *score = Exp {}.eval(isa, ops.sub(*score, top));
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

    const HEAD_SIZE: usize = 32;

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
            head_size: HEAD_SIZE,
            scale: (HEAD_SIZE as f32).sqrt().recip(),
            bias: None,
        };
        let context = attention.attend(&own_spans(&spans.clone().map(|span| vec![0; span.len()])));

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
