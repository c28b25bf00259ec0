//! Reads one word: its quotes, variables and substitutions. Never backtracks.

use super::{Cursor, Fault, Part, Script, Word, is_name_char, tokens};

const WORD_ENDS: &str = " \t\n;&|<>()";
const UNCLOSED: Fault = "a quote or an expansion is not closed";
/// How far to look for the `))` that tells arithmetic from two subshells.
const MAX_ARITHMETIC_BYTES: usize = 512;

pub(super) fn word(cursor: &mut Cursor) -> Result<Word, Fault> {
    let mut word = Word::new();
    read(cursor, WORD_ENDS, false, &mut word)?;
    Ok(word)
}

/// Text in which expansions work but quotes do not, such as the body of a here-document.
pub(super) fn interpolated(text: &str, depth: usize) -> Result<Word, Fault> {
    let mut word = Word::new();
    Cursor { rest: text, depth }.nested(|cursor| read(cursor, "", true, &mut word))?;
    Ok(word)
}

/// The rest of `name=(...)`.
pub(super) fn array(cursor: &mut Cursor) -> Result<Part, Fault> {
    enclosed(cursor, ")", false).map(Part::Array)
}

/// Reads `((...))` if that comes next.
pub(super) fn arithmetic(cursor: &mut Cursor) -> Result<Option<Part>, Fault> {
    let Some(inner) = cursor.rest.strip_prefix("((") else {
        return Ok(None);
    };
    let mut open = 1;
    let end = inner.bytes().take(MAX_ARITHMETIC_BYTES).position(|byte| {
        open += i32::from(byte == b'(') - i32::from(byte == b')');
        open == 0
    });
    let Some((expression, rest)) = end.map(|end| inner.split_at(end)) else {
        return Ok(None);
    };
    let Some(rest) = rest.strip_prefix("))") else {
        return Ok(None);
    };
    cursor.rest = rest;
    Ok(Some(Part::Opaque(interpolated(expression, cursor.depth)?)))
}

fn read(cursor: &mut Cursor, ends: &str, quoted: bool, word: &mut Word) -> Result<(), Fault> {
    while !cursor.rest.starts_with(|c| ends.contains(c))
        && let Some(c) = cursor.next()
    {
        match c {
            '\\' => match cursor.next() {
                Some('\n') => {}
                Some(c) if !quoted || "$`\\".contains(c) || ends.contains(c) => push(word, c, true),
                other => ['\\']
                    .into_iter()
                    .chain(other)
                    .for_each(|c| push(word, c, true)),
            },
            '\'' if !quoted => {
                word.push(Part::Quoted(cursor.take_while(|c| c != '\'').into()));
                cursor.next().ok_or(UNCLOSED)?;
            }
            '"' if !quoted => {
                word.push(Part::Quoted(String::new()));
                word.extend(enclosed(cursor, "\"", true)?);
            }
            '`' => word.push(Part::Substitution {
                script: backquoted(cursor)?,
                quoted,
            }),
            '$' if !quoted && cursor.rest.starts_with('"') => {}
            '$' => word.push(after_dollar(cursor, quoted)?),
            c => push(word, c, quoted),
        }
    }
    Ok(())
}

fn push(word: &mut Word, c: char, quoted: bool) {
    match (word.last_mut(), quoted) {
        (Some(Part::Quoted(text)), true) | (Some(Part::Bare(text)), false) => text.push(c),
        (_, true) => word.push(Part::Quoted(c.into())),
        (_, false) => word.push(Part::Bare(c.into())),
    }
}

fn enclosed(cursor: &mut Cursor, closer: &str, quoted: bool) -> Result<Word, Fault> {
    let mut word = Word::new();
    cursor.nested(|cursor| read(cursor, closer, quoted, &mut word))?;
    cursor.next().map(|_| word).ok_or(UNCLOSED)
}

fn after_dollar(cursor: &mut Cursor, quoted: bool) -> Result<Part, Fault> {
    while cursor.eat("\\\n") {}
    if let Some(arithmetic) = arithmetic(cursor)? {
        Ok(arithmetic)
    } else if cursor.eat("(") {
        let script = cursor.nested(|cursor| Ok(tokens::script(cursor, true)))?;
        match script.fault {
            Some(fault) if cursor.rest.is_empty() && script.lists.is_empty() => Err(fault),
            _ => Ok(Part::Substitution { script, quoted }),
        }
    } else if cursor.eat("[") {
        enclosed(cursor, "]", true).map(Part::Opaque)
    } else if cursor.eat("{") {
        let inner = enclosed(cursor, "}", false)?;
        Ok(match inner.as_slice() {
            [Part::Bare(name)] if name.chars().all(is_name_char) => Part::Variable {
                name: name.clone(),
                quoted,
            },
            _ => Part::Opaque(inner),
        })
    } else if !quoted && cursor.eat("'") {
        ansi_c_quoted(cursor).map(Part::Quoted)
    } else if cursor
        .rest
        .starts_with(|c: char| c.is_ascii_digit() || "@*#?$!-".contains(c))
    {
        Ok(Part::Variable {
            name: cursor.next().into_iter().collect(),
            quoted,
        })
    } else {
        Ok(match cursor.take_while(is_name_char) {
            "" => Part::Quoted("$".into()),
            name => Part::Variable {
                name: name.into(),
                quoted,
            },
        })
    }
}

fn backquoted(cursor: &mut Cursor) -> Result<Script, Fault> {
    let mut text = String::new();
    loop {
        match cursor.next().ok_or(UNCLOSED)? {
            '`' => return cursor.nested(|cursor| Ok(Script::parse(&text, cursor.depth))),
            '\\' if cursor.rest.starts_with(['`', '$', '\\']) => text.extend(cursor.next()),
            c => text.push(c),
        }
    }
}

fn ansi_c_quoted(cursor: &mut Cursor) -> Result<String, Fault> {
    let mut text = String::new();
    loop {
        if cursor.eat("'") {
            // A NUL ends the string early.
            return Ok(text.split('\0').next().unwrap_or_default().into());
        } else if !cursor.eat("\\") {
            text.push(cursor.next().ok_or(UNCLOSED)?);
        } else if cursor.rest.starts_with(|c: char| c.is_digit(8)) {
            text.push(char::from(code(cursor, 8, 3) as u8));
        } else {
            match cursor.next().ok_or(UNCLOSED)? {
                'n' => text.push('\n'),
                'r' => text.push('\r'),
                't' => text.push('\t'),
                'x' if !cursor.rest.starts_with('{') => {
                    text.extend(char::from_u32(code(cursor, 16, 2)))
                }
                'x' | 'u' | 'U' | 'c' => return Err("it uses an escape that is not supported"),
                c @ ('\\' | '\'' | '"' | '?') => text.push(c),
                c => text.extend(['\\', c]),
            }
        }
    }
}

fn code(cursor: &mut Cursor, radix: u32, max_digits: usize) -> u32 {
    let length = cursor
        .rest
        .chars()
        .take(max_digits)
        .take_while(|c| c.is_digit(radix))
        .count();
    let (digits, rest) = cursor.rest.split_at(length);
    cursor.rest = rest;
    u32::from_str_radix(digits, radix).unwrap_or(char::REPLACEMENT_CHARACTER.into())
}
