//! What the header of one file in a diff says.

use super::Reason;
use super::paths::{self, NO_FILE};

/// How the id of a blob with nothing in it begins, under SHA-1 and under SHA-256.
const EMPTY_BLOBS: [&str; 2] = ["e69d", "473a"];

#[derive(Default)]
pub(super) struct FileHeader {
    /// The names after `diff --git`.
    title: Option<(String, String)>,
    /// The names after `---` and `+++`.
    pub sides: Option<(String, String)>,
    renamed_from: Option<String>,
    renamed_to: Option<String>,
    is_added_or_deleted: bool,
    has_new_mode: bool,
    /// The ids on the `index` line.
    blobs: Vec<String>,
    is_dissimilar: bool,
    pub is_binary: bool,
    pub has_hunk: bool,
}

impl FileHeader {
    /// The header that `line` begins, if it is one of git's titles.
    pub fn begin(line: &str) -> Option<Self> {
        let openings = ["diff --git ", "diff --cc ", "diff --combined "];
        let title = openings.iter().find_map(|start| line.strip_prefix(start))?;
        Some(Self {
            title: Some(paths::of_title(title)),
            ..Self::default()
        })
    }

    /// Whether only git's title and extended header have been read.
    pub fn is_unfinished(&self) -> bool {
        self.title.is_some() && self.sides.is_none() && !self.is_binary
    }

    /// Takes in a line of git's extended header, and says whether it was one.
    pub fn read(&mut self, line: &str) -> bool {
        let after = |starts: &[&str]| starts.iter().find_map(|start| line.strip_prefix(start));
        if let Some(name) = after(&["rename from ", "copy from "]) {
            self.renamed_from = Some(paths::unquote(name));
        } else if let Some(name) = after(&["rename to ", "copy to "]) {
            self.renamed_to = Some(paths::unquote(name));
        } else if let Some(share) = after(&["similarity index ", "dissimilarity index "]) {
            self.is_dissimilar = line.starts_with('d') || share != "100%";
        } else if let Some(ids) = after(&["index "]) {
            let ids = ids.split(' ').next().unwrap_or_default();
            self.blobs = ids.splitn(2, "..").map(String::from).collect();
        } else if after(&["new file mode ", "deleted file mode "]).is_some() {
            self.is_added_or_deleted = true;
        } else if after(&["new mode "]).is_some() {
            self.has_new_mode = true;
        } else {
            return after(&["old mode ", "mode "]).is_some();
        }
        true
    }

    /// Why the file has no hunk. `None` means that its hunks are missing.
    pub fn reason_for_no_hunk(&self) -> Option<Reason> {
        let is_nothing = |id: &String| {
            id.bytes().all(|digit| digit == b'0')
                || EMPTY_BLOBS.iter().any(|empty| id.starts_with(empty))
        };
        if self.is_binary {
            Some(Reason::Binary)
        } else if self.sides.is_some() || self.is_dissimilar {
            None
        } else if !self.blobs.is_empty() {
            let is_empty = self.is_added_or_deleted && self.blobs.iter().all(is_nothing);
            is_empty.then_some(Reason::Empty)
        } else if self.renamed_to.is_some() {
            Some(Reason::Rename)
        } else {
            self.has_new_mode.then_some(Reason::Mode)
        }
    }

    /// The old and the new path, each `None` if the file is not there on that side.
    pub fn paths(&self) -> (Option<String>, Option<String>) {
        let (old, new) = self.names();
        let (has_old, has_new) = match &self.sides {
            Some((old, new)) => (old != NO_FILE, new != NO_FILE),
            None => (true, true),
        };
        (
            has_old.then(|| old.to_owned()),
            has_new.then(|| new.to_owned()),
        )
    }

    fn names(&self) -> (&str, &str) {
        if let (Some(from), Some(to)) = (&self.renamed_from, &self.renamed_to) {
            return (from, to);
        }
        match (&self.title, &self.sides) {
            (Some(_), Some((old, new))) if old != NO_FILE && new != NO_FILE => {
                paths::without_prefixes(old, new)
            }
            (Some((old, new)), _) => paths::without_prefixes(old, new),
            (None, Some((old, new))) if old == new => (old, new),
            // Other programs name real folders, which are kept.
            (None, Some((old, new))) => (
                paths::without_letter(old).unwrap_or(old),
                paths::without_letter(new).unwrap_or(new),
            ),
            (None, None) => ("", ""),
        }
    }
}
