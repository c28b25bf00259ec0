//! Claude Code, whose hook protocol Codex also follows.

use super::Agent;
use super::fields::{self, items, known_or_harmless, required, signed, text};
use crate::base::error::Result;
use crate::base::files;
use crate::base::settings::environment;
use crate::jobs::guard::rules::Shell;
use crate::jobs::guard::setup::{Hooks, Places, Scope, Setup};
use crate::jobs::guard::{
    Advice, Edit, Ending, Entry, Event, Hold, Moment, Tool, ToolResult, Transcript,
};
use serde_json::{Value, json};

pub const AGENT: Agent = Agent {
    setup: Setup {
        agent: "claude-code",
        places,
        hooks: Hooks::Settings(&[
            ("UserPromptSubmit", None),
            (
                "PreToolUse",
                Some("Bash|PowerShell|Monitor|Write|Edit|MultiEdit|NotebookEdit"),
            ),
            ("PreSkillShellCommand", None),
            ("PostToolUse", None),
            ("PostToolUseFailure", None),
            ("Stop", None),
            ("SubagentStop", None),
        ]),
        flags: &[],
        to_activate: "start Claude Code again",
        is_trusted: None,
    },
    claims: |_| true,
    read_event: |raw| read_event(raw, read_tool, read_result),
    read_line,
    write_reply,
};

/// Prefixes of messages that have the user's role but were written by the host or another agent.
const NOT_THE_PERSONS: [&str; 10] = [
    "<system-reminder>",
    "<local-command-",
    "<bash-stdout>",
    "<bash-stderr>",
    "<task-notification>",
    "<teammate-message",
    "<cross-session-message",
    "<agent-message",
    "Another Claude session sent a message",
    "[Request interrupted by user",
];

fn places(scope: &Scope) -> Places {
    let (folder, mcp) = match (scope, environment::claude_folder()) {
        (Scope::Project(root), _) => (root.join(".claude"), root.join(".mcp.json")),
        (Scope::User(_), Some(folder)) => (folder.clone(), folder.join(".claude.json")),
        (Scope::User(home), None) => (home.join(".claude"), home.join(".claude.json")),
    };
    let hooks = folder.join("settings.json");
    Places { hooks, mcp }
}

/// Reads an event in this protocol, with the given readers for an agent's own tools and their results.
pub(super) fn read_event(
    raw: &Value,
    read_tool: fn(&str, &Value) -> Result<Tool>,
    read_result: fn(&Value) -> ToolResult,
) -> Result<Event> {
    let tool = || read_tool(&required(raw, "tool_name")?, &raw["tool_input"]);
    let moment = match event_name(raw) {
        "UserPromptSubmit" => match required(raw, "prompt")? {
            prompt
                if matches!(raw["source"].as_str(), None | Some("user" | "sdk"))
                    && is_the_persons(prompt.trim_start()) =>
            {
                Moment::Prompt(prompt)
            }
            _ => Moment::Notice,
        },
        "PreToolUse" | "PreSkillShellCommand" => {
            Moment::BeforeTool(known_or_harmless(tool()?, &raw["tool_input"])?)
        }
        "PostToolUse" => Moment::AfterTool(tool()?, read_result(&raw["tool_response"])),
        "PostToolUseFailure" => {
            let is_interrupted = raw["is_interrupt"] == true;
            let result = ToolResult {
                output: text(raw, "error").unwrap_or_default(),
                ending: if is_interrupted {
                    Ending::Interrupted
                } else {
                    Ending::Failed
                },
                ..ToolResult::default()
            };
            Moment::AfterTool(tool()?, result)
        }
        "Stop" => Moment::Stop {
            message: text(raw, "last_assistant_message"),
            is_exempt: raw["stop_hook_active"] == true,
        },
        "SubagentStop" => Moment::SubagentStop {
            report: text(raw, "last_assistant_message").unwrap_or_default(),
        },
        other => return Err(fields::unknown_event(other)),
    };
    let transcript = match raw["transcript_path"].as_str() {
        Some(path) => Transcript::File(files::expand_home(path.as_ref()), super::read_line),
        None => Transcript::Unknown,
    };
    Ok(Event {
        run: Some(text(raw, "session_id").unwrap_or_default()),
        agent: None,
        model: text(raw, "model"),
        subagent: text(raw, "agent_id"),
        cwd: text(raw, "cwd").map(Into::into),
        project: environment::hook_project(),
        transcript,
        moment,
    })
}

fn event_name(raw: &Value) -> &str {
    raw["hook_event_name"].as_str().unwrap_or("PreToolUse")
}

pub(super) fn read_tool(name: &str, input: &Value) -> Result<Tool> {
    let command = |shell| Ok(Tool::command(name, &required(input, "command")?, shell));
    let edit = |path_key, holder: &Value, after_key| {
        Ok(Edit {
            path: required(input, path_key)?,
            before: text(holder, "old_string"),
            after: required(holder, after_key)?,
            is_everywhere: holder["replace_all"] == true,
        })
    };
    let edits: Result<Vec<Edit>> = match name {
        // A monitor watches either a command or a WebSocket.
        "Monitor" if input["command"].is_null() && !input["ws"].is_null() => {
            return Ok(fields::tool(name, input, None));
        }
        "Bash" | "Monitor" => return command(Shell::Bash),
        "PowerShell" => return command(Shell::PowerShell),
        "Write" => [edit("file_path", input, "content")].into_iter().collect(),
        "Edit" => [edit("file_path", input, "new_string")]
            .into_iter()
            .collect(),
        "NotebookEdit" => edit("notebook_path", input, "new_source").map(|cell| {
            // A cell is not the whole file.
            let before = Some(String::new());
            vec![Edit { before, ..cell }]
        }),
        "MultiEdit" => {
            let edits = items(&input["edits"]).iter();
            edits
                .map(|one| edit("file_path", one, "new_string"))
                .collect()
        }
        _ => return Ok(fields::tool(name, input, None)),
    };
    Ok(fields::tool(name, input, Some(edits?)))
}

fn read_result(response: &Value) -> ToolResult {
    let (output, aside) = match (streams(response), response.as_str()) {
        (Some([longer, shorter]), _) => (text(response, longer), text(response, shorter)),
        (None, Some(plain)) => (Some(plain.to_owned()), None),
        (None, None) => (Some(response.to_string()), None),
    };
    // A command that has gone to the background has no result yet.
    let is_running =
        !response["backgroundTaskId"].is_null() || !response["timedOutAfterMs"].is_null();
    let is_interrupted = response["interrupted"] == true || is_running;
    ToolResult {
        output: output.unwrap_or_default(),
        aside: aside.unwrap_or_default(),
        ending: if is_interrupted {
            Ending::Interrupted
        } else {
            Ending::Succeeded
        },
        // If set, Claude Code saved the whole output to a file, and the event has only its start.
        is_fixed: response["persistedOutputPath"].is_string(),
        replaced: text(response, "originalFile"),
    }
}

/// The keys of a command's two streams, the longer first.
fn streams(response: &Value) -> Option<[&'static str; 2]> {
    let stdout = response["stdout"].as_str()?;
    let stderr = response["stderr"].as_str().unwrap_or_default();
    if stderr.len() > stdout.len() {
        Some(["stderr", "stdout"])
    } else {
        Some(["stdout", "stderr"])
    }
}

pub(super) fn write_reply(raw: &Value, advice: &Advice) -> Value {
    let mut specific = serde_json::Map::new();
    if let Some(hold) = &advice.hold {
        let (decision, reason) = match hold {
            Hold::Deny(reason) => ("deny", reason),
            // In these modes nobody is there to be asked.
            Hold::Ask(reason)
                if matches!(
                    raw["permission_mode"].as_str(),
                    Some("bypassPermissions" | "dontAsk")
                ) =>
            {
                ("deny", reason)
            }
            Hold::Ask(reason) => ("ask", reason),
        };
        specific.insert("permissionDecision".into(), decision.into());
        specific.insert("permissionDecisionReason".into(), reason.as_str().into());
    }
    if !advice.for_agent.is_empty() && event_name(raw) != "PreSkillShellCommand" {
        specific.insert("additionalContext".into(), signed(&advice.for_agent, "\n"));
    }
    if let Some(output) = &advice.output {
        // Claude Code ignores an output that is not in the tool's own shape.
        let mut response = raw["tool_response"].clone();
        match streams(&response) {
            Some([longer, _]) => response[longer] = output.as_str().into(),
            None => response = output.as_str().into(),
        }
        specific.insert("updatedToolOutput".into(), response);
    }
    let mut reply = json!({"systemMessage": signed(&advice.for_person, "; ")});
    if !specific.is_empty() {
        specific.shift_insert(0, "hookEventName".into(), event_name(raw).into());
        reply["hookSpecificOutput"] = specific.into();
    }
    if let Some(reason) = &advice.send_back {
        reply["decision"] = "block".into();
        reply["reason"] = signed(std::slice::from_ref(reason), "");
    }
    reply
}

fn is_the_persons(text: &str) -> bool {
    !NOT_THE_PERSONS
        .iter()
        .any(|opening| text.starts_with(opening))
}

/// Whether a line, or its attachment, carries no mark of another author.
fn is_by_person(holder: &Value) -> bool {
    let is_inserted = holder["isMeta"] == true || holder["isCompactSummary"] == true;
    let origin = holder["origin"]["kind"]
        .as_str()
        .or(holder["origin"].as_str());
    !is_inserted && origin.is_none_or(|kind| kind == "human")
}

fn read_line(line: &Value) -> Vec<Entry> {
    let mut entries = Vec::new();
    // A subagent's "user" is the agent that started it.
    if line["isSidechain"] == true {
        return entries;
    }
    let content = &line["message"]["content"];
    let attachment = &line["attachment"];
    let said = match line["type"].as_str().or(line["message"]["role"].as_str()) {
        Some("user") if is_by_person(line) => {
            fields::message(content, is_the_persons).map(Entry::Person)
        }
        Some("user") => None,
        Some("assistant") => fields::message(content, |_| true).map(Entry::Agent),
        Some("attachment") if is_typed_mid_turn(attachment) && is_by_person(line) => {
            fields::message(&attachment["prompt"], is_the_persons).map(Entry::Person)
        }
        _ => return entries,
    };
    entries.extend(text(line, "cwd").map(|cwd| Entry::Folder(cwd.into())));
    entries.extend(said);
    entries.extend(
        items(content)
            .iter()
            .flat_map(|block| read_block(block, &line["toolUseResult"])),
    );
    entries
}

fn is_typed_mid_turn(attachment: &Value) -> bool {
    let mode = attachment["commandMode"].as_str().unwrap_or("prompt");
    attachment["type"] == "queued_command" && mode == "prompt" && is_by_person(attachment)
}

fn read_block(block: &Value, response: &Value) -> Vec<Entry> {
    match block["type"].as_str() {
        Some("tool_use") => {
            let input = &block["input"];
            let tool = required(block, "name").and_then(|name| read_tool(&name, input));
            fields::recorded_call(text(block, "id"), tool, input)
        }
        Some("tool_result") => vec![Entry::Result {
            id: text(block, "tool_use_id").unwrap_or_default(),
            result: ToolResult {
                output: fields::texts(&block["content"]).join("\n"),
                ending: Ending::failed_if(block["is_error"] == true),
                is_fixed: response["persistedOutputPath"].is_string(),
                replaced: text(response, "originalFile"),
                aside: String::new(),
            },
        }],
        _ => Vec::new(),
    }
}
