//! Admits the requests of a run: so many at once, at the pace that the service allows.
//!
//! A request first takes a *seat*, which it keeps through its retries, and then a *turn* for each attempt. The pool
//! also tells an outage from the failures of single requests: see [`Pool::failed`].

use super::failure::{Failure, Recourse};
use super::pace::{Pace, Ticket, Window};
use crate::base::error::{ErrorKind, Result};
use crate::base::sync::lock;
use crate::engine::backend::interface::Pacing;
use crate::engine::meter::Stop;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use tokio::sync::{Semaphore, SemaphorePermit};

/// This many failures in a row, with no success, count as an outage.
const OUTAGE_FAILURES: u32 = 6;
/// How long a service may say that it is overloaded, and accept nothing.
const OVERLOAD_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Pool {
    seats: Semaphore,
    /// Fair, so that requests leave in the order of the input.
    turnstile: tokio::sync::Mutex<()>,
    started: Instant,
    timeout: Duration,
    state: Mutex<State>,
}

struct State {
    pace: Pace,
    window: Window,
    answered: u64,
    /// The highest ticket number that has been answered.
    newest_answered: u64,
    /// Failures that point to an outage, since the last answer.
    failures: u32,
    refused_since: Option<Instant>,
}

pub(super) struct Seat<'a> {
    _permit: Option<SemaphorePermit<'a>>,
    answered_before: u64,
}

impl Pool {
    pub fn new(pacing: Pacing, timeout: Duration) -> Self {
        let window = Window::new(pacing.jobs);
        let seats = Semaphore::new(window.size());
        let state = State {
            pace: Pace::new(pacing.rate),
            window,
            answered: 0,
            newest_answered: 0,
            failures: 0,
            refused_since: None,
        };
        Self {
            seats,
            turnstile: tokio::sync::Mutex::new(()),
            started: Instant::now(),
            timeout,
            state: Mutex::new(state),
        }
    }

    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// A request keeps its seat through retries, so a refused one does not go to the back of the run.
    pub async fn seat(&self) -> Seat<'_> {
        let permit = self.seats.acquire().await.ok();
        Seat {
            _permit: permit,
            answered_before: lock(&self.state).answered,
        }
    }

    /// Waits until the pace allows another request, unless the run stops first.
    pub async fn turn(&self, stop: &Stop) -> Result<Ticket> {
        let _turn = self.turnstile.lock().await;
        loop {
            stop.check()?;
            let admission = lock(&self.state).pace.admit(self.now());
            match admission {
                Ok(ticket) => return Ok(ticket),
                Err(wait) => stop.pause(Duration::from_secs_f64(wait)).await?,
            }
        }
    }

    pub fn answered(&self, ticket: &Ticket) {
        let mut state = lock(&self.state);
        state.answered += 1;
        state.newest_answered = state.newest_answered.max(ticket.number);
        state.failures = 0;
        state.refused_since = None;
        // A server that queues requests only gets slower with more of them, until they time out.
        let was_prompt = self.now() - ticket.sent_at < self.timeout.as_secs_f64() / 6.0;
        if was_prompt {
            self.seats.add_permits(state.window.grow());
        }
    }

    /// Slows the pool. It fails only when the service has accepted nothing for a long time.
    pub fn throttled(&self, ticket: &Ticket, failure: Failure) -> Result<()> {
        let longest_wait = 2 * self.timeout;
        if failure.wait.is_some_and(|wait| wait > longest_wait) {
            return Err(failure.naming_the_wait().error);
        }
        let patience = match failure.recourse {
            Recourse::Throttle { overloaded: true } => OVERLOAD_PATIENCE.min(longest_wait),
            _ => longest_wait,
        };
        let mut state = lock(&self.state);
        let refused_for = state
            .refused_since
            .get_or_insert_with(Instant::now)
            .elapsed();
        if refused_for > patience {
            let seconds = refused_for.as_secs();
            return Err(failure
                .error
                .context(format!("nothing was accepted for {seconds} s")));
        }
        let asked = failure.wait.map(|wait| wait.as_secs_f64());
        state.pace.refused(ticket, self.now(), asked);
        Ok(())
    }

    /// Counts a request's final failure, and says whether the service is down.
    ///
    /// A failure does not count if the service answered another request meanwhile. For a timeout, that request must
    /// have been sent later. The time since the last answer is no evidence: we may have had nothing to send.
    pub fn failed(&self, seat: &Seat, ticket: &Ticket, kind: ErrorKind) -> bool {
        let mut state = lock(&self.state);
        let service_was_alive = match kind {
            ErrorKind::Timeout => state.newest_answered > ticket.number,
            _ => state.answered > seat.answered_before,
        };
        if !service_was_alive {
            state.failures += 1;
        }
        state.failures >= OUTAGE_FAILURES
    }
}
