//! The only reader of environment variables.

use crate::base::error::{Error, Result};
use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};

/// The trimmed value, or `None` if blank.
pub(super) fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?;
    let value = value.to_string_lossy().trim().to_owned();
    if value.is_empty() { None } else { Some(value) }
}

pub(super) fn switch(name: &str) -> Result<Option<bool>> {
    match variable(name).map(|value| value.to_lowercase()).as_deref() {
        None => Ok(None),
        Some("1" | "true" | "on" | "yes") => Ok(Some(true)),
        Some("0" | "false" | "off" | "no") => Ok(Some(false)),
        Some(_) => {
            Err(Error::usage(format!("{name} is neither on nor off")).hint("set it to 1 or 0"))
        }
    }
}

fn path(name: &str) -> Option<PathBuf> {
    variable(name)
        .and(std::env::var_os(name))
        .map(PathBuf::from)
}

/// The person's home folder.
pub fn home() -> Option<PathBuf> {
    etcetera::home_dir().ok()
}

pub fn colour_allowed() -> bool {
    variable("NO_COLOR").is_none() && variable("TERM").as_deref() != Some("dumb")
}

/// The width that the person has set for tables.
pub fn columns() -> Option<u16> {
    variable("COLUMNS")?.parse().ok()
}

/// The project folder that Claude Code gives its hooks.
pub fn hook_project() -> Option<PathBuf> {
    path("CLAUDE_PROJECT_DIR")
}

/// The coding agent that is running this command, and its session's id.
pub fn calling_agent() -> Option<(&'static str, String)> {
    let sessions = [
        ("codex", "CODEX_THREAD_ID"),
        ("pi", "PI_SESSION_ID"),
        ("claude-code", "CLAUDE_CODE_SESSION_ID"),
    ];
    sessions
        .into_iter()
        .find_map(|(agent, name)| Some((agent, variable(name)?)))
}

/// Where Claude Code keeps the person's settings, if not in `~/.claude`.
pub fn claude_folder() -> Option<PathBuf> {
    path("CLAUDE_CONFIG_DIR")
}

/// Codex's settings folder, if not `~/.codex`.
pub fn codex_folder() -> Option<PathBuf> {
    path("CODEX_HOME")
}

/// pi's settings folder, if not `~/.pi/agent`.
pub fn pi_folder() -> Option<PathBuf> {
    path("PI_CODING_AGENT_DIR")
}

/// The folders in which the shell looks for a program.
pub fn program_folders() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect()
}

/// The folders for temporary files, starting with the person's own.
pub fn temporary_folders() -> Vec<PathBuf> {
    let mut folders = vec![std::env::temp_dir()];
    // If the root counted, every file would be temporary.
    folders.retain(|own| own.is_absolute() && own.parent().is_some());
    folders.extend(["/tmp", "/var/tmp"].map(PathBuf::from));
    // On macOS each of these is a link into `/private`, and commands name them both ways.
    let in_private =
        |folder: &PathBuf| Some(Path::new("/private").join(folder.strip_prefix("/").ok()?));
    let aliases: Vec<_> = folders.iter().filter_map(in_private).collect();
    folders.extend(aliases);
    folders
}

/// The address of a mirror of the model hub.
pub fn model_hub() -> Option<String> {
    variable("HF_ENDPOINT")
}

/// The token for the model hub.
pub fn hub_token() -> Option<String> {
    variable("HF_TOKEN")
}

/// Whether downloads from the model hub are forbidden. As in the hub's own client, any other value is off.
pub fn hub_offline() -> bool {
    matches!(switch("HF_HUB_OFFLINE"), Ok(Some(true)))
}

/// For tests: the topics of the fake sentence encoder.
pub fn stand_in_topics() -> Option<String> {
    // A released binary always uses the real encoder.
    cfg!(debug_assertions).then(|| variable("JEV_TEST_TOPICS"))?
}

/// The Markdown file that GitHub Actions shows as a step's summary.
pub fn github_step_summary() -> Option<PathBuf> {
    path("GITHUB_STEP_SUMMARY")
}

/// Where jev keeps things.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub cache: PathBuf,
    pub state: PathBuf,
    pub model: PathBuf,
}

impl Folders {
    pub fn find() -> Result<Self> {
        let (config, cache, state) = match path("JEV_HOME") {
            Some(home) => (home.clone(), home.join("cache"), home),
            None => {
                let base = etcetera::base_strategy::Xdg::new()
                    .map_err(|cause| Error::io("find a home folder", cause).hint("set JEV_HOME"))?;
                (
                    base.config_dir().join("jev"),
                    base.cache_dir().join("jev"),
                    base.state_dir().unwrap_or(base.data_dir()).join("jev"),
                )
            }
        };
        Ok(Self {
            model: path("JEV_MODEL_DIR").unwrap_or_else(|| cache.join("model")),
            config,
            cache,
            state,
        })
    }

    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    pub fn key_file(&self) -> PathBuf {
        self.config.join("keys.json")
    }

    pub fn cache_file(&self) -> PathBuf {
        self.cache.join("answers.sqlite")
    }

    pub fn log_file(&self) -> PathBuf {
        self.state.join("log.jsonl")
    }
}

/// The variables that `jev mcp` needs for its settings, key and network access.
pub fn for_a_server() -> Vec<&'static str> {
    #[rustfmt::skip]
    let mut names = vec![
        "JEV_HOME", "JEV_PROVIDER", "JEV_MODEL", "JEV_MODEL_DIR", "CLOUDFLARE_ACCOUNT_ID", "XDG_CONFIG_HOME",
        "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "HTTPS_PROXY", "NO_PROXY",
        "SSL_CERT_FILE",
    ];
    names.extend(
        super::PROVIDERS
            .iter()
            .flat_map(|provider| [provider.key_variable, provider.base_variable])
            .flatten(),
    );
    names.sort_unstable();
    names.dedup();
    names
}
