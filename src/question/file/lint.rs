//! Warnings for questions that load but are likely to be answered badly.

use super::{QuestionFile, offset_within};
use crate::base::error::Place;
use crate::base::words::pattern;
use crate::question::system_one::{Choice, Criteria, Node, Question, QuestionType, Value};
use regex::Regex;

pub struct Warning {
    pub rule: &'static str,
    pub message: String,
    pub hint: &'static str,
    pub place: Place,
}

/// A pattern over the words of the instructions.
struct WordingRule {
    rule: &'static str,
    only_nouls: bool,
    pattern: &'static str,
    message: &'static str,
    hint: &'static str,
}

const WORDING_RULES: [WordingRule; 6] = [
    WordingRule {
        rule: "two-conditions",
        only_nouls: true,
        pattern: r"\b(and|or),? (is|are|was|were|does|do|did|has|have|can|should|will) (it|this|that|the|they|there|he|she)\b|\band (also|about|\w+ing (for|to|about))\b|\bboth\b.+\band\b|\?.+\?",
        message: "this asks two things at once",
        hint: "ask one noul for each, and join them in the gate",
    },
    WordingRule {
        rule: "double-negative",
        only_nouls: false,
        pattern: r"(\bnot|n't|\bnever)\b[^.?;,]*\b(not|no|never|without)\b|(\bnot|n't) (un(clear|safe|true|likely|important|related|happy|able|usual|acceptable|necessary|helpful)|in(correct|valid|complete|appropriate|accurate)|im(possible|polite)|irrelevant|dis(satisfied|honest))\b",
        message: "this has a double negative",
        hint: "state it positively",
    },
    WordingRule {
        rule: "absence",
        only_nouls: true,
        pattern: r"\b(free (of|from)|absent|absence of|devoid of|lacks?|lacking)\b|^(is|are) there no\b|^\w+n't\b|^(is|are|does|do|did|has|was) (\S+ ){1,3}(not|(contain|have|include|show) no)\b",
        message: "a high answer here means that something is absent",
        hint: "ask whether it is present, and invert the gate's comparison",
    },
    WordingRule {
        rule: "degree",
        only_nouls: true,
        pattern: r"^(how|rate|to what (extent|degree))\b|\bon a scale\b",
        message: "a noul gives the chance of yes, not a degree",
        hint: "ask a score, with a description for each level",
    },
    WordingRule {
        rule: "generation",
        only_nouls: false,
        pattern: r"^(please )?(write|summari[sz]e|explain|list|generate|describe|translate|rewrite|extract|draft)\b|\b(and|then) (explain|summari[sz]e) (why|it|your)\b",
        message: "this asks for text, and the model only judges",
        hint: "ask a yes/no question, or offer options",
    },
    WordingRule {
        rule: "arithmetic",
        only_nouls: false,
        pattern: r"\b(how many|count the|sum of|add up|average of|(more|fewer|less|greater|longer|shorter|older|newer) than \$?\d|at (least|most) \d|within (the last )?\d+ (hour|day|week|month|year)|(before|after) \d{4}-)",
        message: "the model is unreliable at counting, arithmetic and dates",
        hint: "work it out in code, and bind the result",
    },
];

const CATCH_ALL: &str = r"(?i)(\b|_)(others?|none|neither|neutral|unknown|unclear|unsure|unrelated|else|misc\w*|general|mixed|maybe|no|n/a|not)(\b|_)";
const RELATIVE_LEVEL: &str = r"(?i)\b((previous|next|last|prior) (level|one)|(than|as|like) (the )?(above|below|previous|level)|level \d)\b";
const STATE_PATH: &str = r"`([A-Za-z_]\w*(?:\.\w+|\[\d+\])*)`";
/// A constant this long that no question names is likely to be padding.
const PADDING_BYTES: usize = 2000;

struct Linter<'a> {
    file: &'a QuestionFile,
    warnings: Vec<Warning>,
}

pub fn lint(file: &QuestionFile) -> Vec<Warning> {
    let mut linter = Linter {
        file,
        warnings: Vec::new(),
    };
    let wording: Vec<_> = WORDING_RULES
        .iter()
        .map(|rule| (rule, pattern(rule.pattern)))
        .collect();
    let catch_all = pattern(CATCH_ALL);
    let relative = pattern(RELATIVE_LEVEL);
    let path = pattern(STATE_PATH);
    for (question, node) in file.questions.iter().zip(question_nodes(&file.root)) {
        let instructions = node.get("instructions").unwrap_or(node);
        let criteria = ["criteria", "options", "levels"]
            .iter()
            .find_map(|key| node.get(key))
            .unwrap_or(node);
        linter.wording(question, instructions, &wording);
        linter.paths(question, node, &path);
        linter.comments(node);
        match question.criteria() {
            Criteria::Noul { .. } | Criteria::Box => {}
            Criteria::Choice(options) => linter.options(options, criteria, &catch_all),
            Criteria::Score(_) => linter.levels(criteria, &relative),
        }
    }
    linter.padding();
    linter
        .warnings
        .sort_by_key(|warning| (warning.place.line, warning.place.column));
    linter.warnings
}

fn question_nodes(root: &Node) -> Vec<&Node> {
    match root.get("questions").map(|node| &node.value) {
        Some(Value::Map(entries)) => entries.iter().map(|entry| &entry.node).collect(),
        Some(Value::List(items)) => items.iter().collect(),
        _ => vec![root],
    }
}

fn texts(node: &Node) -> Vec<(&Node, &str)> {
    match &node.value {
        Value::Text(text) => vec![(node, text)],
        Value::List(items) => items.iter().flat_map(texts).collect(),
        Value::Map(entries) => entries
            .iter()
            .flat_map(|entry| texts(&entry.node))
            .collect(),
        Value::Literal { .. } | Value::Data(_) => Vec::new(),
    }
}

fn sent_texts(question: &Node) -> impl Iterator<Item = (&Node, &str)> {
    ["instructions", "criteria", "options", "levels"]
        .iter()
        .filter_map(|key| question.get(key))
        .flat_map(texts)
}

impl Linter<'_> {
    fn warn(
        &mut self,
        offset: usize,
        rule: &'static str,
        message: impl Into<String>,
        hint: &'static str,
    ) {
        let place = Place::new(&self.file.name, &self.file.source, offset);
        self.warnings.push(Warning {
            rule,
            message: message.into(),
            hint,
            place,
        });
    }

    fn wording(
        &mut self,
        question: &Question,
        instructions: &Node,
        rules: &[(&WordingRule, Regex)],
    ) {
        let texts = texts(instructions);
        for (node, text) in &texts {
            let words = text
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .to_lowercase();
            for (rule, pattern) in rules {
                if (!rule.only_nouls || question.kind() == QuestionType::Noul)
                    && pattern.is_match(&words)
                {
                    self.warn(node.offset, rule.rule, rule.message, rule.hint);
                }
            }
        }
        const FILLER: [&str; 20] = [
            "is", "it", "this", "that", "the", "true", "so", "yes", "or", "no", "does", "apply",
            "answer", "question", "check", "which", "one", "pick", "rate", "case",
        ];
        let mut words = texts
            .iter()
            .flat_map(|(_, text)| text.split(|c: char| !c.is_alphanumeric()))
            .filter(|word| !word.is_empty());
        if words.all(|word| FILLER.contains(&word.to_lowercase().as_str())) {
            self.warn(
                instructions.offset,
                "meaning-in-id",
                "the instructions do not say what to judge",
                "the model never sees the id, so put its meaning here",
            );
        }
    }

    fn comments(&mut self, question: &Node) {
        for (node, text) in sent_texts(question) {
            let after = self
                .file
                .source
                .get(node.offset..)
                .and_then(|written| written.strip_prefix(text)?.strip_prefix(" #"));
            if after.is_some_and(|after| after.starts_with(char::is_alphanumeric)) {
                self.warn(
                    node.offset + text.len() + 1,
                    "cut-by-comment",
                    "YAML reads the rest of this line as a comment",
                    "put the text in quotes",
                );
            }
        }
    }

    fn paths(&mut self, question: &Question, node: &Node, pattern: &Regex) {
        let labels = question.labels();
        for (scalar, text) in sent_texts(node) {
            for found in pattern.find_iter(text) {
                let path = found.as_str().trim_matches('`');
                let steps: Vec<_> = path
                    .split(['.', '[', ']'])
                    .filter(|step| !step.is_empty())
                    .collect();
                let in_instructions = node
                    .get("instructions")
                    .is_some_and(|instructions| instructions.get(path).is_some());
                let template = &self.file.template;
                if !(template.may_have(&steps)
                    || template.may_have(&[path])
                    || in_instructions
                    || labels.iter().any(|label| label == path))
                {
                    let offset = offset_within(scalar, text, found.start(), &self.file.source);
                    self.warn(
                        offset,
                        "unknown-path",
                        format!("the state has no `{path}`"),
                        "name a field of `state`, or use quotes for other words",
                    );
                }
            }
        }
    }

    fn options(&mut self, options: &[Choice], node: &Node, catch_all: &Regex) {
        let described = |option: &Choice| {
            option
                .description
                .as_ref()
                .map(|description| description.plain().trim().to_lowercase())
        };
        for (index, option) in options.iter().enumerate() {
            let same = |other: &&Choice| {
                other.name.eq_ignore_ascii_case(&option.name)
                    || described(option).is_some_and(|text| Some(text) == described(other))
            };
            if let Some(twin) = options[..index].iter().find(same) {
                let message = format!("the options `{}` and `{}` overlap", twin.name, option.name);
                self.warn(
                    node.get(&option.name).unwrap_or(node).offset,
                    "overlap",
                    message,
                    "merge them, or say what sets them apart",
                );
            }
        }
        let has_companion = self
            .file
            .questions
            .iter()
            .any(|question| question.kind() == QuestionType::Noul);
        let catches_all = |option: &Choice| {
            catch_all.is_match(&option.name)
                || described(option)
                    .is_some_and(|text| text.contains("none of") || text.contains("anything else"))
        };
        if !has_companion && !options.iter().any(catches_all) {
            self.warn(
                node.offset,
                "no-catch-all",
                "one option wins even when none fits",
                "add an option such as `other`, or a noul that asks whether any applies",
            );
        }
    }

    fn levels(&mut self, node: &Node, relative: &Regex) {
        let Value::List(levels) = &node.value else {
            return;
        };
        if let Some(level) = levels.iter().find(|level| {
            level
                .name("")
                .is_ok_and(|text| !text.contains(char::is_alphabetic))
        }) {
            self.warn(
                level.offset,
                "bare-level",
                "a level that is only a number means nothing to the model",
                "describe what each level looks like",
            );
        }
        for (level, _) in texts(node)
            .into_iter()
            .filter(|(_, text)| relative.is_match(text))
        {
            self.warn(
                level.offset,
                "relative-level",
                "this level refers to another",
                "describe each level so that it stands alone",
            );
        }
    }

    fn padding(&mut self) {
        let Some(Value::Map(fields)) = self.file.root.get("state").map(|state| &state.value) else {
            return;
        };
        for field in fields {
            if field.node.to_json().as_str().len() > PADDING_BYTES
                && !self.file.questions.wire().as_str().contains(&field.key)
            {
                self.warn(
                    field.offset,
                    "padding",
                    format!("`{}` is long, and no question names it", field.key),
                    "name it in backticks, or leave it out",
                );
            }
        }
    }
}

/// A finding's severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    /// Reported, but never blocks.
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}
