//! How often each rule would have fired on past commits.

use super::report::{Finding, Report};
use super::rules::Rules;
use crate::question::gate::Verdict;

/// Commits, newest first, each with the report of its own change.
pub struct History {
    pub commits: Vec<(String, Report)>,
}

/// One rule's record over a history.
pub struct RuleHistory<'a> {
    pub id: &'a str,
    /// The commits that break it.
    pub broken: usize,
    /// The other commits that may break it.
    pub unsure: usize,
    /// Its open findings, each with its commit.
    pub findings: Vec<(&'a str, &'a Finding)>,
}

impl History {
    pub fn by_rule<'a>(&'a self, rules: &'a Rules) -> Vec<RuleHistory<'a>> {
        let named = &rules.focus.rules;
        let run = rules
            .list
            .iter()
            .filter(|rule| named.is_empty() || named.contains(&rule.id));
        run.map(|rule| self.of_rule(&rule.id)).collect()
    }

    fn of_rule<'a>(&'a self, id: &'a str) -> RuleHistory<'a> {
        let mut record = RuleHistory {
            id,
            broken: 0,
            unsure: 0,
            findings: Vec::new(),
        };
        for (commit, report) in &self.commits {
            let findings = || report.open().filter(|finding| finding.rule == id);
            match findings().map(|finding| finding.verdict).max() {
                Some(Verdict::Fail) => record.broken += 1,
                Some(Verdict::Unsure) => record.unsure += 1,
                Some(Verdict::Pass) | None => {}
            }
            record
                .findings
                .extend(findings().map(|finding| (commit.as_str(), finding)));
        }
        record
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.commits.iter().map(|(_, report)| report)
    }

    /// How many commits the gate would have given this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.reports()
            .filter(|report| report.verdict() == Some(verdict))
            .count()
    }
}
