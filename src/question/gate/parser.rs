//! A recursive-descent parser that checks names and types as it goes.
//!
//! From the loosest binding to the tightest: `or`, `and`, `not`, a comparison, `+` and `-`, `*`, and then an atom,
//! which is a number, a text, a name or something in brackets. `term` says what may be combined with what.

use super::expression::{Comparison, Condition, Expression, Test};
use super::lexer::{self, Spanned, Token};
use super::term::{Meaning, Ranged, Term, compared_sides};
use super::vocabulary::{Subject, Variable, Vocabulary};
use crate::base::error::Mistake;
use crate::base::words;

const MAX_LENGTH: usize = 4096;
const MAX_DEPTH: usize = 32;

type Parsed = Result<Term, Mistake>;

struct Parser<'a> {
    source: &'a str,
    vocabulary: &'a Vocabulary,
    tokens: Vec<Spanned>,
    position: usize,
    depth: usize,
    tests: Vec<Test>,
    needs_calibration: bool,
}

pub(super) fn parse(source: &str, vocabulary: &Vocabulary) -> Result<Expression, Mistake> {
    if source.len() > MAX_LENGTH {
        return Err(Mistake::new(
            0,
            format!("the expression is longer than the limit of {MAX_LENGTH} bytes"),
        ));
    }
    let tokens = lexer::tokens(source, vocabulary)?;
    let mut parser = Parser {
        source,
        vocabulary,
        tokens,
        position: 0,
        depth: 0,
        tests: Vec::new(),
        needs_calibration: false,
    };
    let term = parser.alternatives()?;
    if parser.peek().token != Token::End {
        return Err(
            Mistake::new(parser.peek().start, "expected `and`, `or` or the end")
                .hint("join comparisons with `and` or `or`"),
        );
    }
    Ok(Expression {
        text: source.trim().to_owned(),
        root: term.into_condition()?,
        tests: parser.tests,
        needs_calibration: parser.needs_calibration,
    })
}

impl Parser<'_> {
    fn peek(&self) -> Spanned {
        let end = self.source.trim_end().len();
        self.tokens.get(self.position).cloned().unwrap_or(Spanned {
            token: Token::End,
            start: end,
            end,
        })
    }

    fn next(&mut self) -> Spanned {
        let next = self.peek();
        self.position += 1;
        next
    }

    fn eat(&mut self, token: &Token) -> bool {
        let found = self.peek().token == *token;
        self.position += usize::from(found);
        found
    }

    fn close(&mut self, bracket: char) -> Result<(), Mistake> {
        if self.eat(&Token::Symbol(bracket)) {
            Ok(())
        } else {
            Err(Mistake::new(
                self.peek().start,
                format!("expected `{bracket}`"),
            ))
        }
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_DEPTH {
            return Err(Mistake::new(
                self.peek().start,
                format!("nested deeper than the limit of {MAX_DEPTH} levels"),
            ));
        }
        self.depth += 1;
        let term = inner(self);
        self.depth -= 1;
        term
    }

    fn alternatives(&mut self) -> Parsed {
        self.joined("or", Self::conjunction, Condition::Any)
    }

    fn conjunction(&mut self) -> Parsed {
        self.joined("and", Self::negation, Condition::All)
    }

    /// One `part`, or several with `keyword` between them.
    fn joined(
        &mut self,
        keyword: &'static str,
        part: fn(&mut Self) -> Parsed,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Parsed {
        let first = part(self)?;
        if self.peek().token != Token::Keyword(keyword) {
            return Ok(first);
        }
        let start = first.start;
        let mut parts = vec![first.into_condition()?];
        while self.eat(&Token::Keyword(keyword)) {
            parts.push(part(self)?.into_condition()?);
        }
        Ok(Meaning::Condition(join(parts)).at(start))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.peek().start;
        if !self.eat(&Token::Keyword("not")) {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?.into_condition()?;
        Ok(Meaning::Condition(Condition::Not(Box::new(inner))).at(start))
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let Token::Compare(comparison) = self.peek().token else {
            return Ok(left);
        };
        self.position += 1;
        if let (Meaning::Choice { names, .. }, Token::Name(name)) =
            (&left.meaning, self.peek().token)
        {
            let likely = words::nearest(&name, names.iter().map(String::as_str)).unwrap_or(&name);
            return Err(
                Mistake::new(self.peek().start, "an option's name needs quotes")
                    .hint(format!("write \"{likely}\"")),
            );
        }
        let right = self.sum()?;
        self.add_test(left, comparison, right)
    }

    fn add_test(&mut self, left: Term, comparison: Comparison, right: Term) -> Parsed {
        let start = left.start;
        let last_token = self.tokens.get(self.position - 1);
        let text = self.source[start..last_token.map_or(start, |last| last.end)].to_owned();
        let (sides, names) = compared_sides(left, comparison, right)?;
        self.tests.push(Test {
            text,
            sides,
            comparison,
            names,
        });
        Ok(Meaning::Condition(Condition::Test(self.tests.len() - 1)).at(start))
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.product()?;
        while let Token::Symbol(sign @ ('+' | '-')) = self.peek().token {
            self.position += 1;
            let start = left.start;
            let first = left.into_number()?;
            let mut second = self.product()?.into_number()?;
            if sign == '-' {
                second = second.negated();
            }
            left = Meaning::Number(first.plus(second)).at(start);
        }
        Ok(left)
    }

    fn product(&mut self) -> Parsed {
        let mut left = self.atom()?;
        while self.eat(&Token::Symbol('*')) {
            let start = left.start;
            let first = left.into_number()?;
            let second = self.atom()?.into_number()?;
            left = Meaning::Number(first.times(second)).at(start);
        }
        Ok(left)
    }

    fn atom(&mut self) -> Parsed {
        let Spanned { token, start, .. } = self.next();
        let meaning = match token {
            Token::Number(value) => Meaning::Number(Ranged::constant(value)),
            Token::Text(text) => Meaning::Text(text),
            Token::Name(id) if id == super::CALIBRATED && self.vocabulary.takes_calibrated => {
                self.needs_calibration = true;
                Meaning::Condition(Condition::Calibrated)
            }
            Token::Name(id) => self.variable(&id, start)?.into(),
            Token::Symbol('-') => {
                Meaning::Number(self.nested(Self::atom)?.into_number()?.negated())
            }
            Token::Symbol('(') => {
                let inner = self.nested(Self::alternatives)?;
                self.close(')')?;
                inner.meaning
            }
            _ => {
                let names = words::list(self.vocabulary.ids());
                return Err(Mistake::new(start, "expected a name, a number or `(`")
                    .hint(format!("the names here are {names}")));
            }
        };
        Ok(meaning.at(start))
    }

    /// `ID`, `ID.field` or `ID["key"]`, once the id has been read.
    fn variable(&mut self, id: &str, start: usize) -> Result<Variable, Mistake> {
        let Some(subject) = self.vocabulary.subject(id) else {
            return Err(Mistake::new(start, format!("unknown name `{id}`"))
                .hint(words::suggest(id, self.vocabulary.ids())));
        };
        if self.eat(&Token::Symbol('.')) {
            // A figure of each class, as in `team.recall["billing"]`.
            if let Token::Name(field) = self.peek().token
                && self.vocabulary.subject(&format!("{id}.{field}")).is_some()
            {
                self.position += 1;
                return self.variable(&format!("{id}.{field}"), start);
            }
            return self.member(subject, &subject.fields);
        }
        if self.eat(&Token::Symbol('[')) {
            let variable = self.member(subject, &subject.keys)?;
            self.close(']')?;
            return Ok(variable);
        }
        subject.value.clone().ok_or_else(|| {
            let fields = subject
                .fields
                .iter()
                .map(|(field, _)| format!("{id}.{field}"));
            let keys = subject
                .keys
                .iter()
                .map(|(key, _)| format!("{id}[\"{key}\"]"));
            Mistake::new(start, format!("`{id}` is not a figure"))
                .hint(format!("use {}", words::list(fields.chain(keys))))
        })
    }

    /// The one of `members` that the next token names.
    fn member(
        &mut self,
        subject: &Subject,
        members: &[(String, Variable)],
    ) -> Result<Variable, Mistake> {
        let Spanned { token, start, end } = self.next();
        let name = match token {
            Token::Name(name) | Token::Text(name) => name,
            _ => self.source[start..end].to_owned(),
        };
        if let Some((_, variable)) = members.iter().find(|(member, _)| *member == name) {
            return Ok(variable.clone());
        }
        let id = &subject.id;
        let hint = if subject.keys.iter().any(|(key, _)| *key == name) {
            format!("write {id}[\"{name}\"]")
        } else if members.is_empty() {
            format!("compare `{id}` itself")
        } else {
            words::suggest(&name, members.iter().map(|(member, _)| member.as_str()))
        };
        Err(Mistake::new(start, format!("`{id}` has no `{name}`")).hint(hint))
    }
}
