//! What is to be learned: the classes of one question, and the texts that people have put in them.

use crate::base::error::{Error, Result};
use crate::base::hash::TextKey;
use crate::base::json::Json;
use crate::jobs::measure::labels::repeats::{self, LabelledRecord};
use crate::question::system_one::{
    Criteria, Node, QUESTION_KEYS, Question, QuestionType, Questions, questions_from,
};
use std::sync::Arc;

/// This many random checks prove the usual precision in spite of a few mistakes, and give shares without other labels.
pub const ENOUGH_CHECKS: usize = 100;

/// One question, as learning sees it.
pub struct Task {
    /// The question's id or the column's name, for messages.
    pub name: String,
    pub kind: QuestionType,
    pub classes: Vec<String>,
    /// Names and descriptions, each with its class. They count as examples.
    pub descriptions: Vec<(usize, String)>,
    /// The question on its own, if the embedded judge can be asked it.
    pub question: Option<Arc<Questions>>,
}

impl Task {
    /// The question at `index`.
    pub fn of_question(questions: &Questions, index: usize) -> Result<Self> {
        let question = &questions[index];
        let classes = question.classes();
        if classes.is_empty() {
            let message = format!("`{}` has no classes to learn", question.id());
            return Err(Error::usage(message).hint("use a noul, a choice or a score"));
        }
        let spellings = questions.wire().fields().unwrap_or_default();
        Ok(Self {
            name: question.id().to_owned(),
            kind: question.kind(),
            classes,
            descriptions: descriptions(question),
            question: spellings.get(index).and_then(|(_, wire)| lone(wire)),
        })
    }

    /// A choice among the categories of a spreadsheet's column.
    pub fn of_column(column: &str, categories: Vec<String>) -> Self {
        let options = categories.iter().map(|name| Json::text(name));
        let wire = Json::object([
            ("type", Json::text("choice")),
            ("instructions", Json::text("Which category fits best?")),
            ("options", Json::array(options)),
        ]);
        let names = categories.iter().map(|name| as_words(name));
        Self {
            name: column.to_owned(),
            kind: QuestionType::Choice,
            descriptions: names.enumerate().collect(),
            classes: categories,
            question: lone(&wire),
        }
    }

    /// A yes/no task for one tag.
    pub fn of_tag(tag: &str) -> Self {
        let instructions = format!("Is this about {}?", as_words(tag));
        let wire = Json::object([
            ("type", Json::text("noul")),
            ("instructions", Json::text(&instructions)),
        ]);
        Self {
            name: tag.to_owned(),
            kind: QuestionType::Noul,
            classes: vec!["no".into(), "yes".into()],
            descriptions: vec![(1, as_words(tag))],
            question: lone(&wire),
        }
    }
}

/// Parses one question. `None` if it exceeds the limits, as 300 categories do.
fn lone(wire: &Json) -> Option<Arc<Questions>> {
    let node = Node::from_json(wire.as_str(), &[]).ok()?;
    let fields = node.fields("a question", &QUESTION_KEYS).ok()?;
    questions_from(fields, None).ok().map(Arc::new)
}

fn descriptions(question: &Question) -> Vec<(usize, String)> {
    let mut texts = Vec::new();
    match question.criteria() {
        Criteria::Noul { yes, no } => {
            texts.extend(no.iter().map(|no| (0, prose(no))));
            texts.extend(yes.iter().map(|yes| (1, prose(yes))));
            texts.push((1, prose(question.instructions())));
        }
        Criteria::Choice(options) => {
            for (class, option) in options.iter().enumerate() {
                texts.push((class, as_words(&option.name)));
                texts.extend(option.description.iter().map(|text| (class, prose(text))));
            }
        }
        Criteria::Score(levels) => texts.extend(levels.iter().map(|text| prose(text)).enumerate()),
        Criteria::Box => {}
    }
    texts
}

/// `card_arrival` and `CardArrival` as `card arrival`.
fn as_words(name: &str) -> String {
    let mut words = String::new();
    for character in name.chars() {
        if character.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(if character == '_' { ' ' } else { character });
    }
    words
}

/// Flattens a value to lines of text. Numbers and booleans keep their keys, which give them meaning.
pub fn prose(value: &Json) -> String {
    let lines: Vec<_> = if let Some(fields) = value.fields() {
        let line = |(key, value): &(String, Json)| {
            let is_bare = !value.is_structured() && !value.is_null() && value.as_text().is_none();
            if is_bare {
                format!("{key}: {}", value.plain())
            } else {
                prose(value)
            }
        };
        fields.iter().map(line).collect()
    } else if let Some(items) = value.items() {
        items.iter().map(prose).collect()
    } else if value.is_null() {
        Vec::new()
    } else {
        vec![value.plain().into_owned()]
    };
    lines.join("\n").trim().to_owned()
}

/// Something to classify.
#[derive(Clone)]
pub struct Text {
    pub words: String,
    /// What the embedded judge is to read, if that is more than the words.
    pub state: Option<Json>,
}

impl Text {
    pub fn plain(words: impl Into<String>) -> Self {
        let words = words.into();
        Self { words, state: None }
    }
}

/// How a text came to be labelled, which decides whether the test can count it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// jev drew it at random from the blank rows.
    Check,
    /// The user chose it without seeing jev's answer.
    #[default]
    Fair,
    /// jev picked it for what it would teach, or it was labelled with jev's answer in view.
    Picked,
}

/// A labelled text.
pub struct Example {
    pub text: Text,
    pub key: TextKey,
    pub class: usize,
    pub line: u64,
    pub role: Role,
    /// Whether `line` is in the file that is being labelled.
    pub is_own: bool,
}

impl Example {
    pub fn new(text: Text, class: usize, line: u64) -> Self {
        Self {
            key: crate::base::hash::text_key(&text.words),
            text,
            class,
            line,
            role: Role::Fair,
            is_own: true,
        }
    }

    pub fn labelled_record(&self) -> LabelledRecord {
        LabelledRecord {
            key: self.key,
            class: self.class,
            line: self.line,
        }
    }
}

/// Keeps one example of each text, with its commonest label. A tie keeps all, so as not to inflate accuracy.
pub fn without_repeats(examples: Vec<Example>) -> Vec<Example> {
    let mut examples = examples;
    // So that the order of the file decides nothing.
    examples
        .sort_by(|left, right| (left.role, &left.text.words).cmp(&(right.role, &right.text.words)));
    let records: Vec<_> = examples.iter().map(Example::labelled_record).collect();
    let mut is_kept = vec![false; examples.len()];
    for text in repeats::distinct(&records) {
        for position in text.commonest() {
            is_kept[position] = true;
        }
    }
    let mut verdicts = is_kept.into_iter();
    examples.retain(|_| verdicts.next() == Some(true));
    examples
}
