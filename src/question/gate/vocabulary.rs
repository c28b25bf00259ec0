//! The names that an expression may use, and where their values are found.

use crate::question::system_one::{Answer, Assessment, Criteria, Question, Questions};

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
/// A box's values after those, in the order of `Region::edges`.
const EDGES: [&str; 4] = ["left", "top", "right", "bottom"];

/// The values for an expression parsed with [`Vocabulary::of_questions`].
pub fn values_of(answers: &[Assessment]) -> Vec<f64> {
    let mut values = Vec::new();
    for Assessment { answer, .. } in answers {
        let head: [f64; HEAD] = [
            answer.number(),
            answer.class() as f64,
            answer.confidence().unwrap_or(f64::NAN),
        ];
        values.extend(head.iter().chain(answer.probabilities()));
        if let Answer::Box { region, .. } = answer {
            values.extend(region.edges().map(|(_, edge)| edge));
        }
    }
    values
}

impl Subject {
    /// The names for an answer whose values begin at `start`.
    fn of_question(question: &Question, start: usize) -> Self {
        let fraction = |index| Variable::Number {
            index,
            min: 0.0,
            max: 1.0,
        };
        let outcomes = |names: Vec<String>| names.into_iter().zip((start + HEAD..).map(fraction));
        let confidence = ("confidence".to_owned(), fraction(start + 2));
        let mut subject = Self {
            id: question.id().to_owned(),
            value: None,
            fields: Vec::new(),
            keys: Vec::new(),
        };
        match question.criteria() {
            Criteria::Noul { .. } => subject.value = Some(fraction(start)),
            Criteria::Choice(_) => {
                subject.value = Some(Variable::Name {
                    index: start + 1,
                    names: question.keys(),
                });
                subject.fields = vec![confidence, ("probability".to_owned(), fraction(start))];
                subject.keys.extend(outcomes(question.keys()));
            }
            Criteria::Score(levels) => {
                subject.value = Some(Variable::Number {
                    index: start,
                    min: 0.0,
                    max: (levels.len() - 1) as f64,
                });
                subject.fields.push(confidence);
                subject.keys.extend(outcomes(question.labels()));
                subject.keys.extend(outcomes(question.keys()));
            }
            Criteria::Box => {
                subject.fields.push(confidence);
                subject
                    .fields
                    .extend(outcomes(EDGES.map(String::from).into()));
            }
        }
        subject
    }
}

impl Vocabulary {
    pub fn of_questions(questions: &Questions) -> Self {
        let mut subjects = Vec::new();
        let mut start = 0;
        for question in questions.iter() {
            subjects.push(Subject::of_question(question, start));
            start += HEAD
                + match question.criteria() {
                    Criteria::Box => EDGES.len(),
                    _ => question.keys().len(),
                };
        }
        Self(subjects)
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
