//! Puts jev into an agent's settings, and takes it out again. Everything here is text in and text out.
//!
//! Each function takes a file's text, or nothing if there is no file, and gives the same for what should be there.

mod handler;
mod member;

use super::GuardMode;
use super::memory::digest;
use crate::base::error::{Error, Result};
use crate::base::settings::environment;
pub use handler::Handler;
use handler::{HookCommand, IF_MISSING};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// Long enough for a few requests of five seconds.
const TIMEOUT_SECONDS: u32 = 30;
const EXTENSION_HEADING: &str =
    "// Written by `jev guard install`, version 1. Checksum of the rest: ";
/// What an extension's source has where the command belongs.
const EXTENSION_COMMAND: &str = r#"["jev"]"#;
/// The only field of the event by which `status` tries a hook, and of the reply.
pub const PROBE: &str = "jev_probe";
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
    /// For an agent that runs only the hooks that the person has trusted: whether this one, of this file, is.
    pub is_trusted: Option<fn(&Path, &Handler) -> bool>,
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

/// What a settings file says that outranks the person's config.
#[derive(Default)]
pub struct Overrides {
    /// The mode that each of jev's handlers sets, if it sets one.
    pub modes: Vec<Option<GuardMode>>,
    /// `disableAllHooks` is on.
    pub disables_hooks: bool,
}

impl Overrides {
    pub fn of(text: Option<&str>) -> Self {
        let settings = settings_in(text.unwrap_or_default());
        let events = settings["hooks"].as_object().into_iter().flatten();
        let handlers = events.flat_map(|(_, groups)| own_handlers(groups));
        Self {
            modes: handlers.map(|(_, command)| command.mode()).collect(),
            disables_hooks: settings["disableAllHooks"] == true,
        }
    }
}

impl Setup {
    /// `program` is how the agent is to start jev. A file that `is_shared` reaches people who may not have it.
    pub fn install(
        &self,
        text: Option<&str>,
        program: &str,
        is_shared: bool,
    ) -> Result<Option<String>> {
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
                let command = quoted.join(" ");
                let mut usual =
                    json!({"type": "command", "command": command, "timeout": TIMEOUT_SECONDS});
                if is_shared {
                    usual["command"] = json!(command + IF_MISSING);
                }
                // Codex runs hooks through PowerShell there, which takes a quoted program for a string.
                if self.is_trusted.is_some() && (is_shared || quoted[0] != program) {
                    usual["commandWindows"] = json!(format!(
                        "& '{}' {}",
                        program.replace('\'', "''"),
                        words[1..].join(" ")
                    ));
                }
                add_handlers(hooks, events, &shell_word(program), &usual)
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
        } else if self.install(text, program, false)?.as_deref() == text {
            Installed::Yes
        } else {
            Installed::Partly
        })
    }
}

/// The program and arguments that an extension starts.
pub fn extension_command(text: &str) -> Option<Vec<String>> {
    let list = text
        .lines()
        .find_map(|line| line.strip_prefix("const COMMAND = "))?;
    serde_json::from_str(list.trim_end().trim_end_matches(';')).ok()
}

/// A file that is not JSON, such as an extension, has no settings.
pub fn settings_in(text: &str) -> Value {
    serde_json::from_str(text.trim_start_matches('\u{FEFF}')).unwrap_or_default()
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

/// A word as a shell must be given it.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-:".contains(c);
    if word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn handlers(group: &Value) -> &[Value] {
    group["hooks"].as_array().map_or(&[], Vec::as_slice)
}

/// The handlers among an event's groups that run jev's hook.
fn own_handlers(groups: &Value) -> impl Iterator<Item = (&Value, HookCommand<'_>)> {
    let all = groups.as_array().into_iter().flatten().flat_map(handlers);
    all.filter_map(|handler| Some((handler, HookCommand::of(handler)?)))
}

/// Gives each event a handler. One that the person wrote is kept, and lends its flags to the events that have none.
fn add_handlers(
    hooks: &mut member::Object,
    events: &[(&str, Option<&str>)],
    program: &str,
    usual: &Value,
) -> Result<()> {
    let present = hooks.values().flat_map(own_handlers);
    let commands = present.map(|(_, command)| command);
    let mut usual = usual.clone();
    if let Some(command) = commands
        .min_by_key(|command| command.is_gone())
        .map(|command| command.working(program))
        && usual["command"] != command
    {
        usual = json!({"type": "command", "command": command, "timeout": TIMEOUT_SECONDS});
    }
    for (event, matcher) in events {
        let groups = hooks.entry(*event).or_insert(json!([]));
        let Some(list) = groups.as_array() else {
            return Err(Error::input(format!("`hooks.{event}` is not a list")).hint("mend it"));
        };
        if list.iter().any(|group| is_in_place(group, *matcher)) {
            continue;
        }
        let mut handler = usual.clone();
        if let Some((own, command)) = own_handlers(groups).next() {
            handler = own.clone();
            handler["command"] = json!(command.working(program));
        }
        remove_handlers(groups);
        let mut group = json!({});
        if let Some(matcher) = matcher {
            group["matcher"] = json!(matcher);
        }
        group["hooks"] = json!([handler]);
        if let Some(list) = groups.as_array_mut() {
            list.push(group);
        }
    }
    Ok(())
}

/// Whether a group takes every tool of `matcher` to a jev that is there.
fn is_in_place(group: &Value, matcher: Option<&str>) -> bool {
    let tools = group["matcher"].as_str().unwrap_or_default();
    let is_named = |tool: &str| tools.split('|').any(|own| own == tool);
    let covers = matches!(tools, "" | "*") || matcher.unwrap_or("*").split('|').all(is_named);
    let mut commands = handlers(group).iter().filter_map(HookCommand::of);
    covers && commands.any(|command| !command.is_gone())
}

/// Takes jev's handlers out of an event's groups, and says whether that has emptied the event.
fn remove_handlers(groups: &mut Value) -> bool {
    let Some(groups) = groups.as_array_mut().filter(|groups| !groups.is_empty()) else {
        return false;
    };
    groups.retain_mut(
        |group| match group.get_mut("hooks").and_then(Value::as_array_mut) {
            Some(handlers) if !handlers.is_empty() => {
                handlers.retain(|handler| HookCommand::of(handler).is_none());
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
            // Codex gives a server only the variables that its entry names.
            server["env_vars"] =
                toml_edit::value(toml_edit::Array::from_iter(environment::for_a_server()));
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
