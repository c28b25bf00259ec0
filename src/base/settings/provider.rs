//! The table of providers, which share one client.

use crate::base::error::{Error, Result};
use crate::base::words;

/// How a provider's bodies differ from TypeSafe's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    SystemOne,
    /// A noul's criteria need both sides, and the model list has its own shape.
    OpenRouter,
    /// The base is the whole URL, and both bodies are wrapped.
    Cloudflare,
    /// A server of the person's own, which takes pictures as `images`.
    SelfHosted,
    /// OpenAI's chat completions API.
    Chat,
    /// OpenAI's decisions, whose questions and answers are lists.
    OpenAi,
    /// Google's decisions, which take only text where System One takes any content.
    Gemini,
}

impl Dialect {
    /// The version that begins each path of the service, and the route that takes questions.
    pub fn route(self) -> (&'static str, &'static str) {
        match self {
            Self::OpenAi => ("/v1", "/decisions"),
            Self::Gemini => ("/v1beta", "/decisions"),
            Self::Chat => ("", "/chat/completions"),
            Self::SystemOne | Self::OpenRouter | Self::Cloudflare | Self::SelfHosted => {
                ("/v1", "/systemone")
            }
        }
    }

    /// Whether it is another vendor's API, without TypeSafe's headers and limits.
    pub fn is_foreign(self) -> bool {
        matches!(self, Self::OpenAi | Self::Gemini)
    }
}

/// Which folder of `backend/` answers for a provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackendKind {
    Hosted,
    Chat,
    Local,
}

#[derive(Debug, PartialEq)]
pub struct Provider {
    pub name: &'static str,
    pub backend: BackendKind,
    pub dialect: Dialect,
    pub base: Option<&'static str>,
    pub base_variable: Option<&'static str>,
    pub model: &'static str,
    pub model_variables: &'static [&'static str],
    pub key_variable: Option<&'static str>,
    pub key_required: bool,
    pub request_id_header: &'static str,
    /// A free call that fails for a wrong key.
    pub key_check: Option<&'static str>,
    pub zero_retention: bool,
    /// Whether the version of Jev that a reply names can be asked for.
    pub pins_versions: bool,
    /// Whether a reply with status 200 may hold an error.
    pub errors_in_success: bool,
    /// The most tokens in one request.
    pub context_tokens: u64,
    /// Set only if the provider documents images: a server that ignored one would judge its placeholder text.
    pub images: bool,
    pub boxes: bool,
    /// Items in one request of `grep` or `rank`.
    pub pack: usize,
    /// US dollars for a million input tokens of the default model, late in 2026.
    pub price: Option<f64>,
    /// What a person should know before they store a key.
    pub caution: Option<&'static str>,
}

pub const ACCOUNT_PLACEHOLDER: &str = "{account}";

pub const TYPESAFE: Provider = Provider {
    name: "typesafe",
    backend: BackendKind::Hosted,
    dialect: Dialect::SystemOne,
    base: Some("https://api.typesafe.ai"),
    base_variable: Some("TYPESAFE_BASE_URL"),
    model: "jev-latest",
    model_variables: &["JEV_MODEL", "TYPESAFE_MODEL", "TYPESAFE_DEFAULT_MODEL"],
    key_variable: Some("TYPESAFE_API_KEY"),
    key_required: true,
    request_id_header: "x-typesafe-request-id",
    key_check: Some("/v1/models"),
    zero_retention: false,
    pins_versions: true,
    errors_in_success: false,
    context_tokens: 64_000,
    images: true,
    boxes: true,
    pack: 32,
    price: Some(0.042),
    caution: None,
};

const GATEWAY: Provider = Provider {
    base_variable: None,
    model_variables: &["JEV_MODEL"],
    key_check: None,
    images: false,
    boxes: false,
    ..TYPESAFE
};

pub const VERCEL: Provider = Provider {
    name: "vercel",
    base: Some("https://ai-gateway.vercel.sh/typesafe"),
    model: "typesafe-ai/jev",
    key_variable: Some("AI_GATEWAY_API_KEY"),
    request_id_header: "x-vercel-id",
    key_check: Some("/v1/models"),
    zero_retention: true,
    pins_versions: false,
    context_tokens: 32_000,
    ..GATEWAY
};

const OPENAI: Provider = Provider {
    name: "openai",
    dialect: Dialect::OpenAi,
    base: Some("https://api.openai.com"),
    model: "gpt-6-luna",
    key_variable: Some("OPENAI_API_KEY"),
    request_id_header: "x-request-id",
    key_check: Some("/v1/models"),
    pins_versions: false,
    images: true,
    price: Some(0.10),
    ..GATEWAY
};

const OWN_SERVER: Provider = Provider {
    name: "custom",
    dialect: Dialect::SelfHosted,
    base: None,
    base_variable: Some("JEV_BASE_URL"),
    key_variable: Some("JEV_API_KEY"),
    key_required: false,
    images: true,
    pack: 1,
    price: None,
    ..GATEWAY
};

pub const PROVIDERS: [&Provider; 9] = [
    &TYPESAFE,
    &VERCEL,
    &Provider {
        name: "openrouter",
        dialect: Dialect::OpenRouter,
        base: Some("https://openrouter.ai/api"),
        model: "~typesafe/jev-latest",
        key_variable: Some("OPENROUTER_API_KEY"),
        request_id_header: "x-generation-id",
        key_check: Some("/v1/key"),
        zero_retention: true,
        errors_in_success: true,
        images: true,
        ..GATEWAY
    },
    &Provider {
        name: "cloudflare",
        dialect: Dialect::Cloudflare,
        base: Some("https://api.cloudflare.com/client/v4/accounts/{account}/ai/run"),
        model: "typesafe/jev",
        key_variable: Some("CLOUDFLARE_API_TOKEN"),
        request_id_header: "cf-ray",
        context_tokens: 32_000,
        pins_versions: false,
        images: true,
        ..GATEWAY
    },
    &OPENAI,
    &Provider {
        name: "gemini",
        dialect: Dialect::Gemini,
        base: Some("https://generativelanguage.googleapis.com"),
        model: "gemini-decision-latest",
        key_variable: Some("GEMINI_API_KEY"),
        key_check: Some("/v1beta/models"),
        caution: Some(
            "on Gemini's free tier, Google may use what you send to improve its products",
        ),
        ..OPENAI
    },
    &OWN_SERVER,
    &Provider {
        name: "chat",
        backend: BackendKind::Chat,
        dialect: Dialect::Chat,
        model: "",
        pins_versions: false,
        images: false,
        ..OWN_SERVER
    },
    &Provider {
        name: "local",
        backend: BackendKind::Local,
        base: None,
        model: "embedded",
        key_variable: None,
        key_required: false,
        pack: 1,
        price: None,
        ..GATEWAY
    },
];

/// Whether `model` is Jev. Gateways also serve models with other prices and abilities.
pub fn is_jev(model: &str) -> bool {
    let name = model.trim_start_matches('~');
    let name = name
        .strip_prefix("typesafe/")
        .or(name.strip_prefix("typesafe-ai/"))
        .unwrap_or(name);
    name == "jev" || name.starts_with("jev-")
}

impl Provider {
    pub fn named(name: &str) -> Result<&'static Self> {
        PROVIDERS
            .into_iter()
            .find(|provider| provider.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                Error::usage(format!("unknown provider `{}`", words::clip(name, 12))).hint(
                    words::suggest(name, PROVIDERS.map(|provider| provider.name)),
                )
            })
    }
}
