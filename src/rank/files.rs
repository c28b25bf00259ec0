//! The BM25 shortlist of a tree's files.

use super::bm25::{Counts, Query};
use super::{Candidate, Ranking, excerpt};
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
struct Survey {
    files: Vec<(PathBuf, Counts)>,
    too_large: Vec<String>,
    notes: Vec<String>,
}

/// Fills `buffer` with a file as UTF-8, and gives its size on disk, counted to one past the limit.
fn read(path: &Path, buffer: &mut Vec<u8>) -> Result<u64> {
    buffer.clear();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(buffer));
    let size = read.map_err(|cause| files::cannot_read(path, cause))? as u64;
    if buffer.starts_with(b"\xFF\xFE") || buffer.starts_with(b"\xFE\xFF") {
        *buffer = encoding_rs::UTF_8
            .decode(buffer)
            .0
            .into_owned()
            .into_bytes();
    }
    Ok(size)
}

fn is_rankable(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(8192)];
    let is_key = head.trim_ascii_start().starts_with(b"-----BEGIN ");
    !head.contains(&0) && !is_key && !bytes.trim_ascii().is_empty()
}

fn survey(roots: &[PathBuf], query: &Query) -> Result<Survey> {
    let survey = Mutex::new(Survey::default());
    for root in roots {
        let is_file = root
            .metadata()
            .map_err(|cause| files::cannot_read(root, cause))?
            .is_file();
        if (is_file && holds_credentials(root)) || is_in_private_folder(root) {
            lock(&survey).notes.push(format!(
                "left out {}, which may hold credentials",
                files::shown(root)
            ));
            continue;
        }
        walk_in_parallel(root, &|found, buffer| match found {
            Found::PassedOver(note) | Found::Unreadable(note) => lock(&survey).notes.push(note),
            Found::File(path) => match read(&path, buffer) {
                Err(error) => lock(&survey).notes.push(error.message),
                Ok(_) if !is_rankable(buffer) => lock(&survey).notes.extend(is_file.then(|| {
                    format!(
                        "left out {}, which is binary, empty or a key",
                        files::shown(&path)
                    )
                })),
                Ok(size) if size > MAX_FILE_BYTES => {
                    lock(&survey).too_large.push(files::shown(&path))
                }
                Ok(_) => {
                    let mut counts = query.count(buffer);
                    let within_root = if root.is_absolute() && !is_file {
                        path.strip_prefix(root).unwrap_or(&path)
                    } else {
                        &path
                    };
                    query.scan(within_root.as_os_str().as_encoded_bytes(), |_, term| {
                        counts.add(term, PATH_WEIGHT)
                    });
                    lock(&survey).files.push((path, counts));
                }
            },
        });
    }
    Ok(std::mem::take(&mut lock(&survey)))
}

/// The best files under `roots`, each as an excerpt under the name that `label` gives its path.
pub fn shortlist_files(
    query: &str,
    roots: &[PathBuf],
    shortlist: usize,
    label: impl Fn(&Path) -> String,
) -> Result<Ranking> {
    let query = Query::new(query);
    let Survey {
        mut files,
        mut too_large,
        mut notes,
    } = survey(roots, &query)?;
    files.sort_unstable_by(|left, right| left.0.as_os_str().cmp(right.0.as_os_str()));
    files.dedup_by(|left, right| left.0 == right.0);
    notes.sort();
    if notes.len() > NOTES_SHOWN {
        let more = notes.drain(NOTES_SHOWN..).count();
        notes.push(format!("{more} more paths were not read"));
    }
    if !too_large.is_empty() {
        too_large.sort();
        notes.push(format!(
            "left out {} over the limit of 1 MiB: {}",
            words::count(too_large.len(), "file"),
            words::list(&too_large)
        ));
    }
    if files.is_empty() {
        let hint = "hidden, ignored, binary, credential, dependency and build files are left out; name another path";
        return Err(Error::input(
            ["there are no files to rank".to_owned()]
                .into_iter()
                .chain(notes)
                .collect::<Vec<_>>()
                .join("; "),
        )
        .hint(hint));
    }
    let counts = || files.iter().map(|(_, counts)| counts);
    let weights = query.weigh(counts());
    let (mut results, mut buffer) = (Vec::new(), Vec::new());
    for (index, bm25) in weights.best(counts(), shortlist) {
        let (path, name) = (&files[index].0, label(&files[index].0));
        if let Err(error) = read(path, &mut buffer) {
            notes.push(error.message);
            continue;
        }
        let text = String::from_utf8_lossy(&buffer);
        if matches!(text, std::borrow::Cow::Owned(_)) {
            notes.push(format!(
                "{name} is not valid UTF-8; its bad bytes are shown as \u{FFFD}"
            ));
        }
        let window = excerpt::best_window(&text, &query, &weights);
        let start_line = text[..window.start].matches('\n').count() as u64 + 1;
        let end_line = start_line + (text[window.clone()].lines().count() as u64).saturating_sub(1);
        results.push(Candidate {
            end_line,
            bm25,
            is_excerpt: true,
            ..Candidate::line(Some(name), start_line, text[window].to_owned(), None)
        });
    }
    Ok(Ranking::new(results, files.len(), notes))
}
