//! One reply as JSON, and as bare values.

use super::Judgment;
use crate::base::json::Entries;
use crate::question::gate::Decision;
use crate::question::system_one::{Answer, Assessment, Criteria, Question, Questions, Reply};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// A reply, with the details that are printed with it.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub questions: &'a Questions,
    pub reply: &'a Reply,
    pub provider: &'a str,
    pub description: Option<&'a str>,
    pub decision: Option<&'a Decision>,
    pub shortened: &'a [String],
}

/// An answer with its question.
struct Answered<'a> {
    question: &'a Question,
    answer: &'a Assessment,
}

impl Answered<'_> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let Self { question, answer } = self;
        let kind = question.kind().name();
        map.serialize_entry("type", kind)?;
        match &answer.answer {
            Answer::Choice { .. } => map.serialize_entry(kind, &answer.value(question))?,
            Answer::Box { region, pixels, .. } => {
                map.serialize_entry(kind, region)?;
                map.serialize_entry("pixels", pixels)?;
            }
            _ => map.serialize_entry(kind, &answer.number())?,
        }
        if answer.probabilities().iter().any(|p| p.is_finite()) {
            let by_key = question.keys().into_iter().zip(answer.probabilities());
            map.serialize_entry("probabilities", &Entries(by_key.collect()))?;
        }
        if !matches!(answer.answer, Answer::Noul(_)) {
            map.serialize_entry("confidence", &answer.confidence())?;
        }
        if let Criteria::Score(levels) = question.criteria() {
            let legend = question.keys().into_iter().zip(levels);
            map.serialize_entry("legend", &Entries(legend.collect()))?;
        }
        if let Some(sure) = answer.sure() {
            map.serialize_entry("sure", &sure)?;
        }
        Ok(())
    }
}

impl Serialize for Answered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write(&mut map)?;
        map.end()
    }
}

impl<'a> Judged<'a> {
    pub fn new(
        questions: &'a Questions,
        judgment: &'a Judgment,
        description: Option<&'a str>,
    ) -> Self {
        Self {
            questions,
            reply: &judgment.reply,
            provider: judgment.provider,
            description,
            decision: judgment.decision.as_ref(),
            shortened: &judgment.shortened,
        }
    }

    pub fn answers(self) -> impl Iterator<Item = (&'a Question, &'a Assessment)> {
        self.questions.iter().zip(&self.reply.answers)
    }

    /// One line for each question.
    pub fn values(self) -> String {
        self.answers()
            .map(|(question, answer)| answer.value(question) + "\n")
            .collect()
    }

    /// All the answers in one line, such as `team = billing (0.9), urgent = 0.95`.
    pub fn brief(self) -> String {
        let brief = |(question, answer): (&Question, &Assessment)| match answer.answer {
            Answer::Choice { .. } => format!(
                "{} = {} ({})",
                question.id(),
                answer.value(question),
                answer.number()
            ),
            _ => format!("{} = {}", question.id(), answer.value(question)),
        };
        self.answers().map(brief).collect::<Vec<_>>().join(", ")
    }
}

impl Serialize for Judged<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let mut answers = self
            .answers()
            .map(|(question, answer)| (question.id(), Answered { question, answer }));
        if self.questions.is_lone() {
            answers.try_for_each(|(_, answered)| answered.write(&mut map))?;
        } else {
            map.serialize_entry("answers", &Entries(answers.collect()))?;
        }
        map.serialize_entry("model", &self.reply.model)?;
        map.serialize_entry("provider", self.provider)?;
        map.serialize_entry("usage", &self.reply.usage)?;
        let optional = [
            ("description", self.description),
            (
                "verdict",
                self.decision.map(|decision| decision.verdict.name()),
            ),
            (
                "verdict_reason",
                self.decision
                    .and_then(|decision| decision.reason.as_deref()),
            ),
            ("request_id", self.reply.request_id.as_deref()),
        ];
        for (name, value) in optional.iter().filter(|(_, value)| value.is_some()) {
            map.serialize_entry(name, value)?;
        }
        if !self.shortened.is_empty() {
            map.serialize_entry("shortened", self.shortened)?;
        }
        if self.reply.cached {
            map.serialize_entry("cached", &true)?;
        }
        map.end()
    }
}
