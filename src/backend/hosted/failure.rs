//! Turns a response that is not an answer into an error, and says whether to try again.

use super::transport::Response;
use crate::error::{Error, ErrorKind};
use crate::judge::redact::redact_text;
use crate::settings::{Key, Provider};
use crate::words;
use serde_json::Value;
use std::time::{Duration, SystemTime};
use url::Url;

pub(super) const DECLINED_CURE: &str = "reword the question, or try another --model";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Recourse {
    /// Only this request fails.
    GiveUp,
    /// No other request can succeed either.
    Stop,
    Retry,
    /// The whole pool must slow down. `overloaded` is a 529, which may also be an outage.
    Throttle {
        overloaded: bool,
    },
}

#[derive(Debug)]
pub(super) struct Failure {
    pub error: Error,
    pub recourse: Recourse,
    /// How long the service asked us to wait.
    pub wait: Option<Duration>,
}

impl Failure {
    pub fn new(error: Error, recourse: Recourse) -> Self {
        Self {
            error,
            recourse,
            wait: None,
        }
    }
}

/// A server's words, bounded and with no credential in them.
pub(super) fn quote(text: &str, key: Option<&Key>) -> String {
    let text = key.map_or_else(|| text.to_owned(), |key| key.scrub(text));
    words::clip(
        &redact_text(&text.split_whitespace().collect::<Vec<_>>().join(" ")),
        300,
    )
}

/// The reason in any of the known error shapes.
pub(super) fn reason(body: &[u8]) -> Option<String> {
    let document: Value = serde_json::from_slice(body).ok()?;
    ["detail", "error", "message", "errors"]
        .iter()
        .find_map(|key| describe(&document[key]))
}

fn describe(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => Some(
            items
                .iter()
                .filter_map(describe)
                .collect::<Vec<_>>()
                .join("; "),
        )
        .filter(|text| !text.is_empty()),
        // An item's `input` echoes the user's data, and is left out.
        Value::Object(_) => {
            let message = ["message", "msg", "error_type"]
                .iter()
                .find_map(|key| value[key].as_str())?;
            let steps = value["loc"].as_array().map(|steps| {
                steps.iter().map(|step| {
                    step.as_str()
                        .map_or_else(|| step.to_string(), str::to_owned)
                })
            });
            Some(steps.map_or_else(
                || message.to_owned(),
                |steps| format!("{}: {message}", steps.collect::<Vec<_>>().join(".")),
            ))
        }
        _ => None,
    }
}

fn requested_wait(response: &Response) -> Option<Duration> {
    let seconds = |name, scale: f64| {
        let value = response
            .header(name)?
            .parse::<f64>()
            .ok()
            .filter(|value| *value >= 0.0)?;
        Some(Duration::from_secs_f64((value * scale).min(1e9)))
    };
    let date = || {
        httpdate::parse_http_date(response.header("retry-after")?)
            .ok()?
            .duration_since(SystemTime::now())
            .ok()
    };
    seconds("retry-after-ms", 0.001)
        .or_else(|| seconds("retry-after", 1.0))
        .or_else(date)
}

pub(super) fn classify(
    response: &Response,
    url: &Url,
    provider: &Provider,
    key: Option<&Key>,
) -> Failure {
    use {ErrorKind as Kind, Recourse::*};
    let (status, text) = (response.status, String::from_utf8_lossy(&response.body));
    let is_html = text.trim_start().starts_with('<')
        || response
            .header("content-type")
            .is_some_and(|kind| kind.contains("html"));
    let reason = reason(&response.body).or_else(|| {
        (!is_html && !text.trim_start().starts_with(['{', '['])).then(|| text.to_string())
    });
    let says = |phrases: &[&str]| {
        phrases.iter().any(|phrase| {
            reason
                .as_deref()
                .unwrap_or_default()
                .to_lowercase()
                .contains(phrase)
        })
    };
    let oversize = text.contains("max_tokens_exceeded")
        || says(&[
            "too large to process",
            "never truncated",
            "context length",
            "context size",
        ]);
    let login = format!(
        "check {}, or run `jev auth login --provider {}`",
        provider.key_variable.unwrap_or_default(),
        provider.name
    );
    let (kind, recourse, what, hint): (_, _, String, &str) = match status {
        300..=399 => (
            Kind::BadReply,
            Stop,
            format!("{url} redirects, and redirects are never followed"),
            "give the final address with --base-url",
        ),
        402 => (
            Kind::NoCredit,
            Stop,
            "the account has no credit".into(),
            "add credit, then run the same command again",
        ),
        403 if is_html => (
            Kind::Firewall,
            GiveUp,
            "the service's firewall blocked the content of this request".into(),
            "shell commands, system paths and some diffs can set it off; reword or leave out that part",
        ),
        403 if says(&["retention"]) => (
            Kind::Auth,
            Stop,
            "the account may not use zero retention".into(),
            "it needs a paid Vercel plan",
        ),
        401 | 403 if key.is_none() => (Kind::Auth, Stop, "the service wants a key".into(), &login),
        401 | 403 => (
            Kind::Auth,
            Stop,
            "the service rejected the key".into(),
            &login,
        ),
        404 | 405 => (
            Kind::BadReply,
            Stop,
            format!("nothing answers at {url}"),
            "check --base-url, --provider and --model",
        ),
        429 => (
            Kind::Overloaded,
            Throttle { overloaded: false },
            "the service is limiting the rate of requests".into(),
            "try again later",
        ),
        413 => (
            Kind::TooLarge,
            GiveUp,
            "the request is larger than the service accepts".into(),
            "send less; TypeSafe's limit is 32 MiB",
        ),
        _ if oversize && !provider.key_required => (
            Kind::TooLarge,
            GiveUp,
            "the request has more tokens than the model accepts".into(),
            "send less, or give the server a larger context",
        ),
        _ if oversize => (
            Kind::TooLarge,
            GiveUp,
            "the request has more tokens than the model accepts".into(),
            "Jev takes 32k tokens for the state and a question, and 64k in all; send less, split it with `jev batch`, or add --long-context",
        ),
        500.. if says(&["refused to answer"]) => (
            Kind::Declined,
            GiveUp,
            "the model declined to answer".into(),
            DECLINED_CURE,
        ),
        529 => (
            Kind::Overloaded,
            Throttle { overloaded: true },
            "the service is overloaded".into(),
            "try again later",
        ),
        408 | 500.. => (
            Kind::Overloaded,
            Retry,
            "the service failed".into(),
            "try again later",
        ),
        _ if says(&["unknown model"]) => (
            Kind::Refused,
            GiveUp,
            "the service does not know this model".into(),
            "`jev models` lists the ones it has",
        ),
        400.. => (
            Kind::Refused,
            GiveUp,
            "the service refused the request".into(),
            "--dry-run shows what was sent",
        ),
        _ => (
            Kind::BadReply,
            GiveUp,
            format!("{url} gave no answer"),
            "check --base-url",
        ),
    };
    let reason = reason
        .map(|reason| quote(&reason, key))
        .filter(|reason| !reason.is_empty())
        .map(|reason| format!(": {reason}"));
    let request = response
        .request_id
        .as_ref()
        .map(|id| format!(", request {id}"));
    let message = format!(
        "{what} (HTTP {status}{}){}",
        request.unwrap_or_default(),
        reason.unwrap_or_default()
    );
    Failure {
        error: Error::new(kind, message).hint(hint),
        recourse,
        wait: requested_wait(response),
    }
}
