//! One run of a program, in the one form that every rule reads.

use super::arguments::{among, operands, split_options};
use super::table::{fits, is_in_set};
use crate::data::secrets::redact_text;

#[rustfmt::skip]
const GIT_VALUED: &[&str] = &["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"];
/// Git accepts any prefix of a long option. These are the options that the rules test.
#[rustfmt::skip]
const GIT_OPTIONS: &[&str] = &[
    "--hard", "--force", "--force-with-lease", "--mirror", "--delete", "--prune", "--discard-changes", "--dry-run",
];

#[derive(Clone, Debug)]
pub struct Invocation {
    /// In lower case, and without a folder, an `@version` or `.exe`.
    pub program: String,
    /// The program as it was written.
    pub written: String,
    /// Git's own options, which come before its verb.
    pub globals: Vec<String>,
    pub args: Vec<String>,
}

impl Invocation {
    pub fn of(words: &[String]) -> Option<Self> {
        let (written, args) = words.split_first()?;
        let name = written.rsplit('/').next().unwrap_or(written);
        let name = name.split('@').next().unwrap_or(name).to_lowercase();
        let program = name.trim_end_matches(".exe").to_owned();
        let (globals, args) = match program.as_str() {
            "git" if args != ["--version"] => {
                let (globals, args) = split_options(args, GIT_VALUED);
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

    /// The arguments that are not options.
    pub fn operands(&self) -> Vec<&str> {
        operands(&self.args).collect()
    }

    /// Whether the program is in this set of the table, such as `@sql`.
    pub fn is(&self, set: &str) -> bool {
        is_in_set(set, &self.program)
    }

    /// Whether this is a call for help or a dry run.
    pub fn only_pretends(&self) -> bool {
        let pretends = |arg: &String| {
            let (name, value) = arg.split_once('=').unwrap_or((arg, ""));
            is_in_set("@pretend", name) && !among(value, &["false", "none"])
        };
        // Anywhere but last, `-h` names a host.
        let ends_in_help = self
            .args
            .last()
            .is_some_and(|arg| among(arg, &["-h", "help"]));
        let starts_with_help = self.args.first().is_some_and(|arg| arg == "help");
        let is_overruled = self.args.iter().any(|arg| arg == "--no-dry-run");
        (ends_in_help || starts_with_help || self.args.iter().any(pretends)) && !is_overruled
    }

    /// The command that this one may run, for wrappers whose options the walker does not know.
    pub(super) fn handed_on(&self) -> &[String] {
        if self.is("@launcher") {
            return split_options(&self.args, &[]).1;
        }
        if self.is("@data") {
            return &[];
        }
        if let Some(dashes) = self.args.iter().position(|arg| arg == "--") {
            return &self.args[dashes + 1..];
        }
        // Many tools have an `rm` subcommand, so it counts as a program only before `-r`.
        let starts_command = |pair: &[String]| {
            is_in_set("@wrapped", &pair[0]) || pair[0] == "rm" && pair[1].starts_with("-r")
        };
        let start = self.args.windows(2).position(starts_command);
        start.map_or(&[], |start| &self.args[start..])
    }

    /// Whether the whole call matches the pattern `shape`, in which `*` matches any text or none.
    pub fn has_shape(&self, shape: &str) -> bool {
        let words: Vec<_> = shape.split_whitespace().map(str::to_owned).collect();
        let Some(wanted) = Self::of(&words).filter(|wanted| wanted.program == self.program) else {
            return false;
        };
        // `covers[n]`: whether the pattern so far matches the first `n` arguments.
        let mut covers = vec![false; self.args.len() + 1];
        covers[0] = true;
        for word in &wanted.args {
            let before = std::mem::replace(&mut covers, vec![false; self.args.len() + 1]);
            for count in 0..covers.len() {
                covers[count] = match word.as_str() {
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
        let all: Vec<_> = [&self.program]
            .into_iter()
            .chain(&self.args)
            .map(String::as_str)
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

fn spelt_out(arg: &str) -> String {
    let mut options = GIT_OPTIONS.iter().copied();
    options
        .find(|option| arg.len() > 3 && option.starts_with(arg))
        .unwrap_or(arg)
        .to_owned()
}
