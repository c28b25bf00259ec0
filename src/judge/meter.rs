//! What one judge has spent, and whether its run must stop.

use super::{Budget, Observer, lock};
use crate::error::{Error, Result};
use crate::system_one::Reply;
use std::sync::{Arc, Mutex, OnceLock};

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Requests that were answered.
    pub requests: u64,
    /// Answers that needed no request.
    pub reused: u64,
    pub throttled: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cost: Option<f64>,
    /// The models that answered, in order of appearance.
    pub models: Vec<String>,
}

impl Tally {
    pub fn of(reply: Option<&Reply>) -> Self {
        let mut tally = Self::default();
        reply.into_iter().for_each(|reply| tally.add(reply));
        tally
    }

    fn add(&mut self, reply: &Reply) {
        if !self.models.contains(&reply.model) && self.models.len() < 8 {
            self.models.push(reply.model.clone());
        }
        if reply.cached {
            self.reused += 1;
            return;
        }
        self.requests += 1;
        self.input_tokens = self
            .input_tokens
            .saturating_add(reply.usage.input_tokens.unwrap_or(0));
        self.output_tokens = self
            .output_tokens
            .saturating_add(reply.usage.output_tokens.unwrap_or(0));
        self.cost = reply
            .usage
            .cost
            .map(|cost| cost + self.cost.unwrap_or(0.0))
            .or(self.cost);
    }
}

pub struct Meter {
    pub budget: Arc<Budget>,
    pub observer: &'static dyn Observer,
    pub tally: Mutex<Tally>,
    /// Only a run of many requests stops for good; a server's later calls get their own chance.
    stoppable: bool,
    stopped: OnceLock<Error>,
    stop_signal: tokio::sync::Notify,
}

impl Meter {
    pub fn new(budget: Arc<Budget>, observer: &'static dyn Observer, stoppable: bool) -> Self {
        Self {
            budget,
            observer,
            tally: Mutex::default(),
            stoppable,
            stopped: OnceLock::new(),
            stop_signal: tokio::sync::Notify::new(),
        }
    }

    pub fn count(&self, reply: &Reply) {
        let mut tally = lock(&self.tally);
        let known = tally.models.len();
        tally.add(reply);
        if self.stoppable && known > 0 && tally.models.len() > known {
            self.observer.note(&format!(
                "the answering model changed from {} to {}; pin one with --model",
                tally.models[known - 1],
                reply.model
            ));
        }
    }

    /// Ends the run with `error`, unless it has ended already.
    pub fn stop(&self, error: Error) -> Error {
        if self.stoppable {
            self.stopped.get_or_init(|| error.clone());
            self.stop_signal.notify_waiters();
        }
        error
    }

    /// Waits, unless the run stops first.
    pub async fn pause(&self, wait: std::time::Duration) -> Result<()> {
        let stopped = self.stop_signal.notified();
        self.proceed()?;
        drop(tokio::time::timeout(wait, stopped).await);
        self.proceed()
    }

    pub fn proceed(&self) -> Result<()> {
        self.stopped.get().cloned().map_or(Ok(()), Err)
    }
}
