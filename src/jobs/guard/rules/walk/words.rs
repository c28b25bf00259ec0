//! Works out the values of words, visiting the commands within them.

use super::Walker;
use crate::data::secrets::is_secret_name;
use crate::jobs::guard::rules::shell::{Part, Script};
use crate::jobs::guard::rules::value::{MAX_PATH_BYTES, Mark, Value};

const MAX_ALTERNATIVES: usize = 64;

/// Whether the program gets the word as it is written, but for quotes and file patterns.
pub fn is_literal(word: &[Part]) -> bool {
    let is_text = |part: &Part| matches!(part, Part::Bare(_) | Part::Quoted(_));
    let has = |wanted| {
        word.iter()
            .any(|part| matches!(part, Part::Bare(text) if text.contains(wanted)))
    };
    word.iter().all(is_text) && !(has("{") && (has(",") || has("..")))
}

/// The value of one part of a word.
struct Piece {
    value: Value,
    /// It was not quoted, so white space within it ends an argument.
    splits: bool,
}

impl Walker<'_> {
    pub(super) fn text(&mut self, word: &[Part], input: &Value) -> Value {
        let pieces = self.expand(word, input).into_iter();
        pieces.map(|piece| piece.value).collect()
    }

    /// The arguments that a word becomes.
    pub(super) fn fields(&mut self, word: &[Part], input: &Value) -> Vec<Value> {
        let mut fields = Vec::new();
        let mut field = Value::default();
        for Piece { value, splits } in self.expand(word, input) {
            let mut parts = value.split(|c| splits && matches!(c, ' ' | '\t' | '\n'));
            field += parts.next().unwrap_or_default();
            fields.extend(parts.map(|part| std::mem::replace(&mut field, part.into())));
        }
        if fields.is_empty() && field.is_empty() && matches!(word.first(), Some(Part::Quoted(_))) {
            return vec![field];
        }
        fields.push(field);
        fields.retain(|field| !field.is_empty());

        let has_brace = |part: &Part| matches!(part, Part::Bare(text) if text.contains('{'));
        if is_literal(word) || !word.iter().any(has_brace) {
            return fields;
        }
        let affordable =
            |field: String| Some(self.scope.tilde(&field)).filter(|field| self.afford(field.len()));
        let choices = fields.iter().flat_map(|field| alternatives(field));
        choices.map_while(affordable).collect()
    }

    fn expand(&mut self, word: &[Part], input: &Value) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (at, part) in word.iter().enumerate() {
            let (value, splits) = match part {
                Part::Bare(bare) if at == 0 => match bare.find("=~") {
                    Some(sign) => (
                        Value::from(&bare[..=sign]) + &*self.scope.tilde(&bare[sign + 1..]),
                        false,
                    ),
                    None => (self.scope.tilde(bare), false),
                },
                Part::Bare(plain) | Part::Quoted(plain) => (plain.as_str().into(), false),
                Part::Variable { name, quoted } => (self.variable(name), !quoted || name == "@"),
                Part::Substitution { script, quoted } => {
                    (self.substitution(script, input), !quoted)
                }
                Part::Array(items) => (self.array(items, input), true),
                Part::Opaque(inner) => (self.opaque(inner, input), true),
            };
            if !self.afford(value.len()) {
                let value = Mark::Unknown.into();
                return vec![Piece { value, splits }];
            }
            pieces.push(Piece { value, splits });
        }
        pieces
    }

    fn variable(&mut self, name: &str) -> Value {
        self.scope.variable(name).unwrap_or_else(|| {
            self.unset.insert(name.to_owned());
            never_set(name)
        })
    }

    fn substitution(&mut self, script: &Script, input: &Value) -> Value {
        let output = self.subshell(|walker| walker.script(script, input));

        output.trim_end_matches('\n').into()
    }

    /// The items, kept as one text with spaces between them.
    fn array(&mut self, items: &[Part], input: &Value) -> Value {
        self.may_write();
        self.deeper(0, |walker| {
            let text = walker.text(items, input);
            let affordable =
                |item| Some(walker.scope.tilde(item)).filter(|item| walker.afford(item.len()));
            let items: Vec<_> = text.split_whitespace().map_while(affordable).collect();
            Value::joined(&items)
        })
    }

    fn opaque(&mut self, inner: &[Part], input: &Value) -> Value {
        // Arithmetic and `${...}` can assign variables and evaluate their contents.
        self.may_write();
        let text = self.deeper(0, |walker| walker.text(inner, input));
        if let Some((name, default)) = text.split_once(":-") {
            return self
                .scope
                .variable(name)
                .unwrap_or_else(|| self.scope.tilde(default));
        }
        // These operators leave a path almost unchanged.
        let name = [":?", "%/", "[@]"]
            .iter()
            .find_map(|operator| Some(text.split_once(operator)?.0));
        let unknown = if text.contains(":?") {
            Mark::NotEmpty
        } else {
            Mark::Unknown
        };
        name.and_then(|name| self.scope.variable(name))
            .unwrap_or(unknown.into())
    }
}

/// The placeholder for a variable that the command has not set.
fn never_set(name: &str) -> Value {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        // A function is also judged where it is called, with its real arguments.
        Mark::NotEmpty.into()
    } else if is_secret_name(name) {
        Value::from(Mark::Unset) + Mark::Secret
    } else {
        Mark::Unset.into()
    }
}

/// Expands `a{b,c}`, innermost braces first.
fn alternatives(field: &str) -> Vec<String> {
    let mut fields = vec![field.to_owned()];
    let mut at = 0;
    while at < fields.len() && fields.len() < MAX_ALTERNATIVES && field.len() <= MAX_PATH_BYTES {
        let current = fields[at].clone();
        let group = current
            .split_once('}')
            .and_then(|(head, tail)| Some((head.rsplit_once('{')?, tail)));
        match group.filter(|((_, choices), _)| choices.contains(',')) {
            Some(((head, choices), tail)) => {
                fields.splice(
                    at..=at,
                    choices
                        .split(',')
                        .map(|choice| format!("{head}{choice}{tail}")),
                );
            }
            None => at += 1,
        }
    }
    fields
}
