//! Lists of paths, written as in `.gitignore`.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use std::path::Path;

#[derive(Clone, Debug)]
pub struct Globs(Gitignore);

impl Default for Globs {
    fn default() -> Self {
        Self(Gitignore::empty())
    }
}

impl Globs {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Result<Self, ignore::Error> {
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            let line = match pattern.strip_prefix("./") {
                Some(from_root) => format!("/{from_root}"),
                None if pattern.starts_with('#') => format!("\\{pattern}"),
                None => pattern.to_owned(),
            };
            builder.add_line(None, &line)?;
        }
        builder.build().map(Self)
    }

    /// Whether the file, or a folder that holds it, is named.
    pub fn matches(&self, file: impl AsRef<Path>) -> bool {
        self.matches_entry(file.as_ref(), false)
    }

    pub fn matches_entry(&self, path: &Path, mut is_folder: bool) -> bool {
        for path in path.ancestors() {
            let found = self.0.matched(path, is_folder);
            if !found.is_none() && !path.as_os_str().is_empty() {
                return found.is_ignore();
            }
            is_folder = true;
        }
        false
    }
}
