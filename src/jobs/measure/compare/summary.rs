//! A comparison in words.

use super::Comparison;
use super::report::{Change, ClassChange, QuestionComparison, SideFigures};
use crate::base::output::blocks::Block;
use crate::base::output::html::Bar;
use crate::base::words::{self, percent};

/// For each question, what a person should know first.
pub fn headlines(comparison: &Comparison) -> Vec<String> {
    let headline = |(id, question): &(String, QuestionComparison)| {
        let sentence = match &question.paired {
            Some(paired) => paired.sentence(&comparison.sides[1].name),
            None => format!(
                "The two disagree on {} of {}. Label those, from --sheet, to see which is better.",
                question.changed,
                words::count(comparison.records, "record")
            ),
        };
        if comparison.questions.len() > 1 {
            format!("{id}: {sentence}")
        } else {
            sentence
        }
    };
    comparison.questions.iter().map(headline).collect()
}

/// With at most `most_rows` of the rows that changed, for each question.
pub fn blocks(comparison: &Comparison, most_rows: usize) -> Vec<Block> {
    let mut blocks: Vec<_> = headlines(comparison)
        .into_iter()
        .map(Block::Headline)
        .collect();
    let header = ["", "model", "accuracy", "decided", "cost", "latency"];
    blocks.extend(Block::table(
        "Both sides",
        &header,
        comparison.sides.iter().map(side),
        &[0, 1],
    ));
    for (id, question) in &comparison.questions {
        if let Some(paired) = &question.paired {
            let [low, high] = paired.difference_interval.map(points);
            blocks.push(Block::Sentence(format!(
                "The difference in `{id}` is {} points (95%: {low} to {high}; p = {:.3}).",
                points(paired.difference),
                paired.p_value
            )));
            let bars = comparison
                .sides
                .iter()
                .zip(&question.reports)
                .map(|(side, report)| Bar {
                    name: side.name.clone(),
                    share: report.accuracy.unwrap_or(0.0),
                    range: report.accuracy_interval,
                });
            blocks.push(Block::Bars(format!("Accuracy of {id}"), bars.collect()));
        }
        let header = ["class", "labels", "first", "second", "change"];
        blocks.extend(Block::table(
            "Share of each class that is found",
            &header,
            question.by_class.iter().map(class),
            &[0],
        ));
        let shown = question.rows.len().min(most_rows);
        let title = format!("Rows that changed ({shown} of {})", question.changed);
        let header = ["line", "", "label", "first", "second", "text"];
        blocks.extend(Block::table(
            &title,
            &header,
            question.rows[..shown].iter().map(row),
            &[5],
        ));
    }
    blocks
}

fn points(difference: f64) -> String {
    format!("{:+.1}", 100.0 * difference)
}

fn or_dash(figure: Option<f64>, spell: impl Fn(f64) -> String) -> String {
    figure.map_or_else(|| "-".to_owned(), spell)
}

fn side(side: &SideFigures) -> Vec<String> {
    vec![
        side.name.clone(),
        side.model.clone(),
        or_dash(side.accuracy, percent),
        or_dash(side.decided, percent),
        or_dash(side.cost, |cost| format!("${cost:.4}")),
        or_dash(side.latency_ms, |latency| format!("{latency:.0} ms")),
    ]
}

fn class(class: &ClassChange) -> Vec<String> {
    vec![
        class.class.clone(),
        class.labelled.to_string(),
        or_dash(class.first, percent),
        or_dash(class.second, percent),
        or_dash(
            class
                .first
                .zip(class.second)
                .map(|(first, second)| second - first),
            points,
        ),
    ]
}

fn row(change: &Change) -> Vec<String> {
    vec![
        change.line.to_string(),
        change.change.to_owned(),
        change.label.clone().unwrap_or_default(),
        change.first.clone(),
        change.second.clone(),
        change.text.clone(),
    ]
}
