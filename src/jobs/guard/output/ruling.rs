//! What `jev guard --command` prints.

use crate::base::output::{Terminal, Tone};
use crate::jobs::guard::Ruling;
use serde_json::{Value, json};

pub fn json(ruling: &Ruling) -> Value {
    let concerns = ruling.concerns.iter().map(|concern| json!({"level": concern.level.name(), "rule": concern.rule, "reason": concern.reason, "probability": concern.probability}));
    json!({
        "verdict": ruling.level().verdict().name(),
        "decision": ruling.level().name(),
        "concerns": concerns.collect::<Vec<_>>(),
        "model_asked": ruling.reply().is_some(),
        "model": ruling.reply().map(|reply| &reply.model),
        "note": ruling.not_asked(),
    })
}

pub fn table(ruling: &Ruling, terminal: &Terminal) -> String {
    let level = ruling.level();
    let reasons = if ruling.concerns.is_empty() {
        String::new()
    } else {
        terminal.paragraph(Tone::Strong, &ruling.reasons())
    };
    let footer = ruling
        .not_asked()
        .or(ruling
            .reply()
            .map(|reply| format!("judged by {}", reply.model)))
        .unwrap_or_default();
    format!(
        "{}\n{reasons}{}",
        terminal.paint(level.verdict().into(), level.name()),
        terminal.paragraph(Tone::Quiet, &footer)
    )
}
