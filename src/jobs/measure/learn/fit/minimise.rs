//! Finds the lowest point of a smooth function, by L-BFGS.
//!
//! Each step goes down the gradient, corrected for the curvature that the last few steps have revealed.

use crate::models::vectors::{add_scaled, dot};
use std::collections::VecDeque;

/// How many past steps inform the next.
const MEMORY: usize = 6;
const MAX_STEPS: usize = 100;
const MAX_HALVINGS: usize = 20;
/// The Armijo constant: the share of the predicted decrease that a step must achieve.
const SUFFICIENT_FALL: f64 = 1e-4;

/// A position with its value and gradient.
struct Point {
    place: Vec<f32>,
    value: f64,
    gradient: Vec<f32>,
}

/// What one step revealed of the curvature.
struct Step {
    moved: Vec<f32>,
    gradient_change: Vec<f32>,
    /// The dot product of the two.
    curvature: f32,
}

/// Stops after two consecutive relative decreases below `tolerance`. `function` returns a value and gradient.
pub fn minimise(
    start: Vec<f32>,
    tolerance: f64,
    function: impl Fn(&[f32]) -> (f64, Vec<f32>),
) -> Vec<f32> {
    let visit = |place: Vec<f32>| {
        let (value, gradient) = function(&place);
        Point {
            place,
            value,
            gradient,
        }
    };
    let mut point = visit(start);
    let mut history = VecDeque::new();
    let mut was_slow = false;
    for _ in 0..MAX_STEPS {
        let ascent = ascent(&point.gradient, &history);
        let Some(next) = descend(&point, &ascent, visit) else {
            break;
        };
        let is_slow = point.value - next.value < tolerance * next.value.abs();
        remember(&mut history, &point, &next);
        point = next;
        if is_slow && was_slow {
            break;
        }
        was_slow = is_slow;
    }
    point.place
}

/// The gradient, divided by the curvature as `history` shows it.
fn ascent(gradient: &[f32], history: &VecDeque<Step>) -> Vec<f32> {
    let mut direction = gradient.to_vec();
    let mut shares = Vec::new();
    for step in history.iter().rev() {
        let share = dot(&step.moved, &direction) / step.curvature;
        add_scaled(&mut direction, -share, &step.gradient_change);
        shares.push(share);
    }
    let scale = match history.back() {
        Some(last) => last.curvature / dot(&last.gradient_change, &last.gradient_change),
        None => 1.0 / dot(gradient, gradient).sqrt().max(1.0),
    };
    for value in &mut direction {
        *value *= scale;
    }
    for (step, share) in history.iter().zip(shares.into_iter().rev()) {
        let undone = dot(&step.gradient_change, &direction) / step.curvature;
        add_scaled(&mut direction, share - undone, &step.moved);
    }
    direction
}

/// Backtracking line search: steps against `ascent`, halving until the value falls enough.
fn descend(from: &Point, ascent: &[f32], visit: impl Fn(Vec<f32>) -> Point) -> Option<Point> {
    let slope = f64::from(dot(ascent, &from.gradient));
    if slope <= 0.0 {
        return None;
    }
    let mut distance = 1.0;
    for _ in 0..MAX_HALVINGS {
        let mut place = from.place.clone();
        add_scaled(&mut place, -distance, ascent);
        let point = visit(place);
        if from.value - point.value >= SUFFICIENT_FALL * f64::from(distance) * slope {
            return Some(point);
        }
        distance /= 2.0;
    }
    None
}

fn remember(history: &mut VecDeque<Step>, from: &Point, to: &Point) {
    let difference = |to: &[f32], from: &[f32]| -> Vec<f32> {
        to.iter().zip(from).map(|(to, from)| to - from).collect()
    };
    let moved = difference(&to.place, &from.place);
    let gradient_change = difference(&to.gradient, &from.gradient);
    let curvature = dot(&moved, &gradient_change);
    if curvature <= f32::EPSILON {
        return;
    }
    if history.len() == MEMORY {
        history.pop_front();
    }
    history.push_back(Step {
        moved,
        gradient_change,
        curvature,
    });
}
