//! Makes the gate of a call from its flags or its question file. All of it is checked before anything is sent.

use super::file::{Calibration, QuestionFile};
use super::gate::{Expression, Gate, Vocabulary};
use super::system_one::{QuestionType, Questions};
use crate::base::error::{Error, Result};
use std::sync::Arc;

/// The gate that a caller asks for. By default it is the question file's.
#[derive(Clone, Debug, Default)]
pub struct GateOptions {
    pub gate: Option<String>,
    pub unsure: Option<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub expect: Vec<String>,
}

/// A flag with the expression that it stands for.
struct Condition {
    flag: &'static str,
    text: String,
}

impl GateOptions {
    pub fn for_file(&self, file: &QuestionFile) -> Result<Option<Arc<Gate>>> {
        let gate = match self.resolve(&file.questions, Some(file))? {
            Some(gate) if gate.needs_calibration() => {
                Some(Calibration::load(file)?.apply(&gate, &file.questions)?)
            }
            gate => gate,
        };
        Ok(gate.map(Arc::new))
    }

    pub fn for_questions(&self, questions: &Questions) -> Result<Option<Arc<Gate>>> {
        let gate = self.resolve(questions, None)?;
        if gate.as_ref().is_some_and(Gate::needs_calibration) {
            return Err(Error::usage("`--gate calibrated` needs a question file")
                .hint("use `jev ask` or `jev batch`"));
        }
        Ok(gate.map(Arc::new))
    }

    fn resolve(&self, questions: &Questions, file: Option<&QuestionFile>) -> Result<Option<Gate>> {
        let conditions = self.conditions(questions)?;
        if conditions.is_empty() {
            if self.unsure.is_some() {
                return Err(Error::usage("--unsure needs a gate").hint(
                    "add --gate, --min, --max or --expect; flags replace a file's gate as a pair",
                ));
            }
            return Ok(file.and_then(|file| file.gate.clone()));
        }
        let vocabulary = Vocabulary::of_questions(questions);
        let parse = |flag: &str, text: &str| {
            Expression::parse(text, &vocabulary).map_err(|mistake| mistake.within(flag, text))
        };
        // Each is parsed alone first, so that a mistake points into the flag that holds it.
        let mut parsed = Vec::new();
        for Condition { flag, text } in &conditions {
            parsed.push(parse(flag, text)?);
        }
        let pass = match &parsed[..] {
            [only] => only.clone(),
            several => {
                let bracketed: Vec<_> = several
                    .iter()
                    .map(|part| format!("({})", part.text()))
                    .collect();
                parse("--gate", &bracketed.join(" and "))?
            }
        };
        let unsure = self
            .unsure_text(questions)?
            .map(|text| parse("--unsure", &text));
        Ok(Some(Gate::new(pass, unsure.transpose()?)))
    }

    /// What --min and --max are about: a noul, a score, or the probability of an expected choice.
    fn bounded_term(&self, questions: &Questions, flag: &str) -> Result<String> {
        if flag == "--min" && !self.expect.is_empty() {
            let id = only_question(questions, "--expect", &[QuestionType::Choice])?;
            return Ok(format!("{id}.probability"));
        }
        only_question(questions, flag, &[QuestionType::Noul, QuestionType::Score])
    }

    /// The expression of --unsure. A bare number stands for a laxer --min or --max.
    fn unsure_text(&self, questions: &Questions) -> Result<Option<String>> {
        let Some(bound) = self
            .unsure
            .as_ref()
            .and_then(|text| text.trim().parse::<f64>().ok())
        else {
            return Ok(self.unsure.clone());
        };
        let mut laxer = self.clone();
        match (self.min, self.max) {
            (Some(min), None) if bound <= min => laxer.min = Some(bound),
            (None, Some(max)) if bound >= max => laxer.max = Some(bound),
            _ => {
                let message = "a number after --unsure must be below --min or above --max, with only one of them given";
                return Err(Error::usage(message)
                    .hint("write --min 0.7 --unsure 0.3, or an expression such as 'noul > 0.3'"));
            }
        }
        let conditions = laxer.conditions(questions)?;
        let bracketed: Vec<_> = conditions
            .iter()
            .map(|condition| format!("({})", condition.text))
            .collect();
        Ok(Some(bracketed.join(" and ")))
    }

    fn conditions(&self, questions: &Questions) -> Result<Vec<Condition>> {
        if let (Some(min), Some(max)) = (self.min, self.max)
            && min > max
        {
            return Err(
                Error::usage("--min is above --max, so nothing could pass").hint("swap them")
            );
        }
        let mut conditions = Vec::new();
        if let Some(text) = self.gate.clone() {
            conditions.push(Condition {
                flag: "--gate",
                text,
            });
        }
        for (flag, sign, bound) in [("--min", ">=", self.min), ("--max", "<=", self.max)] {
            let Some(bound) = bound else { continue };
            let text = format!("{} {sign} {bound}", self.bounded_term(questions, flag)?);
            conditions.push(Condition { flag, text });
        }
        if !self.expect.is_empty() {
            let flag = "--expect";
            let id = only_question(questions, flag, &[QuestionType::Choice])?;
            let is_named = |name: &String| format!("{id} == {}", Expression::spell_text(name));
            let alternatives: Vec<_> = self.expect.iter().map(is_named).collect();
            conditions.push(Condition {
                flag,
                text: alternatives.join(" or "),
            });
        }
        Ok(conditions)
    }
}

/// The id of the one question that `flag` can be about, as an expression spells it.
fn only_question(questions: &Questions, flag: &str, kinds: &[QuestionType]) -> Result<String> {
    let mut fitting: Vec<_> = questions
        .iter()
        .filter(|question| kinds.contains(&question.kind()))
        .collect();
    // Only `--expect` picks its question from several. A bound could be meant for a choice's probability.
    if flag != "--expect" || fitting.is_empty() {
        fitting = questions.iter().collect();
    }
    let [question] = fitting[..] else {
        return Err(
            Error::usage(format!("{flag} cannot tell which question is meant"))
                .hint("name it in --gate"),
        );
    };
    if kinds.contains(&question.kind()) {
        return Ok(Expression::spell_id(question.id()));
    }
    let cure = match question.kind() {
        QuestionType::Choice => "use --expect, with --min for its probability, or --gate",
        QuestionType::Noul | QuestionType::Score => "use --min, --max or --gate",
        QuestionType::Box => "use --gate, as in 'box.confidence > 0.8'",
    };
    Err(Error::usage(format!(
        "{flag} does not apply to a {}",
        question.kind().name()
    ))
    .hint(cure))
}
