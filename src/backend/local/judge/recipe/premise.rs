//! Writes a state as the text that the model reads.

use super::instructions::Instructions;
use super::phrase::from_identifier;
use crate::system_one::Json;
use crate::words;

pub struct Premise {
    pub text: String,
    /// The references that name fields of the state.
    pub fields: Vec<String>,
}

impl Premise {
    /// If the instructions name fields of the state, only those are read: the model cannot tell a constant, such
    /// as a refund policy, from the matter to be judged.
    pub fn new(state: &Json, instructions: &Instructions, notes: &mut Vec<String>) -> Self {
        let mut named: Vec<(String, Json)> = Vec::new();
        for path in instructions.references() {
            if !named.iter().any(|(seen, _)| seen == path) {
                named.extend(select(state, path).map(|value| (path.to_owned(), value)));
            }
        }
        let fields: Vec<_> = named.iter().map(|(path, _)| path.clone()).collect();
        let top_level = state.fields().unwrap_or_default();
        let is_named = |key: &str| {
            fields
                .iter()
                .any(|path| path == key || steps(path).next() == Some(key))
        };
        let unread: Vec<_> = top_level
            .iter()
            .map(|(key, _)| key)
            .filter(|key| !is_named(key))
            .collect();
        if !named.is_empty() && !unread.is_empty() {
            notes.push(format!(
                "reads only the fields that the question names, so not {}",
                words::list(unread)
            ));
        }

        let text = match if named.is_empty() { top_level } else { named } {
            fields if fields.is_empty() => lines([("", state)]).join("\n"),
            fields => prose(&fields, &instructions.sentence),
        };
        Self { text, fields }
    }
}

/// Fields that the question takes as given go last and in brackets, where they sway the model least.
fn prose(fields: &[(String, Json)], question: &str) -> String {
    let question = question.to_lowercase();
    let is_given = |name: &str| question.contains(&format!("given `{}`", name.to_lowercase()));
    let (given, matter): (Vec<_>, Vec<_>) = fields
        .iter()
        .map(|(name, value)| (name.as_str(), value))
        .partition(|(name, _)| is_given(name));
    let matter = match matter[..] {
        // A lone label adds nothing, unless the value means nothing without it.
        [(_, value)] if value.is_structured() || value.plain().contains(' ') => {
            lines([("", value)])
        }
        _ => lines(matter),
    };
    match (matter.join("\n"), lines(given).join(", ")) {
        (matter, given) if matter.is_empty() || given.is_empty() => matter + &given,
        (matter, given) => format!("{matter} ({given})"),
    }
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
        // Only the first, or a long label over a long list would multiply the text.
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
