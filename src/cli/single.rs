//! `jev noul`, `choice`, `score` and `evaluate`.

use super::Outcome;
use super::ask::{Asking, SharedFlags};
use super::input::{self, StateFlags};
use crate::call::Call;
use crate::error::{Error, Result};
use crate::system_one::{Node, QUESTION_KEYS, QuestionType, Request, Value, questions_from};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct NoulArgs {
    /// A yes/no question; without one, the whole call is read from stdin as JSON
    question: Option<String>,
    /// What a yes looks like
    #[arg(long, value_name = "TEXT")]
    yes: Option<String>,
    /// What a no looks like
    #[arg(long, value_name = "TEXT")]
    no: Option<String>,
    #[command(flatten)]
    rest: LoneFlags,
}

impl NoulArgs {
    pub fn run(self) -> Result<Outcome> {
        let sides: Vec<_> = [("true", &self.yes), ("false", &self.no)]
            .into_iter()
            .filter_map(|(key, text)| Some((key, Node::text(text.as_ref()?))))
            .collect();
        self.rest.run(
            QuestionType::Noul,
            self.question,
            (!sides.is_empty()).then(|| Node::object(sides)),
        )
    }
}

#[derive(clap::Args)]
pub struct ChoiceArgs {
    /// What to choose; without it, the whole call is read from stdin as JSON
    question: Option<String>,
    /// An option; give 2 to 255
    #[arg(long, value_name = "NAME[=DESCRIPTION]")]
    option: Vec<String>,
    #[command(flatten)]
    rest: LoneFlags,
}

impl ChoiceArgs {
    pub fn run(self) -> Result<Outcome> {
        let option = |text: &String| match text.split_once('=') {
            Some((name, description)) => Node::object([
                ("option", Node::text(name)),
                ("description", Node::text(description)),
            ]),
            None => Node::text(text),
        };
        self.rest.run(
            QuestionType::Choice,
            self.question,
            list(self.option.iter().map(option).collect()),
        )
    }
}

#[derive(clap::Args)]
pub struct ScoreArgs {
    /// What to rate; without it, the whole call is read from stdin as JSON
    question: Option<String>,
    /// A level, lowest first; give 2 to 10
    #[arg(long, value_name = "TEXT")]
    level: Vec<String>,
    #[command(flatten)]
    rest: LoneFlags,
}

impl ScoreArgs {
    pub fn run(self) -> Result<Outcome> {
        self.rest.run(
            QuestionType::Score,
            self.question,
            list(self.level.iter().map(|level| Node::text(level)).collect()),
        )
    }
}

fn list(items: Vec<Node>) -> Option<Node> {
    (!items.is_empty()).then(|| Value::List(items).into())
}

#[derive(clap::Args)]
struct LoneFlags {
    #[command(flatten)]
    state: StateFlags,
    #[command(flatten)]
    shared: SharedFlags,
}

impl LoneFlags {
    fn run(
        self,
        kind: QuestionType,
        question: Option<String>,
        criteria: Option<Node>,
    ) -> Result<Outcome> {
        let command = kind.name();
        let Some(question) = question else {
            if criteria.is_some() || self.state.is_given() {
                return Err(Error::usage("the question is missing").hint(format!(
                    "write it after `jev {command}`, or pipe in the whole call as JSON with no other flags"
                )));
            }
            return from_json(None, Some(kind), &self.shared);
        };
        if let (None, QuestionType::Choice | QuestionType::Score) = (&criteria, kind) {
            let flag = if kind == QuestionType::Choice {
                "--option"
            } else {
                "--level"
            };
            return Err(
                Error::usage(format!("a {command} needs {flag}")).hint("give it at least twice")
            );
        }
        let document = Node::object(
            [("instructions", Node::text(&question))]
                .into_iter()
                .chain(criteria.map(|node| ("criteria", node))),
        );
        let questions = Arc::new(questions_from(
            document.fields("the flags", &QUESTION_KEYS)?,
            Some(kind),
        )?);
        let gate = self.shared.gate.gate(&questions, None)?;
        self.shared.ask(Asking {
            command,
            request: Request::new(self.state.read()?, questions)?,
            gate,
            model: None,
            description: None,
        })
    }
}

#[derive(clap::Args)]
pub struct EvaluateArgs {
    /// JSON with `state`, `questions` and optionally `model` [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    shared: SharedFlags,
}

impl EvaluateArgs {
    pub fn run(self) -> Result<Outcome> {
        from_json(self.file.as_deref(), None, &self.shared)
    }
}

fn from_json(
    path: Option<&Path>,
    kind: Option<QuestionType>,
    shared: &SharedFlags,
) -> Result<Outcome> {
    let command = kind.map_or("evaluate", QuestionType::name);
    let (missing, cure) = match kind {
        Some(_) => (
            "the question",
            format!("write it after `jev {command}`, or pipe in the whole call as JSON"),
        ),
        None => (
            "the call",
            "name a JSON file with `state` and `questions`, or pipe one in".to_owned(),
        ),
    };
    path.map_or_else(|| input::require_piped(missing, &cure), |_| Ok(()))?;
    let (text, origin) = input::read(path.unwrap_or("-".as_ref()))?;
    if !text.trim_start().starts_with('{') {
        return Err(Error::input(format!(
            "{missing} is missing: {origin} does not hold a JSON object"
        ))
        .hint(cure));
    }
    let Call { request, model } = Call::parse(&text, &origin, kind)?;
    let gate = shared.gate.gate(request.questions(), None)?;
    shared.ask(Asking {
        command,
        request,
        gate,
        model: model.as_deref(),
        description: None,
    })
}
