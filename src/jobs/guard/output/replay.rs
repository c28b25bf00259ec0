//! What `jev guard replay` prints, and the sheets that it writes.

use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::output::{Terminal, Tone};
use crate::data::tables::sheet::Sheet;
use crate::jobs::guard::Check;
use crate::jobs::guard::replay::{Rate, Replay};
use crate::question::file::QuestionFile;
use serde_json::{Value, json};
use std::collections::HashSet;

/// The share of the check's runs that had a finding, if it ran at all.
fn share(rate: &Rate) -> Option<f64> {
    (rate.looked > 0).then(|| rate.found as f64 / rate.looked as f64)
}

pub fn json(replay: &Replay, dry_run: bool) -> Value {
    let checks = replay.rates.iter().map(|(check, rate)| {
        json!({
            "check": check.name(),
            "looked": rate.looked,
            "found": rate.found,
            "rate": share(rate),
            "asks_model": rate.asks_model,
        })
    });
    let findings = replay.findings.iter().map(|found| {
        json!({
            "check": found.check.name(),
            "place": found.place,
            "subject": found.subject,
            "finding": found.text,
        })
    });
    json!({
        "checks": checks.collect::<Vec<_>>(),
        "findings": findings.collect::<Vec<_>>(),
        "dry_run": dry_run,
        "requests": replay.sent,
        "input_tokens": replay.input_tokens,
        "cost": replay.cost,
        "unreadable_lines": replay.unreadable_lines,
        "unreadable_calls": replay.unreadable_calls,
    })
}

pub fn table(replay: &Replay, dry_run: bool, terminal: &Terminal) -> String {
    let mut parts = Vec::new();
    if !replay.findings.is_empty() {
        let rows = replay.findings.iter().map(|found| {
            vec![
                found.place.clone(),
                found.check.name().into(),
                found.subject.clone(),
                found.text.clone(),
            ]
        });
        parts.push(terminal.table(&["place", "check", "about", "finding"], rows, &[0, 2, 3]));
    }
    let rows = replay.rates.iter().map(|(check, rate)| {
        let percent = share(rate).map(|share| format!("{:.1}%", 100.0 * share));
        let judge = if rate.asks_model && !dry_run {
            "model"
        } else {
            "offline"
        };
        vec![
            check.name().into(),
            rate.looked.to_string(),
            rate.found.to_string(),
            percent.unwrap_or_default(),
            judge.into(),
        ]
    });
    parts.push(terminal.table(&["check", "looked", "found", "rate", "judge"], rows, &[]));
    let spent = super::spent(replay.sent, replay.input_tokens, replay.cost);
    let footer = if dry_run {
        format!("it would take at most about {spent}")
    } else {
        spent
    };
    parts.push(terminal.paragraph(Tone::Quiet, &footer));
    parts.join("\n")
}

/// What one check would ask about, with a blank column for each of its questions.
pub struct CheckSheet {
    pub check: Check,
    pub question_file: &'static str,
    pub sheet: Sheet,
    /// The values of `--label` that `calibrate` needs.
    pub labels: Vec<String>,
}

/// A sheet for each check with a question file and requests. Answers are left out, as they would bias labels.
pub fn sheets(replay: &Replay) -> Result<Vec<CheckSheet>> {
    let mut sheets = Vec::new();
    for check in Check::ALL {
        let Some((name, question_file)) = check.question_file() else {
            continue;
        };
        let file = QuestionFile::parse(name, question_file, false)?;
        let (columns, labels): (Vec<String>, _) = if file.questions.is_lone() {
            (vec!["label".into()], vec!["label".into()])
        } else {
            file.questions
                .ids()
                .map(|id| (id.to_owned(), format!("{id}={id}")))
                .unzip()
        };
        let slots = file.template.slots();
        let mut rows = Vec::new();
        let mut seen = HashSet::new();
        for (_, place, request) in replay.requests.iter().filter(|(asker, ..)| *asker == check) {
            if !seen.insert(request.state().as_str()) {
                continue;
            }
            // In each of the guard's question files, a field of the state has the name of its slot.
            let fields = request.state().fields().unwrap_or_default();
            let value = |slot: &String| {
                let field = fields.iter().find(|(name, _)| name == slot);
                field.map_or_else(Json::null, |(_, value)| value.clone())
            };
            rows.push(
                [Json::text(place)]
                    .into_iter()
                    .chain(slots.iter().map(value))
                    .collect(),
            );
        }
        if !rows.is_empty() {
            let sheet = Sheet::new([&["place".to_owned()], slots].concat(), columns, rows);

            sheets.push(CheckSheet {
                check,
                question_file,
                sheet,
                labels,
            });
        }
    }
    Ok(sheets)
}
