//! Questions and their spelling on the wire.

use crate::base::hash::{fingerprint, hex};
use crate::base::json::{Content, Json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionType {
    Noul,
    Choice,
    Score,
    /// Where something is in an image.
    Box,
}

impl QuestionType {
    pub const ALL: [Self; 4] = [Self::Noul, Self::Choice, Self::Score, Self::Box];

    pub fn name(self) -> &'static str {
        match self {
            Self::Noul => "noul",
            Self::Choice => "choice",
            Self::Score => "score",
            Self::Box => "box",
        }
    }
}

/// One option of a choice.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub description: Option<Content>,
}

#[derive(Clone, Debug)]
pub enum Criteria {
    Noul {
        yes: Option<Content>,
        no: Option<Content>,
    },
    Choice(Vec<Choice>),
    /// Levels, lowest first.
    Score(Vec<Content>),
    Box,
}

/// A question. Only `normalise` makes choices and scores, so their limits hold.
#[derive(Clone, Debug)]
pub struct Question {
    pub(super) id: String,
    pub(super) instructions: Content,
    pub(super) criteria: Criteria,
}

impl Question {
    fn noul(id: String, instructions: Content) -> Self {
        Self {
            id,
            instructions,
            criteria: Criteria::Noul {
                yes: None,
                no: None,
            },
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn instructions(&self) -> &Content {
        &self.instructions
    }

    pub fn criteria(&self) -> &Criteria {
        &self.criteria
    }

    pub fn kind(&self) -> QuestionType {
        match self.criteria {
            Criteria::Noul { .. } => QuestionType::Noul,
            Criteria::Choice(_) => QuestionType::Choice,
            Criteria::Score(_) => QuestionType::Score,
            Criteria::Box => QuestionType::Box,
        }
    }

    /// The keys of an answer's probabilities: option names or level numbers.
    pub fn keys(&self) -> Vec<String> {
        match &self.criteria {
            Criteria::Score(levels) => (0..levels.len()).map(|level| level.to_string()).collect(),
            _ => self.labels(),
        }
    }

    /// What people call each outcome: option names or level texts.
    pub fn labels(&self) -> Vec<String> {
        match &self.criteria {
            Criteria::Noul { .. } | Criteria::Box => Vec::new(),
            Criteria::Choice(options) => options.iter().map(|option| option.name.clone()).collect(),
            Criteria::Score(levels) => levels
                .iter()
                .map(|level| level.plain().into_owned())
                .collect(),
        }
    }

    /// The names of the classes that an answer can fall in.
    pub fn classes(&self) -> Vec<String> {
        if self.kind() == QuestionType::Noul {
            vec!["no".into(), "yes".into()]
        } else {
            self.labels()
        }
    }

    fn wire(&self) -> Json {
        let criteria = match &self.criteria {
            Criteria::Noul {
                yes: None,
                no: None,
            }
            | Criteria::Box => None,
            Criteria::Noul { yes, no } => Some(Json::object(
                [("true", yes), ("false", no)]
                    .into_iter()
                    .filter_map(|(key, side)| Some((key, side.as_ref()?))),
            )),
            Criteria::Choice(options) => {
                let null = Json::null();
                Some(Json::object(options.iter().map(|option| {
                    (&option.name, option.description.as_deref().unwrap_or(&null))
                })))
            }
            Criteria::Score(levels) => Some(Json::array(levels)),
        };
        let kind = Json::text(self.kind().name());
        let required = [("type", &kind), ("instructions", &*self.instructions)];
        Json::object(
            required
                .into_iter()
                .chain(criteria.as_ref().map(|criteria| ("criteria", criteria))),
        )
    }
}

/// One or more questions with distinct ids.
#[derive(Clone, Debug)]
pub struct Questions {
    list: Vec<Question>,
    lone: bool,
    wire: Json,
}

impl Questions {
    pub(super) fn new(list: Vec<Question>, lone: bool) -> Self {
        let wire = Json::object(list.iter().map(|question| (&question.id, question.wire())));
        Self { list, lone, wire }
    }

    /// A single yes/no question without criteria.
    pub fn noul(instructions: Content) -> Self {
        Self::new(vec![Question::noul("noul".into(), instructions)], true)
    }

    /// Yes/no questions without criteria, with the ids `q0`, `q1` and so on.
    pub fn nouls(instructions: impl IntoIterator<Item = Content>) -> Self {
        Self::new(
            instructions
                .into_iter()
                .enumerate()
                .map(|(index, text)| Question::noul(format!("q{index}"), text))
                .collect(),
            false,
        )
    }

    /// The same questions followed by more nouls, whose ids must be new.
    pub fn with_nouls(&self, extra: impl IntoIterator<Item = (String, Content)>) -> Self {
        Self::new(
            self.list
                .iter()
                .cloned()
                .chain(
                    extra
                        .into_iter()
                        .map(|(id, instructions)| Question::noul(id, instructions)),
                )
                .collect(),
            false,
        )
    }

    /// The same questions with each choice's options put in another order.
    pub fn reorder_options(&self, mut reorder: impl FnMut(&mut [Choice])) -> Self {
        let mut list = self.list.clone();
        for question in &mut list {
            if let Criteria::Choice(options) = &mut question.criteria {
                reorder(options);
            }
        }
        Self::new(list, self.lone)
    }

    /// Whether this is one question written without an id, whose answer prints flat.
    pub fn is_lone(&self) -> bool {
        self.lone
    }

    pub fn has_box(&self) -> bool {
        self.iter()
            .any(|question| question.kind() == QuestionType::Box)
    }

    pub fn wire(&self) -> &Json {
        &self.wire
    }

    pub fn fingerprint(&self) -> String {
        hex(&fingerprint([self.wire.as_str()])[..8])
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(Question::id)
    }
}

impl std::ops::Deref for Questions {
    type Target = [Question];
    fn deref(&self) -> &[Question] {
        &self.list
    }
}
