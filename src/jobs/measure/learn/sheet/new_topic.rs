//! Finds rows that are like each other and unlike every labelled one, which may be a category that has no name yet.

use crate::base::words;
use crate::jobs::measure::learn::Pool;
use crate::models::similarity;
use crate::models::vectors::{map_in_parallel, nearest};
use serde::Serialize;

const LEAST_ROWS: usize = 6;
/// A cluster needs one row in this many, since every sheet has some outliers.
const RAREST: usize = 40;
/// How much closer a cluster's rows must be to each other than to any labelled row.
const LEAD: f32 = 0.05;
const EXAMPLES: usize = 3;

#[derive(Serialize)]
pub struct Cluster {
    /// Its share of the sampled blank rows.
    pub share: f64,
    pub examples: Vec<String>,
}

impl Cluster {
    /// Finds the largest cluster. `outliers` has each outlying pool text's cosine to its nearest labelled row.
    pub fn find(pool: &Pool, outliers: &[Option<f32>]) -> Option<Self> {
        let outliers: Vec<_> = outliers
            .iter()
            .enumerate()
            .filter_map(|(row, cosine)| Some((row, (*cosine)?)))
            .collect();
        let around = |&(row, own): &(usize, f32)| {
            let cosine = |other: usize| {
                similarity(
                    &pool.readings[row].embedding,
                    &pool.readings[other].embedding,
                )
            };
            let cosines = outliers
                .iter()
                .map(move |&(other, theirs)| (other, cosine(other), own.max(theirs)));
            cosines
                .filter(|(_, cosine, labelled)| *cosine > labelled + LEAD)
                .map(|(other, cosine, _)| (other, cosine))
                .collect::<Vec<_>>()
        };
        let sizes = map_in_parallel(&outliers, |stray| around(stray).len());
        let (centre, size) = outliers.iter().zip(sizes).max_by_key(|(_, size)| *size)?;
        (size >= LEAST_ROWS.max(pool.texts.len() / RAREST)).then(|| Self {
            share: size as f64 / pool.texts.len() as f64,
            examples: nearest(around(centre).into_iter(), EXAMPLES)
                .iter()
                .map(|(row, _)| words::clip(pool.texts[*row], 300))
                .collect(),
        })
    }
}
