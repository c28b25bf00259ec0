//! Puts jev into an agent's settings, and takes it out again. Everything here is text in and text out.
//!
//! Each function takes a file's text, or nothing if there is no file, and gives the same for what should be there.

mod member;

use super::memory::digest;
use crate::error::{Error, Result};
use serde_json::{Value, json};
use std::path::PathBuf;
use toml_edit::DocumentMut;

/// Long enough for a few requests of five seconds.
const TIMEOUT_SECONDS: u32 = 30;
const EXTENSION_HEADING: &str =
    "// Written by `jev guard install`, version 1. Checksum of the rest: ";
/// What an extension's source has where the command belongs.
const EXTENSION_COMMAND: &str = r#"["jev"]"#;
const SERVER: &str = "jev";
const SERVER_ARGUMENTS: [&str; 3] = ["mcp", "--max-requests", "500"];

/// How one agent is set up.
pub struct Setup {
    pub agent: &'static str,
    pub places: fn(&Scope) -> Places,
    pub hooks: Hooks,
    /// What follows `jev guard --hook`.
    pub flags: &'static [&'static str],
    /// What the person must do before the hooks take effect.
    pub to_activate: &'static str,
}

pub enum Hooks {
    /// Entries in a JSON file: each event, with the tools that it is limited to.
    Settings(&'static [(&'static str, Option<&'static str>)]),
    /// A file of jev's own, with this source.
    Extension(&'static str),
}

/// Whose settings are meant: those under this home folder, or under this project's root.
pub enum Scope {
    User(PathBuf),
    Project(PathBuf),
}

pub struct Places {
    pub hooks: PathBuf,
    /// TOML if its name says so, and otherwise JSON.
    pub mcp: PathBuf,
}

/// How much of jev a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Installed {
    No,
    /// Some events or tools do not reach jev, or the extension is not the present one.
    Partly,
    Yes,
}

impl Setup {
    /// `program` is how the agent is to start jev.
    pub fn install(&self, text: Option<&str>, program: &str) -> Result<Option<String>> {
        let words = [&[program, "guard", "--hook"], self.flags].concat();
        match self.hooks {
            Hooks::Extension(source) => {
                text.map_or(Ok(()), refuse_if_edited)?;
                let body = source.replacen(EXTENSION_COMMAND, &json!(words).to_string(), 1);
                let body = body.replace("\r\n", "\n");
                Ok(Some(format!(
                    "{EXTENSION_HEADING}{}\n{body}",
                    digest(&body)
                )))
            }
            Hooks::Settings(events) => member::change(text, "hooks", |hooks| {
                let quoted: Vec<_> = words.iter().map(|word| shell_word(word)).collect();
                add_handlers(hooks, events, &quoted.join(" "))
            }),
        }
    }

    pub fn uninstall(&self, text: Option<&str>) -> Result<Option<String>> {
        match self.hooks {
            Hooks::Extension(_) => text.map_or(Ok(()), refuse_if_edited).map(|()| None),
            Hooks::Settings(_) => member::change(text, "hooks", |hooks| {
                hooks.retain(|_, groups| !remove_handlers(groups));
                Ok(())
            }),
        }
    }

    pub fn installed(&self, text: Option<&str>, program: &str) -> Result<Installed> {
        if matches!(self.hooks, Hooks::Extension(_))
            && text.is_some_and(|text| refuse_if_edited(text).is_err())
        {
            return Ok(Installed::Partly);
        }
        Ok(if self.uninstall(text)?.as_deref() == text {
            Installed::No
        } else if self.install(text, program)?.as_deref() == text {
            Installed::Yes
        } else {
            Installed::Partly
        })
    }
}

fn refuse_if_edited(extension: &str) -> Result<()> {
    // git may have changed the line ends.
    let extension = extension.replace("\r\n", "\n");
    let (heading, body) = extension.split_once('\n').unwrap_or_default();
    if heading.strip_prefix(EXTENSION_HEADING) == Some(&digest(body)) {
        return Ok(());
    }
    Err(Error::input("it is not as jev wrote it")
        .hint("move it away if you no longer want your changes"))
}

fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-:".contains(c);
    if word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// The program and the flags of a handler that only runs `jev guard --hook`.
fn own_command(handler: &Value) -> Option<(&str, &str)> {
    let command = handler["command"].as_str()?;
    let (program, flags) = command.split_once(" guard ")?;
    // A download may have kept a name such as `jev-linux`.
    let name = program.rsplit(['/', '\\', ' ']).next()?;
    let is_jev = name.trim_start_matches(['\'', '"']).starts_with("jev");
    // A line that also runs something else is the person's own work.
    let is_alone = !command.contains([';', '|', '&', '\n']);
    let is_hook = flags.split(' ').any(|flag| flag == "--hook");
    (is_jev && is_alone && is_hook).then_some((program, flags))
}

fn handlers(group: &Value) -> &[Value] {
    group["hooks"].as_array().map_or(&[], Vec::as_slice)
}

fn add_handlers(
    hooks: &mut member::Object,
    events: &[(&str, Option<&str>)],
    command: &str,
) -> Result<()> {
    let command = kept_command(hooks).unwrap_or(command.to_owned());
    for (event, matcher) in events {
        let groups = hooks.entry(*event).or_insert(json!([]));
        let Some(list) = groups.as_array() else {
            return Err(Error::input(format!("`hooks.{event}` is not a list")).hint("mend it"));
        };
        let is_in_place = |group: &Value| {
            let reaches = group["matcher"]
                .as_str()
                .filter(|tools| !matches!(*tools, "" | "*"));
            let covers = |tools: &str| {
                let wanted = matcher.unwrap_or("*").split('|');
                wanted
                    .into_iter()
                    .all(|tool| tools.split('|').any(|own| own == tool))
            };
            let is_live = |handler: &Value| {
                own_command(handler).is_some_and(|(program, _)| !is_gone(program))
            };
            reaches.is_none_or(covers) && handlers(group).iter().any(is_live)
        };
        if list.iter().any(is_in_place) {
            continue;
        }
        remove_handlers(groups);
        let mut group = json!({});
        if let Some(matcher) = matcher {
            group["matcher"] = json!(matcher);
        }
        group["hooks"] =
            json!([{"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}]);
        if let Some(list) = groups.as_array_mut() {
            list.push(group);
        }
    }
    Ok(())
}

/// The command of a handler that is there already, since the person may have given it flags.
fn kept_command(hooks: &member::Object) -> Option<String> {
    let groups = hooks.values().filter_map(Value::as_array).flatten();
    let mut commands = groups.flat_map(handlers).filter_map(own_command);
    let (program, flags) = commands.find(|(program, _)| !is_gone(program))?;
    Some(format!("{program} guard {flags}"))
}

/// Whether a handler names a jev by a path at which there is none now.
fn is_gone(program: &str) -> bool {
    let path = std::path::Path::new(program.trim_matches(['\'', '"']));
    path.is_absolute() && !path.exists()
}

/// Takes jev's handlers out of an event's groups, and says whether that has emptied the event.
fn remove_handlers(groups: &mut Value) -> bool {
    let Some(groups) = groups.as_array_mut().filter(|groups| !groups.is_empty()) else {
        return false;
    };
    groups.retain_mut(
        |group| match group.get_mut("hooks").and_then(Value::as_array_mut) {
            Some(handlers) if !handlers.is_empty() => {
                handlers.retain(|handler| own_command(handler).is_none());
                !handlers.is_empty()
            }
            _ => true,
        },
    );
    groups.is_empty()
}

/// Adds the MCP server that `program` starts, unless one has its name already; or with no `program` removes it.
pub fn with_server(
    text: Option<&str>,
    is_toml: bool,
    program: Option<&str>,
) -> Result<Option<String>> {
    if is_toml {
        return with_server_in_toml(text, program);
    }
    member::change(text, "mcpServers", |servers| {
        if let Some(program) = program {
            let server = json!({"command": program, "args": SERVER_ARGUMENTS});
            servers.entry(SERVER).or_insert(server);
        } else {
            servers.shift_remove(SERVER);
        }
        Ok(())
    })
}

fn with_server_in_toml(text: Option<&str>, program: Option<&str>) -> Result<Option<String>> {
    let invalid = |problem: &str| Error::input(problem).hint("mend it");
    let parsed = text.unwrap_or_default().parse::<DocumentMut>();
    let mut document = parsed.map_err(|_| invalid("it is not valid TOML"))?;
    let mut new_table = toml_edit::Table::new();
    new_table.set_implicit(true);
    let servers = document.entry("mcp_servers").or_insert(new_table.into());
    let servers = servers.as_table_like_mut();
    let servers = servers.ok_or_else(|| invalid("`mcp_servers` is not a table"))?;
    match (program, servers.contains_key(SERVER)) {
        (Some(_), true) | (None, false) => return Ok(text.map(str::to_owned)),
        (Some(program), false) => {
            let mut server = toml_edit::Table::new();
            server["command"] = toml_edit::value(program);
            server["args"] = toml_edit::value(toml_edit::Array::from_iter(SERVER_ARGUMENTS));
            servers.insert(SERVER, server.into());
        }
        (None, true) => _ = servers.remove(SERVER),
    }
    let changed = document.to_string();
    Ok(if changed.trim().is_empty() {
        None
    } else {
        Some(changed)
    })
}
