//! Counts the items that have been read and not yet handed back, and says whether another may be read.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The most input that is held while it waits for answers.
const MAX_BYTES: usize = 16 << 20;
/// The most items that pile up behind one that is stuck.
const MAX_ITEMS_BEHIND_A_STALL: usize = 8192;

pub(super) struct Backlog {
    /// The usual limit on `items`.
    read_ahead: usize,
    items: AtomicUsize,
    bytes: AtomicUsize,
    /// Of `items`, those that have no result yet.
    unanswered: AtomicUsize,
    /// Whether the oldest item has been holding up the rest.
    is_stalled: AtomicBool,
}

impl Backlog {
    pub fn new(read_ahead: usize) -> Self {
        Self {
            read_ahead,
            items: 0.into(),
            bytes: 0.into(),
            unanswered: 0.into(),
            is_stalled: false.into(),
        }
    }

    pub fn has_room(&self) -> bool {
        let items = self.items.load(Relaxed);
        if self.bytes.load(Relaxed) > MAX_BYTES {
            return false;
        }
        if self.is_stalled.load(Relaxed) && items < MAX_ITEMS_BEHIND_A_STALL {
            return self.unanswered.load(Relaxed) < self.read_ahead;
        }
        items < self.read_ahead
    }

    /// Whether the backlog is low enough that the reader is worth waking.
    pub fn is_running_low(&self) -> bool {
        self.items.load(Relaxed) <= self.read_ahead / 2
    }

    pub fn add(&self, bytes: usize) {
        self.items.fetch_add(1, Relaxed);
        self.unanswered.fetch_add(1, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
    }

    pub fn mark_answered(&self) {
        self.unanswered.fetch_sub(1, Relaxed);
    }

    pub fn mark_stalled(&self) {
        self.is_stalled.store(true, Relaxed);
    }

    /// Takes the oldest item off.
    pub fn remove(&self, bytes: usize) {
        self.is_stalled.store(false, Relaxed);
        self.items.fetch_sub(1, Relaxed);
        self.bytes.fetch_sub(bytes, Relaxed);
    }
}
