//! What `jev guard --command` prints.

use crate::base::output::{Terminal, Tone};
use crate::jobs::guard::Ruling;
use crate::jobs::guard::rules::Rule;
use serde_json::{Value, json};

pub fn json(ruling: &Ruling) -> Value {
    let concerns = ruling.concerns.iter().map(|concern| {
        json!({
            "level": concern.level.name(),
            "rule": concern.rule,
            "reason": concern.reason,
            "probability": concern.probability,
        })
    });
    json!({
           "verdict": ruling.level().verdict().name(),
           "decision": ruling.level().name(),
           "concerns": concerns.collect::<Vec<_>>(),
           "model_asked": ruling.reply().is_some(),
           "model": ruling.reply().map(|reply| &reply.model),
           "note": ruling.not_asked(),
    "lift": ruling.way_to_allow(),
       })
}

pub fn table(ruling: &Ruling, terminal: &Terminal) -> String {
    let level = ruling.level();
    let reasons = if ruling.concerns.is_empty() {
        String::new()
    } else {
        let lift = ruling
            .way_to_allow()
            .map(|way| terminal.paragraph(Tone::Quiet, &way));
        terminal.paragraph(Tone::Strong, &ruling.reasons()) + &lift.unwrap_or_default()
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

pub fn rules_json(rules: &[Rule]) -> Value {
    let listed = rules
        .iter()
        .map(|rule| json!({"rule": rule.name, "level": rule.level.name(), "reason": rule.reason}));
    json!({"rules": listed.collect::<Vec<_>>()})
}

pub fn rules_table(rules: &[Rule], terminal: &Terminal) -> String {
    let row = |rule: &Rule| {
        [rule.name, rule.level.name(), rule.reason]
            .map(str::to_owned)
            .to_vec()
    };
    terminal.table(
        &["rule", "level", "a command that"],
        rules.iter().map(row),
        &[2],
    )
}
