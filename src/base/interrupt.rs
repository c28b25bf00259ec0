//! Ctrl-C, for work that can stop early and say where it did.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

/// From now on the first Ctrl-C or SIGTERM only sets this flag. One that finds it set ends the process at once.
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
