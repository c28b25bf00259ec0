//! Recognises questions that the model answers badly. Each note completes "the embedded judge ...".

use super::noul::is_auxiliary;
use super::phrase::{after_any, is_in, words};
use super::topic;

pub fn for_noul(question: &str, has_criteria: bool) -> Option<&'static str> {
    let words = words(question);
    let first = words.first()?;
    let has = |phrases: &[&str]| {
        (0..words.len()).any(|start| after_any(&words[start..], phrases).is_some())
    };
    let has_number = question.contains(|character: char| character.is_ascii_digit());
    let is_double = words.windows(3).any(|three| {
        is_in(three[0], "and or")
            && is_auxiliary(three[1])
            && is_in(three[2], "it this the they there")
    });
    if is_in(first, "what which who whom whose where when why how") {
        Some("cannot answer this with yes or no; ask a choice or a score")
    } else if has(&["than", "how many"])
        || (has_number
            && has(&[
                "at least", "at most", "over", "under", "above", "below", "exceed", "before",
                "after", "exactly",
            ]))
    {
        Some("cannot count or compare numbers and dates")
    } else if words
        .iter()
        .any(|word| is_in(word, "refusal refuse refuses refused refusing"))
    {
        Some(
            "misses polite refusals, and takes any \"no\" for one; `jev learn` can learn them from examples",
        )
    } else if is_double {
        Some("handles two questions in one badly; ask them separately")
    } else if first.ends_with("n't")
        || has(&[
            "not about",
            "not mention",
            "not contain",
            "free of",
            "free from",
            "unrelated",
            "other than",
            "lack",
            "avoid",
        ])
    {
        Some("handles questions about what is absent badly; ask the opposite")
    } else if is_in(first, "should would could can must ought shall")
        && !has_criteria
        && topic::implied(&words).is_none()
    {
        Some(
            "sees what a text says, not what should or could be done; ask about that, or describe a yes in criteria",
        )
    } else {
        None
    }
}

pub fn for_subject(question: &str) -> Option<&'static str> {
    let letters = || {
        question
            .chars()
            .filter(|character| character.is_alphabetic())
    };
    let words = words(question);
    let names_code = words.windows(2).any(|pair| {
        is_in(pair[0], "the this source")
            && is_in(pair[1], "code commit function command script patch")
    });
    if letters().filter(char::is_ascii).count() * 2 < letters().count() {
        Some("was trained on English only")
    } else if names_code
        || words
            .iter()
            .any(|word| is_in(word, "diff hunk sql regex bash refactor"))
    {
        Some("does not understand code or commands; use a hosted model for those")
    } else {
        None
    }
}
