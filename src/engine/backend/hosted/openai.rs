//! OpenAI's decisions API. The schemas are in `openai/types/decision*.py` in its SDK.

use super::dialect::{data_url, with_image_numbers};
use crate::base::error::{Error, Result};
use crate::base::json::{Content, Entries, Json, Token};
use crate::question::system_one::{
    Breach, Criteria, Question, Questions, Request, WireAnswer, WireReply, WireUsage,
};
use serde::Deserialize;
use serde_json::Value;

const MAX_QUESTIONS: usize = 400;
/// The limits of an `input_json` part.
const MAX_JSON_BYTES: usize = 256 << 10;
const MAX_JSON_LEVELS: usize = 32;
const MAX_JSON_VALUES: usize = 10_000;

pub(super) fn body(model: &Json, request: &Request) -> Result<Json> {
    if request.questions().len() > MAX_QUESTIONS {
        let message = format!("OpenAI takes at most {MAX_QUESTIONS} questions in a request");
        return Err(Error::usage(message).hint("split them into several files"));
    }
    let questions = Json::array(request.questions().iter().map(question));
    Ok(Json::object([
        ("model", model),
        ("input", &input(request)?),
        ("questions", &questions),
    ]))
}

fn part(kind: &str, name: &str, value: Json) -> Json {
    Json::object([("type", Json::text(kind)), (name, value)])
}

fn input(request: &Request) -> Result<Json> {
    let state = with_image_numbers(request.state(), request)?;
    if !state.is_structured() && request.images().is_empty() {
        return Ok(state);
    }
    // The service renders JSON as text anyway, so what is past the limits goes as text.
    let own = match is_taken_as_json(&state) {
        true => part("input_json", "data", state),
        false => part("input_text", "text", Json::text(&state.plain())),
    };
    let images = request
        .images()
        .iter()
        .map(|image| part("input_image", "image_url", data_url(image)));
    let content = Json::array([own].into_iter().chain(images));
    Ok(Json::array([Json::object([
        ("role", Json::text("user")),
        ("content", content),
    ])]))
}

fn is_taken_as_json(state: &Json) -> bool {
    let (mut level, mut deepest, mut values) = (0, 0, 0);
    for token in state.view().tokens() {
        match token {
            Token::Open(_) => (level, values) = (level + 1, values + 1),
            Token::Close(_) => level -= 1,
            Token::Scalar(_) => values += 1,
            Token::Key(_) => {}
        }
        deepest = deepest.max(level);
    }
    state.as_str().starts_with('{')
        && state.as_str().len() <= MAX_JSON_BYTES
        && deepest <= MAX_JSON_LEVELS
        && values <= MAX_JSON_VALUES
}

fn question(question: &Question) -> Json {
    let text = |content: &Content| Json::text(&content.plain());
    let mut instructions = question.instructions().plain().into_owned();
    let (kind, outcomes) = match question.criteria() {
        Criteria::Choice(options) => {
            let choices = options.iter().map(|option| {
                let description = option
                    .description
                    .as_ref()
                    .map(|content| ("description", text(content)));
                Json::object(
                    [("value", Json::text(&option.name))]
                        .into_iter()
                        .chain(description),
                )
            });
            ("choice", Some(("choices", Json::array(choices))))
        }
        Criteria::Score(levels) => {
            let levels = levels
                .iter()
                .map(|level| Json::object([("label", text(level))]));
            ("score", Some(("levels", Json::array(levels))))
        }
        // A predicate has no place for criteria.
        Criteria::Noul { yes, no } => {
            for (side, criterion) in [("True", yes), ("False", no)] {
                instructions.extend(
                    criterion
                        .as_ref()
                        .map(|content| format!("\n{side} if: {}", content.plain())),
                );
            }
            ("predicate", None)
        }
        // The judge refuses a box before it asks for a body.
        Criteria::Box => ("box", None),
    };
    let fields = [
        ("type", kind),
        ("name", question.id()),
        ("instructions", &instructions),
    ];
    Json::object(
        fields
            .map(|(name, value)| (name, Json::text(value)))
            .into_iter()
            .chain(outcomes),
    )
}

#[derive(Deserialize)]
struct Decision {
    model: String,
    answers: Vec<Answer>,
    usage: Option<WireUsage>,
}

#[derive(Deserialize)]
struct Answer {
    #[serde(rename = "type")]
    kind: String,
    name: Option<String>,
    probability: Option<f64>,
    choice: Option<String>,
    score: Option<f64>,
    confidence: Option<f64>,
    probabilities: Option<Vec<Outcome>>,
}

#[derive(Deserialize)]
struct Outcome {
    /// An option's name, or a level's number.
    value: Value,
    probability: f64,
}

pub(super) fn reply(body: &[u8], questions: &Questions) -> Result<WireReply, Breach> {
    let decision: Decision = Breach::parse(body)?;
    if decision.answers.len() != questions.len() {
        return Err(format!(
            "it has {} answers to {} questions",
            decision.answers.len(),
            questions.len()
        )
        .into());
    }
    let translate = |(answer, id): (Answer, &str)| {
        let entry = |outcome: Outcome| match outcome.value {
            Value::String(name) => (name, outcome.probability),
            number => (number.to_string(), outcome.probability),
        };
        let wire = WireAnswer {
            kind: if answer.kind == "predicate" {
                "noul".to_owned()
            } else {
                answer.kind
            },
            noul: answer.probability,
            choice: answer.choice,
            score: answer.score,
            confidence: answer.confidence,
            probabilities: answer
                .probabilities
                .map(|all| Entries(all.into_iter().map(entry).collect())),
            ..WireAnswer::default()
        };
        (answer.name.unwrap_or_else(|| id.to_owned()), wire)
    };
    Ok(WireReply {
        model: decision.model,
        answers: Entries(
            decision
                .answers
                .into_iter()
                .zip(questions.ids())
                .map(translate)
                .collect(),
        ),
        usage: decision.usage,
    })
}
