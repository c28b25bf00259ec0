//! The requests that a run has lately sent or is sending, so that an equal request shares their answer.

use super::Fingerprint;
use crate::base::error::Error;
use crate::question::system_one::Reply;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use tokio::sync::OnceCell;

const WINDOW: usize = 4096;

type Shared = Arc<OnceCell<Result<Reply, Box<Error>>>>;

#[derive(Default)]
pub(super) struct Recent {
    cells: HashMap<Fingerprint, Shared>,
    order: VecDeque<Fingerprint>,
}

/// False after a transient error, which must not fail every later repeat in a long stream.
fn is_worth_sharing(cell: &Shared) -> bool {
    !matches!(cell.get(), Some(Err(error)) if error.kind.suggests_outage())
}

impl Recent {
    /// Evicts the oldest entries, but never one in flight, however far the run reads ahead.
    fn forget_oldest(&mut self) {
        while self.order.len() >= WINDOW
            && let Some(oldest) = self.order.front()
        {
            let is_in_flight = self
                .cells
                .get(oldest)
                .is_some_and(|cell| Arc::strong_count(cell) > 1);
            if is_in_flight {
                return;
            }
            self.cells.remove(oldest);
            self.order.pop_front();
        }
    }

    /// Where the answer to this request is, or will be.
    pub fn cell(&mut self, fingerprint: Fingerprint) -> Shared {
        self.forget_oldest();
        let cell = self.cells.entry(fingerprint).or_insert_with(|| {
            self.order.push_back(fingerprint);
            Shared::default()
        });
        if !is_worth_sharing(cell) {
            *cell = Shared::default();
        }
        cell.clone()
    }
}
