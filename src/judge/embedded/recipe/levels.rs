//! Statements for a score's levels.

use super::phrase::{DETERMINERS, about, after_any, after_text_subject, capitalised, from_description, is_in, words};
use crate::system_one::Content;

/// Words that say how much, but not of what.
const DEGREES: &str = "none no not at all minimal lowest low slight slightly a little bit mild mildly some somewhat \
    medium mid moderate moderately normal fairly quite high highly highest very extreme extremely critical lot";
const ADVERBS: [&str; 5] = ["not", "slightly", "somewhat", "very", "extremely"];
const AMOUNTS: [&str; 5] = ["very low", "low", "medium", "high", "very high"];
/// A level with more words than this describes a situation rather than naming a quality.
const LONGEST_QUALITY: usize = 3;

/// What a question measures.
enum Scale {
    /// "How urgent is this?"
    Quality {
        adjective: String,
        subject: String,
    },
    /// "Rate the urgency."
    Quantity(String),
    Unknown,
}

pub fn statements(question: &str, levels: &[Content], notes: &mut Vec<String>) -> Vec<String> {
    let levels: Vec<_> = levels.iter().map(|level| from_description(level)).collect();
    let is_number = |word: &str| !word.contains(char::is_alphabetic);
    let are_degrees = levels.iter().flat_map(|level| words(level)).all(|word| is_number(word) || is_in(word, DEGREES));
    let are_qualities = levels.iter().all(|level| words(level).len() <= LONGEST_QUALITY);
    let scale = scale(question);
    if are_degrees && (matches!(scale, Scale::Unknown) || levels.len() > ADVERBS.len()) {
        notes.push("needs levels that describe themselves, such as \"calm\" and \"furious\", not bare degrees".into());
    }
    let statement = |(index, level): (usize, &String)| {
        let step = (index as f64 / (levels.len() - 1) as f64 * (ADVERBS.len() - 1) as f64).round() as usize;
        match &scale {
            Scale::Quality { adjective, subject } if are_degrees => {
                format!("{subject} is {} {adjective}", ADVERBS[step])
            }
            Scale::Quantity(noun) if are_degrees && is_number(level) => format!("The {noun} is {}", AMOUNTS[step]),
            Scale::Quantity(noun) if are_qualities => format!("The {noun} is {level}"),
            Scale::Quality { subject, .. } if are_qualities => format!("{subject} is {level}"),
            _ if are_qualities => format!("This example is {level}"),
            _ => about(level),
        }
    };
    levels.iter().enumerate().map(statement).collect()
}

fn scale(question: &str) -> Scale {
    let words = words(question);
    if let [how, adjective, verb, subject @ ..] = words.as_slice()
        && is_in(how, "how")
        && is_in(verb, "is are was were does do")
    {
        let subject: Vec<_> =
            subject.iter().copied().filter(|word| !is_in(word, "seem sound feel look appear")).collect();
        let is_the_text = after_text_subject(&[&subject[..], &["is"]].concat()) == Some(&["is"]);
        let subject =
            if is_the_text || subject.is_empty() { "This example".into() } else { capitalised(&subject.join(" ")) };
        return Scale::Quality { adjective: adjective.to_lowercase(), subject };
    }
    let named = after_any(&words, &["what is", "what's", "rate", "score", "grade", "assess", "estimate", "how much"]);
    let noun = named.or((words.len() <= 2).then_some(&words)).unwrap_or_default().iter();
    let noun = noun.skip_while(|word| is_in(word, DETERMINERS) || is_in(word, "level degree of"));
    match noun.take_while(|word| !is_in(word, "of in on from for is does")).copied().collect::<Vec<_>>() {
        noun if noun.is_empty() => Scale::Unknown,
        noun => Scale::Quantity(noun.join(" ").to_lowercase()),
    }
}
