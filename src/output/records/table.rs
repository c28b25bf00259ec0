//! Batch rows for a person. Widths come from the questions, so each row can print as it arrives.

use super::{Row, explained};
use crate::output::{Terminal, Tone, text};
use crate::run::Binder;
use crate::system_one::{Answer, QuestionType, Questions};

const LINE_WIDTH: usize = 6;
const VERDICT_WIDTH: usize = 7;

pub struct TableRows {
    answers: Vec<(String, usize)>,
    gated: bool,
    is_diff: bool,
    binder: Binder,
    terminal: Terminal,
}

impl TableRows {
    pub fn new(
        questions: &Questions,
        gated: bool,
        is_diff: bool,
        binder: Binder,
        terminal: Terminal,
    ) -> Self {
        let answers = questions.iter().map(|question| {
            let options = if question.kind() == QuestionType::Choice {
                question.labels()
            } else {
                Vec::new()
            };
            let widest = options
                .iter()
                .map(|name| text::width(name).min(24) + " 0.00".len())
                .max()
                .unwrap_or(0);
            (
                question.id().to_owned(),
                widest.max(text::width(question.id()).clamp(5, 24)),
            )
        });
        Self {
            answers: answers.collect(),
            gated,
            is_diff,
            binder,
            terminal,
        }
    }

    fn rest(&self, text: &str) -> String {
        let used = LINE_WIDTH
            + 2
            + self
                .answers
                .iter()
                .map(|(_, width)| width + 2)
                .sum::<usize>()
            + if self.gated { VERDICT_WIDTH + 2 } else { 0 };
        text::fit(
            text,
            self.terminal.width.saturating_sub(used).max("input".len()),
        )
        .trim_end()
        .to_owned()
    }

    pub fn header(&self) -> String {
        let mut cells = vec![text::fit("line", LINE_WIDTH)];
        cells.extend(self.answers.iter().map(|(id, width)| text::fit(id, *width)));
        cells.extend(self.gated.then(|| text::fit("verdict", VERDICT_WIDTH)));
        cells.push("input".into());
        self.terminal.paint(Tone::Strong, &cells.join("  ")) + "\n"
    }

    pub fn render(&self, row: Row) -> String {
        let place = row
            .hunk_place()
            .filter(|_| self.is_diff)
            .map(|(path, line)| text::one_line(&format!("{path}:{line}")));
        let mut cells = vec![format!("{:<LINE_WIDTH$}", row.record.line)];
        match row.outcome {
            Err(error) => cells.extend(
                [self.terminal.paint(Tone::Bad, "error")]
                    .into_iter()
                    .chain(place)
                    .chain([text::one_line(&explained(error))]),
            ),
            Ok(judged) => {
                let decimals = row
                    .gate
                    .map_or(2, |gate| gate.decimals(&judged.reply.answers));
                for ((question, answer), (_, width)) in judged.answers().zip(&self.answers) {
                    let number = format!("{:.decimals$}", answer.rounded(decimals).number());
                    cells.push(match answer {
                        Answer::Choice { .. } => {
                            format!(
                                "{} {number}",
                                text::fit(&answer.value(question), width - " 0.00".len())
                            )
                        }
                        _ => format!("{number:<width$}"),
                    });
                }
                cells.extend(row.verdict().map(|verdict| {
                    self.terminal
                        .paint(verdict.into(), &text::fit(verdict.name(), VERDICT_WIDTH))
                }));
                cells.push(place.unwrap_or_else(|| self.rest(&self.binder.excerpt(row.record))));
            }
        }
        cells.join("  ") + "\n"
    }
}
