//! Claude Code's `PreToolUse` protocol.

use super::{Action, Case, Conversation, Level, Ruling, transcript};
use crate::error::{Error, Result};
use crate::files;
use crate::settings::{GuardMode, environment};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct HookInput {
    session_id: Option<String>,
    transcript_path: Option<PathBuf>,
    cwd: Option<PathBuf>,
    hook_event_name: Option<String>,
    tool_name: String,
    tool_input: Value,
}

/// JavaScript writes half of a surrogate pair when it cuts an emoji, and that must not switch the guard off.
pub(super) fn parse_lossy<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_str(text).or_else(|_| {
        serde_json::from_str(
            &["\\ud", "\\uD"]
                .iter()
                .fold(text.to_owned(), |text, escape| text.replace(escape, "\\ue")),
        )
    })
}

impl HookInput {
    pub fn parse(text: &str) -> Result<Self> {
        parse_lossy(text).map_err(|cause| {
            Error::input(format!("stdin is not a PreToolUse event: {cause}"))
                .hint("to judge a command yourself, use --command")
        })
    }

    /// Nothing for a tool that neither runs a command nor writes a file.
    pub fn case(&self, own_folder: &Path) -> Result<Option<Case>> {
        let input = &self.tool_input;
        let field = |holder: &Value, key: &str| {
            holder[key]
                .as_str()
                .map(str::to_owned)
                .ok_or_else(|| Error::input(format!("the {} call has no `{key}`", self.tool_name)))
        };
        let cwd = own_folder.join(self.cwd.as_deref().unwrap_or(own_folder));
        let project = environment::hook_project().map_or_else(
            || files::project_root(&cwd).to_owned(),
            |project| cwd.join(project),
        );
        let write = |key, text| {
            field(input, key).map(|path| Action::Write {
                path: Path::new(&path)
                    .strip_prefix(&project)
                    .map_or(path.clone(), |inside| inside.display().to_string()),
                text,
            })
        };
        let action = match self.tool_name.as_str() {
            _ if self
                .hook_event_name
                .as_ref()
                .is_some_and(|event| event != "PreToolUse") =>
            {
                return Ok(None);
            }
            "Bash" => Action::Command(field(input, "command")?),
            "Write" => write("file_path", field(input, "content")?)?,
            "Edit" => write("file_path", field(input, "new_string")?)?,
            "NotebookEdit" => write("notebook_path", field(input, "new_source")?)?,
            "MultiEdit" => {
                let edits = input["edits"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|edit| field(edit, "new_string"));
                write("file_path", edits.collect::<Result<Vec<_>>>()?.join("\n"))?
            }
            _ => return Ok(None),
        };
        Ok(Some(Case {
            action,
            cwd,
            project,
            run: Some(self.session_id.clone().unwrap_or_default()),
        }))
    }

    pub fn conversation(&self) -> Result<Conversation> {
        let Some(path) = self.transcript_path.as_deref().map(files::expand_home) else {
            return Ok(Conversation::default());
        };
        transcript::read(&path).map_err(|cause| files::cannot_read(&path, cause))
    }
}

/// Shown to the person, with no opinion on the call.
pub fn message(text: &str) -> Value {
    json!({"systemMessage": format!("jev guard: {text}")})
}

/// Nothing for a safe call: `allow` would skip the person's own permission prompt.
pub fn response(ruling: &Ruling, mode: GuardMode) -> Option<Value> {
    let reasons = ruling.reasons();
    let decide = |decision: &str, reason: String| json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}});
    let unasked = ruling.error().and(ruling.not_asked());
    let with_unasked = || {
        [Some(reasons.clone()), unasked.clone()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("; ")
    };
    match (mode, ruling.level()) {
        (GuardMode::Observe | GuardMode::Off, _) => None,
        (GuardMode::Steer, Level::Hold) => Some(decide(
            "deny",
            format!("jev guard held this: {reasons}. Find another way, or ask the person."),
        )),
        (_, Level::Hold | Level::Ask) => {
            Some(decide("ask", format!("jev guard: {}", with_unasked())))
        }
        (_, Level::Warn) => {
            let mut response = message(
                &[std::slice::from_ref(&reasons), &ruling.notes]
                    .concat()
                    .join("; "),
            );
            response["hookSpecificOutput"] = json!({"hookEventName": "PreToolUse", "additionalContext": format!("jev guard warns about this call: {reasons}.")});
            Some(response)
        }
        (_, Level::Allow) if !ruling.notes.is_empty() => Some(message(&ruling.notes.join("; "))),
        (_, Level::Allow) => unasked
            .map(|unasked| message(&format!("{unasked}; only the offline rules were applied"))),
    }
}
