//! Picks the parts of a file that the models read. Each is whole lines, unless one line is too long for it.

use super::bm25::{Counts, Query, Weights};
use std::ops::Range;

const EXCERPT_BYTES: usize = 1600;
/// How much goes before the first match, since a match deep in a function needs its opening lines.
const LEAD_BYTES: usize = 240;
/// About what the encoder reads at once.
const PASSAGE_BYTES: usize = 800;

/// The window with the best matches.
pub(super) fn best_window(text: &str, query: &Query, weights: &Weights) -> Range<usize> {
    if text.len() <= EXCERPT_BYTES {
        return 0..text.len();
    }
    let hit = text.floor_char_boundary(best_hit(text, query, weights));
    let mut start = text.floor_char_boundary(hit.saturating_sub(LEAD_BYTES));
    if start > 0
        && let Some(newline) = text[start..hit].find('\n')
    {
        start += newline + 1;
    }
    start..line_end(text, hit, start + EXCERPT_BYTES)
}

/// The offset of the match that starts the best-scoring window.
fn best_hit(text: &str, query: &Query, weights: &Weights) -> usize {
    let mut hits = Vec::new();
    query.scan(text.as_bytes(), |offset, term| hits.push((offset, term)));
    let (mut best_score, mut best_offset) = (0.0, 0);
    let mut next_start = 0;
    for (index, &(offset, _)) in hits.iter().enumerate() {
        // A window that starts just after the last one would be much the same.
        if offset < next_start {
            continue;
        }
        next_start = offset + LEAD_BYTES / 2;
        let end = offset + EXCERPT_BYTES - 2 * LEAD_BYTES;
        let mut counts = Counts::default();
        for (_, term) in hits[index..].iter().take_while(|(later, _)| *later < end) {
            counts.add(*term, 1);
        }
        let score = weights.score_window(&counts);
        if score > best_score {
            (best_score, best_offset) = (score, offset);
        }
    }
    best_offset
}

/// Passages from the start of the text, until they cover `bytes`. There is at least one.
pub(super) fn opening_windows(text: &str, bytes: usize) -> Vec<Range<usize>> {
    let (mut windows, mut start) = (Vec::new(), 0);
    loop {
        let end = line_end(text, start, start + PASSAGE_BYTES);
        windows.push(start..end);
        start = end;
        if end == text.len() || end.saturating_add(PASSAGE_BYTES) > bytes {
            return windows;
        }
    }
}

/// The end of the last line that ends between `from` and `limit`, or else the limit.
fn line_end(text: &str, from: usize, limit: usize) -> usize {
    let limit = text.floor_char_boundary(limit);
    match text[from..limit].rfind('\n') {
        Some(newline) if limit < text.len() => from + newline + 1,
        _ => limit,
    }
}
