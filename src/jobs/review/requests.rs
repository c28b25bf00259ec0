//! The requests of a review, and what their answers mean.

use super::hunk::{Hunk, Line};
use super::rules::{Rule, Rules};
use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::words;
use crate::question::gate::Verdict;
use crate::question::system_one::{
    Answer, Node, Question, QuestionType, Questions, Reply, Request, questions_from,
};
use std::collections::HashMap;
use std::sync::Arc;

/// The length limit for a line offered as an option. The state has the full line.
const OPTION_CHARS: usize = 200;

/// Asks whether a hunk breaks one rule.
pub fn judging(hunk: &Hunk, rule: &Rule) -> Result<Request> {
    let state = state(hunk, rule, &Json::text(&hunk.text(rule.redact)));
    Request::new(state, rule.file.questions.clone())
}

/// Asks which of some groups of a hunk's lines is the cause of a finding.
pub fn narrowing(
    hunk: &Hunk,
    rule: &Rule,
    judgment: &Judgment,
    groups: &[Vec<&Line>],
) -> Result<Request> {
    let text = |line: &&Line| words::clip(&line.marked(rule.redact), OPTION_CHARS);
    let options = groups.iter().zip(1..).map(|(group, number)| {
        let texts: Vec<_> = group.iter().map(text).collect();
        (format!("change {number}"), Json::text(&texts.join("\n")))
    });
    let instructions = match &rule.words {
        Some(words) => format!("Which changed line breaks this rule?\nRule: {words}"),
        None => format!(
            "Which changed line is the cause of this finding?\nFinding: {}",
            judgment.claim
        ),
    };
    let question = Json::object([
        ("type", Json::text("choice")),
        ("instructions", Json::text(&instructions)),
        ("criteria", Json::object(options)),
    ]);
    let questions = questions_of(vec![("line".to_owned(), question)])?;
    let state = state(hunk, rule, &Json::text(&hunk.text(rule.redact)));
    Request::new(state, Arc::new(questions))
}

/// A rule's state for a hunk, given the `text` that the rule may see.
fn state(hunk: &Hunk, rule: &Rule, text: &Json) -> Json {
    let (path, line) = (Json::text(&hunk.path), Json::integer(hunk.span().0));
    let value = |slot: &String| match slot.as_str() {
        "path" => &path,
        "line" => &line,
        _ => text,
    };
    let template = &rule.file.template;
    template.fill(&template.slots().iter().map(value).collect::<Vec<_>>())
}

/// Builds questions from their ids and wire-format JSON.
fn questions_of(questions: Vec<(String, Json)>) -> Result<Questions> {
    let document = Json::object([("questions", Json::object(questions))]);
    let document = Node::from_json(document.as_str(), &[])?;
    Ok(questions_from(
        document.fields("a request", &["questions"])?,
        None,
    )?)
}

/// Makes each hunk's first requests. Rules that would send the same state share one.
pub struct Sharing<'a> {
    rules: &'a Rules,
    /// The questions of each set of rules that has shared a request.
    joined: HashMap<Vec<usize>, Arc<Questions>>,
}

impl<'a> Sharing<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            joined: HashMap::new(),
        }
    }

    /// Each request, with the positions of the rules whose questions it holds, in order.
    pub fn requests(
        &mut self,
        hunk: &Hunk,
        selected: &[usize],
    ) -> Result<Vec<(Request, Vec<usize>)>> {
        let (masked, plain) = (Json::text(&hunk.text(true)), Json::text(&hunk.text(false)));
        let mut groups: Vec<(Json, Vec<usize>)> = Vec::new();
        for position in selected {
            let rule = &self.rules.list[*position];
            let state = state(hunk, rule, if rule.redact { &masked } else { &plain });
            match groups
                .iter_mut()
                .find(|(known, _)| known.as_str() == state.as_str())
            {
                Some((_, members)) => members.push(*position),
                None => groups.push((state, vec![*position])),
            }
        }
        let mut requests = Vec::new();
        for (state, members) in groups {
            requests.push((Request::new(state, self.questions(&members)?)?, members));
        }
        Ok(requests)
    }

    fn questions(&mut self, members: &[usize]) -> Result<Arc<Questions>> {
        if let Some(questions) = self.joined.get(members) {
            return Ok(questions.clone());
        }
        let mut joined: Vec<(String, Json)> = Vec::new();
        for rule in members.iter().map(|position| &self.rules.list[*position]) {
            for (mut id, question) in rule.file.questions.wire().fields().unwrap_or_default() {
                while joined.iter().any(|(taken, _)| *taken == id) {
                    id = format!("{}/{id}", rule.id);
                }
                joined.push((id, question));
            }
        }
        let questions = Arc::new(questions_of(joined)?);
        self.joined.insert(members.to_vec(), questions.clone());
        Ok(questions)
    }
}

/// What one rule's answers say of a hunk that does not pass.
#[derive(Clone, Debug)]
pub struct Judgment {
    pub verdict: Verdict,
    pub probability: Option<f64>,
    /// What is wrong, in the rule's words. It has no numbers, so a request that quotes it stays cacheable.
    pub claim: String,
    /// Why the gate could not be applied, if it could not.
    pub doubt: Option<String>,
}

impl Judgment {
    /// `reply` answers this rule's questions alone. A pass is `None`.
    pub fn of(rule: &Rule, reply: &Reply) -> Option<Self> {
        let decision = rule.gate.decide(reply);
        if decision.verdict == Verdict::Pass {
            return None;
        }
        let positions = rule.gate.culprits(&reply.answers);
        let culprits: Vec<_> = (rule.file.questions.iter().zip(&reply.answers).enumerate())
            .filter(|(position, _)| positions.contains(position))
            .map(|(_, culprit)| culprit)
            .collect();
        let claim = if rule.words.is_some() || culprits.is_empty() {
            rule.summary().to_owned()
        } else {
            let claims = culprits
                .iter()
                .map(|(question, answer)| claim(question, answer, decision.verdict));
            claims.collect::<Vec<_>>().join(" ")
        };
        let probability = match culprits[..] {
            [(question, answer)] if question.kind() == QuestionType::Noul => Some(answer.number()),
            _ => None,
        };
        Some(Self {
            verdict: decision.verdict,
            probability,
            claim,
            doubt: decision.reason,
        })
    }
}

/// A question with its answer, as in "Does `hunk` skip a test? Yes."
fn claim(question: &Question, answer: &Answer, verdict: Verdict) -> String {
    let answer = match answer {
        Answer::Noul(_) if verdict == Verdict::Unsure => "Perhaps".to_owned(),
        Answer::Noul(_) if answer.class() == 1 => "Yes".to_owned(),
        Answer::Noul(_) => "Probably not".to_owned(),
        _ => question
            .labels()
            .get(answer.class())
            .cloned()
            .unwrap_or_default(),
    };
    format!("{} {answer}.", question.instructions().plain().trim())
}
