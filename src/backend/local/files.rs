//! The pinned files of the model, and whether a folder holds them.

use crate::error::{Error, Result};
use crate::files::shown;
use crate::system_one::hex;
use ring::digest::{Context, SHA256};
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

pub const REPOSITORY: &str = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0";
pub const COMMIT: &str = "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8";

pub struct Pinned {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

/// Never read, but with it the folder is a whole model that other tools can load.
const CONFIG: Pinned = Pinned {
    name: "config.json",
    bytes: 1_016,
    sha256: "a1c8011b852ae46d6ac26160d358fa595861d261352885f8f7bfcd2811030d9f",
};
pub const TOKENIZER: Pinned = Pinned {
    name: "tokenizer.json",
    bytes: 8_656_646,
    sha256: "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
};
pub const WEIGHTS: Pinned = Pinned {
    name: "model.safetensors",
    bytes: 368_871_908,
    sha256: "6e8f2af78c828dcbd5243aac40fb87430376f0b8a9c288f4993df3ea3558d557",
};
pub const ALL: [Pinned; 3] = [CONFIG, TOKENIZER, WEIGHTS];

/// Hashing the weights takes longer than a short answer, so files that passed are listed here, a line each.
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
        let sound = earlier == Some(&line) || file.matches(&path).map_err(unreadable)?;
        if let Some(line) = if sound { Some(line.as_str()) } else { earlier } {
            new_receipt.extend([line, "\n"]);
        }
        conditions.push(match earlier {
            _ if sound => Condition::Sound,
            Some(_) => Condition::Damaged,
            None => Condition::Foreign,
        });
    }
    if new_receipt != receipt {
        // A read-only folder works too; its files are hashed on every run.
        let _ = write_receipt(dir, &new_receipt);
    }
    Ok(conditions)
}

impl Pinned {
    pub fn matches(&self, path: &Path) -> io::Result<bool> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() || metadata.len() != self.bytes {
            return Ok(false);
        }
        let (mut file, mut hash, mut buffer) =
            (File::open(path)?, Context::new(&SHA256), vec![0; 1 << 18]);
        loop {
            match file.read(&mut buffer)? {
                0 => return Ok(hex(hash.finish().as_ref()) == self.sha256),
                read => hash.update(&buffer[..read]),
            }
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

/// One line for `jev doctor`.
pub fn status(dir: &Path) -> String {
    let conditions = match inspect(dir, &ALL) {
        Ok(conditions) => conditions,
        Err(error) => return format!("damaged: {error}"),
    };
    let first = |wanted| {
        ALL.iter()
            .zip(&conditions)
            .find(|(_, found)| **found == wanted)
            .map(|(file, _)| file.name)
    };
    if let Some(name) = first(Condition::Foreign) {
        format!(
            "damaged: {name} is not the pinned file; remove it and the next `--local` call downloads it"
        )
    } else if let Some(name) = first(Condition::Damaged) {
        format!("damaged: {name} has changed; the next `--local` call downloads it again")
    } else if first(Condition::Missing).is_some() {
        let missing = ALL
            .iter()
            .zip(&conditions)
            .filter(|(_, found)| **found == Condition::Missing);
        let megabytes = missing
            .map(|(file, _)| file.bytes)
            .sum::<u64>()
            .div_ceil(1_000_000);
        format!("not downloaded: the first `--local` call fetches {megabytes} MB")
    } else {
        "ready".into()
    }
}
