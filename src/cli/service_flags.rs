//! The flags that say who answers, shared by every command that asks.

use super::console;
use crate::base::error::Result;
use crate::base::settings::{Flags, PROVIDERS, Provider, parse};
use crate::engine::{Caller, Context, Learned};
use crate::jobs::measure::learn;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Provider")]
pub struct ProviderFlags {
    /// Who answers [default: typesafe]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PROVIDERS.map(|provider| provider.name))]
    provider: Option<String>,
    /// Use the embedded judge: no account, and no network after one download
    #[arg(long, conflicts_with = "provider")]
    local: bool,
    /// The service's address
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// One deadline for connecting, retrying and reading [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds)]
    timeout: Option<Duration>,
    /// Retries after a temporary error [default: 2]
    #[arg(long, value_name = "N")]
    retries: Option<u32>,
}

impl ProviderFlags {
    pub fn flags(&self) -> Result<Flags> {
        let provider = self
            .local
            .then_some("local")
            .or(self.provider.as_deref())
            .map(Provider::named)
            .transpose()?;
        Ok(Flags {
            provider,
            base_url: self.base_url.clone(),
            timeout: self.timeout,
            retries: self.retries,
            ..Flags::default()
        })
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Provider")]
pub struct ServiceFlags {
    #[command(flatten)]
    provider: ProviderFlags,
    /// The model to ask [default: the provider's latest Jev]
    #[arg(long, value_name = "NAME", value_parser = parse::text)]
    model: Option<String>,
    /// Allow up to 262k tokens (slower, and less accurate)
    #[arg(long)]
    long_context: bool,
    /// Mask what looks like a credential before it is sent [default for records]
    #[arg(long)]
    redact: bool,
    /// Send records as they are; private keys and jev's own are masked even so
    #[arg(long, conflicts_with = "redact")]
    no_redact: bool,
    /// Ask Vercel or OpenRouter for zero data retention
    #[arg(long)]
    zero_retention: bool,
    /// Reuse stored answers, and store new ones
    #[arg(long)]
    cache: bool,
    /// Leave the cache alone, even where it is on by default
    #[arg(long, conflicts_with_all = ["cache", "cache_ttl", "offline"])]
    no_cache: bool,
    /// Use the cache, with this time to live, such as 12h [default: 30d]
    #[arg(long, value_name = "TIME", value_parser = parse::span)]
    cache_ttl: Option<Duration>,
    /// Answer only from the cache; a miss is exit 5
    #[arg(long)]
    offline: bool,
}

impl ServiceFlags {
    pub fn flags(&self) -> Result<Flags> {
        let on = |flag: bool| flag.then_some(true);
        Ok(Flags {
            model: self.model.clone(),
            long_context: on(self.long_context),
            redact: on(self.redact).or(self.no_redact.then_some(false)),
            zero_retention: on(self.zero_retention),
            cache: on(self.cache).or(self.no_cache.then_some(false)),
            cache_ttl: self.cache_ttl,
            offline: self.offline,
            ..self.provider.flags()?
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Provider")]
pub struct AskFlags {
    #[command(flatten)]
    pub service: ServiceFlags,
    /// Show what would be sent; needs no key and sends nothing
    #[arg(long)]
    pub dry_run: bool,
}

impl AskFlags {
    pub fn context(&self) -> Result<Context> {
        Ok(Context {
            dry_run: self.dry_run,
            ..context(self.service.flags()?)
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Provider")]
pub struct LearnedFlags {
    /// Answer with what `jev learn` learned for this question file; needs no account
    #[arg(long)]
    learned: bool,
    /// Send only what the learned model is not sure of to the provider
    #[arg(long, requires = "learned")]
    escalate: bool,
}

impl LearnedFlags {
    pub fn apply(&self, context: Context) -> Context {
        learn::answering(context, Learned::of(self.learned, self.escalate))
    }
}

/// The context of a person or a script at the command line.
pub fn context(flags: Flags) -> Context {
    Context {
        keychain: Arc::new(console::keychain()),
        ..Context::new(Caller::Cli, flags, &console::Console)
    }
}
