//! Counts an agent run's requests across the hook's many processes.

use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::system_one::{fingerprint, hex};
use std::io::{self, Write};
use std::{fs, path::Path, time::Duration};

const KEEP: Duration = Duration::from_secs(30 * 86_400);

pub fn spend_one(state_folder: &Path, run: &str, ceiling: u32) -> Result<()> {
    let folder = state_folder.join("guard-runs-v1");
    // The id comes from outside, so it is hashed and never becomes part of a path.
    let path = folder.join(hex(&fingerprint([run])[..12]));
    if take(&folder, &path, ceiling).map_err(|cause| files::cannot_write(&path, cause))? {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Budget,
        format!("this run's budget of {ceiling} requests is spent"),
    )
    .hint("raise `guard_max_requests` in your config"))
}

/// The file's length is the count.
fn take(folder: &Path, path: &Path, ceiling: u32) -> io::Result<bool> {
    files::create_private_folder(folder)?;
    let mut file = fs::File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    file.lock()?;
    let spent = file.metadata()?.len();
    if spent == 0 {
        let is_old = |entry: &fs::DirEntry| {
            entry
                .metadata()
                .and_then(|metadata| metadata.modified())
                .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEEP))
        };
        fs::read_dir(folder)?
            .flatten()
            .filter(is_old)
            .for_each(|entry| drop(fs::remove_file(entry.path())));
    }
    if spent >= u64::from(ceiling) {
        Ok(false)
    } else {
        file.write_all(b".").map(|()| true)
    }
}
