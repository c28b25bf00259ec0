//! The reply checker: strict on structure, tolerant of rounding.

use super::answer::{is_probability, likeliest};
use super::{
    Answer, Assessment, Criteria, Doubt, Question, QuestionType, Questions, Region, Reply, Usage,
};
use crate::base::json::Entries;
use crate::base::words;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

/// How a reply breaks the service's contract.
#[derive(Debug)]
pub enum Breach {
    /// The model would not answer the question with this id.
    Declined(String),
    /// A filter kept the whole input from the model, for this reason.
    Blocked(String),
    Malformed(String),
}

impl Breach {
    /// A reply's JSON, or why it does not have the shape of `T`.
    pub fn parse<T: serde::de::DeserializeOwned>(body: &[u8]) -> Result<T, Self> {
        serde_json::from_slice(body).map_err(|error| crate::base::json::reason(&error).into())
    }
}

impl From<String> for Breach {
    fn from(problem: String) -> Self {
        Self::Malformed(problem)
    }
}

impl std::fmt::Display for Breach {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Declined(id) => write!(
                f,
                "answer `{id}` is a refusal: the model declined to answer"
            ),
            Self::Blocked(reason) => write!(f, "the input was blocked: {reason}"),
            Self::Malformed(problem) => f.write_str(problem),
        }
    }
}

/// The least total probability that the model must give the options.
pub const LEAST_LABEL_MASS: f64 = 0.5;
pub const LOW_LABEL_MASS: &str = "the model gave the options little of its probability";
const FLOAT_NOISE: f64 = 1e-9;

/// A reply in System One's shape, not yet checked. Other dialects are translated into it.
#[derive(Deserialize)]
pub struct WireReply {
    pub model: String,
    pub answers: Entries<WireAnswer>,
    pub usage: Option<WireUsage>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WireUsage {
    #[serde(alias = "total_input_tokens")]
    input_tokens: Value,
    #[serde(alias = "total_output_tokens")]
    output_tokens: Value,
    cost: Value,
}

#[derive(Default, Deserialize)]
pub struct WireAnswer {
    #[serde(rename = "type")]
    pub kind: String,
    pub noul: Option<f64>,
    pub choice: Option<String>,
    pub score: Option<f64>,
    pub probabilities: Option<Entries<f64>>,
    pub confidence: Option<f64>,
    /// How much of its probability the model gave the options at all, as vLLM and SGLang report it.
    pub label_mass: Option<f64>,
    pub x_label_mass: Option<f64>,
    #[serde(rename = "box")]
    pub region: Option<Region>,
}

impl WireReply {
    /// Checks the reply. With `may_lack_figures`, a choice's missing `probabilities` become NaN, which passes no gate.
    pub fn check(self, questions: &Questions, may_lack_figures: bool) -> Result<Reply, Breach> {
        let is_identifier = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:/~@+".contains(&byte);
        if !(1..=128).contains(&self.model.len()) || !self.model.bytes().all(is_identifier) {
            return Err(Breach::Malformed(
                "`model` is not a short identifier".into(),
            ));
        }
        let given = in_order(self.answers, questions.ids(), "answer")?;
        let mut answers = Vec::with_capacity(given.len());
        for (answer, question) in given.into_iter().zip(questions.iter()) {
            let id = question.id();
            if answer.kind == "refusal" {
                return Err(Breach::Declined(id.to_owned()));
            }
            let is_off_topic = answer
                .label_mass
                .or(answer.x_label_mass)
                .is_some_and(|mass| mass < LEAST_LABEL_MASS);
            let doubt = is_off_topic.then(|| Doubt::Unsteady(LOW_LABEL_MASS.to_owned()));
            let checked = check_answer(answer, question, may_lack_figures);
            let answer = checked.map_err(|problem| format!("answer `{id}` {problem}"))?;
            answers.push(Assessment::new(answer, doubt));
        }
        // An odd token count is no reason to refuse sound answers that have been paid for.
        let WireUsage {
            input_tokens,
            output_tokens,
            cost,
        } = self.usage.unwrap_or_default();
        let amount = |value: Value| value.as_f64().filter(|amount| *amount >= 0.0);
        let tokens = |value| amount(value).map(|count| count as u64);
        let usage = Usage {
            input_tokens: tokens(input_tokens),
            output_tokens: tokens(output_tokens),
            cost: amount(cost),
        };
        Ok(Reply::new(answers, self.model, usage))
    }
}

/// The values for exactly the `wanted` keys, in their order.
fn in_order<'a, V>(
    Entries(entries): Entries<V>,
    wanted: impl Iterator<Item = &'a str> + Clone,
    what: &str,
) -> Result<Vec<V>, String> {
    if entries
        .iter()
        .map(|(key, _)| key.as_str())
        .eq(wanted.clone().map(|key| key as &str))
    {
        return Ok(entries.into_iter().map(|(_, value)| value).collect());
    }
    let count = entries.len();
    let mut by_key: HashMap<_, _> = entries.into_iter().collect();
    if by_key.len() < count {
        return Err(format!("one {what} is given twice"));
    }
    let values = wanted
        .map(|key| {
            by_key
                .remove(key)
                .ok_or_else(|| format!("the {what} for `{key}` is missing"))
        })
        .collect::<Result<_, _>>()?;
    if by_key.is_empty() {
        Ok(values)
    } else {
        Err(format!(
            "it has an extra {what}: {}",
            words::list(by_key.keys())
        ))
    }
}

fn check_answer(
    wire: WireAnswer,
    question: &Question,
    may_lack_figures: bool,
) -> Result<Answer, String> {
    let asked = question.kind().name();
    if wire.kind != asked {
        return Err(format!("is a `{}`, but a {asked} was asked", wire.kind));
    }
    if let Criteria::Noul { .. } = question.criteria() {
        return probability(wire.noul, "`noul`").map(Answer::Noul);
    }
    let confidence = match wire.confidence {
        Some(_) => Some(probability(wire.confidence, "`confidence`")?),
        None => None,
    };
    if let Criteria::Box = question.criteria() {
        let region = wire.region.ok_or("has no `box`")?;
        if !region.is_valid() {
            return Err("has a box that is inside out, or outside the image".into());
        }
        return Ok(Answer::Box {
            region,
            confidence,
            pixels: None,
        });
    }
    let keys = question.keys();
    let probabilities = match wire.probabilities {
        None if may_lack_figures && question.kind() == QuestionType::Choice => {
            vec![f64::NAN; keys.len()]
        }
        given => distribution(given, &keys)?,
    };
    if let Criteria::Choice(_) = question.criteria() {
        let name = wire.choice.ok_or("has no `choice`")?;
        let chosen = keys
            .iter()
            .position(|key| *key == name)
            .ok_or_else(|| format!("chose `{name}`, which was not offered"))?;
        if likeliest(&probabilities).1 - probabilities[chosen] > 0.01 + FLOAT_NOISE {
            return Err(format!("chose `{name}`, which is not the likeliest option"));
        }
        return Ok(Answer::Choice {
            chosen,
            probabilities,
            confidence,
        });
    }
    let (score, levels) = (wire.score.ok_or("has no `score`")?, keys.len() as f64);
    if !(-FLOAT_NOISE..=levels - 1.0 + FLOAT_NOISE).contains(&score) {
        return Err(format!("has a score of {score}, outside its levels"));
    }
    let mean: f64 = probabilities
        .iter()
        .enumerate()
        .map(|(level, probability)| level as f64 * probability)
        .sum();
    if (score - mean).abs() > 0.02 + 0.005 * (1.0 + levels * (levels - 1.0) / 2.0) + FLOAT_NOISE {
        return Err(format!(
            "has a score of {score}, but its probabilities give {mean:.2}"
        ));
    }
    Ok(Answer::Score {
        score: score.clamp(0.0, levels - 1.0),
        probabilities,
        confidence,
    })
}

fn distribution(wire: Option<Entries<f64>>, keys: &[String]) -> Result<Vec<f64>, String> {
    let values = in_order(
        wire.ok_or("has no `probabilities`")?,
        keys.iter().map(String::as_str),
        "probability",
    )
    .map_err(|problem| format!("does not match its options: {problem}"))?;
    let values: Vec<f64> = values
        .into_iter()
        .map(|value| probability(Some(value), "probability"))
        .collect::<Result<_, _>>()?;
    let sum: f64 = values.iter().sum();
    if sum <= 0.0 || (sum - 1.0).abs() > (0.005 * keys.len() as f64).max(0.05) + FLOAT_NOISE {
        return Err(format!("has probabilities that sum to {sum:.2}"));
    }
    Ok(values)
}

fn probability(value: Option<f64>, what: &str) -> Result<f64, String> {
    match value {
        Some(value) if is_probability(value) => Ok(value),
        Some(value) => Err(format!("has a {what} of {value}, outside 0 to 1")),
        None => Err(format!("has no {what}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::question::testing;
    use proptest::prelude::*;

    const QUESTIONS: &str = r#"{"questions": {"n": {"type": "noul", "instructions": "N?"}, "c": {"type": "choice", "instructions": "C?", "options": ["a", "b"]},
        "s": {"type": "score", "instructions": "S?", "levels": ["lo", "hi"]}}}"#;
    const REPLY: &str = r#"{"model":"m","answers":{"n":{"type":"noul","noul":0.5},"c":{"type":"choice","choice":"a","probabilities":{"a":0.7,"b":0.3},"confidence":0.4},
        "s":{"type":"score","score":0.2,"probabilities":{"0":0.8,"1":0.2},"confidence":0.6}},"usage":{"input_tokens":1}}"#;

    proptest! {
        #![proptest_config(testing::seeded())]

        #[test]
        fn a_damaged_reply_is_refused_or_still_fits(at in 0..REPLY.len(), length in 0..4usize, insert in prop_oneof![any::<Vec<u8>>(), "[-0-9e.a\"]{0,3}".prop_map(String::into_bytes)]) {
            let (questions, mut body) = (testing::questions(QUESTIONS), REPLY.as_bytes().to_vec());
            body.splice(at..(at + length).min(REPLY.len()), insert);
            match Breach::parse::<WireReply>(&body).and_then(|wire| wire.check(&questions, false)) {
                Ok(reply) => prop_assert!(reply.answers.len() == 3 && reply.answers.iter().zip(questions.iter()).all(|(answer, question)| answer.fits(question))),
                Err(problem) => prop_assert!(body != REPLY.as_bytes(), "{problem}"),
            }
        }
    }
}
