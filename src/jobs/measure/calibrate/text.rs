//! A calibration report for a terminal. `html` reuses its text.

use super::{QuestionReport, Report, Side, Tuning};
use crate::base::output::{Terminal, Tone, text};
use crate::base::words;
use crate::data::labels::{CLASS_HEADER, CONFUSED_HEADER, ClassFigures, Confused, Miss};

pub const MISS_HEADER: [&str; 5] = ["line", "label", "answer", "p(label)", "text"];
pub const THRESHOLD_HEADER: [&str; 4] = ["verdict", "when", "records", "precision"];
/// Past this many classes a matrix is unreadable, and the commonest confusions are listed.
const MATRIX_CLASSES: usize = 12;

fn with_interval(value: Option<f64>, interval: Option<[f64; 2]>) -> Option<String> {
    value
        .zip(interval)
        .map(|(value, [low, high])| format!("{value:.3} (95%: {low:.3} to {high:.3})"))
}

pub fn overview(report: &Report) -> String {
    let unanswered = if report.unanswered > 0 {
        format!(", {} of them unanswered", report.unanswered)
    } else {
        String::new()
    };
    format!(
        "{}{unanswered} · {} · {}",
        words::count(report.records, "record"),
        report.models.join(" and "),
        report.provider
    )
}

pub fn title(id: &str, report: &QuestionReport) -> String {
    let mut title = format!("{id}: {} labelled", report.labelled);
    if report.distinct < report.labelled {
        title += &format!(" ({})", words::count(report.distinct, "distinct text"));
    }
    format!("{title}, {} blank", report.blank_labels)
}

pub fn figures(report: &QuestionReport) -> Vec<Vec<String>> {
    let plain = |value: Option<f64>| value.map(|value| format!("{value:.3}"));
    let rows = [
        (
            "accuracy",
            with_interval(report.accuracy, report.accuracy_interval),
        ),
        (
            "AUC",
            plain(report.auc).or(Some("undefined: the labels are all alike".into())),
        ),
        (
            "sure answers",
            report.sure.map(|sure| sure.decided.to_string()),
        ),
        (
            "their precision",
            report
                .sure
                .and_then(|sure| with_interval(sure.precision, sure.interval)),
        ),
        ("baseline AUC", plain(report.baseline_auc)),
        ("baseline accuracy", plain(report.baseline_accuracy)),
        (
            "against the baseline",
            report
                .against_baseline
                .as_ref()
                .map(|paired| paired.sentence("The question")),
        ),
        ("Brier score", plain(report.brier)),
        ("calibration error", plain(report.calibration_error)),
        ("mean absolute error", plain(report.mean_absolute_error)),
        ("rank correlation", plain(report.rank_correlation)),
    ];
    rows.into_iter()
        .filter_map(|(name, value)| Some(vec![name.to_owned(), value?]))
        .collect()
}

/// The header, then the rows.
pub fn confusion(report: &QuestionReport) -> Vec<Vec<String>> {
    if report.classes.len() > MATRIX_CLASSES {
        let mut rows = vec![CONFUSED_HEADER.map(String::from).to_vec()];
        let pairs = report.confusion.most_confused(&report.classes, 15);
        rows.extend(pairs.iter().map(Confused::row));
        return rows;
    }
    let names = report.classes.iter().map(|name| words::clip(name, 14));
    let mut header = vec!["label \\ answer".to_owned()];
    header.extend(names.clone());
    let mut rows = vec![header];
    for (name, counts) in names.zip(report.confusion.rows()) {
        let mut row = vec![name];
        row.extend(counts.iter().map(usize::to_string));
        rows.push(row);
    }
    rows
}

pub fn thresholds_title(tuning: &Tuning) -> String {
    format!(
        "Thresholds for precision {}, proven on {} records (the figures are cross-validated)",
        tuning.target, tuning.tuning_records
    )
}

pub fn thresholds(tuning: &Tuning) -> Vec<Vec<String>> {
    let row = |verdict: &str, sign: &str, cut: Option<f64>, side: Side| {
        Some(vec![
            verdict.to_owned(),
            format!("p {sign} {}", cut?),
            side.decided.to_string(),
            with_interval(side.precision, side.interval).unwrap_or_default(),
        ])
    };
    let unsure = vec![
        "unsure".into(),
        "otherwise".into(),
        tuning.held_out.unsure.to_string(),
        String::new(),
    ];
    [
        row("pass", ">=", tuning.cuts.pass, tuning.held_out.pass),
        row("fail", "<=", tuning.cuts.fail, tuning.held_out.fail),
        Some(unsure),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn render(report: &Report, terminal: &Terminal) -> String {
    let heading = |text: &str| terminal.paragraph(Tone::Accent, text);
    let bar = |share| text::bar(share, (terminal.width / 4).min(24));
    let mut blocks = Vec::new();
    for (id, question) in &report.questions.0 {
        blocks.push(
            terminal.paragraph(Tone::Strong, &title(id, question))
                + &terminal.columns(figures(question), &[1]),
        );
        let classes = question.by_class.iter().map(ClassFigures::row);
        blocks.push(heading("Classes") + &terminal.table(&CLASS_HEADER, classes, &[0]));
        blocks.push(
            heading("Confusion")
                + &terminal.columns(
                    confusion(question),
                    &(1..=MATRIX_CLASSES).collect::<Vec<_>>(),
                ),
        );
        let bins = question.reliability.iter().map(|bin| {
            vec![
                format!("{:.1}-{:.1}", bin.from, bin.to),
                bin.records.to_string(),
                format!("{:.2}", bin.predicted),
                format!("{:.2}", bin.observed),
                bar(bin.observed),
            ]
        });
        blocks.push(
            heading("Reliability")
                + &terminal.table(&["p", "records", "said", "was so", ""], bins, &[]),
        );
        let points = question.coverage_curve.iter().map(|point| {
            vec![
                format!("{:.0}%", point.coverage * 100.0),
                format!("{:.4}", point.probability),
                format!("{:.3}", point.precision),
                bar(point.precision),
            ]
        });
        blocks.push(
            heading("Precision against coverage")
                + &terminal.table(&["surest", "down to p", "precision", ""], points, &[]),
        );
        if !question.worst_misses.is_empty() {
            blocks.push(
                heading("Worst misses")
                    + &terminal.table(
                        &MISS_HEADER,
                        question.worst_misses.iter().map(Miss::row),
                        &[1, 2, 4],
                    ),
            );
        }
        if let Some(tuning) = &question.thresholds {
            let problem = tuning
                .problem
                .as_ref()
                .map(|problem| terminal.paragraph(Tone::Doubt, problem))
                .unwrap_or_default();
            blocks.push(
                heading(&thresholds_title(tuning))
                    + &terminal.table(&THRESHOLD_HEADER, thresholds(tuning), &[3])
                    + &problem,
            );
        }
    }
    blocks.push(terminal.paragraph(Tone::Quiet, &overview(report)));
    blocks.join("\n")
}
