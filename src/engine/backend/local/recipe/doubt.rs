//! Recognises the kinds of text and the forms of question that the models cannot read. Each reason completes "the embedded judge ...".

use super::phrase::{is_in, words};
use crate::data::language::is_foreign;
use crate::data::terms::{is_code, is_stop_word};

pub const CODE: &str = "cannot read code or commands; use a hosted model";
pub const CUT: &str = "reads only one sentence of instructions this long; shorten them";
pub const CRITERIA: &str =
    "cannot read criteria when it compares fields; put what matters in the question";
pub const LONG_COMPARISON: &str = "compares only the first 300 words of each field";

/// A reason to doubt any type of question: code, commands, or a language other than English.
pub fn of_subject(question: &str, state: &str) -> Option<&'static str> {
    if is_code(state) || has_flags_and_paths(state) {
        Some(CODE)
    } else if is_foreign(question) || is_foreign(state) {
        Some("reads only English")
    } else {
        None
    }
}

pub fn of_noul(question: &str) -> Option<&'static str> {
    #[rustfmt::skip]
    const ASKING: &[&str] = &[
        "what", "which", "who", "whom", "whose", "where", "when", "why", "how",
    ];
    let is_open = is_in(words(question).first()?, ASKING)
        && question.ends_with('?')
        && !question.contains(',');
    is_open.then_some("cannot answer this with yes or no; ask a choice or a score")
}

/// Whether a third of the words are flags, paths or pipes.
fn has_flags_and_paths(text: &str) -> bool {
    let is_flag = |word: &str| {
        let name = word.trim_start_matches('-');
        name != word && name.starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let is_path = |word: &str| {
        ["/", "~/", "./", "../"]
            .iter()
            .any(|start| word.starts_with(start))
    };
    let words = text.split_whitespace();
    let technical = words
        .clone()
        .filter(|word| is_flag(word) || is_path(word) || matches!(*word, "|" | "&&"));
    3 * technical.count() >= words.count().max(1)
}

/// The first line, if it is short and is neither a sentence nor a labelled field. Only those are worth the classifier's time.
pub fn possible_command(text: &str) -> Option<&str> {
    const MAX_WORDS: usize = 20;
    let line = text.trim_start().lines().next()?;
    let words: Vec<_> = line.split_whitespace().take(MAX_WORDS + 1).collect();
    // A program's name is seldom written as an ordinary word that opens a sentence.
    let is_capitalised = words
        .first()?
        .strip_prefix(char::is_uppercase)
        .is_some_and(|rest| rest.chars().all(char::is_lowercase));
    let is_field = words
        .iter()
        .take(3)
        .any(|word| word.len() > 1 && word.ends_with(':'));
    let stop_words = words.iter().filter(|word| is_stop_word(word)).count();
    let is_terse = words.len() <= MAX_WORDS && 3 * stop_words <= words.len();
    (is_terse && !is_capitalised && !is_field).then_some(line)
}
