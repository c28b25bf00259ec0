//! The one normaliser: every way of writing a question ends here.

use super::{Choice, Criteria, Entry, Fields, Node, Question, QuestionType, Questions, Value};
use crate::base::error::Mistake;
use crate::base::json::Content;
use crate::base::words;
use std::{collections::HashSet, ops::RangeInclusive};

/// The keys that spell one question.
pub const QUESTION_KEYS: [&str; 5] = ["type", "instructions", "criteria", "options", "levels"];
const OPTION_COUNT: RangeInclusive<usize> = 2..=255;
const LEVEL_COUNT: RangeInclusive<usize> = 2..=10;

/// Reads a document's `questions`, or else the lone question at its top, whose type may be `implied`.
pub fn questions_from(
    document: Fields,
    implied: Option<QuestionType>,
) -> Result<Questions, Mistake> {
    let Some(several) = document.get("questions") else {
        return Ok(Questions::new(
            vec![question(document, None, implied)?],
            true,
        ));
    };
    if let Some((key, node)) = QUESTION_KEYS
        .iter()
        .find_map(|key| Some((key, document.get(key)?)))
    {
        return Err(node
            .mistake(format!("`{key}` cannot stand beside `questions`"))
            .hint("move it into one of the questions"));
    }
    let list = match &several.value {
        Value::Map(entries) => entries
            .iter()
            .map(question_by_id)
            .collect::<Result<_, _>>()?,
        Value::List(items) => listed_questions(items)?,
        _ => {
            return Err(several.mistake(
                "`questions` must be a map by id, or a list of questions with an `id` each",
            ));
        }
    };
    if list.is_empty() {
        return Err(several
            .mistake("`questions` is empty")
            .hint("add at least one question"));
    }
    Ok(Questions::new(list, false))
}

fn question_by_id(entry: &Entry) -> Result<Question, Mistake> {
    if entry.key.trim().is_empty() {
        return Err(Mistake::new(entry.offset, "a question's id is empty"));
    }
    let fields = entry.node.fields("a question", &QUESTION_KEYS)?;
    question(fields, Some(&entry.key), None)
}

fn listed_questions(items: &[Node]) -> Result<Vec<Question>, Mistake> {
    let allowed = [&["id"][..], &QUESTION_KEYS].concat();
    let mut seen = HashSet::new();
    let mut questions = Vec::new();
    for item in items {
        let fields = item.fields("a question", &allowed)?;
        let id = unique(fields.require("id")?, "question id", &mut seen)?;
        questions.push(question(fields, Some(id), None)?);
    }
    Ok(questions)
}

fn question(
    fields: Fields,
    id: Option<&str>,
    implied: Option<QuestionType>,
) -> Result<Question, Mistake> {
    let kind = question_type(fields, implied)?;
    let written = fields.require("instructions")?;
    let instructions = Content::new(written.to_json())
        .ok_or_else(|| written.mistake("`instructions` must be text, an object or a list"))?;
    if instructions.is_blank() {
        return Err(written
            .mistake("the question is empty")
            .hint("say what is to be judged"));
    }
    let criteria = match (kind, criteria_node(fields, kind)?) {
        (QuestionType::Noul, None) => Criteria::Noul {
            yes: None,
            no: None,
        },
        (QuestionType::Noul, Some(node)) => {
            let sides = node.fields("a noul's criteria", &["true", "false"])?;
            Criteria::Noul {
                yes: sides.get("true").and_then(description),
                no: sides.get("false").and_then(description),
            }
        }
        (QuestionType::Choice, Some(node)) => Criteria::Choice(options(node)?),
        (QuestionType::Score, Some(node)) => Criteria::Score(levels(node)?),
        (QuestionType::Box, None) => Criteria::Box,
        (QuestionType::Box, Some(node)) => {
            return Err(node
                .mistake("a box has no criteria")
                .hint("say what to find in `instructions`"));
        }
        (QuestionType::Choice, None) => {
            return Err(fields
                .node()
                .mistake("a choice has no options")
                .hint("add `criteria` or `options`"));
        }
        (QuestionType::Score, None) => {
            return Err(fields
                .node()
                .mistake("a score has no levels")
                .hint("add `criteria` or `levels`"));
        }
    };
    Ok(Question {
        id: id.unwrap_or(kind.name()).to_owned(),
        instructions,
        criteria,
    })
}

fn question_type(fields: Fields, implied: Option<QuestionType>) -> Result<QuestionType, Mistake> {
    let Some(node) = fields.get("type") else {
        return implied.ok_or_else(|| {
            fields
                .node()
                .mistake("`type` is missing")
                .hint("add `type`: noul, choice, score or box")
        });
    };
    let name = node.name("`type`")?;
    match (
        QuestionType::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name)),
        implied,
    ) {
        (Some(kind), Some(implied)) if kind != implied => Err(node
            .mistake(format!(
                "`type` is `{name}`, but this asks a {}",
                implied.name()
            ))
            .hint(format!("use `jev {name}`"))),
        (Some(kind), _) => Ok(kind),

        (None, _) => Err(node
            .mistake(format!("unknown question type `{name}`"))
            .hint(words::suggest(
                name,
                QuestionType::ALL.map(QuestionType::name),
            ))),
    }
}

/// `criteria`, or the key that stands for it in this type of question.
fn criteria_node(fields: Fields<'_>, kind: QuestionType) -> Result<Option<&Node>, Mistake> {
    let mut found = fields.get("criteria");
    for (alias, owner) in [
        ("options", QuestionType::Choice),
        ("levels", QuestionType::Score),
    ] {
        let Some(node) = fields.get(alias) else {
            continue;
        };
        if kind != owner {
            return Err(node
                .mistake(format!(
                    "`{alias}` belongs to a {}, and this is a {}",
                    owner.name(),
                    kind.name()
                ))
                .hint("change the type, or use `criteria`"));
        }
        if found.replace(node).is_some() {
            return Err(node
                .mistake(format!("both `criteria` and `{alias}` are given"))
                .hint("keep one of them"));
        }
    }
    Ok(found)
}

fn options(node: &Node) -> Result<Vec<Choice>, Mistake> {
    let options = match &node.value {
        Value::Map(entries) => entries
            .iter()
            .map(option_by_name)
            .collect::<Result<_, _>>()?,
        Value::List(items) => listed_options(items)?,
        _ => {
            return Err(node
                .mistake("a choice's options must be a map of names to descriptions, or a list"));
        }
    };
    check_count(node, options.len(), OPTION_COUNT, "a choice", "options")?;
    Ok(options)
}

fn option_by_name(entry: &Entry) -> Result<Choice, Mistake> {
    if entry.key.trim().is_empty() {
        return Err(Mistake::new(entry.offset, "an option's name is empty"));
    }
    Ok(Choice {
        name: entry.key.clone(),
        description: description(&entry.node),
    })
}

/// Each item is a name, or an object with `option` and `description`.
fn listed_options(items: &[Node]) -> Result<Vec<Choice>, Mistake> {
    let mut seen = HashSet::new();
    let mut options = Vec::new();
    for item in items {
        let mut name = item;
        if let Value::Map(_) = item.value {
            let fields = item.fields("an option", &["option", "description"])?;
            // An option may be named `null`, which `require` would take for a missing one.
            name = item
                .get("option")
                .map_or_else(|| fields.require("option"), Ok)?;
        }
        options.push(Choice {
            name: unique(name, "option", &mut seen)?.to_owned(),
            description: item.get("description").and_then(description),
        });
    }
    Ok(options)
}

fn levels(node: &Node) -> Result<Vec<Content>, Mistake> {
    let items = node.list("a score's levels, lowest first,")?;
    check_count(node, items.len(), LEVEL_COUNT, "a score", "levels")?;
    let mut levels = Vec::new();
    for item in items {
        let level = match &item.value {
            Value::Literal { .. } => Content::text(item.name("a level")?),
            _ => description(item)
                .ok_or_else(|| item.mistake("a level is empty").hint("describe it"))?,
        };
        if levels.contains(&level) {
            return Err(item
                .mistake(format!("duplicate level `{}`", level.plain()))
                .hint("make each level distinct"));
        }
        levels.push(level);
    }
    Ok(levels)
}

/// Null and blank text describe nothing; a number or boolean is the text that was typed.
fn description(node: &Node) -> Option<Content> {
    match &node.value {
        _ if node.is_null() => None,
        Value::Literal { typed, .. } => Some(Content::text(typed)),
        _ => Content::new(node.to_json()).filter(|content| !content.is_blank()),
    }
}

fn unique<'a>(node: &'a Node, what: &str, seen: &mut HashSet<&'a str>) -> Result<&'a str, Mistake> {
    let name = node.name(&format!("the {what}"))?;
    if seen.insert(name) {
        Ok(name)
    } else {
        Err(node
            .mistake(format!("duplicate {what} `{name}`"))
            .hint("remove or rename one of them"))
    }
}

fn check_count(
    node: &Node,
    count: usize,
    allowed: RangeInclusive<usize>,
    owner: &str,
    parts: &str,
) -> Result<(), Mistake> {
    if allowed.contains(&count) {
        return Ok(());
    }
    let hint = if count < *allowed.start() {
        format!("add {parts}, or ask a noul")
    } else {
        format!("merge some {parts}")
    };
    Err(node
        .mistake(format!(
            "{owner} takes {} to {} {parts}, and this has {count}",
            allowed.start(),
            allowed.end()
        ))
        .hint(hint))
}
