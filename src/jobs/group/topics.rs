//! Sorts embeddings into topics, and finds how many there are.
//!
//! 1. Each point of a sample is moved to the mean of its neighbours, which keeps its topic and drops its phrasing.
//! 2. Ward's tree of those points is split from the top, for as long as a split explains enough.
//! 3. Every point goes to the nearest of the resulting centres, as in k-means.
//!
//! Only the last step sees the whole pile, so time and memory grow in proportion to it.

use super::tree::Tree;
use super::{centre_of, members, nearest, sample};
use crate::models::vectors::map_in_parallel;
use crate::models::{Embedding, similarity};

const SAMPLE: usize = 4096;
/// The most groups that can be asked for, which leaves each a few points of the sample.
pub const MAX_GROUPS: usize = 1000;
const MOST_NEIGHBOURS: usize = 10;
/// The lowest cosine for a neighbour, even if a text has no closer one.
const LEAST_NEIGHBOUR_COSINE: f32 = 0.2;
/// A split must remove this much squared error, in units of the sample's variance times the cube root of its size.
/// So a narrow pile is split more finely than a broad one, and a large pile into more groups than a small one.
const SPLIT_GAIN: f32 = 0.6;
/// Whatever the gain, halves are split if their cosine is below this, and never from `SAME_TOPIC_COSINE` up.
const UNRELATED_COSINE: f32 = 0.15;
const SAME_TOPIC_COSINE: f32 = 0.85;
const ROUNDS: usize = 3;

/// Each embedding's group. With `wanted` there are that many, if there are enough different embeddings.
pub fn find(embeddings: &[Embedding], wanted: Option<usize>) -> Vec<usize> {
    let sample = sample(embeddings, SAMPLE);
    let smoothed = smooth(&sample);
    let tree = Tree::of(&smoothed);
    let branches = match wanted {
        Some(count) => split_into(&tree, count),
        None => split_while_worthwhile(&tree, &smoothed),
    };
    let mut groups = vec![0; sample.len()];
    for (group, branch) in branches.into_iter().enumerate() {
        for point in tree.points_under(branch) {
            groups[point] = group;
        }
    }
    if sample.len() < embeddings.len() {
        groups = assign(embeddings, &centres(&sample, &groups));
    }
    refine(embeddings, groups)
}

fn smooth(points: &[Embedding]) -> Vec<Embedding> {
    let neighbours = (points.len().isqrt() / 3).clamp(1, MOST_NEIGHBOURS);
    map_in_parallel(points, |point| {
        // Plus one for the point itself.
        let near = nearest(point, points, neighbours + 1).into_iter();
        let near = near.filter(|(_, cosine)| *cosine >= LEAST_NEIGHBOUR_COSINE);
        centre_of(
            points,
            &near.map(|(position, _)| position).collect::<Vec<_>>(),
        )
    })
}

/// The branches that are left when the costliest merges are undone.
fn split_into(tree: &Tree, count: usize) -> Vec<usize> {
    let mut branches = vec![tree.root()];
    while branches.len() < count {
        let splittable = branches.iter().enumerate().filter_map(|(place, branch)| {
            let node = &tree.nodes[*branch];
            Some((place, node.halves?, node.cost))
        });
        let Some((place, halves, _)) = splittable.max_by(|left, right| left.2.total_cmp(&right.2))
        else {
            break;
        };
        branches.swap_remove(place);
        branches.extend(halves);
    }
    branches
}

fn split_while_worthwhile(tree: &Tree, points: &[Embedding]) -> Vec<usize> {
    let size = points.len() as f32;
    let variance = tree.nodes.iter().map(|node| node.cost).sum::<f32>() / size;
    let least_gain = SPLIT_GAIN * variance * size.cbrt();
    let is_worthwhile = |halves: [usize; 2], gain: f32| {
        let [left, right] = halves.map(|half| centre_of(points, &tree.points_under(half)));
        let cosine = similarity(&left, &right);
        cosine < UNRELATED_COSINE || (gain > least_gain && cosine < SAME_TOPIC_COSINE)
    };
    let (mut branches, mut waiting) = (Vec::new(), vec![tree.root()]);
    while let Some(branch) = waiting.pop() {
        let node = &tree.nodes[branch];
        match node.halves {
            Some(halves) if is_worthwhile(halves, node.cost) => waiting.extend(halves),
            _ => branches.push(branch),
        }
    }
    branches
}

/// Rounds of k-means, which stop short of emptying a group.
fn refine(embeddings: &[Embedding], mut groups: Vec<usize>) -> Vec<usize> {
    for _ in 0..ROUNDS {
        let centres = centres(embeddings, &groups);
        let next = assign(embeddings, &centres);
        if members(&next).len() < centres.len() {
            break;
        }
        groups = next;
    }
    groups
}

fn centres(embeddings: &[Embedding], groups: &[usize]) -> Vec<Embedding> {
    map_in_parallel(&members(groups), |positions| {
        centre_of(embeddings, positions)
    })
}

fn assign(embeddings: &[Embedding], centres: &[Embedding]) -> Vec<usize> {
    map_in_parallel(embeddings, |embedding| nearest(embedding, centres, 1)[0].0)
}
