//! Parses, checks and evaluates gate expressions. No I/O.

mod blame;
mod expression;
mod lexer;
mod parser;
mod term;
mod vocabulary;

pub use expression::{Check, Expression};
pub use vocabulary::{Figure, Vocabulary, values_of};

use super::system_one::{Assessment, Doubt, Reply};
use crate::base::output::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
/// Ordered so that the greatest verdict of a run is the run's verdict.
pub enum Verdict {
    Pass,
    Unsure,
    Fail,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Unsure => "unsure",
            Self::Fail => "fail",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub pass: Expression,
    pub unsure: Option<Expression>,
    /// What its cuts were measured on, if calibrated.
    pub calibrated_for: Option<Basis>,
    /// The gate for a learned model's sure answers, which has its own tested cuts.
    for_learned: Option<Box<Gate>>,
    /// The indices of the values that its cuts were measured on.
    measured: Vec<usize>,
}

/// The word that stands for the cuts in a calibration file.
pub const CALIBRATED: &str = "calibrated";

/// All that must stay the same for a calibration's cuts to hold.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Basis {
    /// The model that answered.
    pub model: String,
    /// Set if the provider can be asked for that exact model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin: Option<Pin>,
    /// The learned model that answered first, under `--escalate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learned: Option<String>,
    /// A fingerprint of `--examples`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub examples: Option<String>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Pin {
    pub provider: String,
    /// The name that was asked for, such as `jev-latest`.
    pub alias: String,
}

/// A calibration's cuts as two conditions: a pass, and anything but a fail.
pub struct Cuts {
    pub pass: Expression,
    pub not_failed: Expression,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub verdict: Verdict,
    /// Why the expressions were not applied.
    pub reason: Option<String>,
}

impl Gate {
    pub fn new(pass: Expression, unsure: Option<Expression>) -> Self {
        Self {
            pass,
            unsure,
            calibrated_for: None,
            for_learned: None,
            measured: Vec::new(),
        }
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        [&self.pass].into_iter().chain(&self.unsure)
    }

    /// Whether it has the word `calibrated`. It then passes nothing until it is [`Self::calibrated`].
    pub fn needs_calibration(&self) -> bool {
        self.expressions()
            .any(|expression| expression.needs_calibration)
    }

    /// With `cuts` in place of the word `calibrated`. `learned` are those for a learned model's sure answers.
    pub fn calibrated(&self, basis: Basis, cuts: &Cuts, learned: &Cuts) -> Self {
        Self {
            calibrated_for: Some(basis),
            measured: cuts.pass.variables(),
            for_learned: Some(self.with_cuts(learned).into()),
            ..self.with_cuts(cuts)
        }
    }

    fn with_cuts(&self, Cuts { pass, not_failed }: &Cuts) -> Self {
        let mut unsure = self.pass.with_cuts(not_failed, pass);
        if let Some(written) = &self.unsure {
            unsure = unsure.or(&written.with_cuts(not_failed, pass));
        }
        Self::new(self.pass.with_cuts(pass, not_failed), Some(unsure))
    }

    /// Decides an answer that the learned model gave without escalating.
    pub fn decide_learned(&self, reply: &Reply) -> Decision {
        let was_measured = self
            .calibrated_for
            .as_ref()
            .is_some_and(|basis| basis.learned.is_some());
        match &self.for_learned {
            Some(gate) if !was_measured => gate.decide(reply),
            _ => self.decide(reply),
        }
    }

    pub fn decide(&self, reply: &Reply) -> Decision {
        let values = values_of(&reply.answers);
        if let Some(reason) = self.why_not_applicable(reply, &values) {
            return Decision {
                verdict: Verdict::Unsure,
                reason: Some(reason),
            };
        }
        let verdict = if self.pass.holds(&values) {
            Verdict::Pass
        } else if self
            .unsure
            .as_ref()
            .is_some_and(|unsure| unsure.holds(&values))
        {
            Verdict::Unsure
        } else {
            Verdict::Fail
        };
        Decision {
            verdict,
            reason: None,
        }
    }

    /// Why the reply can be neither a pass nor a fail, whatever its numbers are.
    fn why_not_applicable(&self, reply: &Reply, values: &[f64]) -> Option<String> {
        if let Some(Basis { model, learned, .. }) = &self.calibrated_for
            && *model != reply.model
            && learned.as_ref() != Some(&reply.model)
        {
            return Some(format!(
                "the gate was calibrated on {model}, but {} answered; run `jev calibrate --write` again, with the flags that this call has",
                reply.model
            ));
        }
        if let Some(doubt) = self.first_doubt(reply) {
            return Some(doubt.reason().to_owned());
        }
        let is_complete = |expression: &Expression| expression.is_defined(values);
        let is_undecided = !is_complete(&self.pass)
            || (!self.pass.holds(values) && !self.unsure.iter().all(is_complete));
        if is_undecided {
            return Some("the gate needs a `confidence` or a probability that the provider did not give; gate on something else".into());
        }
        None
    }

    /// Calibration measured the model on input that it cannot read, so that doubt counts only for an answer that the
    /// gate reads and that was not measured.
    fn first_doubt<'a>(&self, reply: &'a Reply) -> Option<&'a Doubt> {
        reply.doubts().next()?;
        let read: Vec<_> = self.expressions().flat_map(Expression::variables).collect();
        let (read, measured) = (
            blame::owners(&read, &reply.answers),
            blame::owners(&self.measured, &reply.answers),
        );
        let is_waived = |position| {
            self.calibrated_for.is_some()
                && (measured.contains(&position) || !read.contains(&position))
        };
        let mut answers = reply.answers.iter().enumerate();
        answers.find_map(|(position, answer)| match answer.doubt()? {
            Doubt::Unreadable(_) if is_waived(position) => None,
            doubt => Some(doubt),
        })
    }

    /// The fewest decimals, from two up, at which no displayed answer contradicts a comparison.
    pub fn decimals(&self, answers: &[Assessment]) -> usize {
        self.pass.decimals(answers).max(
            self.unsure
                .as_ref()
                .map_or(0, |unsure| unsure.decimals(answers)),
        )
    }
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Good,
            Verdict::Unsure => Self::Doubt,
            Verdict::Fail => Self::Bad,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::question::system_one::{Answer, Questions};
    use crate::question::testing;
    use proptest::prelude::*;

    fn questions() -> Questions {
        testing::questions(
            r#"{"questions": {"a": {"type": "noul", "instructions": "A?"}, "t": {"type": "choice", "instructions": "T?", "options": ["x", "y"]}}}"#,
        )
    }

    proptest! {
        #![proptest_config(testing::seeded())]

        #[test]
        fn any_text_parses_or_points_inside_itself(text in r#"(a|t|and|or|not|\.confidence|\["x"\]|"y"|0\.5|[-+*()<>=!\[\]'" .é]|\PC){0,24}"#) {
            match Expression::parse(&text, &Vocabulary::of_questions(&questions())) {
                Ok(expression) => prop_assert!(!expression.checks(&values_of(&[Answer::Noul(0.5).into(), Answer::choice(vec![0.4, 0.6]).into()]), 2).is_empty()),
                Err(mistake) => prop_assert!(text.is_char_boundary(mistake.offset)),
            }
        }

        #[test]
        fn precedence_matches_arithmetic(a in 0u32..=100, x in 0u32..=100, limit in 0u32..=100) {
            let text = format!(r#"not a < 0.5 and t == "x" or 0.6*a + 0.4*t["x"] > {}"#, f64::from(limit) / 100.0);
            let (noul, share) = (f64::from(a) / 100.0, f64::from(x) / 100.0);
            let answers = [Answer::Noul(noul).into(), Answer::choice(vec![share, 1.0 - share]).into()];
            let expression = Expression::parse(&text, &Vocabulary::of_questions(&questions())).unwrap();
            prop_assert_eq!(expression.holds(&values_of(&answers)), (a >= 50 && x >= 50) || 6 * a + 4 * x > 10 * limit);
        }
    }
}
