//! A log line's severity.

use super::shape::{self, is_word};

/// A level is looked for among this many words, unless a key names it.
const HEADER_WORDS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Debug,
    Info,
    Warning,
    Error,
    Fatal,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
            Self::Fatal => "fatal",
        }
    }

    /// Parses a level's name, or its pino or Bunyan number.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.to_ascii_lowercase().as_str() {
            "trace" | "trce" | "dbug" | "vrb" | "debug" | "dbg" | "verbose" | "fine" | "10"
            | "20" => Self::Debug,
            "info" | "inf" | "information" | "notice" | "30" => Self::Info,
            "warn" | "wrn" | "warning" | "40" => Self::Warning,
            "err" | "eror" | "erro" | "error" | "severe" | "50" => Self::Error,
            "fatal" | "ftl" | "crit" | "critical" | "alert" | "emerg" | "emergency" | "panic"
            | "60" => Self::Fatal,
            _ => return None,
        })
    }

    /// From a syslog priority.
    pub fn of_priority(priority: u8) -> Self {
        match priority % 8 {
            0..=2 => Self::Fatal,
            3 => Self::Error,
            4 => Self::Warning,
            5 | 6 => Self::Info,
            _ => Self::Debug,
        }
    }

    pub fn is_key(word: &str) -> bool {
        let keys = [
            "level",
            "lvl",
            "severity",
            "levelname",
            "loglevel",
            "log.level",
            "level_name",
            "severitytext",
            "@l",
        ];
        keys.iter().any(|key| key.eq_ignore_ascii_case(word))
    }

    pub(super) fn of(shape: &str) -> Option<Self> {
        let tokens = shape::tokens(shape);
        let words: Vec<_> = (0..tokens.len())
            .filter(|at| is_word(tokens[*at]))
            .collect();
        let keyed = words.windows(2).find_map(|pair| {
            let is_keyed = Self::is_key(tokens[pair[0]])
                && tokens[pair[0]..pair[1]]
                    .iter()
                    .any(|sign| [":", "="].contains(sign));
            Self::named(tokens[pair[1]]).filter(|_| is_keyed)
        });
        let in_header = || {
            let mut header = words.iter().take(HEADER_WORDS).enumerate();
            header.find_map(|(place, at)| {
                Self::in_header(tokens[*at], place, tokens.get(at + 1).copied())
            })
        };
        let server_error = tokens.contains(&"5xx").then_some(Self::Error);
        keyed.or_else(in_header).max(server_error)
    }

    /// The level that `word` names, if its capitals, position or the next sign mark it as one.
    fn in_header(word: &str, place: usize, next: Option<&str>) -> Option<Self> {
        match (word, place) {
            ("V" | "D", 0) => Some(Self::Debug),
            ("I", 0) | ("LOG", _) => Some(Self::Info),
            ("W", 0) => Some(Self::Warning),
            ("E", 0) => Some(Self::Error),
            ("F", 0) => Some(Self::Fatal),
            // .NET's word for an error, and Laravel's `production.ERROR:`.
            ("fail", 0) if next == Some(":") => Some(Self::Error),
            _ if word.contains('.') && next == Some(":") => Self::named(word.rsplit('.').next()?),
            _ => {
                let stands_out = place == 0
                    || !word.contains(char::is_lowercase)
                    || matches!(next, Some("]" | ":" | "|" | ">"));
                Self::named(word).filter(|_| stands_out)
            }
        }
    }
}

pub fn speaks_of_failure(text: &str) -> bool {
    #[rustfmt::skip]
    const SIGNS: [&str; 21] = [
        "error", "fail", "fatal", "panic", "exception", "traceback", "warn", "denied", "assert", "not ok", "✗", "✕",
        "refused", "timed out", "timeout", "out of memory", "killed", "segfault", "corrupt", "cannot", "unable",
    ];
    // In `test_error_page` or `tests::failed_login`, the word is part of a name.
    let plain = text
        .split(' ')
        .filter(|word| !word.contains('_') && !word.contains("::"));
    let text = plain.collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    SIGNS.iter().any(|sign| text.contains(sign))
}

/// Whether a word says what happened. Such a word is never taken for a value, or a failure could hide among successes.
pub(super) fn tells_outcome(word: &str) -> bool {
    #[rustfmt::skip]
    const OUTCOMES: [&str; 33] = [
        "ok", "success", "successful", "true", "false", "yes", "no", "not", "up", "down", "on", "off", "start", "stop",
        "allow", "deny", "accept", "reject", "drop", "lost", "bad", "invalid", "dead", "full", "unhealthy", "unavailable",
        "unreachable", "5xx",
        // These say that a value is missing, which a reader wants to see.
        "null", "nil", "none", "undefined", "unknown",
    ];
    // In `tests::failed_login` or `error-pages`, the word is part of a name.
    if !word
        .trim_end_matches(['.', '!'])
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '.')
    {
        return false;
    }
    let word = word.trim_end_matches(['.', '!']).to_ascii_lowercase();
    let is_participle = word.len() > 5 && word.ends_with("ed");
    is_participle
        || OUTCOMES.contains(&word.as_str())
        || speaks_of_failure(&word)
        || Severity::named(&word).is_some()
}
