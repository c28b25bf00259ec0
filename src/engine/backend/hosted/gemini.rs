//! Google's decisions API. The schemas are in `google/genai/_gaos/types/decisions/` in its SDK.

use super::dialect::{media_type, with_image_numbers};
use crate::base::error::{Error, Result};
use crate::base::json::{Content, Entries, Json};
use crate::question::system_one::{
    Breach, Criteria, Question, Request, WireAnswer, WireReply, WireUsage,
};
use serde::Deserialize;

pub(super) fn body(model: &Json, request: &Request) -> Result<Json> {
    // A list would be read as blocks of content, so JSON goes as text.
    let mut input = Json::text(&with_image_numbers(request.state(), request)?.plain());
    if !request.images().is_empty() {
        let text = Json::object([("type", Json::text("text")), ("text", input)]);
        let images = request.images().iter().map(|image| {
            let fields = [
                ("type", "image"),
                ("mime_type", media_type(image)),
                ("data", &image.base64),
            ];
            Json::object(fields.map(|(name, value)| (name, Json::text(value))))
        });
        input = Json::array([text].into_iter().chain(images));
    }
    let questions = request
        .questions()
        .iter()
        .map(|own| Ok((own.id(), question(own)?)));
    let questions = Json::object(questions.collect::<Result<Vec<_>>>()?);
    Ok(Json::object([
        ("model", model),
        ("input", &input),
        ("questions", &questions),
    ]))
}

fn question(question: &Question) -> Result<Json> {
    let text = |content: &Content| Json::text(&content.plain());
    let criteria = match question.criteria() {
        Criteria::Noul {
            yes: None,
            no: None,
        }
        | Criteria::Box => None,
        Criteria::Noul { yes, no } => {
            let sides = [("true_description", yes), ("false_description", no)];
            Some(Json::object(sides.into_iter().filter_map(
                |(name, side)| Some((name, text(side.as_ref()?))),
            )))
        }
        Criteria::Choice(options) => {
            if options.iter().any(|option| {
                option.name.trim() != option.name || option.name.contains(char::is_control)
            }) {
                return Err(Error::usage(
                    "Gemini takes no option whose name has a line break, or a space at an end",
                )
                .hint("rename it"));
            }
            let described = options.iter().map(|option| {
                (
                    &option.name,
                    option
                        .description
                        .as_ref()
                        .map_or_else(|| Json::text(""), text),
                )
            });
            Some(Json::object(described))
        }
        Criteria::Score(levels) => Some(Json::array(levels.iter().map(text))),
    };
    let fields = [
        ("type", Json::text(question.kind().name())),
        ("instructions", text(question.instructions())),
    ];
    Ok(Json::object(
        fields
            .into_iter()
            .chain(criteria.map(|criteria| ("criteria", criteria))),
    ))
}

#[derive(Deserialize)]
struct Decision {
    answers: Option<Entries<WireAnswer>>,
    #[serde(alias = "promptFeedback")]
    prompt_feedback: Option<Feedback>,
    usage: Option<WireUsage>,
}

#[derive(Deserialize)]
struct Feedback {
    #[serde(alias = "blockReason")]
    block_reason: Option<String>,
}

/// Parses a reply. It names no model, so the requested `model` is filled in.
pub(super) fn reply(body: &[u8], model: &str) -> Result<WireReply, Breach> {
    let decision: Decision = Breach::parse(body)?;
    if let Some(reason) = decision
        .prompt_feedback
        .and_then(|feedback| feedback.block_reason)
    {
        return Err(Breach::Blocked(reason));
    }
    Ok(WireReply {
        model: model.to_owned(),
        answers: decision
            .answers
            .ok_or_else(|| "it has no `answers`".to_owned())?,
        usage: decision.usage,
    })
}
