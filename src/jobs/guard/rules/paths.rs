//! Where a path lies: in the project, in a scratch folder or a cache, or among the person's other files.

use super::scope::Scope;
use super::table::is_in_set;
use super::value::Value;
use super::{Surroundings, shell_path};
use crate::base::files;
use crate::jobs::guard::project;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A pattern under a temporary folder counts as scratch only with a literal prefix this long.
const SHORTEST_PREFIX: usize = 3;

/// The contents that a command has given to files.
pub type WrittenFiles = HashMap<PathBuf, Value>;

/// Judges paths as they would be read at one point of a script.
pub struct Paths<'a> {
    pub surroundings: &'a Surroundings,
    pub scope: &'a Scope,
    /// Read from the disk when they are first needed.
    worktrees: &'a OnceCell<Vec<PathBuf>>,
}

impl<'a> Paths<'a> {
    pub fn new(
        surroundings: &'a Surroundings,
        scope: &'a Scope,
        worktrees: &'a OnceCell<Vec<PathBuf>>,
    ) -> Self {
        Self {
            surroundings,
            scope,
            worktrees,
        }
    }

    pub fn resolve(&self, path: &Value) -> Option<PathBuf> {
        path.resolve(self.scope.cwd.as_deref())
    }

    /// The root of the worktree holding the path, or the project if it has no repository. `None` if outside.
    pub fn root_of(&self, path: &Path) -> Option<PathBuf> {
        let roots = self.worktrees.get_or_init(|| {
            let roots = project::roots(&on_disk(&self.surroundings.project));
            roots.iter().map(|root| shell_path(root)).collect()
        });
        let holding = roots.iter().filter(|root| path.starts_with(root));
        holding.max_by_key(|root| root.as_os_str().len()).cloned()
    }

    /// Whether this path outside the project is safe to lose: scratch, allowed or a cache.
    pub fn is_expendable(&self, path: &Path) -> bool {
        let folder = before_pattern(path);
        // Allowing a folder never allows the project that lies within it.
        if self.surroundings.project.starts_with(&folder) {
            return self.is_scratch(path);
        }
        let holds_project = |above: &&Path| self.surroundings.project.starts_with(above);
        let is_cache = |above: &Path| {
            let name = above.file_name().unwrap_or_default().to_string_lossy();
            is_in_set("@cache", &name) || on_disk(above).join("CACHEDIR.TAG").is_file()
        };
        let mut own_folders = folder.ancestors().take_while(|above| !holds_project(above));
        self.is_scratch(path) || self.is_allowed(path) || own_folders.any(is_cache)
    }

    /// Whether the path has contents that predate the agent's run. For a wildcard, its folder is checked.
    pub fn was_there_before(&self, path: &Path) -> bool {
        let Ok(metadata) = on_disk(&before_pattern(path)).metadata() else {
            return false;
        };

        let has_contents = metadata.is_dir() || metadata.is_file() && metadata.len() > 0;
        has_contents && files::predates(&metadata, self.surroundings.started)
    }

    /// Whether the person's config lets this path, or a folder above it, be removed.
    pub fn is_allowed(&self, path: &Path) -> bool {
        let mut allowed = self.surroundings.allowed_paths.iter();
        allowed.any(|folder| path.starts_with(folder))
    }

    /// Whether this is in a named folder under a temporary one, other than a folder that holds the project or the home.
    pub fn is_scratch(&self, path: &Path) -> bool {
        let Surroundings {
            project,
            home,
            temporary,
            ..
        } = self.surroundings;
        temporary.iter().any(|root| {
            let inner = path.strip_prefix(root).ok();
            let Some(name) = inner.and_then(|inner| inner.iter().next()) else {
                return false;
            };
            let name = Value::of_path(name.as_ref()).as_pattern();
            let open_end = name.find(['*', '?', '[']);
            let could_hold = |folder: &PathBuf| {
                let own = folder.strip_prefix(root).ok();
                let Some(own) = own.and_then(|own| own.iter().next()) else {
                    // Only a temporary folder that is `folder` itself is unsafe here.
                    return folder == root;
                };
                match open_end {
                    Some(end) => own.to_string_lossy().starts_with(&name[..end]),
                    None => *own == *name,
                }
            };
            let is_named = open_end.is_none_or(|end| end >= SHORTEST_PREFIX);
            is_named && !could_hold(project) && !home.iter().any(could_hold)
        })
    }
}

/// Whether the path is in a folder that tools regenerate, judging by its name.
pub fn is_in_disposable_folder(path: &Path) -> bool {
    path.iter()
        .any(|name| is_in_set("@disposable", &name.to_string_lossy()))
}

/// The folders of a path that come before any wildcard or unknown part.
pub fn before_pattern(path: &Path) -> PathBuf {
    let is_open = |name: &Path| {
        Value::of_path(name)
            .as_pattern()
            .contains(['*', '?', '[', '{'])
    };
    path.iter()
        .take_while(|name| !is_open(name.as_ref()))
        .collect()
}

/// The reverse of [`in_shell_form`], on Windows.
pub fn on_disk(path: &Path) -> PathBuf {
    match path.to_string_lossy().as_bytes() {
        [b'/', drive, b'/' | b'\\', ..] if cfg!(windows) => {
            format!("{}:{}", *drive as char, &path.to_string_lossy()[2..]).into()
        }
        _ => path.to_owned(),
    }
}

/// A Windows path as Git Bash writes it, so that `C:\a` is `/c/a`. Any other path is unchanged.
pub fn in_shell_form(path: &str) -> String {
    match path.as_bytes() {
        [drive, b':'] | [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic() => {
            let drive = drive.to_ascii_lowercase() as char;
            format!("/{drive}{}", path[2..].replace('\\', "/"))
        }
        _ => path.to_owned(),
    }
}

/// A path for a message.
pub fn shown(path: &Path) -> String {
    let excerpt = Value::of_path(path).excerpt();
    match excerpt.strip_prefix(super::scope::UNKNOWN_HOME) {
        Some(rest) => format!("~{rest}"),
        None => excerpt,
    }
}

/// A pattern as a shell reads it. `None` if it is malformed, or too large to compile.
pub fn shell_glob(pattern: &str) -> Option<globset::GlobSet> {
    let glob = globset::GlobBuilder::new(pattern)
        .literal_separator(true)
        .build()
        .ok()?;
    globset::GlobSet::new([glob]).ok()
}
