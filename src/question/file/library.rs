//! The ready question files, built into the binary.

macro_rules! library {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../questions/", $name, ".yaml")))),+]
    };
}

/// Names and YAML sources.
pub const FILES: [(&str, &str); 11] = library!(
    "ticket_router",
    "guarded_router",
    "ticket_triage",
    "commit_message",
    "diff_rules",
    "failure_triage",
    "skill_relevance",
    "done_claim",
    "stuck_loop",
    "slop",
    "subagent_report"
);
