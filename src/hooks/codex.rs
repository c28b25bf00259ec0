//! Codex. It follows Claude Code's protocol, with its own tools, no event for a failure, and no way to ask the person.

use super::fields::{self, items, required, text};
use super::{Agent, claude_code};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::hash::hex;
use crate::base::settings::environment;
use crate::jobs::guard::rules::Shell;
use crate::jobs::guard::setup::{Handler, Hooks, Places, Scope, Setup, shell_word};
use crate::jobs::guard::{
    Advice, Edit, Ending, Entry, Event, Hold, Moment, Tool, ToolResult, Transcript,
};
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const AGENT: Agent = Agent {
    setup: Setup {
        agent: "codex",
        places,
        hooks: Hooks::Settings(&[
            ("UserPromptSubmit", None),
            ("PreToolUse", Some("Bash|apply_patch")),
            ("PostToolUse", None),
            ("Stop", None),
            ("SubagentStop", None),
        ]),
        flags: &["--agent", "codex"],
        to_activate: "start Codex again, and trust the hooks with /hooks",
        is_trusted: Some(is_trusted),
    },
    claims: |raw| raw["turn_id"].is_string() || raw["tool_name"] == "apply_patch",
    read_event,
    read_line,
    write_reply,
};

const FILE_HEADINGS: [&str; 3] = ["*** Add File: ", "*** Update File: ", "*** Delete File: "];
const EXIT_LINES: [&str; 2] = ["Exit code: ", "Process exited with code "];
/// How many lines at the start of an output may hold the command's exit status.
const STATUS_LINES: usize = 6;
/// Codex keeps at most 1 MiB of a command's output in the line that records it.
const RECORD_BYTES: u64 = 4 << 20;

fn places(scope: &Scope) -> Places {
    let folder = match scope {
        Scope::Project(root) => root.join(".codex"),
        Scope::User(home) => environment::codex_folder().unwrap_or(home.join(".codex")),
    };
    Places {
        hooks: folder.join("hooks.json"),
        mcp: folder.join("config.toml"),
    }
}

/// Whether the person has trusted a hook as it now is. Codex keeps a hash of each in the person's own config.
fn is_trusted(file: &Path, handler: &Handler) -> bool {
    let mut event = String::new();
    for letter in handler.event.chars() {
        event.extend((letter.is_uppercase() && !event.is_empty()).then_some('_'));
        event.push(letter.to_ascii_lowercase());
    }
    let timeout = handler.entry["timeout"].as_u64().unwrap_or(600);
    // The keys must be in alphabetical order for the hash to match.
    let hook = json!({
        "async": false,
        "command": handler.command(),
        "timeout": timeout,
        "type": "command",
    });
    let mut identity = json!({"event_name": event, "hooks": [hook]});
    if let Some(matcher) = handler.matcher {
        identity["matcher"] = matcher.into();
    }
    let hash = format!(
        "sha256:{}",
        hex(digest(&SHA256, identity.to_string().as_bytes()).as_ref())
    );
    let key = format!(
        "{}:{event}:{}:{}",
        file.display(),
        handler.group,
        handler.position
    );
    let recorded = || {
        let config =
            std::fs::read_to_string(places(&Scope::User(environment::home()?)).mcp).ok()?;
        let config: toml_edit::DocumentMut = config.parse().ok()?;
        let state = config.get("hooks")?.get("state")?.get(&key)?;
        let is_off = state.get("enabled").and_then(toml_edit::Item::as_bool) == Some(false);
        Some(!is_off && state.get("trusted_hash")?.as_str()? == hash)
    };
    recorded() == Some(true)
}

fn read_event(raw: &Value) -> Result<Event> {
    let mut event = claude_code::read_event(raw, read_tool, read_result)?;
    // The event's `cwd` is for one call only. Codex runs hooks in the folder where it was started.
    event.project = std::env::current_dir()
        .ok()
        .map(|here| files::project_root(&here).to_owned());
    if let (Moment::AfterTool(_, result), Some(id)) =
        (&mut event.moment, raw["tool_use_id"].as_str())
        && raw["tool_name"] == "Bash"
    {
        result.ending = recorded_ending(&event.transcript, id).unwrap_or(result.ending);
    }
    Ok(event)
}

/// Finds how a call ended in the transcript, as the event has no exit code. It retries, since the write may lag.
fn recorded_ending(transcript: &Transcript, call: &str) -> Option<Ending> {
    let mut ending = None;
    for pause in [0, 5, 20] {
        std::thread::sleep(Duration::from_millis(pause));
        let searched = transcript.backwards(RECORD_BYTES, |entry| match entry {
            Entry::Result { id, result } if id == call => {
                ending = Some(result.ending);
                ControlFlow::Break(())
            }
            Entry::Person(_) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        if ending.is_some() || searched.is_err() {
            break;
        }
    }
    ending
}

fn read_tool(name: &str, input: &Value) -> Result<Tool> {
    match name {
        "apply_patch" => {}
        // Codex also calls PowerShell "Bash".
        "Bash" => {
            return Ok(Tool::command(
                name,
                &required(input, "command")?,
                Shell::Either,
            ));
        }
        _ => return claude_code::read_tool(name, input),
    }
    let edits = edits_of(&required(input, "command")?)?;
    Ok(fields::tool(name, input, Some(edits)))
}

/// One edit for each hunk of a patch in Codex's own format.
fn edits_of(patch: &str) -> Result<Vec<Edit>> {
    let hunk = |path: &str| Edit {
        path: path.trim().to_owned(),
        before: Some(String::new()),
        ..Edit::default()
    };
    let mut edits = Vec::<Edit>::new();
    for line in patch.lines() {
        if let Some(path) = FILE_HEADINGS
            .iter()
            .find_map(|heading| line.trim_start().strip_prefix(heading))
        {
            edits.push(hunk(path));
            continue;
        }
        let Some(edit) = edits.last_mut() else {
            continue;
        };
        if let Some(path) = line.strip_prefix("*** Move to: ") {
            edits.push(hunk(path));
        } else if line.starts_with("@@") {
            if !edit.after.is_empty() {
                let next = hunk(&edit.path);
                edits.push(next);
            }
        } else if let Some((mark, text)) = line.split_at_checked(1) {
            if let ("-" | " ", Some(before)) = (mark, &mut edit.before) {
                before.extend([text, "\n"]);
            }
            if matches!(mark, "+" | " ") {
                edit.after.extend([text, "\n"]);
            }
        }
    }
    if edits.is_empty() {
        return Err(Error::input("the patch names no file"));
    }
    Ok(edits)
}

/// Reads a tool's result. Codex has no failure event, so failure is read from the exit code.
fn read_result(response: &Value) -> ToolResult {
    let streams =
        ["output", "aggregated_output", "stdout", "stderr"].map(|key| response[key].as_str());
    let mut parts = fields::texts(response);
    parts.extend(streams.into_iter().flatten());
    let output = if parts.is_empty() {
        response.to_string()
    } else {
        parts.join("\n")
    };
    let status = |line: &str| {
        let code = EXIT_LINES
            .iter()
            .find_map(|opening| line.strip_prefix(opening))?;
        code.trim().parse::<i64>().ok()
    };
    let code = response["exit_code"].as_i64();
    let code = code.or(response["metadata"]["exit_code"].as_i64());
    let code = code.or_else(|| output.lines().take(STATUS_LINES).find_map(status));
    ToolResult {
        output,
        ending: Ending::failed_if(code.is_some_and(|code| code != 0)),
        // Codex can replace an output only by blocking the call, which throws in the agent's script.
        is_fixed: true,
        ..ToolResult::default()
    }
}

fn write_reply(raw: &Value, advice: &Advice) -> Value {
    // Codex treats "ask" as a broken hook and runs the call, so deny instead.
    let hold = advice.hold.as_ref().map(|hold| match hold {
        Hold::Deny(reason) => Hold::Deny(reason.clone()),
        Hold::Ask(reason) => Hold::Deny(format!(
            "{reason}. Ask the person to run it, or find another way."
        )),
    });
    let shared = Advice {
        hold,
        for_agent: advice.for_agent.clone(),
        for_person: advice.for_person.clone(),
        output: None,
        send_back: advice.send_back.clone(),
    };
    claude_code::write_reply(raw, &shared)
}

/// A line of a rollout, as Codex calls its transcripts.
fn read_line(line: &Value) -> Vec<Entry> {
    let payload = &line["payload"];
    let is_call = matches!(
        payload["type"].as_str(),
        Some("function_call" | "custom_tool_call")
    );
    let entry = match line["type"].as_str() {
        Some("session_meta" | "turn_context") => {
            text(payload, "cwd").map(|cwd| Entry::Folder(cwd.into()))
        }
        Some("event_msg") if payload["type"] == "item_completed" => {
            return read_completed(&payload["item"]);
        }
        Some("response_item") if is_call => return read_call(payload),
        Some("response_item") => read_item(payload),
        _ => None,
    };
    Vec::from_iter(entry)
}

/// The entries for a tool call that a script completed. The script's own JavaScript cannot be read reliably.
fn read_completed(item: &Value) -> Vec<Entry> {
    let id = text(item, "id").unwrap_or_default();
    let tool = match item["type"].as_str() {
        Some("CommandExecution") => {
            let command =
                script(&item["command"]).ok_or_else(|| Error::input("the call has no command"));
            command.map(|command| Tool::command("Bash", &command, Shell::Either))
        }
        Some("FileChange") => changed_files(&item["changes"])
            .map(|edits| fields::tool("apply_patch", &item["changes"], Some(edits))),
        _ => return Vec::new(),
    };
    let mut result = read_result(item);
    if item["status"] != "completed" {
        result.ending = Ending::Failed;
    }
    let folder = |text: String| {
        url::Url::parse(&text)
            .ok()
            .and_then(|url| url.to_file_path().ok())
            .unwrap_or(PathBuf::from(text))
    };
    let mut entries = Vec::from_iter(text(item, "cwd").map(folder).map(Entry::Folder));
    entries.extend(fields::recorded_call(Some(id.clone()), tool, &Value::Null));
    entries.push(Entry::Result { id, result });
    entries
}

fn changed_files(changes: &Value) -> Result<Vec<Edit>> {
    let mut patch = String::new();
    for (path, change) in changes.as_object().into_iter().flatten() {
        patch += &format!(
            "{}{path}\n{}\n",
            FILE_HEADINGS[1],
            change["unified_diff"].as_str().unwrap_or_default()
        );
        let added = change["content"]
            .as_str()
            .filter(|_| change["type"] == "add");
        patch.extend(
            added
                .unwrap_or_default()
                .lines()
                .map(|line| format!("+{line}\n")),
        );
    }
    edits_of(&patch)
}

fn read_item(item: &Value) -> Option<Entry> {
    let id = text(item, "call_id").unwrap_or_default();
    // Codex gives its own insertions the person's role, and wraps them in tags.
    let is_the_persons = |text: &str| {
        let is_tagged = text.starts_with('<') && text.ends_with('>');
        !is_tagged && !text.starts_with("# AGENTS.md")
    };
    match (item["type"].as_str()?, item["role"].as_str()) {
        ("message", Some("user")) => {
            fields::message(&item["content"], is_the_persons).map(Entry::Person)
        }
        ("message", Some("assistant")) => {
            fields::message(&item["content"], |_| true).map(Entry::Agent)
        }
        ("function_call_output" | "custom_tool_call_output", _) => {
            // An output may be JSON within a string.
            let inner = item["output"]
                .as_str()
                .and_then(|text| fields::parse(text).ok());
            let result = read_result(inner.as_ref().unwrap_or(&item["output"]));
            Some(Entry::Result { id, result })
        }
        _ => None,
    }
}

fn read_call(item: &Value) -> Vec<Entry> {
    let arguments = fields::parse(item["arguments"].as_str().unwrap_or("{}"));
    let Ok(arguments) = arguments else {
        let error = Error::input("the call's arguments are not JSON");
        return vec![Entry::UnreadableCall(error)];
    };
    let tool = recorded_tool(item, &arguments);
    fields::recorded_call(text(item, "call_id"), tool, &arguments)
}

/// The tool of a rollout's call. A rollout uses the tools' real names, where a hook event says `Bash`.
fn recorded_tool(item: &Value, arguments: &Value) -> Result<Tool> {
    let name = required(item, "name")?;
    if name == "apply_patch" {
        let edits = edits_of(&required(item, "input")?)?;
        return Ok(fields::tool(&name, &item["input"], Some(edits)));
    }
    let command = script(&arguments["command"]).or_else(|| script(&arguments["cmd"]));
    Ok(match command {
        Some(command) => Tool::command(&name, &command, Shell::Either),
        None => fields::tool(&name, arguments, None),
    })
}

/// A command as shell text. It comes as a string or a list of words, usually a shell, its flag and the script.
fn script(command: &Value) -> Option<String> {
    let words: Option<Vec<_>> = items(command).iter().map(Value::as_str).collect();
    match words?.as_slice() {
        [] => command.as_str().map(str::to_owned),
        [_, .., "-c" | "-lc" | "-Command", script] => Some((*script).to_owned()),
        words => {
            let quoted: Vec<_> = words.iter().map(|word| shell_word(word)).collect();
            Some(quoted.join(" "))
        }
    }
}
