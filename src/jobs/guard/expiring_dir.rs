//! The guard's folders on disk. Each is private, has a version in its name, and expires old files.

use crate::base::files;
use crate::base::hash::{fingerprint, hex};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

#[derive(Clone, Copy)]
pub struct ExpiringDir {
    pub name: &'static str,
    days_kept: u64,
}

/// The requests of each run.
pub const COUNTS: ExpiringDir = ExpiringDir::new("guard-runs-v1", 30);
/// What is remembered of each run.
pub const MEMORIES: ExpiringDir = ExpiringDir::new("guard-memory-v1", 7);
/// The whole of each output that was shortened.
pub const OUTPUTS: ExpiringDir = ExpiringDir::new("guard-output-v1", 1);
pub const TRACES: ExpiringDir = ExpiringDir::new("guard-trace-v1", 7);

impl ExpiringDir {
    const fn new(name: &'static str, days_kept: u64) -> Self {
        Self { name, days_kept }
    }

    /// The file for `key`. A key comes from outside, so it is hashed and never becomes part of a path.
    pub fn path(self, state_folder: &Path, key: &str) -> PathBuf {
        let name = hex(&fingerprint([key])[..12]);
        state_folder.join(self.name).join(name)
    }

    /// The files, newest first, each with the time of its last change.
    pub fn files(self, state_folder: &Path) -> Vec<(SystemTime, PathBuf)> {
        let entries = fs::read_dir(state_folder.join(self.name));
        let dated = entries.into_iter().flatten().flatten().filter_map(|entry| {
            let changed = entry.metadata().ok()?.modified().ok()?;
            Some((changed, entry.path()))
        });
        let mut files: Vec<_> = dated.collect();
        files.sort_unstable_by(|left, right| right.cmp(left));
        files
    }

    /// Removes the expired files.
    pub fn sweep(self, state_folder: &Path) {
        let kept = Duration::from_secs(self.days_kept * 86_400);
        for (changed, path) in self.files(state_folder) {
            if changed.elapsed().is_ok_and(|age| age > kept) {
                // Another hook may have removed it first.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Removes what has expired in every folder.
pub fn sweep_all(state_folder: &Path) {
    for folder in [COUNTS, MEMORIES, OUTPUTS, TRACES] {
        folder.sweep(state_folder);
    }
}

/// Opens or creates a file that only its owner can read, and waits until no other hook holds it.
pub fn open_locked(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = match (options.open(path), path.parent()) {
        (Err(cause), Some(folder)) if cause.kind() == io::ErrorKind::NotFound => {
            files::create_private_folder(folder)?;
            options.open(path)?
        }
        (opened, _) => opened?,
    };
    file.lock()?;
    Ok(file)
}
