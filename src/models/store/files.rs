//! Whether a folder holds a model's pinned files.

use crate::base::error::{Error, Result};
use crate::base::files::shown;
use crate::base::hash::hex;
use crate::models::registry::Pinned;
use ring::digest::{Context, SHA256};
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

/// Lists the verified files, a line each, since hashing the weights takes longer than a short answer.
const RECEIPT: &str = ".jev-verified-v1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Sound,
    Missing,
    /// It passed once and has changed since.
    Damaged,
    /// It is not the pinned file and never was, so it may be somebody's own.
    Foreign,
}

/// The condition of each file. Those that have not changed since they last passed are not hashed again.
pub fn inspect(dir: &Path, files: &[Pinned]) -> Result<Vec<Condition>> {
    let receipt = fs::read_to_string(dir.join(RECEIPT)).unwrap_or_default();
    let mut new_receipt = String::new();
    let mut conditions = Vec::new();
    for file in files {
        let path = dir.join(file.name);
        let unreadable = |error| Error::io(format_args!("read {}", shown(&path)), error);
        let metadata = match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                conditions.push(Condition::Missing);
                continue;
            }
            other => other.map_err(unreadable)?,
        };
        let line = format!("{} {}", file.sha256, identity(&metadata));
        let earlier = receipt.lines().find(|line| line.starts_with(file.sha256));
        if earlier == Some(&line) || matches(file, &path).map_err(unreadable)? {
            new_receipt.extend([&line, "\n"]);
            conditions.push(Condition::Sound);
        } else if let Some(earlier) = earlier {
            new_receipt.extend([earlier, "\n"]);
            conditions.push(Condition::Damaged);
        } else {
            conditions.push(Condition::Foreign);
        }
    }
    if new_receipt != receipt {
        // A read-only folder works too; its files are hashed on every run.
        let _ = write_receipt(dir, &new_receipt);
    }
    Ok(conditions)
}

/// Whether `path` holds exactly the pinned file.
pub fn matches(pinned: &Pinned, path: &Path) -> io::Result<bool> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() != pinned.bytes {
        return Ok(false);
    }
    let mut file = File::open(path)?;
    let mut hash = Context::new(&SHA256);
    let mut buffer = vec![0; 1 << 18];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex(hash.finish().as_ref()) == pinned.sha256),
            read => hash.update(&buffer[..read]),
        }
    }
}

/// Changes whenever the file is written to or replaced.
fn identity(metadata: &Metadata) -> String {
    #[cfg(unix)]
    let change = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let change = metadata.modified().ok();
    format!("{} {change:?}", metadata.len())
}

fn write_receipt(dir: &Path, text: &str) -> io::Result<()> {
    let mut file = tempfile::Builder::new().make_in(dir, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(dir.join(RECEIPT))?;
    Ok(())
}

/// The state of a model's folder, in one line.
pub fn status(dir: &Path, files: &[Pinned]) -> String {
    let conditions = match inspect(dir, files) {
        Ok(conditions) => conditions,
        Err(error) => return format!("damaged: {error}"),
    };
    let mut missing_bytes = 0;
    for (Pinned { name, bytes, .. }, condition) in files.iter().zip(conditions) {
        match condition {
            Condition::Sound => {}
            Condition::Missing => missing_bytes += bytes,
            Condition::Damaged => {
                return format!("damaged: {name} has changed; the next use downloads it again");
            }
            Condition::Foreign => {
                return format!(
                    "damaged: {name} is not the pinned file; remove it and the next use downloads it"
                );
            }
        }
    }
    match missing_bytes.div_ceil(1_000_000) {
        0 => "ready".into(),
        megabytes => format!("not downloaded: the first use fetches {megabytes} MB"),
    }
}
