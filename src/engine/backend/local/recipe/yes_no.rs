//! A choice between `yes` and `no`. Its options mean nothing alone, so it is read as the noul that it really is.

use super::options::is_catch_all;
use super::phrase::{from_identifier, is_in};
use crate::base::json::Content;
use crate::question::system_one::Choice;

/// An option such as `maybe` wins while the odds of a yes are between about 1 to 3 and 3 to 1.
const UNDECIDED_LOGIT: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Yes,
    No,
    Undecided,
}

impl Side {
    fn of(option: &Choice) -> Option<Self> {
        let name = from_identifier(&option.name).to_lowercase();
        if is_in(&name, &["yes", "y", "true"]) {
            return Some(Self::Yes);
        }
        if is_in(&name, &["no", "n", "false"]) {
            return Some(Self::No);
        }
        let is_undecided =
            is_in(
                &name,
                &["maybe", "unsure", "uncertain", "partly", "partially"],
            ) || matches!(name.as_str(), "not sure" | "cannot tell" | "not applicable")
                || is_catch_all(&name);
        is_undecided.then_some(Self::Undecided)
    }

    /// The option's share of the noul's log-odds, for a softmax.
    pub fn logit(self, log_odds: f64) -> f64 {
        match self {
            Self::Yes => log_odds / 2.0,
            Self::No => -log_odds / 2.0,
            Self::Undecided => UNDECIDED_LOGIT,
        }
    }
}

/// The side of each option, if there is one yes, one no, and nothing else that takes a side.
pub fn sides(options: &[Choice]) -> Option<Vec<Side>> {
    let sides: Vec<Side> = options.iter().map(Side::of).collect::<Option<_>>()?;
    let count = |wanted| sides.iter().filter(|&&side| side == wanted).count();
    (count(Side::Yes) == 1 && count(Side::No) == 1).then_some(sides)
}

/// The description of the option on one side, which serves as the noul's criterion.
pub fn criterion(options: &[Choice], side: Side) -> Option<&Content> {
    let option = options
        .iter()
        .find(|option| Side::of(option) == Some(side))?;
    option.description.as_ref()
}
