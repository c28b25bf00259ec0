//! What a judge may spend, and what it has spent.

mod budget;
mod stop;

pub use budget::{Budget, check_ceiling};
pub use stop::Stop;

use crate::base::error::{ErrorKind, Fault, Result};
use crate::base::observer::Observer;
use crate::base::sync::lock;
use crate::question::system_one::{Reply, Request, estimate_tokens};
use std::sync::{Arc, Mutex};

/// A server that names a new model in every reply must not fill memory.
const MODELS_KEPT: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Requests that were answered.
    pub requests: u64,
    /// Answers that needed no request.
    pub reused: u64,
    pub throttled: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// In US dollars, where the provider states it.
    pub cost: Option<f64>,
    /// The models that answered, in order of appearance.
    pub models: Vec<String>,
}

impl Tally {
    fn add(&mut self, reply: &Reply, requests: u64) {
        if !self.models.contains(&reply.model) && self.models.len() < MODELS_KEPT {
            self.models.push(reply.model.clone());
        }
        if reply.cached {
            self.reused += 1;
            return;
        }
        let usage = reply.usage;
        self.requests += requests;
        self.input_tokens = self
            .input_tokens
            .saturating_add(usage.input_tokens.unwrap_or(0));
        self.output_tokens = self
            .output_tokens
            .saturating_add(usage.output_tokens.unwrap_or(0));
        if let Some(cost) = usage.cost {
            *self.cost.get_or_insert(0.0) += cost;
        }
    }
}

pub struct Meter {
    pub budget: Arc<Budget>,
    pub stop: Arc<Stop>,
    pub observer: &'static dyn Observer,
    tally: Mutex<Tally>,
}

impl Meter {
    pub fn new(budget: Arc<Budget>, stop: Arc<Stop>, observer: &'static dyn Observer) -> Self {
        Self {
            budget,
            stop,
            observer,
            tally: Mutex::default(),
        }
    }

    pub fn tally(&self) -> Tally {
        lock(&self.tally).clone()
    }

    /// `requests` is how many the reply took.
    pub(super) fn count(&self, reply: &Reply, requests: u64) {
        let mut tally = lock(&self.tally);
        let known = tally.models.len();
        tally.add(reply, requests);
        if let [.., before, now] = &tally.models[..]
            && tally.models.len() > known
        {
            self.observer.note(&format!(
                "the answering model changed from {before} to {now}; pin one with --model"
            ));
        }
    }

    pub fn count_throttled(&self) {
        lock(&self.tally).throttled += 1;
    }

    /// Charges the budget for an answer that is computed in this process.
    ///
    /// A failure stops the run unless it is about this request: a model that cannot load will not load for the next.
    pub async fn in_process(
        &self,
        request: &Request,
        answer: impl Future<Output = Result<Reply>>,
    ) -> Result<Reply> {
        let estimate = estimate_tokens(request.state().as_str())
            + estimate_tokens(request.questions().wire().as_str());
        let reservation = self
            .budget
            .reserve(estimate)
            .map_err(|error| self.stop.because(error))?;
        let reply = answer.await;
        let billed = reply
            .as_ref()
            .map_or(Some(0), |reply| reply.usage.input_tokens);
        self.budget.settle(reservation, billed);
        reply.map_err(|error| {
            let is_about_the_request =
                error.kind.fault() == Fault::Refusal || error.kind == ErrorKind::Input;
            if is_about_the_request {
                error
            } else {
                self.stop.because(error)
            }
        })
    }
}
