//! The words of a summary, for someone who has never heard of a confidence bound.

use crate::base::output::blocks::Block;
use crate::base::output::html::coverage_plot;
use crate::base::words::{self, percent, share};
use crate::jobs::measure::labels::{CLASS_HEADER, CONFUSED_HEADER, ClassFigures, Confused, Miss};
use crate::jobs::measure::learn::command::Learning;
use crate::jobs::measure::learn::label::Labelling;
use crate::jobs::measure::learn::label::counts::Counts;
use crate::jobs::measure::learn::sheet::{Edit, Suggestion};
use crate::jobs::measure::learn::tag_sets::TagSets;
use crate::jobs::measure::learn::{Evidence, PrecisionBound};
use crate::jobs::measure::precision::Shortfall;

const DRAW_A_SAMPLE: &str =
    "Label a random sample, which `jev label --check N --output FILE` draws";

pub fn of_learning(learning: &Learning) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (id, evidence) in &learning.questions.0 {
        let texts = words::count(evidence.learned_from, "labelled text");
        blocks.push(Block::Headline(format!("{id}: learned from {texts}")));
        blocks.extend(never_found(evidence));
        blocks.extend(trust(evidence));
        let rows = evidence.by_class.iter().map(ClassFigures::row);
        blocks.extend(Block::table("Classes", &CLASS_HEADER, rows, &[0]));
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
        unreadable,
    } = labelling.counts;
    let rows = words::count(labelling.rows, "row");
    let headline = format!("{rows}: {given} given, {sure} sure, {unsure} unsure");
    match unreadable {
        0 => headline,
        _ => format!("{headline}, {unreadable} unreadable"),
    }
}

/// The summary for the labeller, shown after the shares.
pub fn of_labelling(labelling: &Labelling) -> Vec<Block> {
    let mut blocks: Vec<_> = labelling.evidence.iter().filter_map(never_found).collect();
    blocks.push(Block::Headline(headline(labelling)));
    blocks.extend(labelling.evidence.iter().flat_map(trust));
    blocks.extend(labelling.tag_sets.iter().map(trust_in_sets));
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
    blocks.extend(Block::table("Categories", &header, categories, &[0]));
    let place = labelling.place;
    blocks.extend(
        labelling
            .evidence
            .iter()
            .flat_map(|evidence| mistakes(evidence, place)),
    );
    let suspects =
        labelling.tags.0.iter().flat_map(|(tag, evidence)| {
            evidence.suspect_labels.iter().map(move |miss| (tag, miss))
        });
    let mut suspects: Vec<_> = suspects.collect();
    suspects.sort_by(|left, right| left.1.probability.total_cmp(&right.1.probability));
    let suspect = |(tag, miss): &(&String, &Miss)| {
        vec![
            miss.line.to_string(),
            (*tag).clone(),
            miss.label.clone(),
            words::clip(&miss.text, 160),
        ]
    };
    blocks.extend(Block::table(
        "Tags that look wrong",
        &[place, "tag", "given", "text"],
        suspects.iter().take(20).map(suspect),
        &[1, 3],
    ));
    if let Some(cluster) = &labelling.cluster {
        let title = format!(
            "About {} of the blank rows are alike, and fit no category. Label a few, such as",
            percent(cluster.share)
        );
        blocks.extend(Block::table(
            &title,
            &["text"],
            cluster
                .examples
                .iter()
                .map(|text| vec![words::clip(text, 160)]),
            &[0],
        ));
    }
    let edits = labelling.edits.iter().map(edit);
    let title = "Your edits in jev's answer column, which it does not learn from";
    blocks.extend(Block::table(
        title,
        &[place, "typed", "now"],
        edits,
        &[1, 2],
    ));
    let header = [place, "guess", "p", "text"];
    for (title, is_check) in [
        ("Drawn at random, to check: label every one", true),
        ("Most worth labelling next", false),
    ] {
        let rows = labelling.next.iter().filter(|row| row.check == is_check);
        blocks.extend(Block::table(title, &header, rows.map(suggestion), &[1, 3]));
    }
    blocks
}

pub fn never_found(evidence: &Evidence) -> Option<Block> {
    let names = words::list(
        evidence
            .never_found
            .iter()
            .map(|name| words::clip(name, 60)),
    );
    (!evidence.never_found.is_empty()).then(|| {
        Block::Warning(format!(
            "In the test, jev got no row of {names} right. Label more of those."
        ))
    })
}

/// The target as it was typed: 0.995 is 99.5%.
fn target(precision: f64) -> String {
    format!("{}%", (precision * 1e6).round() / 1e4)
}

pub fn trust_in_sets(sets: &TagSets) -> Block {
    let target = target(sets.target_precision);
    match sets.promise.cut {
        Some(cut) => Block::Sentence(format!(
            "A sure row's whole set of tags should be right at least {target} of the time. In a test on {}, each hidden in turn, {} were sure and {} of those were right.",
            words::count(sets.measured_on, "row"),
            cut.answers,
            cut.right
        )),
        None => Block::Warning(shortfall(&sets.promise, sets.target_precision).unwrap_or_default()),
    }
}

fn trust(evidence: &Evidence) -> Vec<Block> {
    let mut blocks = Vec::new();
    for promise in &evidence.promises {
        blocks.extend(kept_promise(promise, evidence).map(Block::Sentence));
        blocks.extend(shortfall(promise, evidence.target_precision).map(Block::Warning));
    }
    let is_telling = evidence
        .promises
        .iter()
        .all(|promise| promise.shortfall != Some(Shortfall::Unlike));
    if let Some((accuracy, [low, high])) = evidence.accuracy.zip(evidence.accuracy_interval)
        && is_telling
    {
        blocks.push(Block::Sentence(format!(
            "Sure or not, {} of answers were right in that test (likely {} to {}).",
            percent(accuracy),
            percent(low),
            percent(high)
        )));
    }
    let left_out = evidence.learned_from - evidence.measured_on;
    if evidence.checked {
        blocks.push(Block::Sentence(
            "The test counts only the rows that were drawn at random.".into(),
        ));
    } else if left_out > 0 && evidence.measured_on > 0 {
        blocks.push(Block::Sentence(format!(
            "The test leaves out {} that would skew it: picked by jev, typed beside jev's answer, or a near copy of another.",
            words::count(left_out, "label")
        )));
    }
    let plot = coverage_plot(&evidence.coverage_curve, Some(evidence.target_precision));
    blocks.push(Block::Plot(plot, None));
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
        target(evidence.target_precision),
        words::count(evidence.measured_on, "label"),
        cut.answers,
        cut.right
    ))
}

/// Why no answer is sure, and what would change that.
pub fn shortfall(promise: &PrecisionBound, precision: f64) -> Option<String> {
    let target = target(precision);
    let labels = match &promise.answer {
        Some(answer) => format!("labels answered `{answer}`"),
        None => "labels".to_owned(),
    };
    let reason = match promise.shortfall? {
        Shortfall::TooFew { have, needed } => format!(
            "too few labels. To be {target} right takes at least {needed} {labels} with no mistake, and the test could use {have}. {DRAW_A_SAMPLE}"
        ),
        Shortfall::Unproven { have, needed } => format!(
            "too few labels. The likeliest answers do well in a test, but to show {target} takes about {needed} {labels}, and it could use {have}. {DRAW_A_SAMPLE}"
        ),
        Shortfall::TooOftenWrong => format!(
            "in a test on hidden labels, not even the likeliest were right {target} of the time. Label more, and check the labels"
        ),
        Shortfall::Unlike => {
            let subject = subject(promise);
            return Some(format!(
                "No {subject} is sure: the blank rows are unlike the labelled ones, so a test on those proves nothing. {DRAW_A_SAMPLE}."
            ));
        }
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
        Block::table("Most confused", &CONFUSED_HEADER, pairs, &[0, 1]),
        Block::table("Labels that look wrong", &header, suspects, &[1, 2, 4]),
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
        row.probability
            .map(|p| format!("{p:.2}"))
            .unwrap_or_default(),
        words::clip(&row.text, 160),
    ]
}
