//! Finds the embeddings that say the same thing, without comparing every pair.
//!
//! A large input is divided into cells, each centred on a sampled point. A point belongs to its nearest cell, and
//! searches its few nearest cells for a duplicate.

use super::wording::Wording;
use super::{nearest, sample};
use crate::models::vectors::map_in_parallel;
use crate::models::{Embedding, similarity};

/// A pile up to this size is one cell, so that no pair is missed.
const ONE_CELL: usize = 8192;
const CELLS_VISITED: usize = 6;

/// A threshold this high means near copies. A lower one also accepts paraphrases.
const NEAR_COPY: f32 = 0.9;

/// Returns each text's group, as its first member's index.
///
/// A text joins the group of the most similar earlier one, if their cosine is at least `least` and their wordings
/// agree. It must also agree with the group's first, and be within twice that distance of it, or a chain of small
/// differences could lead anywhere.
pub fn find(embeddings: &[Embedding], texts: &[&str], least: f32) -> Vec<usize> {
    let wordings = map_in_parallel(texts, |text| Wording::of(text));
    let agree = |one: usize, other: usize| {
        let (one, other) = (&wordings[one], &wordings[other]);
        one.has_the_facts_of(other) && (least < NEAR_COPY || !one.replaces_a_word_of(other))
    };
    let mut groups: Vec<usize> = (0..embeddings.len()).collect();
    for (position, twin) in earlier_twins(embeddings, least, agree)
        .into_iter()
        .enumerate()
    {
        let Some(Twin { earlier, .. }) = twin else {
            continue;
        };
        let first = groups[earlier];
        let cosine = similarity(&embeddings[position], &embeddings[first]);
        if cosine >= 2.0 * least - 1.0 - ROUNDING && agree(position, first) {
            groups[position] = first;
        }
    }
    groups
}

/// Stored embeddings are rounded, so the cosine of one with itself can be this far under 1.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy)]
struct Twin {
    earlier: usize,
    cosine: f32,
}

#[derive(Clone, Default)]
struct Cell {
    /// Both are in ascending order.
    residents: Vec<usize>,
    visitors: Vec<usize>,
}

fn earlier_twins(
    embeddings: &[Embedding],
    least: f32,
    agree: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<Option<Twin>> {
    let mut twins: Vec<Option<Twin>> = vec![None; embeddings.len()];
    // One cell at a time, so that its residents stay in the processor's cache.
    for cell in cells(embeddings) {
        let search = |visitor: &usize| {
            let mut best = twins[*visitor];
            for &earlier in cell
                .residents
                .iter()
                .take_while(|resident| *resident < visitor)
            {
                let cosine = similarity(&embeddings[*visitor], &embeddings[earlier]);
                if cosine > best.map_or(least - ROUNDING, |twin| twin.cosine)
                    && agree(*visitor, earlier)
                {
                    best = Some(Twin { earlier, cosine });
                }
            }
            best
        };
        for (twin, visitor) in map_in_parallel(&cell.visitors, search)
            .into_iter()
            .zip(&cell.visitors)
        {
            twins[*visitor] = twin;
        }
    }
    twins
}

fn cells(embeddings: &[Embedding]) -> Vec<Cell> {
    let count = if embeddings.len() <= ONE_CELL {
        1
    } else {
        2 * embeddings.len().isqrt()
    };
    let centres = sample(embeddings, count);
    let visits = map_in_parallel(embeddings, |embedding| {
        nearest(embedding, &centres, CELLS_VISITED)
    });
    let mut cells = vec![Cell::default(); count];
    for (position, visited) in visits.iter().enumerate() {
        cells[visited[0].0].residents.push(position);
        for (cell, _) in visited {
            cells[*cell].visitors.push(position);
        }
    }
    cells
}
