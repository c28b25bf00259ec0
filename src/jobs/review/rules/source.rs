//! Where the rules and the files that they draw on are read from.

use crate::base::error::Result;
use crate::base::files;
use crate::base::git::Git;
use std::path::{Component, Path, PathBuf};

/// A tree of files, named by paths with `/`.
#[derive(Clone, Debug)]
pub enum RulesSource {
    /// The repository as it is on disk, from its root.
    WorkingTree(PathBuf),
    /// The repository as it was at a commit.
    Commit(Git, String),
    /// A folder outside the repository.
    Elsewhere(PathBuf),
}

impl RulesSource {
    /// The working tree that holds a file, and the file's name in it.
    pub fn holding(path: &Path) -> Result<(Self, String)> {
        let path = std::path::absolute(files::expand_home(path))
            .map_err(|cause| files::cannot_read(path, cause))?;
        let path = files::without_dots(&path);
        let root = files::project_root(path.parent().unwrap_or(&path));
        let name = Self::name_in(root, &path)
            .ok_or_else(|| files::cannot_read(&path, std::io::ErrorKind::NotFound.into()))?;
        Ok((Self::WorkingTree(root.to_owned()), name))
    }

    pub fn is_in_repository(&self) -> bool {
        !matches!(self, Self::Elsewhere(_))
    }

    /// The text of a file, if it is there.
    pub fn read(&self, name: &str, limit: usize) -> Result<Option<String>> {
        match self {
            Self::WorkingTree(folder) | Self::Elsewhere(folder) => {
                let path = folder.join(name);
                match path.symlink_metadata() {
                    Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(None),
                    _ => files::read_regular(&path, limit).map(Some),
                }
            }
            Self::Commit(git, commit) => match git.file_in(commit, name, limit)? {
                Some(bytes) => files::read_text(&bytes[..], name, limit).map(Some),
                None => Ok(None),
            },
        }
    }

    /// Resolves `relative` against the folder of the file `from`. `None` if it leads outside the rules source.
    pub fn beside(from: &str, relative: &str) -> Option<String> {
        let mut parts: Vec<_> = from.split('/').collect();
        parts.pop();
        for component in Path::new(relative).components() {
            match component {
                Component::Normal(part) => parts.push(part.to_str()?),
                Component::CurDir => {}
                Component::ParentDir => drop(parts.pop()?),
                Component::RootDir | Component::Prefix(_) => return None,
            }
        }
        Some(parts.join("/"))
    }

    /// The path relative to `root`, if it resolves to a place under it. Links below the root are not followed: the
    /// change under review may have made them.
    pub fn name_in(root: &Path, path: &Path) -> Option<String> {
        let path = files::without_dots(&std::path::absolute(path).ok()?);
        let root = root.canonicalize().ok()?;
        let folders: Vec<_> = path.ancestors().collect();
        folders.into_iter().rev().find_map(|folder| {
            let real = folder
                .canonicalize()
                .ok()?
                .join(path.strip_prefix(folder).ok()?);
            let parts = real.strip_prefix(&root).ok()?.iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            Some(parts.join("/"))
        })
    }
}
