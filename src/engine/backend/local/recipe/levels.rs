//! Statements for a score's levels.

use super::noul::is_auxiliary;
use super::phrase::{
    DETERMINERS, about, after_any, after_text_noun, capitalised, from_description, is_in, words,
};
use crate::question::system_one::Content;

/// Words that say how much, but not of what.
const DEGREES: &str = "none no not at all minimal lowest low slight slightly a little bit mild mildly some somewhat \
    medium mid moderate moderately normal fairly quite high highly highest very extreme extremely critical lot";
const ADVERBS: [&str; 5] = ["not", "slightly", "somewhat", "quite", "very"];
const AMOUNTS: [&str; 5] = ["very low", "low", "medium", "high", "very high"];
const GRADES: [&str; 5] = ["terrible", "bad", "okay", "good", "excellent"];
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
    /// "Rate this review."
    Merit,
    Unknown,
}

pub fn statements(question: &str, levels: &[Content], notes: &mut Vec<String>) -> Vec<String> {
    let levels: Vec<_> = levels.iter().map(|level| from_description(level)).collect();
    let is_number = |text: &str| {
        text.split(' ')
            .all(|word| !word.contains(char::is_alphabetic) || is_in(word, "star stars"))
    };
    let are_degrees = levels
        .iter()
        .flat_map(|level| words(level))
        .all(|word| is_number(word) || is_in(word, DEGREES));
    let are_qualities = levels.iter().map(|level| words(level)).all(|words| {
        words.len() <= LONGEST_QUALITY
            && !words
                .iter()
                .any(|word| is_auxiliary(word) || is_in(word, "this the"))
    });
    let scale = scale(question);
    if are_degrees && (matches!(scale, Scale::Unknown) || levels.len() > ADVERBS.len()) {
        notes.push("needs levels that describe themselves, such as \"calm\" and \"furious\", not bare degrees".into());
    }
    let statement = |(index, level): (usize, &String)| {
        let step = (index as f64 / (levels.len() - 1) as f64 * (ADVERBS.len() - 1) as f64).round()
            as usize;
        match &scale {
            Scale::Quality { adjective, subject } if are_degrees => {
                format!("{subject} is {} {adjective}", ADVERBS[step])
            }
            Scale::Merit if are_degrees => format!("This example is {}", GRADES[step]),
            Scale::Quantity(noun) if are_degrees && is_number(level) => {
                format!("The {noun} is {}", AMOUNTS[step])
            }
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
    let is_the_text = |words: &[&str]| {
        after_text_noun(words)
            .or(after_any(words, &["this", "it"]))
            .is_some_and(<[_]>::is_empty)
    };
    if let [how, adjective, verb, rest @ ..] = words.as_slice()
        && is_in(how, "how")
        && let Some(subject) = match rest {
            [subject @ .., last] if is_in(last, "seem sound feel look appear") => Some(subject),
            _ => is_in(verb, "is are was were").then_some(rest),
        }
    {
        let subject = if subject.is_empty() || is_the_text(subject) {
            "This example".into()
        } else {
            capitalised(&subject.join(" "))
        };
        return Scale::Quality {
            adjective: adjective.to_lowercase(),
            subject,
        };
    }
    let named = after_any(
        &words,
        &[
            "what is", "what's", "rate", "score", "grade", "assess", "estimate", "how much",
        ],
    );
    let named = named
        .or((words.len() <= 2).then_some(&words))
        .unwrap_or_default();
    let named = after_any(named, &["the level of", "the degree of"]).unwrap_or(named);
    let noun = named
        .split(|word| is_in(word, "of in on from for is does"))
        .next()
        .unwrap_or_default();
    match noun {
        _ if is_the_text(noun) => Scale::Merit,
        [the, noun @ ..] if is_in(the, DETERMINERS) && !noun.is_empty() => {
            Scale::Quantity(noun.join(" ").to_lowercase())
        }
        [] => Scale::Unknown,
        _ => Scale::Quantity(noun.join(" ").to_lowercase()),
    }
}
