//! The flags that turn answers into a verdict.

use super::Outcome;
use crate::error::{Error, Result};
use crate::gate::{Expression, Gate, Verdict, Vocabulary};
use crate::question_file::{CALIBRATED, Calibration, FileGate, QuestionFile};
use crate::settings::parse;
use crate::system_one::{QuestionType, Questions};
use std::path::Path;

#[derive(clap::Args)]
#[command(next_help_heading = "Gate")]
pub struct GateFlags {
    /// Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`
    #[arg(long, value_name = "EXPR")]
    gate: Option<String>,
    /// When the gate is false and this is true, the verdict is unsure (exit 3)
    #[arg(long, value_name = "EXPR")]
    unsure: Option<String>,
    /// Pass when the noul or score is at least X
    #[arg(long, value_name = "X", value_parser = parse::amount)]
    min: Option<f64>,
    /// Pass when the noul or score is at most X
    #[arg(long, value_name = "X", value_parser = parse::amount)]
    max: Option<f64>,
    /// Pass when the choice is NAME; repeat it to accept several
    #[arg(long, value_name = "NAME")]
    expect: Vec<String>,
    /// Report the verdict without failing on it; errors still fail
    #[arg(long)]
    pub observe: bool,
}

impl GateFlags {
    /// The flags' gate, or else the file's. All of it is checked before anything is sent.
    pub fn gate(
        &self,
        questions: &Questions,
        file: Option<(&Path, &QuestionFile)>,
    ) -> Result<Option<Gate>> {
        let vocabulary = Vocabulary::of_questions(questions);
        let parse = |flag: &str, text: &str| {
            Expression::parse(text, &vocabulary).map_err(|mistake| mistake.within(flag, text))
        };
        let calibrated = || {
            let (path, file) = file.ok_or_else(|| {
                Error::usage("`--gate calibrated` needs a question file")
                    .hint("use `jev ask` or `jev batch`")
            })?;
            Calibration::gate(path, file).map(Some)
        };
        let parts = self.parts(questions)?;
        let pass = match (
            parts.as_slice(),
            &self.unsure,
            file.and_then(|(_, file)| file.gate.as_ref()),
        ) {
            ([], None, None) => return Ok(None),
            ([], None, Some(FileGate::Written(gate))) => return Ok(Some(gate.clone())),
            ([], None, Some(FileGate::Calibrated)) => return calibrated(),
            ([], Some(_), _) => {
                return Err(Error::usage("--unsure needs a gate").hint(
                    "add --gate, --min, --max or --expect; flags replace a file's gate as a pair",
                ));
            }
            ([(_, text)], None, _) if text == CALIBRATED => return calibrated(),
            _ if self.gate.as_deref() == Some(CALIBRATED) => {
                return Err(Error::usage("`--gate calibrated` sets all the thresholds")
                    .hint("leave out --unsure, --min, --max and --expect"));
            }
            ([(flag, text)], ..) => parse(flag, text)?,
            _ => {
                let checked = parts
                    .iter()
                    .map(|(flag, text)| parse(flag, text).map(|_| format!("({text})")));
                parse(
                    "--gate",
                    &checked.collect::<Result<Vec<_>>>()?.join(" and "),
                )?
            }
        };
        Ok(Some(Gate {
            pass,
            unsure: self
                .unsure
                .as_ref()
                .map(|text| parse("--unsure", text))
                .transpose()?,
            calibrated_for: None,
        }))
    }

    /// Each flag with the expression that it stands for.
    fn parts(&self, questions: &Questions) -> Result<Vec<(&'static str, String)>> {
        if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            return Err(
                Error::usage("--min is above --max, so nothing could pass").hint("swap them")
            );
        }
        let subject = |flag: &str, wants_choice: bool| match &**questions {
            [only] if (only.kind() == QuestionType::Choice) == wants_choice => {
                Ok(Expression::spell_id(only.id()))
            }
            [only] => Err(Error::usage(format!(
                "{flag} does not apply to a {}",
                only.kind().name()
            ))
            .hint(if wants_choice {
                "use --min, --max or --gate"
            } else {
                "use --expect or --gate"
            })),
            _ => Err(
                Error::usage(format!("{flag} cannot tell which question is meant"))
                    .hint("name it in --gate"),
            ),
        };
        let mut parts: Vec<_> = self
            .gate
            .iter()
            .map(|text| ("--gate", text.clone()))
            .collect();
        for (flag, sign, bound) in [("--min", ">=", self.min), ("--max", "<=", self.max)] {
            if let Some(bound) = bound {
                parts.push((flag, format!("{} {sign} {bound}", subject(flag, false)?)));
            }
        }
        if !self.expect.is_empty() {
            let id = subject("--expect", true)?;
            parts.push((
                "--expect",
                self.expect
                    .iter()
                    .map(|name| format!("{id} == {}", Expression::spell_text(name)))
                    .collect::<Vec<_>>()
                    .join(" or "),
            ));
        }
        Ok(parts)
    }

    pub fn outcome(&self, verdict: Option<Verdict>) -> Outcome {
        Outcome::of(verdict.filter(|_| !self.observe))
    }
}
