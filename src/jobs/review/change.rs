//! A change as the rules see it. Every file in it ends up as hunks to judge, as left out, or as unjudged.

use super::hunk::Hunk;
use super::listing::{Entry, Stored, Version};
use super::marker::{self, Marker};
use super::report::{LeftOut, Notice, NoticeKind, Reason, Report, Unjudged};
use super::rules::{Dismissals, Rules, RulesSource};
use super::{filter, masking, merge, text};
use crate::base::error::{Error, Result};
use crate::base::git::{Blobs, Git};
use crate::base::{files, words};
use crate::data::records::{FileKind, file_kind};
use crate::data::secrets::redact_text;
use std::collections::HashSet;
use std::io::Read;
use std::path::Path;

/// The size limit for one version of a text file.
const MAX_FILE_BYTES: usize = 16 << 20;
/// In lines. Comparing two longer stretches of repetitive data can take minutes.
const MAX_CHANGED_STRETCH: usize = 100_000;
const EXCLUDE_IT: &str = "if it needs no review, name it under `exclude`";

pub struct Change<'a> {
    pub rules: &'a Rules,
    /// Each hunk, with the positions of the rules that apply to it.
    pub hunks: Vec<(Hunk, Vec<usize>)>,
    /// The report as it stands before any request.
    pub report: Report,
    /// The files are not changed, only listed, so none of their markers is new.
    is_whole_tree: bool,
    /// The old paths of renamed and deleted files.
    pub vacated: Vec<String>,
}

/// What one version of a file holds.
enum Content {
    Text(String),
    LeftOut(Reason),
}

impl<'a> Change<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            hunks: Vec::new(),
            report: Report::default(),
            is_whole_tree: false,
            vacated: Vec::new(),
        }
    }

    pub fn of_whole_tree(rules: &'a Rules) -> Self {
        Self {
            is_whole_tree: true,
            ..Self::new(rules)
        }
    }

    /// Adds the files that git listed.
    pub fn add_entries(&mut self, git: &Git, entries: Vec<Entry>) -> Result<()> {
        let versions = entries
            .iter()
            .flat_map(|entry| entry.old.iter().chain(&entry.new));
        let paths = versions.map(|version| version.path.as_str());
        let judged: Vec<_> = paths.filter(|path| self.rules.applies_to(path)).collect();
        let mut store = Store {
            git,
            blobs: git.blobs()?,
            filtered: filter::filtered(git, &judged)?,
        };
        if self.is_whole_tree {
            let present: HashSet<_> = entries.iter().map(Entry::path).collect();
            let gone = self
                .rules
                .baseline
                .paths()
                .filter(|path| !present.contains(path));
            self.vacated = gone.map(str::to_owned).collect();
        }
        for entry in entries {
            let old_path = entry.old.as_ref().map(|old| old.path.clone());
            self.vacated.extend(
                old_path.filter(|old| entry.new.as_ref().is_none_or(|new| new.path != *old)),
            );
            match (&entry.old, &entry.new) {
                (Some(old), Some(new)) if !self.treats_alike(&old.path, &new.path) => {
                    self.add_entry(
                        &Entry {
                            new: None,
                            ..entry.clone()
                        },
                        &mut store,
                    );
                    self.add_entry(&Entry { old: None, ..entry }, &mut store);
                }
                _ => self.add_entry(&entry, &mut store),
            }
        }
        Ok(())
    }

    /// Whether the same rules apply to both paths. If not, a rename is judged as a deletion and an addition.
    pub fn treats_alike(&self, old: &str, new: &str) -> bool {
        let treatment = |path| (self.rules.select(path), self.rules.may_be_minified(path));
        old == new || treatment(old) == treatment(new)
    }

    fn add_entry(&mut self, entry: &Entry, store: &mut Store) {
        let path = entry.path();
        if let Err(reason) = self.rules.select(path) {
            return self.leave_out(path, reason);
        }
        let theirs: Result<Vec<_>> = entry
            .theirs
            .iter()
            .map(|version| store.text(version.as_ref()))
            .collect();
        match (store.versions(entry), theirs) {
            (Err(error), _) | (_, Err(error)) => self.cannot_judge(path, error),
            (Ok((_, Content::LeftOut(reason))), _) => self.leave_out(path, reason),
            (Ok((Content::LeftOut(reason), _)), _) if entry.new.is_none() => {
                self.leave_out(path, reason)
            }
            (Ok((Content::LeftOut(_), Content::Text(new))), Ok(theirs)) => {
                self.add_texts(path, "", &new, &theirs)
            }
            (Ok((Content::Text(old), Content::Text(new))), Ok(theirs)) => {
                self.add_texts(path, &old, &new, &theirs)
            }
        }
    }

    /// Adds a file as it was and as it is. During a merge, `theirs` is how the other parents have it.
    pub fn add_texts(&mut self, path: &str, old: &str, new: &str, theirs: &[String]) {
        let is_minified = |text: &str| text.is_empty() || file_kind::is_minified(text.lines());
        if self.rules.may_be_minified(path) && is_minified(old) && is_minified(new) {
            return self.leave_out(path, Reason::Minified);
        }
        let whole_length = new.len();
        let (old, new) = (
            text::without_pictures(path, old),
            text::without_pictures(path, new),
        );
        if new.len() != whole_length {
            self.note_pictures(path);
        }
        if changed_stretch(&old, &new) > MAX_CHANGED_STRETCH {
            let error =
                Error::input("its changes are spread over more than the limit of 100,000 lines");
            return self.cannot_judge(path, error.hint(EXCLUDE_IT));
        }
        let mut hunks = Hunk::between(path, &old, &new);
        for theirs in theirs {
            merge::drop_theirs(&mut hunks, &text::without_pictures(path, theirs), &new);
        }
        marker::find_quoted(path, &mut hunks, Some(&new));
        self.add_hunks(path, hunks, if new.is_empty() { &old } else { &new });
    }

    pub fn note_pictures(&mut self, path: &str) {
        self.notice(
            NoticeKind::Pictures,
            path,
            1,
            "the notebook's pictures are left out".to_owned(),
        );
    }

    /// Adds all the hunks of one file. `text` is the known part of its contents.
    pub fn add_hunks(&mut self, path: &str, hunks: Vec<Hunk>, text: &str) {
        let selected = match self.rules.select(path) {
            Ok(_) if hunks.is_empty() => return self.leave_out(path, Reason::NoChangedLines),
            Ok(selected) => selected,
            Err(reason) => return self.leave_out(path, reason),
        };
        self.report.files.push(path.to_owned());

        let mut changed = hunks.iter().flat_map(|hunk| &hunk.lines);
        if let Some(line) = changed.find(|line| line.is_changed() && line.text.contains('\u{FFFD}'))
        {
            let message = "bytes that are not UTF-8 were replaced before judging";
            self.notice(NoticeKind::BadBytes, path, line.number, message.to_owned());
        }
        let head = &text.as_bytes()[..text.len().min(file_kind::HEAD_BYTES)];
        let is_credential_file = file_kind::holds_credentials(Path::new(path), head);
        for mut hunk in hunks {
            for marker in marker::attach(&mut hunk, self.is_whole_tree) {
                let message = self.describe(&marker);
                let kind = if marker.is_stale {
                    NoticeKind::StaleMarker
                } else {
                    NoticeKind::NewMarker
                };
                self.notice(kind, path, marker.line, message);
            }
            for mut part in hunk.into_parts() {
                masking::mask(&mut part, is_credential_file);
                self.hunks.push((part, selected.clone()));
            }
        }
        self.report.hunks = self.hunks.len();
    }

    /// What a new marker does, for the person who approves the change.
    fn describe(&self, marker: &Marker) -> String {
        if marker.is_stale {
            return "the code that this marker excused has changed, so it dismisses nothing; to renew it, reword its reason".to_owned();
        }
        if marker.rules.is_empty() || marker.reason.is_empty() {
            let keyword = marker::KEYWORD;
            return format!("this marker dismisses nothing: write `{keyword} RULE: reason`");
        }
        let ids = self.rules.list.iter().map(|rule| rule.id.as_str());
        let is_unknown = |name: &&String| !ids.clone().any(|id| id == *name);
        let effect = match (marker.rules.iter().find(is_unknown), self.rules.dismissals) {
            (Some(name), _) => format!(
                " (there is no rule `{name}`; {})",
                words::suggest(name, ids)
            ),
            (None, Dismissals::Merged) => " (it counts once it is merged)".to_owned(),
            (None, Dismissals::Immediate) => String::new(),
        };
        let names = words::list(&marker.rules);
        redact_text(&format!(
            "the change adds a dismissal of {names}{effect}: {}",
            marker.reason
        ))
    }

    pub fn notice(&mut self, kind: NoticeKind, path: &str, line: u64, message: String) {
        self.report.notices.push(Notice {
            kind,
            path: path.to_owned(),
            line,
            message,
        });
    }

    pub fn leave_out(&mut self, path: &str, reason: Reason) {
        let path = path.to_owned();
        self.report.left_out.push(LeftOut { path, reason });
    }

    pub fn cannot_judge(&mut self, path: &str, error: Error) {
        self.report.unjudged.push(Unjudged {
            path: path.to_owned(),
            line: 1,
            error,
        });
    }
}

/// The lines from the first difference to the last, in the version that has fewer.
fn changed_stretch(old: &str, new: &str) -> usize {
    let is_same = |(old, new): &(&str, &str)| old == new;
    let same_start = old.lines().zip(new.lines()).take_while(is_same).count();
    let same_end = old
        .lines()
        .rev()
        .zip(new.lines().rev())
        .take_while(is_same)
        .count();
    let shorter = old.lines().count().min(new.lines().count());
    shorter.saturating_sub(same_start + same_end)
}

/// Reads versions of files from git and from the working tree.
struct Store<'a> {
    git: &'a Git,
    blobs: Blobs,
    /// The paths that git stores through a filter.
    filtered: HashSet<String>,
}

impl Store<'_> {
    /// The old and the new content. A side that has no file is empty text.
    fn versions(&mut self, entry: &Entry) -> Result<(Content, Content)> {
        let mut old = Content::Text(String::new());
        if let Some(version) = &entry.old {
            old = self.content(version, false)?;
        }
        let was_text = matches!(&old, Content::Text(text) if !text.is_empty());
        let new = match &entry.new {
            Some(version) => self.content(version, was_text)?,
            None => Content::Text(String::new()),
        };
        Ok((old, new))
    }

    /// The text of a version, or empty if it is missing or left out.
    fn text(&mut self, version: Option<&Version>) -> Result<String> {
        match version
            .map(|version| self.content(version, false))
            .transpose()?
        {
            Some(Content::Text(text)) => Ok(text),
            Some(Content::LeftOut(_)) | None => Ok(String::new()),
        }
    }

    /// Reads a version. A file that `was_text` stays text, so that adding junk cannot hide it from the review.
    fn content(&mut self, version: &Version, was_text: bool) -> Result<Content> {
        let path = &version.path;
        let is_filtered = self.filtered.contains(path);
        let bytes = match &version.stored {
            // A submodule replaced a text file, so judge the file's deletion.
            Stored::Submodule if was_text => Vec::new(),
            Stored::Submodule => return Ok(Content::LeftOut(Reason::Submodule)),
            Stored::Blob(id) => self.blobs.read(id, MAX_FILE_BYTES)?,
            Stored::Disk(relative) if is_filtered && !self.git.root.join(relative).is_symlink() => {
                filter::stored_form(self.git, relative)?
            }
            Stored::Disk(relative) => {
                let path = self.git.root.join(relative);
                read_from_disk(&path).map_err(|cause| files::cannot_read(&path, cause))?
            }
        };
        if text::is_ciphertext(&bytes) || (is_filtered && text::is_opaque(&bytes)) {
            return Err(filter::encrypted());
        }
        let is_pointer = text::is_lfs_pointer(&bytes);
        if is_pointer && (was_text || FileKind::of_name(path).promises_text()) {
            return Err(
                Error::input("its text is kept in Git LFS, out of the review's sight")
                    .hint("keep it in git, or name it under `exclude`"),
            );
        }
        if is_pointer || (!was_text && text::is_binary(path, &bytes)) {
            return Ok(Content::LeftOut(Reason::Binary));
        }
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::input("it is larger than the limit of 16 MiB").hint(EXCLUDE_IT));
        }
        Ok(Content::Text(text::decode(&bytes)))
    }
}

/// The text of a file of the working tree, if there is one by that name.
pub fn text_on_disk(root: &Path, name: &str) -> Result<Option<String>> {
    let Some(name) = RulesSource::beside("", name) else {
        return Ok(None);
    };
    let path = root.join(name);
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = read_from_disk(&path).map_err(|cause| files::cannot_read(&path, cause))?;
    Ok(Some(text::decode(&bytes)))
}

/// Reads a file as git stores it. A symlink gives its target's name: following it could send an outside file.
fn read_from_disk(path: &Path) -> std::io::Result<Vec<u8>> {
    let kind = path.symlink_metadata()?.file_type();
    if kind.is_symlink() {
        return Ok(path.read_link()?.into_os_string().into_encoded_bytes());
    }
    if !kind.is_file() {
        return Err(std::io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path)?;
    file.take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
