//! `jev label`.

use super::learn::{MethodFlags, note_shortfalls, write_report};
use super::out::{self, ReportFlags};
use super::prompt::Prompt;
use super::record_flags::InputFlags;
use super::{Outcome, console, input};
use crate::base::error::{Error, Fault, Result};
use crate::base::files;
use crate::base::output::blocks::{Block, text};
use crate::data::destination::Destination;
use crate::data::records::Inputs;
use crate::jobs::measure::learn::label::{self, Labelling, Options, Output};
use crate::jobs::measure::learn::output::{shares, summary};
use crate::jobs::measure::learn::sheet::codebook;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  jev label tickets.xlsx --text Message --label Theme --interactive -o done.xlsx
  jev label done.csv --text Message --label Category --output done.csv --next 20
  jev label week2.xlsx --text Message --label Theme --from week1.xlsx -o done.xlsx")]
pub struct Args {
    /// A spreadsheet, CSV or JSONL file in which some rows have a label; - is stdin
    data: PathBuf,
    /// The column to read, or several with commas between them
    #[arg(long, value_name = "COLUMNS")]
    text: String,
    /// The column for your own labels
    #[arg(long, value_name = "COLUMN")]
    label: String,
    /// List the N rows that are most worth labelling
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    next: Option<u16>,
    /// Ask for labels one row at a time; works with no labels yet
    #[arg(long, short, requires = "output")]
    interactive: bool,
    /// Pick N random rows for you to label, to give each share a margin of error
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "interactive", value_parser = clap::value_parser!(u16).range(1..=2000))]
    check: Option<u16>,
    /// A cell holds any number of labels, or `none`
    #[arg(long)]
    tags: bool,
    /// Learn from the labels in this file too; repeat it for several
    #[arg(long, value_name = "PATH")]
    from: Vec<PathBuf>,
    /// Start from a codebook: a category on each line, and perhaps `: its description`
    #[arg(long, value_name = "PATH")]
    categories: Option<PathBuf>,
    /// Give the shares for each value of this column too
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// A value that means no label yet [default: NA, N/A, TBD, ? and the like]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    blank: Vec<String>,
    #[command(flatten)]
    method: MethodFlags,
    /// Write every row here with jev's columns added, as .xlsx, .csv, .tsv or .jsonl; - is stdout
    #[arg(long, short, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Also write the summary as one self-contained page
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    report: Option<PathBuf>,
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let mut inputs = self.input.inputs(vec![self.data.clone()])?;
        inputs.field_flag = Some("--text or --label");
        let title = format!("Labels for {}", inputs.name());
        let mut person = self.interactive.then(|| self.person(&inputs)).transpose()?;
        let other_file = |path: &PathBuf| Inputs {
            paths: vec![path.clone()],
            field_flag: inputs.field_flag,
            encoding: inputs.encoding,
            converter: inputs.converter.clone(),
            ..Inputs::default()
        };
        let other_files: Vec<_> = self.from.iter().map(other_file).collect();
        let only_read: Vec<_> = self.other_paths().map(Some).collect();
        let report = self.claim_report(&inputs)?;
        let output = match &self.output {
            None => None,
            Some(path) if input::is_stdin(path) => {
                Some(Output::Stream(Box::new(Stdout::default())))
            }
            // The output may be the input file, which is then labelled in place.
            Some(path) => Some(Output::File(Destination::claim(path, &only_read)?)),
        };
        let options = Options {
            inputs,
            text: self.text.clone(),
            label: self.label.clone(),
            other_files,
            by: self.by.clone(),
            codebook: self
                .categories
                .as_deref()
                .map(|path| codebook::read(path, &console::Console))
                .transpose()?
                .unwrap_or_default(),
            has_tags: self.tags,
            blanks: self.blank.clone(),
            check: self.check.map_or(0, usize::from),
            next: self.next.map_or(0, usize::from),
            method: self.method.method()?,
        };
        let notes = console::FewNotes::begin();
        let labelling = label::run(
            &self.method.context(),
            &options,
            output,
            person.as_mut().map(|person| person as _),
        )?;
        let by = self.by.as_deref();
        let mut blocks = shares::table(&labelling, by);
        blocks.extend(summary::of_labelling(&labelling));
        self.show(&labelling, &blocks)?;
        let mut blocks = shares::page(&labelling, by);
        blocks.push(Block::Headline("How the rows were labelled".into()));
        blocks.extend(summary::of_labelling(&labelling));
        blocks.extend(Block::table(
            "Notes",
            &["note"],
            notes.all().into_iter().map(|note| vec![note]),
            &[0],
        ));
        write_report(report, &title, &blocks)?;
        if labelling.counts.unreadable > 0 {
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        Ok(Outcome::Success)
    }

    fn other_paths(&self) -> impl Iterator<Item = &Path> {
        self.from
            .iter()
            .chain(&self.categories)
            .map(PathBuf::as_path)
    }

    fn person(&self, inputs: &Inputs) -> Result<Prompt> {
        if inputs.reads_stdin() || self.output.as_deref().is_some_and(input::is_stdin) {
            return Err(
                Error::usage("--interactive needs a file to read and a file to write")
                    .hint("name both"),
            );
        }
        Prompt::open()
    }

    fn claim_report(&self, inputs: &Inputs) -> Result<Option<Destination>> {
        let Some(report) = &self.report else {
            return Ok(None);
        };
        let whole = |path: &Path| std::path::absolute(path).ok();
        if self.output.as_deref().map(whole) == Some(whole(report)) {
            return Err(Error::usage("--report and --output name one file").hint("name two"));
        }
        Destination::claim_page(report, &inputs.files_and(self.other_paths())).map(Some)
    }

    fn show(&self, labelling: &Labelling, blocks: &[Block]) -> Result<()> {
        // The rows went to stdout, so the summary goes to stderr.
        if self.output.as_deref().is_some_and(input::is_stdin) {
            console::write(&text(blocks, &console::terminal()));
            return Ok(());
        }
        self.format
            .print(labelling, |terminal| text(blocks, terminal))?;
        if self.format.table().is_none() {
            console::say(&summary::headline(labelling));
            labelling
                .evidence
                .iter()
                .for_each(|evidence| note_shortfalls(&self.label, evidence));
            for block in labelling
                .tag_sets
                .iter()
                .map(summary::trust_in_sets)
                .chain([shares::basis(labelling)])
            {
                if let Block::Warning(warning) = block {
                    console::note(&warning);
                }
            }
        }
        match &self.output {
            Some(path) => console::say(&format!("wrote {}", files::shown(path))),
            None => console::say("the rows were not written; add --output FILE to keep them"),
        }
        Ok(())
    }
}

/// Stdout for the rows. It tolerates a closed pipe, and escapes control characters on a terminal.
#[derive(Default)]
struct Stdout {
    /// Output for a terminal, buffered until the flush so that no character is split.
    held: Vec<u8>,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        if !out::terminal().attached {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.held);
        let terminal = out::terminal();
        if terminal.attached {
            bytes = terminal
                .data(&String::from_utf8_lossy(&bytes))
                .as_bytes()
                .to_vec();
        }
        out::print(bytes).map_err(|error| io::Error::other(error.message))?;
        Ok(())
    }
}
