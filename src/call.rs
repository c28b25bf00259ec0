//! A whole call written as JSON, as the commands read it on stdin and the MCP tools take it.

use crate::error::{Mistake, Result};
use crate::system_one::{Node, QUESTION_KEYS, QuestionType, Request, questions_from};
use std::sync::Arc;

pub struct Call {
    pub request: Request,
    pub model: Option<String>,
}

impl Call {
    /// One question of the given `kind`, or else several under `questions`.
    pub fn parse(text: &str, origin: &str, kind: Option<QuestionType>) -> Result<Self> {
        let located = |mistake: Mistake| mistake.within(origin, text);
        let keys = [
            &["state", "model"][..],
            if kind.is_some() {
                &QUESTION_KEYS
            } else {
                &["questions"]
            },
        ]
        .concat();
        let root = Node::from_json(text, &["state"]).map_err(located)?;
        let fields = root.fields("the call", &keys).map_err(located)?;
        if kind.is_none() {
            fields.require("questions").map_err(located)?;
        }
        let questions = Arc::new(questions_from(fields, kind).map_err(located)?);
        let model = fields
            .get("model")
            .map(|node| node.name("`model`"))
            .transpose()
            .map_err(located)?
            .map(str::to_owned);
        Ok(Self {
            request: Request::new(
                fields.require("state").map_err(located)?.to_json(),
                questions,
            )?,
            model,
        })
    }
}
