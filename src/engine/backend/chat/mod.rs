//! Any OpenAI-compatible chat server as a judge, from the log-probabilities of one token.
//!
//! `prompt` lists a question's options by letter in two orders, `tokens` reads each letter's probability, and `weigh`
//! combines these into one answer. Requests use the hosted backend's connection.

mod concessions;
mod prompt;
mod tokens;
mod weigh;

use super::hosted::{Exchange, Hosted, Received};
use super::interface::{Backend, BackendRequest, Eventually, ModelInfo, Pacing, Profile, Purpose};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::{Content, Json};
use crate::base::settings::{Keychain, Settings};
use crate::base::sync::lock;
use crate::question::system_one::{Questions, Reply, Request, Usage, estimate_tokens};
use concessions::Concession;
use std::sync::Mutex;
use std::time::Duration;
use tokens::Letters;
use tokio::sync::{Semaphore, SemaphorePermit};
use weigh::Poll;

/// Many chat servers answer one request at a time, and the rest would only wait out their deadlines.
const DEFAULT_JOBS: usize = 4;

pub struct Chat {
    server: Hosted,
    profile: Profile,
    /// Covers all the exchanges of one request. `None` in a run, where exchanges queue and each has its own.
    deadline: Option<Duration>,
    /// The concessions that this server has needed so far.
    concessions: Mutex<Vec<Concession>>,
    /// One permit for each request that may be in flight.
    turns: Semaphore,
    jobs: u32,
}

impl Chat {
    pub fn new(settings: &Settings, mut pacing: Option<Pacing>) -> Self {
        if let Some(pacing) = pacing
            .as_mut()
            .filter(|pacing| pacing.jobs == Pacing::default().jobs)
        {
            pacing.jobs = DEFAULT_JOBS;
        }
        let jobs = pacing.map_or(1, |pacing| pacing.jobs);
        let server = Hosted::new(settings, pacing);
        Self {
            profile: Profile {
                pack: None,
                token_limits: None,
                may_doubt: true,
                ..server.profile().clone()
            },
            server,
            deadline: pacing.is_none().then_some(settings.timeout.value),
            concessions: Mutex::default(),
            turns: Semaphore::new(jobs),
            jobs: jobs as u32,
        }
    }

    async fn answer(&self, backend_request: &BackendRequest<'_>) -> Result<Reply> {
        let _turn = self.admission(backend_request).await?;
        // Use these bodies rather than the request, since their keys are masked.
        let mut bodies = backend_request.body.items().unwrap_or_default().into_iter();
        let mut reply = Reply::new(Vec::new(), self.profile.model.clone(), Usage::default());
        for question in backend_request.request.questions().iter() {
            let mut polls = Vec::new();
            for (ballot, body) in prompt::ballots(question).into_iter().zip(&mut bodies) {
                let received = self.poll(backend_request, &body, ballot.letters()).await?;
                add(&mut reply.usage, received.usage);
                *reply.latency.get_or_insert_default() += received.latency.unwrap_or_default();
                polls.push(Poll {
                    ballot,
                    letters: received.content,
                    bytes: body.as_str().len(),
                    tokens: received.usage.input_tokens,
                });
            }
            reply.answers.push(weigh::answer(question, &polls)?);
        }
        Ok(reply)
    }

    async fn poll(
        &self,
        backend_request: &BackendRequest<'_>,
        body: &Json,
        letters: usize,
    ) -> Result<Received<Letters>> {
        let read = |reply: &[u8]| tokens::read(reply, letters);
        let mut made = lock(&self.concessions).clone();
        loop {
            let body = made
                .iter()
                .fold(body.clone(), |body, concession| concession.apply(&body));
            let next = Mutex::new(None);
            let exchange = Exchange {
                body: body.as_str(),
                estimated_tokens: estimate_tokens(body.as_str()),
                read: &read,
                on_refusal: &|complaint| *lock(&next) = Concession::named_in(complaint, &made),
            };
            let received = self.server.send(backend_request, &exchange).await;
            let next = *lock(&next);
            match (received, next) {
                (Err(_), Some(concession)) => made.push(concession),
                (Err(error), None) => return Err(error),
                (Ok(received), _) => {
                    *lock(&self.concessions) = made;
                    return Ok(received);
                }
            }
        }
    }

    /// Waits until a request may begin, and the budget has room for all of its exchanges.
    async fn admission(
        &self,
        backend_request: &BackendRequest<'_>,
    ) -> Result<Option<SemaphorePermit<'_>>> {
        let (exchanges, tokens) = (
            self.exchanges(backend_request.request),
            estimate_tokens(backend_request.body.as_str()),
        );
        let has_room_for = |requests: u64| {
            backend_request
                .meter
                .budget
                .check_room(requests * exchanges, requests * tokens)
        };
        let turn = self.turns.acquire().await.ok();
        if has_room_for(self.jobs.into()).is_ok() {
            return Ok(turn);
        }
        // Near the ceiling requests go one at a time, so that none is left half asked.
        drop(turn);
        let alone = self.turns.acquire_many(self.jobs).await.ok();
        has_room_for(1).map_err(|error| backend_request.meter.stop.because(error))?;
        Ok(alone)
    }
}

fn add(total: &mut Usage, more: Usage) {
    for (total, more) in [
        (&mut total.input_tokens, more.input_tokens),
        (&mut total.output_tokens, more.output_tokens),
    ] {
        *total = more
            .map(|more| more.saturating_add(total.unwrap_or(0)))
            .or(*total);
    }
}

impl Backend for Chat {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn check(&self) -> Result<()> {
        self.server.check()
    }

    fn identity(&self) -> Result<String> {
        self.server.identity()
    }

    /// A list, with one body for each exchange.
    fn body(&self, request: &Request) -> Result<Json> {
        if self.profile.model.is_empty() {
            let error = Error::usage("the chat provider has no default model");
            return Err(error.hint("name one with --model; `jev models` lists them"));
        }
        prompt::bodies(&self.profile.model, request)
    }

    fn connect(&self, keychain: &Keychain) -> Result<()> {
        self.server.connect(keychain)
    }

    fn ask<'a>(&'a self, backend_request: BackendRequest<'a>) -> Eventually<'a, Reply> {
        Box::pin(async move {
            let Some(deadline) = self.deadline else {
                return self.answer(&backend_request).await;
            };
            let late = |_| {
                let message = format!(
                    "the chat server did not answer every question within {} s",
                    deadline.as_secs_f64()
                );
                Err(Error::new(ErrorKind::Timeout, message).hint("try again, or raise --timeout"))
            };
            tokio::time::timeout(deadline, self.answer(&backend_request))
                .await
                .unwrap_or_else(late)
        })
    }

    fn models(&self) -> Eventually<'_, Vec<ModelInfo>> {
        self.server.models()
    }

    fn item_question(&self, purpose: Purpose, query: &str) -> Option<Questions> {
        Some(Questions::noul(Content::text(&match purpose {
            Purpose::Filter => query.to_owned(),
            Purpose::Rank => format!("Is the data relevant to this query? {query}"),
        })))
    }

    fn exchanges(&self, request: &Request) -> u64 {
        request
            .questions()
            .iter()
            .map(|question| prompt::ballots(question).len() as u64)
            .sum()
    }
}
