//! Splits an expression into tokens.

use super::Vocabulary;
use super::expression::Comparison;
use crate::base::error::Mistake;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(f64),
    Text(String),
    Name(String),
    Keyword(&'static str),
    Compare(Comparison),
    Symbol(char),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Spanned {
    pub token: Token,
    pub start: usize,
    pub end: usize,
}

const COMPARISONS: [(&str, Comparison); 6] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Below),
    (">", Comparison::Above),
];

pub(super) fn tokens(source: &str, vocabulary: &Vocabulary) -> Result<Vec<Spanned>, Mistake> {
    let mut tokens: Vec<Spanned> = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let (token, length) = token(first, rest, vocabulary).map_err(|mistake| Mistake {
            offset: start,
            ..mistake
        })?;
        tokens.push(Spanned {
            token,
            start,
            end: start + length,
        });
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn token(first: char, rest: &str, vocabulary: &Vocabulary) -> Result<(Token, usize), Mistake> {
    let mistake = |message: String, hint: &str| Err(Mistake::new(0, message).hint(hint));
    if let Some((symbol, comparison)) = COMPARISONS
        .iter()
        .find(|(symbol, _)| rest.starts_with(symbol))
    {
        return Ok((Token::Compare(*comparison), symbol.len()));
    }
    match first {
        '"' | '\'' | '`' => quoted(first, rest),
        _ if rest
            .strip_prefix('.')
            .unwrap_or(rest)
            .starts_with(|c: char| c.is_ascii_digit()) =>
        {
            number(rest)
        }
        _ if is_word(first) => Ok(word(rest, vocabulary)),
        '(' | ')' | '[' | ']' | '.' | '+' | '-' | '*' => Ok((Token::Symbol(first), 1)),
        '=' => mistake("`=` does not compare".into(), "use `==`, `<=` or `>=`"),
        '&' | '|' | '!' => mistake(
            format!("unexpected `{first}`"),
            "write `and`, `or` and `not` as words",
        ),
        ',' | '%' => mistake(
            format!("unexpected `{first}`"),
            "write numbers with a point, and 70% as 0.7",
        ),
        _ => mistake(
            format!("unexpected `{first}`"),
            "use comparisons, `and`, `or`, `not`, `+`, `-`, `*` and brackets",
        ),
    }
}

fn quoted(quote: char, rest: &str) -> Result<(Token, usize), Mistake> {
    let mut text = String::new();
    let mut chars = rest.char_indices().skip(1);
    while let Some((index, c)) = chars.next() {
        match c {
            '\\' => text.extend(chars.next().map(|(_, escaped)| escaped)),
            '`' if c == quote => return Ok((Token::Name(text), index + 1)),
            _ if c == quote => return Ok((Token::Text(text), index + 1)),
            _ => text.push(c),
        }
    }
    Err(Mistake::new(0, "this quote is never closed").hint(format!("add the closing {quote}")))
}

fn number(rest: &str) -> Result<(Token, usize), Mistake> {
    let in_number = |index: usize, c: char| {
        is_word(c) || c == '.' || (matches!(c, '+' | '-') && rest[..index].ends_with(['e', 'E']))
    };
    let length = rest
        .char_indices()
        .find(|(index, c)| !in_number(*index, *c))
        .map_or(rest.len(), |(index, _)| index);
    match rest[..length].parse::<f64>() {
        Ok(number) if number.is_finite() => Ok((Token::Number(number), length)),
        _ => Err(
            Mistake::new(0, format!("`{}` is not a number", &rest[..length]))
                .hint("put an id that starts with a digit in backticks"),
        ),
    }
}

/// A known id may hold any characters, so `is-urgent` is one name and not a subtraction.
fn word(rest: &str, vocabulary: &Vocabulary) -> (Token, usize) {
    let plain = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
    let known = vocabulary.ids().filter(|id| {
        rest.strip_prefix(id)
            .is_some_and(|after| !after.starts_with(is_word))
    });
    let length = known.map(str::len).fold(plain, usize::max);
    let word = &rest[..length];
    let keyword = ["and", "or", "not"]
        .into_iter()
        .find(|keyword| keyword.eq_ignore_ascii_case(word));
    (
        keyword.map_or_else(|| Token::Name(word.to_owned()), Token::Keyword),
        length,
    )
}

pub(super) fn escape(text: &str, quote: char) -> String {
    format!(
        "{quote}{}{quote}",
        text.replace('\\', "\\\\")
            .replace(quote, &format!("\\{quote}"))
    )
}
