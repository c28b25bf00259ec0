//! Walks a tree, and counts the query's terms in each file that can be ranked.

use super::bm25::{Counts, Query};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::data::records::left_out::{self, LeftOut, Reason};
use crate::data::records::{Converter, Globs, Walk, file_kind};
use rayon::prelude::*;
use std::io::Read;
use std::path::{Path, PathBuf};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// A word in a file's path says more about it than a word in its text.
const PATH_WEIGHT: u32 = 3;

#[derive(Default)]
pub(super) struct Survey {
    /// In the order of their paths. There is at least one.
    pub files: Vec<(PathBuf, Counts)>,
    pub left_out: Vec<LeftOut>,
    pub unreadable: Vec<Error>,
}

enum Finding {
    Counted(Counts),
    LeftOut(Reason),
}

impl Survey {
    pub fn of(
        roots: &[PathBuf],
        exclude: &Globs,
        converter: Option<&Converter>,
        query: &Query,
        label: &dyn Fn(&Path) -> String,
    ) -> Result<Self> {
        let mut survey = Self::default();
        for root in roots {
            root.metadata()
                .map_err(|cause| files::cannot_read(root, cause))?;
            let mut walk = Walk::of(root, exclude);
            for (path, finding) in examine_all(&walk.files, root, query, converter) {
                match finding {
                    _ if exclude.matches(path) => {
                        walk.left_out.push((path.clone(), Reason::Excluded))
                    }
                    Ok(Finding::Counted(counts)) => survey.files.push((path.clone(), counts)),
                    Ok(Finding::LeftOut(reason)) => walk.left_out.push((path.clone(), reason)),
                    Err(error) => survey.unreadable.push(error),
                }
            }
            survey.left_out.extend(walk.named_left_out(label));
            survey.unreadable.extend(walk.unreadable);
        }
        survey.finish()
    }

    /// Puts everything in an order that does not depend on the walk.
    fn finish(mut self) -> Result<Self> {
        self.files
            .sort_unstable_by(|left, right| left.0.as_os_str().cmp(right.0.as_os_str()));
        self.files.dedup_by(|left, right| left.0 == right.0);
        self.left_out.sort();
        self.left_out.dedup();
        self.unreadable
            .sort_by(|left, right| left.message.cmp(&right.message));
        if self.files.is_empty() {
            let mut reasons = vec!["there are no files to rank".to_owned()];
            reasons.extend(left_out::summary(&self.left_out));
            reasons.extend(self.unreadable.first().map(Error::to_string));
            return Err(Error::input(reasons.join("; ")).hint("name another path"));
        }
        Ok(self)
    }
}

/// Examines files in parallel.
fn examine_all<'a>(
    paths: &'a [PathBuf],
    root: &Path,
    query: &Query,
    converter: Option<&Converter>,
) -> Vec<(&'a PathBuf, Result<Finding>)> {
    let examine = |buffer: &mut Vec<u8>, path: &'a PathBuf| {
        (path, examine(path, root, query, converter, buffer))
    };
    paths.par_iter().map_init(Vec::new, examine).collect()
}

fn examine(
    path: &Path,
    root: &Path,
    query: &Query,
    converter: Option<&Converter>,
    buffer: &mut Vec<u8>,
) -> Result<Finding> {
    let size = read(path, converter, buffer)?;
    let head = &buffer[..buffer.len().min(file_kind::HEAD_BYTES)];
    let was_named = root.strip_prefix(".").unwrap_or(root) == path;
    let reason = match file_kind::reason_to_leave_out(path, head) {
        Some(Reason::LockFile | Reason::Minified) if was_named => None,
        Some(Reason::NotPlainText) if converter.is_some() && file_kind::needs_converter(path) => {
            None
        }
        None if head.contains(&0) => Some(Reason::NotPlainText),
        reason => reason,
    };
    if let Some(reason) = reason.or((size > MAX_FILE_BYTES).then_some(Reason::TooLarge)) {
        return Ok(Finding::LeftOut(reason));
    }
    let mut counts = query.count(buffer);
    // The folders above a tree say nothing of the files in it.
    let name = match path.strip_prefix(root) {
        Ok(within) if root.is_absolute() && !was_named => within,
        _ => path,
    };
    query.scan(name.as_os_str().as_encoded_bytes(), |_, term| {
        counts.add(term, PATH_WEIGHT)
    });
    Ok(Finding::Counted(counts))
}

/// Fills `buffer` with a file as UTF-8, and gives its size on disk, counted to one past the limit.
pub(super) fn read(
    path: &Path,
    converter: Option<&Converter>,
    buffer: &mut Vec<u8>,
) -> Result<u64> {
    if let Some(converter) = converter.filter(|_| file_kind::needs_converter(path)) {
        *buffer = converter.text_of(path)?;
        return Ok(buffer.len() as u64);
    }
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
