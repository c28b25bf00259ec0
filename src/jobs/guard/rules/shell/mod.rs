//! Parses Bash in bounded time and stack.
//!
//! The grammar is `brush-parser`'s, but its tokenizer and word parser are not used: they recurse without limit,
//! backtrack exponentially, and read quotes in a here-document within `$(...)` as syntax, which is how agents write
//! commit messages. The grammar sees only operators, counted keywords and placeholders for words.

mod here_document;
mod tokens;
mod words;

use brush_parser::ast;

pub const MAX_BYTES: usize = 256 * 1024;
pub const MAX_TOKENS: usize = 10_000;
pub const MAX_DEPTH: usize = 32;
pub const TOO_DEEP: Fault = "it is nested too deeply";
const SYNTAX_ERROR: Fault = "it is not valid shell syntax";
const TOO_LONG: Fault = "it is too long";

/// Why some text could not be parsed.
pub type Fault = &'static str;

pub type Word = Vec<Part>;

pub enum Part {
    Bare(String),
    Quoted(String),
    Variable {
        name: String,
        quoted: bool,
    },
    Substitution {
        script: Script,
        quoted: bool,
    },
    Array(Word),
    /// Arithmetic or a `${...}` with an operator: its value is not worked out, but it can hold commands.
    Opaque(Word),
}

/// The statements that parsed. A shell runs those before a syntax error, so they are kept beside the fault.
#[derive(Default)]
pub struct Script {
    pub lists: Vec<ast::CompoundList>,
    pub fault: Option<Fault>,
    words: Vec<Word>,
}

impl Script {
    /// `depth` is how much nesting the caller has already used.
    pub fn parse(text: &str, depth: usize) -> Self {
        if text.len() > MAX_BYTES {
            return Self {
                fault: Some(TOO_LONG),
                ..Self::default()
            };
        }
        tokens::script(&mut Cursor { rest: text, depth }, false)
    }

    /// The word that a placeholder in the tree stands for.
    pub fn word(&self, placeholder: &ast::Word) -> &[Part] {
        placeholder
            .loc
            .as_ref()
            .and_then(|span| self.words.get(span.start.index))
            .map_or(&[], Vec::as_slice)
    }

    /// The body of a function that is defined at the top level.
    pub fn function(&self, name: &str) -> Option<&ast::CompoundCommand> {
        let is_named = |function: &ast::FunctionDefinition| matches!(self.word(&function.fname), [Part::Bare(own)] if own == name);
        let commands = self
            .lists
            .iter()
            .flat_map(|list| &list.0)
            .flat_map(|item| &item.0.first.seq);
        commands.rev().find_map(|command| match command {
            ast::Command::Function(function) if is_named(function) => Some(&function.body.0),
            _ => None,
        })
    }

    /// The word after `for`: the variable's name, or the arithmetic.
    pub fn loop_header(&self, clause: &ast::ForClauseCommand) -> &[Part] {
        self.words
            .get(clause.loc.start.index + 1)
            .map_or(&[], Vec::as_slice)
    }
}

struct Cursor<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Cursor<'a> {
    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self
            .rest
            .split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.depth >= MAX_DEPTH {
            return Err(TOO_DEEP);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
