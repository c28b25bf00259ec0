//! A report as one list, for the formats that have only one kind of item.

use crate::base::hash::{fingerprint, hex};
use crate::jobs::review::{Finding, Notice, NoticeKind, Report, Status, Unjudged};
use crate::question::file::Severity;
use crate::question::gate::Verdict;

/// An entry's severity, most severe first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error,
    Unjudged,
    Unsure,
    Warning,
    Notice,
    /// A finding that does not count against the change.
    Excused,
}

pub struct Entry<'a> {
    pub level: Level,
    /// As a person reads it: `error`, `existing` and so on.
    pub label: &'static str,
    /// A rule's id, or a name that starts with `jev/`.
    pub rule: String,
    pub message: String,
    pub path: &'a str,
    pub line: u64,
    pub end_line: u64,
    pub fingerprint: String,
    pub finding: Option<&'a Finding>,
}

impl Level {
    pub fn of(finding: &Finding) -> Self {
        match (&finding.status, finding.severity, finding.verdict) {
            (Status::Open, Severity::Warning, _) => Self::Warning,
            (Status::Open, Severity::Error, Verdict::Unsure) => Self::Unsure,
            (Status::Open, Severity::Error, _) => Self::Error,
            _ => Self::Excused,
        }
    }
}

/// Everything in a report, the gravest first.
pub fn entries(report: &Report) -> Vec<Entry<'_>> {
    let mut entries: Vec<_> = report.findings.iter().map(Entry::of_finding).collect();
    entries.extend(report.unjudged.iter().map(Entry::of_unjudged));
    entries.extend(report.notices.iter().map(Entry::of_notice));
    entries.sort_by_key(|entry| entry.level);
    entries
}

impl<'a> Entry<'a> {
    fn of_finding(finding: &'a Finding) -> Self {
        let level = Level::of(finding);
        let remark = match (&finding.status, finding.verdict) {
            (Status::Open, Verdict::Unsure) => " (the model is unsure)".to_owned(),
            (Status::Open, _) => String::new(),
            (Status::Existing, _) => " (existing: only moved or indented)".to_owned(),
            (Status::Accepted, _) => " (accepted in the baseline)".to_owned(),
            (Status::Dismissed(marker), _) => format!(" (dismissed: {})", marker.reason),
        };
        Self {
            level,
            label: match level {
                Level::Excused => finding.status.name(),
                Level::Unsure => "unsure",
                _ => finding.severity.name(),
            },
            rule: finding.rule.clone(),
            message: format!("{}{remark}", finding.message),
            path: &finding.path,
            line: finding.line(),
            end_line: finding.end_line(),
            fingerprint: finding.fingerprint.clone(),
            finding: Some(finding),
        }
    }

    fn of_unjudged(part: &'a Unjudged) -> Self {
        let message = format!("this was not judged: {}", part.error.explained());
        Self {
            level: Level::Unjudged,
            label: "error",
            ..Self::remark("unjudged", &part.path, part.line, message)
        }
    }

    fn of_notice(notice: &'a Notice) -> Self {
        let remark = Self::remark(
            notice.kind.name(),
            &notice.path,
            notice.line,
            notice.message.clone(),
        );
        match notice.kind {
            NoticeKind::NewMarker | NoticeKind::StaleMarker | NoticeKind::GateChanged => remark,
            // Ranked last, so that it cannot displace a marker among the few notices that a code host shows.
            NoticeKind::BadBytes | NoticeKind::Pictures => Self {
                level: Level::Excused,
                ..remark
            },
        }
    }

    fn remark(kind: &str, path: &'a str, line: u64, message: String) -> Self {
        Self {
            level: Level::Notice,
            label: "note",
            rule: format!("jev/{kind}"),
            fingerprint: hex(&fingerprint([kind, path, &line.to_string(), &message])[..16]),
            message,
            path,
            line,
            end_line: line,
            finding: None,
        }
    }

    /// `src/a.py:12`, or `src/a.py:12-15`.
    pub fn place(&self) -> String {
        if self.end_line > self.line {
            format!("{}:{}-{}", self.path, self.line, self.end_line)
        } else {
            format!("{}:{}", self.path, self.line)
        }
    }
}
