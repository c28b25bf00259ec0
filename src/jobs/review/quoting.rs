//! Tells whether a place in a source file is inside a string, by the quotes that most languages share.

use crate::base::files;
use crate::data::comments;
use crate::data::records::FileKind;

const TRIPLE_QUOTES: [&str; 2] = ["\"\"\"", "'''"];
/// Languages in which a backtick opens a string of several lines.
const WITH_BACKTICKS: [&str; 9] = [
    "cjs", "go", "js", "jsx", "mjs", "svelte", "ts", "tsx", "vue",
];
/// Languages in which `'` also marks a lifetime, a type or a symbol.
const WITHOUT_APOSTROPHES: [&str; 5] = ["clj", "hs", "ml", "rs", "scala"];

/// Reads a file's lines in order, and remembers the string that is open between them.
#[derive(Clone, Copy)]
pub struct Quoting {
    is_prose: bool,
    has_backticks: bool,
    has_apostrophes: bool,
    open: Option<&'static str>,
}

impl Quoting {
    pub fn of(path: &str) -> Self {
        let extension = files::extension_or_name(path);
        Self {
            is_prose: FileKind::of_name(path) == FileKind::Prose,
            has_backticks: WITH_BACKTICKS.contains(&extension.as_str()),
            has_apostrophes: !WITHOUT_APOSTROPHES.contains(&extension.as_str()),
            open: None,
        }
    }

    /// Whether a string is open after `start`, a prefix of the next line.
    pub fn is_open_after(mut self, start: &str) -> bool {
        self.scan(start);
        self.open.is_some()
    }

    pub fn pass_line(&mut self, line: &str) {
        let is_comment = comments::fills(line) || line.trim_start().starts_with('#');
        if self.open.is_some() || !is_comment {
            self.scan(line);
        }
        // A lone quote that is left open is more likely an apostrophe, or in a comment.
        self.open = self
            .open
            .filter(|quote| !self.is_prose && (quote.len() > 1 || *quote == "`"));
    }

    fn scan(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let quote = match self.open {
                Some(quote) => {
                    Some(quote).filter(|quote| bytes[at..].starts_with(quote.as_bytes()))
                }
                None => self.opening(&bytes[..at], &bytes[at..]),
            };
            if quote.is_some() {
                self.open = self.open.xor(quote);
            }
            at += quote.map_or(1 + usize::from(bytes[at] == b'\\'), str::len);
        }
    }

    fn opening(&self, before: &[u8], rest: &[u8]) -> Option<&'static str> {
        let triple = TRIPLE_QUOTES
            .into_iter()
            .find(|quote| rest.starts_with(quote.as_bytes()));
        triple.or_else(|| match rest {
            [b'\'', b'"', b'\'', ..] => Some("'"),
            [b'"', ..] => Some("\""),
            [b'`', ..] if self.has_backticks => Some("`"),
            [b'\'', ..] if self.has_apostrophes && !ends_with_word(before) => Some("'"),
            _ => None,
        })
    }
}

/// Whether the text ends in a word, as before the apostrophe of "it's". A prefix as in `f'…'` is not one.
fn ends_with_word(text: &[u8]) -> bool {
    let mut word = text
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_alphanumeric())
        .take(3);
    word.clone().count() > 2 || word.any(|letter| !b"bfruBFRUEN".contains(letter))
}
