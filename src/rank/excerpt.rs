//! Picks the part of a file that the judge reads.

use super::bm25::{Counts, Query, Weights};
use std::ops::Range;

const EXCERPT_BYTES: usize = 1600;
/// How much goes before the first match, since a match deep in a function needs its opening lines.
const LEAD_BYTES: usize = 240;

/// The window with the best matches, in whole lines unless one line is longer than the window.
pub(super) fn best_window(text: &str, query: &Query, weights: &Weights) -> Range<usize> {
    let mut hits = Vec::new();
    query.scan(text.as_bytes(), |offset, term| hits.push((offset, term)));
    let (mut best, mut next_start) = ((0.0, 0), 0);
    for (index, (offset, _)) in hits
        .iter()
        .enumerate()
        .filter(|_| text.len() > EXCERPT_BYTES)
    {
        if *offset < next_start {
            continue;
        }
        next_start = offset + LEAD_BYTES / 2;
        let mut counts = Counts::default();
        hits[index..]
            .iter()
            .take_while(|(later, _)| *later < offset + EXCERPT_BYTES - 2 * LEAD_BYTES)
            .for_each(|(_, term)| counts.add(*term, 1));
        let score = weights.score_window(&counts);
        if score > best.0 {
            best = (score, *offset);
        }
    }
    let hit = text.floor_char_boundary(best.1);
    let earliest = text.floor_char_boundary(hit.saturating_sub(LEAD_BYTES));
    let start = if earliest == 0 {
        0
    } else {
        text[earliest..hit]
            .find('\n')
            .map_or(earliest, |newline| earliest + newline + 1)
    };
    let limit = text.floor_char_boundary(start + EXCERPT_BYTES);
    let end = if limit == text.len() {
        limit
    } else {
        text[hit..limit]
            .rfind('\n')
            .map_or(limit, |newline| hit + newline + 1)
    };
    start..end
}
