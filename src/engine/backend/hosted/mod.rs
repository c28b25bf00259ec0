//! A System One service over HTTP: one client for every provider.
//!
//! `dialect` builds the bodies, `transport` makes one exchange, and `failure` classifies errors. `connection` retries,
//! and in a run it goes through the `pool`, which admits requests at the `pace` that the service allows.

mod connection;
mod dialect;
mod failure;
mod gemini;
mod openai;
mod pace;
mod pool;
mod transport;
mod truncation;

pub use connection::{Connection, Exchange, Received};

use super::interface::{
    Backend, BackendRequest, Eventually, ModelInfo, Pacing, Profile, TokenLimits,
};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Json;
use crate::base::settings::{Dialect, Keychain, Settings, Source, is_jev, key_for};
use crate::question::system_one::{Reply, Request};
use dialect::BodyWriter;
use std::sync::OnceLock;

const STATE_TOKENS: u64 = 32_000;
const LONG_CONTEXT_TOKENS: u64 = 262_000;

pub struct Hosted {
    profile: Profile,
    settings: Settings,
    pacing: Option<Pacing>,
    bodies: BodyWriter,
    /// It stays empty under `--offline`.
    connection: OnceLock<Connection>,
}

impl Hosted {
    pub fn new(settings: &Settings, pacing: Option<Pacing>) -> Self {
        let provider = settings.provider.value;
        let token_limits = if settings.long_context.value {
            TokenLimits {
                state: LONG_CONTEXT_TOKENS,
                total: LONG_CONTEXT_TOKENS,
            }
        } else {
            TokenLimits {
                // Other vendors publish no limit on a state.
                state: if provider.dialect.is_foreign() {
                    u64::MAX
                } else {
                    STATE_TOKENS
                },
                total: provider.context_tokens,
            }
        };
        let profile = Profile {
            provider: provider.name,
            model: settings.model.value.clone(),
            address: Some(settings.endpoint().map(|endpoint| endpoint.url.into())),
            price: settings.price.as_ref().map(|price| price.value),
            pack: Some(provider.pack),
            token_limits: Some(token_limits),
            reads_code: true,
            sees_images: provider.images,
            finds_boxes: provider.boxes,
            is_worth_storing: true,
            may_doubt: provider.dialect == Dialect::SelfHosted,
        };
        Self {
            profile,
            settings: settings.clone(),
            pacing,
            bodies: BodyWriter::new(settings),
            connection: OnceLock::new(),
        }
    }

    /// Posts one body. Under `--offline` there is no connection, and this stops the run.
    pub(super) async fn send<T>(
        &self,
        backend_request: &BackendRequest<'_>,
        exchange: &Exchange<'_, T>,
    ) -> Result<Received<T>> {
        let connection = self
            .connection()
            .map_err(|error| backend_request.meter.stop.because(error))?;
        connection.send(backend_request, exchange).await
    }

    async fn post(&self, backend_request: &BackendRequest<'_>, body: &Json) -> Result<Reply> {
        let dialect = self.settings.provider.value.dialect;
        let read = |body: &[u8]| {
            let Reply {
                answers,
                model,
                usage,
                ..
            } = dialect::read_reply(
                dialect,
                &self.profile.model,
                body,
                backend_request.request.questions(),
            )?;
            Ok(Received {
                content: answers,
                model,
                usage,
                request_id: None,
                latency: None,
            })
        };
        let exchange = Exchange {
            body: body.as_str(),
            estimated_tokens: backend_request.request.estimated_tokens(),
            read: &read,
            on_refusal: &|_| {},
        };
        let Received {
            content,
            model,
            usage,
            request_id,
            latency,
        } = self.send(backend_request, &exchange).await?;
        let mut reply = Reply {
            request_id,
            latency,
            ..Reply::new(content, model, usage)
        };
        if dialect == Dialect::SelfHosted {
            truncation::doubt_if_cut(&mut reply, backend_request.request);
        }
        Ok(reply)
    }

    fn connection(&self) -> Result<&Connection> {
        self.connection.get().ok_or_else(|| {
            Error::new(
                ErrorKind::OfflineMiss,
                "the cache has no answer to this request",
            )
            .hint(
                "run it once with --cache and without --offline, with the same provider and model",
            )
        })
    }
}

impl Backend for Hosted {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn check(&self) -> Result<()> {
        let provider = self.settings.provider.value;
        if self.settings.long_context.source == Source::Flag && provider.dialect.is_foreign() {
            return Err(
                Error::usage(format!("{} has no --long-context", provider.name))
                    .hint("leave it out"),
            );
        }
        if self.settings.zero_retention.value && !provider.zero_retention {
            return Err(Error::usage(format!(
                "{} cannot be asked for zero retention",
                provider.name
            ))
            .hint("use --provider vercel or openrouter, or do without --zero-retention"));
        }
        Ok(())
    }

    fn identity(&self) -> Result<String> {
        let url = self.settings.endpoint()?.url;
        Ok(format!(
            "{} {url} {}",
            self.profile.provider, self.settings.long_context.value
        ))
    }

    fn can_pin(&self, model: &str) -> bool {
        self.settings.provider.value.pins_versions
            && is_jev(model)
            && model.contains(|c: char| c.is_ascii_digit())
    }

    fn body(&self, request: &Request) -> Result<Json> {
        self.bodies.write(request)
    }

    fn connect(&self, keychain: &Keychain) -> Result<()> {
        if self.settings.offline {
            return Ok(());
        }
        let endpoint = self.settings.endpoint()?;
        let key = key_for(
            self.settings.provider.value,
            &endpoint,
            &self.settings.folders,
            keychain,
        )?;
        let connection = Connection::new(&self.settings, endpoint, key, self.pacing)?;
        self.connection.get_or_init(|| connection);
        Ok(())
    }

    fn ask<'a>(&'a self, backend_request: BackendRequest<'a>) -> Eventually<'a, Reply> {
        Box::pin(async move {
            let is_self_hosted = self.settings.provider.value.dialect == Dialect::SelfHosted;
            match self.post(&backend_request, backend_request.body).await {
                Err(error)
                    if error.kind == ErrorKind::Refused
                        && is_self_hosted
                        && !backend_request.request.images().is_empty() =>
                {
                    let bare =
                        dialect::with_bare_images(backend_request.body, backend_request.request);
                    Box::pin(self.post(&backend_request, &bare)).await
                }
                reply => reply,
            }
        })
    }

    fn models(&self) -> Eventually<'_, Vec<ModelInfo>> {
        Box::pin(async { self.connection()?.models().await })
    }
}
