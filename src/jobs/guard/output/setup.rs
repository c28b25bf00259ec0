//! What is said after an install, or a change of the guard's settings.

use crate::base::output::text;
use crate::base::{files, words};
use crate::data::secrets::redact_text;
use crate::jobs::guard::Check;
use crate::jobs::guard::install::{Change, Installation, Options};
use crate::jobs::guard::preferences::Choice;

pub fn installation(installation: &Installation, options: &Options) -> String {
    let mut lines = Vec::new();
    for change in &installation.changes {
        let path = files::shown(&change.path);
        let (done, to_do) = match (&change.before, &change.after) {
            _ if !change.is_needed() => {
                let state = if options.is_removal {
                    "has nothing of jev's"
                } else {
                    "is set up already"
                };
                lines.push(format!("{path} {state}"));
                continue;
            }
            (None, _) => ("created", "create"),
            (_, None) => ("removed", "remove"),
            _ => ("changed", "change"),
        };
        if options.dry_run {
            lines.push(format!("would {to_do} {path}:"));
            lines.extend(difference(change));
        } else {
            lines.push(format!("{done} {path}"));
        }
        if let Some(copy) = &change.copy {
            let verb = if options.dry_run { "would be" } else { "is" };
            lines.push(format!(
                "jev's entries there may have had flags or settings of your own, so the file as it was {verb} kept in {}",
                copy.display()
            ));
        }
    }
    if !options.is_removal {
        lines.extend(next_steps(installation, options));
    }
    text::inert(&(lines.join("\n") + "\n")).into_owned()
}

fn next_steps(installation: &Installation, options: &Options) -> Vec<String> {
    let mut steps = Vec::new();
    let is_changed = installation.changes.iter().any(Change::is_needed);
    if is_changed && installation.names_full_path {
        steps.push(
            "This jev is not the one on your PATH, so it is named by its full path.".to_owned(),
        );
    }
    if installation.are_hooks_disabled {
        steps.push(
            "These settings have `disableAllHooks`, so the guard will not run until you remove it."
                .into(),
        );
    }
    if is_changed && !options.dry_run {
        steps.push(format!("Next, {}.", options.setup.to_activate));
        steps.push("The offline checks need nothing more. `jev guard enable --all` lets them ask a model too.".into());
    }
    if !options.with_mcp {
        steps.push("Add --mcp to give the agent jev's MCP server too, so that it can ask questions itself.".into());
    }
    steps
}

/// Only the removed and added text. The rest of the file may hold keys, even on the same line.
fn difference(change: &Change) -> Vec<String> {
    // Mask first, since a secret is recognised by the name before it.
    let before = redact_text(change.before.as_deref().unwrap_or_default());
    let after = redact_text(change.after.as_deref().unwrap_or_default());
    let before: Vec<_> = before
        .split_inclusive(|c: char| !c.is_alphanumeric())
        .collect();
    let after: Vec<_> = after
        .split_inclusive(|c: char| !c.is_alphanumeric())
        .collect();
    let head = before
        .iter()
        .zip(&after)
        .take_while(|(old, new)| old == new)
        .count();
    let (before, after) = (&before[head..], &after[head..]);
    let ends = before.iter().rev().zip(after.iter().rev());
    let tail = ends.take_while(|(old, new)| old == new).count();
    let marked = |mark: char, pieces: &[&str]| -> Vec<String> {
        let text = pieces[..pieces.len() - tail].concat();
        let lines = text.lines().filter(|line| !matches!(line.trim(), "" | ","));
        lines.map(|line| format!("{mark} {line}")).collect()
    };
    [marked('-', before), marked('+', after)].concat()
}

pub fn recorded(choice: &Choice) -> Vec<String> {
    let names = |checks: &[Check]| words::list(checks.iter().map(|check| check.name()));
    let line = match *choice {
        Choice::Enable { checks, .. } => {
            let sends = |check: &Check| {
                format!(
                    "`{}` may now send {}, redacted, to your provider",
                    check.name(),
                    check.sends()
                )
            };
            return checks.iter().map(sends).collect();
        }
        Choice::Disable(checks) if checks == Check::ALL => {
            "the guard sends nothing; its offline rules still apply".into()
        }
        Choice::Disable(checks) => format!("nothing more is sent for {}", names(checks)),
        Choice::Mode(mode, []) => format!("the guard's mode is now {}", mode.name()),
        Choice::Mode(mode, checks) => {
            format!("the mode of {} is now {}", names(checks), mode.name())
        }
        Choice::Trace(true) => {
            "findings are now kept for 7 days, in a private file; `jev guard trace` shows them"
                .into()
        }
        Choice::Trace(false) => "no more findings are kept".into(),
    };
    vec![line]
}
