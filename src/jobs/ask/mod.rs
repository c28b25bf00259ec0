//! One request: `jev noul`, `choice`, `score`, `box`, `evaluate` and `ask`, and the MCP tools of those names.

pub mod call;
pub mod file_call;
pub mod table;

use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::data::destination::Destination;
use crate::data::picture::{self, Picture};
use crate::engine::{Asking, Context, Job, Judgment, Session};
use crate::jobs::ask::call::Call;
use crate::question::file::{Bindings, QuestionFile};
use crate::question::gate::Gate;
use crate::question::system_one::{Answer, Questions};
use std::path::Path;
use std::sync::Arc;

pub enum Asked {
    /// Under `--dry-run`, the request as it would leave the machine.
    Preview(Json),
    Answered(Box<Answered>),
}

pub struct Answered {
    pub questions: Arc<Questions>,
    pub description: Option<String>,
    pub gate: Option<Arc<Gate>>,
    pub judgment: Judgment,
}

/// Asks a call that was written as flags or as JSON.
pub fn call(
    context: &Context,
    command: &'static str,
    call: &Call,
    gate: Option<Arc<Gate>>,
) -> Result<Asked> {
    let mut images = Vec::new();
    for path in &call.image_paths {
        images.push(picture::load(path, context.observer)?);
    }
    let job = Job {
        model: call.model.as_deref(),
        ..Job::single(command)
    };
    ask(context, job, Asking::new(call.request(images)?, gate))
}

/// Asks a box question, and writes the image to `marked` with the box drawn on it.
pub fn call_and_draw(
    context: &Context,
    call: &Call,
    gate: Option<Arc<Gate>>,
    marked: &Path,
) -> Result<Asked> {
    let ([path], []) = (&call.image_paths[..], &call.assets[..]) else {
        return Err(Error::usage("--draw needs exactly one image").hint("give one --image"));
    };
    let format = picture::format_of(marked)?;
    let destination = Destination::claim(marked, &[Some(path)])?;
    let picture = Picture::open(path)?;
    let request = call.request(vec![Arc::new(picture.prepare(context.observer)?)])?;
    let job = Job {
        model: call.model.as_deref(),
        ..Job::single("box")
    };
    let asked = ask(context, job, Asking::new(request, gate))?;
    if let Asked::Answered(answered) = &asked
        && let [only] = &answered.judgment.reply.answers[..]
        && let Answer::Box { region, .. } = &only.answer
    {
        destination.write(&picture.marked(region, format)?, context.observer)?;
    }
    Ok(asked)
}

/// Asks a question file about the values for its slots.
pub fn file(
    context: &Context,
    file: &QuestionFile,
    bindings: &Bindings,
    gate: Option<Arc<Gate>>,
) -> Result<Asked> {
    let request = file.request(bindings)?;
    bindings.check_empty(gate.is_some(), context.observer)?;
    ask(
        context,
        Job::single("ask").with_file(file),
        Asking::new(request, gate),
    )
}

fn ask(context: &Context, job: Job, asking: Asking) -> Result<Asked> {
    let description = job.file.and_then(|file| file.description.clone());
    let needs_hosted = !asking.request.images().is_empty();
    let mut session = Session::open(
        context,
        Job {
            needs_hosted,
            ..job
        }
        .with_gate(asking.gate.as_deref()),
    )?;
    if context.dry_run {
        return session.preview(&asking.request).map(Asked::Preview);
    }
    let judgment = session.ask(&asking)?;
    Ok(Asked::Answered(Box::new(Answered {
        questions: asking.request.questions().clone(),
        description,
        gate: asking.gate,
        judgment,
    })))
}
