//! The one async runtime of the process.
//!
//! It has no thread of its own until a run needs one, since a single call is quicker on the caller's thread.

use super::error::{Error, Result};
use std::sync::OnceLock;
use tokio::runtime::{Builder, Runtime};

/// The runtime. It is never dropped, since that would wait for a DNS lookup that has timed out.
fn shared() -> Result<&'static Runtime> {
    static RUNTIME: OnceLock<std::io::Result<Runtime>> = OnceLock::new();
    let built = RUNTIME.get_or_init(|| Builder::new_current_thread().enable_all().build());
    built.as_ref().map_err(|cause| Error::io("start", cause))
}

/// Waits for `work` on this thread.
pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    shared()?.block_on(work)
}

/// The runtime, with a thread that works on its tasks while the caller's thread is busy.
pub fn in_background() -> Result<&'static Runtime> {
    static DRIVER: OnceLock<std::io::Result<()>> = OnceLock::new();
    let runtime = shared()?;
    let drive = move || runtime.block_on(std::future::pending::<()>());
    match DRIVER.get_or_init(|| std::thread::Builder::new().spawn(drive).map(drop)) {
        Ok(()) => Ok(runtime),
        Err(cause) => Err(Error::io("start", cause)),
    }
}

/// For work that allocates and frees megabytes again and again. glibc would return them to the system each time, and the page
/// faults cost an eighth of a run. Once it has freed a larger block, it keeps that much (see `mallopt(3)`).
pub fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
}
