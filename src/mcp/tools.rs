//! Turns each tool's arguments into a command's options, and its result into the JSON that the command prints.

use super::Sandbox;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::output::text;
use crate::data::records::Globs;
use crate::engine::answer::Judged;
use crate::engine::{Cancel, Context};
use crate::jobs::ask::call::Call;
use crate::jobs::ask::file_call::FileCall;
use crate::jobs::ask::{self, Asked};
use crate::jobs::measure::learn;
use crate::jobs::rank::command::Pile;
use crate::jobs::rank::output::RankingJson;
use crate::jobs::rank::{Candidate, command as rank};
use crate::jobs::upkeep::models;
use crate::question::file::QuestionFile;
use crate::question::gating::GateOptions;
use crate::question::system_one::QuestionType;
use serde::Deserialize;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a tool does with its arguments, which are JSON as the client wrote it.
pub(super) type Tool = fn(&Sandbox, Context, &str) -> Result<String>;

pub(super) fn named(name: &str) -> Option<Tool> {
    Some(match name {
        "noul" => |sandbox, context, arguments| {
            call(sandbox, context, arguments, Some(QuestionType::Noul))
        },
        "choice" => |sandbox, context, arguments| {
            call(sandbox, context, arguments, Some(QuestionType::Choice))
        },
        "score" => |sandbox, context, arguments| {
            call(sandbox, context, arguments, Some(QuestionType::Score))
        },
        "box" => {
            |sandbox, context, arguments| call(sandbox, context, arguments, Some(QuestionType::Box))
        }
        "evaluate" => |sandbox, context, arguments| call(sandbox, context, arguments, None),
        "ask" => ask_file,
        "rank" => rank,
        "list_models" => list_models,
        _ => return None,
    })
}

/// What all calls share. Settings and keys are looked up at each call, so that logging in needs no restart.
pub struct Tools {
    context: Context,
    sandbox: Arc<Sandbox>,
    pub(super) has_notebook: bool,
}

/// Cancels a command when it is dropped.
#[derive(Default)]
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Tools {
    pub fn new(context: Context, sandbox: Sandbox, has_notebook: bool) -> Self {
        Self {
            context,
            sandbox: Arc::new(sandbox),
            has_notebook,
        }
    }

    /// Commands block, so each runs on a thread of its own and other calls do not wait for it.
    pub(super) async fn call(&self, tool: Tool, arguments: String) -> Result<String> {
        let cancel = CancelOnDrop::default();
        let context = Context {
            cancel: Cancel::WhenSet(cancel.0.clone()),
            // A fresh keychain for each call, so that one that did not reply is tried again.
            keychain: Arc::new(crate::base::settings::Keychain::new(None)),
            ..self.context.clone()
        };
        let sandbox = self.sandbox.clone();
        let work = tokio::task::spawn_blocking(move || tool(&sandbox, context, &arguments));
        work.await
            .map_err(|cause| Error::io("finish the call", cause))?
    }
}

pub(super) fn parsed<T: serde::de::DeserializeOwned>(arguments: &str) -> Result<T> {
    serde_json::from_str(arguments).map_err(|cause| {
        Error::input(format!("bad arguments: {cause}")).hint("follow the tool's input schema")
    })
}

/// A tool's `model` outranks the server's own flag.
fn with_model(mut context: Context, model: Option<String>) -> Context {
    context.flags.model = model.or(context.flags.model);
    context
}

fn printed(asked: Asked) -> String {
    match asked {
        Asked::Preview(request) => text::json(&request),
        Asked::Answered(answered) => text::json(&Judged::new(
            &answered.questions,
            &answered.judgment,
            answered.description.as_deref(),
        )),
    }
}

fn call(
    sandbox: &Sandbox,
    context: Context,
    arguments: &str,
    kind: Option<QuestionType>,
) -> Result<String> {
    let mut call = Call::parse(arguments, "arguments", kind, context.observer)?;
    for path in &mut call.image_paths {
        *path = sandbox.admit_file(path)?;
    }
    let context = with_model(context, call.model.take());
    let command = kind.map_or("evaluate", QuestionType::name);
    ask::call(&context, command, &call, None).map(printed)
}

fn ask_file(sandbox: &Sandbox, context: Context, arguments: &str) -> Result<String> {
    let call = FileCall::parse(arguments, "arguments")?;
    sandbox.admit(&call.path)?;
    let file = QuestionFile::load(&call.path)?;
    let bindings = call.bindings(|path| sandbox.admit_file(path), context.observer)?;
    let context = learn::answering(with_model(context, call.model), call.learned);
    let gate = GateOptions::default().for_file(&file)?;
    ask::file(&context, &file, &bindings, gate).map(printed)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListArguments {
    model: Option<String>,
}

fn list_models(_: &Sandbox, context: Context, arguments: &str) -> Result<String> {
    let ListArguments { model } = parsed(arguments)?;
    Ok(text::json(&models::list(&with_model(context, model))?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RankArguments {
    query: String,
    paths: Option<Vec<String>>,
    items: Option<Vec<String>>,
    top: Option<NonZeroUsize>,
    shortlist: Option<NonZeroUsize>,
    lexical: Option<bool>,
    model: Option<String>,
}

fn rank(sandbox: &Sandbox, context: Context, arguments: &str) -> Result<String> {
    let arguments: RankArguments = parsed(arguments)?;
    let label = |path: &Path| sandbox.label(path);
    let mut paths = arguments.paths.unwrap_or_default();
    let pile = match arguments.items {
        Some(_) if !paths.is_empty() => {
            return Err(Error::input("both `paths` and `items` are given").hint("keep one of them"));
        }
        Some(items) => texts(items)?,
        None => {
            if paths.is_empty() {
                paths.push(".".into());
            }
            let roots = paths.iter().map(|path| sandbox.admit(Path::new(path)));
            Pile::Files {
                converter: None,
                roots: roots.collect::<Result<_>>()?,
                label: &label,
                exclude: Globs::default(),
            }
        }
    };
    let options = rank::Options {
        query: arguments.query,
        top: arguments.top,
        shortlist: arguments.shortlist,
        lexical: arguments.lexical == Some(true),
        ..rank::Options::default()
    };
    let ranked = rank::run(&with_model(context, arguments.model), &options, pile)?;
    match ranked.failure {
        // An agent that took the lexical order for an answer would never learn that the server's budget is spent.
        Some(error) if error.kind == ErrorKind::Budget && !ranked.ranking.judged => Err(error),
        _ => Ok(text::json(&RankingJson::new(&ranked))),
    }
}

fn texts(items: Vec<String>) -> Result<Pile<'static>> {
    if items.is_empty() || items.iter().any(|item| item.trim().is_empty()) {
        return Err(Error::input("`items` is empty, or holds an empty text")
            .hint("give each item some text"));
    }
    let candidates = items
        .into_iter()
        .zip(1..)
        .map(|(text, number)| Candidate::line(None, number, text, None));
    Ok(Pile::Texts {
        candidates: candidates.collect(),
        left_out: None,
    })
}
