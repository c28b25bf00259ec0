//! What a run cost, or would cost.

use super::{Terminal, text};
use crate::judge::Tally;
use crate::run::{Estimate, Summary};
use crate::settings::Settings;
use crate::system_one::{Json, Questions};
use crate::words;
use std::time::Duration;

fn cost(settings: &Settings, tokens: u64) -> Option<f64> {
    settings
        .price
        .as_ref()
        .map(|price| (tokens as f64 * price.value * 1e3).round() / 1e9)
}

fn dollars(amount: f64) -> String {
    if amount > 0.0 && amount < 0.0001 {
        "under $0.0001".into()
    } else {
        format!("about ${amount:.4}")
    }
}

pub fn tally(tally: &Tally, settings: &Settings) -> String {
    let parts = [
        Some(words::count(tally.requests, "request")),
        (tally.reused > 0).then(|| format!("{} reused", words::count(tally.reused, "answer"))),
        (tally.throttled > 0)
            .then(|| format!("throttled {}", words::count(tally.throttled, "time"))),
        Some(words::count(tally.input_tokens, "input token")),
        tally
            .cost
            .or(cost(settings, tally.input_tokens))
            .map(|amount| format!("cost {}", dollars(amount))),
        (!tally.models.is_empty()).then(|| format!("model {}", tally.models.join(" and "))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn summary(summary: &Summary, questions: &Questions, elapsed: Duration) -> Vec<String> {
    let Summary {
        answered, failed, ..
    } = summary;
    let mut lines = vec![format!(
        "{} in {:.1} s: {answered} answered, {failed} failed",
        words::count(summary.records(), "record"),
        elapsed.as_secs_f64()
    )];
    let counts = |pairs: Vec<(String, u64)>| {
        let shown = pairs
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(name, count)| format!("{} {count}", words::clip(&name, 40)));
        shown.collect::<Vec<_>>().join(", ")
    };
    for (question, spread) in questions
        .iter()
        .zip(&summary.spread)
        .filter(|_| *answered > 0)
    {
        lines.push(format!(
            "{}: {}",
            question.id(),
            counts(
                question
                    .classes()
                    .into_iter()
                    .zip(spread.iter().copied())
                    .collect()
            )
        ));
    }
    if !summary.verdicts.is_empty() {
        lines.push(format!(
            "verdicts: {}",
            counts(
                summary
                    .verdicts
                    .iter()
                    .map(|(verdict, count)| (verdict.name().to_owned(), *count))
                    .collect()
            )
        ));
    }
    lines
}

/// For a person if a `terminal` is given, and otherwise as JSON.
pub fn estimate(estimate: &Estimate, settings: &Settings, terminal: Option<&Terminal>) -> String {
    #[derive(serde::Serialize)]
    struct Figures<'a> {
        records: u64,
        invalid: u64,
        requests: u64,
        estimated_tokens: u64,
        estimated_cost: Option<f64>,
        first_request: Option<&'a Json>,
    }
    let Estimate {
        records,
        invalid,
        requests,
        tokens,
        ..
    } = *estimate;
    let (estimated_cost, first_request) = (cost(settings, tokens), estimate.first_request.as_ref());
    let Some(terminal) = terminal else {
        return text::json(&Figures {
            records,
            invalid,
            requests,
            estimated_tokens: tokens,
            estimated_cost,
            first_request,
        });
    };
    let rows = [
        ("records", Some(records.to_string())),
        ("invalid", Some(invalid.to_string())),
        ("requests", Some(requests.to_string())),
        ("input tokens", Some(format!("about {tokens}"))),
        ("cost", estimated_cost.map(dollars)),
    ];
    let table = terminal.columns(
        rows.into_iter()
            .filter_map(|(name, value)| Some(vec![name.to_owned(), value?])),
        &[],
    );
    table
        + &first_request
            .map(|request| format!("\nThe first request:\n{}", text::json(request)))
            .unwrap_or_default()
}
