//! Request and reply bodies in each provider's format.

use super::{gemini, openai};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::settings::{Dialect, Settings, is_jev};
use crate::engine::backend::interface::ModelInfo;
use crate::question::system_one::{
    Answer, Breach, Criteria, Image, ImageFormat, Questions, Reply, Request,
};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

/// Writes the request bodies of one provider and model.
pub(super) struct BodyWriter {
    dialect: Dialect,
    model: Json,
    /// The field that asks for zero data retention, when that is wanted.
    retention: Option<(&'static str, Json)>,
}

impl BodyWriter {
    pub fn new(settings: &Settings) -> Self {
        let dialect = settings.provider.value.dialect;
        let switched_on = |name| Json::object([(name, Json::boolean(true))]);
        let retention = match dialect {
            _ if !settings.zero_retention.value => None,
            Dialect::OpenRouter => Some(("provider", switched_on("zdr"))),
            _ => Some((
                "providerOptions",
                Json::object([("gateway", switched_on("zeroDataRetention"))]),
            )),
        };
        Self {
            dialect,
            model: Json::text(&settings.model.value),
            retention,
        }
    }

    pub fn write(&self, request: &Request) -> Result<Json> {
        match self.dialect {
            Dialect::OpenAi => return openai::body(&self.model, request),
            Dialect::Gemini => return gemini::body(&self.model, request),
            _ => {}
        }
        let is_openrouter = self.dialect == Dialect::OpenRouter;
        if is_openrouter {
            require_both_sides(request.questions())?;
        }
        let (state_with_images, assets);
        let mut input = vec![
            ("state", &**request.state()),
            ("questions", request.questions().wire()),
        ];
        match request.images() {
            [] => {}
            _ if is_openrouter => {
                state_with_images = images_as_items(request)?;
                input[0].1 = &state_with_images;
            }
            images if self.dialect == Dialect::SelfHosted => {
                state_with_images = with_image_numbers(request.state(), request)?;
                input[0].1 = &state_with_images;
                assets = Json::array(images.iter().map(|image| data_url(image)));
                input.push(("images", &assets));
            }
            _ if self.dialect == Dialect::Cloudflare && !is_jev(&self.model.plain()) => {
                let error = Error::usage("on Cloudflare, jev sends images only to Jev");
                return Err(error
                    .hint("leave --model out, or reach this model through --provider openrouter"));
            }
            images => {
                assets = Json::object(images.iter().map(|image| (&image.reference, asset(image))));
                input.push(("assets", &assets));
            }
        }
        if self.dialect == Dialect::Cloudflare {
            return Ok(Json::object([
                ("model", &self.model),
                ("input", &Json::object(input)),
            ]));
        }
        input.insert(0, ("model", &self.model));
        input.extend(self.retention.as_ref().map(|(name, value)| (*name, value)));
        Ok(Json::object(input))
    }
}

fn require_both_sides(questions: &Questions) -> Result<()> {
    for question in questions.iter() {
        if let Criteria::Noul { yes, no } = question.criteria()
            && yes.is_some() != no.is_some()
        {
            return Err(
                Error::usage("OpenRouter takes a noul's criteria only with both sides")
                    .hint("give both --yes and --no (`true` and `false`), or neither"),
            );
        }
    }
    Ok(())
}

fn asset(image: &Image) -> Json {
    let format = match image.format {
        ImageFormat::Png => "png",
        ImageFormat::Jpeg => "jpg",
    };
    Json::object([
        ("type", Json::text("image")),
        ("format", Json::text(format)),
        ("data_base64", Json::text(&image.base64)),
    ])
}

/// OpenRouter takes images only as items of a list state. A nested image is replaced by its number and appended.
fn images_as_items(request: &Request) -> Result<Json> {
    let state = request.state();
    let parts = state.items().unwrap_or_else(|| vec![Json::clone(state)]);
    let is_an_image = |part: &Json| {
        request
            .images()
            .iter()
            .any(|image| part.plain() == image.reference)
    };
    let mut items = Vec::new();
    for part in parts.iter().filter(|part| !is_an_image(part)) {
        items.push(with_image_numbers(part, request)?);
    }
    for image in request.images() {
        items.push(Json::object([
            ("type", Json::text("image_url")),
            ("image_url", Json::object([("url", data_url(image))])),
        ]));
    }
    Ok(Json::array(items))
}

pub(super) fn with_image_numbers(state: &Json, request: &Request) -> Result<Json> {
    if request.images().is_empty() {
        return Ok(state.clone());
    }
    let mut text = state.as_str().to_owned();
    for (image, number) in request.images().iter().zip(1..) {
        text = text.replace(&image.reference, &format!("(image {number})"));
    }
    Ok(Json::parse(&text)?)
}

pub(super) fn media_type(image: &Image) -> &'static str {
    match image.format {
        ImageFormat::Png => "image/png",
        ImageFormat::Jpeg => "image/jpeg",
    }
}

pub(super) fn data_url(image: &Image) -> Json {
    Json::text(&format!(
        "data:{};base64,{}",
        media_type(image),
        image.base64
    ))
}

/// llama.cpp takes each of `images` as a data URL, and Ollama refuses that and takes bare base64.
pub(super) fn with_bare_images(body: &Json, request: &Request) -> Json {
    let mut fields = body.fields().unwrap_or_default();
    fields.retain(|(name, _)| name != "images");
    let images = request
        .images()
        .iter()
        .map(|image| Json::text(&image.base64));
    fields.push(("images".into(), Json::array(images)));
    Json::object(fields)
}

pub(super) fn read_reply(
    dialect: Dialect,
    model: &str,
    body: &[u8],
    questions: &Questions,
) -> Result<Reply, Breach> {
    let wire = match dialect {
        Dialect::OpenAi => openai::reply(body, questions)?,
        Dialect::Gemini => gemini::reply(body, model)?,
        Dialect::Cloudflare => Breach::parse(unwrap_envelopes(body)?)?,
        _ => Breach::parse(body)?,
    };
    let reply = wire.check(questions, dialect == Dialect::OpenRouter)?;
    if dialect != Dialect::OpenRouter {
        require_confidence(&reply, questions)?;
    }
    Ok(reply)
}

/// Only OpenRouter documents the `confidence` of a choice or a score as optional.
fn require_confidence(reply: &Reply, questions: &Questions) -> Result<(), Breach> {
    for (answer, question) in reply.answers.iter().zip(questions.iter()) {
        if matches!(
            answer.answer,
            Answer::Choice {
                confidence: None,
                ..
            } | Answer::Score {
                confidence: None,
                ..
            }
        ) {
            return Err(Breach::Malformed(format!(
                "answer `{}` has no `confidence`",
                question.id()
            )));
        }
    }
    Ok(())
}

/// Cloudflare puts the reply at `result` or at `result.result`.
fn unwrap_envelopes(body: &[u8]) -> Result<&[u8], Breach> {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        success: Option<bool>,
        #[serde(borrow)]
        result: Option<&'a RawValue>,
    }
    let mut payload = body;
    for _ in 0..2 {
        let Ok(Envelope { success, result }) = serde_json::from_slice(payload) else {
            break;
        };
        if success == Some(false) {
            let reason = super::failure::reason(body).unwrap_or_default();
            return Err(Breach::Malformed(format!("it reports a failure: {reason}")));
        }
        let Some(inner) = result else { break };
        payload = inner.get().as_bytes();
    }
    Ok(payload)
}

/// Reads TypeSafe's list, or OpenRouter's, which self-hosted servers also use.
pub(super) fn read_models(body: &[u8]) -> Option<Vec<ModelInfo>> {
    let document: Value = serde_json::from_slice(body).ok()?;
    let listed = document["models"]
        .as_array()
        .or(document["data"].as_array())?;
    listed.iter().map(read_model).collect()
}

fn read_model(model: &Value) -> Option<ModelInfo> {
    let text = |key: &str| model[key].as_str().map(str::to_owned);
    let created = model["created"]
        .as_i64()
        .and_then(|second| jiff::Timestamp::from_second(second).ok());
    Some(ModelInfo {
        name: text("id")
            .or(text("name"))?
            .trim_start_matches("models/")
            .to_owned(),
        description: text("description"),
        release_date: text("release_date").or(created.map(|time| time.to_string())),
        ..ModelInfo::default()
    })
}
