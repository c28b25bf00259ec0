//! `jev ask`, and the path that every single request takes from here to its output.

use super::console::{self, Progress};
use super::gate_flags::GateFlags;
use super::input::BindFlags;
use super::out::{self, Format, FormatFlags};
use super::service_flags::{AskFlags, Service};
use super::{Outcome, runner};
use crate::error::Result;
use crate::gate::{Gate, Verdict};
use crate::judge::{self, Tally};
use crate::log::Pending;
use crate::output::answer::Judged;
use crate::output::{answer_table, text};
use crate::question_file::QuestionFile;
use crate::system_one::Request;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A .yaml, .yml or .json question file
    file: PathBuf,
    #[command(flatten)]
    bind: BindFlags,
    #[command(flatten)]
    shared: SharedFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let file = QuestionFile::load(&self.file)?;
        let gate = self
            .shared
            .gate
            .gate(&file.questions, Some((&self.file, &file)))?;
        let bindings = self.bind.read_or_stdin(file.template.slots())?;
        let request = file.request_for_gate(&bindings, gate.is_some())?;
        bindings
            .empty_texts()
            .for_each(|name| console::note(&format!("`{name}` is bound to empty text")));
        self.shared.ask(Asking {
            command: "ask",
            request,
            gate,
            model: file.model.as_deref(),
            description: file.description.as_deref(),
        })
    }
}

#[derive(clap::Args)]
pub struct SharedFlags {
    #[command(flatten)]
    pub gate: GateFlags,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    asking: AskFlags,
}

pub struct Asking<'a> {
    pub command: &'a str,
    pub request: Request,
    pub gate: Option<Gate>,
    /// The model that the question file or the JSON call names.
    pub model: Option<&'a str>,
    pub description: Option<&'a str>,
}

impl SharedFlags {
    pub fn ask(
        &self,
        Asking {
            command,
            request,
            gate,
            model,
            description,
        }: Asking,
    ) -> Result<Outcome> {
        let service = self.asking.resolve(model)?;
        let Service { settings, .. } = &service;
        if self.asking.dry_run {
            return out::print(text::json(&judge::dry_run(settings, &request)?));
        }
        let pending = Pending::start(
            settings,
            "cli",
            command,
            Some(request.questions().fingerprint()),
        );
        let answered = service.judge().and_then(|judge| {
            let _spinner = Progress::spinner();
            runner::single_thread()?.block_on(judge.ask(&request))
        });
        let decision = answered
            .as_ref()
            .ok()
            .zip(gate.as_ref())
            .map(|(reply, gate)| gate.decide(reply));
        let verdict = decision.as_ref().map(|decision| decision.verdict);
        pending.finish(
            &Tally::of(answered.as_ref().ok()),
            verdict.map(Verdict::name),
            answered.as_ref().err(),
        );

        let reply = answered?;
        let judged = Judged {
            questions: request.questions(),
            reply: &reply,
            provider: settings.provider.value.name,
            description,
            decision: decision.as_ref(),
        };
        let (format, terminal) = (self.format.choose(), out::terminal());
        if let Some(reason) = decision
            .as_ref()
            .and_then(|decision| decision.reason.as_ref())
            .filter(|_| format != Format::Table)
        {
            console::note(reason);
        }
        out::print(match format {
            Format::Table => answer_table::render(judged, gate.as_ref(), &terminal),
            Format::Json => text::json(&judged),
            Format::Value => terminal.data(&judged.values()).into_owned(),
        })?;
        Ok(self.gate.outcome(verdict))
    }
}
