//! Walks a tree as a person would want it read: without ignored, hidden, dependency, build and credential files.

use super::format::telling_extension;
use crate::{files, words};
use ignore::{DirEntry, WalkBuilder, WalkState};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const SKIPPED_FOLDERS: [&str; 12] = [
    "node_modules",
    "bower_components",
    "vendor",
    "third_party",
    "site-packages",
    "venv",
    "Pods",
    "__pycache__",
    "target",
    "build",
    "dist",
    "coverage",
];
const SKIPPED_ENDINGS: [&str; 7] = [
    ".lock",
    "-lock.json",
    "-lock.yaml",
    "go.sum",
    ".min.js",
    ".min.css",
    ".map",
];
const KEY_EXTENSIONS: [&str; 13] = [
    "pem", "key", "p8", "p12", "pfx", "ppk", "jks", "keystore", "kdbx", "gpg", "env", "tfstate",
    "tfvars",
];
const DATA_EXTENSIONS: [&str; 11] = [
    "",
    "json",
    "yaml",
    "yml",
    "toml",
    "ini",
    "cfg",
    "conf",
    "txt",
    "xml",
    "properties",
];
const SECRET_NAMES: [&str; 14] = [
    ".npmrc",
    ".pypirc",
    ".pgpass",
    "credential",
    "secret",
    "password",
    "htpasswd",
    "netrc",
    "service-account",
    "service_account",
    "kubeconfig",
    "id_rsa",
    "id_ed25519",
    "id_ecdsa",
];

pub enum Found {
    File(PathBuf),
    /// Something that was not read, and that a person might have expected to be.
    PassedOver(String),
    Unreadable(String),
}

pub fn holds_credentials(path: &Path) -> bool {
    let (name, extension) = (
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase(),
        files::extension(path),
    );
    let is_data = DATA_EXTENSIONS.contains(&extension.as_str());
    name.starts_with(".env")
        || KEY_EXTENSIONS.contains(&extension.as_str())
        || (is_data
            && (name == "keys.json" || SECRET_NAMES.iter().any(|secret| name.contains(secret))))
}

/// A walk never enters these, since they are hidden. This is for a path that is named.
pub fn is_in_private_folder(path: &Path) -> bool {
    path.iter().any(|part| {
        [".git", ".ssh", ".aws", ".gnupg", ".kube", ".docker"]
            .iter()
            .any(|folder| part == *folder)
    })
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if entry.file_type().is_some_and(|kind| kind.is_dir()) {
        !SKIPPED_FOLDERS.contains(&&*name)
    } else {
        !SKIPPED_ENDINGS.iter().any(|ending| name.ends_with(ending))
            && !holds_credentials(entry.path())
    }
}

fn builder(root: &Path) -> WalkBuilder {
    let mut builder = WalkBuilder::new(root);
    builder.require_git(false).filter_entry(is_wanted);
    builder
}

/// A path under the working directory prints without `./`.
fn plain(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}

fn classify(entry: Result<DirEntry, ignore::Error>) -> Option<Found> {
    match entry {
        Ok(entry) if entry.file_type()?.is_file() => Some(Found::File(plain(entry.path()))),
        Ok(entry) if entry.file_type()?.is_symlink() => Some(Found::PassedOver(format!(
            "{} is a link, and links are not followed",
            files::shown(&plain(entry.path()))
        ))),
        Ok(_) => None,
        Err(ignore::Error::WithPath { path, err }) => {
            let cause = err.io_error().map_or_else(
                || "it is malformed".to_owned(),
                |cause| cause.kind().to_string(),
            );
            Some(Found::Unreadable(format!(
                "cannot read {}: {cause}",
                files::shown(&plain(&path))
            )))
        }
        Err(error) => Some(Found::Unreadable(format!(
            "cannot read a folder: {}",
            error.io_error()?.kind()
        ))),
    }
}

pub fn walk_in_order(root: &Path) -> impl Iterator<Item = Found> + Send + use<> {
    let entries = builder(root).sort_by_file_name(Ord::cmp).build();
    ignored_logs(root)
        .into_iter()
        .chain(entries.filter_map(classify))
}

/// Most projects ignore `*.log`, and a person who names a folder of logs would not think of that.
fn ignored_logs(folder: &Path) -> Option<Found> {
    let logs = |walker: &mut WalkBuilder| -> HashSet<PathBuf> {
        let entries = walker.max_depth(Some(1)).build().flatten();
        let paths = entries.map(DirEntry::into_path);
        paths
            .filter(|path| telling_extension(path) == "log" && path.is_file())
            .collect()
    };
    let all = logs(
        WalkBuilder::new(folder)
            .standard_filters(false)
            .hidden(true),
    );
    let ignored = all.difference(&logs(&mut builder(folder))).count();
    if ignored == 0 {
        return None;
    }
    let (logs, folder) = (words::count(ignored, "ignored log"), files::shown(folder));
    Some(Found::PassedOver(format!(
        "passed over {logs} in {folder}; a file that is named is read"
    )))
}

/// Whether a folder holds files, and a walk finds none of them.
pub fn is_wholly_left_out(folder: &Path) -> bool {
    let finds_any =
        |walker: &mut WalkBuilder| walker.build().any(|entry| classify(entry).is_some());
    !finds_any(&mut builder(folder)) && finds_any(WalkBuilder::new(folder).standard_filters(false))
}

/// Calls `visit` from several threads, each with a buffer of its own.
pub fn walk_in_parallel(root: &Path, visit: &(impl Fn(Found, &mut Vec<u8>) + Sync)) {
    builder(root).build_parallel().run(|| {
        let mut buffer = Vec::new();
        Box::new(move |entry| {
            if let Some(found) = classify(entry) {
                visit(found, &mut buffer);
            }
            WalkState::Continue
        })
    });
}
