//! Finds the one sentence that asks the question, in instructions that may be long or structured.

use super::phrase::{backticked, from_description, is_in};
use crate::base::json::Json;

use std::collections::HashSet;

#[rustfmt::skip]
const QUESTION_KEYS: &[&str] = &[
    "question", "ask", "task", "instruction", "instructions", "prompt", "statement", "claim",
];

pub struct Instructions {
    pub sentence: String,
    /// The text that holds that sentence.
    main: String,
    /// Every text in the instructions, with the key that it stands under.
    texts: Vec<(String, String)>,
    /// The top-level fields of structured instructions, which the sentence may name in backticks.
    fields: Vec<(String, Json)>,
}

impl Instructions {
    pub fn new(json: &Json) -> Self {
        let mut texts = Vec::new();
        gather("", json, &mut texts);
        let rank =
            |(key, text): &&(String, String)| (!is_in(key, QUESTION_KEYS), !text.contains('?'));
        let main = texts.iter().min_by_key(rank).map_or("", |(_, text)| text);
        Self {
            sentence: asking_sentence(main).replace('’', "'"),
            main: main.to_owned(),
            fields: json.fields().unwrap_or_default(),
            texts,
        }
    }

    /// Names in backticks that may be fields of the state.
    pub fn references(&self) -> Vec<&str> {
        self.texts
            .iter()
            .flat_map(|(_, text)| backticked(text))
            .filter(|name| self.field(name).is_none())
            .collect()
    }

    /// `statement` with each field of the instructions that it names replaced by its value, and no backticks.
    pub fn fill(&self, statement: &str) -> String {
        // Each field is expanded only once, so that a statement is never longer than its instructions.
        let mut filled = HashSet::new();
        let part = |(index, text)| match self.field(text) {
            Some(value) if index % 2 == 1 && filled.insert(text) => {
                from_description(value).trim_end_matches('?').to_owned()
            }
            _ => text.to_owned(),
        };
        statement.split('`').enumerate().map(part).collect()
    }

    /// Joins the texts that the question does not reference by name, with the question last. `None` if the result is so
    /// long that the reader would lose the question.
    pub fn whole(&self) -> Option<String> {
        const MAX_WORDS: usize = 120;
        let is_context = |(key, text): &&(String, String)| {
            *text != self.main && !backticked(&self.main).any(|name| name == key)
        };
        let context = self
            .texts
            .iter()
            .filter(is_context)
            .map(|(_, text)| text.as_str());
        let whole = context
            .chain([self.main.as_str()])
            .collect::<Vec<_>>()
            .join(" ");
        whole.split(' ').nth(MAX_WORDS).is_none().then_some(whole)
    }

    fn field(&self, name: &str) -> Option<&Json> {
        self.fields
            .iter()
            .find(|(key, _)| key == name)
            .map(|(_, value)| value)
    }
}

fn gather(key: &str, json: &Json, texts: &mut Vec<(String, String)>) {
    if let Some(fields) = json.fields() {
        fields
            .iter()
            .for_each(|(key, value)| gather(key, value, texts));
    } else if let Some(items) = json.items() {
        items.iter().for_each(|item| gather(key, item, texts));
    } else if !json.is_blank() {
        texts.push((
            key.to_owned(),
            json.plain()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        ));
    }
}

/// The first sentence that asks something, or else all of `text`.
fn asking_sentence(text: &str) -> &str {
    let sentences = sentences(text);
    let question = sentences.iter().find(|sentence| sentence.ends_with('?'));
    let condition = || {
        sentences.iter().find(|sentence| {
            sentence
                .split(' ')
                .any(|word| is_in(word, &["if", "whether"]))
        })
    };
    question.or_else(condition).unwrap_or(&text)
}

/// The sentences of a text whose words are separated by single spaces.
fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut end) = (Vec::new(), 0, 0);
    for word in text.split_inclusive(' ') {
        end += word.len();
        let word = word.trim_end();
        let is_full_stop = word.ends_with(['.', '!'])
            && !is_in(
                word,
                &["e.g", "i.e", "mr", "mrs", "ms", "dr", "st", "vs", "u.s"],
            );
        if end == text.len()
            || word.ends_with('?')
            || (is_full_stop && text[end..].starts_with(char::is_uppercase))
        {
            sentences.push(text[start..end].trim_end());
            start = end;
        }
    }
    sentences
}
