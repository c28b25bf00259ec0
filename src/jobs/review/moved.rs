//! Pairs each added line with a removed one that reads the same, indentation aside.
//!
//! A removed line pairs once, so of two copies of an old line, one is new. The nearest partner is preferred.

use super::hunk::{Hunk, LineKind};
use std::collections::{HashMap, VecDeque};

/// A line's place in a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId {
    pub hunk: usize,
    pub line: usize,
}

#[derive(Default)]
pub struct Moves {
    partners: HashMap<LineId, LineId>,
}

impl Moves {
    /// Finds moves among `hunks`, the indexed hunks that one rule covers. A line moved in from elsewhere is new to it.
    pub fn find(hunks: &[(usize, &Hunk)]) -> Self {
        let mut moves = Self::default();
        for hunk in hunks.chunks(1) {
            moves.pair_within(hunk);
        }
        for file in hunks.chunk_by(|(_, left), (_, right)| left.path == right.path) {
            moves.pair_within(file);
        }
        moves.pair_within(hunks);
        moves
    }

    /// Where an added line came from, or where a removed one went.
    pub fn partner(&self, id: LineId) -> Option<LineId> {
        self.partners.get(&id).copied()
    }

    fn pair_within(&mut self, hunks: &[(usize, &Hunk)]) {
        let mut removed: HashMap<&str, VecDeque<LineId>> = HashMap::new();
        for (id, text) in self.unpaired(hunks, LineKind::Removed) {
            removed.entry(text).or_default().push_back(id);
        }
        for (id, text) in self.unpaired(hunks, LineKind::Added) {
            if let Some(origin) = removed.get_mut(text).and_then(VecDeque::pop_front) {
                self.partners.insert(id, origin);
                self.partners.insert(origin, id);
            }
        }
    }

    fn unpaired<'a>(&self, hunks: &[(usize, &'a Hunk)], kind: LineKind) -> Vec<(LineId, &'a str)> {
        let mut found = Vec::new();
        for (position, hunk) in hunks {
            for (index, line) in hunk.lines.iter().enumerate() {
                let id = LineId {
                    hunk: *position,
                    line: index,
                };
                if line.kind == kind && !self.partners.contains_key(&id) {
                    found.push((id, line.essence()));
                }
            }
        }
        found
    }
}
