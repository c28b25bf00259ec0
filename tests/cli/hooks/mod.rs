//! `jev guard --hook` through an agent's turn, and the commands around it. Only `undo` runs the commands that it judges.
//!
//! The events are written from each agent's reference. The real agents are run in `tests/interop`.

mod actions;
mod agents;
mod checks;
mod install;
mod notebook;
mod policy;
mod records;
mod replay;
mod undo;

use crate::support::*;
use serde_json::{Value, json};

/// With consent for every check.
fn consenting(server: &Server) -> Sandbox {
    let jev = Sandbox::asking(server);
    jev.run(&["guard", "enable", "--all"]).exits(0);
    jev
}

fn configure(jev: &Sandbox, config: &str) {
    jev.write("../home/jev/config.toml", config);
}

/// The reply to an event in Claude Code's protocol, or null if there is none.
fn send(jev: &Sandbox, name: &str, mut event: Value) -> Value {
    event["hook_event_name"] = json!(name);
    event["session_id"] = json!("run-1");
    event["transcript_path"] = json!(jev.path("../transcript.jsonl"));
    if event["cwd"].is_null() {
        event["cwd"] = json!(jev.path(""));
    }
    let output = jev.pipe(event.to_string(), &["guard", "--hook"]).exits(0);
    if output.stdout.is_empty() {
        Value::Null
    } else {
        output.json()
    }
}

fn prompt(jev: &Sandbox, text: &str) -> Value {
    send(jev, "UserPromptSubmit", json!({ "prompt": text }))
}

fn bash(command: &str) -> Value {
    json!({"tool_name": "Bash", "tool_input": {"command": command}})
}

fn before(jev: &Sandbox, command: &str) -> Value {
    send(jev, "PreToolUse", bash(command))
}

fn ran(jev: &Sandbox, command: &str, stdout: &str) -> Value {
    let mut event = bash(command);
    event["tool_response"] =
        json!({"stdout": stdout, "stderr": "", "interrupted": false, "isImage": false});
    send(jev, "PostToolUse", event)
}

fn failed(jev: &Sandbox, command: &str, error: &str) -> Value {
    let mut event = bash(command);
    event["error"] = json!(format!("Exit code 1\n{error}"));
    send(jev, "PostToolUseFailure", event)
}

fn edit(jev: &Sandbox, path: &str, old: &str, new: &str) -> Value {
    let input = json!({"file_path": jev.path(path), "old_string": old, "new_string": new});
    json!({"tool_name": "Edit", "tool_input": input, "tool_response": {}})
}

fn edited(jev: &Sandbox, path: &str, new: &str) -> Value {
    send(jev, "PostToolUse", edit(jev, path, "old", new))
}

fn stop(jev: &Sandbox, message: &str) -> Value {
    send(
        jev,
        "Stop",
        json!({"last_assistant_message": message, "stop_hook_active": false}),
    )
}

fn decision(reply: &Value) -> &Value {
    &reply["hookSpecificOutput"]["permissionDecision"]
}

/// What the agent is told.
fn context(reply: &Value) -> &str {
    reply["hookSpecificOutput"]["additionalContext"]
        .as_str()
        .unwrap_or_default()
}

/// What the person is told.
fn note(reply: &Value) -> &str {
    reply["systemMessage"].as_str().unwrap_or_default()
}

fn json_lines(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn said(role: &str, content: Value) -> Value {
    json!({"type": role, "message": {"role": role, "content": content}})
}

/// The two lines of a finished call in Claude Code's transcript.
fn called(name: &str, input: Value, output: &str, is_error: bool) -> [Value; 2] {
    let call = json!([{"type": "tool_use", "id": "call", "name": name, "input": input}]);
    let result = json!([{"type": "tool_result", "tool_use_id": "call", "content": output, "is_error": is_error}]);
    [said("assistant", call), said("user", result)]
}

/// A build's output: two thousand lines of one shape, with two errors among them.
fn long_build() -> String {
    let line = |number| match number {
        700 | 1400 => format!("error: unit {number} is broken\n"),
        _ => format!("compiling unit {number} of 2000\n"),
    };
    (1..=2000).map(line).collect()
}

/// Lines of which no two have one shape.
fn varied_lines(count: usize) -> Vec<String> {
    let letters = |number: usize| -> String {
        let digits = format!("{number:04}");
        digits
            .bytes()
            .map(|digit| char::from(digit - b'0' + b'g'))
            .collect()
    };
    (0..count)
        .map(|number| format!("linked the module {}", letters(number)))
        .collect()
}
