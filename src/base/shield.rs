//! Turns a library's panic into an error.
//!
//! The workbook libraries panic on some damaged files and when the disk is full. Both are things
//! that happen to users, who should get an ordinary message.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_SHIELDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and returns a panic's message as `Err`. After a panic, drop whatever it was using.
pub fn shielded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_SHIELDED.get() {
                report(panic);
            }
        }));
    });
    let was_shielded = IS_SHIELDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_SHIELDED.set(was_shielded);
    outcome.map_err(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(_) => "the library gave up".to_owned(),
    })
}
