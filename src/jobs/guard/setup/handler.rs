//! One entry of an agent's hook settings that runs `jev guard --hook`, whether jev or the person wrote it.

use crate::jobs::guard::GuardMode;
use serde_json::Value;
use std::path::Path;

const QUOTES: [char; 2] = ['\'', '"'];

/// Appended to the command in a shared file, since agents do not report a hook that cannot start.
pub const IF_MISSING: &str = r#" || echo '{"systemMessage": "jev guard is not running: this project expects jev on your PATH"}'"#;

/// One of jev's handlers, and its place in a settings file.
pub struct Handler<'a> {
    pub event: &'a str,
    pub group: usize,
    pub position: usize,
    pub matcher: Option<&'a str>,
    pub entry: &'a Value,
}

impl<'a> Handler<'a> {
    pub fn all_in(settings: &'a Value) -> Vec<Self> {
        let mut found = Vec::new();
        for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
            for (group, holder) in groups.as_array().into_iter().flatten().enumerate() {
                let entries = super::handlers(holder).iter().enumerate();
                let own = entries.filter(|(_, entry)| HookCommand::of(entry).is_some());
                found.extend(own.map(|(position, entry)| Self {
                    event,
                    group,
                    position,
                    matcher: holder["matcher"].as_str(),
                    entry,
                }));
            }
        }
        found
    }

    /// The line that runs on this system.
    pub fn command(&self) -> &'a str {
        let on_windows = self.entry["commandWindows"]
            .as_str()
            .filter(|_| cfg!(windows));
        on_windows
            .or(self.entry["command"].as_str())
            .unwrap_or_default()
    }

    /// The command without the [`IF_MISSING`] fallback.
    pub fn bare_command(&self) -> &'a str {
        self.command().trim_end_matches(IF_MISSING)
    }
}

/// A handler's command, split at the word `guard`.
#[derive(Clone, Copy)]
pub struct HookCommand<'a> {
    /// With any variables or wrapper before it.
    program: &'a str,
    flags: &'a str,
}

impl<'a> HookCommand<'a> {
    /// `None` unless the handler runs the hook and nothing else.
    pub fn of(handler: &'a Value) -> Option<Self> {
        let command = handler["command"].as_str()?;
        let (program, flags) = command.split_once(" guard ")?;
        // A download may have kept a name such as `jev-linux`.
        let name = program.rsplit(['/', '\\', ' ']).next()?;
        let is_jev = name.trim_start_matches(QUOTES).starts_with("jev");
        // A line that also runs something else is the person's own work.
        let is_alone = !command
            .trim_end_matches(IF_MISSING)
            .contains([';', '|', '&', '\n']);
        let is_hook = flags.split(' ').any(|flag| flag == "--hook");
        (is_jev && is_alone && is_hook).then_some(Self { program, flags })
    }

    /// Whether the program is an absolute path that no longer exists.
    pub fn is_gone(self) -> bool {
        let is_one_word = self.program.starts_with(QUOTES) || !self.program.contains(' ');
        let path = Path::new(self.program.trim_matches(QUOTES));
        is_one_word && path.is_absolute() && !path.exists()
    }

    /// The command, using `program` if its own no longer exists.
    pub fn working(self, program: &str) -> String {
        let program = if self.is_gone() {
            program
        } else {
            self.program
        };
        format!("{program} guard {}", self.flags)
    }

    /// The mode that it sets, by the flag or else by the variable.
    pub fn mode(self) -> Option<GuardMode> {
        let mode =
            value_after(self.flags, "--mode").or(value_after(self.program, "JEV_GUARD_MODE"))?;
        GuardMode::parse(mode).ok()
    }
}

fn value_after<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let words = text.split([' ', '=']).filter(|word| !word.is_empty());
    let value = words.skip_while(|word| *word != name).nth(1)?;
    Some(value.trim_matches(QUOTES))
}
