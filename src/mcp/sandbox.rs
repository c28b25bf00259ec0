//! The folders that tools may read.

use crate::base::error::{Error, Result};
use crate::base::files;
use std::path::{Path, PathBuf};

pub struct Sandbox {
    /// With links resolved. The working directory is first.
    roots: Vec<PathBuf>,
}

impl Sandbox {
    pub fn new(allowed: &[PathBuf]) -> Result<Self> {
        let resolve = |path: PathBuf| {
            path.canonicalize()
                .map_err(|cause| files::cannot_read(&path, cause))
        };
        Ok(Self {
            roots: [".".into()]
                .into_iter()
                .chain(allowed.iter().map(|path| files::expand_home(path)))
                .map(resolve)
                .collect::<Result<_>>()?,
        })
    }

    /// The path with links resolved. A path outside and a missing one get the same error, so neither is revealed.
    pub(super) fn admit(&self, path: &Path) -> Result<PathBuf> {
        let path = files::expand_home(path);
        path.canonicalize().ok().filter(|real| self.roots.iter().any(|root| real.starts_with(root))).ok_or_else(|| {
            Error::input(format!("{} does not exist under the folders that this server may read", files::shown(&path)))
                .hint("use a path under the working directory, or ask the person to start `jev mcp` with --allow-dir")
        })
    }

    /// As [`Self::admit`], for a file that is about to be read whole. A pipe would never end.
    pub(super) fn admit_file(&self, path: &Path) -> Result<PathBuf> {
        let real = self.admit(path)?;
        if !real.is_file() {
            return Err(
                Error::input(format!("{} is not a regular file", files::shown(path)))
                    .hint("name a file"),
            );
        }
        Ok(real)
    }

    /// A relative path to show for an admitted path.
    pub(super) fn label(&self, path: &Path) -> String {
        let under = |(index, root): (usize, &PathBuf)| {
            path.strip_prefix(if index == 0 {
                root
            } else {
                root.parent().unwrap_or(root)
            })
            .ok()
        };
        self.roots.iter().enumerate().find_map(under).map_or_else(
            || files::shown(path),
            |relative| relative.display().to_string(),
        )
    }
}
