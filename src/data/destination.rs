//! Writes a user's file: locked from the start, replaced atomically, and never losing their edits.
//!
//! People edit results and then run the command again. So the checksum of each output is kept in a hidden file beside
//! it, and an output that no longer matches is set aside before it is replaced. That file is also the output's lock.

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::hash::hex;
use crate::base::observer::Observer;
use ring::digest::{Context, SHA256};
use same_file::Handle;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// The version of the checksum file, and its method.
const STAMP_FORMAT: &str = "jev-output-1 sha256";
const MAX_STAMP_BYTES: u64 = 1024;

/// An output that this run has the sole right to replace.
pub struct Destination {
    path: PathBuf,
    /// `None` for a device or pipe, which is written directly.
    claim: Option<Claim>,
}

struct Claim {
    /// The `.partial` file.
    partial: PathBuf,
    stamp: Stamp,
    /// The checksum of what was there before the run read anything.
    found: Option<String>,
}

impl Destination {
    /// Locks `path`, and checks that it is writable and not among the `inputs` (`None` is stdin). Call it before the
    /// work starts.
    pub fn claim(path: &Path, inputs: &[Option<&Path>]) -> Result<Self> {
        let failed = |cause: &dyn std::fmt::Display| files::cannot_write(path, cause);
        let metadata = path.metadata().ok();
        if path.is_dir() || !folder_of(path).is_dir() {
            return Err(failed(&"it is a folder, or its folder does not exist"));
        }
        refuse_inputs(path, inputs)?;
        let is_device = path.starts_with("/dev") && !path.starts_with("/dev/shm");
        if is_device || metadata.as_ref().is_some_and(|file| !file.is_file()) {
            return Ok(Self {
                path: path.to_owned(),
                claim: None,
            });
        }
        if metadata.is_some_and(|file| file.permissions().readonly()) {
            return Err(failed(&"it is read-only"));
        }
        refuse_if_held(path)?;
        let path = match path.canonicalize() {
            Ok(target) if path.is_symlink() => target,
            _ => path.to_owned(),
        };
        let partial = files::with_suffix(&path, ".partial");
        refuse_inputs(&partial, inputs)?;
        // The library's message would name the absolute path.
        tempfile::tempfile_in(folder_of(&path)).map_err(|cause| failed(&cause.kind()))?;
        let stamp = Stamp::lock(&path)?;
        let found = checksum_of(&path).ok();
        Ok(Self {
            path,
            claim: Some(Claim {
                partial,
                stamp,
                found,
            }),
        })
    }

    /// As [`Self::claim`], but refuses a table's extension, as when `--report` is typed for `--output`.
    pub fn claim_page(path: &Path, inputs: &[Option<&Path>]) -> Result<Self> {
        if matches!(
            files::extension(path).as_str(),
            "csv" | "tsv" | "xlsx" | "xls" | "ods"
        ) {
            let message = format!(
                "the report is a web page, and {} names a table",
                files::shown(path)
            );
            return Err(Error::usage(message).hint("end the name in .html"));
        }
        Self::claim(path, inputs)
    }

    /// As [`Self::claim`], for a file that must not exist yet.
    pub fn claim_new(path: &Path) -> Result<Self> {
        let destination = Self::claim(path, &[])?;
        if destination.claim.is_some() && path.symlink_metadata().is_ok() {
            return Err(files::exists_already(path));
        }
        Ok(destination)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn name(&self) -> String {
        files::shown(&self.path)
    }

    pub fn partial(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| claim.partial.as_path())
    }

    /// Where a run that can be continued keeps its answers.
    pub fn journal_path(&self) -> Option<PathBuf> {
        self.claim
            .is_some()
            .then(|| files::with_suffix(&self.path, ".journal"))
    }

    /// The file to write to. It takes the output's place at [`Self::complete`].
    pub fn create(&self) -> Result<File> {
        let create = || {
            let Some(partial) = self.partial() else {
                return File::create(&self.path);
            };
            // Never write through a link that was left in its place.
            std::fs::remove_file(partial).ok();
            let file = File::create_new(partial)?;
            if let Ok(existing) = self.path.metadata() {
                file.set_permissions(existing.permissions())?;
            }
            Ok(file)
        };
        create().map_err(|cause| files::cannot_write(&self.path, cause))
    }

    /// Whether there is a file with something in it at the path.
    pub fn has_contents(&self) -> bool {
        self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Creates, writes and completes it at once.
    pub fn write(&self, contents: &[u8], observer: &dyn Observer) -> Result<()> {
        let written = self.create()?.write_all(contents);
        written.map_err(|cause| files::cannot_write(&self.path, cause))?;
        self.complete(observer)
    }

    /// Moves the whole output into place. A file there that jev did not write is kept beside it.
    pub fn complete(&self, observer: &dyn Observer) -> Result<()> {
        self.replace(false, observer)
    }

    /// As [`Self::complete`], for an output that includes everything the old file held when claimed.
    pub fn complete_carried_over(&self, observer: &dyn Observer) -> Result<()> {
        self.replace(true, observer)
    }

    /// Marks the completed output as holding a person's work, so that no later run replaces it without a copy.
    pub fn disown(&self) -> Result<()> {
        let written = self
            .claim
            .as_ref()
            .map_or(Ok(()), |claim| claim.stamp.write(""));
        written.map_err(|cause| files::cannot_write(&self.path, cause))
    }

    fn replace(&self, is_carried_over: bool, observer: &dyn Observer) -> Result<()> {
        let Some(Claim {
            partial,
            stamp,
            found,
        }) = &self.claim
        else {
            return Ok(());
        };
        refuse_if_held(&self.path)?;
        let replace = || -> io::Result<()> {
            File::options().write(true).open(partial)?.sync_all()?;
            let new = checksum_of(partial)?;
            let written = stamp.read();
            // This comes last, since a person may have saved the file at any time until now.
            let present = checksum_of(&self.path).ok();
            let is_ours = present.is_some() && present == written;
            let is_in_new = present.as_ref() == Some(&new)
                || (is_carried_over && present.is_some() && present == *found);
            if self.has_contents() && !is_ours && !is_in_new {
                let kept = files::shown(&self.set_aside()?);
                observer.note(&format!(
                    "{} holds something that jev did not write, so it is kept as {kept}",
                    self.name()
                ));
            }
            std::fs::rename(partial, &self.path)?;
            // What was carried over is still the person's work, and may have no other copy.
            stamp.write(if is_carried_over && !is_ours {
                ""
            } else {
                &new
            })
        };
        replace().map_err(|cause| files::cannot_write(&self.path, cause))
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

/// `.NAME.jev`, beside the output. It is locked for as long as this lives.
struct Stamp {
    path: PathBuf,
    file: File,
}

impl Stamp {
    fn lock(output: &Path) -> Result<Self> {
        let mut name = std::ffi::OsString::from(".");
        name.push(output.file_name().unwrap_or_default());
        name.push(".jev");
        let path = output.with_file_name(name);
        let failed = |cause| files::cannot_write(output, cause);
        loop {
            if path.is_symlink() {
                std::fs::remove_file(&path).map_err(failed)?;
            }
            let opened = File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path);
            let file = opened.map_err(failed)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::Error(cause)) => return Err(failed(cause)),
                Err(TryLockError::WouldBlock) => {
                    let message = format!("another run is using {}", files::shown(output));
                    return Err(Error::usage(message)
                        .hint("wait for it to end, or write to another output"));
                }
            }
            // A run that has just ended may have removed the file between the opening and the lock.
            let locked = file
                .try_clone()
                .and_then(Handle::from_file)
                .map_err(failed)?;
            if Handle::from_path(&path).is_ok_and(|named| named == locked) {
                return Ok(Self { path, file });
            }
        }
    }

    fn read(&self) -> Option<String> {
        (&self.file).rewind().ok()?;
        io::read_to_string((&self.file).take(MAX_STAMP_BYTES)).ok()
    }

    fn write(&self, checksum: &str) -> io::Result<()> {
        self.file.set_len(0)?;
        (&self.file).rewind()?;
        (&self.file).write_all(checksum.as_bytes())
    }
}

impl Drop for Stamp {
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|file| file.len() == 0) {
            std::fs::remove_file(&self.path).ok();
        }
    }
}

/// On Windows a spreadsheet program holds its file, so that nothing can replace it.
fn refuse_if_held(path: &Path) -> Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |cause: io::Error| cause.raw_os_error() == Some(SHARING_VIOLATION);
    if cfg!(windows) && File::options().write(true).open(path).is_err_and(is_held) {
        let error = files::cannot_write(path, "it is open in Excel or another program");
        return Err(error.hint("close it there, and run the same command again"));
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

fn refuse_inputs(output: &Path, inputs: &[Option<&Path>]) -> Result<()> {
    // Opening a pipe to compare it would block.
    let handle = |path: &Path| {
        path.is_file()
            .then(|| Handle::from_path(path).ok())
            .flatten()
    };
    let mut inputs = inputs.iter().filter_map(|input| match input {
        Some(path) => handle(&files::expand_home(path)),
        None => Handle::stdin().ok(),
    });
    if handle(output).is_some_and(|output| inputs.any(|input| input == output)) {
        let message = format!("{} is also an input of this run", files::shown(output));
        return Err(Error::usage(message).hint("write to another path"));
    }
    Ok(())
}

/// A file's checksum, as the checksum file stores it.
fn checksum_of(path: &Path) -> io::Result<String> {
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
