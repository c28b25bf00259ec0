//! Tests a row of the table against one call of a program.

use super::table::TABLE;
use crate::jobs::guard::rules::arguments::among;
use crate::jobs::guard::rules::paths::Paths;
use crate::jobs::guard::rules::value::{LISTED, MARKS, UNKNOWN};
use std::cell::OnceCell;
use std::collections::HashSet;

/// The terms that are tested by code.
pub const PLACEHOLDERS: [&str; 7] = [
    "<kept>",
    "<kept-last>",
    "<kept-pattern>",
    "<kept-quoted>",
    "<listed>",
    "<unknown>",
    "<twice>",
];
#[rustfmt::skip]
const PRETENDING: &[&str] = &[
    "--help", "-help", "--version", "--dry-run", "--dryrun", "-dry-run", "--what-if", "-whatif", "--pretend",
    "--preview", "--generate-cli-skeleton", "--check", "--noop", "--simulate",
];

struct Operand<'a> {
    text: &'a str,
    /// It follows an option, and may be that option's value.
    may_be_value: bool,
}

pub struct Invocation<'a> {
    program: &'a str,
    args: &'a [String],
    operands: Vec<Operand<'a>>,
    input: &'a str,
    paths: &'a Paths<'a>,
    /// The arguments and the input together, in lower case.
    all_text: OnceCell<String>,
}

impl<'a> Invocation<'a> {
    pub fn new(program: &'a str, args: &'a [String], input: &'a str, paths: &'a Paths) -> Self {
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
            paths,
            all_text: OnceCell::new(),
        }
    }

    /// Whether this is a call for help or a dry run.
    pub fn only_pretends(&self) -> bool {
        let pretends = |arg: &String| {
            let (name, value) = arg.split_once('=').unwrap_or((arg, ""));
            among(&name.to_lowercase(), PRETENDING) && !among(value, &["false", "none"])
        };
        // Anywhere but last, `-h` names a host.
        let ends_in_help = self
            .args
            .last()
            .is_some_and(|arg| among(arg, &["-h", "help"]));
        let starts_with_help = self.args.first().is_some_and(|arg| arg == "help");
        ends_in_help || starts_with_help || self.args.iter().any(pretends)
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

    /// Whether the operands open with these words. Every reading of what is an option's value is tried at once.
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
                _ if names_option(arg, name) => self.args.get(at + 1).map(String::as_str),
                _ => None,
            };
            given.is_some_and(|given| given.eq_ignore_ascii_case(value))
        })
    }

    fn fills(&self, placeholder: &str) -> bool {
        let mut operands = self.operands.iter().map(|operand| operand.text);
        let is_kept = |path: &str| path.parse::<u64>().is_err() && self.paths.is_kept(path);
        match placeholder {
            "<kept>" => operands.any(is_kept),
            "<kept-last>" => operands.next_back().is_some_and(is_kept),
            "<kept-pattern>" => operands.any(|path| self.paths.sweeps_kept_files(path)),
            "<kept-quoted>" => self.quotes_a_kept_path(),
            "<listed>" => operands.any(|path| path.contains(LISTED)),
            "<unknown>" => operands.any(|text| text.contains(UNKNOWN)),
            _ => {
                let mut seen = HashSet::new();
                let mut files = operands
                    .map(|text| text.split_once('=').map_or(text, |(_, value)| value))
                    .filter(|text| text.contains('.') && !text.contains(MARKS));
                files.any(|file| !seen.insert(file))
            }
        }
    }

    /// Code is not parsed, so it counts as harmless only if it quotes a disposable path, or makes a temporary one.
    fn quotes_a_kept_path(&self) -> bool {
        let code = self.all_text();
        let mut quoted = code.split(['"', '\'']).skip(1).step_by(2);
        let is_disposable = |text: &str| !text.is_empty() && !self.paths.is_kept(text);
        !code.contains("mkdtemp") && !quoted.any(is_disposable)
    }
}

/// A sentence, such as a commit message, is never a verb.
fn is_word(alternatives: &str, operand: &Operand) -> bool {
    !operand.text.contains(char::is_whitespace) && TABLE.any_of(alternatives, operand.text)
}

/// An option of one letter may stand in a cluster; any other is written out.
fn names_option(arg: &str, option: &str) -> bool {
    let name = arg.split('=').next().unwrap_or(arg);
    let is_cluster = name.starts_with('-') && !name.starts_with("--");
    match option.as_bytes() {
        [b'-', letter] if *letter != b'-' => is_cluster && name.as_bytes().contains(letter),
        _ => name.starts_with('-') && TABLE.any_of(option, name),
    }
}
