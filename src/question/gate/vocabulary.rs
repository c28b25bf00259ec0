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
pub struct Vocabulary {
    subjects: Vec<Subject>,
    /// Whether the word `calibrated` stands for a calibration's cuts.
    pub(super) takes_calibrated: bool,
}

/// A number that `--require` can name: `name`, `group.name`, or either with `["class"]` after it.
pub struct Figure {
    pub group: Option<String>,
    pub name: &'static str,
    pub class: Option<String>,
    pub range: (f64, f64),
}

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
        Self {
            takes_calibrated: !questions.ids().any(|id| id == super::CALIBRATED),
            subjects,
        }
    }

    /// A vocabulary whose values are in the figures' order.
    pub fn of_figures(figures: impl IntoIterator<Item = Figure>) -> Self {
        let mut vocabulary = Self {
            subjects: Vec::new(),
            takes_calibrated: false,
        };
        for (index, figure) in figures.into_iter().enumerate() {
            let (min, max) = figure.range;
            let variable = Variable::Number { index, min, max };
            let id = match &figure.group {
                Some(group) => {
                    vocabulary.entry(group);
                    format!("{group}.{}", figure.name)
                }
                None => figure.name.to_owned(),
            };
            if let (Some(group), None) = (&figure.group, &figure.class) {
                let field = (figure.name.to_owned(), variable.clone());
                vocabulary.entry(group).fields.push(field);
            }
            match figure.class {
                Some(class) => vocabulary.entry(&id).keys.push((class, variable)),
                None => vocabulary.entry(&id).value = Some(variable),
            }
        }
        vocabulary
    }

    fn entry(&mut self, id: &str) -> &mut Subject {
        let known = self.subjects.iter().position(|subject| subject.id == id);
        let position = known.unwrap_or_else(|| {
            self.subjects.push(Subject {
                id: id.to_owned(),
                value: None,
                fields: Vec::new(),
                keys: Vec::new(),
            });
            self.subjects.len() - 1
        });
        &mut self.subjects[position]
    }

    pub(super) fn subject(&self, id: &str) -> Option<&Subject> {
        self.subjects.iter().find(|subject| subject.id == id)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.subjects.iter().map(|subject| subject.id.as_str())
    }
}
