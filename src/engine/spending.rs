//! What a run cost, or would cost.

use super::{Estimate, Saved, Spending};
use crate::base::json::Json;
use crate::base::output::{Terminal, text};
use crate::base::words;

/// In US dollars, at a `price` for a million tokens.
pub fn cost(price: Option<f64>, tokens: u64) -> Option<f64> {
    price.map(|price| (tokens as f64 * price * 1e3).round() / 1e9)
}

pub fn dollars(amount: f64) -> String {
    if amount > 0.0 && amount < 0.0001 {
        "under $0.0001".into()
    } else {
        format!("about ${amount:.4}")
    }
}

fn time(seconds: f64) -> String {
    match seconds {
        ..90.0 => format!("about {:.0} s", seconds.ceil()),
        ..5400.0 => format!("about {:.0} min", seconds / 60.0),
        _ => format!("about {:.1} h", seconds / 3600.0),
    }
}

/// One line on what a session has cost.
pub fn line(spending: &Spending) -> String {
    let Spending {
        tally,
        price,
        saved,
    } = spending;
    let mut parts = vec![words::count(tally.requests, "request")];
    if tally.reused > 0 {
        parts.push(format!("{} reused", words::count(tally.reused, "answer")));
    }
    if tally.throttled > 0 {
        parts.push(format!(
            "throttled {}",
            words::count(tally.throttled, "time")
        ));
    }
    parts.push(words::count(tally.input_tokens, "input token"));
    if let Some(amount) = tally.cost.or(cost(*price, tally.input_tokens)) {
        parts.push(format!("cost {}", dollars(amount)));
    }
    if !tally.models.is_empty() {
        parts.push(format!("model {}", tally.models.join(" and ")));
    }
    let mut line = parts.join(", ");
    if let Some(Saved {
        requests,
        estimated_tokens,
    }) = *saved
    {
        line += &format!(
            "; the learned model saved {} and about {estimated_tokens} tokens",
            words::count(requests, "request")
        );
        if let Some(amount) = cost(*price, estimated_tokens) {
            line += &format!(" ({})", dollars(amount));
        }
    }
    line
}

/// Renders an estimate: as a table if a `terminal` is given, and otherwise as JSON.
pub fn estimate(estimate: &Estimate, terminal: Option<&Terminal>) -> String {
    match terminal {
        Some(terminal) => estimate_table(estimate, terminal),
        None => estimate_json(estimate),
    }
}

fn estimate_json(estimate: &Estimate) -> String {
    #[derive(serde::Serialize)]
    struct Figures<'a> {
        records: u64,
        invalid: u64,
        stored: u64,
        requests: u64,
        estimated_tokens: u64,
        estimated_cost: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        estimated_seconds: Option<f64>,
        first_request: Option<&'a Json>,
    }
    text::json(&Figures {
        records: estimate.records,
        invalid: estimate.invalid,
        stored: estimate.stored,
        requests: estimate.requests,
        estimated_tokens: estimate.tokens,
        estimated_cost: cost(estimate.price, estimate.tokens),
        estimated_seconds: estimate
            .seconds
            .map(|seconds| (seconds * 10.0).ceil() / 10.0),
        first_request: estimate.first_request.as_ref(),
    })
}

fn estimate_table(estimate: &Estimate, terminal: &Terminal) -> String {
    let mut rows = vec![
        ("records", estimate.records.to_string()),
        ("invalid", estimate.invalid.to_string()),
    ];
    if estimate.stored > 0 {
        rows.push(("answered already", estimate.stored.to_string()));
    }
    rows.push(("requests", estimate.requests.to_string()));
    rows.push(("input tokens", format!("about {}", estimate.tokens)));
    rows.extend(cost(estimate.price, estimate.tokens).map(|amount| ("cost", dollars(amount))));
    rows.extend(estimate.seconds.map(|seconds| ("time", time(seconds))));
    let rows = rows
        .into_iter()
        .map(|(name, value)| vec![name.to_owned(), value]);
    let mut table = terminal.columns(rows, &[]);
    if let Some(request) = &estimate.first_request {
        table += &format!("\nThe first request:\n{}", text::json(request));
    }
    table
}
