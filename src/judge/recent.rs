//! The requests that a run has lately sent or is sending, so that a twin shares their answer.

use super::Fingerprint;
use crate::{error::Result, system_one::Reply};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use tokio::sync::OnceCell;

/// No smaller than the furthest read-ahead, or a twin could miss a request that is still in flight.
pub(super) const WINDOW: usize = 16_384;

type Shared = Arc<OnceCell<Result<Reply, Box<crate::error::Error>>>>;

#[derive(Default)]
pub(super) struct Recent {
    cells: HashMap<Fingerprint, Shared>,
    order: VecDeque<Fingerprint>,
}

impl Recent {
    pub fn cell(&mut self, fingerprint: Fingerprint) -> Shared {
        // A passing fault must not condemn every later twin in a long stream.
        if let Some(cell) = self.cells.get(&fingerprint) {
            let passing = |error: &crate::error::Error| error.kind.fault() == crate::error::Fault::Service;
            if !cell.get().is_some_and(|result| result.as_ref().is_err_and(|error| passing(error))) {
                return cell.clone();
            }
        } else {
            if self.order.len() == WINDOW {
                self.order.pop_front().map(|oldest| self.cells.remove(&oldest));
            }
            self.order.push_back(fingerprint);
        }
        let cell = Shared::default();
        self.cells.insert(fingerprint, cell.clone());
        cell
    }
}
