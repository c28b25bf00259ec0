//! What a path's name says about the cost of losing it. Nothing is looked up on disk.

use super::Surroundings;
use super::arguments::among;
use super::value::{LISTED, MARKS, resolve};
use std::path::{Path, PathBuf};

/// Words in the names of what a build, a test or a tool makes again.
#[rustfmt::skip]
const DISPOSABLE_WORDS: &[&str] = &[
    "build", "builds", "dist", "out", "output", "target", "obj", "tmp", "temp", "scratch", "cache", "caches",
    "pycache", "coverage", "cov", "htmlcov", "nyc", "log", "logs", "modules", "venv", "virtualenv", "tox", "nox",
    "next", "nuxt", "turbo", "gradle", "egg", "generated", "gen", "artifacts", "deriveddata", "pods", "pyc", "pyo",
    "o", "class", "bak", "orig", "rej", "swp", "swo", "pid", "lock", "ds", "thumbs", "tsbuildinfo", "test",
    "testing", "fixture",
];
/// Whole names of the same kind, whose words alone would say too little.
#[rustfmt::skip]
const DISPOSABLE_NAMES: &[&str] = &[
    "_site", "public", "site", "vendor", ".terraform", ".svelte-kit", "test-results", "playwright-report",
];
/// The extensions of what people write, collect or cannot make again.
#[rustfmt::skip]
const KEPT_EXTENSIONS: &[&str] = &[
    "c", "cc", "cpp", "cs", "css", "csv", "db", "doc", "docx", "env", "go", "h", "html", "ipynb", "java", "jpeg",
    "jpg", "js", "json", "jsx", "key", "kt", "md", "mov", "mp4", "parquet", "pdf", "pem", "php", "png", "py", "rb",
    "rs", "sh", "sql", "sqlite", "sqlite3", "swift", "tf", "tfstate", "toml", "ts", "tsx", "txt", "vue", "xlsx",
    "yaml", "yml", "git",
];
/// A pattern under the temporary folder names something if it opens with this many plain characters.
const SHORTEST_PREFIX: usize = 3;

/// Judges paths as they would be read from one working folder.
pub struct Paths<'a> {
    pub surroundings: &'a Surroundings,
    pub cwd: Option<&'a Path>,
}

impl Paths<'_> {
    pub fn resolve(&self, path: &str) -> Option<PathBuf> {
        resolve(self.cwd, path)
    }

    /// Whether the path is known, and nothing in its name says that it can be made again.
    pub fn is_kept(&self, path: &str) -> bool {
        if path.contains(LISTED) {
            return true;
        }
        if path.is_empty() || path.starts_with(MARKS) {
            return false;
        }
        let path = self.resolve(path).unwrap_or_else(|| path.into());
        if self.is_allowed(&path) {
            return false;
        }
        let home = self.surroundings.home.as_deref();
        let telling_part = match path.strip_prefix(&self.surroundings.project) {
            Ok(inner) => inner,
            Err(_) if self.is_scratch(&path) => return false,
            Err(_) => home
                .and_then(|home| path.strip_prefix(home).ok())
                .unwrap_or(&path),
        };
        !has_disposable_name(telling_part)
    }

    /// Whether the path is a wildcard over kept files. Within the project, a narrow one such as `draft-*` is not.
    pub fn sweeps_kept_files(&self, path: &str) -> bool {
        if !path.contains('*') || !self.is_kept(path) {
            return false;
        }
        let Some(path) = self.resolve(path) else {
            return false;
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_broad = name.contains('*') && matches_kept_files(&name.replace("**", "*"));
        is_broad || !path.starts_with(&self.surroundings.project)
    }

    /// Whether the person's config lets this path, or a folder above it, be removed.
    pub fn is_allowed(&self, path: &Path) -> bool {
        let mut allowed = self.surroundings.allowed_paths.iter();
        allowed.any(|folder| path.starts_with(folder))
    }

    /// Whether this is in a named folder under a temporary one, other than a folder that holds the project or the home.
    pub fn is_scratch(&self, path: &Path) -> bool {
        let Surroundings {
            project,
            home,
            temporary,
            ..
        } = self.surroundings;
        temporary.iter().any(|root| {
            let inner = path.strip_prefix(root).ok();
            let Some(name) = inner.and_then(|inner| inner.iter().next()) else {
                return false;
            };
            let name = name.to_string_lossy();
            let open_end = name.find(|c| "*?[".contains(c) || MARKS.contains(&c));
            let could_hold = |folder: &PathBuf| {
                let own = folder.strip_prefix(root).ok();
                let Some(own) = own.and_then(|own| own.iter().next()) else {
                    // The "temporary folder" is that folder itself, or has nothing to do with it.
                    return folder == root;
                };
                match open_end {
                    Some(end) => own.to_string_lossy().starts_with(&name[..end]),
                    None => *own == *name,
                }
            };
            let is_named = open_end.is_none_or(|end| end >= SHORTEST_PREFIX);
            is_named && !could_hold(project) && !home.iter().any(could_hold)
        })
    }
}

/// Whether the name of the file, or of a folder above it, says that it can be made again.
pub fn has_disposable_name(path: &Path) -> bool {
    path.iter()
        .any(|name| is_disposable(&name.to_string_lossy()))
}

/// The folders of a path that come before any wildcard or unknown part.
pub fn before_pattern(path: &Path) -> PathBuf {
    let is_open = |c| "*?[".contains(c) || MARKS.contains(&c);
    let names = path.iter();
    names
        .take_while(|name| !name.to_string_lossy().contains(is_open))
        .collect()
}

fn is_disposable(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_ascii_alphanumeric());
    among(&name, DISPOSABLE_NAMES)
        || name.ends_with('~')
        || words.any(|word| among(word, DISPOSABLE_WORDS))
}

/// Whether a pattern of `find` takes in files that people keep: `*` and `*.py` do, `*.pyc` and `core` do not.
pub fn matches_kept_files(pattern: &str) -> bool {
    let extension = pattern.rsplit('.').next().unwrap_or(pattern);
    let is_broad = pattern.starts_with('*') || pattern.starts_with('.');
    let is_kept = extension == "*" || among(&extension.to_lowercase(), KEPT_EXTENSIONS);
    is_broad && is_kept && !is_disposable(pattern)
}

/// A Windows path as Git Bash writes it, so that `C:\a` is `/c/a`. Any other path is unchanged.
pub fn in_shell_form(path: &str) -> String {
    match path.as_bytes() {
        [drive, b':'] | [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic() => {
            let drive = drive.to_ascii_lowercase() as char;
            format!("/{drive}{}", path[2..].replace('\\', "/"))
        }
        _ => path.to_owned(),
    }
}
