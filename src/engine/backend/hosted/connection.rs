//! A service and the key for it: sends a request until it is answered or its retries are spent.

use super::dialect;
use super::failure::{self, Failure, Recourse};
use super::pool::{Pool, Seat};
use super::transport::{Post, Response, Transport};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::settings::{Dialect, Endpoint, Key, Settings};
use crate::engine::backend::interface::{BackendRequest, ModelInfo, Pacing};
use crate::question::system_one::{Breach, Usage};
use std::time::{Duration, Instant};
use url::Url;

type Reader<'a, T> = dyn Fn(&[u8]) -> Result<Received<T>, Breach> + Sync + 'a;

/// One body to post, and how its reply is read.
pub struct Exchange<'a, T> {
    pub body: &'a str,
    pub estimated_tokens: u64,
    pub read: &'a Reader<'a, T>,
    /// Called with the field that the server names in a refusal, and the refusal's message.
    pub on_refusal: &'a (dyn Fn(&str) + Sync),
}

pub struct Received<T> {
    pub content: T,
    pub model: String,
    pub usage: Usage,
    pub request_id: Option<String>,
    pub latency: Option<Duration>,
}

pub struct Connection {
    transport: Transport,
    retries: u32,
    /// In a run, throttling slows every request and fails none.
    pool: Option<Pool>,
}

impl Connection {
    pub fn new(
        settings: &Settings,
        endpoint: Endpoint,
        key: Option<Key>,
        pacing: Option<Pacing>,
    ) -> Result<Self> {
        Ok(Self {
            transport: Transport::new(settings, endpoint, key)?,
            retries: settings.retries.value,
            pool: pacing.map(|pacing| Pool::new(pacing, settings.timeout.value)),
        })
    }

    // The inner futures are boxed, so that the many records that wait for a seat stay small.
    pub(in crate::engine::backend) async fn send<T>(
        &self,
        backend_request: &BackendRequest<'_>,
        exchange: &Exchange<'_, T>,
    ) -> Result<Received<T>> {
        let Some(pool) = &self.pool else {
            return Box::pin(
                self.retrying(|deadline| self.attempt(backend_request, exchange, deadline)),
            )
            .await;
        };
        let seat = pool.seat().await;
        Box::pin(self.send_in_pool(backend_request, exchange, pool, &seat)).await
    }

    async fn send_in_pool<T>(
        &self,
        backend_request: &BackendRequest<'_>,
        exchange: &Exchange<'_, T>,
        pool: &Pool,
        seat: &Seat<'_>,
    ) -> Result<Received<T>> {
        let stop = &backend_request.meter.stop;
        let mut retries = Retries::new(self);
        loop {
            // Time in our own queue does not count against the deadline.
            let queued = Instant::now();
            let ticket = pool.turn(stop).await?;
            retries.deadline += queued.elapsed();

            let failure = match self
                .attempt(backend_request, exchange, retries.deadline)
                .await
            {
                Ok(reply) => {
                    pool.answered(&ticket);
                    return Ok(reply);
                }
                Err(failure) => failure,
            };
            if let Recourse::Throttle { .. } = failure.recourse {
                let wait = failure.wait.unwrap_or_default();
                backend_request.meter.count_throttled();
                pool.throttled(&ticket, failure)
                    .map_err(|error| stop.because(error))?;
                stop.pause(wait).await?;
                retries.deadline = Instant::now() + self.transport.timeout;
            } else if let Err(failure) = retries.wait(failure).await {
                let is_outage = failure.error.kind.suggests_outage()
                    && (backend_request.is_new_failure)()
                    && pool.failed(seat, &ticket, failure.error.kind);
                let ends_the_run = is_outage || failure.recourse == Recourse::Stop;
                return Err(if ends_the_run {
                    stop.because(failure.error)
                } else {
                    failure.error
                });
            }
        }
    }

    async fn retrying<T, F>(&self, attempt: impl Fn(Instant) -> F) -> Result<T>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let mut retries = Retries::new(self);
        loop {
            match attempt(retries.deadline).await {
                Ok(value) => return Ok(value),
                Err(failure) => retries.wait(failure).await.map_err(|last| last.error)?,
            }
        }
    }

    /// One exchange, paid for from the budget.
    async fn attempt<T>(
        &self,
        backend_request: &BackendRequest<'_>,
        exchange: &Exchange<'_, T>,
        deadline: Instant,
    ) -> Result<Received<T>, Failure> {
        let (request, budget) = (backend_request.request, &backend_request.meter.budget);
        let reservation = budget
            .reserve(exchange.estimated_tokens)
            .map_err(|error| Failure::new(error, Recourse::Stop))?;
        let post = Post {
            body: exchange.body,
            has_images: !request.images().is_empty(),
        };
        let sent_at = Instant::now();
        let response = self
            .transport
            .exchange(&self.transport.endpoint.url, Some(post), deadline)
            .await;
        if let Some(complaint) = response
            .as_ref()
            .err()
            .and_then(|failure| failure.complaint.as_ref())
        {
            (exchange.on_refusal)(complaint);
        }
        let reply = response.and_then(|response| self.read_reply(response, exchange));
        let billed = match &reply {
            Ok(reply) => reply.usage.input_tokens,
            Err(failure) if failure.may_be_billed() => None,
            Err(_) => Some(0),
        };
        budget.settle(reservation, billed);
        let latency = Some(sent_at.elapsed());
        reply.map(|reply| Received { latency, ..reply })
    }

    fn read_reply<T>(
        &self,
        response: Response,
        exchange: &Exchange<T>,
    ) -> Result<Received<T>, Failure> {
        let read = exchange.read;
        let breach = match read(&response.body) {
            Ok(reply) if self.transport.repeats_key(&reply.model) => {
                Breach::Malformed("`model` repeats the key".into())
            }
            Ok(reply) => {
                return Ok(Received {
                    request_id: response.request_id,
                    ..reply
                });
            }
            // Parse again with the key masked: an error message that clips the key would escape scrubbing.
            Err(breach) => match self.without_key(&response) {
                Some(scrubbed) => read(scrubbed.as_bytes()).err().unwrap_or(breach),
                None => breach,
            },
        };
        Err(Failure::new(
            self.broken(&self.transport.endpoint.url, &response, &breach),
            Recourse::GiveUp,
        ))
    }

    /// The body with the key masked, if it repeats the key.
    fn without_key(&self, response: &Response) -> Option<String> {
        let key = self.transport.key.as_ref()?;
        // Re-serialised, since the key may have come back with some of its characters escaped.
        let text = match serde_json::from_slice::<serde_json::Value>(&response.body) {
            Ok(json) => json.to_string(),
            Err(_) => String::from_utf8_lossy(&response.body).into_owned(),
        };
        self.transport.repeats_key(&text).then(|| key.scrub(&text))
    }

    fn broken(&self, url: &Url, response: &Response, breach: &Breach) -> Error {
        let problem = if response.body.trim_ascii_start().starts_with(b"{") {
            breach.to_string()
        } else {
            let kind = response.header("content-type").unwrap_or("none");
            format!("it is not a JSON object (content type {kind})")
        };
        let problem = failure::quote(&problem, self.transport.key.as_ref());
        let message = format!(
            "broken reply from {url}{}: {problem}",
            response.trace_in_brackets()
        );
        match breach {
            Breach::Declined(_) | Breach::Blocked(_) => {
                let message = format!("no answer from {url}{}: {problem}", response.trace_in_brackets());
                Error::new(ErrorKind::Declined, message).hint(failure::DECLINED_CURE)
            }
            Breach::Malformed(_) if self.transport.provider.dialect == Dialect::Chat => Error::new(ErrorKind::BadReply, message)
                .hint("use a server that gives `top_logprobs`, such as Ollama, llama.cpp or vLLM, and a model that answers without thinking"),
            Breach::Malformed(_) => Error::new(ErrorKind::BadReply, message)
                .hint("check that the base URL is this provider's, and try again"),
        }
    }

    async fn get(&self, url: &Url) -> Result<Response> {
        self.retrying(|deadline| self.transport.exchange(url, None, deadline))
            .await
    }

    pub(super) async fn models(&self) -> Result<Vec<ModelInfo>> {
        let provider = self.transport.provider;
        let query = match provider.dialect {
            Dialect::Cloudflare => {
                return Err(Error::usage("cloudflare has no list of models")
                    .hint(format!("its default is {}", provider.model)));
            }
            Dialect::OpenRouter => Some("output_modalities=decisions"),
            Dialect::Gemini => Some("pageSize=1000"),
            Dialect::SystemOne | Dialect::SelfHosted | Dialect::Chat | Dialect::OpenAi => None,
        };
        let (version, _) = provider.dialect.route();
        let url = self
            .transport
            .endpoint
            .route(&format!("{version}/models"), query);
        let response = self.get(&url).await?;
        let scrubbed = self.without_key(&response);
        let body = scrubbed
            .as_ref()
            .map_or(&response.body[..], String::as_bytes);
        dialect::read_models(body).ok_or_else(|| {
            self.broken(
                &url,
                &response,
                &Breach::Malformed("it is not a list of models".into()),
            )
        })
    }

    /// Tests the key with a free call. Returns false if the provider has no such call.
    pub async fn check_key(&self) -> Result<bool> {
        let Some(path) = self.transport.provider.key_check else {
            return Ok(false);
        };
        self.get(&self.transport.endpoint.route(path, None)).await?;
        Ok(true)
    }
}

/// The retries left to one request, all under one deadline.
struct Retries {
    allowed: u32,
    used: u32,
    deadline: Instant,
}

impl Retries {
    fn new(connection: &Connection) -> Self {
        Self {
            allowed: connection.retries,
            used: 0,
            deadline: Instant::now() + connection.transport.timeout,
        }
    }

    /// Waits until the next attempt is due, or gives the failure back.
    async fn wait(&mut self, failure: Failure) -> Result<(), Failure> {
        if matches!(failure.recourse, Recourse::GiveUp | Recourse::Stop) {
            return Err(failure);
        }
        let wait = failure.wait.unwrap_or_else(|| self.backoff());
        let is_counted = failure.recourse != Recourse::Wait;
        if (is_counted && self.used == self.allowed) || Instant::now() + wait >= self.deadline {
            return Err(failure.naming_the_wait());
        }
        self.used += u32::from(is_counted);
        tokio::time::sleep(wait).await;
        Ok(())
    }

    /// From half a second, doubling to five, less up to a quarter of jitter.
    fn backoff(&self) -> Duration {
        let doubled = 0.5 * 2f64.powi(self.used.min(8) as i32);
        let jitter = 1.0 - 0.25 * fastrand::f64();
        Duration::from_secs_f64(doubled.min(5.0) * jitter)
    }
}
