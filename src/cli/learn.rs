//! `jev learn`, and the flags that it shares with `jev label`.

use super::calibrate::{claim_report, source};
use super::input::one_of;
use super::out::ReportFlags;
use super::record_flags::RecordFlags;
use super::{Outcome, console, service_flags};
use crate::base::error::Result;
use crate::base::output::blocks::{Block, page, text};
use crate::base::settings::{Flags, parse};
use crate::data::destination::Destination;
use crate::engine::Context;
use crate::jobs::measure::learn::command::Method;
use crate::jobs::measure::learn::output::summary;
use crate::jobs::measure::learn::{Evidence, JudgeUse, command as learn};
use crate::models::EncoderModel;
use crate::question::file::QuestionFile;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  jev learn router.yaml labelled.csv --label team --precision 0.95
  jev learn triage.yaml labelled.xlsx --label team=Team --label urgent=Urgent
  jev batch router.yaml tickets.csv --learned --escalate")]
pub struct Args {
    /// A .yaml, .yml or .json question file; what is learned is kept beside it
    file: PathBuf,
    /// Labelled records, in any format that `jev batch` reads; - is stdin
    data: PathBuf,
    /// The column that holds the right answer, for each question
    #[arg(long, value_name = "[ID=]COLUMN", required = true)]
    label: Vec<String>,
    /// A label cell holds tags, and a noul is yes where its id is one of them
    #[arg(long)]
    tags: bool,
    #[command(flatten)]
    method: MethodFlags,
    /// Also write the summary as one self-contained page
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    report: Option<PathBuf>,
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    records: RecordFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let file = QuestionFile::load(&self.file)?;
        let source = source(&file, &self.data, &self.records, &self.label)?;
        let report = claim_report(self.report.as_deref(), &source, self.records.bound_files())?;
        let learning = learn::run(
            &self.method.context(),
            &source,
            self.method.method()?,
            self.tags,
        )?;
        let blocks = summary::of_learning(&learning);
        self.format
            .print(&learning, |terminal| text(&blocks, terminal))?;
        let title = format!("Learned for {}", file.name);
        write_report(report, &title, &blocks)?;
        if self.format.table().is_none() {
            for (id, evidence) in &learning.questions.0 {
                note_shortfalls(id, evidence);
            }
        }
        console::say(&format!("wrote {}; use it with --learned", learning.file));
        Ok(Outcome::Success)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Learning")]
pub struct MethodFlags {
    /// The share of sure answers that must be right
    #[arg(long, value_name = "P", default_value = "0.9", value_parser = parse::precision)]
    precision: f64,
    /// The model that reads the texts: english, english-large, or multilingual [default: english-large, or english past 1 MB]
    #[arg(long, value_name = "NAME")]
    encoder: Option<String>,
    /// Whether to weigh in the embedded judge, a large download that seldom helps
    #[arg(long, value_name = "WHEN", default_value = "never")]
    #[arg(value_parser = one_of([("auto", JudgeUse::Auto), ("always", JudgeUse::Always), ("never", JudgeUse::Never)]))]
    judge: JudgeUse,
    /// Neither use nor keep stored embeddings
    #[arg(long)]
    no_cache: bool,
    /// Download nothing
    #[arg(long)]
    offline: bool,
}

impl MethodFlags {
    pub fn method(&self) -> Result<Method> {
        Ok(Method {
            precision: self.precision,
            encoder: self
                .encoder
                .as_deref()
                .map(EncoderModel::named)
                .transpose()?,
            judge: self.judge,
        })
    }

    pub fn context(&self) -> Context {
        service_flags::context(Flags {
            cache: self.no_cache.then_some(false),
            offline: self.offline,
            ..Flags::default()
        })
    }
}

pub(super) fn write_report(
    report: Option<Destination>,
    title: &str,
    blocks: &[Block],
) -> Result<()> {
    let write =
        |report: Destination| report.write(page(title, blocks).as_bytes(), &console::Console);
    report.map_or(Ok(()), write)
}

/// Prints the summary's warnings as notes, for when the summary is JSON that nobody may read.
pub(super) fn note_shortfalls(name: &str, evidence: &Evidence) {
    if let Some(Block::Warning(warning)) = summary::never_found(evidence) {
        console::note(&format!("{name}: {warning}"));
    }
    for promise in &evidence.promises {
        if let Some(shortfall) = summary::shortfall(promise, evidence.target_precision) {
            console::note(&format!("{name}: {shortfall}"));
        }
    }
}
