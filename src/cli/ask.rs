//! `jev ask`, and how the result of any single request is printed.

use super::example_flags::{ExampleFlags, LabelFlag};
use super::gate_flags::GateFlags;
use super::input::{self, BindFlags};
use super::out::{self, Format, FormatFlags};
use super::pre_flags::PreFlags;
use super::service_flags::{AskFlags, LearnedFlags};
use super::{Outcome, console};
use crate::base::error::{Error, Result};
use crate::base::output::text;
use crate::engine::answer::Judged;
use crate::engine::{Context, Learned};
use crate::jobs::ask::file_call::FileCall;
use crate::jobs::ask::{self, Asked, table as answer_table};
use crate::jobs::measure::learn;
use crate::question::file::QuestionFile;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev ask ticket_router.yaml --bind messages="I was charged twice." --bind account="Pro plan"
  jev ask ticket_router.yaml --bind-file messages=mail.txt --bind-json account='{"plan": "pro"}'
  git log -1 --format=%B | jev ask commit_message.yaml
  jev ask receipt.yaml --bind-image photo=scan.jpg"#)]
pub struct Args {
    /// A question file; without one, stdin holds {"questionFile", "bind"}
    file: Option<PathBuf>,
    #[command(flatten)]
    bind: BindFlags,
    #[command(flatten)]
    pre: PreFlags,
    #[command(flatten)]
    examples: ExampleFlags,
    #[command(flatten)]
    labels: LabelFlag,
    /// The column of --examples for a slot of another name
    #[arg(long, value_name = "SLOT=FIELD", value_parser = input::pair, requires = "examples")]
    column: Vec<(String, String)>,
    #[command(flatten)]
    learned: LearnedFlags,
    #[command(flatten)]
    shared: SharedFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let Some(path) = &self.file else {
            return self.run_piped_call();
        };
        let file = QuestionFile::load(path)?;
        let gate = self.shared.gate.options().for_file(&file)?;
        let bindings = self.bind.read_or_stdin(file.template.slots(), &self.pre)?;
        let context = self.context(&file)?;
        self.shared
            .print(ask::file(&context, &file, &bindings, gate)?)
    }

    fn context(&self, file: &QuestionFile) -> Result<Context> {
        let context = self.learned.apply(self.shared.asking.context()?);
        self.examples
            .apply(context, file, &self.column, &self.labels.label)
    }

    fn run_piped_call(self) -> Result<Outcome> {
        let cure = r#"name it after `jev ask`, or pipe in {"questionFile": ..., "bind": {...}} with no --bind"#;
        let missing = || Error::usage("the question file is missing").hint(cure);
        if self.bind.is_given() {
            return Err(missing());
        }
        input::require_piped("the question file", cure)?;
        let (text, origin) = input::read("-".as_ref())?;
        if !text.trim_start().starts_with('{') {
            return Err(missing());
        }
        let call = FileCall::parse(&text, &origin)?;
        let file = QuestionFile::load(&call.path)?;
        let gate = self.shared.gate.options().for_file(&file)?;
        let mut context = self.context(&file)?;
        let bindings = call.bindings(|path| Ok(path.to_owned()), context.observer)?;
        context.flags.model = context.flags.model.or(call.model);
        if context.learned == Learned::No {
            context = learn::answering(context, call.learned);
        }
        self.shared
            .print(ask::file(&context, &file, &bindings, gate)?)
    }
}

// The flags of every command that makes one request.
#[derive(clap::Args)]
pub struct SharedFlags {
    #[command(flatten)]
    pub gate: GateFlags,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    pub asking: AskFlags,
}

impl SharedFlags {
    pub fn print(&self, asked: Asked) -> Result<Outcome> {
        let answered = match asked {
            Asked::Preview(request) => return out::print(text::json(&request)),
            Asked::Answered(answered) => answered,
        };
        let judged = Judged::new(
            &answered.questions,
            &answered.judgment,
            answered.description.as_deref(),
        );
        let (format, terminal) = (self.format.choose(), out::terminal());
        // The table already shows the reason.
        if format != Format::Table
            && let Some(reason) = judged
                .decision
                .and_then(|decision| decision.reason.as_ref())
        {
            console::note(reason);
        }
        out::print(match format {
            Format::Table => answer_table::render(judged, answered.gate.as_deref(), &terminal),
            Format::Json => text::json(&judged),
            Format::Value => terminal.data(&judged.values()).into_owned(),
        })?;
        Ok(self.gate.outcome(answered.judgment.verdict()))
    }
}
