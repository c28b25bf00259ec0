//! Whether a run must stop, and why.

use crate::base::error::{Error, ErrorKind, Fault, Result, Scope};
use std::sync::OnceLock;
use std::time::Duration;
use tokio::sync::Notify;

/// Shared by all the requests of a session. Once it is set, no further request leaves.
#[derive(Default)]
pub struct Stop {
    reason: OnceLock<Error>,
    signal: Notify,
    keeps_going: bool,
}

impl Stop {
    /// With `keeps_going`, a fault of the service fails only the request that met it.
    pub fn new(keeps_going: bool) -> Self {
        Self {
            keeps_going,
            ..Self::default()
        }
    }

    /// Stops the run and returns `error` with run scope. With `keeps_going`, some errors are returned without stopping.
    pub fn because(&self, error: Error) -> Error {
        let may_pass = matches!(error.kind.fault(), Fault::Service | Fault::Refusal)
            || error.kind == ErrorKind::Usage;
        if self.keeps_going && may_pass {
            return error;
        }
        let error = Error {
            scope: Scope::Run,
            ..error
        };
        self.reason.get_or_init(|| error.clone());
        self.signal.notify_waiters();
        error
    }

    pub fn reason(&self) -> Option<&Error> {
        self.reason.get()
    }

    /// Fails if the run has stopped.
    pub fn check(&self) -> Result<()> {
        self.reason().cloned().map_or(Ok(()), Err)
    }

    /// Waits, unless the run stops first.
    pub async fn pause(&self, wait: Duration) -> Result<()> {
        let stopped = self.signal.notified();
        self.check()?;
        let _ = tokio::time::timeout(wait, stopped).await;
        self.check()
    }
}
