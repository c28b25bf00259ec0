//! `jev rank`.

use super::console::{self, Console};
use super::out::{self, Format, FormatFlags};
use super::record_flags::InputFlags;
use super::run_flags::{PackFlag, RunFlags};
use super::{Outcome, input};
use crate::base::error::{Error, Fault, Result};
use crate::base::output::text;
use crate::data::records::Inputs;
use crate::engine::spending;
use crate::jobs::rank::command::Pile;
use crate::jobs::rank::output::RankingJson;
use crate::jobs::rank::{command as rank, output as ranking, read_texts};
use std::num::NonZeroUsize;
use std::path::PathBuf;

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

    /// The paths to rank. The default is stdin if it is piped, and otherwise the working directory.
    fn paths(&self, by_text: bool) -> Result<Vec<PathBuf>> {
        if !self.paths.is_empty() {
            return Ok(self.paths.clone());
        }
        if !by_text && !input::stdin_is_redirected() {
            return Ok(vec![".".into()]);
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
                converter: inputs.converter,
                label: &|path| path.display().to_string(),
            });
        }
        read_texts(&inputs, self.field.as_deref(), &Console)
    }
}
