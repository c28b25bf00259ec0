//! What a part of an expression means, and which parts can be combined.
//!
//! Every number carries the range that it can take, so that a comparison which could never matter, such as
//! `noul > 70`, is a mistake and not a gate that always fails.

use super::expression::{Comparison, Condition, Number, TOLERANCE};
use super::vocabulary::Variable;
use crate::base::error::Mistake;
use crate::base::words;

/// A part of an expression, and the offset at which it starts.
pub(super) struct Term {
    pub meaning: Meaning,
    pub start: usize,
}

pub(super) enum Meaning {
    Number(Ranged),
    Text(String),
    /// The variable at `index` holds the position of one of `names`.
    Choice {
        index: usize,
        names: Vec<String>,
    },
    Condition(Condition),
}

impl Meaning {
    pub fn at(self, start: usize) -> Term {
        Term {
            meaning: self,
            start,
        }
    }
}

impl From<Variable> for Meaning {
    fn from(variable: Variable) -> Self {
        match variable {
            Variable::Number { index, min, max } => Self::Number(Ranged {
                number: Number::Variable(index),
                min,
                max,
            }),
            Variable::Name { index, names } => Self::Choice { index, names },
        }
    }
}

impl Term {
    pub fn into_number(self) -> Result<Ranged, Mistake> {
        let (what, hint) = match self.meaning {
            Meaning::Number(ranged) => return Ok(ranged),
            Meaning::Text(_) => (
                "text",
                "only a choice is compared with text; write numbers without quotes",
            ),
            Meaning::Choice { .. } => (
                "a choice",
                "write ID == \"option\", or ID[\"option\"] for an option's probability",
            ),
            Meaning::Condition(_) => ("a comparison", "join comparisons with `and` or `or`"),
        };
        Err(Mistake::new(self.start, format!("expected a number, and this is {what}")).hint(hint))
    }

    pub fn into_condition(self) -> Result<Condition, Mistake> {
        let hint = match self.meaning {
            Meaning::Condition(condition) => return Ok(condition),
            Meaning::Number(_) => "compare it with a threshold, as in `>= 0.7`",
            Meaning::Text(_) | Meaning::Choice { .. } => {
                "compare a choice with an option, as in ID == \"option\""
            }
        };
        Err(Mistake::new(self.start, "this is a value, not a comparison").hint(hint))
    }
}

/// A number with the range that it can take.
pub(super) struct Ranged {
    number: Number,
    min: f64,
    max: f64,
}

impl Ranged {
    pub fn constant(value: f64) -> Self {
        Self {
            number: Number::Constant(value),
            min: value,
            max: value,
        }
    }

    pub fn negated(self) -> Self {
        Self::constant(-1.0).times(self)
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            number: Number::Sum(self.number.into(), other.number.into()),
            min: self.min + other.min,
            max: self.max + other.max,
        }
    }

    pub fn times(self, other: Self) -> Self {
        if let (Number::Constant(left), Number::Constant(right)) = (&self.number, &other.number) {
            return Self::constant(left * right);
        }
        let corners = [
            self.min * other.min,
            self.min * other.max,
            self.max * other.min,
            self.max * other.max,
        ];
        Self {
            number: Number::Product(self.number.into(), other.number.into()),
            min: corners.into_iter().fold(f64::INFINITY, f64::min),
            max: corners.into_iter().fold(f64::NEG_INFINITY, f64::max),
        }
    }

    fn varies(&self) -> bool {
        self.min < self.max
    }
}

/// The two sides of a comparison, if they can be compared. For a choice, its options' names come with them.
pub(super) fn compared_sides(
    left: Term,
    comparison: Comparison,
    right: Term,
) -> Result<([Number; 2], Vec<String>), Mistake> {
    let (index, names, name, start) = match (&left.meaning, &right.meaning) {
        (Meaning::Choice { index, names }, Meaning::Text(name)) => {
            (index, names, name, right.start)
        }
        (Meaning::Text(name), Meaning::Choice { index, names }) => (index, names, name, left.start),
        _ => return Ok((compared_numbers(left, right)?, Vec::new())),
    };
    if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
        return Err(Mistake::new(start, "options have no order").hint("use `==` or `!=`"));
    }
    let Some(position) = names.iter().position(|option| option == name) else {
        return Err(Mistake::new(start, format!("`{name}` is not an option"))
            .hint(words::suggest(name, names.iter().map(String::as_str))));
    };
    Ok((
        [Number::Variable(*index), Number::Constant(position as f64)],
        names.clone(),
    ))
}

fn compared_numbers(left: Term, right: Term) -> Result<[Number; 2], Mistake> {
    let (left_start, right_start) = (left.start, right.start);
    let (left, right) = (left.into_number()?, right.into_number()?);
    let (varying, threshold, threshold_start) = if left.varies() {
        (&left, &right, right_start)
    } else if right.varies() {
        (&right, &left, left_start)
    } else {
        return Err(
            Mistake::new(left_start, "this comparison does not depend on any answer")
                .hint("put a name on one side"),
        );
    };
    if threshold.min > varying.max + TOLERANCE || threshold.max < varying.min - TOLERANCE {
        let range = format!("{} to {}", varying.min, varying.max);
        return Err(Mistake::new(
            threshold_start,
            format!("this is out of range: the other side runs from {range}"),
        )
        .hint(format!("use a threshold from {range}")));
    }
    Ok([left.number, right.number])
}
