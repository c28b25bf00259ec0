//! A recursive-descent parser that checks names, types and ranges as it goes.

use super::expression::{Comparison, Condition, Expression, Number, TOLERANCE, Test};
use super::lexer::{self, Spanned, Token};
use super::vocabulary::{Variable, Vocabulary};
use crate::{error::Mistake, words};

const MAX_LENGTH: usize = 4096;
const MAX_DEPTH: usize = 32;

type Parsed = Result<(Term, usize), Mistake>;

/// A number with the range that it can take.
struct Ranged {
    number: Number,
    min: f64,
    max: f64,
}

enum Term {
    Number(Ranged),
    Text(String),
    Choice { index: usize, names: Vec<String> },
    Condition(Condition),
}

struct Parser<'a> {
    source: &'a str,
    vocabulary: &'a Vocabulary,
    tokens: Vec<Spanned>,
    position: usize,
    depth: usize,
    tests: Vec<Test>,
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
    };
    let term = parser.any()?;
    if parser.peek().token != Token::End {
        return Err(
            Mistake::new(parser.peek().start, "expected `and`, `or` or the end")
                .hint("join comparisons with `and` or `or`"),
        );
    }
    Ok(Expression {
        text: source.trim().to_owned(),
        root: condition(term)?,
        tests: parser.tests,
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

    fn any(&mut self) -> Parsed {
        self.joined(
            "or",
            |parser| parser.joined("and", Self::negation, Condition::All),
            Condition::Any,
        )
    }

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
        let start = first.1;
        let mut parts = vec![condition(first)?];
        while self.eat(&Token::Keyword(keyword)) {
            parts.push(condition(part(self)?)?);
        }
        Ok((Term::Condition(join(parts)), start))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.peek().start;
        if self.eat(&Token::Keyword("not")) {
            return Ok((
                Term::Condition(Condition::Not(Box::new(condition(
                    self.nested(Self::negation)?,
                )?))),
                start,
            ));
        }
        let left = self.sum()?;
        let Token::Compare(comparison) = self.peek().token else {
            return Ok(left);
        };
        self.position += 1;
        if let (Term::Choice { names, .. }, Token::Name(name)) = (&left.0, self.peek().token) {
            let example = words::nearest(&name, names.iter().map(String::as_str)).unwrap_or(&name);
            return Err(
                Mistake::new(self.peek().start, "an option's name needs quotes")
                    .hint(format!("write \"{example}\"")),
            );
        }
        let (sides, names) = sides(left, comparison, self.sum()?)?;
        let end = self
            .tokens
            .get(self.position - 1)
            .map_or(start, |last| last.end);
        self.tests.push(Test {
            text: self.source[start..end].to_owned(),
            sides,
            comparison,
            names,
        });
        Ok((
            Term::Condition(Condition::Test(self.tests.len() - 1)),
            start,
        ))
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.product()?;
        while let Token::Symbol(sign @ ('+' | '-')) = self.peek().token {
            self.position += 1;
            let (start, first, second) = (left.1, number(left)?, number(self.product()?)?);
            let second = if sign == '-' {
                multiply(constant(-1.0), second)
            } else {
                second
            };
            let (min, max) = (first.min + second.min, first.max + second.max);
            left = (
                Term::Number(Ranged {
                    number: Number::Sum(first.number.into(), second.number.into()),
                    min,
                    max,
                }),
                start,
            );
        }
        Ok(left)
    }

    fn product(&mut self) -> Parsed {
        let mut left = self.atom()?;
        while self.eat(&Token::Symbol('*')) {
            let start = left.1;
            left = (
                Term::Number(multiply(number(left)?, number(self.atom()?)?)),
                start,
            );
        }
        Ok(left)
    }

    fn atom(&mut self) -> Parsed {
        let Spanned { token, start, .. } = self.next();
        let term = match token {
            Token::Number(value) => Term::Number(constant(value)),
            Token::Text(text) => Term::Text(text),
            Token::Name(id) => match self.variable(&id, start)? {
                Variable::Number { index, min, max } => Term::Number(Ranged {
                    number: Number::Variable(index),
                    min,
                    max,
                }),
                Variable::Name { index, names } => Term::Choice { index, names },
            },
            Token::Symbol('-') => {
                Term::Number(multiply(constant(-1.0), number(self.nested(Self::atom)?)?))
            }
            Token::Symbol('(') => {
                let (inner, _) = self.nested(Self::any)?;
                self.close(')')?;
                inner
            }
            _ => {
                return Err(
                    Mistake::new(start, "expected a name, a number or `(`").hint(format!(
                        "the names here are {}",
                        words::list(self.vocabulary.ids())
                    )),
                );
            }
        };
        Ok((term, start))
    }

    fn variable(&mut self, id: &str, start: usize) -> Result<Variable, Mistake> {
        let Some(subject) = self.vocabulary.0.iter().find(|subject| subject.id == id) else {
            return Err(Mistake::new(start, format!("unknown name `{id}`"))
                .hint(words::suggest(id, self.vocabulary.ids())));
        };
        let (members, bracketed) = if self.eat(&Token::Symbol('.')) {
            (&subject.fields, false)
        } else if self.eat(&Token::Symbol('[')) {
            (&subject.keys, true)
        } else {
            let fields = || {
                words::list(
                    subject
                        .fields
                        .iter()
                        .map(|(field, _)| format!("{id}.{field}")),
                )
            };
            return subject.value.clone().ok_or_else(|| {
                Mistake::new(start, format!("`{id}` is not a figure"))
                    .hint(format!("use {}", fields()))
            });
        };
        let Spanned { token, start, end } = self.next();
        let name = match token {
            Token::Name(name) | Token::Text(name) => name,
            _ => self.source[start..end].to_owned(),
        };
        let Some((_, variable)) = members.iter().find(|(member, _)| *member == name) else {
            let hint = match (
                members.is_empty(),
                subject.keys.iter().any(|(key, _)| *key == name),
            ) {
                (_, true) => format!("write {id}[\"{name}\"]"),
                (true, _) => format!("compare `{id}` itself"),
                _ => words::suggest(&name, members.iter().map(|(member, _)| member.as_str())),
            };
            return Err(Mistake::new(start, format!("`{id}` has no `{name}`")).hint(hint));
        };
        if bracketed {
            self.close(']')?;
        }
        Ok(variable.clone())
    }
}

fn constant(value: f64) -> Ranged {
    Ranged {
        number: Number::Constant(value),
        min: value,
        max: value,
    }
}

fn multiply(left: Ranged, right: Ranged) -> Ranged {
    if let (Number::Constant(left), Number::Constant(right)) = (&left.number, &right.number) {
        return constant(left * right);
    }
    let corners = [
        left.min * right.min,
        left.min * right.max,
        left.max * right.min,
        left.max * right.max,
    ];
    let (min, max) = (
        corners.into_iter().fold(f64::INFINITY, f64::min),
        corners.into_iter().fold(f64::NEG_INFINITY, f64::max),
    );
    Ranged {
        number: Number::Product(left.number.into(), right.number.into()),
        min,
        max,
    }
}

fn number((term, start): (Term, usize)) -> Result<Ranged, Mistake> {
    let mistake =
        |what: &str| Mistake::new(start, format!("expected a number, and this is {what}"));
    match term {
        Term::Number(ranged) => Ok(ranged),
        Term::Text(_) => Err(mistake("text")
            .hint("only a choice is compared with text; write numbers without quotes")),
        Term::Choice { .. } => Err(mistake("a choice")
            .hint("write ID == \"option\", or ID[\"option\"] for an option's probability")),
        Term::Condition(_) => {
            Err(mistake("a comparison").hint("join comparisons with `and` or `or`"))
        }
    }
}

fn condition((term, start): (Term, usize)) -> Result<Condition, Mistake> {
    let mistake = Mistake::new(start, "this is a value, not a comparison");
    match term {
        Term::Condition(condition) => Ok(condition),
        Term::Number(_) => Err(mistake.hint("compare it with a threshold, as in `>= 0.7`")),
        Term::Text(_) | Term::Choice { .. } => {
            Err(mistake.hint("compare a choice with an option, as in ID == \"option\""))
        }
    }
}

/// The two sides of a comparison, if they can be compared.
fn sides(
    left: (Term, usize),
    comparison: Comparison,
    right: (Term, usize),
) -> Result<([Number; 2], Vec<String>), Mistake> {
    match (left, right) {
        ((Term::Choice { index, names }, _), (Term::Text(name), start))
        | ((Term::Text(name), start), (Term::Choice { index, names }, _)) => {
            if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
                return Err(Mistake::new(start, "options have no order").hint("use `==` or `!=`"));
            }
            let position = names
                .iter()
                .position(|option| *option == name)
                .ok_or_else(|| {
                    Mistake::new(start, format!("`{name}` is not an option"))
                        .hint(words::suggest(&name, names.iter().map(String::as_str)))
                })?;
            Ok((
                [Number::Variable(index), Number::Constant(position as f64)],
                names,
            ))
        }
        (left, right) => {
            let (left_start, right_start) = (left.1, right.1);
            let (left, right) = (number(left)?, number(right)?);
            let (varying, other, start) = if left.min < left.max {
                (&left, &right, right_start)
            } else {
                (&right, &left, left_start)
            };
            if varying.min >= varying.max {
                return Err(Mistake::new(
                    left_start,
                    "this comparison does not depend on any answer",
                )
                .hint("put a name on one side"));
            }
            if other.min > varying.max + TOLERANCE || other.max < varying.min - TOLERANCE {
                let range = format!("{} to {}", varying.min, varying.max);
                return Err(Mistake::new(
                    start,
                    format!("this is out of range: the other side runs from {range}"),
                )
                .hint(format!("use a threshold from {range}")));
            }
            Ok(([left.number, right.number], Vec::new()))
        }
    }
}
