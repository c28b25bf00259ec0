//! Takes one request to its judge, or under `--escalate` to two in turn, and applies the gate to the answer.

use super::judge::Judge;
use crate::base::error::Result;
use crate::engine::meter::Tally;
use crate::question::gate::{Decision, Gate, Verdict};
use crate::question::system_one::{Reply, Request};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A request, and what to do with its answer.
pub struct Asking {
    pub request: Request,
    pub gate: Option<Arc<Gate>>,
    /// Each round of a request has its own answer, in the cache too.
    pub round: u32,
}

impl Asking {
    pub fn new(request: Request, gate: Option<Arc<Gate>>) -> Self {
        Self {
            request,
            gate,
            round: 0,
        }
    }
}

/// An answered request.
#[derive(Clone, Debug)]
pub struct Judgment {
    pub reply: Reply,
    /// Present if there was a gate.
    pub decision: Option<Decision>,
    /// Who answered.
    pub provider: &'static str,
    /// The slots whose `max_words` cut their text.
    pub shortened: Vec<String>,
}

impl Judgment {
    /// Whether the gate's verdict is unsure or, with no gate, the model's reply is.
    pub fn is_unsure(&self) -> bool {
        self.verdict()
            .map_or(self.reply.is_unsure(), |verdict| verdict == Verdict::Unsure)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.decision.as_ref().map(|decision| decision.verdict)
    }
}

/// What a session has cost.
#[derive(Clone, Debug, Default)]
pub struct Spending {
    pub tally: Tally,
    /// US dollars for a million input tokens.
    pub price: Option<f64>,
    /// Under `--escalate`, the requests and tokens that the learned model saved.
    pub saved: Option<Saved>,
}

#[derive(Clone, Copy, Debug)]
pub struct Saved {
    pub requests: u64,
    pub estimated_tokens: u64,
}

/// The judges of a session.
pub(super) struct Cascade {
    /// Under `--escalate`, the learned model. Its answer stands when it is sure.
    pub learned: Option<Judge>,
    pub judge: Arc<Judge>,
    saved_requests: AtomicU64,
    saved_tokens: AtomicU64,
}

impl Cascade {
    pub fn new(learned: Option<Judge>, judge: Judge) -> Self {
        Self {
            learned,
            judge: Arc::new(judge),
            saved_requests: 0.into(),
            saved_tokens: 0.into(),
        }
    }

    pub fn has_answered(&self) -> bool {
        !self.judge.meter.tally().models.is_empty() || self.saved_requests.load(Relaxed) > 0
    }

    pub fn spending(&self) -> Spending {
        let saved = Saved {
            requests: self.saved_requests.load(Relaxed),
            estimated_tokens: self.saved_tokens.load(Relaxed),
        };
        Spending {
            tally: self.judge.meter.tally(),
            price: self.judge.backend.profile().price,
            saved: self.learned.is_some().then_some(saved),
        }
    }

    pub async fn decide(&self, asking: &Asking) -> Result<Judgment> {
        let (reply, judge) = self.answer(&asking.request, asking.round).await?;
        let is_escalated = std::ptr::eq(judge, &*self.judge);
        let decide = if is_escalated {
            Gate::decide
        } else {
            Gate::decide_learned
        };
        Ok(Judgment {
            shortened: asking.request.shortened.clone(),
            decision: asking.gate.as_ref().map(|gate| decide(gate, &reply)),
            provider: judge.backend.profile().provider,
            reply,
        })
    }

    async fn answer(&self, request: &Request, round: u32) -> Result<(Reply, &Judge)> {
        if let Some(learned) = &self.learned {
            // Boxed, so that tasks stay small in a run with no learned model.
            let reply = Box::pin(learned.ask(request, round)).await?;
            if !reply.is_unsure() {
                self.saved_requests.fetch_add(1, Relaxed);
                self.saved_tokens
                    .fetch_add(request.estimated_tokens(), Relaxed);
                return Ok((reply, learned));
            }
        }
        Ok((self.judge.ask(request, round).await?, &self.judge))
    }
}
