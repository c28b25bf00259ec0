//! pi. It has no hooks, so `pi.ts` is installed as an extension that pipes its events to jev, much as they are.

use super::Agent;
use super::fields::{self, items, known_or_harmless, required, signed, text};
use crate::base::error::Result;
use crate::base::settings::environment;
use crate::jobs::guard::rules::Shell;
use crate::jobs::guard::setup::{Hooks, Places, Scope, Setup};
use crate::jobs::guard::{
    Advice, Edit, Ending, Entry, Event, Hold, Moment, Tool, ToolResult, Transcript,
};
use serde_json::{Value, json};

pub const AGENT: Agent = Agent {
    setup: Setup {
        agent: "pi",
        places,
        hooks: Hooks::Extension(include_str!("pi.ts")),
        flags: &["--agent", "pi"],
        to_activate: "start pi again, or type /reload; a project's extension loads once you trust the project",
        is_trusted: None,
    },
    claims: |raw| raw["agent"] == "pi",
    read_event,
    read_line,
    write_reply,
};

fn places(scope: &Scope) -> Places {
    let folder = match scope {
        Scope::Project(root) => root.join(".pi"),
        Scope::User(home) => environment::pi_folder().unwrap_or(home.join(".pi/agent")),
    };
    Places {
        hooks: folder.join("extensions/jev-guard.ts"),
        mcp: folder.join("mcp.json"),
    }
}

fn read_event(raw: &Value) -> Result<Event> {
    let tool = || read_tool(&required(raw, "toolName")?, &raw["input"]);
    let moment = match required(raw, "type")?.as_str() {
        "before_agent_start" => text(raw, "prompt").map_or(Moment::Notice, Moment::Prompt),
        "tool_call" => Moment::BeforeTool(known_or_harmless(tool()?, &raw["input"])?),
        "tool_result" => Moment::AfterTool(tool()?, read_result(raw)),
        "agent_before_settle" => Moment::Stop {
            message: None,
            is_exempt: false,
        },
        other => return Err(fields::unknown_event(other)),
    };
    let said = items(&raw["messages"]).iter().flat_map(read_message);
    Ok(Event {
        run: Some(text(raw, "session").unwrap_or_default()),
        agent: None,
        model: text(raw, "model"),
        // A script's calls count as a subagent's, since replies to them do not reach the model.
        subagent: text(raw, "parentToolCallId"),
        cwd: text(raw, "cwd").map(Into::into),
        project: None,
        transcript: Transcript::Given(said.collect()),
        moment,
    })
}

fn read_tool(name: &str, input: &Value) -> Result<Tool> {
    let command = |shell| Ok(Tool::command(name, &required(input, "command")?, shell));
    let edit = |holder: &Value, after_key| {
        Ok(Edit {
            path: required(input, "path")?,
            before: text(holder, "oldText"),
            after: required(holder, after_key)?,
            is_everywhere: false,
        })
    };
    let edits: Result<Vec<Edit>> = match name {
        "bash" => return command(Shell::Bash),
        "powershell" => return command(Shell::PowerShell),
        "write" => edit(input, "content").map(|edit| vec![edit]),
        "edit" if input["edits"].is_array() => items(&input["edits"])
            .iter()
            .map(|one| edit(one, "newText"))
            .collect(),
        "edit" => edit(input, "newText").map(|edit| vec![edit]),
        _ => return Ok(fields::tool(name, input, None)),
    };
    Ok(fields::tool(name, input, Some(edits?)))
}

fn read_result(holder: &Value) -> ToolResult {
    ToolResult {
        output: fields::texts(&holder["content"]).join("\n"),
        aside: String::new(),
        ending: Ending::failed_if(holder["isError"] == true),
        // If set, pi saved the whole output to a file, and the event has only its end.
        is_fixed: holder["details"]["fullOutputPath"].is_string(),
        replaced: text(holder, "replaced"),
    }
}

/// The `Reply` of `pi.ts`.
fn write_reply(_: &Value, advice: &Advice) -> Value {
    let mut reply = json!({
        "context": signed(&advice.for_agent, "\n"),
        "note": signed(&advice.for_person, "; "),
        "output": advice.output,
        "sendBack": signed(advice.send_back.as_slice(), ""),
    });
    match &advice.hold {
        Some(Hold::Deny(reason)) => reply["deny"] = reason.as_str().into(),
        Some(Hold::Ask(reason)) => reply["ask"] = reason.as_str().into(),
        None => {}
    }
    reply
}

fn read_line(line: &Value) -> Vec<Entry> {
    match line["type"].as_str() {
        Some("session") => Vec::from_iter(text(line, "cwd").map(|cwd| Entry::Folder(cwd.into()))),
        Some("message") => read_message(&line["message"]),
        _ => Vec::new(),
    }
}

fn read_message(message: &Value) -> Vec<Entry> {
    let content = &message["content"];
    let call = |block: &Value| {
        let input = &block["arguments"];
        let tool = required(block, "name").and_then(|name| read_tool(&name, input));
        fields::recorded_call(text(block, "id"), tool, input)
    };
    let said = || fields::message(content, |_| true);
    match message["role"].as_str() {
        Some("user") => Vec::from_iter(said().map(Entry::Person)),
        Some("assistant") => {
            let blocks = items(content).iter();
            let calls = blocks
                .filter(|block| block["type"] == "toolCall")
                .flat_map(call);
            said().map(Entry::Agent).into_iter().chain(calls).collect()
        }
        Some("toolResult") => vec![Entry::Result {
            id: text(message, "toolCallId").unwrap_or_default(),
            result: read_result(message),
        }],
        _ => Vec::new(),
    }
}
