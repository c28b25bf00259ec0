//! What the reader's screen can show.

use super::text;
use crate::base::settings::environment;
use anstyle::{AnsiColor, Style};
use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};
use std::borrow::Cow;
use std::io::IsTerminal;

#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    /// Whether a person is reading, and not a program.
    pub attached: bool,
    pub colour: bool,
    pub width: usize,
    /// In rows, if it is a screen.
    pub height: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Tone {
    Good,
    Bad,
    Doubt,
    Strong,
    Quiet,
    Accent,
}

impl Terminal {
    pub const FILE: Self = Self {
        attached: false,
        colour: false,
        width: 100,
        height: None,
    };

    pub fn of(stream: &impl IsTerminal) -> Self {
        let attached = stream.is_terminal();
        let size = attached.then(terminal_size::terminal_size).flatten();
        let width = environment::columns()
            .or(size.map(|(width, _)| width.0))
            .map_or(Self::FILE.width, |width| usize::from(width).max(30));
        Self {
            attached,
            colour: attached && environment::colour_allowed(),
            width,
            height: size.map(|(_, height)| height.0.into()),
        }
    }

    pub fn paint(&self, tone: Tone, text: &str) -> String {
        let style = match tone {
            _ if !self.colour => Style::new(),
            Tone::Good => AnsiColor::Green.on_default().bold(),
            Tone::Bad => AnsiColor::Red.on_default().bold(),
            Tone::Doubt => AnsiColor::Yellow.on_default().bold(),
            Tone::Strong => Style::new().bold(),
            Tone::Quiet => Style::new().dimmed(),
            Tone::Accent => AnsiColor::Cyan.on_default(),
        };
        format!("{style}{text}{style:#}")
    }

    /// Escapes control characters if the output is a terminal.
    pub fn data<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.attached {
            text::inert(text)
        } else {
            text.into()
        }
    }

    /// Borderless columns that fit the width. Only the `wrapping` columns wrap.
    pub fn columns(
        &self,
        rows: impl IntoIterator<Item = Vec<String>>,
        wrapping: &[usize],
    ) -> String {
        let mut table = Table::new();
        table
            .load_style(presets::NOTHING)
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(self.width.try_into().unwrap_or(u16::MAX));
        table.add_rows(rows.into_iter().map(|row| {
            row.iter()
                .map(|cell| text::one_line(cell))
                .collect::<Vec<_>>()
        }));
        let last = table.column_count().saturating_sub(1);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, if index == last { 0 } else { 2 }));
            if !wrapping.contains(&index) {
                column.set_constraint(ColumnConstraint::ContentWidth);
            }
        }
        table
            .lines()
            .map(|line| text::without_runner_commands(line.trim_end()) + "\n")
            .collect()
    }

    /// Columns under a header row.
    pub fn table(
        &self,
        header: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
        wrapping: &[usize],
    ) -> String {
        let text = self.columns(
            std::iter::once(header.iter().map(|name| (*name).to_owned()).collect()).chain(rows),
            wrapping,
        );
        let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
        format!("{}\n{rest}", self.paint(Tone::Strong, first))
    }

    /// Prose, wrapped to the width.
    pub fn paragraph(&self, tone: Tone, text: &str) -> String {
        self.columns([vec![text.to_owned()]], &[0])
            .lines()
            .map(|line| self.paint(tone, line) + "\n")
            .collect()
    }
}
