//! Ward's hierarchy: again and again, the two clusters whose union adds least to the squared error are merged.
//!
//! It needs a cost for every pair, so it is given a sample of a fixed size and never a whole pile.

use crate::models::vectors::map_in_parallel;
use crate::models::{Embedding, similarity};

/// The first nodes are the points, in their order, and the last is the root.
pub struct Tree {
    pub nodes: Vec<Node>,
}

pub struct Node {
    /// `None` for a leaf.
    pub halves: Option<[usize; 2]>,
    /// The squared error that merging its halves added.
    pub cost: f32,
}

impl Tree {
    /// Needs at least one point, all of unit length.
    pub fn of(points: &[Embedding]) -> Self {
        // The library squares these, which gives the cost of merging two points.
        let row = |position: &usize| -> Vec<f32> {
            let distance = |later| {
                (1.0 - similarity(&points[*position], later))
                    .max(0.0)
                    .sqrt()
            };
            points[position + 1..]
                .iter()
                .map(|later| distance(later))
                .collect()
        };
        let mut distances = Vec::with_capacity(points.len() * (points.len() - 1) / 2);
        for block in Vec::from_iter(0..points.len()).chunks(256) {
            distances.extend(map_in_parallel(block, row).into_iter().flatten());
        }

        let merges = kodama::linkage(&mut distances, points.len(), kodama::Method::Ward);
        let leaves = points.iter().map(|_| Node {
            halves: None,
            cost: 0.0,
        });
        let branches = merges.steps().iter().map(|step| Node {
            halves: Some([step.cluster1, step.cluster2]),
            cost: step.dissimilarity.powi(2),
        });
        Self {
            nodes: leaves.chain(branches).collect(),
        }
    }

    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn points_under(&self, node: usize) -> Vec<usize> {
        let (mut points, mut waiting) = (Vec::new(), vec![node]);
        while let Some(node) = waiting.pop() {
            match self.nodes[node].halves {
                Some(halves) => waiting.extend(halves),
                None => points.push(node),
            }
        }
        points
    }
}
