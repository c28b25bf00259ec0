//! `jev noul`, `choice`, `score`, `box` and `evaluate`: a call that is written as flags, or as JSON.

use super::Outcome;
use super::ask::SharedFlags;
use super::console::Console;
use super::input::{self, StateFlags};
use crate::base::error::{Error, Result};
use crate::jobs::ask;
use crate::jobs::ask::call::Call;
use crate::question::gate::Gate;
use crate::question::system_one::{Node, QUESTION_KEYS, QuestionType, Value, questions_from};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
#[command(
    after_help = r#"A noul is a yes/no question. Its answer is the probability of yes, from 0 to 1.

Examples:
  jev noul "Does this convey urgency?" --state "Payouts have failed for 3 days."
  git diff | jev noul "Is this a breaking change?" --gate 'noul < 0.3' --unsure 'noul < 0.7'
  jev noul "Does the page show an error?" --image screenshot.png --max 0.3
  echo '{"state": "No rush.", "instructions": "Is this urgent?"}' | jev noul"#
)]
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
        let mut sides = Vec::new();
        sides.extend(self.yes.map(|text| ("true", Node::text(&text))));
        sides.extend(self.no.map(|text| ("false", Node::text(&text))));
        let criteria = (!sides.is_empty()).then(|| Node::object(sides));
        self.rest.run(QuestionType::Noul, self.question, criteria)
    }
}

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev choice "Which team?" --option billing="Charges and refunds" --option other --state "Refund me"
  jev choice "Which tone?" --option warm --option cold --state-file mail.txt --format value"#)]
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
        let options = list(self.option.iter().map(option).collect());
        self.rest.run(QuestionType::Choice, self.question, options)
    }
}

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev score "How upset is the writer?" --level Calm --level Annoyed --level Furious --state "Again?!"
  jev score "How clear is it?" --level Confusing --level Clear --min 0.7 < mail.txt"#)]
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
        let levels = list(self.level.iter().map(|level| Node::text(level)).collect());
        self.rest.run(QuestionType::Score, self.question, levels)
    }
}

fn list(items: Vec<Node>) -> Option<Node> {
    (!items.is_empty()).then(|| Value::List(items).into())
}

#[derive(clap::Args)]
#[command(
    after_help = r#"One box always comes back, even if the thing is not there: ask a noul about that first.

Examples:
  jev box "Where is the login button?" --image screenshot.png --draw marked.png
  jev box "Where is the total?" --image receipt.jpg --gate 'box.top > 0.5'"#
)]
pub struct BoxArgs {
    /// What to find; without it, the whole call is read from stdin as JSON
    question: Option<String>,
    /// Also write the image here, with the box drawn on it
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    rest: LoneFlags,
}

impl BoxArgs {
    pub fn run(self) -> Result<Outcome> {
        if self.question.is_some() && self.rest.state.image.is_empty() {
            return Err(
                Error::usage("a box needs an image to look in").hint("give one with --image")
            );
        }
        let Some(marked) = &self.draw else {
            return self.rest.run(QuestionType::Box, self.question, None);
        };
        let (call, gate) = self.rest.read(QuestionType::Box, self.question, None)?;
        let shared = &self.rest.shared;
        shared.print(ask::call_and_draw(
            &shared.asking.context()?,
            &call,
            gate,
            marked,
        )?)
    }
}

#[derive(clap::Args)]
struct LoneFlags {
    // Accepted only so that the error can name the flag that was meant.
    #[arg(hide = true)]
    stray: Vec<String>,
    #[command(flatten)]
    state: StateFlags,
    #[command(flatten)]
    shared: SharedFlags,
}

impl LoneFlags {
    fn run(
        &self,
        kind: QuestionType,
        question: Option<String>,
        criteria: Option<Node>,
    ) -> Result<Outcome> {
        let (call, gate) = self.read(kind, question, criteria)?;
        let context = self.shared.asking.context()?;
        self.shared
            .print(ask::call(&context, kind.name(), &call, gate)?)
    }

    fn read(
        &self,
        kind: QuestionType,
        question: Option<String>,
        criteria: Option<Node>,
    ) -> Result<(Call, Option<Arc<Gate>>)> {
        if let Some(word) = self.stray.first() {
            return Err(stray_word(word, kind, criteria.is_some()));
        }
        let gate_options = self.shared.gate.options();
        let Some(question) = question else {
            if criteria.is_some() || self.state.is_given() {
                return Err(Error::usage("the question is missing").hint(format!(
                    "write it after `jev {}`, or pipe in the whole call as JSON with no other flags", kind.name()
                )));
            }
            let call = read_json(None, Some(kind))?;
            let gate = gate_options.for_questions(&call.questions)?;
            return Ok((call, gate));
        };
        let mut call = from_flags(kind, &question, criteria)?;
        // Check the gate first, so that a mistake in it is reported without waiting for stdin.
        let gate = gate_options.for_questions(&call.questions)?;
        call.state = self.state.read()?;
        call.image_paths = self.state.image.clone();
        Ok((call, gate))
    }
}

/// A word after the question was most likely meant for the first flag that is still missing.
fn stray_word(word: &str, kind: QuestionType, has_criteria: bool) -> Error {
    let cure = match kind {
        QuestionType::Choice if !has_criteria => {
            "put --option before each option, and --state before the text to judge"
        }
        QuestionType::Score if !has_criteria => {
            "put --level before each level, and --state before the text to judge"
        }
        QuestionType::Box => "put --image before the picture",
        _ => {
            "put --state before the text to judge, or --state-file before a file; a question needs quotes"
        }
    };
    let word = crate::base::words::clip(word, 40);
    Error::usage(format!("`{word}` follows the question with no flag")).hint(cure)
}

fn from_flags(kind: QuestionType, question: &str, criteria: Option<Node>) -> Result<Call> {
    let needs = |flag| {
        Error::usage(format!("a {} needs {flag}", kind.name())).hint("give it at least twice")
    };
    let mut fields = vec![("instructions", Node::text(question))];
    match (criteria, kind) {
        (Some(criteria), _) => fields.push(("criteria", criteria)),
        (None, QuestionType::Choice) => return Err(needs("--option")),
        (None, QuestionType::Score) => return Err(needs("--level")),
        (None, QuestionType::Noul | QuestionType::Box) => {}
    }
    let document = Node::object(fields);
    let questions = questions_from(document.fields("the flags", &QUESTION_KEYS)?, Some(kind))?;
    Ok(Call::new(Arc::new(questions)))
}

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev evaluate call.json --gate 'urgent > 0.7'
  echo '{"state": "Help!", "questions": {"u": {"type": "noul", "instructions": "Urgent?"}}}' |
    jev evaluate"#)]
pub struct EvaluateArgs {
    /// JSON with `state`, `questions` and optionally `model` [default: stdin]
    file: Option<PathBuf>,
    /// A PNG or JPEG to judge after the state; repeat it for several
    #[arg(long, value_name = "PATH")]
    image: Vec<PathBuf>,
    #[command(flatten)]
    shared: SharedFlags,
}

impl EvaluateArgs {
    pub fn run(self) -> Result<Outcome> {
        let mut call = read_json(self.file.as_deref(), None)?;
        call.image_paths.extend(self.image);
        let gate = self.shared.gate.options().for_questions(&call.questions)?;
        let context = self.shared.asking.context()?;
        self.shared
            .print(ask::call(&context, "evaluate", &call, gate)?)
    }
}

/// A call from a file, or else from stdin.
fn read_json(path: Option<&Path>, kind: Option<QuestionType>) -> Result<Call> {
    let (missing, cure) = match kind {
        Some(kind) => (
            "the question",
            format!(
                "write it after `jev {}`, or pipe in the whole call as JSON",
                kind.name()
            ),
        ),
        None => (
            "the call",
            "name a JSON file with `state` and `questions`, or pipe one in".to_owned(),
        ),
    };
    if path.is_none() {
        input::require_piped(missing, &cure)?;
    }
    let (text, origin) = input::read(path.unwrap_or("-".as_ref()))?;
    if !text.trim_start().starts_with('{') {
        return Err(Error::input(format!(
            "{missing} is missing: {origin} does not hold a JSON object"
        ))
        .hint(cure));
    }
    Call::parse(&text, &origin, kind, &Console)
}
