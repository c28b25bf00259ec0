//! The neural networks, and the arithmetic that they share.
//!
//! `bert` runs the sentence encoders, `deberta` the entailment model and `t5` the reader of questions. All are stacks of the same
//! [`linear`] and [`norm`] layers, whose [`weights`] are read in place from the published file. A batch is several sequences side by
//! side, with no padding, and a sequence's result never depends on its neighbours.

mod activations;
mod attention;
mod bert;
mod bias;
mod block;
mod deberta;
mod fixed;
mod linear;
mod norm;
#[cfg(test)]
mod reference;
mod t5;
mod weights;

pub use bert::Bert;
pub use deberta::{Deberta, MAX_TOKENS};
pub use linear::{Precision, multiplications_per_second};
pub use t5::{Prompt, T5};

use crate::base::error::{Error, ErrorKind};
use rten_simd::{Isa, SimdOp};
use std::ops::Range;

/// The token ids of one input, with its markers.
pub type Sequence = Vec<u32>;

/// `items` in runs of at most `limit` tokens, or of one item that has more.
pub fn batches<T>(mut items: &[T], length: impl Fn(&T) -> usize, limit: usize) -> Vec<&[T]> {
    let mut batches = Vec::new();
    while !items.is_empty() {
        let mut tokens = 0;
        let fitting = items.iter().take_while(|item| {
            tokens += length(item);
            tokens <= limit
        });
        let (batch, rest) = items.split_at(fitting.count().max(1));
        batches.push(batch);
        items = rest;
    }
    batches
}

/// Bounds memory on a machine with many cores. They still all work, as each batch is itself run in parallel.
pub const BATCHES_AT_ONCE: usize = 8;

/// The columns that each sequence of a batch takes.
fn spans(batch: &[Sequence]) -> Vec<Range<usize>> {
    let mut spans = Vec::with_capacity(batch.len());
    let mut start = 0;
    for sequence in batch {
        spans.push(start..start + sequence.len());
        start += sequence.len();
    }
    spans
}

/// Runs plain loops compiled for the widest vectors of this processor. `work` must be `#[inline(always)]`.
fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);

    impl<T, F: FnOnce() -> T> SimdOp for Work<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _isa: I) -> T {
            (self.0)()
        }
    }

    Work(work).dispatch()
}

/// The error for a failure that cannot happen with the pinned files.
pub fn broken(cause: impl std::fmt::Display) -> Error {
    let message = format!("cannot run the embedded model: {cause}");
    Error::new(ErrorKind::Io, message)
        .hint("delete the model's folder, which `jev doctor` names, to download it again")
}
