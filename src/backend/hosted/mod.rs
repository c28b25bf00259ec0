//! The hosted judge: one client for every provider, with the retry policy.

mod dialect;
mod failure;
mod pace;
mod pool;
mod transport;

pub use dialect::{ModelInfo, Wording};

use crate::error::{Error, ErrorKind, Result};
use crate::judge::meter::Meter;
use crate::settings::{Dialect, Endpoint, Key, Settings};
use crate::system_one::{Json, Reply, Request};
use failure::{Failure, Recourse};
use pool::{Pool, Seat};
use std::time::{Duration, Instant};
use transport::{Response, Transport};
use url::Url;

/// Says, when a request has failed, whether that is news. One that failed in an earlier run too is no sign of an outage.
pub type IsNews<'a> = &'a (dyn Fn() -> bool + Sync);

pub struct Http {
    transport: Transport,
    retries: u32,
    pool: Option<Pool>,
}

/// From half a second, doubling to five, less up to a quarter of jitter.
fn backoff(retries_so_far: u32) -> Duration {
    Duration::from_secs_f64(
        (0.5 * 2f64.powi(retries_so_far.min(8) as i32)).min(5.0) * (1.0 - 0.25 * fastrand::f64()),
    )
}

fn asked_to_wait(mut error: Error, wait: Duration) -> Error {
    error.message += &format!("; it asked for a wait of {} s", wait.as_secs_f64().ceil());
    error.hint("try again then, or raise --timeout")
}

impl Http {
    pub fn new(settings: &Settings, endpoint: Endpoint, key: Option<Key>) -> Result<Self> {
        Ok(Self {
            transport: Transport::new(settings, endpoint, key)?,
            retries: settings.retries.value,
            pool: None,
        })
    }

    /// Paces requests as one pool, in which throttling slows everyone and fails no one.
    pub fn pooled(self, jobs: usize, rate: Option<f64>) -> Self {
        Self {
            pool: Some(Pool::new(jobs, rate, self.transport.timeout)),
            ..self
        }
    }

    // The inner futures are boxed, so that the many records that wait for a seat stay small.
    pub async fn ask(
        &self,
        request: &Request,
        body: &Json,
        meter: &Meter,
        is_news: IsNews<'_>,
    ) -> Result<Reply> {
        let Some(pool) = &self.pool else {
            return Box::pin(
                self.retrying(|deadline| self.attempt(request, body, meter, deadline)),
            )
            .await
            .map_err(|failure| failure.error);
        };
        let seat = pool.seat().await;
        Box::pin(self.ask_in_pool(request, body, meter, pool, &seat, is_news)).await
    }

    async fn ask_in_pool(
        &self,
        request: &Request,
        body: &Json,
        meter: &Meter,
        pool: &Pool,
        seat: &Seat<'_>,
        is_news: IsNews<'_>,
    ) -> Result<Reply> {
        let mut retries = Retries::new(self);
        loop {
            let queued = Instant::now();
            let ticket = pool.turn(meter).await?;
            retries.deadline += queued.elapsed();
            match self.attempt(request, body, meter, retries.deadline).await {
                Ok(reply) => {
                    pool.answered(&ticket);
                    return Ok(reply);
                }
                Err(
                    failure @ Failure {
                        recourse: Recourse::Throttle { .. },
                        wait,
                        ..
                    },
                ) => {
                    crate::judge::lock(&meter.tally).throttled += 1;
                    pool.throttled(&ticket, failure)
                        .map_err(|error| meter.stop(error))?;
                    meter.pause(wait.unwrap_or_default()).await?;
                    retries.deadline = Instant::now() + self.transport.timeout;
                }
                Err(failure) => retries
                    .wait(failure)
                    .await
                    .map_err(|failure| pool.failed(seat, failure, meter, is_news))?,
            }
        }
    }

    async fn retrying<T, F: Future<Output = Result<T, Failure>>>(
        &self,
        attempt: impl Fn(Instant) -> F,
    ) -> Result<T, Failure> {
        let mut retries = Retries::new(self);
        loop {
            match attempt(retries.deadline).await {
                Ok(value) => return Ok(value),
                Err(failure) => retries.wait(failure).await?,
            }
        }
    }

    async fn attempt(
        &self,
        request: &Request,
        body: &Json,
        meter: &Meter,
        deadline: Instant,
    ) -> Result<Reply, Failure> {
        let reservation = meter
            .budget
            .reserve(request.estimated_tokens())
            .map_err(|error| Failure::new(error, Recourse::Stop))?;
        let response = self
            .transport
            .exchange(&self.transport.endpoint.url, Some(body.as_str()), deadline)
            .await;
        let reply = response.and_then(|response| self.checked(response, request));
        let billed = match &reply {
            Ok(reply) => reply.usage.input_tokens,
            Err(failure)
                if matches!(
                    failure.error.kind,
                    ErrorKind::Timeout | ErrorKind::BadReply | ErrorKind::Declined
                ) =>
            {
                None
            }
            Err(_) => Some(0),
        };
        meter.budget.settle(reservation, billed);
        reply
    }

    fn checked(&self, response: Response, request: &Request) -> Result<Reply, Failure> {
        let read = |body: &[u8]| {
            dialect::read_reply(self.transport.provider.dialect, body, request.questions())
        };
        let problem = match read(&response.body) {
            Ok(reply) if self.transport.repeats_key(&reply.model) => {
                "`model` repeats the key".into()
            }
            Ok(reply) => {
                return Ok(Reply {
                    request_id: response.request_id,
                    ..reply
                });
            }
            // Read again without the key, since a message that clips it would escape scrubbing.
            Err(problem) => read(self.scrubbed(&response).as_bytes())
                .err()
                .filter(|_| self.scrubbed(&response).contains("[redacted]"))
                .unwrap_or(problem),
        };
        Err(Failure::new(
            self.broken(&self.transport.endpoint.url, &response, &problem),
            Recourse::GiveUp,
        ))
    }

    fn scrubbed(&self, response: &Response) -> String {
        // Written out afresh, since the key may have come back with some of its characters escaped.
        let text = serde_json::from_slice::<serde_json::Value>(&response.body).map_or_else(
            |_| String::from_utf8_lossy(&response.body),
            |json| json.to_string().into(),
        );
        self.transport
            .key
            .as_ref()
            .filter(|_| self.transport.repeats_key(&text))
            .map_or_else(|| text.to_string(), |key| key.scrub(&text))
    }

    fn broken(&self, url: &Url, response: &Response, problem: &str) -> Error {
        let not_json = format!(
            "it is not a JSON object (content type {})",
            response.header("content-type").unwrap_or("none")
        );
        let problem = if response.body.trim_ascii_start().starts_with(b"{") {
            problem
        } else {
            &not_json
        };
        let request = response
            .request_id
            .as_ref()
            .map(|id| format!(" (request {id})"))
            .unwrap_or_default();
        let message = format!(
            "broken reply from {url}{request}: {}",
            failure::quote(problem, self.transport.key.as_ref())
        );
        if problem.ends_with("declined to answer") {
            return Error::new(ErrorKind::Declined, message).hint(failure::DECLINED_CURE);
        }
        Error::new(ErrorKind::BadReply, message)
            .hint("check that the base URL is a System One service, and try again")
    }

    async fn get(&self, url: &Url) -> Result<Response> {
        self.retrying(|deadline| self.transport.exchange(url, None, deadline))
            .await
            .map_err(|failure| failure.error)
    }

    pub async fn models(&self) -> Result<Vec<ModelInfo>> {
        let provider = self.transport.provider;
        let query = match provider.dialect {
            Dialect::Cloudflare => {
                return Err(Error::usage("cloudflare has no list of models")
                    .hint(format!("its default is {}", provider.model)));
            }
            Dialect::OpenRouter => Some("output_modalities=decisions"),
            _ => None,
        };
        let url = self.transport.endpoint.route("/v1/models", query);
        let response = self.get(&url).await?;
        dialect::read_models(&self.scrubbed(&response))
            .ok_or_else(|| self.broken(&url, &response, "it is not a list of models"))
    }

    /// Tries the key on a free call, and says whether the provider has one.
    pub async fn check_key(&self) -> Result<bool> {
        let Some(path) = self.transport.provider.key_check else {
            return Ok(false);
        };
        self.get(&self.transport.endpoint.route(path, None))
            .await
            .map(|_| true)
    }
}

/// The retries left to one request, all under one deadline.
struct Retries {
    allowed: u32,
    used: u32,
    deadline: Instant,
}

impl Retries {
    fn new(http: &Http) -> Self {
        Self {
            allowed: http.retries,
            used: 0,
            deadline: Instant::now() + http.transport.timeout,
        }
    }

    /// Waits until the next attempt is due, or gives the failure back.
    async fn wait(&mut self, failure: Failure) -> Result<(), Failure> {
        if matches!(failure.recourse, Recourse::GiveUp | Recourse::Stop) {
            return Err(failure);
        }
        let wait = failure.wait.unwrap_or_else(|| backoff(self.used));
        if self.used == self.allowed || Instant::now() + wait >= self.deadline {
            return Err(match failure.wait {
                Some(wait) => Failure {
                    error: asked_to_wait(failure.error, wait),
                    ..failure
                },
                None => failure,
            });
        }
        self.used += 1;
        tokio::time::sleep(wait).await;
        Ok(())
    }
}
