//! The flags that turn answers into a verdict.

use super::Outcome;
use crate::base::settings::parse;
use crate::question::gate::Verdict;
use crate::question::gating::GateOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Gate")]
pub struct GateFlags {
    /// Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`
    #[arg(long, value_name = "EXPR")]
    gate: Option<String>,
    /// Exit 3, not 1, if EXPR is true; a number is a looser --min or --max
    #[arg(long, value_name = "EXPR")]
    unsure: Option<String>,
    /// Pass when the noul, the score or the chance of --expect is at least X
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
    pub fn options(&self) -> GateOptions {
        GateOptions {
            gate: self.gate.clone(),
            unsure: self.unsure.clone(),
            min: self.min,
            max: self.max,
            expect: self.expect.clone(),
        }
    }

    pub fn outcome(&self, verdict: Option<Verdict>) -> Outcome {
        if self.observe {
            Outcome::Success
        } else {
            Outcome::of(verdict)
        }
    }
}
