//! `jev group`.

use super::out::{self, Out};
use super::record_flags::InputFlags;
use super::{Outcome, console, input, service_flags};
use crate::base::error::{Fault, Result};
use crate::base::files;
use crate::base::settings::Flags;
use crate::data::destination::Destination;
use crate::data::records::CsvDialect;
use crate::data::tables::{AnnotatedWriter, Cell, TableFormat, csv};
use crate::jobs::group::command::{Grouping, Options};
use crate::jobs::group::output::{each, summary};
use crate::jobs::group::{MAX_GROUPS, Method, command as group};
use crate::models::EncoderModel;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  jev group tickets.xlsx --text Description
  jev group app.log.gz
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
    /// How alike duplicates must be, from 0.5 to 1
    #[arg(long, value_name = "COSINE", default_value = "0.9", requires = "duplicates", value_parser = cosine)]
    similarity: f32,
    /// Group only what differs in numbers, times and ids, with no model [default for a simple log]
    #[arg(long, conflicts_with_all = ["groups", "duplicates", "by_meaning", "encoder"])]
    by_pattern: bool,
    /// Group even a simple log by meaning
    #[arg(long, conflicts_with = "duplicates")]
    by_meaning: bool,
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

fn cosine(text: &str) -> Result<f32, &'static str> {
    match text.trim().parse() {
        Ok(cosine) if (0.5..=1.0).contains(&cosine) => Ok(cosine),
        _ => Err("expected a number from 0.5 to 1, such as 0.95"),
    }
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let mut inputs = self.input.inputs(self.paths.clone())?;
        let file = self.output.as_deref().filter(|path| !input::is_stdin(path));
        let mut destination = None;
        if let Some(path) = file {
            TableFormat::of(path)?;
            destination = Some(Destination::claim(path, &inputs.files())?);
            inputs.output = Some(path.to_owned());
        }
        let encoder = self.encoder.as_deref().map(EncoderModel::named);
        let options = Options {
            inputs,
            text: self.text.clone(),
            method: self.method(),
            encoder: encoder.transpose()?.unwrap_or_default(),
            keeps_records: self.each || self.output.is_some(),
        };
        let context = service_flags::context(Flags {
            cache: self.no_cache.then_some(false),
            offline: self.offline,
            ..Flags::default()
        });
        let prints_records = options.keeps_records && file.is_none();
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
        if grouping.input.unreadable > 0 {
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        Ok(Outcome::Success)
    }

    fn method(&self) -> Option<Method> {
        if self.by_pattern {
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
        match self.format() {
            Format::Table => write_all(Out::stdout(), [summary::table(grouping, &out::terminal())]),
            Format::Json => write_all(Out::stdout(), [summary::json(grouping)]),
            Format::Csv => print_csv(&summary::HEADER.map(String::from), summary::rows(grouping)),
        }
    }

    fn print_records(&self, grouping: &Grouping) -> Result<()> {
        match self.format() {
            Format::Table => write_all(Out::stdout(), each::table(grouping, out::terminal())),
            Format::Json => write_all(Out::stdout(), each::json_lines(grouping)),
            Format::Csv => {
                let (columns, rows) = each::rows(grouping, TableFormat::Csv(CsvDialect::default()));
                print_csv(&columns.header(), rows.map(|(_, cells)| cells))
            }
        }
    }
}

fn write_records(grouping: &Grouping, path: &Path, destination: &Destination) -> Result<()> {
    let Some(mut format) = TableFormat::of(path)? else {
        write_all(
            Out::new(destination.create()?, destination.name()),
            each::json_lines(grouping),
        )?;
        return destination.complete(&console::Console);
    };
    // A CSV is written as the input was, so that the same program opens it.
    if let (TableFormat::Csv(dialect), Some(read)) = (&mut format, grouping.input.layout.dialect)
        && dialect.separator != b'\t'
        && read.separator != b'\t'
    {
        *dialect = read;
    }
    let (columns, rows) = each::rows(grouping, format);
    let has_every_record = !matches!(grouping.method, Method::Duplicates { .. });
    let place = grouping
        .input
        .layout
        .place
        .as_ref()
        .filter(|_| has_every_record);
    let mut writer = AnnotatedWriter::new(
        Box::new(destination.create()?),
        destination.name(),
        format,
        &columns,
        place,
    )?;
    for (record, cells) in rows {
        writer.row(&record, &cells)?;
    }
    writer.finish()?;
    destination.complete(&console::Console)
}

fn print_csv(header: &[String], rows: impl Iterator<Item = Vec<Cell>>) -> Result<()> {
    let lines = csv::lines(header, rows);
    let terminal = out::terminal();
    write_all(
        Out::stdout(),
        lines.map(|line| terminal.data(&line).into_owned()),
    )
}

fn write_all(mut out: Out, texts: impl IntoIterator<Item = String>) -> Result<()> {
    for text in texts {
        if out.write(text)?.is_break() {
            break;
        }
    }
    out.flush().map(drop)
}
