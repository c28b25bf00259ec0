//! Recognises the kinds of text and the forms of question that the models cannot read. Each reason completes "the embedded judge ...".

use super::phrase::{is_in, words};
use crate::data::language::is_foreign;
use crate::data::terms::is_code;

pub const CUT: &str = "reads only one sentence of instructions this long; shorten them";
pub const CRITERIA: &str =
    "cannot read criteria when it compares fields; put what matters in the question";
pub const LONG_COMPARISON: &str = "compares only the first 300 words of each field";

/// A reason to doubt any type of question: code, commands, or a language other than English.
pub fn of_subject(question: &str, state: &str) -> Option<&'static str> {
    if speaks_of_code(question) || is_code(state) || is_command(state) {
        Some("cannot read code or commands; use a hosted model")
    } else if is_foreign(question) || is_foreign(state) {
        Some("reads only English")
    } else {
        None
    }
}

/// Doubts a question about how two fields differ: the reader answers whether they are alike, whatever is asked.
pub fn of_comparison(question: &str) -> Option<&'static str> {
    const OPPOSED: &[&str] = &[
        "contradict",
        "conflict",
        "differ",
        "disagree",
        "inconsisten",
        "incompatible",
        "mismatch",
        "oppos",
        "refute",
    ];
    let question = question.to_lowercase();
    let asks_for_difference = OPPOSED.iter().any(|stem| question.contains(stem));
    asks_for_difference
        .then_some("misreads questions about how two fields differ; ask whether they agree")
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

fn speaks_of_code(question: &str) -> bool {
    const WHEN_POINTED_AT: &[&str] = &["code", "commit", "function", "script", "patch"];
    #[rustfmt::skip]
    const ALWAYS: &[&str] = &[
        "command", "commands", "diff", "hunk", "sql", "regex", "bash", "shell", "refactor",
    ];
    let words = words(question);
    let points_at_code =
        |pair: &[&str]| is_in(pair[0], &["this", "source"]) && is_in(pair[1], WHEN_POINTED_AT);
    words.iter().any(|word| is_in(word, ALWAYS)) || words.windows(2).any(points_at_code)
}

/// A short line in which a third of the words are flags or paths, or that starts with a well-known program.
fn is_command(text: &str) -> bool {
    #[rustfmt::skip]
    const PROGRAMS: &[&str] = &[
        "sudo", "rm", "git", "docker", "kubectl", "terraform", "helm", "npm", "pip", "cargo", "chmod", "chown",
        "curl", "wget", "aws", "gcloud", "systemctl", "dd",
    ];
    let words: Vec<_> = text.split_whitespace().collect();
    let is_flag = |word: &str| {
        word.starts_with('-')
            && word
                .trim_start_matches('-')
                .starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let is_path = |word: &str| {
        ["/", "~/", "./", "../"]
            .iter()
            .any(|start| word.starts_with(start))
    };
    let technical = words
        .iter()
        .filter(|word| is_flag(word) || is_path(word) || ["|", "&&"].contains(word));
    let is_sql = words
        .iter()
        .take(3)
        .any(|word| ["TABLE", "DATABASE", "SELECT"].contains(word))
        || text.starts_with("DELETE FROM");
    words.first().is_some_and(|first| {
        PROGRAMS.contains(first) || is_sql || 3 * technical.count() >= words.len()
    })
}
