//! Looks inside valid JSON text without copying it.

use super::Json;
use std::borrow::Cow;

/// A [`Json`], or a value inside one, borrowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JsonRef<'a>(&'a str);

/// One step of a walk through a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// `{` or `[`.
    Open(char),
    /// `}` or `]`.
    Close(char),
    Key(JsonRef<'a>),
    /// A string, a number, a boolean or null.
    Scalar(JsonRef<'a>),
}

impl<'a> JsonRef<'a> {
    pub(super) fn new(canonical: &'a str) -> Self {
        Self(canonical)
    }

    pub fn as_str(self) -> &'a str {
        self.0
    }

    pub fn to_json(self) -> Json {
        Json(self.0.to_owned())
    }

    /// The value of a string.
    pub fn as_text(self) -> Option<Cow<'a, str>> {
        let inner = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inner.contains('\\') {
            serde_json::from_str(self.0).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inner))
        }
    }

    /// A string's value, or any other value's JSON.
    pub fn plain(self) -> Cow<'a, str> {
        self.as_text().unwrap_or(Cow::Borrowed(self.0))
    }

    /// Whether there is nothing to judge: null, white space, or containers of only those.
    pub fn is_blank(self) -> bool {
        self.tokens().all(|token| match token {
            Token::Scalar(value) => value.0 == "null" || value.plain().trim().is_empty(),
            _ => true,
        })
    }

    /// Everything in the value, at every depth, in one pass.
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        let mut pieces = pieces(self.0).filter(|piece| *piece != ",").peekable();
        std::iter::from_fn(move || {
            let piece = pieces.next()?;
            Some(match piece.chars().next()? {
                bracket @ ('{' | '[') => Token::Open(bracket),
                bracket @ ('}' | ']') => Token::Close(bracket),
                _ if pieces.next_if_eq(&":").is_some() => Token::Key(Self(piece)),
                _ => Token::Scalar(Self(piece)),
            })
        })
    }

    /// The members of an object, in order. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut children = self.children('{');
        std::iter::from_fn(move || Some((children.next()?.plain(), children.next()?)))
    }

    /// The elements of an array. Any other value has none.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.children('[')
    }

    /// The keys and values directly inside, if it opens with `bracket`.
    fn children(self, bracket: char) -> impl Iterator<Item = Self> {
        let mut rest = self.0.strip_prefix(bracket).unwrap_or_default();
        std::iter::from_fn(move || {
            if rest.is_empty() || rest.starts_with(['}', ']']) {
                return None;
            }
            let (child, tail) = rest.split_at(value_length(rest));
            // The comma, colon or closing bracket after it.
            rest = tail.get(1..).unwrap_or_default();
            Some(Self(child))
        })
    }
}

/// The length of the value that canonical `json` starts with.
fn value_length(json: &str) -> usize {
    let mut length = 0;
    let mut depth = 0;
    for piece in pieces(json) {
        length += piece.len();
        match piece {
            "{" | "[" => depth += 1,
            "}" | "]" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            break;
        }
    }
    length
}

/// The strings, other scalars and punctuation marks of valid JSON, without the white space.
pub(super) fn pieces(json: &str) -> impl Iterator<Item = &str> {
    let is_mark = |byte: u8| matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':');
    let mut rest = json;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let length = match *rest.as_bytes().first()? {
            b'"' => string_length(rest.as_bytes()),
            byte if is_mark(byte) => 1,
            _ => rest
                .bytes()
                .take_while(|byte| !is_mark(*byte) && !byte.is_ascii_whitespace())
                .count(),
        };
        let (piece, tail) = rest.split_at(length);
        rest = tail;
        Some(piece)
    })
}

/// The length of the string that `json` starts with, quotes included.
fn string_length(json: &[u8]) -> usize {
    let mut index = 1;
    while let Some(byte) = json.get(index) {
        match byte {
            b'"' => return index + 1,
            b'\\' => index += 2,
            _ => index += 1,
        }
    }
    json.len()
}
