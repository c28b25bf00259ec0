//! Reads a here-document: its tag after `<<`, and later its body.

use super::{Cursor, Fault, Part, SYNTAX_ERROR, Word, words};

pub struct HereDocument {
    tag: String,
    expands: bool,
    strips_tabs: bool,
}

impl HereDocument {
    pub(super) fn open(cursor: &mut Cursor, strips_tabs: bool) -> Result<Self, Fault> {
        cursor.take_while(|c| matches!(c, ' ' | '\t'));
        let (mut tag, mut expands) = (String::new(), true);
        for part in words::word(cursor)? {
            expands &= matches!(part, Part::Bare(_));
            let (Part::Bare(text) | Part::Quoted(text)) = part else {
                return Err(SYNTAX_ERROR);
            };
            tag += &text;
        }
        Ok(Self {
            tag,
            expands,
            strips_tabs,
        })
    }

    /// The body, and whether the closing tag was found. A shell uses the body even if not.
    pub(super) fn read_body(
        &self,
        cursor: &mut Cursor,
        in_substitution: bool,
    ) -> Result<(Word, bool), Fault> {
        let (mut body, mut is_closed) = (String::new(), false);
        while !is_closed && !cursor.rest.is_empty() {
            let line = logical_line(cursor, self.expands);
            let line = if self.strips_tabs {
                line.trim_start_matches('\t')
            } else {
                &line
            };
            match line.strip_prefix(&self.tag) {
                Some("") => is_closed = true,
                // Shells disagree on whether `EOF)` ends the body, and so on what runs after it.
                Some(rest) if in_substitution && rest.contains(')') => return Err(SYNTAX_ERROR),
                _ => body.extend([line, "\n"]),
            }
        }
        let word = if self.expands {
            words::interpolated(&body, cursor.depth)?
        } else {
            vec![Part::Quoted(body)]
        };
        Ok((word, is_closed))
    }
}

fn logical_line(cursor: &mut Cursor, joins_lines: bool) -> String {
    let mut line = String::new();
    loop {
        let piece = cursor.take_while(|c| c != '\n');
        line += piece;
        let ends_in_escape = (piece.len() - piece.trim_end_matches('\\').len()) % 2 == 1;
        if !(cursor.eat("\n") && joins_lines && ends_in_escape) {
            return line;
        }
        line.pop();
    }
}
