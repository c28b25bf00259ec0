//! `jev grep`.

use super::out::{self, Out};
use super::record_flags::InputFlags;
use super::run_flags::{PackFlag, RunFlags};
use super::{Outcome, console};
use crate::base::error::{Error, Fault, Result};
use crate::base::settings::parse;
use crate::base::words;
use crate::data::records::left_out;
use crate::engine::spending;
use crate::jobs::grep::output::{Detail, MatchStyle};
use crate::jobs::grep::{self, Around, Found, Options, Totals};
use std::ops::ControlFlow;
use std::path::PathBuf;

/// The flags that print no lines, and so no context.
const SUMMARIES: [&str; 3] = ["count", "files_with_matches", "quiet"];

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev grep -n "Is this about a failed payment?" app.log
  jev grep "Is a customer affected?" -C 2 --record-start '^\d{4}-' app.log.gz
  tail -f app.log | jev grep "Does this report lost data?" --min 0.8"#)]
pub struct Args {
    /// A yes/no question about one line
    question: String,
    /// Files to read [default: stdin]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A line matches when its probability is at least X
    #[arg(long, value_name = "X", default_value = "0.5", value_parser = parse::probability)]
    min: f64,
    /// Select the lines that were judged and do not match
    #[arg(short = 'v', long)]
    invert_match: bool,
    /// Show line numbers
    #[arg(short = 'n', long)]
    line_number: bool,
    /// Show only a count for each file
    #[arg(short, long)]
    count: bool,
    /// Show only the names of files with a match
    #[arg(short = 'l', long)]
    files_with_matches: bool,
    /// Show nothing, and stop at the first match
    #[arg(short, long)]
    quiet: bool,
    /// Stop each file after N matches
    #[arg(short, long, value_name = "N")]
    max_count: Option<u64>,
    /// Show N lines after each match
    #[arg(short = 'A', long, value_name = "N", conflicts_with_all = SUMMARIES)]
    after_context: Option<usize>,
    /// Show N lines before each match
    #[arg(short = 'B', long, value_name = "N", conflicts_with_all = SUMMARIES)]
    before_context: Option<usize>,
    /// Show N lines before and after each match
    #[arg(short = 'C', long, value_name = "N", conflicts_with_all = SUMMARIES)]
    context: Option<usize>,
    /// Judge this field of each record, and print the whole record
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    field: Option<String>,
    /// Ask once for lines that differ only in values, such as numbers, paths and ids
    #[arg(long)]
    by_pattern: bool,
    /// Show file names
    #[arg(short = 'H', long)]
    with_filename: bool,
    /// Never show file names
    #[arg(long, overrides_with = "with_filename")]
    no_filename: bool,
    /// Read folders, leaving out the files that `jev rank` leaves out
    #[arg(short, long)]
    recursive: bool,
    /// Plain lines, or a JSON object for each with its probability
    #[arg(long, value_parser = ["text", "json"], help_heading = "Output")]
    format: Option<String>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    pack: PackFlag,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let mut context = self.run.context()?;
        if self.quiet {
            context.observer = &console::NotesOnly;
        }
        let options = self.options()?;
        let style = MatchStyle {
            detail: self.detail(),
            json: self.json || self.format.as_deref() == Some("json"),
            file_names: !self.no_filename && (self.with_filename || !options.is_one_file()),
            line_numbers: self.line_number,
            terminal: out::terminal(),
        };
        if context.dry_run {
            let (estimate, totals) = grep::estimate(&context, &options)?;
            let is_table = style.terminal.attached && !style.json;
            out::print(spending::estimate(
                &estimate,
                is_table.then_some(&style.terminal),
            ))?;
            report_left_out(&totals, style.json)?;
            return Ok(failure(&totals).unwrap_or(Outcome::Success));
        }

        let mut out = Out::stdout();
        let totals = grep::run(&context, &options, |found| match found {
            Found::Pause => out.flush(),
            Found::Match(..) if self.quiet => Ok(ControlFlow::Break(())),
            found => out.write(style.render(&found)),
        })?;
        report_left_out(&totals, style.json)?;
        self.explain(&totals);
        Ok(failure(&totals).unwrap_or(Outcome::passed(totals.matches > 0)))
    }

    fn detail(&self) -> Detail {
        if self.quiet {
            Detail::Nothing
        } else if self.files_with_matches {
            Detail::FileNames
        } else if self.count {
            Detail::Counts
        } else {
            Detail::Lines
        }
    }

    fn options(&self) -> Result<Options> {
        let mut paths = self.paths.clone();
        if paths.is_empty() {
            paths.push(if self.recursive { "." } else { "-" }.into());
        }
        let mut inputs = self.input.inputs(paths)?;
        inputs.field_flag = self.field.is_some().then_some("--field");

        let before = self.before_context.or(self.context);
        let after = self.after_context.or(self.context);
        let around = before.or(after).map(|_| Around {
            before: before.unwrap_or(0),
            after: after.unwrap_or(0),
        });
        let enough = match self.detail() {
            Detail::Nothing | Detail::FileNames => Some(self.max_count.unwrap_or(1).min(1)),
            Detail::Lines | Detail::Counts => self.max_count,
        };
        Ok(Options {
            question: self.question.clone(),
            inputs,
            recursive: self.recursive,
            field: self.field.clone(),
            by_pattern: self.by_pattern,
            min: self.min,
            invert: self.invert_match,
            enough,
            around,
            pack: self.pack.size(),
        })
    }

    fn explain(&self, totals: &Totals) {
        let is_watched = console::terminal().attached && !self.quiet;
        if let (0, Some(closest), true) = (totals.matches, totals.closest, is_watched) {
            let which = if self.invert_match { "lowest" } else { "best" };
            console::note(&format!(
                "nothing matched; the {which} probability was {closest}, against --min {}",
                self.min
            ));
        }
        if totals.unjudged > 0 {
            let lines = words::count(totals.unjudged, "line");
            console::note(&format!("{lines} could not be judged"));
        }
        if totals.unsure > 0 {
            let lines = words::count(totals.unsure, "line");
            console::note(&format!(
                "the model was not sure of {lines}; --json marks those that are shown"
            ));
        }
    }
}

/// Reports the skipped files. Fails if none was read, which must not look like "no match".
fn report_left_out(totals: &Totals, as_json: bool) -> Result<()> {
    let Some(summary) = left_out::summary(&totals.left_out) else {
        return Ok(());
    };
    if totals.files == 0 && totals.matches == 0 {
        return Err(
            Error::input(format!("there are no files to read; {summary}"))
                .hint("name the files themselves"),
        );
    }
    console::note(&summary);
    if as_json {
        console::name_left_out(&totals.left_out);
    }
    Ok(())
}

/// The outcome of an incomplete or unsure search, which is neither "match" nor "no match".
fn failure(totals: &Totals) -> Option<Outcome> {
    if totals.has_unreadable {
        Some(Outcome::Failed(Fault::Local))
    } else if totals.unjudged > 0 {
        Some(Outcome::Failed(Fault::Incomplete))
    } else if totals.unsure > 0 {
        Some(Outcome::Unsure)
    } else {
        None
    }
}
