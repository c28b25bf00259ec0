//! The report of `jev review --history`.

use super::json::{VERSION, extend};
use crate::base::output::{Terminal, text};
use crate::base::words;
use crate::jobs::review::{History, RuleHistory, Rules};
use crate::question::gate::Verdict;
use serde_json::{Value, json};

pub fn table(history: &History, rules: &Rules, terminal: &Terminal) -> String {
    let total = history.commits.len();
    let row = |rule: &RuleHistory| {
        let latest = rule.findings.first();
        let latest = latest
            .map(|(commit, finding)| format!("{commit:.8} {}:{}", finding.path, finding.line()));
        vec![
            rule.id.to_owned(),
            format!("{} of {total}", rule.broken),
            rule.unsure.to_string(),
            rule.findings.len().to_string(),
            latest.unwrap_or_default(),
        ]
    };
    let header = ["rule", "commits", "unsure", "findings", "latest"];
    let mut out = terminal.table(&header, history.by_rule(rules).iter().map(row), &[4]);

    out += "\n";
    for (commit, report) in &history.commits {
        for part in &report.unjudged {
            let line = format!(
                "not judged: {commit:.8} {}:{}: {}",
                part.path, part.line, part.error
            );
            out += &(text::one_line(&line) + "\n");
        }
    }
    let hunks: usize = history.reports().map(|report| report.hunks).sum();
    let left_out: usize = history.reports().map(|report| report.left_out.len()).sum();
    let unfinished = history
        .reports()
        .filter(|report| report.verdict().is_none())
        .count();
    let judged = history
        .reports()
        .filter(|report| report.hunks > 0 && report.verdict().is_some())
        .count();
    let (failed, unsure) = (history.count(Verdict::Fail), history.count(Verdict::Unsure));
    let outcome = match (judged, unfinished) {
        (0, _) => "nothing was judged".to_owned(),
        (_, 0) => format!("{failed} would have failed, and {unsure} been unsure"),
        _ => format!(
            "{unfinished} could not be judged; of the others, {failed} would have failed, and {unsure} been unsure"
        ),
    };
    let (commits, hunks) = (words::count(total, "commit"), words::count(hunks, "hunk"));
    out + &format!(
        "{commits} with {hunks}, and {} left out: {outcome}\n",
        words::count(left_out, "file")
    )
}

pub fn json(history: &History, rules: &Rules) -> String {
    let rule = |rule: &RuleHistory| {
        json!({
            "id": rule.id,
            "broken": rule.broken,
            "unsure": rule.unsure,
            "findings": rule.findings.len(),
        })
    };
    let mut commits = Vec::new();
    for (id, report) in &history.commits {
        let mut commit = json!({"commit": id});
        extend(&mut commit, report);
        commits.push(commit);
    }
    let rules: Value = history.by_rule(rules).iter().map(rule).collect();
    text::json(&json!({"version": VERSION, "rules": rules, "commits": commits}))
}
