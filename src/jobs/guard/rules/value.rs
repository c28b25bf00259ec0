//! Partly known text. Marker characters stand for the unknown parts, and survive pipes, variables and reparsing.

use crate::base::files::without_dots;
use crate::data::secrets::mask_keys;
use std::path::{Path, PathBuf};

pub const UNKNOWN: char = '\u{FDD0}';
/// A variable that the command never set, and so may be empty.
pub const UNSET: char = '\u{FDD1}';
/// Text that came from the network.
pub const DOWNLOADED: char = '\u{FDD2}';
/// All the files of a listing that may include files worth keeping.
pub const LISTED: char = '\u{FDD4}';
/// Text that holds credentials, the environment or a home folder's files.
pub const SECRET: char = '\u{FDD5}';
/// Unknown text that cannot be empty, as that of `${NAME:?}`.
pub const NOT_EMPTY: char = '\u{FDD6}';
pub const MARKS: [char; 6] = [UNKNOWN, UNSET, DOWNLOADED, LISTED, SECRET, NOT_EMPTY];

/// Where an unquoted expansion splits a word.
pub const FIELD_BREAK: &str = "\u{FDD3}";

pub const MAX_PATH_BYTES: usize = 4096;

/// The absolute path that `path` names from `cwd`, if its start is known.
pub fn resolve(cwd: Option<&Path>, path: &str) -> Option<PathBuf> {
    if path.starts_with(MARKS) {
        return None;
    }
    let path = &super::paths::in_shell_form(path);
    if path.starts_with('/') {
        Some(without_dots(Path::new(path)))
    } else {
        Some(without_dots(&cwd?.join(path)))
    }
}

/// A short, one-line form for a reason. It is masked before the cut, since half a key would not be recognised.
pub fn excerpt(text: &str) -> String {
    mask_keys(text)
        .into_owned()
        .chars()
        .take(80)
        .map(|c| {
            if MARKS.contains(&c) || c.is_control() {
                '…'
            } else {
                c
            }
        })
        .collect()
}
