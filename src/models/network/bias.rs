//! The learned bias for each distance between two tokens, as in T5 and MPNet.

const BUCKETS: usize = 32;
/// All distances from here on share the last bucket.
const FARTHEST: usize = 128;
/// The most floats in one of the processor's vectors.
const MAX_LANES: usize = 16;
/// The table goes past `FARTHEST`, so that a whole vector can be loaded from either end.
const REACH: usize = FARTHEST + MAX_LANES;

/// What is added to the score of a key, by its distance from the query.
pub struct Bias {
    /// For each head, the bias of each offset of a key, from `REACH` after the query to `REACH` before it.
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
        let reach = REACH as isize;
        let of_head = |head| {
            let bias =
                |offset| bucket_of(offset).map_or(f32::MIN, |bucket| table[bucket * heads + head]);
            (-reach..=reach).rev().map(bias).collect()
        };
        Self {
            by_head: (0..heads).map(of_head).collect(),
        }
    }

    /// One key's bias for each of the queries from `first_query` on. There are at least [`MAX_LANES`].
    #[inline(always)]
    pub fn of_key(&self, head: usize, key: usize, first_query: usize) -> &[f32] {
        let start = (first_query + REACH).saturating_sub(key);
        &self.by_head[head][start.min(REACH + FARTHEST)..]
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
