//! Config, providers and keys, resolved once. Precedence: flag, question file, environment, config, default.

mod config;
mod credentials;
mod endpoint;
pub mod environment;
mod held_keys;
mod key;
mod key_file;
mod keychain;
pub mod parse;
mod provider;
mod toml_list;

pub use config::Config;
pub use credentials::{Lookup, find_key, key_for, key_in_environment};
pub use endpoint::{Endpoint, is_loopback};
pub use environment::Folders;

pub use held_keys::mask_held_keys;
pub use key::{Key, StoredKey};
pub use key_file::KeyFile;
pub use keychain::Keychain;
pub use provider::{BackendKind, Dialect, PROVIDERS, Provider, is_jev};

use super::error::{Error, Result};
use std::{fmt, time::Duration};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// A chat server may have to load its model first.
const CHAT_TIMEOUT: Duration = Duration::from_secs(120);
const DEFAULT_RETRIES: u32 = 2;
const DEFAULT_CACHE_TTL: Duration = Duration::from_secs(30 * 86_400);

/// Where a setting came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Flag,
    QuestionFile,
    Calibration,
    Variable(&'static str),
    Config,
    Default,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Flag => "flag",
            Self::QuestionFile => "question file",
            Self::Calibration => "calibration",
            Self::Variable(name) => name,
            Self::Config => "config",
            Self::Default => "default",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Sourced<T> {
    pub value: T,
    pub source: Source,
}

impl Sourced<bool> {
    /// The value, or a command's own default if nobody chose one.
    pub fn or_default(&self, default: bool) -> bool {
        if self.source == Source::Default {
            default
        } else {
            self.value
        }
    }
}

/// What the command line says.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub provider: Option<&'static Provider>,
    pub model: Option<String>,
    pub base_url: Option<String>,
    pub timeout: Option<Duration>,
    pub retries: Option<u32>,
    pub long_context: Option<bool>,
    pub redact: Option<bool>,
    pub zero_retention: Option<bool>,
    pub cache: Option<bool>,
    pub cache_ttl: Option<Duration>,
    pub offline: bool,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub folders: Folders,
    pub provider: Sourced<&'static Provider>,
    pub model: Sourced<String>,
    pub base_url: Option<Sourced<String>>,
    /// The config's address for a server of the person's own.
    own_server: Option<Sourced<String>>,
    account: Option<Sourced<String>>,
    pub timeout: Sourced<Duration>,
    pub retries: Sourced<u32>,
    pub long_context: Sourced<bool>,
    pub redact: Sourced<bool>,
    pub zero_retention: Sourced<bool>,
    pub cache: Sourced<bool>,
    pub cache_ttl: Sourced<Duration>,
    pub log: Sourced<bool>,
    /// US dollars for a million input tokens.
    pub price: Option<Sourced<f64>>,
    pub offline: bool,
}

pub fn from<T>(value: Option<T>, source: Source) -> Option<Sourced<T>> {
    value.map(|value| Sourced { value, source })
}

pub fn from_variable(name: &'static str) -> Option<Sourced<String>> {
    from(environment::variable(name), Source::Variable(name))
}

fn from_config<T>(
    config: &Config,
    key: &str,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<Sourced<T>>> {
    let value = config.get(key).map(|text| parse(&text)).transpose();
    Ok(from(
        value.map_err(|problem| {
            Error::input(format!("`{key}` in the config file: {problem}"))
                .hint("mend it; `jev doctor` names the file")
        })?,
        Source::Config,
    ))
}

/// `given`, or else the config's value, or else the default.
pub fn layered<T>(
    given: Option<Sourced<T>>,
    config: &Config,
    key: &str,
    parse: fn(&str) -> Result<T, String>,
    default: T,
) -> Result<Sourced<T>> {
    let configured = from_config(config, key, parse)?;
    Ok(given.or(configured).unwrap_or(by_default(default)))
}

pub fn switch(
    variable: &'static str,
    config: &Config,
    key: &str,
    default: bool,
) -> Result<Sourced<bool>> {
    layered(
        from(environment::switch(variable)?, Source::Variable(variable)),
        config,
        key,
        parse::switch,
        default,
    )
}

impl Settings {
    /// Settings for commands that need no key. The default provider is always TypeSafe.
    pub fn without_keys(flags: &Flags) -> Result<Self> {
        Self::layer(flags, None, |_| Ok(&provider::TYPESAFE))
    }

    /// The `keychain` is consulted only to choose a default provider, and only if no variable holds a key.
    pub fn resolve(
        flags: &Flags,
        file_model: Option<&str>,
        keychain: Option<&Keychain>,
    ) -> Result<Self> {
        Self::layer(flags, file_model, |folders| {
            credentials::default_provider(folders, keychain)
        })
    }

    fn layer(
        flags: &Flags,
        file_model: Option<&str>,
        default_provider: impl FnOnce(&Folders) -> Result<&'static Provider>,
    ) -> Result<Self> {
        let folders = Folders::find()?;
        let config = Config::load(&folders.config_file())?;
        let provider = match named_provider(flags, &config)? {
            Some(named) => named,
            None => by_default(default_provider(&folders)?),
        };
        let row = provider.value;

        let model = from(flags.model.clone(), Source::Flag)
            .or(from(file_model.map(str::to_owned), Source::QuestionFile))
            .or_else(|| row.model_variables.iter().copied().find_map(from_variable))
            .or(for_provider(&config, row, "model")?)
            .unwrap_or_else(|| by_default(row.model.to_owned()));
        let base_url = from(flags.base_url.clone(), Source::Flag)
            .or_else(|| from_variable(row.base_variable?))
            .or(for_provider(&config, row, "base_url")?)
            .or(row.base.map(|base| by_default(base.to_owned())));
        let account = from_variable("CLOUDFLARE_ACCOUNT_ID").or(from_config(
            &config,
            "account_id",
            parse::text,
        )?);
        let list_price = row
            .price
            .filter(|_| model.value == row.model || (is_jev(&model.value) && is_jev(row.model)));
        let price = from_config(&config, "price", parse::amount)?.or(list_price.map(by_default));
        let own_server = for_provider(&config, row, "base_url")?.filter(|_| !row.key_required);

        let timeout = from(flags.timeout, Source::Flag);
        let default_timeout = if row.dialect == Dialect::Chat {
            CHAT_TIMEOUT
        } else {
            DEFAULT_TIMEOUT
        };
        let retries = from(flags.retries, Source::Flag);
        let cache_ttl = from(flags.cache_ttl, Source::Flag);
        // Giving the cache a time to live turns it on.
        let cache = flags.cache.or(flags.cache_ttl.map(|_| true));
        let off_unless =
            |flag, key| layered(from(flag, Source::Flag), &config, key, parse::switch, false);
        Ok(Self {
            timeout: layered(timeout, &config, "timeout", parse::seconds, default_timeout)?,
            retries: layered(retries, &config, "retries", parse::whole, DEFAULT_RETRIES)?,
            long_context: off_unless(flags.long_context, "long_context")?,
            redact: off_unless(flags.redact, "redact")?,
            zero_retention: off_unless(flags.zero_retention, "zero_retention")?,
            cache: off_unless(cache, "cache")?,
            cache_ttl: layered(
                cache_ttl,
                &config,
                "cache_ttl",
                parse::span,
                DEFAULT_CACHE_TTL,
            )?,
            log: switch("JEV_LOG", &config, "log", true)?,
            offline: flags.offline,
            folders,
            provider,
            model,
            base_url,
            own_server,
            account,
            price,
        })
    }

    /// Whether to use the cache, for a command that caches by default.
    pub fn allows_cache(&self) -> bool {
        self.cache.or_default(true)
    }

    /// How long a cached answer is valid. Offline, none can be refreshed, so only an explicit limit applies.
    pub fn cache_time_to_live(&self) -> Option<Duration> {
        let is_default = self.cache_ttl.source == Source::Default;
        // A pinned version never changes its answers.
        if (self.offline || self.model.source == Source::Calibration) && is_default {
            None
        } else {
            Some(self.cache_ttl.value)
        }
    }

    /// The cache's time to live, for upkeep that must work whatever the other settings are.
    pub fn configured_cache_ttl(folders: &Folders) -> Result<Duration> {
        let config = Config::load(&folders.config_file())?;
        Ok(layered(None, &config, "cache_ttl", parse::span, DEFAULT_CACHE_TTL)?.value)
    }

    /// The hosted provider's address.
    pub fn endpoint(&self) -> Result<Endpoint> {
        let provider = self.provider.value;
        let Some(base) = &self.base_url else {
            return Err(
                Error::usage(format!("the {} provider has no address", provider.name))
                    .hint("give one with --base-url"),
            );
        };
        let mut text = base.value.clone();
        if text.contains(provider::ACCOUNT_PLACEHOLDER) {
            text = text.replace(provider::ACCOUNT_PLACEHOLDER, self.account_id()?);
        }
        let mut endpoint =
            Endpoint::new(&text, provider.dialect).map_err(|error| match base.source {
                Source::Flag => error,
                source => error.context(source),
            })?;
        let configured = self
            .own_server
            .as_ref()
            .and_then(|own| Endpoint::new(&own.value, provider.dialect).ok());
        endpoint.is_own = configured.is_some_and(|own| own.origin() == endpoint.origin());
        Ok(endpoint)
    }

    /// The account id, checked to be safe in a URL's path.
    fn account_id(&self) -> Result<&str> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        match &self.account {
            Some(account) if account.value.bytes().all(is_plain) => Ok(&account.value),
            _ => Err(
                Error::usage("the Cloudflare account id is missing or malformed")
                    .hint("set CLOUDFLARE_ACCOUNT_ID"),
            ),
        }
    }
}

pub fn by_default<T>(value: T) -> Sourced<T> {
    Sourced {
        value,
        source: Source::Default,
    }
}

fn named_provider(flags: &Flags, config: &Config) -> Result<Option<Sourced<&'static Provider>>> {
    if flags.provider.is_some() {
        return Ok(from(flags.provider, Source::Flag));
    }
    let named = from_variable("JEV_PROVIDER").or(from(config.get("provider"), Source::Config));
    let Some(Sourced {
        value: name,
        source,
    }) = named
    else {
        return Ok(None);
    };
    let provider = Provider::named(&name).map_err(|error| error.context(source))?;
    Ok(from(Some(provider), source))
}

/// A config value, only if the config is for `provider`. Another provider's key must not go to its address.
fn for_provider(
    config: &Config,
    provider: &Provider,
    key: &str,
) -> Result<Option<Sourced<String>>> {
    let value = from_config(config, key, parse::text)?;
    let owner = config
        .get("provider")
        .unwrap_or_else(|| provider::TYPESAFE.name.into());
    Ok(if owner.eq_ignore_ascii_case(provider.name) {
        value
    } else {
        None
    })
}
