//! One entry of an agent's hook settings that runs `jev guard --hook`, whether jev or the person wrote it.

use crate::jobs::guard::GuardMode;
use serde_json::Value;
use std::path::Path;

const QUOTES: [char; 2] = ['\'', '"'];

/// The command of such an entry, around the word `guard`.
#[derive(Clone, Copy)]
pub struct HookCommand<'a> {
    /// With any variables or wrapper before it.
    program: &'a str,
    flags: &'a str,
}

impl<'a> HookCommand<'a> {
    /// Nothing unless the handler runs the hook, and only that.
    pub fn of(handler: &'a Value) -> Option<Self> {
        let command = handler["command"].as_str()?;
        let (program, flags) = command.split_once(" guard ")?;
        // A download may have kept a name such as `jev-linux`.
        let name = program.rsplit(['/', '\\', ' ']).next()?;
        let is_jev = name.trim_start_matches(QUOTES).starts_with("jev");
        // A line that also runs something else is the person's own work.
        let is_alone = !command.contains([';', '|', '&', '\n']);
        let is_hook = flags.split(' ').any(|flag| flag == "--hook");
        (is_jev && is_alone && is_hook).then_some(Self { program, flags })
    }

    /// Whether it names a jev by a path at which there is none now.
    pub fn is_gone(self) -> bool {
        let is_one_word = self.program.starts_with(QUOTES) || !self.program.contains(' ');
        let path = Path::new(self.program.trim_matches(QUOTES));
        is_one_word && path.is_absolute() && !path.exists()
    }

    /// The command as it is, or with `program` in place of a jev that is gone.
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
