//! Before a task is closed, judges whether the evidence shows that it is done.

use super::{Check, LIKELY};
use crate::base::error::{Error, Result};
use crate::base::json::{Content, Json};
use crate::jobs::guard::sending::slot;
use crate::jobs::guard::{Consulted, GuardMode, GuardSettings, Model};
use crate::question::system_one::{Questions, Request};
use std::sync::Arc;

const TEXT_TOKENS: u64 = 2000;

/// The probability that the task is done, if too low to close it. `None` without consent.
pub fn shortfall(
    settings: &GuardSettings,
    model: &mut dyn Model,
    task: &str,
    evidence: Option<&str>,
) -> Result<Option<f64>> {
    if !model.may_ask(Check::Task) || settings.mode_of(Check::Task) != GuardMode::Steer {
        return Ok(None);
    }
    let evidence = evidence.ok_or_else(|| {
        Error::usage("it needs evidence")
            .hint("say what you did and what showed that it works, with --evidence")
    })?;
    let mut request = || {
        let state = Json::object([
            ("task", slot(task, TEXT_TOKENS)),
            ("evidence", slot(evidence, TEXT_TOKENS)),
        ]);
        Request::new(
            state,
            Arc::new(Questions::noul(Content::text(
                "Does `evidence` show that `task` is done?",
            ))),
        )
    };
    match model.consult(Check::Task, &mut request) {
        Consulted::Answered(reply) => {
            let probability = reply.answers.first().map_or(0.0, |answer| answer.number());
            Ok((probability < LIKELY || reply.is_unsure()).then_some(probability))
        }
        Consulted::Failed(error) => Err(error),
        _ => Err(Error::usage("the model was not asked")),
    }
}
