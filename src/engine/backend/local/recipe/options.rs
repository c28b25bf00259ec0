//! Statements for a choice's options. The question is left out: it makes every option sound alike.

use super::Rule;
use super::phrase::{about, embedded, from_description, from_identifier, is_in, words};
use crate::question::system_one::Choice;

/// Nothing entails "none of these", so such an option wins when no other gets above this.
pub const CATCH_ALL_LOGIT: f64 = -1.0;

/// A statement for each option that is not a catch-all.
pub fn recipe(options: &[Choice], notes: &mut Vec<String>) -> (Vec<String>, Rule) {
    let options: Vec<_> = options.iter().map(Phrases::new).collect();
    let are_qualities = options.iter().any(|option| option.has_opposite(&options));

    let (mut statements, mut fixed) = (Vec::new(), Vec::new());
    for option in &options {
        let is_category = option.has_opposite(&options) || option.describes_a_category();
        if option.sounds_like_catch_all() && !is_category {
            fixed.push(Some(CATCH_ALL_LOGIT));
            continue;
        }
        fixed.push(None);
        if option.description.is_none() && says_nothing(&option.name) {
            let note = "weighs each option without the question; describe options whose names mean nothing alone";
            notes.push(note.into());
        }
        if are_qualities {
            statements.push(format!("This example is {}", option.topic()));
        } else {
            statements.push(about(&option.topic()));
        }
    }
    (statements, Rule::Choice { fixed })
}

/// An option's name and description, each fit for the middle of a sentence.
struct Phrases {
    name: String,
    description: Option<String>,
}

impl Phrases {
    fn new(option: &Choice) -> Self {
        let description = option.description.as_deref().map(from_description);
        Self {
            name: embedded(&from_identifier(&option.name)),
            description: description.filter(|description| !description.is_empty()),
        }
    }

    fn topic(&self) -> String {
        let name = &self.name;
        match &self.description {
            Some(description) if says_nothing(name) || description == name => description.clone(),
            // After a colon, the model would take the description for a claim of its own.
            Some(description) => format!("{name} ({description})"),
            None => name.clone(),
        }
    }

    fn sounds_like_catch_all(&self) -> bool {
        is_catch_all(&self.name) || self.description.as_deref().is_some_and(is_catch_all)
    }

    /// Whether this is `unclear` beside `clear`, and so a verdict of its own.
    fn has_opposite(&self, options: &[Self]) -> bool {
        self.name == "unclear" && options.iter().any(|other| other.name == "clear")
    }

    /// Whether this is an `unclear` whose description says what such a text is like, and not that nothing fits.
    fn describes_a_category(&self) -> bool {
        const NOTHING_FITS: &str =
            "not no none nothing neither cannot can't unable insufficient else other tell";
        let says_what = |description: &String| {
            !is_catch_all(description)
                && !words(description)
                    .iter()
                    .any(|word| is_in(word, NOTHING_FITS))
        };
        self.name == "unclear" && self.description.as_ref().is_some_and(says_what)
    }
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
