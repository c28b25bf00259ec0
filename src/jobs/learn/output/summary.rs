//! The words of a summary, for someone who has never heard of a confidence bound.

use super::{Block, Table};
use crate::base::precision::Shortfall;
use crate::base::words::{self, share};
use crate::data::labels::{CLASS_HEADER, CONFUSED_HEADER, ClassFigures, Confused, Miss};
use crate::jobs::learn::command::Learning;
use crate::jobs::learn::label::{Counts, Labelling};
use crate::jobs::learn::sheet::{Edit, Suggestion};
use crate::jobs::learn::{Evidence, PrecisionBound};

pub fn of_learning(learning: &Learning) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (id, evidence) in &learning.questions.0 {
        let texts = words::count(evidence.learned_from, "labelled text");
        blocks.push(Block::Headline(format!("{id}: learned from {texts}")));
        blocks.extend(trust(evidence));
        let rows = evidence.by_class.iter().map(ClassFigures::row);
        blocks.extend(table("Classes", &CLASS_HEADER, rows, &[0]));
        blocks.extend(mistakes(evidence, "line"));
    }
    blocks
}

/// As in "200 rows: 60 given, 110 sure, 30 unsure".
pub fn headline(labelling: &Labelling) -> String {
    let Counts {
        given,
        sure,
        unsure,
    } = labelling.counts;
    let rows = words::count(labelling.rows, "row");
    format!("{rows}: {given} given, {sure} sure, {unsure} unsure")
}

pub fn of_labelling(labelling: &Labelling) -> Vec<Block> {
    let evidence = &labelling.evidence;
    let mut blocks = vec![Block::Headline(headline(labelling))];
    blocks.extend(trust(evidence));
    let categories = labelling.categories.iter().map(|category| {
        vec![
            words::clip(&category.category, 60),
            category.counts.given.to_string(),
            category.counts.sure.to_string(),
            category.counts.unsure.to_string(),
            share(category.precision),
            share(category.recall),
        ]
    });
    let header = ["category", "given", "sure", "unsure", "precision", "recall"];
    blocks.extend(table("Categories", &header, categories, &[0]));
    let place = labelling.place;
    blocks.extend(mistakes(evidence, place));
    let edits = labelling.edits.iter().map(edit);
    let title = "Typed in jev's own column, which it never learns from";
    blocks.extend(table(title, &[place, "typed", "now"], edits, &[1, 2]));
    let next = labelling.next.iter().map(suggestion);
    let header = [place, "guess", "p", "text"];
    blocks.extend(table("Most worth labelling next", &header, next, &[1, 3]));
    blocks
}

fn table(
    title: &str,
    header: &[&'static str],
    rows: impl Iterator<Item = Vec<String>>,
    wrapping: &'static [usize],
) -> Option<Block> {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        return None;
    }
    Some(Block::Table(Table {
        title: title.to_owned(),
        header: header.to_vec(),
        rows,
        wrapping,
    }))
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// The target as it was typed: 0.995 is 99.5%.
fn target(evidence: &Evidence) -> String {
    format!("{}%", (evidence.target_precision * 1e6).round() / 1e4)
}

fn trust(evidence: &Evidence) -> Vec<Block> {
    let mut blocks = Vec::new();
    for promise in &evidence.promises {
        blocks.extend(kept_promise(promise, evidence).map(Block::Sentence));
        blocks.extend(shortfall(promise, evidence).map(Block::Warning));
    }
    if let Some((accuracy, [low, high])) = evidence.accuracy.zip(evidence.accuracy_interval) {
        blocks.push(Block::Sentence(format!(
            "Sure or not, {} of answers were right in that test (likely {} to {}).",
            percent(accuracy),
            percent(low),
            percent(high)
        )));
    }
    let left_out = evidence.learned_from - evidence.measured_on;
    if left_out > 0 {
        blocks.push(Block::Sentence(format!(
            "The test leaves out {} that would skew it: suggested by --next, given as a correction, or a near copy of another.",
            words::count(left_out, "label")
        )));
    }
    let curve = evidence.coverage_curve.clone();
    blocks.push(Block::Curve(curve, evidence.target_precision));
    blocks
}

/// "answer", or "`yes` answer".
fn subject(promise: &PrecisionBound) -> String {
    match &promise.answer {
        Some(answer) => format!("`{answer}` answer"),
        None => "answer".to_owned(),
    }
}

fn kept_promise(promise: &PrecisionBound, evidence: &Evidence) -> Option<String> {
    let cut = promise.cut?;
    Some(format!(
        "Sure {}s should be right at least {} of the time. In a test on {}, each hidden in turn, {} were sure and {} of those were right.",
        subject(promise),
        target(evidence),
        words::count(evidence.measured_on, "label"),
        cut.answers,
        cut.right
    ))
}

/// Why no answer is sure, and what would change that.
pub fn shortfall(promise: &PrecisionBound, evidence: &Evidence) -> Option<String> {
    let target = target(evidence);
    let labels = match &promise.answer {
        Some(answer) => format!("labels answered `{answer}`"),
        None => "labels".to_owned(),
    };
    let reason = match promise.shortfall? {
        Shortfall::TooFew { have, needed } => format!(
            "too few labels. Promising {target} takes at least {needed} {labels} with no mistake, and the test had {have}. Label more, chosen at random"
        ),
        Shortfall::Unproven { have, needed } => format!(
            "too few labels. The likeliest answers do well in a test, but promising {target} takes about {needed} {labels}, and it had {have}. Label more, chosen at random"
        ),
        Shortfall::TooOftenWrong => format!(
            "in a test on hidden labels, not even the likeliest were right {target} of the time. Label more, and check the labels"
        ),
    };
    let subject = subject(promise);
    Some(format!(
        "No {subject} is sure: {reason}, or lower --precision."
    ))
}

fn mistakes(evidence: &Evidence, place: &'static str) -> impl Iterator<Item = Block> {
    let pairs = evidence.most_confused.iter().map(Confused::row);
    let suspects = evidence.suspect_labels.iter().map(Miss::row);
    let header = [place, "label", "looks like", "p(label)", "text"];
    let tables = [
        table("Most confused", &CONFUSED_HEADER, pairs, &[0, 1]),
        table("Labels that look wrong", &header, suspects, &[1, 2, 4]),
    ];
    tables.into_iter().flatten()
}

fn edit(edit: &Edit) -> Vec<String> {
    let now = if edit.kept {
        "left there; copy it to your column, or empty the cell"
    } else {
        "replaced by the label in your column"
    };
    let typed = words::clip(&edit.typed, 300);
    vec![edit.line.to_string(), typed, now.to_owned()]
}

fn suggestion(row: &Suggestion) -> Vec<String> {
    vec![
        row.line.to_string(),
        row.answer.clone(),
        format!("{:.2}", row.probability),
        words::clip(&row.text, 160),
    ]
}
