//! A calibration report in words.

use super::{QuestionReport, Report, Side, Tuning};
use crate::base::output::blocks::Block;
use crate::base::output::html;
use crate::base::output::text;
use crate::base::words;
use crate::jobs::measure::labels::{CLASS_HEADER, CONFUSED_HEADER, ClassFigures, Confused, Miss};

/// Past this many classes a matrix is unreadable, and the commonest confusions are listed.
const MATRIX_CLASSES: usize = 12;
const BAR_COLUMNS: usize = 16;

fn with_interval(value: Option<f64>, interval: Option<[f64; 2]>) -> Option<String> {
    value
        .zip(interval)
        .map(|(value, [low, high])| format!("{value:.3} (95%: {low:.3} to {high:.3})"))
}

fn overview(report: &Report) -> String {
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

fn title(id: &str, report: &QuestionReport) -> String {
    let mut title = format!("{id}: {} labelled", report.labelled);
    if report.distinct < report.labelled {
        title += &format!(" ({})", words::count(report.distinct, "distinct text"));
    }
    format!("{title}, {} blank", report.blank_labels)
}

fn figures(report: &QuestionReport) -> Vec<Vec<String>> {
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

fn confusion(report: &QuestionReport) -> Option<Block> {
    if report.classes.len() > MATRIX_CLASSES {
        let pairs = report.confusion.most_confused(&report.classes, 15);
        return Block::table(
            "Confusion",
            &CONFUSED_HEADER,
            pairs.iter().map(Confused::row),
            &[0, 1],
        );
    }

    let names = report.classes.iter().map(|name| words::clip(name, 14));
    let header = Vec::from_iter(
        ["label \\ answer".to_owned()]
            .into_iter()
            .chain(names.clone()),
    );
    let row = |(name, counts): (String, &Vec<usize>)| {
        [name]
            .into_iter()
            .chain(counts.iter().map(usize::to_string))
            .collect()
    };
    let rows = names.zip(report.confusion.rows()).map(row);
    Block::table(
        "Confusion",
        &header,
        rows,
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
    )
}

fn thresholds_title(tuning: &Tuning) -> String {
    format!(
        "Thresholds for precision {}, proven on {} records (the figures are cross-validated)",
        tuning.target, tuning.tuning_records
    )
}

fn thresholds(tuning: &Tuning) -> Vec<Vec<String>> {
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

fn reliability(report: &QuestionReport) -> Option<Block> {
    let bins = report.reliability.iter();
    let rows = bins.clone().map(|bin| {
        vec![
            format!("{:.1}-{:.1}", bin.from, bin.to),
            bin.records.to_string(),
            format!("{:.2}", bin.predicted),
            format!("{:.2}", bin.observed),
            text::bar(bin.observed, BAR_COLUMNS),
        ]
    });
    let points = bins.map(|bin| {
        (
            bin.predicted,
            bin.observed,
            format!("{} records", bin.records),
        )
    });
    let axes = ["probability said", "share that was so"];
    let plot = html::plot(
        "Reliability",
        axes,
        Some([0.0, 1.0]),
        &Vec::from_iter(points),
    );
    let table = Block::table(
        "Reliability",
        &["p", "records", "said", "was so", ""],
        rows,
        &[],
    )?;
    Some(Block::Plot(plot, Some(Box::new(table))))
}

fn coverage(report: &QuestionReport) -> Option<Block> {
    let rows = report.coverage_curve.iter().map(|point| {
        vec![
            format!("{:.0}%", point.coverage * 100.0),
            format!("{:.4}", point.probability),
            format!("{:.3}", point.precision),
            text::bar(point.precision, BAR_COLUMNS),
        ]
    });
    let target = report.thresholds.as_ref().map(|tuning| tuning.target);
    let plot = html::coverage_plot(&report.coverage_curve, target);
    let table = Block::table(
        "Precision against coverage",
        &["surest", "down to p", "precision", ""],
        rows,
        &[],
    )?;
    Some(Block::Plot(plot, Some(Box::new(table))))
}

pub fn blocks(report: &Report) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (id, question) in &report.questions.0 {
        blocks.push(Block::Headline(title(id, question)));
        blocks.extend(Block::table(
            "Figures",
            &["figure", "value"],
            figures(question),
            &[1],
        ));
        let classes = question.by_class.iter().map(ClassFigures::row);
        blocks.extend(Block::table("Classes", &CLASS_HEADER, classes, &[0]));
        blocks.extend(confusion(question));
        blocks.extend(reliability(question));
        blocks.extend(coverage(question));

        let header = ["line", "label", "answer", "p(label)", "text"];
        let misses = question.worst_misses.iter().map(Miss::row);
        blocks.extend(Block::table("Worst misses", &header, misses, &[1, 2, 4]));
        if let Some(tuning) = &question.thresholds {
            let header = ["verdict", "when", "records", "precision"];
            blocks.extend(Block::table(
                &thresholds_title(tuning),
                &header,
                thresholds(tuning),
                &[3],
            ));
            blocks.extend(tuning.problem.clone().map(Block::Warning));
        }
    }
    blocks.push(Block::Headline(overview(report)));
    blocks
}
