//! Turns a response that is not an answer into an error, and says whether to try again.

use super::transport::{Response, Transport};
use crate::base::error::{Error, ErrorKind};
use crate::base::settings::{Dialect, Key, Provider, Source, is_jev, parse};
use crate::base::words;
use crate::data::secrets::redact_text;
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
    /// The server is starting, so it is tried until the deadline.
    Wait,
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
    /// For a refusal, the field that it names and its message.
    pub complaint: Option<String>,
}

impl Failure {
    pub fn new(error: Error, recourse: Recourse) -> Self {
        Self {
            error,
            recourse,
            wait: None,
            complaint: None,
        }
    }

    /// Whether the model may have done the work, and charged for it.
    pub fn may_be_billed(&self) -> bool {
        matches!(
            self.error.kind,
            ErrorKind::Timeout | ErrorKind::BadReply | ErrorKind::Declined
        )
    }

    /// Adds the wait that the service asked for to the message, for when we give up instead.
    pub fn naming_the_wait(mut self) -> Self {
        if let Some(wait) = self.wait {
            self.error.message +=
                &format!("; it asked for a wait of {} s", wait.as_secs_f64().ceil());
            self.error = self.error.hint("try again then, or raise --timeout");
        }
        self
    }
}

/// A server's message on one line, clipped and with credentials masked.
pub(super) fn quote(text: &str, key: Option<&Key>) -> String {
    let text = key.map_or_else(|| text.to_owned(), |key| key.scrub(text));
    let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    words::clip(&redact_text(&one_line), 300)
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
        Value::Array(items) => {
            let reasons: Vec<_> = items.iter().filter_map(describe).collect();
            (!reasons.is_empty()).then(|| reasons.join("; "))
        }
        // An item's `input` echoes the user's data, and is left out.
        Value::Object(_) => {
            let message = ["message", "msg", "error_type"]
                .iter()
                .find_map(|key| value[key].as_str())?;
            let Some(steps) = value["loc"].as_array() else {
                return Some(message.to_owned());
            };
            let spell = |step: &Value| {
                step.as_str()
                    .map_or_else(|| step.to_string(), str::to_owned)
            };
            let path: Vec<_> = steps.iter().map(spell).collect();
            Some(format!("{}: {message}", path.join(".")))
        }
        _ => None,
    }
}

fn requested_wait(response: &Response) -> Option<Duration> {
    let seconds = |name, scale: f64| {
        let value: f64 = response.header(name)?.parse().ok()?;
        (value >= 0.0).then(|| Duration::from_secs_f64((value * scale).min(1e9)))
    };
    let until_date = || {
        let date = httpdate::parse_http_date(response.header("retry-after")?).ok()?;
        date.duration_since(SystemTime::now()).ok()
    };
    seconds("retry-after-ms", 0.001)
        .or_else(|| seconds("retry-after", 1.0))
        .or_else(until_date)
}

/// The error status in the body of a 200, if any. OpenRouter reports errors this way once work has begun.
pub(super) fn status_in_body(body: &[u8]) -> Option<u16> {
    #[derive(serde::Deserialize)]
    struct Body {
        error: Value,
    }
    let Body { error } = serde_json::from_slice(body).ok()?;
    let code = error.as_object()?.get("code").and_then(Value::as_u64);
    Some(match code {
        Some(code @ 400..600) => code as u16,
        _ => 502,
    })
}

/// The details of a refusal. Services give some causes only in the message text.
struct Evidence<'a> {
    status: u16,
    url: &'a Url,
    provider: &'a Provider,
    transport: &'a Transport,
    is_html: bool,
    reason: Option<String>,
    is_oversize: bool,
    /// OpenRouter's `error.metadata.limit_source`.
    limit: Option<String>,
    /// OpenAI's `error.code` and `error.type`, and the reasons and quotas in Google's `error.details`.
    codes: Vec<String>,
    /// Google's `retryDelay`.
    wait: Option<Duration>,
    complaint: Option<String>,
}

/// What a refusal means.
struct Diagnosis {
    kind: ErrorKind,
    recourse: Recourse,
    what: String,
    hint: String,
}

impl Diagnosis {
    fn no_credit() -> Self {
        Self::new(
            ErrorKind::NoCredit,
            Recourse::Stop,
            "the account has no credit",
            "add credit, then run the same command again",
        )
    }

    fn new(kind: ErrorKind, recourse: Recourse, what: &str, hint: &str) -> Self {
        Self {
            kind,
            recourse,
            what: what.into(),
            hint: hint.into(),
        }
    }
}

/// `status` is the response's own, or the one in its body.
pub(super) fn classify(
    response: &Response,
    status: u16,
    url: &Url,
    transport: &Transport,
) -> Failure {
    let key = transport.key.as_ref();
    let evidence = Evidence::new(response, status, url, transport);
    let Diagnosis {
        kind,
        recourse,
        what,
        hint,
    } = evidence.diagnose();
    let trace = response.trace.as_ref().map(|trace| format!(", {trace}"));
    let mut message = format!("{what} (HTTP {status}{})", trace.unwrap_or_default());
    let reason = quote(evidence.reason.as_deref().unwrap_or_default(), key);
    if !reason.is_empty() {
        message += &format!(": {reason}");
    }
    Failure {
        error: Error::new(kind, message).hint(hint),
        recourse,
        wait: requested_wait(response).or(evidence.wait),
        complaint: evidence.complaint.filter(|_| kind == ErrorKind::Refused),
    }
}

impl<'a> Evidence<'a> {
    fn new(response: &Response, status: u16, url: &'a Url, transport: &'a Transport) -> Self {
        let text = String::from_utf8_lossy(&response.body);
        let text = text.trim_start();
        let is_html = text.starts_with('<')
            || response
                .header("content-type")
                .is_some_and(|kind| kind.contains("html"));
        let is_plain_text = !is_html && !text.starts_with(['{', '[']);
        let document: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let limit = document["error"]["metadata"]["limit_source"].as_str();
        let error = &document["error"];
        let details = || error["details"].as_array().into_iter().flatten();
        let quotas = details()
            .flat_map(|detail| detail["violations"].as_array())
            .flatten()
            .map(|violation| &violation["quotaId"]);
        let codes = [&error["code"], &error["type"]]
            .into_iter()
            .chain(details().map(|detail| &detail["reason"]))
            .chain(quotas);
        let mut evidence = Self {
            codes: codes
                .filter_map(Value::as_str)
                .map(str::to_lowercase)
                .collect(),
            wait: details().find_map(|detail| parse::span(detail["retryDelay"].as_str()?).ok()),
            complaint: None,
            status,
            url,
            provider: transport.provider,
            transport,
            is_html,
            reason: if is_plain_text {
                Some(text.to_owned())
            } else {
                reason(&response.body)
            },
            is_oversize: text.contains("max_tokens_exceeded"),
            limit: limit.map(str::to_owned),
        };
        let param = error["param"].as_str().unwrap_or_default();
        evidence.complaint = evidence
            .reason
            .as_ref()
            .map(|reason| format!("{param} {reason}"));
        evidence.is_oversize |= evidence.has_code("context_length_exceeded");
        evidence.is_oversize |= evidence.says(&[
            "too large to process",
            "never truncated",
            "context length",
            "context size",
            "exceeds the maximum number of tokens",
        ]);
        evidence
    }

    fn has_code(&self, part: &str) -> bool {
        self.codes.iter().any(|code| code.contains(part))
    }

    fn says(&self, phrases: &[&str]) -> bool {
        let reason = self.reason.as_deref().unwrap_or_default().to_lowercase();
        phrases.iter().any(|phrase| reason.contains(phrase))
    }

    fn diagnose(&self) -> Diagnosis {
        use ErrorKind::{BadReply, Declined, Overloaded, Refused, TooLarge};
        use Recourse::{GiveUp, Retry, Stop, Throttle};
        let url = self.url;
        match self.status {
            300..=399 => Diagnosis::new(
                BadReply,
                Stop,
                &format!("{url} redirects, and redirects are never followed"),
                "give the final address with --base-url",
            ),
            400.. if self.has_code("insufficient_quota") || self.has_code("billing") => {
                Diagnosis::no_credit()
            }
            429 if self.has_code("perday") || self.says(&["per day"]) => Diagnosis::new(
                ErrorKind::NoCredit,
                Stop,
                "the day's quota is spent",
                "run the same command again when it is renewed",
            ),
            401..=403 => self.diagnose_denial(),
            // Google answers a wrong key with 400.
            400 if self.has_code("api_key_invalid") || self.says(&["api key not valid"]) => {
                self.diagnose_denial()
            }
            400 if self.has_code("content_policy") => {
                Diagnosis::new(Declined, GiveUp, "the input was blocked", DECLINED_CURE)
            }
            503 if self.says(&["loading model"]) => Diagnosis::new(
                Overloaded,
                Recourse::Wait,
                "the server is still loading its model",
                "try again, or raise --timeout",
            ),
            400..=499 if self.is_pinned_model_gone() => Diagnosis::new(
                Refused,
                Stop,
                &format!(
                    "the gate was calibrated on {}, which the service no longer has",
                    self.transport.model.value
                ),
                &format!(
                    "see what changes with `jev compare FILE DATA --label COLUMN --with-model {}`, then run `jev calibrate FILE DATA --label COLUMN --write`",
                    self.provider.model
                ),
            ),
            404 | 405 if self.provider.dialect == Dialect::SelfHosted => Diagnosis::new(
                BadReply,
                Stop,
                &format!("nothing answers at {url}"),
                "Ollama from 0.35 and llama.cpp from October 2026 have that route, for decision models; for any chat model, use --provider chat",
            ),
            404 | 405 => Diagnosis::new(
                BadReply,
                Stop,
                &format!("nothing answers at {url}"),
                "check --base-url, --provider and --model",
            ),
            413 => Diagnosis::new(
                TooLarge,
                GiveUp,
                "the request is larger than the service accepts",
                "send less, or give the slot `max_words`",
            ),
            429 => Diagnosis::new(
                Overloaded,
                Throttle { overloaded: false },
                "the service is limiting the rate of requests",
                "try again later",
            ),
            _ if self.is_oversize => Diagnosis::new(
                TooLarge,
                GiveUp,
                "the request has more tokens than the model accepts",
                &self.oversize_cure(),
            ),
            500.. if self.says(&["refused to answer"]) => Diagnosis::new(
                Declined,
                GiveUp,
                "the model declined to answer",
                DECLINED_CURE,
            ),
            529 => Diagnosis::new(
                Overloaded,
                Throttle { overloaded: true },
                "the service is overloaded",
                "try again later",
            ),
            408 | 500.. => {
                Diagnosis::new(Overloaded, Retry, "the service failed", "try again later")
            }
            _ if self.says(&["unknown model"]) => Diagnosis::new(
                Refused,
                GiveUp,
                "the service does not know this model",
                "`jev models` lists the ones it has",
            ),
            400.. => Diagnosis::new(
                Refused,
                GiveUp,
                "the service refused the request",
                "--dry-run shows what was sent",
            ),
            _ => Diagnosis::new(
                BadReply,
                GiveUp,
                &format!("{url} gave no answer"),
                "check --base-url",
            ),
        }
    }

    fn is_pinned_model_gone(&self) -> bool {
        let model = &self.transport.model;
        let is_about_model =
            !self.is_oversize && self.says(&[&model.value.to_lowercase(), "model"]);
        model.source == Source::Calibration
            && self.status != 429
            && (self.status == 410 || is_about_model)
    }

    /// A 401, 402 or 403, which may be about the key, the money, or just this request's content.
    fn diagnose_denial(&self) -> Diagnosis {
        use ErrorKind::{Auth, Firewall, NoCredit, Overloaded};
        use Recourse::{GiveUp, Stop, Throttle};
        let is_openrouter = self.provider.dialect == Dialect::OpenRouter;
        let variable = self.provider.key_variable.unwrap_or_default();
        let login = format!(
            "check {variable}, or run `jev auth login --provider {}`",
            self.provider.name
        );
        match self.status {
            402 if self.limit.as_deref() == Some("openrouter_in_flight_budget") => Diagnosis::new(
                Overloaded,
                Throttle { overloaded: false },
                "the requests in flight have reserved all the credit",
                "try again with fewer --jobs, or add credit",
            ),
            402 => Diagnosis::no_credit(),
            403 if self.is_html => Diagnosis::new(
                Firewall,
                GiveUp,
                "the service's firewall blocked the content of this request",
                "shell commands, system paths and some diffs can set it off; reword or leave out that part",
            ),
            403 if is_openrouter
                && (self.limit.is_some() || self.says(&["limit exceeded", "budget"])) =>
            {
                Diagnosis::new(
                    NoCredit,
                    Stop,
                    "a spending limit has been reached",
                    "raise it or wait until it resets, then run the same command again",
                )
            }
            // OpenRouter answers a bad key with 401.
            403 if is_openrouter => Diagnosis::new(
                Firewall,
                GiveUp,
                "the gateway blocked this request",
                "reword it, or check the account's guardrails and the key's permissions",
            ),
            403 if self.says(&["retention"]) => Diagnosis::new(
                Auth,
                Stop,
                "the account may not use zero retention",
                "it needs a paid Vercel plan",
            ),
            _ if self.transport.key.is_some() => {
                Diagnosis::new(Auth, Stop, "the service rejected the key", &login)
            }
            _ => Diagnosis::new(Auth, Stop, "the service wants a key", &login),
        }
    }

    fn oversize_cure(&self) -> String {
        if !self.provider.key_required {
            return "send less, or give the server a larger context".into();
        }
        if self.transport.is_long_context || !is_jev(&self.transport.model.value) {
            return "send less, or give the slot `max_words`".into();
        }
        format!(
            "Jev takes 32k tokens for the state and a question, and {}k in all; send less, give the slot `max_words`, or add --long-context",
            self.provider.context_tokens / 1000
        )
    }
}
