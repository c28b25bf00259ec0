//! Cuts a script into tokens, bounds its nesting, and hands each statement to the grammar.

use std::mem::take;
use std::sync::Arc;

use brush_parser::{ParserOptions, SourcePosition, SourceSpan, Token, parse_tokens};

use super::here_document::HereDocument;
use super::{
    Cursor, Fault, MAX_DEPTH, MAX_TOKENS, Part, SYNTAX_ERROR, Script, TOO_DEEP, TOO_LONG, Word,
    is_name_char, words,
};

/// Longest first, so that the first match is the right one.
#[rustfmt::skip]
const OPERATORS: &[&str] = &[
    ";;&", "<<<", "<<-", "&>>", "&&", "||", ";;", ";&", "|&", "&>", "<<", ">>", "<&", ">&", "<>", ">|", "&", "|",
    ";", "<", ">", "(", ")", "\n",
];
/// The grammar can parse the body of a `case` twice, which doubles with each level.
const MAX_NESTED_CASES: usize = 4;
/// Marks a `)` that does not end the command, as in `<(...)`.
const ARGUMENT_END: &str = "argument";

/// Reads to the end of the text or, `in_substitution`, past the closing parenthesis.
pub(super) fn script(cursor: &mut Cursor, in_substitution: bool) -> Script {
    let mut reader = Reader {
        at_command: true,
        in_substitution,
        ..Reader::default()
    };
    let depth = cursor.depth;
    match reader.read(cursor) {
        Ok(()) => reader.end_statement(),
        Err(fault) => {
            reader.script.fault = Some(fault);
            cursor.rest = "";
        }
    }
    cursor.depth = depth;
    for statement in reader.statements {
        match parse_tokens(&statement, &ParserOptions::default()) {
            Ok(program) => reader.script.lists.extend(program.complete_commands),
            Err(_) => reader.script.fault = reader.script.fault.or(Some(SYNTAX_ERROR)),
        }
    }
    reader.script
}

#[derive(Default)]
struct Reader {
    script: Script,
    statements: Vec<Vec<Token>>,
    tokens: Vec<Token>,
    count: usize,
    /// What must close each construct that is still open.
    closers: Vec<&'static str>,
    /// Here-documents whose bodies start on the next line, each with the index of the word to fill in.
    here_documents: Vec<(usize, HereDocument)>,
    in_substitution: bool,
    at_command: bool,
}

impl Reader {
    fn read(&mut self, cursor: &mut Cursor) -> Result<(), Fault> {
        let base_depth = cursor.depth;
        loop {
            cursor.depth = base_depth + self.closers.len();
            if cursor.depth > MAX_DEPTH
                || self.closers.iter().filter(|c| **c == "esac").count() > MAX_NESTED_CASES
            {
                return Err(TOO_DEEP);
            }
            if self.count > MAX_TOKENS {
                return Err(TOO_LONG);
            }
            while cursor.eat(" ") || cursor.eat("\t") || cursor.eat("\\\n") {}
            if cursor.rest.is_empty() {
                return if self.in_substitution || !self.closers.is_empty() {
                    Err("something in it is not closed")
                } else {
                    Ok(())
                };
            } else if self.in_substitution && self.closers.is_empty() && cursor.eat(")") {
                return if self.here_documents.is_empty() {
                    Ok(())
                } else {
                    Err(SYNTAX_ERROR)
                };
            } else if cursor.eat("#") {
                cursor.take_while(|c| c != '\n');
            } else if let Some(arithmetic) = words::arithmetic(cursor)? {
                self.push_word("_", vec![arithmetic]);
            } else if let Some(operator) = OPERATORS
                .iter()
                .copied()
                .find(|operator| cursor.eat(operator))
            {
                self.operator(operator, cursor)?;
            } else {
                self.word(cursor)?;
            }
        }
    }

    fn operator(&mut self, operator: &str, cursor: &mut Cursor) -> Result<(), Fault> {
        self.count += 1;
        if operator == "\n" {
            self.read_here_documents(cursor)?;
        }
        // Within `[[ ]]` operators only compare, so the test is passed on as one simple command.
        let is_substitution = matches!(operator, "<" | ">") && cursor.rest.starts_with('(');
        if self.closers.last() == Some(&"]]") && !is_substitution {
            return Ok(());
        }
        if operator == "\n" && self.before(1) == "\n" {
            return Ok(());
        }
        let continues = matches!(self.before(1), "&&" | "||" | "|" | "|&" | ")")
            || self.before(2) == "function";
        let is_within_command = matches!(self.before(1), "<" | ">" | "_=");
        if operator == "(" && self.before(1) == "(" {
            // Or the grammar would take two subshells for arithmetic.
            self.tokens.push(Token::Operator("\n".into(), span(0)));
        }
        self.tokens.push(Token::Operator(
            operator.into(),
            span(self.script.words.len()),
        ));
        self.at_command = !operator.contains(['<', '>']);
        match operator {
            "(" => self
                .closers
                .push(if is_within_command { ARGUMENT_END } else { ")" }),
            ")" if self
                .closers
                .pop_if(|closer| *closer == ARGUMENT_END)
                .is_some() =>
            {
                self.at_command = false;
                // The word goes on, so this `#` starts no comment.
                if cursor.rest.starts_with('#') {
                    self.word(cursor)?;
                }
            }
            ")" => self.close(")"),
            "<<" | "<<-" => self.open_here_document(cursor, operator == "<<-")?,
            ";" if self.closers.is_empty() => self.end_statement(),
            "\n" if self.closers.is_empty() && !continues => self.end_statement(),
            _ => {}
        }
        Ok(())
    }

    fn word(&mut self, cursor: &mut Cursor) -> Result<(), Fault> {
        let mut word = words::word(cursor)?;
        let text = match word.as_slice() {
            [Part::Bare(text)] => text.clone(),
            _ => String::new(),
        };
        if text.ends_with('=') && cursor.eat("(") {
            word.push(words::array(cursor)?);
        }
        // These change nothing that the rules look at.
        if self.at_command && matches!(text.as_str(), "!" | "time") {
            cursor.eat(" -p ");
            return Ok(());
        }
        let is_keyword = (self.at_command || self.before(2) == "function") && self.keyword(&text);
        match text.as_str() {
            "[[" if self.at_command => self.closers.push("]]"),
            "]]" => self.close("]]"),
            _ => {}
        }
        let is_descriptor =
            text.len() < 4 && text.parse::<u8>().is_ok() && cursor.rest.starts_with(['<', '>']);
        let shown = if is_keyword || is_descriptor || matches!(text.as_str(), "in" | "do") {
            &text
        } else if is_assignment(&word) {
            "_="
        } else {
            "_"
        };
        self.push_word(shown, word);
        if shown == "esac" {
            // Add a no-op redirection, or the grammar would try `esac)` as a pattern and backtrack.
            self.tokens.push(Token::Operator("<&".into(), span(0)));
            self.push_word("_", vec![Part::Bare("0".into())]);
        }
        self.at_command = is_keyword && !matches!(shown, "for" | "case" | "function");
        Ok(())
    }

    fn keyword(&mut self, text: &str) -> bool {
        match text {
            "{" => self.closers.push("}"),
            "if" => self.closers.push("fi"),
            "case" => self.closers.push("esac"),
            "for" | "while" | "until" => self.closers.push("done"),
            "}" | "fi" | "esac" | "done" => self.close(text),
            "then" | "elif" | "else" | "do" | "function" => {}
            _ => return false,
        }
        true
    }

    fn close(&mut self, closer: &str) {
        self.closers.pop_if(|expected| *expected == closer);
    }

    fn before(&self, distance: usize) -> &str {
        self.tokens
            .iter()
            .nth_back(distance - 1)
            .map_or("", Token::to_str)
    }

    fn push_word(&mut self, shown: &str, word: Word) {
        self.tokens
            .push(Token::Word(shown.into(), span(self.script.words.len())));
        self.script.words.push(word);
        self.count += 1;
        self.at_command = false;
    }

    fn end_statement(&mut self) {
        self.statements.push(take(&mut self.tokens));
    }

    fn open_here_document(&mut self, cursor: &mut Cursor, strips_tabs: bool) -> Result<(), Fault> {
        self.here_documents.push((
            self.script.words.len() + 1,
            HereDocument::open(cursor, strips_tabs)?,
        ));
        // The grammar expects the tag, the body and the closing tag in a row.
        (0..3).for_each(|_| self.push_word("_", Word::new()));
        Ok(())
    }

    fn read_here_documents(&mut self, cursor: &mut Cursor) -> Result<(), Fault> {
        let in_substitution = self.in_substitution || self.closers.contains(&ARGUMENT_END);
        for (index, document) in take(&mut self.here_documents) {
            let (body, is_closed) = document.read_body(cursor, in_substitution)?;
            self.script.words[index] = body;
            if !is_closed {
                self.script.fault = Some("a here-document is not closed");
            }
        }
        Ok(())
    }
}

fn is_assignment(word: &[Part]) -> bool {
    let Some(Part::Bare(text)) = word.first() else {
        return false;
    };
    let after_name = text.trim_start_matches(is_name_char);
    text.starts_with(|c: char| is_name_char(c) && !c.is_ascii_digit())
        && (after_name.starts_with('=') || after_name.starts_with("+="))
}

/// A span by word index, so that a file descriptor is always adjacent to its redirection.
fn span(index: usize) -> SourceSpan {
    let at = |index| {
        Arc::new(SourcePosition {
            index,
            line: 1,
            column: 1,
        })
    };
    SourceSpan {
        start: at(index),
        end: at(index + 1),
    }
}
