//! A calibration report as a page.

use super::text::{MISS_HEADER, THRESHOLD_HEADER};
use super::{QuestionReport, Report, text as wording};
use crate::base::output::html::{coverage_plot, page, plot, table};
use crate::base::output::text::markup;
use crate::data::labels::{CLASS_HEADER, ClassFigures, Miss};

fn section(id: &str, report: &QuestionReport) -> String {
    let mut html = format!(
        "<h2>{}</h2>\n{}",
        markup(&wording::title(id, report)),
        table(&["figure", "value"], wording::figures(report))
    );
    if let Some(tuning) = &report.thresholds {
        html += &format!(
            "<h3>{}</h3>\n{}",
            wording::thresholds_title(tuning),
            table(&THRESHOLD_HEADER, wording::thresholds(tuning))
        );
        html.extend(
            tuning
                .problem
                .iter()
                .map(|problem| format!("<p class=\"problem\">{}</p>\n", markup(problem))),
        );
    }
    let bins: Vec<_> = report
        .reliability
        .iter()
        .map(|bin| {
            (
                bin.predicted,
                bin.observed,
                format!("{} records", bin.records),
            )
        })
        .collect();
    html += &format!(
        "<div class=\"plots\">{}{}</div>\n",
        plot(
            "Reliability",
            ["probability said", "share that was so"],
            Some([0.0, 1.0]),
            &bins
        ),
        coverage_plot(
            &report.coverage_curve,
            report.thresholds.as_ref().map(|tuning| tuning.target)
        ),
    );
    let classes = report.by_class.iter().map(ClassFigures::row);
    html += &format!("<h3>Classes</h3>\n{}", table(&CLASS_HEADER, classes));
    if let Some((header, rows)) = wording::confusion(report).split_first() {
        html += &format!("<h3>Confusion</h3>\n{}", table(header, rows.to_vec()));
    }
    if !report.worst_misses.is_empty() {
        html += &format!(
            "<h3>Worst misses</h3>\n{}",
            table(&MISS_HEADER, report.worst_misses.iter().map(Miss::row))
        );
    }
    html
}

pub fn render(report: &Report, file_name: &str) -> String {
    let overview = markup(&wording::overview(report));
    let sections: String = report
        .questions
        .0
        .iter()
        .map(|(id, question)| section(id, question))
        .collect();
    let title = format!("Calibration of {file_name}");
    page(&title, &format!("<p>{overview}</p>\n{sections}"))
}
