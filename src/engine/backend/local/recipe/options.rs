//! The options of a choice and the levels of a score, as phrases.

use super::phrase::{embedded, from_description, from_identifier, is_in, words};
use crate::base::json::Content;
use crate::question::system_one::Choice;

/// An option or a level, fit for the middle of a sentence.
pub struct Outcome {
    /// What the reader would reply.
    pub name: String,
    description: Option<String>,
    /// Whether it stands for whatever the other options do not cover.
    pub is_catch_all: bool,
}

impl Outcome {
    pub fn topic(&self) -> String {
        match &self.description {
            // After a colon, the model would take the description for a claim of its own.
            Some(description) if *description != self.name => {
                format!("{} ({description})", self.name)
            }
            _ => self.name.clone(),
        }
    }
}

pub fn of_choice(options: &[Choice]) -> Vec<Outcome> {
    let has_clear = options
        .iter()
        .any(|option| option.name.eq_ignore_ascii_case("clear"));
    let outcome = |option: &Choice| {
        let name = embedded(&from_identifier(&option.name));
        let description = option
            .description
            .as_deref()
            .map(from_description)
            .filter(|text| !text.is_empty());
        let sounds_so = is_catch_all(&name) || description.as_deref().is_some_and(is_catch_all);
        // If `clear` is also an option, `unclear` is not a catch-all.
        let is_catch_all = sounds_so && !(has_clear && name == "unclear");
        match description {
            Some(description) if is_tag(&name) => Outcome {
                name: description,
                description: None,
                is_catch_all,
            },
            description => Outcome {
                name,
                description,
                is_catch_all,
            },
        }
    };
    options.iter().map(outcome).collect()
}

/// A level such as `Outage: nobody can work` has a name and a description.
pub fn of_score(levels: &[Content]) -> Vec<Outcome> {
    let outcome = |level: &Content| {
        let text = from_description(level);
        let (name, description) = match text.split_once(": ") {
            Some((tag, description)) if is_tag(tag) => (description, None),
            Some((name, description)) => (name, Some(description.to_owned())),
            None => (&*text, None),
        };
        Outcome {
            name: name.to_owned(),
            description,
            is_catch_all: false,
        }
    };
    levels.iter().map(outcome).collect()
}

/// Whether a name or description means "anything that the other options do not cover".
pub fn is_catch_all(phrase: &str) -> bool {
    #[rustfmt::skip]
    const MARKERS: &[&str] = &[
        "other", "others", "else", "none", "neither", "otherwise", "misc", "miscellaneous", "unknown", "unclear",
        "unrelated", "uncategorized", "uncategorised", "n/a", "fallback",
    ];
    #[rustfmt::skip]
    const FILLERS: &[&str] = &[
        "of", "the", "these", "those", "above", "listed", "any", "all", "anything", "everything", "something",
        "some", "a", "an", "or", "not", "is", "it", "about", "fits", "apply", "applies", "topic", "topics",
        "option", "options", "category", "categories", "request", "requests", "question", "questions", "issue",
        "issues", "case", "cases", "team", "teams", "message", "messages", "general",
    ];
    let words = words(phrase);
    words.iter().any(|word| is_in(word, MARKERS))
        && words
            .iter()
            .all(|word| is_in(word, MARKERS) || is_in(word, FILLERS))
}

/// Whether a name is a mere tag, such as `b`, `p1` or `3`.
fn is_tag(name: &str) -> bool {
    name.chars()
        .filter(|character| character.is_alphabetic())
        .count()
        < 2
}

/// Whether a phrase means nothing without its question.
pub fn says_nothing(phrase: &str) -> bool {
    #[rustfmt::skip]
    const BARE: &[&str] = &[
        "yes", "no", "true", "false", "maybe", "option", "not", "very", "low", "medium", "high", "star", "stars",
    ];
    phrase
        .split(' ')
        .all(|word| is_tag(word) || is_in(word, BARE))
}

/// Levels from "not urgent" to "very urgent", for a question such as "How urgent is this?".
pub fn degrees(question: &str, count: usize) -> Option<Vec<Outcome>> {
    const ADVERBS: [&str; 5] = ["not", "slightly", "somewhat", "quite", "very"];
    let [how, adjective, verb, ..] = words(question)[..] else {
        return None;
    };
    let fits = is_in(how, &["how"]) && is_in(verb, &["is", "are", "was", "were"]);
    let level = |index: usize| Outcome {
        name: format!(
            "{} {adjective}",
            ADVERBS[index * (ADVERBS.len() - 1) / (count - 1)]
        ),
        description: None,
        is_catch_all: false,
    };
    (fits && (2..=ADVERBS.len()).contains(&count)).then(|| (0..count).map(level).collect())
}
