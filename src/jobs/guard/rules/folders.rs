//! Environment variables that name a standard folder.

use super::value::Value;

/// Each variable with its usual path. All that matters is that it is outside the project.
#[rustfmt::skip]
const STANDARD: &[(&str, &str)] = &[
    ("USERPROFILE", "~"), ("HOMEPATH", "~"), ("APPDATA", "~/AppData/Roaming"), ("LOCALAPPDATA", "~/AppData/Local"),
    ("ONEDRIVE", "~/OneDrive"), ("XDG_CONFIG_HOME", "~/.config"), ("XDG_DATA_HOME", "~/.local/share"),
    ("XDG_STATE_HOME", "~/.local/state"), ("XDG_CACHE_HOME", "~/.cache"), ("XDG_DOCUMENTS_DIR", "~/Documents"),
    ("XDG_RUNTIME_DIR", "/run/user"), ("CARGO_HOME", "~/.cargo"), ("RUSTUP_HOME", "~/.rustup"), ("GOPATH", "~/go"),
    ("GOROOT", "/usr/local/go"), ("NVM_DIR", "~/.nvm"), ("PYENV_ROOT", "~/.pyenv"), ("GNUPGHOME", "~/.gnupg"),
    ("JAVA_HOME", "/usr/lib/jvm"), ("CODEX_HOME", "~/.codex"), ("CLAUDE_CONFIG_DIR", "~/.claude"),
    ("JEV_HOME", "~/.config/jev"), ("PROGRAMFILES", "/c/Program Files"), ("PROGRAMDATA", "/c/ProgramData"),
    ("SYSTEMROOT", "/c/Windows"), ("WINDIR", "/c/Windows"), ("SYSTEMDRIVE", "/c"),
];

pub fn is_standard(variable: &str) -> bool {
    standard(variable, "").is_some()
}

pub fn standard(variable: &str, home: &str) -> Option<Value> {
    let (_, place) = STANDARD
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(variable))?;
    Some(place.replacen('~', home, 1).into())
}
