//! `jev group`.

use super::out::{self, Out};
use super::record_flags::InputFlags;
use super::{Outcome, console, input, service_flags};
use crate::base::error::{Error, Fault, Result};
use crate::base::files;
use crate::base::settings::{Flags, parse};
use crate::data::destination::Destination;
use crate::data::log::Severity;
use crate::data::records::{CsvDialect, Record};
use crate::data::tables::{Cell, TableFormat, csv};
use crate::jobs::group::command::{Grouping, Options, Since};
use crate::jobs::group::output::{each, summary, table};
use crate::jobs::group::{Group, MAX_GROUPS, Method, command as group};
use crate::models::EncoderModel;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  jev group tickets.xlsx --text Description
  jev group app.log --since yesterday.log.gz
  jev group tickets.csv --text Body --duplicates
  jev group tickets.csv --text Subject,Body --groups 12 --output grouped.xlsx")]
pub struct Args {
    /// Spreadsheets, CSV, JSONL, logs or folders of documents [default: the lines of stdin]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The column to read, or several with commas between them [default: text, or the only one]
    #[arg(long, value_name = "COLUMNS")]
    text: Option<String>,
    /// Make this many groups [default: as many as are found]
    #[arg(long, value_name = "N", conflicts_with = "duplicates")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_GROUPS as i64))]
    groups: Option<u16>,
    /// Keep only the records that say the same thing as another
    #[arg(long)]
    duplicates: bool,
    /// How alike duplicates must be, from 0.5 to 1, which is the same text
    #[arg(long, value_name = "COSINE", default_value = "0.9", requires = "duplicates", value_parser = cosine)]
    similarity: f32,
    /// Group what differs only in values, with no model [default for a log]
    #[arg(long, conflicts_with_all = ["groups", "duplicates", "by_meaning", "encoder"])]
    by_pattern: bool,
    /// Group even a log by meaning
    #[arg(long, conflicts_with = "duplicates")]
    by_meaning: bool,
    /// Show only what has changed since these earlier logs, or in the last 15m, 2h or the like
    #[arg(long, value_name = "EARLIER", num_args = 1.., conflicts_with_all = ["groups", "duplicates", "by_meaning", "encoder"])]
    since: Vec<PathBuf>,
    /// Group a log by these fields, in place of its patterns
    #[arg(long, value_name = "FIELDS", value_delimiter = ',', conflicts_with_all = ["groups", "duplicates", "by_meaning", "encoder"])]
    by: Vec<String>,
    /// Exit 1 if a listed group is this grave: debug, info, warning, error or fatal
    #[arg(long, value_name = "LEVEL", value_parser = level, conflicts_with_all = ["groups", "duplicates", "by_meaning", "encoder"])]
    fail_on: Option<Severity>,
    /// The model that reads the texts: english, or multilingual for other languages [default: english]
    #[arg(long, value_name = "NAME")]
    encoder: Option<String>,
    /// Neither use nor keep stored embeddings
    #[arg(long)]
    no_cache: bool,
    /// Download nothing
    #[arg(long)]
    offline: bool,
    #[command(flatten)]
    input: InputFlags,
    /// Show the first N groups [default: what fits a terminal, and otherwise all]
    #[arg(long, value_name = "N", help_heading = "Output", conflicts_with_all = ["each", "show"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// Print the lines or records of the group with this name or number
    #[arg(long, value_name = "GROUP", help_heading = "Output")]
    show: Option<String>,
    /// Print every record with a `group` field, in place of the groups
    #[arg(long, help_heading = "Output", conflicts_with = "output")]
    each: bool,
    /// Write every record with a `group` field here, as .xlsx, .csv, .tsv or .jsonl
    #[arg(long, short, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,
    /// What is printed: a table on a terminal and JSON otherwise
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    #[value(alias = "jsonl")]
    Json,
    Csv,
}

fn level(text: &str) -> Result<Severity, &'static str> {
    Severity::named(text).ok_or("expected debug, info, warning, error or fatal")
}

fn cosine(text: &str) -> Result<f32, &'static str> {
    match text.trim().parse() {
        Ok(cosine) if (0.5..=1.0).contains(&cosine) => Ok(cosine),
        _ => Err("expected a number from 0.5 to 1, such as 0.95"),
    }
}

impl Args {
    pub fn run(mut self) -> Result<Outcome> {
        // Where no log is named before `--since`, or it is given a time, the names after its first are the logs.
        let is_time = self.since.first().is_some_and(|first| !first.exists());
        if self.since.len() > 1 && (self.paths.is_empty() || is_time) {
            self.paths.extend(self.since.drain(1..));
        }
        let mut inputs = self.input.inputs(self.paths.clone())?;
        let file = self.output.as_deref().filter(|path| !input::is_stdin(path));
        let mut destination = None;
        let read = inputs.files_and(self.since.iter().map(PathBuf::as_path));
        if let Some(path) = file {
            TableFormat::of(path)?;
            destination = Some(Destination::claim(path, &read)?);
            inputs.output = Some(path.to_owned());
        }
        let encoder = self.encoder.as_deref().map(EncoderModel::named);
        let options = Options {
            inputs,
            text: self.text.clone(),
            method: self.method(),
            encoder: encoder.transpose()?.unwrap_or_default(),
            since: self.since()?,
            by: self.by.clone(),
            only: self.show.clone(),
            wants_records: self.each || self.show.is_some() || self.output.is_some(),
        };
        let context = service_flags::context(Flags {
            cache: self.no_cache.then_some(false),
            offline: self.offline,
            ..Flags::default()
        });
        let prints_records = options.wants_records && file.is_none();
        let grouping = group::run(&context, options)?;

        if let (Some(path), Some(destination)) = (file, &destination) {
            write_records(&grouping, path, destination)?;
            console::say(&format!("wrote {}", files::shown(path)));
        }
        if self.json {
            console::name_left_out(&grouping.input.layout.left_out);
        }
        if prints_records {
            self.print_records(&grouping)?;
        } else {
            self.print_groups(&grouping)?;
        }
        if grouping.input.is_cut_short {
            return Ok(Outcome::Failed(Fault::Interrupted));
        }
        if self.fail_on.is_some_and(|level| grouping.reaches(level)) {
            return Ok(Outcome::Negative);
        }
        if grouping.input.unreadable > 0 {
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        Ok(Outcome::Success)
    }

    /// Parses `--since`. A value such as `2h` is a duration, unless a file has that name.
    fn since(&self) -> Result<Option<Since>> {
        let text = match &self.since[..] {
            [] => return Ok(None),
            [only] if !only.exists() => only.to_string_lossy(),
            _ => return Ok(Some(Since::Files(self.since.clone()))),
        };
        let refused = |_| {
            Error::usage(format!(
                "--since {text} is neither a file nor a length of time"
            ))
            .hint("name an earlier log, or give how far back from the log's end, as in 15m or 2h")
        };
        parse::span(&text)
            .map(|length| Some(Since::Last(length)))
            .map_err(refused)
    }

    fn method(&self) -> Option<Method> {
        if self.by_pattern
            || !self.since.is_empty()
            || !self.by.is_empty()
            || self.fail_on.is_some()
        {
            Some(Method::Pattern)
        } else if self.duplicates {
            Some(Method::Duplicates {
                similarity: self.similarity,
            })
        } else if self.by_meaning || self.groups.is_some() || self.encoder.is_some() {
            Some(Method::Meaning {
                groups: self.groups.map(usize::from),
            })
        } else {
            None
        }
    }

    fn format(&self) -> Format {
        match self.format {
            Some(format) => format,
            None if !self.json && out::terminal().attached => Format::Table,
            None => Format::Json,
        }
    }

    fn print_groups(&self, grouping: &Grouping) -> Result<()> {
        let terminal = out::terminal();
        let top = self.top.map(|top| top as usize);
        let most = top.unwrap_or(usize::MAX);
        let text = match self.format() {
            Format::Table => table::table(grouping, &terminal, top),
            Format::Json => summary::json(grouping, most),
            Format::Csv => {
                let lines: String = csv::lines(
                    &summary::HEADER.map(String::from),
                    summary::rows(grouping).take(most),
                )
                .collect();
                terminal.data(&lines).into_owned()
            }
        };
        let mut out = Out::stdout();
        out.write(text).and_then(|_| out.flush()).map(drop)
    }

    fn print_records(&self, grouping: &Grouping) -> Result<()> {
        let terminal = out::terminal();
        let mut out = Out::stdout();
        let wants_text = self.show.is_some()
            && !self.each
            && !self.json
            && self
                .format
                .is_none_or(|format| matches!(format, Format::Table));
        match self.format() {
            _ if wants_text => write_each(out, grouping, |record, _| {
                each::plain_line(grouping, &record, terminal)
            }),
            Format::Table => write_each(out, grouping, each::table_line(grouping, terminal)),
            Format::Json => write_each(out, grouping, |record, group| {
                each::json_line(grouping, record, group)
            }),
            Format::Csv => {
                let (columns, format) = (
                    each::columns(grouping),
                    TableFormat::Csv(CsvDialect::default()),
                );
                let line = |cells: &[Cell]| {
                    terminal
                        .data(&csv::row(cells, CsvDialect::default()))
                        .into_owned()
                };
                let header: Vec<_> = columns.header().into_iter().map(Cell::Text).collect();
                if out.write(line(&header))?.is_break() {
                    return Ok(());
                }
                write_each(out, grouping, |record, group| {
                    line(&each::row(grouping, &columns, format, &record, group))
                })
            }
        }
    }
}

fn write_records(grouping: &Grouping, path: &Path, destination: &Destination) -> Result<()> {
    let Some(format) = TableFormat::of(path)? else {
        let out = Out::new(destination.create()?, destination.name());
        write_each(out, grouping, |record, group| {
            each::json_line(grouping, record, group)
        })?;
        return destination.complete(&console::Console);
    };
    each::write_table(grouping, format, destination, &console::Console)?;
    destination.complete(&console::Console)
}

fn write_each(
    mut out: Out,
    grouping: &Grouping,
    line: impl Fn(Record, Option<&Group>) -> String,
) -> Result<()> {
    for item in grouping.each(&console::Console)? {
        let (record, group) = item?;
        if out.write(line(record, group))?.is_break() {
            break;
        }
    }
    out.flush().map(drop)
}
