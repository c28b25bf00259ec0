//! During a merge, only what differs from every parent is the author's work.

use super::hunk::{Hunk, LineKind};
use std::collections::HashSet;

/// Removes from `hunks` the changes that the other parent, `theirs`, also has. `new` is the merged text.
pub fn drop_theirs(hunks: &mut Vec<Hunk>, theirs: &str, new: &str) {
    let against_theirs = Hunk::between("", theirs, new);
    let lines_of = |kind| {
        against_theirs
            .iter()
            .flat_map(|hunk| &hunk.lines)
            .filter(move |line| line.kind == kind)
    };
    let added: HashSet<_> = lines_of(LineKind::Added).map(|line| line.number).collect();
    let removed: HashSet<_> = lines_of(LineKind::Removed).map(|line| &line.text).collect();
    for hunk in hunks.iter_mut() {
        hunk.lines
            .retain(|line| line.kind != LineKind::Removed || removed.contains(&line.text));
        for line in &mut hunk.lines {
            if line.kind == LineKind::Added && !added.contains(&line.number) {
                line.kind = LineKind::Context;
            }
        }
    }
    hunks.retain(|hunk| hunk.lines.iter().any(|line| line.is_changed()));
}
