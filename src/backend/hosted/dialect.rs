//! Request and reply bodies in each provider's spelling.

use crate::error::{Error, Result};
use crate::settings::{Dialect, Settings};
use crate::system_one::{Criteria, Json, Questions, Reply, Request, check_reply};
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

/// Writes the bodies of one provider and model.
pub struct Wording {
    dialect: Dialect,
    model: Json,
    options: Option<Json>,
}

impl Wording {
    pub fn new(settings: &Settings, model: &str) -> Self {
        let provider = settings.provider.value;
        let options = Json::parse(r#"{"gateway":{"zeroDataRetention":true}}"#)
            .ok()
            .filter(|_| settings.zero_retention.value && provider.zero_retention);
        Self {
            dialect: provider.dialect,
            model: Json::text(model),
            options,
        }
    }

    pub fn body(&self, request: &Request) -> Result<Json> {
        let one_sided = |criteria: &Criteria| matches!(criteria, Criteria::Noul { yes, no } if yes.is_some() != no.is_some());
        if self.dialect == Dialect::OpenRouter
            && request
                .questions()
                .iter()
                .any(|question| one_sided(question.criteria()))
        {
            return Err(
                Error::usage("OpenRouter takes a noul's criteria only with both sides")
                    .hint("give both --yes and --no (`true` and `false`), or neither"),
            );
        }
        let (model, input) = (
            ("model", &self.model),
            [
                ("state", &**request.state()),
                ("questions", request.questions().wire()),
            ],
        );
        Ok(match self.dialect {
            Dialect::Cloudflare => Json::object([model, ("input", &Json::object(input))]),
            _ => Json::object(
                [model].into_iter().chain(input).chain(
                    self.options
                        .as_ref()
                        .map(|options| ("providerOptions", options)),
                ),
            ),
        })
    }
}

pub(super) fn read_reply(
    dialect: Dialect,
    body: &[u8],
    questions: &Questions,
) -> Result<Reply, String> {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        success: Option<bool>,
        #[serde(borrow)]
        result: Option<&'a RawValue>,
    }
    let mut payload = body;
    for _ in 0..if dialect == Dialect::Cloudflare { 2 } else { 0 } {
        match serde_json::from_slice(payload) {
            Ok(Envelope {
                success: Some(false),
                ..
            }) => {
                return Err(format!(
                    "it reports a failure: {}",
                    super::failure::reason(body).unwrap_or_default()
                ));
            }
            Ok(Envelope {
                result: Some(inner),
                ..
            }) => payload = inner.get().as_bytes(),
            _ => break,
        }
    }
    check_reply(payload, questions).map_err(|breach| breach.to_string())
}

#[derive(Debug, Serialize)]
pub struct ModelInfo {
    pub name: String,
    pub description: Option<String>,
    pub release_date: Option<String>,
}

/// Reads TypeSafe's list, or OpenRouter's, which self-hosted servers also use.
pub(super) fn read_models(body: &str) -> Option<Vec<ModelInfo>> {
    let document: Value = serde_json::from_str(body).ok()?;
    let text = |model: &Value, key: &str| model[key].as_str().map(str::to_owned);
    let created = |model: &Value| {
        Some(
            jiff::Timestamp::from_second(model["created"].as_i64()?)
                .ok()?
                .to_string(),
        )
    };
    let models = document["models"]
        .as_array()
        .or(document["data"].as_array())?
        .iter()
        .map(|model| {
            let name = text(model, "id").or(text(model, "name"))?;
            Some(ModelInfo {
                name,
                description: text(model, "description"),
                release_date: text(model, "release_date").or_else(|| created(model)),
            })
        });
    models.collect()
}
