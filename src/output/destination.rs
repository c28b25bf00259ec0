//! An output file that is replaced only by a whole one, with the journal that lets a run continue.

use crate::error::{Error, Result};
use crate::files;
use crate::judge::Store;
use std::fs::File;
use std::path::{Path, PathBuf};

pub struct Destination {
    path: PathBuf,
    /// Where the output grows. A device or a pipe is written directly.
    partial: Option<PathBuf>,
}

/// Refuses, before anything is paid for, an output that has no folder or is one of the `inputs`. No path is stdin.
pub fn check_output(output: &Path, inputs: &[Option<&Path>]) -> Result<()> {
    if output.is_dir()
        || output
            .parent()
            .is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        return Err(files::cannot_write(
            output,
            "it is a folder, or its folder does not exist",
        ));
    }
    // Opening a pipe to compare it would block.
    let handle = |path: &Path| {
        path.is_file()
            .then(|| same_file::Handle::from_path(path).ok())
            .flatten()
    };
    let mut inputs = inputs.iter().filter_map(|input| {
        input.map_or_else(
            || same_file::Handle::stdin().ok(),
            |path| handle(&files::expand_home(path)),
        )
    });
    if handle(output).is_some_and(|output| inputs.any(|input| input == output)) {
        return Err(Error::usage(format!(
            "{} is also an input of this run",
            files::shown(output)
        ))
        .hint("write to another path"));
    }
    Ok(())
}

impl Destination {
    pub fn new(path: &Path) -> Self {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file())
            || path.starts_with("/dev") && !path.starts_with("/dev/shm")
        {
            return Self {
                path: path.to_owned(),
                partial: None,
            };
        }
        let path = if path.is_symlink() {
            path.canonicalize().unwrap_or_else(|_| path.to_owned())
        } else {
            path.to_owned()
        };
        Self {
            partial: Some(files::with_suffix(&path, ".partial")),
            path,
        }
    }

    pub fn name(&self) -> String {
        files::shown(&self.path)
    }

    /// The files that are replaced.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [self.path.as_path()].into_iter().chain(self.partial())
    }

    pub fn partial(&self) -> Option<&Path> {
        self.partial.as_deref()
    }

    /// The journal's lock also keeps a second run off the output.
    pub fn journal(&self) -> Result<Option<Store>> {
        self.partial
            .as_ref()
            .map(|_| Store::journal(&files::with_suffix(&self.path, ".journal")))
            .transpose()
    }

    pub fn create(&self) -> Result<File> {
        let create = || {
            let Some(partial) = &self.partial else {
                return File::create(&self.path);
            };
            // Never write through a link that was left in its place.
            std::fs::remove_file(partial).ok();
            let file = File::create_new(partial)?;
            self.path.metadata().map_or(Ok(()), |existing| {
                file.set_permissions(existing.permissions())
            })?;
            Ok(file)
        };
        create().map_err(|cause| files::cannot_write(&self.path, cause))
    }

    /// Moves the whole output into place.
    pub fn finish(&self) -> Result<()> {
        let Some(partial) = &self.partial else {
            return Ok(());
        };
        File::options()
            .append(true)
            .open(partial)
            .and_then(|file| file.sync_all())
            .and_then(|()| std::fs::rename(partial, &self.path))
            .map_err(|cause| files::cannot_write(&self.path, cause))
    }
}
