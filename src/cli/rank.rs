//! `jev rank`.

use super::console;
use super::out::{self, Format, FormatFlags};
use super::record_flags::EncodingFlag;
use super::run_flags::{PackFlag, RunFlags};
use super::{Outcome, input};
use crate::commands::rank::{self, Pile};
use crate::error::{Error, Fault, Result};
use crate::output::ranking::{self, RankingJson};
use crate::output::{spending, text};
use crate::rank::Candidate;
use crate::records::{InputFormat, Lines, Records};
use crate::words;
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
    /// Rank the records of stdin or of each PATH by this field
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Rank the lines of each PATH, and not the files
    #[arg(long, conflicts_with = "field")]
    lines: bool,
    /// Give the BM25 order, with no model and no key
    #[arg(long)]
    lexical: bool,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    pack: PackFlag,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let context = self.run.context()?;
        let options = rank::Options {
            query: self.query.clone(),
            top: self.top,
            shortlist: self.shortlist,
            lexical: self.lexical,
            pack: self.pack.size(),
        };
        let format = self.format.choose();
        if context.dry_run && !self.lexical {
            let estimate = rank::estimate(&context, &options, self.pile()?)?;
            let terminal = (format == Format::Table).then(out::terminal);
            return out::print(spending::estimate(&estimate, terminal.as_ref()));
        }
        let ranked = rank::run(&context, &options, self.pile()?)?;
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

    fn pile(&self) -> Result<Pile<'static>> {
        let by_text = self.field.is_some() || self.lines;
        let paths = self.paths(by_text)?;
        if !by_text && !paths.iter().any(|path| input::is_stdin(path)) {
            return Ok(Pile::Files {
                roots: paths,
                label: &|path| path.display().to_string(),
            });
        }
        let (mut candidates, mut skipped) = (Vec::new(), Vec::new());
        for path in &paths {
            self.read(
                Some(path.as_path()).filter(|path| !input::is_stdin(path)),
                &mut candidates,
                &mut skipped,
            )?;
        }
        if candidates.is_empty() {
            return Err(Error::input("the input holds nothing to rank")
                .hint("pipe in some lines, or name a folder such as ."));
        }
        let left_out = skipped.first().map(|first| {
            format!(
                "left out {}; the first is {first}",
                words::count(skipped.len(), "record")
            )
        });
        Ok(Pile::Texts {
            candidates,
            left_out,
        })
    }

    fn read(
        &self,
        path: Option<&Path>,
        candidates: &mut Vec<Candidate>,
        skipped: &mut Vec<String>,
    ) -> Result<()> {
        path.map_or_else(
            || input::require_piped("the input", "name a file, or pipe it in"),
            |_| Ok(()),
        )?;
        let source = self.encoding.open(path)?;
        let name = source.name.clone();
        let mut add = |line, content: Result<(String, _)>| match content {
            Ok((text, _)) if text.trim().is_empty() => {}
            Ok((text, input)) => candidates.push(Candidate::line(
                path.map(|path| path.display().to_string()),
                line,
                text,
                input,
            )),
            Err(error) => skipped.push(format!("{name}:{line}: {error}")),
        };
        let Some(field) = &self.field else {
            let decode = |bytes: Vec<u8>| {
                let text = String::from_utf8(bytes).unwrap_or_else(|invalid| {
                    console::note(&format!(
                        "{name} is not all UTF-8; bad bytes are read as \u{FFFD}, unless --encoding names them"
                    ));
                    String::from_utf8_lossy(invalid.as_bytes()).into_owned()
                });
                (text.trim_end_matches('\r').to_owned(), None)
            };
            return Lines::new(source)
                .try_for_each(|line| line.map(|line| add(line.number, line.bytes.map(decode))));
        };
        for record in Records::open(
            source,
            InputFormat::of(path)?,
            std::slice::from_ref(field),
            &console::Console,
        )?
        .stream
        {
            let record = record?;
            let value = record
                .problem
                .clone()
                .map_or_else(|| record.field(field), Err);
            add(
                record.line,
                value.map(|value| {
                    (
                        if value.is_null() {
                            String::new()
                        } else {
                            value.plain().into_owned()
                        },
                        Some(record.input.clone()),
                    )
                }),
            );
        }
        Ok(())
    }
}
