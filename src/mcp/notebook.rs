//! The tools of `--notebook`, which do what `jev guard task`, `issue` and `save` do.

use super::Sandbox;
use super::catalogue::{closed, count, object, switch, text};
use super::tools::{Tool, parsed};
use crate::base::error::{Error, Result};
use crate::engine::Context;
use crate::jobs::guard::notebook::author::Author;
use crate::jobs::guard::notebook::command::{Closing, OpenNotebook};
use crate::jobs::guard::notebook::items::Kind;
use serde::Deserialize;
use serde_json::{Value, json};

pub(super) fn tools() -> Vec<Value> {
    let tool = |name: &str, description: &str, required: &[&str], parameters: Value| {
        // Unless both of the last hints are false, a headless Codex cancels a call that writes.
        let annotations = json!({
            "readOnlyHint": name.ends_with("list"),
            "destructiveHint": false,
            "openWorldHint": false,
        });
        json!({
            "name": name,
            "description": description,
            "inputSchema": closed(object(required, parameters)),
            "annotations": annotations,
        })
    };
    let words = json!({"text": text("What it is, in a line or two.")});
    let all = json!({"all": switch("Those that are done too.")});
    let closing = json!({
        "id": count("Its number."),
        "evidence": text("What you did, and what showed that it works."),
    });
    vec![
        tool(
            "task_add",
            "Takes on a task in this project. It outlasts this run, and you are reminded if you leave it open.",
            &["text"],
            words.clone(),
        ),
        tool(
            "task_list",
            "Lists the project's open tasks.",
            &[],
            all.clone(),
        ),
        tool(
            "task_done",
            "Closes a task. If `closed` is false, the evidence did not show that it is done.",
            &["id", "evidence"],
            closing.clone(),
        ),
        tool(
            "issue_add",
            "Notes a problem that you have seen and will not mend now, for a later run.",
            &["text"],
            words,
        ),
        tool("issue_list", "Lists the project's open issues.", &[], all),
        tool("issue_done", "Closes an issue.", &["id"], closing),
        tool(
            "save_version",
            "Keeps a copy of a file before a risky change. `jev guard restore` brings it back.",
            &["path"],
            json!({"path": text("A file of the project.")}),
        ),
    ]
}

pub(super) fn named(name: &str) -> Option<Tool> {
    Some(match name {
        "task_add" => |_, _, arguments| add(Kind::Task, arguments),
        "issue_add" => |_, _, arguments| add(Kind::Issue, arguments),
        "task_list" => |_, _, arguments| list(Kind::Task, arguments),
        "issue_list" => |_, _, arguments| list(Kind::Issue, arguments),
        "task_done" => |_, context, arguments| close(&context, Kind::Task, arguments),
        "issue_done" => |_, context, arguments| close(&context, Kind::Issue, arguments),
        "save_version" => save,
        _ => return None,
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    text: Option<String>,
    all: Option<bool>,
    id: Option<i64>,
    evidence: Option<String>,
    path: Option<String>,
}

fn open(arguments: &str) -> Result<(OpenNotebook, Arguments)> {
    Ok((
        OpenNotebook::open(Author::of_tool_call())?,
        parsed(arguments)?,
    ))
}

fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| {
        Error::input(format!("`{name}` is missing")).hint("follow the tool's input schema")
    })
}

fn add(kind: Kind, arguments: &str) -> Result<String> {
    let (opened, Arguments { text, .. }) = open(arguments)?;
    Ok(json!({"id": opened.add(kind, &required(text, "text")?)?}).to_string())
}

fn list(kind: Kind, arguments: &str) -> Result<String> {
    let (opened, Arguments { all, .. }) = open(arguments)?;
    Ok(
        json!({ format!("{}s", kind.name()): opened.notebook.items(kind, all == Some(true))? })
            .to_string(),
    )
}

fn close(context: &Context, kind: Kind, arguments: &str) -> Result<String> {
    let (opened, Arguments { id, evidence, .. }) = open(arguments)?;
    let reply = match opened.close(context, kind, required(id, "id")?, evidence.as_deref())? {
        Closing::Closed => json!({"closed": true}),
        Closing::NotShown(probability) => json!({"closed": false, "probability": probability}),
    };
    Ok(reply.to_string())
}

fn save(sandbox: &Sandbox, _: Context, arguments: &str) -> Result<String> {
    let (opened, Arguments { path, .. }) = open(arguments)?;
    let path = required(path, "path")?;
    sandbox.admit_file(path.as_ref())?;
    Ok(json!({"version": opened.save(&path)?}).to_string())
}
