//! Ctrl-C handling for work that can stop early.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

/// Returns a flag that the first Ctrl-C or SIGTERM sets. A signal while it is set ends the process.
pub fn flag() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let register = || {
        let flag = Arc::<AtomicBool>::default();
        // Where this fails, Ctrl-C keeps its default effect, and journals are safe all the same.
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register_conditional_default(signal, flag.clone());
            let _ = signal_hook::flag::register(signal, flag.clone());
        }
        flag
    };
    FLAG.get_or_init(register).clone()
}
