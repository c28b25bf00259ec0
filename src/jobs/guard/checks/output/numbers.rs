//! Finds the lines that stand out only by a number, such as one exit code of 137 among hundreds of 0.
//!
//! Among lines of one shape, the first number of each line makes a column, and so on. A column is steady if a few usual
//! values fill nearly all of it. A counter or a duration is not, and says nothing.

use std::collections::HashMap;

/// A value is usual if it recurs, and on more than this share of the lines.
const USUAL_SHARE: f64 = 0.05;
/// A column is steady if its usual values fill this share of it.
const STEADY_SHARE: f64 = 0.9;

/// The `positions` whose lines have a rare value in a steady column, or the first use of another usual value.
pub fn standing_out(lines: &[&str], positions: &[usize]) -> Vec<usize> {
    let mut columns: Vec<Vec<(&str, usize)>> = Vec::new();
    for at in positions {
        let runs = lines[*at].split(|c: char| !c.is_ascii_digit());
        for (column, number) in runs.filter(|run| !run.is_empty()).enumerate() {
            if column == columns.len() {
                columns.push(Vec::new());
            }
            columns[column].push((number, *at));
        }
    }
    columns.iter().flat_map(|column| unusual(column)).collect()
}

/// The positions of one column's unusual lines. `column` pairs each number with its line's position.
fn unusual(column: &[(&str, usize)]) -> Vec<usize> {
    let mut counts = HashMap::<&str, usize>::new();
    for (number, _) in column {
        *counts.entry(number).or_default() += 1;
    }
    let share = |count: usize| count as f64 / column.len() as f64;
    counts.retain(|_, count| *count > 1 && share(*count) > USUAL_SHARE);
    if share(counts.values().sum()) < STEADY_SHARE {
        return Vec::new();
    }

    let mut shown = Vec::new();
    let mut positions = Vec::new();
    for (number, at) in column {
        if shown.contains(number) {
            continue;
        }
        let is_usual = counts.contains_key(number);
        // The first usual value is not reported.
        if !is_usual || !shown.is_empty() {
            positions.push(*at);
        }
        if is_usual {
            shown.push(*number);
        }
    }
    positions
}
