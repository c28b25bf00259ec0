//! Ward's hierarchy: again and again, the two clusters whose union adds least to the squared error are merged.
//!
//! It follows chains of nearest neighbours, which finds the same merges in quadratic time. It keeps a cost for every
//! pair, so it is given a sample of a fixed size and never a whole pile.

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
        let mut nodes: Vec<_> = points
            .iter()
            .map(|_| Node {
                halves: None,
                cost: 0.0,
            })
            .collect();
        let mut clusters = Clusters::of(points);
        let mut node_of: Vec<usize> = (0..points.len()).collect();
        // Each cluster in the chain is the nearest to the one before it.
        let mut chain = Vec::new();
        while clusters.open.len() > 1 {
            let last = chain.pop().unwrap_or(clusters.open[0]);
            let previous = chain.last().copied();
            let next = clusters.nearest(last, previous);
            if Some(next) != previous {
                chain.extend([last, next]);
                continue;
            }
            chain.pop();
            nodes.push(Node {
                halves: Some([node_of[last], node_of[next]]),
                cost: clusters.cost(last, next),
            });
            node_of[last] = nodes.len() - 1;
            clusters.merge(last, next);
        }
        Self { nodes }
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

/// A cluster's id is the index of one of its points.
struct Clusters {
    /// Those that have not been merged into another.
    open: Vec<usize>,
    sizes: Vec<f32>,
    /// The cost of merging each with every earlier one.
    costs: Vec<Vec<f32>>,
}

impl Clusters {
    fn of(points: &[Embedding]) -> Self {
        let open: Vec<usize> = (0..points.len()).collect();
        let row = |position: &usize| {
            let cost = |earlier: &Embedding| 1.0 - similarity(&points[*position], earlier);
            points[..*position].iter().map(cost).collect()
        };
        Self {
            costs: map_in_parallel(&open, row),
            sizes: vec![1.0; points.len()],
            open,
        }
    }

    fn cost(&self, one: usize, other: usize) -> f32 {
        self.costs[one.max(other)][one.min(other)]
    }

    /// A tie goes to `preferred`, or a chain could run in a circle.
    fn nearest(&self, cluster: usize, preferred: Option<usize>) -> usize {
        let mut best = preferred.map(|other| (other, self.cost(cluster, other)));
        for &other in self.open.iter().filter(|other| **other != cluster) {
            let cost = self.cost(cluster, other);
            if best.is_none_or(|(_, least)| cost < least) {
                best = Some((other, cost));
            }
        }
        best.map_or(cluster, |(other, _)| other)
    }

    /// Updates the costs by the formula of Lance and Williams.
    fn merge(&mut self, kept: usize, gone: usize) {
        self.open.retain(|cluster| *cluster != gone);
        let (kept_size, gone_size) = (self.sizes[kept], self.sizes[gone]);
        let between = self.cost(kept, gone);
        for &other in self.open.iter().filter(|other| **other != kept) {
            let size = self.sizes[other];
            let (to_kept, to_gone) = (self.cost(other, kept), self.cost(other, gone));
            let sum = (size + kept_size) * to_kept + (size + gone_size) * to_gone - size * between;
            // The cost is never below the smaller of the two. If rounding broke that, a chain could loop.
            let cost = (sum / (size + kept_size + gone_size)).max(to_kept.min(to_gone));
            self.costs[other.max(kept)][other.min(kept)] = cost;
        }
        self.sizes[kept] += gone_size;
    }
}
