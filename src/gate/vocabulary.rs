//! The names that an expression may use, and where their values are found.

use crate::system_one::{Answer, Criteria, Questions};

/// A place in the list of values that an expression is evaluated on.
#[derive(Clone, Debug)]
pub(super) enum Variable {
    Number {
        index: usize,
        min: f64,
        max: f64,
    },
    /// The value is the position of the chosen name.
    Name {
        index: usize,
        names: Vec<String>,
    },
}

/// Something with an id: `ID`, `ID.field` and `ID["key"]`.
#[derive(Debug)]
pub(super) struct Subject {
    pub id: String,
    pub value: Option<Variable>,
    pub fields: Vec<(String, Variable)>,
    pub keys: Vec<(String, Variable)>,
}

#[derive(Debug)]
pub struct Vocabulary(pub(super) Vec<Subject>);

/// Each answer takes this many values before its probabilities.
const HEAD: usize = 3;

/// The values for an expression parsed with [`Vocabulary::of_questions`].
pub fn values_of(answers: &[Answer]) -> Vec<f64> {
    let mut values = Vec::new();
    for answer in answers {
        let head: [f64; HEAD] = [
            answer.number(),
            answer.class() as f64,
            answer.confidence().unwrap_or(f64::NAN),
        ];
        values.extend(head.iter().chain(answer.probabilities()));
    }
    values
}

impl Vocabulary {
    pub fn of_questions(questions: &Questions) -> Self {
        let probability = |index| Variable::Number {
            index,
            min: 0.0,
            max: 1.0,
        };
        let mut start = 0;
        let subjects = questions.iter().map(|question| {
            let names = question.keys();
            let outcomes =
                |names: Vec<String>| names.into_iter().zip((start + HEAD..).map(probability));
            let confidence = ("confidence".to_owned(), probability(start + 2));
            let (value, fields, keys) = match question.criteria() {
                Criteria::Noul { .. } => (probability(start), vec![], vec![]),
                Criteria::Choice(_) => (
                    Variable::Name {
                        index: start + 1,
                        names: names.clone(),
                    },
                    vec![confidence, ("probability".to_owned(), probability(start))],
                    outcomes(names.clone()).collect(),
                ),
                Criteria::Score(levels) => (
                    Variable::Number {
                        index: start,
                        min: 0.0,
                        max: (levels.len() - 1) as f64,
                    },
                    vec![confidence],
                    outcomes(question.labels())
                        .chain(outcomes(names.clone()))
                        .collect(),
                ),
            };
            start += HEAD + names.len();
            Subject {
                id: question.id().to_owned(),
                value: Some(value),
                fields,
                keys,
            }
        });
        Self(subjects.collect())
    }

    /// Figures named `NAME` or `GROUP.NAME`, each with its range. Their values come in the same order.
    pub fn of_figures<'a>(
        figures: impl IntoIterator<Item = (Option<&'a str>, &'a str, (f64, f64))>,
    ) -> Self {
        let mut subjects: Vec<Subject> = Vec::new();
        for (index, (group, name, (min, max))) in figures.into_iter().enumerate() {
            let (variable, id) = (Variable::Number { index, min, max }, group.unwrap_or(name));
            if !subjects.iter().any(|subject| subject.id == id) {
                subjects.push(Subject {
                    id: id.to_owned(),
                    value: None,
                    fields: vec![],
                    keys: vec![],
                });
            }
            match (subjects.iter_mut().find(|subject| subject.id == id), group) {
                (Some(subject), Some(_)) => subject.fields.push((name.to_owned(), variable)),
                (Some(subject), None) => subject.value = Some(variable),
                (None, _) => {}
            }
        }
        Self(subjects)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|subject| subject.id.as_str())
    }
}
