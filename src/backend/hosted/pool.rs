//! Admits the requests of a run: so many at once, at the pace that the service allows.

use super::failure::{Failure, Recourse};
use super::pace::{Pace, Ticket, Window};
use crate::error::{Error, ErrorKind, Result};
use crate::judge::{lock, meter::Meter};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use tokio::sync::{Semaphore, SemaphorePermit};

/// So many requests in a row that fail while nothing succeeds make an outage.
const OUTAGE_FAILURES: u32 = 6;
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
    answered_at: Instant,
    failures: u32,
    refused_since: Option<Instant>,
}

pub(super) struct Seat<'a> {
    _permit: Option<SemaphorePermit<'a>>,
    answered_before: u64,
}

impl Pool {
    pub fn new(jobs: usize, rate: Option<f64>, timeout: Duration) -> Self {
        let window = Window::new(jobs);
        let seats = Semaphore::new(window.size());
        let state = Mutex::new(State {
            pace: Pace::new(rate),
            window,
            answered: 0,
            answered_at: Instant::now(),
            failures: 0,
            refused_since: None,
        });
        Self {
            seats,
            turnstile: tokio::sync::Mutex::new(()),
            started: Instant::now(),
            timeout,
            state,
        }
    }

    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// A request keeps its seat through retries, so a refused one does not go to the back of the run.
    pub async fn seat(&self) -> Seat<'_> {
        Seat {
            _permit: self.seats.acquire().await.ok(),
            answered_before: lock(&self.state).answered,
        }
    }

    pub async fn turn(&self, meter: &Meter) -> Result<Ticket> {
        let _turn = self.turnstile.lock().await;
        loop {
            meter.proceed()?;
            let admission = lock(&self.state).pace.admit(self.now());
            match admission {
                Ok(ticket) => return Ok(ticket),
                Err(wait) => meter.pause(Duration::from_secs_f64(wait)).await?,
            }
        }
    }

    pub fn answered(&self, ticket: &Ticket) {
        let mut state = lock(&self.state);
        state.answered += 1;
        state.answered_at = Instant::now();
        state.failures = 0;
        state.refused_since = None;
        // A server that queues requests only gets slower with more of them, until they time out.
        if self.now() - ticket.sent_at < self.timeout.as_secs_f64() / 6.0 {
            self.seats.add_permits(state.window.grow());
        }
    }

    /// Slows the pool. It fails only when the service has accepted nothing for a long time.
    pub fn throttled(&self, ticket: &Ticket, failure: Failure) -> Result<()> {
        let mut state = lock(&self.state);
        let refused_for = state
            .refused_since
            .get_or_insert_with(Instant::now)
            .elapsed();
        let overloaded = failure.recourse == Recourse::Throttle { overloaded: true };
        let longest_wait = 2 * self.timeout;
        match failure.wait {
            Some(wait) if wait > longest_wait => Err(super::asked_to_wait(failure.error, wait)),
            _ if refused_for
                > if overloaded {
                    OVERLOAD_PATIENCE.min(longest_wait)
                } else {
                    longest_wait
                } =>
            {
                Err(failure.error.context(format!(
                    "nothing was accepted for {} s",
                    refused_for.as_secs()
                )))
            }
            wait => {
                state
                    .pace
                    .refused(ticket, self.now(), wait.map(|wait| wait.as_secs_f64()));
                Ok(())
            }
        }
    }

    /// Decides whether a request's final failure is its own or the run's.
    pub fn failed(
        &self,
        seat: &Seat,
        failure: Failure,
        meter: &Meter,
        is_news: super::IsNews,
    ) -> Error {
        let counts = failure.error.kind.suggests_outage() && is_news();
        let mut state = lock(&self.state);
        // Timeouts come slowly, so one round of them in a silence must be enough.
        let in_silence = failure.error.kind == ErrorKind::Timeout
            && state.answered_at.elapsed() > self.timeout / 2;
        if counts && (in_silence || state.answered == seat.answered_before) {
            state.failures += if in_silence { 2 } else { 1 };
        }
        if failure.recourse == Recourse::Stop || state.failures >= OUTAGE_FAILURES {
            meter.stop(failure.error)
        } else {
            failure.error
        }
    }
}
