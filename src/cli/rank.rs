//! `jev rank`.

use super::console::{self, Console};
use super::out::{self, Format, FormatFlags};
use super::record_flags::InputFlags;
use super::run_flags::{PackFlag, RunFlags};
use super::{Outcome, input};
use crate::commands::rank::{self, Pile};
use crate::error::{Error, Fault, Result};
use crate::output::ranking::{self, RankingJson};
use crate::output::{spending, text};
use crate::rank::Candidate;
use crate::records::{Inputs, Source};
use crate::system_one::Json;
use crate::words;
use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a pipe that nobody named may stay silent. An agent's shell can hold one open for ever.
const PIPE_PATIENCE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev rank "where are failed requests retried?" src
  jev rank "read a PDF" --field description --top 3 < skills.jsonl
  jev rank "retry backoff" . --lexical --format value"#)]
pub struct Args {
    /// What to look for, in your own words
    query: String,
    /// Folders or files to rank; - is the lines of stdin [default: stdin if piped, else .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many to print [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// How many of BM25's best to judge [default: 50, or --top if that is more]
    #[arg(long, value_name = "N")]
    shortlist: Option<NonZeroUsize>,
    /// Rank the records of stdin or of each PATH by this field, path (data.text) or join (Subject,Body)
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Rank the lines of each PATH, and not the files
    #[arg(long, conflicts_with = "field")]
    lines: bool,
    /// Give the BM25 order, with no model and no key
    #[arg(long)]
    lexical: bool,
    /// Also shortlist by meaning, reading everything with the local encoder
    #[arg(long, conflicts_with = "lexical")]
    semantic: bool,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    pack: PackFlag,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let context = self.run.context()?;
        let inputs = self.inputs()?;
        let options = rank::Options {
            walks_folders: inputs.has_folder(),
            query: self.query.clone(),
            top: self.top,
            shortlist: self.shortlist,
            lexical: self.lexical,
            pack: self.pack.size(),
            semantic: self.semantic,
        };
        let format = self.format.choose();
        if context.dry_run && !self.lexical {
            let estimate = rank::estimate(&context, &options, self.pile(inputs)?)?;
            let terminal = (format == Format::Table).then(out::terminal);
            return out::print(spending::estimate(&estimate, terminal.as_ref()));
        }
        let ranked = rank::run(&context, &options, self.pile(inputs)?)?;
        out::print(match format {
            Format::Table => ranking::table(&ranked.ranking, &out::terminal()),
            Format::Json => text::json(&RankingJson::new(&ranked)),
            Format::Value => ranking::values(&ranked.ranking, &out::terminal()),
        })?;
        for note in &ranked.ranking.notes {
            console::note(note);
        }
        Ok(if ranked.ranking.incomplete {
            Outcome::Failed(Fault::Incomplete)
        } else {
            Outcome::Success
        })
    }

    /// With no PATH, a pipe is ranked, and otherwise the working directory.
    fn paths(&self, by_text: bool) -> Result<Vec<PathBuf>> {
        if !self.paths.is_empty() {
            return Ok(self.paths.clone());
        }
        if !by_text && !input::stdin_is_redirected() {
            return Ok(vec![".".into()]);
        }
        if !by_text && !input::stdin_stirs_within(PIPE_PATIENCE) {
            return Err(Error::usage(
                "no PATH is given, and stdin is a pipe that has been silent for 5 s",
            )
            .hint("name . to rank the working directory, or - to wait for the pipe"));
        }
        Ok(vec!["-".into()])
    }

    /// Whether lines or records are ranked, and not files.
    fn by_text(&self) -> bool {
        self.field.is_some() || self.lines || self.input.joins_lines()
    }

    fn inputs(&self) -> Result<Inputs> {
        let mut inputs = self.input.inputs(self.paths(self.by_text())?)?;
        inputs.field_flag = self.field.is_some().then_some("--field");
        if self.field.is_none() {
            inputs.check_plain_lines()?;
        }
        Ok(inputs)
    }

    fn pile(&self, inputs: Inputs) -> Result<Pile<'static>> {
        if !self.by_text() && !inputs.reads_stdin() {
            if inputs.encoding.is_some() || inputs.format.is_some() {
                return Err(Error::usage(
                    "--encoding and --input-format do not apply to ranking whole files",
                )
                .hint("drop them, or add --lines or --field"));
            }
            return Ok(Pile::Files {
                roots: inputs.paths,
                exclude: inputs.exclude,
                label: &|path| path.display().to_string(),
            });
        }
        let mut texts = Texts::default();
        for path in inputs.files() {
            if let Some(path) = path.filter(|path| inputs.exclude.matches(path)) {
                console::note(&format!("passed over {}: it is excluded", path.display()));
                continue;
            }
            match &self.field {
                Some(field) => texts.read_records(&inputs, path, field)?,
                None => texts.read_lines(&inputs, path)?,
            }
        }
        texts.into_pile()
    }
}

/// The lines or records that are to be ranked.
#[derive(Default)]
struct Texts {
    candidates: Vec<Candidate>,
    /// Why each of the others could not be read.
    unread: Vec<Error>,
}

impl Texts {
    fn read_lines(&mut self, inputs: &Inputs, path: Option<&Path>) -> Result<()> {
        let source = Source::open(path, inputs.encoding)?;
        let name = source.name.clone();
        for line in inputs.split.entries(source, &Console) {
            let line = line?;
            match line.lossy_text(&name, &Console) {
                Ok(text) => self.add(
                    path.map(|path| path.display().to_string()),
                    line.number,
                    text,
                    None,
                ),
                Err(error) => self
                    .unread
                    .push(error.context(format!("{name}:{}", line.number))),
            }
        }
        Ok(())
    }

    fn read_records(&mut self, inputs: &Inputs, path: Option<&Path>, field: &str) -> Result<()> {
        let one = Inputs {
            paths: Vec::from_iter(path.map(Path::to_owned)),
            ..inputs.clone()
        };
        let records = one.open(&[field.to_owned()], &Console)?;
        for record in records.stream {
            let record = record?;
            let name = if records.is_from_several {
                Some(record.origin.file.to_string())
            } else {
                path.map(|path| path.display().to_string())
            };
            match record.text(field).map(Cow::into_owned) {
                Ok(text) => self.add(name, record.origin.line, text, Some(record.input)),
                Err(error) => self.unread.push(error.context(record.origin)),
            }
        }
        Ok(())
    }

    fn add(&mut self, path: Option<String>, line: u64, text: String, input: Option<Json>) {
        if !text.trim().is_empty() {
            self.candidates
                .push(Candidate::line(path, line, text, input));
        }
    }

    fn into_pile(self) -> Result<Pile<'static>> {
        let left_out = self.unread.first().map(|first| {
            let records = words::count(self.unread.len(), "record");
            format!("left out {records}; the first is {first}")
        });
        if self.candidates.is_empty() {
            let reason = left_out.map(|note| format!("; {note}")).unwrap_or_default();
            return Err(
                Error::input(format!("the input holds nothing to rank{reason}"))
                    .hint("pipe in some lines, or name a folder such as ."),
            );
        }
        Ok(Pile::Texts {
            candidates: self.candidates,
            left_out,
        })
    }
}
