//! Statements for a choice's options. The question is left out: it makes every option sound alike.

use super::Rule;
use super::phrase::{about, embedded, from_description, from_identifier, is_in, words};
use crate::system_one::Choice;

/// Nothing entails "none of these", so such an option wins when no other gets above this.
const CATCH_ALL_LOGIT: f64 = -1.0;

pub fn recipe(options: &[Choice], notes: &mut Vec<String>) -> (Vec<String>, Rule) {
    let (mut statements, mut fixed) = (Vec::new(), Vec::new());
    for option in options {
        let name = embedded(&from_identifier(&option.name));
        let description = option
            .description
            .as_ref()
            .map(|description| from_description(description));
        let description = description.filter(|description| !description.is_empty());
        let catches_all = is_catch_all(&name) || description.as_deref().is_some_and(is_catch_all);
        fixed.push(catches_all.then_some(CATCH_ALL_LOGIT));
        if catches_all {
            continue;
        }
        if description.is_none() && says_nothing(&name) {
            notes.push(
                "weighs each option without the question; describe options whose names mean nothing alone".into(),
            );
        }
        statements.push(about(&match description {
            Some(description) if says_nothing(&name) || description == name => description,
            // After a colon, the model would take the description for a claim of its own.
            Some(description) => format!("{name} ({description})"),
            None => name,
        }));
    }
    (statements, Rule::Choice { fixed })
}

/// Whether a name or description means "anything that the other options do not cover".
pub fn is_catch_all(phrase: &str) -> bool {
    const MARKERS: &str = "other others else none neither otherwise misc miscellaneous unknown unclear unrelated \
        uncategorized uncategorised n/a fallback";
    const FILLERS: &str = "of the these those above listed any all anything everything something some a an or not is \
        it about fits apply applies topic topics option options category categories request requests question \
        questions issue issues case cases team teams message messages general";
    let words = words(phrase);
    words.iter().any(|word| is_in(word, MARKERS))
        && words
            .iter()
            .all(|word| is_in(word, MARKERS) || is_in(word, FILLERS))
}

/// Whether a name is a mere tag, such as `b`, `p1` or `yes`.
pub fn says_nothing(name: &str) -> bool {
    let is_tag = |word: &str| {
        word.chars()
            .filter(|character| character.is_alphabetic())
            .count()
            < 2
    };
    name.split(' ')
        .all(|word| is_tag(word) || is_in(word, "yes no true false maybe option low medium high"))
}
