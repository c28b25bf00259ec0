//! What all backends share: redaction, reuse of answers, and the budget.
//!
//! A [`Judge`] masks a request, has its backend build the body, and takes the body's fingerprint. It then looks for an
//! answer in the journal, in the cache and among the requests in flight. Only if there is none does it ask the backend.

mod freshness;
mod items;
mod masking;
mod recent;

mod store;

pub use freshness::Freshness;
pub use items::{ItemJudge, Layout};
pub use masking::{Masking, Strength};

pub use store::{Fingerprint, Store, StoreStats};

use super::backend::{Backend, BackendRequest};
use super::examples::{self, Examples};
use crate::base::error::{Error, Result};
use crate::base::hash::fingerprint;
use crate::base::json::Json;
use crate::base::sync::lock;
use crate::data::secrets;
use crate::engine::meter::Meter;
use crate::question::system_one::{Answer, Doubt, Questions, Reply, Request, estimate_tokens};
use recent::Recent;
use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

pub struct Judge {
    pub backend: Box<dyn Backend>,
    pub meter: Meter,
    /// The backend's identity. An error is deferred, since a dry run does not need it.
    identity: Result<String>,
    pub masking: Arc<Masking>,
    pub examples: Option<Arc<Examples>>,
    /// Whether an answer is also stored under its exact model version, which a calibrated gate requests.
    pub keeps_by_version: bool,
    freshness: Mutex<Freshness>,
    cache: OnceLock<Store>,
    journal: OnceLock<Arc<Store>>,
    recent: Mutex<Recent>,
}

/// A request as it would leave the machine.
pub struct Prepared<'a> {
    pub request: Cow<'a, Request>,
    pub body: Json,
    pub fingerprint: Fingerprint,
}

impl Judge {
    pub fn new(backend: Box<dyn Backend>, meter: Meter, redact: bool) -> Self {
        let strength = match (backend.profile().leaves_machine(), redact) {
            (false, _) => Strength::Nothing,
            (true, false) => Strength::Keys,
            (true, true) => Strength::Secrets,
        };
        Self {
            identity: backend.identity(),
            backend,
            meter,
            masking: Arc::new(Masking::new(strength)),
            examples: None,
            keeps_by_version: false,
            freshness: Mutex::default(),
            cache: OnceLock::new(),
            journal: OnceLock::new(),
            recent: Mutex::default(),
        }
    }

    /// Reuses and stores answers in `cache`. A cache error is only a note.
    pub fn use_cache(&self, cache: Store) {
        self.cache.get_or_init(|| cache);
    }

    /// Stores every answer in `journal`. A journal error stops the run.
    pub fn use_journal(&self, journal: Arc<Store>) {
        if self.backend.profile().is_worth_storing {
            self.journal.get_or_init(|| journal);
        }
    }

    /// Fails if the backend has no address, without which not even a stored answer can be found.
    pub fn check_identity(&self) -> Result<()> {
        self.identity.clone().map(drop)
    }

    /// Each `round` of a request has its own answer, in the cache too.
    pub fn prepare<'a>(&self, request: &'a Request, round: u32) -> Result<Prepared<'a>> {
        let mut masked = self.masking.request(request)?;
        if let Some(examples) = &self.examples {
            masked = Cow::Owned(examples::beside(examples.near(request)?, &masked)?);
        }
        self.prepare_masked(masked, round)
    }

    fn prepare_masked<'a>(&self, request: Cow<'a, Request>, round: u32) -> Result<Prepared<'a>> {
        // A request that the backend cannot take stops the whole run, not just one record.
        let stop = |error| self.meter.stop.because(error);
        self.check_abilities(&request).map_err(stop)?;
        let mut body = self.backend.body(&request).map_err(stop)?;
        // Every request that leaves the machine passes here, whatever the flags.
        if self.backend.profile().leaves_machine()
            && let Some(masked) = secrets::mask_keys_in(&body)
        {
            self.meter.observer.note(masking::KEY_NOTE);
            body = masked;
        }
        let identity = self.identity.as_deref().unwrap_or_default();
        let fingerprint = fingerprint([identity, &round.to_string(), body.as_str()]);
        Ok(Prepared {
            request,
            body,
            fingerprint,
        })
    }

    /// Refuses images and boxes where the backend would not see them.
    pub fn check_abilities(&self, request: &Request) -> Result<()> {
        let profile = self.backend.profile();
        let (has_images, has_box) = (!request.images().is_empty(), request.questions().has_box());
        if has_box && !profile.finds_boxes {
            return Err(Error::usage(format!(
                "the {} provider cannot answer a box",
                profile.provider
            ))
            .hint("use --provider typesafe"));
        }
        if has_images && !profile.sees_images {
            return Err(Error::usage(format!(
                "the {} provider cannot take images",
                profile.provider
            ))
            .hint("use --provider typesafe, openai, gemini, openrouter, cloudflare or custom"));
        }
        if has_box && !has_images {
            return Err(Error::usage("a box needs an image to look in")
                .hint("give one with --image or --bind-image, or in a call under `images` or `bindImages`"));
        }
        Ok(())
    }

    pub async fn ask(&self, request: &Request, round: u32) -> Result<Reply> {
        let prepared = self.prepare(request, round)?;
        let mut reply = self
            .once(&prepared, || self.send_and_keep(&prepared))
            .await?;
        if let [image] = request.images() {
            for answer in &mut reply.answers {
                if let Answer::Box { region, pixels, .. } = &mut answer.answer {
                    *pixels = Some(region.in_pixels(image.original));
                }
            }
        }
        Ok(reply)
    }

    pub fn set_freshness(&self, freshness: Freshness) {
        *lock(&self.freshness) = freshness;
        *lock(&self.recent) = Recent::default();
    }

    /// The model whose answer to the request is in the cache, if one is.
    pub fn cached_model(&self, request: &Request) -> Option<String> {
        let prepared = self.prepare(request, 0).ok()?;
        Some(
            self.cache
                .get()?
                .get(&prepared.fingerprint, request.questions())?
                .model,
        )
    }

    /// Whether asking would cost nothing.
    pub fn has_stored(&self, prepared: &Prepared) -> bool {
        let mut stores = self
            .journal
            .get()
            .map(Arc::as_ref)
            .into_iter()
            .chain(self.cache.get());
        stores.any(|store| {
            store
                .get(&prepared.fingerprint, prepared.request.questions())
                .is_some()
        })
    }

    /// A stored answer, the answer to an equal request in this run, or else the result of `fetch`.
    ///
    /// `fetch` is made only when needed: a future that is passed in is copied at each level that awaits it.
    async fn once<F>(&self, prepared: &Prepared<'_>, fetch: impl FnOnce() -> F) -> Result<Reply>
    where
        F: Future<Output = Result<Reply>>,
    {
        self.backend.admit(&prepared.request)?;
        let mut was_fetched = false;
        let find = async || {
            if let Some(reply) = self.stored(&prepared.fingerprint, prepared.request.questions()) {
                return Ok(reply);
            }
            was_fetched = true;
            Box::pin(fetch()).await.map_err(Box::new)
        };
        let shared = lock(&self.recent).cell(prepared.fingerprint);
        let mut reply = shared
            .get_or_init(find)
            .await
            .clone()
            .map_err(|error| *error)?;
        if !was_fetched {
            reply.cached = true;
            self.meter.count(&reply, 0);
        }
        for doubt in reply.doubts() {
            if let Doubt::Unreadable(reason) = doubt {
                self.meter.observer.note(reason);
            }
        }
        Ok(reply)
    }

    fn stored(&self, fingerprint: &Fingerprint, questions: &Questions) -> Option<Reply> {
        if let Some(journal) = self.journal.get()
            && let Some(reply) = journal.get(fingerprint, questions)
        {
            return Some(reply);
        }
        let reply = self.cache.get()?.get(fingerprint, questions);
        let reply = reply.filter(|reply| lock(&self.freshness).accepts(reply))?;
        self.keep_in_journal(fingerprint, &reply);
        Some(reply)
    }

    async fn send_and_keep(&self, prepared: &Prepared<'_>) -> Result<Reply> {
        let is_new_failure = || {
            self.journal
                .get()
                .is_none_or(|journal| journal.mark_failed(&prepared.fingerprint))
        };
        let reply = self.send(prepared, &is_new_failure).await?;
        self.keep(&prepared.fingerprint, &reply);
        if self.keeps_by_version && self.backend.can_pin(&reply.model) {
            self.keep(
                &self.fingerprint_under(&reply.model, &prepared.body),
                &reply,
            );
        }
        Ok(reply)
    }

    /// The fingerprint that the request would have if it named `model`.
    fn fingerprint_under(&self, model: &str, body: &Json) -> Fingerprint {
        let mut fields = body.fields().unwrap_or_default();
        for (_, value) in fields.iter_mut().filter(|(name, _)| name == "model") {
            *value = Json::text(model);
        }
        let identity = self.identity.as_deref().unwrap_or_default();
        fingerprint([identity, "0", Json::object(fields).as_str()])
    }

    async fn send(
        &self,
        prepared: &Prepared<'_>,
        is_new_failure: &(dyn Fn() -> bool + Sync),
    ) -> Result<Reply> {
        self.meter.stop.check()?;
        self.warn_if_long(prepared);
        let backend_request = BackendRequest {
            request: &prepared.request,
            body: &prepared.body,
            meter: &self.meter,
            is_new_failure,
        };
        let started = Instant::now();
        let mut reply = self.backend.ask(backend_request).await?;
        reply.latency.get_or_insert(started.elapsed());
        self.meter
            .count(&reply, self.backend.exchanges(&prepared.request));
        Ok(reply)
    }

    fn keep(&self, fingerprint: &Fingerprint, reply: &Reply) {
        self.keep_in_journal(fingerprint, reply);
        if let Some(cache) = self.cache.get()
            && let Err(error) = cache.put(fingerprint, reply)
        {
            self.meter
                .observer
                .note(&format!("an answer was not cached: {error}"));
        }
    }

    fn keep_in_journal(&self, fingerprint: &Fingerprint, reply: &Reply) {
        if let Some(journal) = self.journal.get()
            && let Err(error) = journal.put(fingerprint, reply)
        {
            self.meter.stop.because(error);
        }
    }

    fn warn_if_long(&self, Prepared { request, body, .. }: &Prepared) {
        let Some(limits) = self.backend.profile().token_limits else {
            return;
        };
        // A token takes at least a byte, so most requests need no counting.
        if body.as_str().len() as u64 <= limits.state {
            return;
        }
        if estimate_tokens(request.state().as_str()) > limits.state
            || request.estimated_tokens() > limits.total
        {
            self.meter.observer.note(&format!(
                "a request may be over the limit of {}k tokens for the state and {}k in all; it is sent whole, and the service may refuse it",
                limits.state / 1000,
                limits.total / 1000
            ));
        }
    }
}
