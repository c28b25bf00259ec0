//! An output file that is replaced only by a whole one, with the journal that lets a run continue.
//!
//! People edit results and then run the command again. So the checksum of each output is kept in a
//! hidden file beside it, and an output that no longer matches is set aside before it is replaced.

use crate::error::{Error, Result};
use crate::files::{self, Access};
use crate::judge::Store;
use crate::observer::Observer;
use crate::system_one::hex;
use ring::digest::{Context, SHA256};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The version of the checksum file, and its method.
const STAMP_FORMAT: &str = "jev-output-1 sha256";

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

/// Refuses a page whose name promises a table, as when `--report` is typed for `--output`. Else as [`check_output`].
pub fn check_page(page: &Path, inputs: &[Option<&Path>]) -> Result<()> {
    check_output(page, inputs)?;
    let extension = files::extension(page);
    if matches!(extension.as_str(), "csv" | "tsv" | "xlsx" | "xls" | "ods") {
        let message = format!(
            "the report is a web page, and {} names a table",
            files::shown(page)
        );
        return Err(Error::usage(message).hint("end the name in .html"));
    }
    Ok(())
}

/// Replaces `path` with a page. A file there that jev did not write is kept beside it.
pub fn write_page(path: &Path, page: &str, observer: &dyn Observer) -> Result<()> {
    let destination = Destination::new(path);
    let written = destination.create()?.write_all(page.as_bytes());
    written.map_err(|cause| files::cannot_write(path, cause))?;
    destination.complete(observer)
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

    pub fn has_journal(&self) -> bool {
        files::with_suffix(&self.path, ".journal").is_file()
    }

    /// The journal's lock also keeps a second run off the output.
    pub fn journal(&self, observer: &dyn Observer) -> Result<Option<Store>> {
        self.partial
            .as_ref()
            .map(|_| Store::journal(&files::with_suffix(&self.path, ".journal"), observer))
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

    /// Whether there is a file with something in it at the path.
    pub fn has_contents(&self) -> bool {
        self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Moves the whole output into place. A file there that jev did not write is kept beside it.
    pub fn complete(&self, observer: &dyn Observer) -> Result<()> {
        let Some(partial) = &self.partial else {
            return Ok(());
        };
        let failed = |cause| files::cannot_write(&self.path, cause);
        let new = stamp_of(partial).map_err(failed)?;
        if self.holds_anothers_work(&new) {
            let kept = self.set_aside().map_err(failed)?;
            observer.note(&format!(
                "{} holds something that jev did not write, so it is kept as {}",
                self.name(),
                files::shown(&kept)
            ));
        }
        self.complete_in_place()?;
        files::replace(&self.stamp_path(), new.as_bytes(), Access::Ordinary)
    }

    /// Moves the whole output into place, for a command that has read the file and carried over
    /// its edits. No checksum is kept, since what it holds is still the person's work.
    pub fn complete_in_place(&self) -> Result<()> {
        let Some(partial) = &self.partial else {
            return Ok(());
        };
        let replace = || {
            File::options().append(true).open(partial)?.sync_all()?;
            std::fs::rename(partial, &self.path)
        };
        replace().map_err(|cause| files::cannot_write(&self.path, cause))
    }

    /// `.NAME.jev`, beside the output.
    fn stamp_path(&self) -> PathBuf {
        let mut name = std::ffi::OsString::from(".");
        name.push(self.path.file_name().unwrap_or_default());
        name.push(".jev");
        self.path.with_file_name(name)
    }

    /// Whether replacing the file would lose something. When in doubt, it would.
    fn holds_anothers_work(&self, new: &str) -> bool {
        if !self.has_contents() {
            return false;
        }
        let Ok(present) = stamp_of(&self.path) else {
            return true;
        };
        let written = files::read_regular(&self.stamp_path(), 1024);
        present != new && !written.is_ok_and(|written| written == present)
    }

    /// Moves the file to the first free name of `NAME.edited.EXT`, `NAME.edited-2.EXT` and so on.
    fn set_aside(&self) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(".edited");
            if number > 1 {
                name.push(format!("-{number}"));
            }
            if let Some(extension) = self.path.extension() {
                name.push(".");
                name.push(extension);
            }
            let kept = self.path.with_file_name(name);
            if kept.symlink_metadata().is_err() {
                std::fs::rename(&self.path, &kept)?;
                return Ok(kept);
            }
            number += 1;
        }
    }
}

/// What the checksum file says of a file with these contents.
fn stamp_of(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut digest = Context::new(&SHA256);
    let mut buffer = vec![0; 64 << 10];
    loop {
        match file.read(&mut buffer)? {
            0 => {
                return Ok(format!(
                    "{STAMP_FORMAT} {}\n",
                    hex(digest.finish().as_ref())
                ));
            }
            length => digest.update(&buffer[..length]),
        }
    }
}
