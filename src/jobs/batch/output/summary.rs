//! What a person is told at the end of a batch.

use crate::base::json::Entries;
use crate::base::output::{Terminal, text};
use crate::base::words;
use crate::engine::spending;
use crate::jobs::batch::summary::Spread;
use crate::jobs::batch::{Report, Summary};
use crate::question::system_one::{Question, QuestionType, Questions};
use std::cmp::Reverse;
use std::time::Duration;

const NAME_CHARS: usize = 40;

pub fn render(
    summary: &Summary,
    questions: &Questions,
    elapsed: Duration,
    terminal: &Terminal,
) -> String {
    // Beside verdicts, "failed" would read as failing the gate.
    let unanswered = if summary.verdicts.is_empty() {
        "failed"
    } else {
        "without an answer"
    };
    let mut out = format!(
        "{} in {:.1} s: {} answered, {} {unanswered}\n",
        words::count(summary.records(), "record"),
        elapsed.as_secs_f64(),
        summary.answered,
        summary.failed
    );
    if summary.shortened > 0 {
        out += &format!(
            "{} shortened by `max_words`\n",
            words::count(summary.shortened, "record")
        );
    }
    for (question, spread) in questions.iter().zip(&summary.spreads) {
        if spread.total() == 0 {
            continue;
        }
        if question.kind() == QuestionType::Choice {
            out += &option_table(question, spread, terminal);
        } else {
            let unsure = ("unsure".to_owned(), spread.unsure);
            out += &line(
                question.id(),
                sure_counts(question, spread).into_iter().chain([unsure]),
            );
        }
    }
    if !summary.verdicts.is_empty() {
        let verdicts = summary.verdicts.iter();
        out += &line(
            "verdicts",
            verdicts.map(|(verdict, count)| (verdict.name().to_owned(), *count)),
        );
    }
    out
}

/// The summary as one line of JSON.
pub fn json(report: &Report, questions: &Questions) -> String {
    let (summary, tally) = (&report.summary, &report.spending.tally);
    let spreads = || questions.iter().zip(&summary.spreads);
    let answers =
        spreads().map(|(question, spread)| (question.id(), Entries(sure_counts(question, spread))));
    let unsure = spreads().map(|(question, spread)| (question.id(), spread.unsure));
    let verdicts = summary
        .verdicts
        .iter()
        .map(|(verdict, count)| (verdict.name(), count));
    text::json(&serde_json::json!({"summary": {
        "records": summary.records(),
        "answered": summary.answered,
        "failed": summary.failed,
        "shortened": summary.shortened,
        "verdicts": Entries(verdicts.collect()),
        "answers": Entries(answers.collect()),
        "unsure": Entries(unsure.collect()),
        "seconds": report.elapsed.as_secs_f64(),
        "requests": tally.requests,
        "reused": tally.reused,
        "input_tokens": tally.input_tokens,
        "cost": tally.cost.or(spending::cost(report.spending.price, tally.input_tokens)),
        "models": tally.models,
    }}))
}

/// As in `urgent: no 3, yes 2`.
fn line(title: &str, counts: impl Iterator<Item = (String, u64)>) -> String {
    let counts: Vec<_> = counts
        .filter(|(_, count)| *count > 0)
        .map(|(name, count)| format!("{} {count}", words::clip(&name, NAME_CHARS)))
        .collect();
    text::one_line(&format!("{title}: {}", counts.join(", "))) + "\n"
}

/// The number of sure answers in each class.
fn sure_counts(question: &Question, spread: &Spread) -> Vec<(String, u64)> {
    question
        .classes()
        .into_iter()
        .zip(spread.sure.iter().copied())
        .collect()
}

/// The options, largest first, and then the unsure answers, which count for no option.
fn option_table(question: &Question, spread: &Spread, terminal: &Terminal) -> String {
    let mut counts = sure_counts(question, spread);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.push(("(unsure)".to_owned(), spread.unsure));

    let total = spread.total();
    let rows = counts.into_iter().filter(|(_, count)| *count > 0);
    let rows = rows.map(|(name, count)| {
        let share = 100.0 * count as f64 / total as f64;
        let name = format!("  {}", words::clip(&name, NAME_CHARS));
        vec![name, format!("{count:>7}"), format!("{share:>4.0}%")]
    });
    terminal.table(&[question.id(), "records", "share"], rows, &[])
}
