//! Command patterns that the user has allowed: permanently in the config, or once, in a file each.

use super::memory::digest;
use super::notebook::author::Author;
use super::rules;
use crate::base::error::{Error, Result};
use crate::base::files::{self, Access};
use crate::base::settings::{Config, Folders};
use std::path::{Path, PathBuf};

pub const KEY: &str = "guard_allow_commands";
const FOLDER: &str = "guard-once-v1";

fn file_of(state_folder: &Path, shape: &str) -> PathBuf {
    state_folder.join(FOLDER).join(digest(shape))
}

/// Allows a command pattern, and returns it as stored.
pub fn grant(shape: &str, is_once: bool) -> Result<String> {
    Author::of_command().require_person("allow")?;
    let shape = rules::allowed_command(shape)
        .map_err(|problem| Error::usage(problem).hint("allow each command of a line by itself"))?;
    let folders = Folders::find()?;
    if is_once {
        let (folder, file) = (folders.state.join(FOLDER), file_of(&folders.state, &shape));
        files::create_private_folder(&folder)
            .map_err(|cause| files::cannot_write(&folder, cause))?;
        files::replace(&file, shape.as_bytes(), Access::Private)?;
    } else {
        let mut config = Config::load(&folders.config_file())?;
        config.add_to(KEY, &shape);
        config.save()?;
    }
    Ok(shape)
}

/// The unused patterns that were allowed once in the last day.
pub fn waiting(state_folder: &Path) -> Vec<String> {
    let is_fresh = |entry: &std::fs::DirEntry| {
        let age = entry
            .metadata()
            .and_then(|file| file.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        age.is_some_and(|age| age.as_secs() < 86_400)
    };
    let entries = std::fs::read_dir(state_folder.join(FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .filter(is_fresh)
        .filter_map(|entry| std::fs::read_to_string(entry.path()).ok())
        .collect()
}

pub fn use_up(state_folder: &Path, shape: &str) -> Result<()> {
    let file = file_of(state_folder, shape);
    match std::fs::remove_file(&file) {
        Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
            Err(files::cannot_write(&file, cause))
        }
        _ => Ok(()),
    }
}
