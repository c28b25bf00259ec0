//! Bounded reading, atomic writing, and paths as they are shown to people.

use super::error::{Error, Result};
use super::settings::environment;
use std::collections::{HashMap, HashSet};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// A path for display: relative, `~/...`, or the bare name. Never absolute.
pub fn shown(path: &Path) -> String {
    if path.is_relative() {
        return path.display().to_string();
    }
    // The root is never used as a base, since every path is under it.
    let under = |base: PathBuf| base.parent().and(path.strip_prefix(&base).ok());
    if let Some(relative) = std::env::current_dir().ok().and_then(under) {
        let is_here = relative.as_os_str().is_empty();
        return if is_here {
            ".".into()
        } else {
            relative.display().to_string()
        };
    }
    if let Some(relative) = environment::home().and_then(under) {
        return format!("~/{}", relative.display());
    }
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// As [`shown`], with enough of their folders that no two paths share a name.
pub fn shown_apart(paths: &[&Path]) -> Vec<String> {
    let mut names: Vec<_> = paths.iter().map(|path| shown(path)).collect();
    for depth in 2.. {
        let mut holders: HashMap<String, HashSet<&Path>> = HashMap::new();
        for (name, path) in names.iter().zip(paths) {
            holders.entry(name.clone()).or_default().insert(path);
        }
        let mut has_grown = false;
        for (name, path) in names.iter_mut().zip(paths) {
            let Some(skipped) = path
                .iter()
                .count()
                .checked_sub(depth)
                .filter(|_| holders[name].len() > 1)
            else {
                continue;
            };
            *name = path
                .iter()
                .skip(skipped)
                .collect::<PathBuf>()
                .display()
                .to_string();
            has_grown = true;
        }
        if !has_grown {
            break;
        }
    }
    names
}

/// Expands `~/`, which the shell leaves in `NAME=~/file` and in tool calls.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), environment::home()) {
        (Ok(relative), Some(home)) => home.join(relative),
        _ => path.to_owned(),
    }
}

pub fn cannot_read(path: &Path, cause: std::io::Error) -> Error {
    Error::io(format!("read {}", shown(path)), cause).hint("check the path and its permissions")
}

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::io(format!("write {}", shown(path)), cause)
        .hint("check the folder, its permissions and the free space")
}

/// Reads at most `limit` bytes of UTF-8, or of UTF-16 with a byte order mark.
pub fn read_text(source: impl Read, name: &str, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::io(format!("read {name}"), cause))?;
    if bytes.len() > limit {
        let limit = if limit >= 1 << 20 {
            format!("{} MiB", limit >> 20)
        } else {
            format!("{} KiB", limit >> 10)
        };
        return Err(
            Error::input(format!("{name} is larger than the limit of {limit}"))
                .hint("make it smaller, or split it into records for `jev batch`"),
        );
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Error::input(format!("{name} is not UTF-8 text"))
            .hint("save it as UTF-8; an image needs --image or --bind-image")),
    }
}

/// Reads a regular file. Refuses links, pipes and devices.
pub fn read_regular(path: &Path, limit: usize) -> Result<String> {
    let kind = path
        .symlink_metadata()
        .map_err(|cause| cannot_read(path, cause))?
        .file_type();
    if !kind.is_file() {
        let what = if kind.is_symlink() {
            "is a symbolic link"
        } else {
            "is not a regular file"
        };
        return Err(Error::input(format!("{} {what}", shown(path))).hint("use a regular file"));
    }
    read_text(
        std::fs::File::open(path).map_err(|cause| cannot_read(path, cause))?,
        &shown(path),
        limit,
    )
}

/// Creates a folder that only its owner can enter.
pub fn create_private_folder(path: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Private,
    Ordinary,
}

/// Atomically replaces one of jev's own files. For a user's file, use a `Destination`.
pub fn replace(path: &Path, contents: &[u8], access: Access) -> Result<()> {
    let is_device_or_pipe = path.metadata().is_ok_and(|metadata| !metadata.is_file());
    let written = if access == Access::Ordinary && is_device_or_pipe {
        std::fs::write(path, contents)
    } else {
        write_then_rename(path, contents, access)
    };
    written.map_err(|cause| cannot_write(path, cause))
}

fn write_then_rename(path: &Path, contents: &[u8], access: Access) -> std::io::Result<()> {
    // Symbolic links are followed, except when writing a secret.
    let target = match (access, path.canonicalize()) {
        (Access::Ordinary, Ok(real)) => real,
        _ => std::path::absolute(path)?,
    };
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match access {
        Access::Private => 0o600,
        Access::Ordinary => 0o666,
    }));
    let folder = target.parent().unwrap_or(&target);
    // The library's message would name the absolute path.
    let mut file = builder.tempfile_in(folder).map_err(|error| error.kind())?;
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

pub fn exists_already(path: &Path) -> Error {
    Error::usage(format!("{} exists already, and was kept", shown(path)))
        .hint("name another path with --output")
}

/// Writes a file that must not exist yet.
pub fn create_new(path: &Path, contents: &[u8]) -> Result<()> {
    std::fs::File::create_new(path)
        .and_then(|mut file| file.write_all(contents))
        .map_err(|cause| match cause.kind() {
            std::io::ErrorKind::AlreadyExists => exists_already(path),
            _ => cannot_write(path, cause),
        })
}

/// A relative path with `/` between its parts, on every system.
pub fn with_slashes(path: &Path) -> String {
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    names.join("/")
}

/// Whether a file was made before `time`. It counts as older if either time is unknown.
pub fn predates(file: &std::fs::Metadata, time: Option<std::time::SystemTime>) -> bool {
    let times = file.created().ok().zip(time);
    times.is_none_or(|(created, time)| created < time)
}

/// The path with `suffix` added to its last part.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The extension in lower case: `env` for `.env`, and empty without a dot.
pub fn extension(path: impl AsRef<Path>) -> String {
    let name = path
        .as_ref()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    name.rsplit_once('.')
        .map_or_else(String::new, |(_, end)| end.to_lowercase())
}

/// The extension, or the lower-case name if it has none, as for `Makefile`.
pub fn extension_or_name(path: impl AsRef<Path>) -> String {
    let name = path
        .as_ref()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    if name.contains('.') {
        extension(&*name)
    } else {
        name.to_lowercase()
    }
}

/// The root of the repository that holds `folder`, or else the folder itself.
pub fn project_root(folder: &Path) -> &Path {
    folder
        .ancestors()
        .find(|candidate| candidate.join(".git").exists())
        .unwrap_or(folder)
}

/// The path with `.` and `..` worked out by name.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            std::path::Component::CurDir => {}
            std::path::Component::ParentDir => _ = resolved.pop(),
            other => resolved.push(other),
        }
    }
    resolved
}

pub fn working_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|cause| Error::io("find the working directory", cause))
}
