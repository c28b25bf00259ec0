//! Small operations on English phrases. A word list is one string, its words separated by spaces.

use crate::question::system_one::Json;

pub const DETERMINERS: &str =
    "the this that these those a an any some my our your their his her its";
/// Nouns by which a question refers to the state itself.
const TEXT_NOUNS: &str = "text message ticket line input state content example sentence utterance email e-mail note \
    comment post review document passage entry record item request query conversation article tweet feedback \
    question headline story report chat sms transcript paragraph";

pub fn is_in(word: &str, list: &str) -> bool {
    let word = word.trim_matches(|character: char| !character.is_alphanumeric());
    list.split(' ')
        .any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The words of a sentence, without its final punctuation.
pub fn words(sentence: &str) -> Vec<&str> {
    sentence
        .trim_end_matches(['?', '.', '!', ' ', '\n'])
        .split_whitespace()
        .collect()
}

/// What follows the first of `phrases` that `words` begins with.
pub fn after_any<'a, 'w>(words: &'a [&'w str], phrases: &[&str]) -> Option<&'a [&'w str]> {
    phrases.iter().find_map(|phrase| {
        let (head, rest) = words.split_at_checked(phrase.split(' ').count())?;
        head.iter()
            .zip(phrase.split(' '))
            .all(|(word, wanted)| is_in(word, wanted))
            .then_some(rest)
    })
}

/// What follows an opening such as "the customer's message", which stands for the state.
pub fn after_text_noun<'a, 'w>(words: &'a [&'w str]) -> Option<&'a [&'w str]> {
    const KINDS: &str =
        "following given customer user guest support log news product movie film hotel text chat";
    let is_kind = |word: &str| word.ends_with("'s") || is_in(word, KINDS);
    match words {
        [the, kind, noun, rest @ ..]
            if is_in(the, "the this") && is_kind(kind) && is_in(noun, TEXT_NOUNS) =>
        {
            Some(rest)
        }
        [the, noun, rest @ ..] if is_in(the, "the this") && is_in(noun, TEXT_NOUNS) => Some(rest),
        _ => None,
    }
}

/// The words without phrases such as "in this review", which only point at the state.
pub fn without_pointers<'w>(mut words: &[&'w str]) -> Vec<&'w str> {
    let mut kept = Vec::new();
    while let [word, rest @ ..] = words {
        match after_text_noun(rest).filter(|_| is_in(word, "of in given")) {
            Some(after) if kept.is_empty() || !after.is_empty() => words = after,
            _ => {
                kept.push(*word);
                words = rest;
            }
        }
    }
    kept
}

/// The opening of the statement that the model knows best.
pub const ABOUT: &str = "This example is about ";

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
            .any(|word| is_in(word, "not exclude excludes except"))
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

/// A question without its references to `fields`, whose job is done once they have chosen the premise.
pub fn without_fields(sentence: &str, fields: &[String]) -> String {
    let mut sentence = sentence.to_owned();
    for field in fields {
        let reference = format!("`{field}`");
        for lead in ["given", "considering", "based on", "according to", "in"] {
            sentence = sentence
                .replace(&format!("{} {reference}, ", capitalised(lead)), "")
                .replace(&format!(", {lead} {reference}"), "")
                .replace(&format!(" {lead} {reference}"), "");
        }
        let name = match fields {
            [_] => "this text".into(),
            _ => format!(
                "the {}",
                from_identifier(field.rsplit('.').next().unwrap_or(field))
            ),
        };
        sentence = sentence
            .replace(&format!("the {reference}"), &name)
            .replace(&reference, &name);
    }
    sentence
}
