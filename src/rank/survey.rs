//! Walks a tree, and counts the query's terms in each file that can be ranked.

use super::bm25::{Counts, Query};
use crate::error::{Error, Result};
use crate::judge::lock;
use crate::records::walk::{Found, holds_credentials, is_in_private_folder, walk_in_parallel};
use crate::{files, words};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const MAX_FILE_BYTES: u64 = 1 << 20;
/// A word in a file's path says more about it than a word in its text.
const PATH_WEIGHT: u32 = 3;
const NOTES_SHOWN: usize = 10;

#[derive(Default)]
pub(super) struct Survey {
    /// In the order of their paths. There is at least one.
    pub files: Vec<(PathBuf, Counts)>,
    /// On what was left out.
    pub notes: Vec<String>,
    too_large: Vec<String>,
}

enum Finding {
    File(PathBuf, Counts),
    TooLarge(PathBuf),
    Note(String),
    Nothing,
}

impl Survey {
    pub fn of(roots: &[PathBuf], query: &Query) -> Result<Self> {
        let survey = Mutex::new(Self::default());
        for root in roots {
            let metadata = root
                .metadata()
                .map_err(|cause| files::cannot_read(root, cause))?;
            if (metadata.is_file() && holds_credentials(root)) || is_in_private_folder(root) {
                let note = format!(
                    "left out {}, which may hold credentials",
                    files::shown(root)
                );
                lock(&survey).notes.push(note);
                continue;
            }
            walk_in_parallel(root, &|found, buffer| {
                let finding = match found {
                    Found::PassedOver(note) | Found::Unreadable(note) => Finding::Note(note),
                    Found::File(path) => examine(path, root, query, buffer),
                };
                lock(&survey).add(finding);
            });
        }
        let survey = std::mem::take(&mut *lock(&survey));
        survey.finish()
    }

    fn add(&mut self, finding: Finding) {
        match finding {
            Finding::File(path, counts) => self.files.push((path, counts)),
            Finding::TooLarge(path) => self.too_large.push(files::shown(&path)),
            Finding::Note(note) => self.notes.push(note),
            Finding::Nothing => {}
        }
    }

    /// Puts everything in an order that does not depend on the threads.
    fn finish(mut self) -> Result<Self> {
        self.files
            .sort_unstable_by(|left, right| left.0.as_os_str().cmp(right.0.as_os_str()));
        self.files.dedup_by(|left, right| left.0 == right.0);
        self.notes.sort();
        if self.notes.len() > NOTES_SHOWN {
            let more = self.notes.drain(NOTES_SHOWN..).count();
            self.notes.push(format!("{more} more paths were not read"));
        }
        if !self.too_large.is_empty() {
            self.too_large.sort();
            let (count, names) = (
                words::count(self.too_large.len(), "file"),
                words::list(&self.too_large),
            );
            self.notes
                .push(format!("left out {count} over the limit of 1 MiB: {names}"));
        }
        if self.files.is_empty() {
            self.notes
                .insert(0, "there are no files to rank".to_owned());
            return Err(Error::input(self.notes.join("; ")).hint(
                "hidden, ignored, binary, credential, dependency and build files are left out; name another path",
            ));
        }
        Ok(self)
    }
}

fn examine(path: PathBuf, root: &Path, query: &Query, buffer: &mut Vec<u8>) -> Finding {
    let was_named = path == root;
    match read(&path, buffer) {
        Err(error) => Finding::Note(error.message),
        Ok(_) if !is_rankable(buffer) && was_named => Finding::Note(format!(
            "left out {}, which is binary, empty or a key",
            files::shown(&path)
        )),
        Ok(_) if !is_rankable(buffer) => Finding::Nothing,
        Ok(size) if size > MAX_FILE_BYTES => Finding::TooLarge(path),
        Ok(_) => {
            let mut counts = query.count(buffer);
            // The folders above a tree say nothing of the files in it.
            let name = match path.strip_prefix(root) {
                Ok(within) if root.is_absolute() && !was_named => within,
                _ => &path,
            };
            query.scan(name.as_os_str().as_encoded_bytes(), |_, term| {
                counts.add(term, PATH_WEIGHT)
            });
            Finding::File(path, counts)
        }
    }
}

/// Fills `buffer` with a file as UTF-8, and gives its size on disk, counted to one past the limit.
pub(super) fn read(path: &Path, buffer: &mut Vec<u8>) -> Result<u64> {
    buffer.clear();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(buffer));
    let size = read.map_err(|cause| files::cannot_read(path, cause))? as u64;
    if buffer.starts_with(b"\xFF\xFE") || buffer.starts_with(b"\xFE\xFF") {
        // The byte order mark overrides the encoding that is named here.
        let (text, ..) = encoding_rs::UTF_8.decode(buffer);
        *buffer = text.into_owned().into_bytes();
    }
    Ok(size)
}

fn is_rankable(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(8192)];
    let is_key = head.trim_ascii_start().starts_with(b"-----BEGIN ");
    !head.contains(&0) && !is_key && !bytes.trim_ascii().is_empty()
}
