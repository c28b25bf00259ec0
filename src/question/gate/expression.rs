//! A checked expression and its evaluation.

use super::{Vocabulary, lexer, parser, values_of};
use crate::base::error::Mistake;
use crate::question::system_one::Assessment;

/// The service sends values such as 0.19999999999999998.
pub(super) const TOLERANCE: f64 = 1e-9;
const MOST_DECIMALS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

#[derive(Clone, Debug)]
pub(super) enum Number {
    Constant(f64),
    Variable(usize),
    Sum(Box<Number>, Box<Number>),
    Product(Box<Number>, Box<Number>),
}

#[derive(Clone, Debug)]
pub(super) enum Condition {
    /// An index into the expression's tests.
    Test(usize),
    /// The word `calibrated`, until [`Expression::with_cuts`] puts the cuts in its place.
    Calibrated,
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// One comparison. For a choice, `names` maps positions to option names.
#[derive(Clone, Debug)]
pub(super) struct Test {
    pub text: String,
    pub sides: [Number; 2],
    pub comparison: Comparison,
    pub names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub(super) text: String,
    pub(super) root: Condition,
    pub(super) tests: Vec<Test>,
    pub(super) needs_calibration: bool,
}

/// A comparison with the value that it saw.
#[derive(Clone, Debug)]
pub struct Check {
    pub text: String,
    pub seen: String,
    pub holds: bool,
}

impl Condition {
    fn map(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Test(_) | Self::Calibrated => self.clone(),
            Self::Not(inner) => Self::Not(change(inner).into()),
            Self::All(parts) => Self::All(parts.iter().map(change).collect()),
            Self::Any(parts) => Self::Any(parts.iter().map(change).collect()),
        }
    }

    /// Shifts its test indices by `offset`.
    fn moved(&self, offset: usize) -> Self {
        match self {
            Self::Test(index) => Self::Test(index + offset),
            _ => self.map(|part| part.moved(offset)),
        }
    }

    fn substituted(&self, [cuts, negated]: [&Expression; 2], tests: &mut Vec<Test>) -> Self {
        match self {
            Self::Calibrated => {
                let moved = cuts.root.moved(tests.len());
                tests.extend(cuts.tests.iter().cloned());
                moved
            }
            Self::Not(_) => self.map(|inner| inner.substituted([negated, cuts], tests)),
            _ => self.map(|part| part.substituted([cuts, negated], tests)),
        }
    }
}

impl Number {
    /// The value rounded as displayed. Constants are not rounded.
    fn as_shown(&self, values: &[f64], decimals: usize) -> f64 {
        let value = self.value(values);
        match self {
            Self::Constant(_) => value,
            _ => format!("{value:.decimals$}").parse().unwrap_or(value),
        }
    }

    fn value(&self, values: &[f64]) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(index) => values.get(*index).copied().unwrap_or(f64::NAN),
            Self::Sum(left, right) => left.value(values) + right.value(values),
            Self::Product(left, right) => left.value(values) * right.value(values),
        }
    }
}

impl Test {
    fn difference(&self, values: &[f64]) -> f64 {
        self.sides[0].value(values) - self.sides[1].value(values)
    }

    fn accepts(&self, difference: f64) -> bool {
        match self.comparison {
            Comparison::Below => difference < -TOLERANCE,
            Comparison::AtMost => difference <= TOLERANCE,
            Comparison::Equal => difference.abs() <= TOLERANCE,
            Comparison::Unequal => difference.abs() > TOLERANCE,
            Comparison::AtLeast => difference >= -TOLERANCE,
            Comparison::Above => difference > TOLERANCE,
        }
    }

    /// Shows the sides with at least `decimals`, and with more if rounding would contradict the result.
    fn check(&self, values: &[f64], decimals: usize) -> Check {
        let holds = self.accepts(self.difference(values));
        let is_faithful = |decimals: &usize| {
            let [left, right] = self
                .sides
                .each_ref()
                .map(|side| side.as_shown(values, *decimals));
            self.accepts(left - right) == holds
        };
        let decimals = (decimals..MOST_DECIMALS)
            .find(is_faithful)
            .unwrap_or(MOST_DECIMALS);
        let mut seen = Vec::new();
        for side in self
            .sides
            .iter()
            .filter(|side| !matches!(side, Number::Constant(_)))
        {
            let value = side.value(values);
            let option = self.names.get(value as usize).cloned();
            seen.push(option.unwrap_or_else(|| format!("{value:.decimals$}")));
        }
        Check {
            text: self.text.clone(),
            seen: seen.join(" and "),
            holds,
        }
    }
}

impl Expression {
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self, Mistake> {
        parser::parse(text, vocabulary)
    }

    /// How to write an id in an expression.
    pub fn spell_id(id: &str) -> String {
        let plain = id.starts_with(char::is_alphabetic)
            && id.chars().all(|c| c.is_alphanumeric() || c == '_');
        if plain && !["and", "or", "not"].contains(&id.to_lowercase().as_str()) {
            id.to_owned()
        } else {
            lexer::escape(id, '`')
        }
    }

    /// How to write an option's name in an expression.
    pub fn spell_text(text: &str) -> String {
        lexer::escape(text, '"')
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces `calibrated` with `cuts`, or with `negated` under `not`, so that an unsure answer never passes.
    pub(super) fn with_cuts(&self, cuts: &Self, negated: &Self) -> Self {
        let mut tests = self.tests.clone();
        let root = self.root.substituted([cuts, negated], &mut tests);
        Self {
            text: if self.text == super::CALIBRATED {
                &cuts.text
            } else {
                &self.text
            }
            .clone(),
            root,
            tests,
            needs_calibration: false,
        }
    }

    pub(super) fn or(mut self, other: &Self) -> Self {
        let root = other.root.moved(self.tests.len());
        self.tests.extend(other.tests.iter().cloned());
        self.root = Condition::Any(vec![self.root, root]);
        self
    }

    /// Whether one of its comparisons has this word in it.
    pub fn mentions(&self, word: &str) -> bool {
        self.tests.iter().any(|test| test.text.contains(word))
    }

    /// Whether every value that it reads is there. A reply may lack a `confidence`.
    pub fn is_defined(&self, values: &[f64]) -> bool {
        !self.needs_calibration
            && self
                .tests
                .iter()
                .all(|test| !test.difference(values).is_nan())
    }

    /// An undefined value never makes an expression true, not even under `not`.
    pub fn holds(&self, values: &[f64]) -> bool {
        self.is_defined(values) && self.evaluate(&self.root, values)
    }

    pub(super) fn evaluate(&self, condition: &Condition, values: &[f64]) -> bool {
        match condition {
            Condition::Test(index) => self
                .tests
                .get(*index)
                .is_some_and(|test| test.accepts(test.difference(values))),
            Condition::Calibrated => false,
            Condition::Not(inner) => !self.evaluate(inner, values),
            Condition::All(parts) => parts.iter().all(|part| self.evaluate(part, values)),
            Condition::Any(parts) => parts.iter().any(|part| self.evaluate(part, values)),
        }
    }

    pub fn checks(&self, values: &[f64], decimals: usize) -> Vec<Check> {
        self.tests
            .iter()
            .map(|test| test.check(values, decimals))
            .collect()
    }

    /// The fewest decimals, from two up, at which rounded answers give every comparison its true result.
    pub fn decimals(&self, answers: &[Assessment]) -> usize {
        let results = |answers: &[Assessment]| {
            let values = values_of(answers);
            self.tests
                .iter()
                .map(|test| test.accepts(test.difference(&values)))
                .collect::<Vec<_>>()
        };
        let exact = results(answers);
        let rounded = |decimals| {
            answers
                .iter()
                .map(|answer| answer.rounded(decimals).into())
                .collect::<Vec<_>>()
        };
        (2..MOST_DECIMALS)
            .find(|decimals| results(&rounded(*decimals)) == exact)
            .unwrap_or(MOST_DECIMALS)
    }
}
