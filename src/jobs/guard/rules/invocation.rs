//! One run of a program, in the one form that every rule reads.

use super::arguments::{operands, split_options};
use super::table::{self, fits, is_in_set};
use super::value::Value;
use crate::data::secrets::redact_text;

#[derive(Clone, Debug)]
pub struct Invocation {
    /// In lower case, and without a folder, an `@version` or `.exe`.
    pub program: String,
    /// The program as it was written.
    pub written: Value,
    /// Git's own options, which come before its verb.
    pub globals: Vec<Value>,
    pub args: Vec<Value>,
}

impl Invocation {
    pub fn of(words: &[Value]) -> Option<Self> {
        let (written, args) = words.split_first()?;
        let name = written.rsplit('/').next().unwrap_or(written);
        let name = name.split('@').next().unwrap_or(name).to_lowercase();
        let program = name.trim_end_matches(".exe").to_owned();
        let (globals, args) = match program.as_str() {
            "git" if args != ["--version"] => {
                let (globals, args) = split_options(args, &table::valued_options("git"));
                (
                    globals.to_vec(),
                    args.iter().map(|arg| spelt_out(arg)).collect(),
                )
            }
            _ => (Vec::new(), args.to_vec()),
        };
        Some(Self {
            program,
            written: written.clone(),
            globals,
            args,
        })
    }

    /// Reads words that have no quotes or expansions.
    pub fn of_plain(text: &str) -> Option<Self> {
        Self::of(&Vec::from_iter(text.split_whitespace().map(Value::from)))
    }

    /// Splits some of this program's arguments before their first operand.
    pub fn split_options<'a>(&self, args: &'a [Value]) -> (&'a [Value], &'a [Value]) {
        split_options(args, &table::valued_options(&self.program))
    }

    /// The arguments that are not options.
    pub fn operands(&self) -> Vec<&Value> {
        operands(&self.args).collect()
    }

    /// Whether the program is in this set of the table, such as `@sql`.
    pub fn is(&self, set: &str) -> bool {
        is_in_set(set, &self.program)
    }

    /// Whether this is a call for help or a dry run.
    pub fn only_pretends(&self) -> bool {
        let pretends = |arg: &Value| {
            let (name, value) = arg.split_once('=').unwrap_or((arg, ""));
            is_in_set("@pretend", name) && !matches!(value, "false" | "none")
        };
        // Anywhere but last, `-h` names a host.
        let ends_in_help = self
            .args
            .last()
            .is_some_and(|arg| arg == "-h" || arg == "help");
        let starts_with_help = self.args.first().is_some_and(|arg| arg == "help");
        let is_overruled = self.args.iter().any(|arg| arg == "--no-dry-run");
        (ends_in_help || starts_with_help || self.args.iter().any(pretends)) && !is_overruled
    }

    /// Whether the whole call matches the pattern `shape`, in which `*` matches any text or none.
    pub fn has_shape(&self, shape: &str) -> bool {
        let Some(wanted) = Self::of_plain(shape).filter(|wanted| wanted.program == self.program)
        else {
            return false;
        };
        // `covers[n]`: whether the pattern so far matches the first `n` arguments.
        let mut covers = vec![false; self.args.len() + 1];
        covers[0] = true;
        for word in &wanted.args {
            let before = std::mem::replace(&mut covers, vec![false; self.args.len() + 1]);
            for count in 0..covers.len() {
                covers[count] = match &**word {
                    "*" => before[count] || count > 0 && covers[count - 1],
                    _ => count > 0 && before[count - 1] && fits(word, &self.args[count - 1]),
                };
            }
        }
        covers[self.args.len()]
    }

    /// A matching pattern that is safe to show and paste: `*` replaces each secret, long or unusual argument.
    pub fn shape(&self) -> String {
        const MAX_WORDS: usize = 12;
        let all: Vec<_> = [self.program.as_str()]
            .into_iter()
            .chain(self.args.iter().map(|arg| &**arg))
            .collect();
        let shown = &all[..all.len().min(MAX_WORDS)];
        let is_plain = |word: &str| {
            let is_plain_char = |c: char| c.is_ascii_alphanumeric() || "_-./:=@+,".contains(c);
            (1..=80).contains(&word.len()) && word.chars().all(is_plain_char)
        };
        let plain: Vec<_> = shown
            .iter()
            .map(|word| if is_plain(word) { word } else { "*" })
            .collect();
        let masked = redact_text(&plain.join(" "));
        let is_kept = |word: &str| masked.split(' ').any(|kept| kept == word);
        let mut words: Vec<_> = plain
            .iter()
            .map(|word| if is_kept(word) { word } else { "*" })
            .collect();
        words.extend((all.len() > MAX_WORDS).then_some("*"));
        words.dedup_by(|left, right| *left == "*" && *right == "*");
        words.join(" ")
    }
}

/// Git accepts any prefix of a long option.
fn spelt_out(arg: &str) -> Value {
    let mut options = table::members("@git-option");
    let option = options.find(|option| arg.len() > 3 && option.starts_with(arg));
    option.unwrap_or(arg).into()
}
