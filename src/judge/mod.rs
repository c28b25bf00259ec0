//! Request in, checked answers out. Every command and tool reaches a model through [`Judge`].

mod budget;
mod items;
pub mod meter;
mod recent;
pub mod redact;
mod store;

use crate::backend::hosted as http;
pub use crate::backend::local as embedded;
pub use crate::observer::Observer;
pub use budget::Budget;
pub use http::{Http, ModelInfo};
pub use items::{ItemJudge, Layout, Purpose};
pub use meter::Tally;
pub use redact::redact_text;
pub use store::Store;

use crate::error::{Error, ErrorKind, Fault, Result};
use crate::settings::{Keychain, Settings, Source, environment, key_for};
use crate::system_one::{Json, Questions, Reply, Request, estimate_tokens, fingerprint};
use embedded::Embedded;
use http::Wording;
use meter::Meter;
use recent::Recent;
use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use store::Fingerprint;

pub const DEFAULT_JOBS: usize = 64;

/// The data behind these locks stays usable even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Backend {
    Http(Box<Http>),
    Embedded(Arc<Embedded>),
    Offline,
}

/// What a judge needs beyond the settings.
pub struct Plan {
    pub observer: &'static dyn Observer,
    pub budget: Arc<Budget>,
    pub run: Option<Run>,
    /// An embedded judge to share, so that its model is loaded once.
    pub embedded: Option<Arc<Embedded>>,
}

/// Many requests that are paced together, and that stop together.
pub struct Run {
    pub jobs: usize,
    pub rate: Option<f64>,
    /// Keeps every answer. Unlike a fault of the cache, a fault here stops the run.
    pub journal: Option<Store>,
}

pub struct Judge {
    backend: Backend,
    wording: Wording,
    /// Everything but the body that decides an answer.
    identity: String,
    redact: bool,
    token_limits: Option<(u64, u64)>,
    cache: Option<Store>,
    journal: Option<Store>,
    recent: Option<Mutex<Recent>>,
    jobs: usize,
    meter: Meter,
}

/// The model that requests name.
pub fn model_name(settings: &Settings) -> &str {
    if settings.provider.value.is_embedded() {
        embedded::MODEL
    } else {
        &settings.model.value
    }
}

pub fn new_embedded(settings: &Settings, observer: &'static dyn Observer) -> Arc<Embedded> {
    Arc::new(Embedded::new(
        settings.folders.model.clone(),
        environment::model_hub(),
        settings.offline,
        observer,
    ))
}

/// The request as it would leave the machine.
pub fn dry_run(settings: &Settings, request: &Request) -> Result<Json> {
    Wording::new(settings, model_name(settings)).body(&*prepared(request, settings.redact.value)?)
}

pub async fn list_models(settings: &Settings, keychain: &Keychain) -> Result<Vec<ModelInfo>> {
    if settings.provider.value.is_embedded() {
        let description = Some(format!(
            "The embedded judge: {}",
            embedded::status(&settings.folders.model)
        ));
        return Ok(vec![ModelInfo {
            name: embedded::MODEL.into(),
            description,
            release_date: None,
        }]);
    }
    connect(settings, keychain)?.models().await
}

fn connect(settings: &Settings, keychain: &Keychain) -> Result<Http> {
    let endpoint = settings.endpoint()?;
    let key = key_for(
        settings.provider.value,
        &endpoint,
        &settings.folders,
        keychain,
    )?;
    Http::new(settings, endpoint, key)
}

fn prepared(request: &Request, redact: bool) -> Result<Cow<'_, Request>> {
    if redact {
        Request::new(redact::redact(request.state()), request.questions().clone()).map(Cow::Owned)
    } else {
        Ok(Cow::Borrowed(request))
    }
}

/// A cache that cannot be opened is a cache that misses.
fn open_cache(settings: &Settings, observer: &dyn Observer) -> Option<Store> {
    // Offline there is no fresher answer to be had, so only a time to live that someone chose applies.
    let time_to_live = Some(settings.cache_ttl.value)
        .filter(|_| !settings.offline || settings.cache_ttl.source != Source::Default);
    let opened = (settings.cache.value || settings.offline)
        .then(|| Store::cache(&settings.folders.cache_file(), time_to_live))?;
    opened
        .inspect_err(|error| {
            observer.note(&format!(
                "going on without the cache: {error}; {}",
                error.hint.as_deref().unwrap_or_default()
            ))
        })
        .ok()
}

fn check_embedded_model(settings: &Settings, observer: &dyn Observer) -> Result<()> {
    let (model, source) = (&settings.model.value, settings.model.source);
    match source {
        _ if [Some(embedded::MODEL), embedded::MODEL.split('+').next()].contains(&Some(model)) => {}
        Source::Default => {}
        Source::Flag => {
            return Err(Error::usage(format!(
                "the embedded judge has one model, {}",
                embedded::MODEL
            ))
            .hint("leave out --model or --local"));
        }
        _ => observer.note(&format!(
            "the embedded judge answers, not the model `{model}` ({source})"
        )),
    }
    Ok(())
}

impl Judge {
    /// Finds the key, if one is needed. Nothing is sent or loaded yet.
    pub fn new(settings: &Settings, keychain: &Keychain, plan: Plan) -> Result<Self> {
        let Plan {
            observer,
            budget,
            run,
            embedded: shared,
        } = plan;
        let provider = settings.provider.value;
        let (backend, place) = if provider.is_embedded() {
            check_embedded_model(settings, observer)?;
            (
                Backend::Embedded(shared.unwrap_or_else(|| new_embedded(settings, observer))),
                embedded::REVISION.to_owned(),
            )
        } else if settings.offline {
            (Backend::Offline, settings.endpoint()?.url.to_string())
        } else {
            let http = connect(settings, keychain)?;
            let http = if let Some(run) = &run {
                http.pooled(run.jobs, run.rate)
            } else {
                http
            };
            (
                Backend::Http(Box::new(http)),
                settings.endpoint()?.url.to_string(),
            )
        };
        Ok(Self {
            backend,
            wording: Wording::new(settings, model_name(settings)),
            identity: format!("{} {place} {}", provider.name, settings.long_context.value),
            redact: settings.redact.value,
            token_limits: (!provider.is_embedded()).then_some(if settings.long_context.value {
                (262_000, 262_000)
            } else {
                (32_000, 64_000)
            }),
            cache: open_cache(settings, observer),
            recent: run.is_some().then(Mutex::default),
            jobs: run.as_ref().map_or(1, |run| run.jobs),
            meter: Meter::new(budget, observer, run.is_some()),
            journal: run.and_then(|run| run.journal),
        })
    }

    pub async fn ask(&self, request: &Request) -> Result<Reply> {
        self.sample(request, 0).await
    }

    /// Asks a request for the `round`th time. Each round has its own answer, in the cache too.
    pub async fn sample(&self, request: &Request, round: u32) -> Result<Reply> {
        let request = prepared(request, self.redact)?;
        let body = self
            .wording
            .body(&request)
            .map_err(|error| self.meter.stop(error))?;
        let fingerprint = self.fingerprint(&body, round);
        self.once(&fingerprint, request.questions(), || {
            self.send_and_keep(&request, &body, &fingerprint)
        })
        .await
    }

    pub fn tally(&self) -> Tally {
        lock(&self.meter.tally).clone()
    }

    /// The error that ended the run, if one has.
    pub fn stopped(&self) -> Option<Error> {
        self.meter.proceed().err()
    }

    /// Lets no further request leave.
    pub fn stop(&self) {
        self.meter
            .stop(Error::new(ErrorKind::Interrupted, "interrupted"));
    }

    /// How many records to read ahead, so that one slow answer does not idle the rest.
    pub fn lookahead(&self) -> usize {
        (4 * self.jobs).max(256)
    }

    fn fingerprint(&self, body: &Json, round: u32) -> Fingerprint {
        fingerprint([&self.identity, &round.to_string(), body.as_str()])
    }

    /// A kept answer, a twin's answer, or else the result of `fetch`.
    ///
    /// `fetch` is made only when needed: a future that is passed in is copied at each level that awaits it.
    async fn once<F: Future<Output = Result<Reply>>>(
        &self,
        fingerprint: &Fingerprint,
        questions: &Questions,
        fetch: impl FnOnce() -> F,
    ) -> Result<Reply> {
        let mut fetched = false;
        let lookup = async || {
            if let Some(reply) = self.kept(fingerprint, questions) {
                return Ok(reply);
            }
            fetched = true;
            Box::pin(fetch()).await.map_err(Box::new)
        };
        let cell = self
            .recent
            .as_ref()
            .map(|recent| lock(recent).cell(*fingerprint))
            .unwrap_or_default();
        let mut reply = cell
            .get_or_init(lookup)
            .await
            .clone()
            .map_err(|error| *error)?;
        if !fetched {
            reply.cached = true;
            self.meter.count(&reply);
        }
        Ok(reply)
    }

    fn kept(&self, fingerprint: &Fingerprint, questions: &Questions) -> Option<Reply> {
        let cached = || {
            self.cache
                .as_ref()?
                .get(fingerprint, questions)
                .inspect(|reply| self.keep_in_journal(fingerprint, reply))
        };
        self.journal
            .as_ref()
            .and_then(|journal| journal.get(fingerprint, questions))
            .or_else(cached)
    }

    async fn send_and_keep(
        &self,
        request: &Request,
        body: &Json,
        fingerprint: &Fingerprint,
    ) -> Result<Reply> {
        let is_news = || {
            self.journal
                .as_ref()
                .is_none_or(|journal| journal.mark_failed(fingerprint))
        };
        self.send(request, body, &is_news)
            .await
            .inspect(|reply| self.keep(fingerprint, reply))
    }

    fn keep(&self, fingerprint: &Fingerprint, reply: &Reply) {
        self.keep_in_journal(fingerprint, reply);
        if let Some(Err(error)) = self
            .cache
            .as_ref()
            .map(|cache| cache.put(fingerprint, reply))
        {
            self.meter
                .observer
                .note(&format!("an answer was not cached: {error}"));
        }
    }

    fn keep_in_journal(&self, fingerprint: &Fingerprint, reply: &Reply) {
        if let Some(Err(error)) = self
            .journal
            .as_ref()
            .map(|journal| journal.put(fingerprint, reply))
        {
            self.meter.stop(error);
        }
    }

    async fn send(
        &self,
        request: &Request,
        body: &Json,
        is_news: http::IsNews<'_>,
    ) -> Result<Reply> {
        self.meter.proceed()?;
        self.warn_if_long(request, body);
        let reply = match &self.backend {
            Backend::Http(http) => http.ask(request, body, &self.meter, is_news).await?,
            Backend::Embedded(embedded) => Box::pin(self.ask_embedded(embedded, request)).await?,
            Backend::Offline => {
                let error = Error::new(
                    ErrorKind::OfflineMiss,
                    "the cache has no answer to this request",
                );
                return Err(self.meter.stop(
                    error.hint("run it once with --cache and without --offline, with the same provider and model"),
                ));
            }
        };
        self.meter.count(&reply);
        Ok(reply)
    }

    async fn ask_embedded(&self, embedded: &Embedded, request: &Request) -> Result<Reply> {
        let estimate = estimate_tokens(request.state().as_str())
            + estimate_tokens(request.questions().wire().as_str());
        let reservation = self
            .meter
            .budget
            .reserve(estimate)
            .map_err(|error| self.meter.stop(error))?;
        let reply = embedded.ask(request).await;
        self.meter.budget.settle(
            reservation,
            reply
                .as_ref()
                .map_or(Some(0), |reply| reply.usage.input_tokens),
        );
        reply.map_err(|error| {
            if error.kind.fault() == Fault::Refusal || error.kind == ErrorKind::Input {
                error
            } else {
                self.meter.stop(error)
            }
        })
    }

    fn warn_if_long(&self, request: &Request, body: &Json) {
        let Some((state_limit, total_limit)) = self
            .token_limits
            .filter(|(limit, _)| body.as_str().len() as u64 > *limit)
        else {
            return;
        };
        if estimate_tokens(request.state().as_str()) > state_limit
            || request.estimated_tokens() > total_limit
        {
            let limits = format!(
                "{}k tokens for the state and {}k in all",
                state_limit / 1000,
                total_limit / 1000
            );
            self.meter.observer.note(&format!(
                "a request may be over the limit of {limits}; it is sent whole, and the service may refuse it"
            ));
        }
    }
}
