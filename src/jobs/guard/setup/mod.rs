//! Adds jev to an agent's settings, and removes it. Nothing here writes a file.
//!
//! Each function takes a file's text and returns its new text. `None` means no file.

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
/// The placeholder for the command in an extension's source.
const EXTENSION_COMMAND: &str = r#"["jev"]"#;
/// The only field of the test event that `status` sends to a hook, and of the reply.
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
    /// Tests whether the user has trusted a hook, for an agent that requires it.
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

/// Whether a file has jev's hooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Installed {
    No,
    /// Some events or tools do not reach jev, or the extension is edited or outdated.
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
    /// Adds jev's hooks. `program` starts jev. With `is_shared`, the file's other users may not have jev.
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
                // On Windows, Codex runs hooks in PowerShell, which reads a quoted program as a string.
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

/// Parses JSON settings. Any other text, such as an extension, gives null.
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
    Err(Error::input("it has been edited since jev installed it")
        .hint("move it away if you no longer want your changes"))
}

/// Quotes a word for the shell, if needed.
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

/// Gives each event a handler. One that the user wrote is kept, and its flags are copied to the new ones.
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

/// Whether a group covers every tool of `matcher` with a jev that exists.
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

/// Adds jev's MCP server unless the name is taken, or removes it if `program` is `None`.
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
