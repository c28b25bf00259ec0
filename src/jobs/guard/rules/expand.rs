//! Works out the values of words, visiting the commands within them.

use super::shell::{Part, Script};
use super::state::Walker;
use super::value::{FIELD_BREAK, MAX_PATH_BYTES, NOT_EMPTY, SECRET, UNKNOWN, UNSET};
use crate::data::secrets::is_secret_name;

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

impl Walker<'_> {
    pub fn text(&mut self, word: &[Part], input: &str) -> String {
        self.expand(word, input, false)
    }

    /// The arguments that a word becomes.
    pub fn fields(&mut self, word: &[Part], input: &str) -> Vec<String> {
        let text = self.expand(word, input, true);
        if text.is_empty() && matches!(word.first(), Some(Part::Quoted(_))) {
            return vec![text];
        }
        let has_braces = !is_literal(word)
            && word
                .iter()
                .any(|part| matches!(part, Part::Bare(text) if text.contains('{')));
        let fields = text.split(FIELD_BREAK).filter(|field| !field.is_empty());
        if !has_braces {
            return fields.map(String::from).collect();
        }
        let affordable =
            |field: String| Some(self.tilde(&field)).filter(|field| self.afford(field.len()));
        fields
            .flat_map(alternatives)
            .map_while(affordable)
            .collect()
    }

    fn expand(&mut self, word: &[Part], input: &str, splits: bool) -> String {
        if !self.afford(0) {
            return UNKNOWN.into();
        }
        let mut text = String::new();
        for (at, part) in word.iter().enumerate() {
            let (value, quoted) = match part {
                Part::Bare(bare) if at == 0 => match bare.split_once("=~") {
                    Some((name, rest)) => {
                        (format!("{name}={}", self.tilde(&format!("~{rest}"))), true)
                    }
                    None => (self.tilde(bare), true),
                },
                Part::Bare(plain) | Part::Quoted(plain) => (plain.clone(), true),
                Part::Variable { name, quoted } => (
                    self.variable(name).unwrap_or_else(|| {
                        self.unset.insert(name.clone());
                        never_set(name)
                    }),
                    *quoted && name != "@",
                ),
                Part::Substitution { script, quoted } => {
                    (self.substitution(script, input), *quoted)
                }
                Part::Array(items) => (self.array(items, input), false),
                Part::Opaque(inner) => (self.opaque(inner, input), false),
            };
            if !self.afford(value.len()) {
                return UNKNOWN.into();
            }
            text += &if splits && !quoted {
                value.replace([' ', '\t', '\n'], FIELD_BREAK)
            } else {
                value
            };
        }
        text
    }

    fn substitution(&mut self, script: &Script, input: &str) -> String {
        let output = self.subshell(|walker| walker.script(script, input));

        output.trim_end_matches('\n').into()
    }

    /// The items, kept as one text with spaces between them.
    fn array(&mut self, items: &[Part], input: &str) -> String {
        self.may_write();
        self.deeper(0, |walker| {
            let text = walker.text(items, input);
            let affordable =
                |item| Some(walker.tilde(item)).filter(|item| walker.afford(item.len()));
            text.split_whitespace()
                .map_while(affordable)
                .collect::<Vec<_>>()
                .join(" ")
        })
    }

    fn opaque(&mut self, inner: &[Part], input: &str) -> String {
        // Arithmetic and `${...}` can assign variables and evaluate their contents.
        self.may_write();
        let text = self.deeper(0, |walker| walker.text(inner, input));
        if let Some((name, default)) = text.split_once(":-") {
            return self.variable(name).unwrap_or_else(|| self.tilde(default));
        }
        // These operators leave a path almost unchanged.
        let name = [":?", "%/", "[@]"]
            .iter()
            .find_map(|operator| Some(text.split_once(operator)?.0));
        let unknown = if text.contains(":?") {
            NOT_EMPTY
        } else {
            UNKNOWN
        };
        name.and_then(|name| self.variable(name))
            .unwrap_or(unknown.into())
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        let folder = match name {
            "PWD" => &self.scope.cwd,
            "OLDPWD" => &self.scope.previous_cwd,
            _ => {
                let variables = &self.scope.variables;
                return variables
                    .get(name)
                    .cloned()
                    .or_else(|| super::folders::standard(name, variables.get("HOME")?));
            }
        };
        Some(
            folder
                .as_ref()
                .map_or(UNKNOWN.into(), |folder| folder.to_string_lossy().into()),
        )
    }

    fn tilde(&self, text: &str) -> String {
        let Some(after) = text.strip_prefix('~') else {
            return text.into();
        };
        let (user, rest) = after.split_at(after.find('/').unwrap_or(after.len()));
        let name = match user {
            "" => "HOME",
            "+" => "PWD",
            "-" => "OLDPWD",
            _ => return format!("/{text}"),
        };
        self.variable(name).unwrap_or(UNKNOWN.into()) + rest
    }
}

/// The placeholder for a variable that the command has not set.
fn never_set(name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        // A function is also judged where it is called, with its real arguments.
        NOT_EMPTY.into()
    } else if is_secret_name(name) {
        String::from_iter([UNSET, SECRET])
    } else {
        UNSET.into()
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
