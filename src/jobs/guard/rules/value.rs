//! Text that is only partly known before a command runs.

use super::paths::in_shell_form;
use crate::base::files::without_dots;
use crate::data::secrets::mask_keys;
use std::borrow::Borrow;
use std::ops::{Add, AddAssign, Deref};
use std::path::{Path, PathBuf};

pub const MAX_PATH_BYTES: usize = 4096;

/// Stands for a part of a [`Value`] whose text is not known, and says where that part comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unknown,
    /// A variable that the command never set, and so may be empty.
    Unset,
    /// Unknown text that cannot be empty, as that of `${NAME:?}`.
    NotEmpty,
    /// All the files of a listing that may include files worth keeping.
    Listed,
    /// Text that came from the network.
    Downloaded,
    /// Credentials, the environment or a home folder's files.
    Secret,
}

impl Mark {
    /// A mark must keep its place when `eval` or `sh -c` parses a value again, so it is stored as a Unicode noncharacter.
    fn stored(self) -> char {
        match self {
            Self::Unknown => '\u{FDD0}',
            Self::Unset => '\u{FDD1}',
            Self::NotEmpty => '\u{FDD2}',
            Self::Listed => '\u{FDD3}',
            Self::Downloaded => '\u{FDD4}',
            Self::Secret => '\u{FDD5}',
        }
    }
}

fn is_mark(c: char) -> bool {
    (Mark::Unknown.stored()..=Mark::Secret.stored()).contains(&c)
}

/// A word, a variable, a file's contents or a stream: known text with a [`Mark`] for each unknown part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(String);

impl Value {
    pub fn of_path(path: &Path) -> Self {
        Self(path.to_string_lossy().into_owned())
    }

    pub fn joined(words: &[Self]) -> Self {
        Self(words.join(" "))
    }

    pub fn is_known(&self) -> bool {
        !self.0.contains(is_mark)
    }

    pub fn starts_known(&self) -> bool {
        !self.0.starts_with(is_mark)
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.0.contains(mark.stored())
    }

    pub fn starts_in(&self, mark: Mark) -> bool {
        self.0.starts_with(mark.stored())
    }

    pub fn ends_in(&self, mark: Mark) -> bool {
        self.0.trim_end().ends_with(mark.stored())
    }

    /// The text after the marks at the start.
    pub fn after_marks(&self) -> &str {
        self.0.trim_start_matches(is_mark)
    }

    pub fn with_text_for(&self, mark: Mark, text: &str) -> Self {
        Self(self.0.replace(mark.stored(), text))
    }

    /// A file pattern that matches whatever the unknown parts turn out to be.
    pub fn as_pattern(&self) -> Self {
        Self(self.0.replace(is_mark, "*"))
    }

    /// The absolute path that this names from `cwd`, if its start is known.
    pub fn resolve(&self, cwd: Option<&Path>) -> Option<PathBuf> {
        if !self.starts_known() {
            return None;
        }

        let path = in_shell_form(self);
        if path.starts_with('/') {
            Some(without_dots(Path::new(&path)))
        } else {
            Some(without_dots(&cwd?.join(path)))
        }
    }

    /// A short, one-line form for a reason. It is masked before the cut, since half a key would not be recognised.
    pub fn excerpt(&self) -> String {
        let shown = |c: char| {
            if is_mark(c) || c.is_control() {
                '…'
            } else {
                c
            }
        };
        mask_keys(self).chars().take(80).map(shown).collect()
    }
}

impl Deref for Value {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Value {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for Value {
    fn eq(&self, text: &str) -> bool {
        self.0 == text
    }
}

impl PartialEq<&str> for Value {
    fn eq(&self, text: &&str) -> bool {
        self.0 == *text
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<Mark> for Value {
    fn from(mark: Mark) -> Self {
        Self(mark.stored().into())
    }
}

impl AddAssign<&str> for Value {
    fn add_assign(&mut self, text: &str) {
        self.0 += text;
    }
}

impl Add<&str> for Value {
    type Output = Self;

    fn add(self, text: &str) -> Self {
        Self(self.0 + text)
    }
}

impl Add<Mark> for Value {
    type Output = Self;

    fn add(self, mark: Mark) -> Self {
        self + &*Self::from(mark)
    }
}

impl FromIterator<Self> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(values: I) -> Self {
        Self(values.into_iter().map(|value| value.0).collect())
    }
}
