//! Small operations on English phrases.

use crate::base::json::Json;

#[rustfmt::skip]
const AUXILIARIES: &[&str] = &[
    "is", "are", "was", "were", "am", "do", "does", "did", "has", "have", "had", "can", "could", "should", "would",
    "will", "might", "may", "must", "shall",
];

pub fn is_in(word: &str, list: &[&str]) -> bool {
    let word = word.trim_matches(|character: char| !character.is_alphanumeric());
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Removes an opening such as "Decide whether".
pub fn without_preamble(sentence: &str) -> String {
    const LONGEST: usize = 4;
    let words: Vec<_> = sentence.split_whitespace().collect();
    let end = words
        .iter()
        .take(LONGEST)
        .position(|word| is_in(word, &["if", "whether"]));
    words[end.map_or(0, |end| end + 1)..].join(" ")
}

/// A question as a claim, however ungrammatical: "the order arrived" for "Has the order arrived?".
pub fn without_auxiliary(sentence: &str) -> String {
    let claim = if sentence.ends_with('?') {
        sentence.to_owned()
    } else {
        without_preamble(sentence)
    };
    match &words(&claim)[..] {
        [first, rest @ ..] if is_in(first, AUXILIARIES) && !rest.is_empty() => rest.join(" "),
        all => all.join(" "),
    }
}

/// The words of a sentence, without its final punctuation.
pub fn words(sentence: &str) -> Vec<&str> {
    sentence
        .trim_end_matches(['?', '.', '!', ' ', '\n'])
        .split_whitespace()
        .collect()
}

/// The opening of the statement that the model knows best.
const ABOUT: &str = "This example is about ";

pub fn about(topic: &str) -> String {
    format!("{ABOUT}{topic}")
}

/// A phrase fit for the middle of a sentence. Initialisms and "I" keep their capitals.
pub fn embedded(phrase: &str) -> String {
    let phrase = phrase.trim().trim_end_matches('.');
    let mut characters = phrase.chars();
    match (characters.next(), characters.next()) {
        (Some(first), Some(second)) if second.is_lowercase() || (first, second) == ('A', ' ') => {
            first.to_lowercase().chain(phrase.chars().skip(1)).collect()
        }
        _ => phrase.to_owned(),
    }
}

pub fn capitalised(phrase: &str) -> String {
    phrase
        .chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(phrase.chars().skip(1))
        .collect()
}

/// An identifier such as `lost_card`, `lostCard` or `LOST-CARD` as words.
pub fn from_identifier(name: &str) -> String {
    const LONGEST_INITIALISM: usize = 4;
    if name.contains(' ') {
        return name.to_owned();
    }
    let shouted = name.len() > LONGEST_INITIALISM && !name.contains(char::is_lowercase);
    let mut text = String::new();
    let mut previous = ' ';
    for character in name.chars() {
        let new_word = previous.is_lowercase() && character.is_uppercase();
        text.extend(new_word.then_some(' '));
        match character {
            '_' | '-' => text.push(' '),
            _ if shouted || new_word => text.extend(character.to_lowercase()),
            _ => text.push(character),
        }
        previous = character;
    }
    text
}

/// A description as one phrase. Fields that say what it excludes are left out, as the model would be drawn to them.
pub fn from_description(description: &Json) -> String {
    let is_exclusion = |key: &str| {
        from_identifier(key)
            .split(' ')
            .any(|word| is_in(word, &["not", "exclude", "excludes", "except"]))
    };
    let parts = match description.fields() {
        Some(fields) => fields
            .into_iter()
            .filter(|(key, _)| !is_exclusion(key))
            .map(|(_, value)| value)
            .collect(),
        None => match description.items() {
            Some(items) => items,
            None => return embedded(&description.plain()),
        },
    };
    parts
        .iter()
        .filter(|part| !part.is_blank())
        .map(from_description)
        .collect::<Vec<_>>()
        .join(", ")
}

/// The names that `text` has in backticks.
pub fn backticked(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}
