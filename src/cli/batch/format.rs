//! Which form a batch's output takes.

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::cli::{console, out};
use crate::data::records::CsvDialect;
use crate::data::tables::TableFormat;
use std::path::Path;

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "json")]
    Jsonl,
    Csv,
    Tsv,
    Xlsx,
    Table,
    Github,
}

#[derive(Clone, Copy)]
pub enum Form {
    Jsonl,
    Sheet(TableFormat),
    Table,
    Github,
}

impl Form {
    pub fn choose(asked: Option<Format>, output: Option<&Path>) -> Result<Self> {
        let is_on_screen = output.is_none() && out::terminal().attached;
        Ok(match (asked, output) {
            (Some(Format::Xlsx), _) if is_on_screen => {
                return Err(Error::usage("a terminal cannot show a workbook")
                    .hint("add --output NAME.xlsx"));
            }
            (Some(Format::Xlsx), _) => Self::Sheet(TableFormat::Xlsx),
            (Some(Format::Csv), _) => Self::Sheet(TableFormat::Csv(CsvDialect::default())),
            (Some(Format::Tsv), _) => Self::Sheet(TableFormat::Csv(CsvDialect::TSV)),
            (Some(Format::Jsonl), _) => Self::Jsonl,
            (Some(Format::Table), _) => Self::Table,
            (Some(Format::Github), _) => Self::Github,
            (None, Some(path)) => Self::of_extension(path)?,
            (None, None) if is_on_screen => Self::Table,
            (None, None) => Self::Jsonl,
        })
    }

    fn of_extension(path: &Path) -> Result<Self> {
        if files::extension(path) == "json" {
            console::note(
                "the output is JSON Lines, though its name ends in .json; end it in .csv or .xlsx for a spreadsheet",
            );
        }
        Ok(TableFormat::of(path)?.map_or(Self::Jsonl, Self::Sheet))
    }

    /// Applies the input's CSV dialect, for `--csv-like-input`. TSV keeps its tabs.
    pub fn like(self, input: Option<CsvDialect>) -> Result<Self> {
        let Self::Sheet(TableFormat::Csv(own)) = self else {
            return Err(Error::usage("--csv-like-input needs CSV output")
                .hint("add --output NAME.csv, or --format csv"));
        };
        let Some(mut dialect) = input else {
            return Err(
                Error::usage("--csv-like-input needs an input that is CSV or TSV")
                    .hint("drop it; for Excel, write .xlsx"),
            );
        };
        if own == CsvDialect::TSV {
            dialect.separator = own.separator;
        }
        Ok(Self::Sheet(TableFormat::Csv(dialect)))
    }
}
