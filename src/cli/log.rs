//! `jev log`.

use super::out::ReportFlags;
use super::{Outcome, console};
use crate::error::Result;
use crate::log::{self, Entry};
use crate::output::{Terminal, Tone};
use crate::settings::Folders;
use crate::words;
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    /// Show the last N entries
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Only this caller's
    #[arg(long, value_parser = ["cli", "mcp", "guard"])]
    caller: Option<String>,
    /// Only this project's, by its folder's name
    #[arg(long, value_name = "NAME")]
    project: Option<String>,
    #[command(flatten)]
    format: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let (mut entries, damaged) = log::read(&Folders::find()?.log_file())?;
        if damaged > 0 {
            console::note(&format!(
                "passed over {} of the log",
                words::count(damaged, "damaged line")
            ));
        }
        let wanted = |filter: &Option<String>, value: &String| {
            filter.as_ref().is_none_or(|filter| filter == value)
        };
        entries.retain(|entry| {
            wanted(&self.caller, &entry.caller) && wanted(&self.project, &entry.project)
        });
        let shown = &entries[entries.len().saturating_sub(self.limit)..];
        let total =
            |figure: fn(&Entry) -> u64| shown.iter().map(figure).fold(0, u64::saturating_add);
        let (requests, input, output) = (
            total(|entry| entry.requests),
            total(|entry| entry.input_tokens),
            total(|entry| entry.output_tokens),
        );
        let json = json!({"entries": shown, "totals": {"entries": shown.len(), "requests": requests, "input_tokens": input, "output_tokens": output}});
        self.format.print(&json, |terminal| {
            let totals = format!(
                "{} of {} shown: {}, {input} input and {output} output tokens",
                shown.len(),
                entries.len(),
                words::count(requests, "request")
            );
            table(shown, terminal) + &terminal.paragraph(Tone::Quiet, &totals)
        })
    }
}

fn table(entries: &[Entry], terminal: &Terminal) -> String {
    let row = |entry: &Entry| {
        let result = [
            entry.verdict.clone(),
            entry.error.as_ref().map(|kind| format!("error: {kind}")),
            entry.detail.clone(),
        ];
        vec![
            entry.time.replace('T', " ").replace('Z', ""),
            entry.project.clone(),
            if entry.caller == entry.command {
                entry.caller.clone()
            } else {
                format!("{} {}", entry.caller, entry.command)
            },
            format!(
                "{} {}",
                entry.provider,
                entry.model.as_deref().unwrap_or_default()
            ),
            entry
                .question
                .iter()
                .flat_map(|fingerprint| fingerprint.chars().take(8))
                .collect(),
            entry.latency_ms.to_string(),
            entry.input_tokens.to_string(),
            result.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    };
    // A narrow terminal keeps the time, the caller, the tokens and the result.
    let shown = |index: &usize| terminal.width >= 100 || [0, 2, 6, 7].contains(index);
    let header = [
        "time (UTC)",
        "project",
        "caller",
        "model",
        "question",
        "ms",
        "tokens",
        "result",
    ];
    let header: Vec<_> = (0..header.len())
        .filter(shown)
        .map(|index| header[index])
        .collect();
    let rows = entries.iter().map(|entry| {
        (0..)
            .zip(row(entry))
            .filter(|(index, _)| shown(index))
            .map(|(_, cell)| cell)
            .collect()
    });
    terminal.table(&header, rows, &[1, 3, 7])
}
