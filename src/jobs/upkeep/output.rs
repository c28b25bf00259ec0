//! What `jev doctor`, `models`, `cache` and `log` print.

use super::cache;
use super::doctor::Checkup;
use super::log::Recent;
use crate::base::json::Entries;
use crate::base::output::{Terminal, Tone, text};
use crate::base::words;
use crate::engine::backend::ModelInfo;
use crate::engine::log::Entry;
use serde_json::{Value, json};

pub fn checkup_json(checkup: &Checkup) -> Value {
    let settings = checkup.settings.iter().map(|setting| {
        (
            setting.name,
            json!({"value": setting.value, "source": setting.source}),
        )
    });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "settings": Entries(settings.collect()),
        "state": Entries(checkup.state.clone()),
    })
}

pub fn checkup_table(checkup: &Checkup, terminal: &Terminal) -> String {
    let settings = checkup.settings.iter().map(|setting| {
        vec![
            setting.name.into(),
            setting.value.clone(),
            setting.source.clone(),
        ]
    });
    let state = checkup
        .state
        .iter()
        .map(|(name, value)| vec![(*name).into(), value.clone()]);
    let settings = terminal.table(&["setting", "value", "from"], settings, &[1]);
    format!("{settings}\n{}", terminal.columns(state, &[1]))
}

pub fn model_names(models: &[ModelInfo]) -> String {
    models
        .iter()
        .map(|model| text::one_line(&model.name) + "\n")
        .collect()
}

/// Models that are downloaded show their size and licence, and hosted ones their date.
pub fn model_table(models: &[ModelInfo], terminal: &Terminal) -> String {
    let has_sizes = models.iter().any(|model| model.bytes.is_some());
    let row = |model: &ModelInfo| {
        let mut cells = vec![model.name.clone()];
        if has_sizes {
            cells.push(format!(
                "{} MB",
                model.bytes.unwrap_or(0).div_ceil(1_000_000)
            ));
            cells.push(model.licence.clone().unwrap_or_default());
        } else {
            let time = model.release_date.as_deref().unwrap_or_default();
            cells.push(time.chars().take("2026-01-31".len()).collect());
        }
        cells.push(model.description.clone().unwrap_or_default());
        cells
    };
    let header: &[&str] = if has_sizes {
        &["name", "size", "licence", "use"]
    } else {
        &["name", "released", "description"]
    };
    terminal.table(header, models.iter().map(row), &[header.len() - 1])
}

pub fn cache_table(stats: &cache::Stats, terminal: &Terminal) -> String {
    let figures = [
        ("entries", stats.answers.entries.to_string()),
        ("expired", stats.answers.expired.to_string()),
        ("bytes", stats.answers.bytes.to_string()),
        ("bytes of embeddings", stats.embedding_bytes.to_string()),
    ];
    terminal.columns(
        figures.map(|(name, figure)| vec![name.to_owned(), figure]),
        &[],
    )
}

pub fn log_table(recent: &Recent, terminal: &Terminal) -> String {
    const HEADER: [&str; 8] = [
        "time (UTC)",
        "project",
        "caller",
        "model",
        "question",
        "ms",
        "tokens",
        "result",
    ];
    // A narrow terminal keeps the time, the caller, the tokens and the result.
    let shown: &[usize] = if terminal.width >= 100 {
        &[0, 1, 2, 3, 4, 5, 6, 7]
    } else {
        &[0, 2, 6, 7]
    };
    let header: Vec<_> = shown.iter().map(|&column| HEADER[column]).collect();
    let rows = recent.entries.iter().map(|entry| {
        let cells = log_cells(entry);
        shown.iter().map(|&column| cells[column].clone()).collect()
    });
    let totals = &recent.totals;
    let footer = format!(
        "{} of {} shown: {}, {} input and {} output tokens",
        totals.entries,
        recent.matching,
        words::count(totals.requests, "request"),
        totals.input_tokens,
        totals.output_tokens
    );
    terminal.table(&header, rows, &[1, 3, 7]) + &terminal.paragraph(Tone::Quiet, &footer)
}

fn log_cells(entry: &Entry) -> [String; 8] {
    let caller = if entry.caller == entry.command {
        entry.caller.clone()
    } else {
        format!("{} {}", entry.caller, entry.command)
    };
    let error = entry.error.as_ref().map(|kind| format!("error: {kind}"));
    let result: Vec<_> = [entry.verdict.clone(), error, entry.detail.clone()]
        .into_iter()
        .flatten()
        .collect();
    [
        entry.time.replace('T', " ").replace('Z', ""),
        entry.project.clone(),
        caller,
        format!(
            "{} {}",
            entry.provider,
            entry.model.as_deref().unwrap_or_default()
        ),
        entry
            .question
            .as_deref()
            .unwrap_or_default()
            .chars()
            .take(8)
            .collect(),
        entry.latency_ms.to_string(),
        entry.input_tokens.to_string(),
        result.join(", "),
    ]
}
