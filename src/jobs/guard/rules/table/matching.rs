//! Tests a row of the table against one call of a program.

use super::parse::TABLE;
use crate::jobs::guard::rules::Invocation;
use crate::jobs::guard::rules::value::{Mark, Value};
use std::cell::OnceCell;

/// The terms that are tested by code.
pub const PLACEHOLDERS: [&str; 2] = ["<listed>", "<unknown>"];

struct Operand<'a> {
    text: &'a Value,
    /// It follows an option, and may be that option's value.
    may_be_value: bool,
}

pub struct Matcher<'a> {
    program: &'a str,
    args: &'a [Value],
    operands: Vec<Operand<'a>>,
    input: &'a str,

    /// The arguments and the input together, in lower case.
    all_text: OnceCell<String>,
}

impl<'a> Matcher<'a> {
    pub fn new(invocation: &'a Invocation, input: &'a str) -> Self {
        let (program, args) = (invocation.program.as_str(), invocation.args.as_slice());
        let mut operands = Vec::new();
        let mut may_be_value = false;
        for text in args {
            let is_option = text.starts_with('-');
            if !is_option {
                operands.push(Operand { text, may_be_value });
            }
            may_be_value = is_option && text != "--" && !text.contains('=');
        }
        Self {
            program,
            args,
            operands,
            input,
            all_text: OnceCell::new(),
        }
    }

    pub fn matches(&self, row: &str) -> bool {
        let mut terms = row.split(' ');
        let programs = terms.next().unwrap_or_default();
        let is_for_program = match programs.strip_prefix('!') {
            Some(others) => !TABLE.any_of(others, self.program),
            None => TABLE.any_of(programs, self.program),
        };
        if !is_for_program {
            return false;
        }
        let (conditions, words): (Vec<_>, Vec<_>) =
            terms.partition(|term| term.starts_with(['!', '-', '~', '=', '<']));
        self.starts_with(&words) && conditions.iter().all(|term| self.meets(term))
    }

    /// Whether the operands start with these words. Tries each possible option value as both value and operand.
    fn starts_with(&self, words: &[&str]) -> bool {
        // For each reading, how many of the words it has matched.
        let mut readings = vec![0];
        for operand in &self.operands {
            if readings.is_empty() || readings.contains(&words.len()) {
                break;
            }
            let mut next = Vec::new();
            for matched in readings {
                let is_gap = words[matched] == "...";
                if is_gap || operand.may_be_value {
                    next.push(matched);
                }
                let wanted = matched + usize::from(is_gap);
                if words.get(wanted).is_some_and(|word| is_word(word, operand)) {
                    next.push(wanted + 1);
                }
            }
            next.sort_unstable();
            next.dedup();
            readings = next;
        }
        let is_complete = |matched: &usize| matches!(words[*matched..], [] | ["..."]);
        readings.iter().any(is_complete)
    }

    fn meets(&self, term: &str) -> bool {
        if let Some(term) = term.strip_prefix('!') {
            return !self.meets(term);
        }
        if let Some(words) = term.strip_prefix('=') {
            return self.operands.iter().any(|operand| is_word(words, operand));
        }
        if PLACEHOLDERS.contains(&term) {
            return self.fills(term);
        }
        term.split('|')
            .any(|alternative| match alternative.strip_prefix('~') {
                Some(text) => self.all_text().contains(text),
                None => self.has_option(alternative),
            })
    }

    fn all_text(&self) -> &str {
        let join = || format!("{}\n{}", self.args.join("\n"), self.input).to_lowercase();
        self.all_text.get_or_init(join)
    }

    /// `wanted` is an option's name, with or without `=value`.
    fn has_option(&self, wanted: &str) -> bool {
        let Some((name, value)) = wanted.split_once('=') else {
            return self.args.iter().any(|arg| names_option(arg, wanted));
        };
        self.args.iter().enumerate().any(|(at, arg)| {
            // A short option may end a cluster, with its value joined on.
            let joined = match name.as_bytes() {
                [b'-', letter] if names_option(arg, name) => {
                    arg.split_once(*letter as char).map(|(_, rest)| rest)
                }
                _ => arg.strip_prefix(name),
            };
            let given = match joined {
                Some(joined) if !joined.is_empty() => Some(joined.trim_start_matches('=')),
                _ if names_option(arg, name) => self.args.get(at + 1).map(|next| &**next),
                _ => None,
            };
            given.is_some_and(|given| given.eq_ignore_ascii_case(value))
        })
    }

    fn fills(&self, placeholder: &str) -> bool {
        let mark = if placeholder == "<listed>" {
            Mark::Listed
        } else {
            Mark::Unknown
        };
        self.operands.iter().any(|operand| operand.text.has(mark))
    }
}

/// Whether the operand matches an alternative. Text with spaces, such as a commit message, never does.
fn is_word(alternatives: &str, operand: &Operand) -> bool {
    let is_match = match alternatives.strip_prefix('%') {
        Some(parts) => has_part(parts, operand.text),
        None => TABLE.any_of(alternatives, operand.text),
    };
    is_match && !operand.text.contains(char::is_whitespace)
}

/// Whether a verb such as `apps:destroy`, `delete-bucket` or `DeleteInstance` has one of these parts. A path has none.
fn has_part(parts: &str, verb: &str) -> bool {
    let mut spaced = String::new();
    for letter in verb.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push('-');
        }
        spaced.push(letter);
    }
    !verb.contains(['/', '='])
        && spaced
            .split([':', '-', '_'])
            .any(|part| TABLE.any_of(parts, part))
}

/// Whether `arg` gives this option. A one-letter option may be in a cluster.
fn names_option(arg: &str, option: &str) -> bool {
    let name = arg.split('=').next().unwrap_or(arg);
    let is_cluster = name.starts_with('-') && !name.starts_with("--");
    match option.as_bytes() {
        [b'-', letter] if *letter != b'-' => is_cluster && name.as_bytes().contains(letter),
        // Some programs take a long option after one dash or two.
        _ => {
            name.starts_with('-')
                && TABLE.any_of(option.trim_start_matches('-'), name.trim_start_matches('-'))
        }
    }
}
