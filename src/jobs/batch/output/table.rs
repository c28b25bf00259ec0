//! Batch rows for a person. Widths come from the questions, so each row can print as it arrives.

use super::Row;
use crate::base::output::{Terminal, Tone, text};
use crate::data::binder::Binder;
use crate::data::records::{InputFormat, Record, Records};
use crate::engine::answer::Judged;
use crate::question::system_one::{Answer, Question, QuestionType, Questions};

const LINE_WIDTH: usize = 6;
const VERDICT_WIDTH: usize = 7;
const NAME_WIDTH: usize = 24;
/// Room for the probability after an option.
const NUMBER_WIDTH: usize = " 0.00".len();
const BOX_WIDTH: usize = "0.00 0.00 0.00 0.00".len();
const GAP: &str = "  ";

pub struct TableRows {
    /// Each question's id, and the width of its column.
    answers: Vec<(String, usize)>,
    is_gated: bool,
    /// False for diff hunks, which show `path:line`, and for whole files.
    shows_lines: bool,
    names_files: bool,
    binder: Binder,
    terminal: Terminal,
}

fn column_width(question: &Question) -> usize {
    let heading = text::width(question.id()).clamp(5, NAME_WIDTH);
    let widest_answer = match question.kind() {
        QuestionType::Choice => {
            let names = question.labels();
            let widest = names.iter().map(|name| text::width(name)).max();
            widest.unwrap_or(0).min(NAME_WIDTH) + NUMBER_WIDTH
        }
        QuestionType::Box => BOX_WIDTH,
        _ => 0,
    };
    heading.max(widest_answer)
}

impl TableRows {
    pub fn new(
        records: &Records,
        binder: Binder,
        questions: &Questions,
        is_gated: bool,
        terminal: Terminal,
    ) -> Self {
        let columns = questions.iter();
        let columns = columns.map(|question| (question.id().to_owned(), column_width(question)));
        Self {
            answers: columns.collect(),
            is_gated,
            shows_lines: !matches!(
                records.format,
                InputFormat::Diff | InputFormat::Text | InputFormat::Image
            ),
            names_files: records.is_from_several || records.format == InputFormat::Text,
            binder,
            terminal,
        }
    }

    /// The cells of the header that come before `input`.
    fn headings(&self) -> Vec<String> {
        let mut cells = Vec::new();
        if self.shows_lines {
            cells.push(text::fit("line", LINE_WIDTH));
        }
        cells.extend(self.answers.iter().map(|(id, width)| text::fit(id, *width)));
        if self.is_gated {
            cells.push(text::fit("verdict", VERDICT_WIDTH));
        }
        cells
    }

    pub fn header(&self) -> String {
        let header = self.headings().join(GAP) + GAP + "input";
        self.terminal.paint(Tone::Strong, &header) + "\n"
    }

    pub fn render(&self, row: Row) -> String {
        let mut cells = Vec::new();
        if self.shows_lines {
            cells.push(format!("{:<LINE_WIDTH$}", row.record.origin.line));
        }
        let place = self.place(row.record);
        match row.outcome {
            Err(error) => {
                cells.push(self.terminal.paint(Tone::Bad, "error"));
                cells.extend(place);
                cells.push(text::one_line(&error.explained()));
            }
            Ok(judged) => {
                cells.extend(self.answer_cells(row, judged));
                // With a gate, the verdict shows this.
                let is_unsure = !self.is_gated && judged.reply.is_unsure();
                let mark = is_unsure.then(|| "(unsure)".to_owned());
                cells.extend(self.input_cells(row.record, mark.into_iter().chain(place).collect()));
            }
        }
        cells.join(GAP) + "\n"
    }

    /// The file and line that a hunk changes, or the file of a record if there are several.
    fn place(&self, record: &Record) -> Option<String> {
        if let Some(change) = &record.change {
            return Some(text::one_line(&format!(
                "{}:{}",
                change.path,
                change.lines.start()
            )));
        }
        let is_named = self.names_files || record.image.is_some();
        is_named.then(|| text::one_line(&record.origin.file))
    }

    fn answer_cells(&self, row: Row, judged: Judged) -> Vec<String> {
        let decimals = row
            .gate
            .map_or(2, |gate| gate.decimals(&judged.reply.answers));
        let mut cells = Vec::new();
        for ((question, answer), (_, width)) in judged.answers().zip(&self.answers) {
            let number = format!("{:.decimals$}", answer.rounded(decimals).number());
            cells.push(match answer.answer {
                Answer::Choice { .. } => {
                    let name = text::fit(&answer.value(question), width - NUMBER_WIDTH);
                    format!("{name} {number}")
                }
                Answer::Box { .. } => format!("{:<width$}", answer.rounded(2).value(question)),
                _ => format!("{number:<width$}"),
            });
        }
        if let Some(verdict) = row.verdict() {
            let name = text::fit(verdict.name(), VERDICT_WIDTH);
            cells.push(self.terminal.paint(verdict.into(), &name));
        }
        cells
    }

    /// Appends as much of the record's text as fits to `cells`.
    fn input_cells(&self, record: &Record, mut cells: Vec<String>) -> Vec<String> {
        if record.change.is_none() && record.image.is_none() {
            let before = self.headings().into_iter().chain(cells.iter().cloned());
            let used: usize = before.map(|cell| text::width(&cell) + GAP.len()).sum();
            let room = self.terminal.width.saturating_sub(used).max("input".len());
            let excerpt = text::fit(&self.binder.excerpt(record), room);
            cells.push(excerpt.trim_end().to_owned());
        }
        cells
    }
}
