//! Judges a change against a project's rules.
//!
//! ```text
//! project   chooses what to compare, and the rules that it cannot have loosened   (git, listing, patch, rules)
//! change    turns each file into hunks, or says why not                           (text, filter, hunk, merge, marker)
//! judging   asks about every hunk, and follows up those that fail                 (requests, masking, attribution,
//!                                                                                moved, baseline)
//! report    holds the findings
//! ```
//!
//! Nothing here talks to a model: the caller passes an [`Ask`].

pub mod attribution;
mod authoring;
mod baseline;
mod change;
pub mod command;
mod filter;
mod history;
mod hunk;
mod judging;
mod listing;
mod marker;
mod masking;
mod merge;
pub mod message;
mod moved;
pub mod output;
mod patch;
mod quoting;
mod text;

mod project;
mod report;
mod requests;
mod rules;

pub use attribution::Depth;
pub use change::Change;
pub use history::{History, RuleHistory};
pub use hunk::LineKind;
pub use judging::{Ask, first_requests, judge};

pub use authoring::{lint, test_files};
pub use project::{Project, Scope};
pub use report::{Finding, Notice, NoticeKind, Reason, Report, Status, Unjudged};
pub use rules::{FILE_NAME, Rules, STARTER};

/// Reviews one edit of a file, whose path is from the project's root. The texts may be the whole file or a part.
pub fn review_edit(rules: &Rules, path: &str, before: &str, after: &str, ask: &mut Ask) -> Report {
    let mut change = Change::new(rules);
    change.add_texts(path, before, after, &[]);
    match judge(std::slice::from_ref(&change), Depth::FirstOpen, ask) {
        Ok(mut reports) => reports.swap_remove(0),
        Err(error) => {
            change.cannot_judge(path, error);
            change.report
        }
    }
}
