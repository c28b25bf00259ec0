//! Locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The data behind these locks stays usable even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
