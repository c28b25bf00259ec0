//! The clustering, on made-up embeddings whose groups are known.

use super::*;

const DIMENSIONS: usize = 384;

/// A point at some distance from `centre`. With a `spread` of 1, their cosine is about 0.7.
fn near(centre: &[f32], spread: f32, random: &mut fastrand::Rng) -> Embedding {
    let mut point: Embedding = (0..DIMENSIONS).map(|_| random.f32() - 0.5).collect();
    normalise(&mut point);
    point = point.iter().map(|value| value * spread).collect();
    add_scaled(&mut point, 1.0, centre);
    normalise(&mut point);
    point
}

/// Unrelated topics of these sizes, one after another, and the positions of each.
fn topics_of(sizes: &[usize], spread: f32) -> (Vec<Embedding>, Vec<Vec<usize>>) {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut points, mut sets) = (Vec::new(), Vec::new());
    for size in sizes {
        let centre = near(&[0.0; DIMENSIONS], 1.0, &mut random);
        sets.push((points.len()..points.len() + size).collect());
        points.extend((0..*size).map(|_| near(&centre, spread, &mut random)));
    }
    (points, sets)
}

fn sorted(groups: &[usize]) -> Vec<Vec<usize>> {
    let mut sets = members(groups);
    sets.sort();
    sets
}

#[test]
fn the_number_of_topics_is_found() {
    for sizes in [&[1][..], &[1, 1], &[40, 25, 10, 5], &[3, 3, 3, 1]] {
        let (points, expected) = topics_of(sizes, 0.5);
        assert_eq!(sorted(&topics::find(&points, None)), expected, "{sizes:?}");
    }
}

#[test]
fn a_given_number_of_topics_is_kept_even_among_equal_points() {
    for spread in [0.0, 1.0] {
        let (points, _) = topics_of(&[6, 6, 6], spread);
        for wanted in [1, 2, 5, 18, 30] {
            let found = members(&topics::find(&points, Some(wanted)));
            assert_eq!(found.len(), wanted.min(18));
        }
    }
}

#[test]
fn the_trees_costs_add_up_to_the_squared_error() {
    let (points, _) = topics_of(&[7, 5, 9], 1.0);
    let mut sum = [0.0; DIMENSIONS];
    for point in &points {
        add_scaled(&mut sum, 1.0, point);
    }
    let squared_error = 21.0 - similarity(&sum, &sum) / 21.0;
    let costs: f32 = tree::Tree::of(&points)
        .nodes
        .iter()
        .map(|node| node.cost)
        .sum();
    assert!(
        (costs - squared_error).abs() < 1e-3,
        "{costs} {squared_error}"
    );
}

#[test]
fn duplicates_are_close_and_do_not_chain() {
    let (points, expected) = topics_of(&[3, 1, 2], 0.2);
    assert_eq!(sorted(&duplicates::find(&points, &[""; 6], 0.9)), expected);
    assert_eq!(members(&duplicates::find(&points, &[""; 6], 0.99)).len(), 6);

    // Each is at a cosine of 0.96 from the one before.
    let on_circle = |step: u8| {
        let mut point = vec![0.0; DIMENSIONS];
        (point[0], point[1]) = (0.28 * f32::from(step)).sin_cos();
        point
    };
    let chain: Vec<_> = (0..6).map(on_circle).collect();
    assert_eq!(duplicates::find(&chain, &[""; 6], 0.9), [0, 0, 0, 3, 3, 3]);
}
