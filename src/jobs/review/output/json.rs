//! For a program: the whole report as one object.

use crate::base::output::text;
use crate::jobs::review::{Finding, Report, Status};
use crate::question::gate::Verdict;
use serde_json::{Value, json};

pub const VERSION: u32 = 1;

/// `rules_commit` names the commit that the rules came from, unless they came from disk.
pub fn render(report: &Report, rules_commit: Option<&str>) -> String {
    let mut document = json!({"version": VERSION, "rules_from": rules_commit});
    extend(&mut document, report);
    text::json(&document)
}

/// Adds a report's fields to an object.
pub fn extend(object: &mut Value, report: &Report) {
    object["verdict"] = json!(report.verdict().map(Verdict::name));
    object["findings"] = report.findings.iter().map(finding).collect();
    object["unjudged"] = (report.unjudged.iter())
        .map(|part| json!({"path": part.path, "line": part.line, "error": part.error}))
        .collect();
    object["notices"] = (report.notices.iter())
        .map(|notice| {
            json!({
                "kind": notice.kind.name(),
                "path": notice.path,
                "line": notice.line,
                "message": notice.message,
            })
        })
        .collect();
    object["hunks"] = json!(report.hunks);
    object["files"] = json!(report.files);
    object["left_out"] = (report.left_out.iter())
        .map(|file| json!({"path": file.path, "reason": file.reason.name()}))
        .collect();
}

fn finding(finding: &Finding) -> Value {
    let dismissal = match &finding.status {
        Status::Dismissed(marker) => {
            json!({"reason": marker.reason, "line": marker.line, "new": marker.is_new})
        }
        _ => Value::Null,
    };
    json!({
        "rule": finding.rule,
        "message": finding.message,
        "severity": finding.severity.name(),
        "verdict": finding.verdict.name(),
        "probability": finding.probability,
        "status": finding.status.name(),
        "dismissal": dismissal,
        "path": finding.path,
        "line": finding.line(),
        "end_line": finding.end_line(),
        "excerpt": finding.excerpt().map(|(_, code)| code).collect::<Vec<_>>(),
        "fingerprint": finding.fingerprint,
    })
}
