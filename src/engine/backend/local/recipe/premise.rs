//! Writes a state as the text that the model reads.

use super::instructions::Instructions;
use super::phrase::{self, capitalised, from_identifier, is_in};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::words;

/// A value in the state, and the path that leads to it.
type Field = (String, Json);

pub struct Premise {
    pub text: String,
    /// The references that name fields of the state.
    fields: Vec<String>,
    /// The name and text of each field, if the question compares them.
    pub compared: Vec<(String, String)>,
}

impl Premise {
    /// If the instructions name fields of the state, only those are read: the model cannot tell a constant, such
    /// as a refund policy, from the matter to be judged.
    pub fn new(state: &Json, instructions: &Instructions, notes: &mut Vec<String>) -> Result<Self> {
        let named = named_fields(state, instructions);
        let fields: Vec<_> = named.iter().map(|(path, _)| path.clone()).collect();
        let top_level = state.fields().unwrap_or_default();
        if named.is_empty() {
            let text = if top_level.is_empty() {
                lines([("", state)]).join("\n")
            } else {
                prose(&top_level, &instructions.sentence)
            };
            let compared = compared(
                &top_level,
                compares_unnamed(&top_level, &instructions.sentence),
            );
            return Ok(Self {
                text,
                fields,
                compared,
            });
        }

        check_not_empty(&named, &instructions.sentence)?;
        let is_named = |key: &str| {
            fields
                .iter()
                .any(|path| path == key || steps(path).next() == Some(key))
        };
        let mut unread: Vec<_> = top_level.iter().map(|(key, _)| key).collect();
        unread.retain(|key| !is_named(key));
        if !unread.is_empty() {
            let unread = words::list(unread);
            notes.push(format!(
                "reads only the fields that the question names, so not {unread}"
            ));
        }
        let text = prose(&named, &instructions.sentence);
        let judged = named
            .iter()
            .filter(|(name, _)| !is_given(name, &instructions.sentence));
        let compared = compared(&named, judged.count() > 1);
        Ok(Self {
            text,
            fields,
            compared,
        })
    }

    /// Replaces each field reference with its name in words if fields are compared, or else with "this".
    pub fn without_references(&self, question: &str) -> String {
        let mut question = question.to_owned();
        for field in &self.fields {
            let reference = format!("`{field}`");
            if !self.compared.is_empty() {
                question = question.replace(&reference, &spoken(field));
                continue;
            }
            for lead in ["given", "considering", "based on", "according to", "in"] {
                question = question
                    .replace(&format!("{} {reference}, ", capitalised(lead)), "")
                    .replace(&format!(", {lead} {reference}"), "")
                    .replace(&format!(" {lead} {reference}"), "");
            }
            question = question
                .replace(&format!("the {reference}"), "this")
                .replace(&reference, "this");
        }
        question
    }
}

/// A field's name as the reader sees it.
fn spoken(path: &str) -> String {
    from_identifier(path).replace('.', " ")
}

/// Formats a field for the reader's prompt.
pub fn quoted(name: &str, text: &str) -> String {
    format!("{name}: \"{text}\"")
}

fn compared(fields: &[Field], is_comparison: bool) -> Vec<(String, String)> {
    let text = |(path, value): &Field| (spoken(path), lines([("", value)]).join(", "));
    fields.iter().filter(|_| is_comparison).map(text).collect()
}

/// Whether a question with no backticks names two fields, or asks how a few belong together.
fn compares_unnamed(fields: &[Field], question: &str) -> bool {
    #[rustfmt::skip]
    const RELATIONS: &[&str] = &[
        "same", "match", "matches", "duplicate", "duplicates", "both", "two", "relevant", "agree", "contradict",
    ];
    let asked = format!(" {} ", phrase::words(question).join(" ").to_lowercase());
    let is_named =
        |(name, _): &&Field| asked.contains(&format!(" {} ", spoken(name).to_lowercase()));
    let speaks_of_relation = asked.split(' ').any(|word| is_in(word, RELATIONS));
    fields.iter().filter(is_named).count() > 1 || (fields.len() > 1 && speaks_of_relation)
}

fn named_fields(state: &Json, instructions: &Instructions) -> Vec<Field> {
    let mut named: Vec<Field> = Vec::new();
    for path in instructions.references() {
        let is_new = !named.iter().any(|(seen, _)| seen == path);
        if is_new && let Some(value) = select(state, path) {
            named.push((path.to_owned(), value));
        }
    }
    named
}

/// Fails if the judged fields are all blank, since that answer could pass a gate whatever the other fields say.
fn check_not_empty(named: &[Field], question: &str) -> Result<()> {
    let mut judged: Vec<_> = named
        .iter()
        .filter(|(name, _)| !is_given(name, question))
        .collect();
    if judged.is_empty() {
        judged.extend(named);
    }
    if judged.iter().any(|(_, value)| !value.is_blank()) {
        return Ok(());
    }
    let names = words::list(judged.iter().map(|(name, _)| name));
    let message = format!(
        "there is nothing to judge: the question is about {names}, which the state leaves empty"
    );
    let hint =
        "the embedded judge reads only the fields that a question names; name others, or none";
    Err(Error::input(message).hint(hint))
}

/// Whether the question takes the field as background, and not as the matter to be judged.
fn is_given(name: &str, question: &str) -> bool {
    let phrase = format!("given `{name}`");
    question.to_lowercase().contains(&phrase.to_lowercase())
}

/// Writes the fields as text. Background fields go last and in brackets, where they sway the model least.
fn prose(fields: &[Field], question: &str) -> String {
    let (given, matter): (Vec<_>, Vec<_>) = fields
        .iter()
        .map(|(name, value)| (name.as_str(), value))
        .partition(|(name, _)| is_given(name, question));
    let matter = match matter[..] {
        // Drop a single field's label, unless the value means nothing without it.
        [(_, value)] if value.is_structured() || value.plain().contains(' ') => {
            lines([("", value)])
        }
        _ => lines(matter),
    };
    let (matter, given) = (matter.join("\n"), lines(given).join(", "));
    if matter.is_empty() || given.is_empty() {
        return matter + &given;
    }
    format!("{matter} ({given})")
}

fn lines<'a>(fields: impl IntoIterator<Item = (&'a str, &'a Json)>) -> Vec<String> {
    let mut lines = Vec::new();
    fields
        .into_iter()
        .for_each(|(label, value)| write(label, value, &mut lines));
    lines
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

/// The value at a key, or at a path such as `ticket.messages[0]`.
fn select(state: &Json, path: &str) -> Option<Json> {
    let child = |parent: &Json, step: &str| match parent.fields() {
        Some(fields) => fields
            .into_iter()
            .find(|(key, _)| key == step)
            .map(|(_, value)| value),
        None => parent.items()?.into_iter().nth(step.parse().ok()?),
    };
    let mut steps = steps(path);
    child(state, path).or_else(|| {
        let first = child(state, steps.next()?)?;
        steps.try_fold(first, |parent, step| child(&parent, step))
    })
}

/// Adds a `label: value` line for each value in `json`, labelled by its nearest key.
fn write(label: &str, json: &Json, lines: &mut Vec<String>) {
    if let Some(fields) = json.fields() {
        match as_turn(&fields) {
            Some((speaker, speech)) => write(&speaker.plain(), speech, lines),
            None => fields
                .iter()
                .for_each(|(key, value)| write(key, value, lines)),
        }
    } else if let Some(items) = json.items() {
        // Label only the first item, or a long label over a long list would multiply the text.
        items
            .iter()
            .enumerate()
            .for_each(|(index, item)| write(if index == 0 { label } else { "" }, item, lines));
    } else if !json.is_blank() {
        let value = json.plain();
        lines.push(if label.is_empty() {
            value.into_owned()
        } else {
            format!("{}: {value}", from_identifier(label))
        });
    }
}

/// The speaker and the words of a turn in a conversation.
fn as_turn(fields: &[(String, Json)]) -> Option<(&Json, &Json)> {
    let field = |keys: &[&str]| {
        fields
            .iter()
            .find(|(key, _)| keys.contains(&key.as_str()))
            .map(|(_, value)| value)
    };
    let speaker =
        field(&["role", "from", "speaker", "author"]).filter(|speaker| !speaker.is_structured())?;
    let speech = field(&["text", "content", "message", "body"])?;
    (fields.len() == 2).then_some((speaker, speech))
}
