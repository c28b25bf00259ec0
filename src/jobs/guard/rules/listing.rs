//! Follows `find` and `xargs`, which run a command for each item of a listing.

use super::arguments::{among, split_options, value_of};
use super::programs::Call;
use super::state::Walker;
use super::value::{LISTED, UNKNOWN, UNSET};
use super::{Concern, Level};

#[rustfmt::skip]
const XARGS_VALUED: &[&str] = &[
    "-a", "-d", "-E", "-I", "-L", "-n", "-P", "-s", "--arg-file", "--delimiter", "--max-args", "--max-procs",
];

impl Walker<'_> {
    pub fn xargs(&mut self, args: &[String], input: &str) -> String {
        let (options, command) = split_options(args, XARGS_VALUED);
        // These may or may not take a value, so the program's name is not certain.
        let is_unclear = |option: &String| option.starts_with("--") || option.starts_with("-i");
        if options.iter().any(is_unclear) {
            self.may_write();
        }
        let Some(program) = command.first() else {
            return input.into();
        };
        let removes = command.iter().take(2).any(|word| word == "rm");
        if removes && input.starts_with([UNKNOWN, UNSET]) {
            self.note(Concern::new(
                Level::Warn,
                "blind-removal",
                "it deletes whatever another command lists",
            ));
        }
        let placeholder = value_of(options, &["-I"]).unwrap_or_default();
        if placeholder.is_empty() {
            let mut words = command.to_vec();
            words.extend(input.split_whitespace().map(String::from));
            return self.run_made(&words);
        }
        if program.contains(placeholder) {
            self.may_write();
        }
        if input.is_empty() {
            return self.run_with(command, placeholder, "");
        }
        let items = input.lines();
        items
            .map(|item| self.run_with(command, placeholder, item))
            .collect()
    }

    pub fn find(&mut self, args: &[String]) -> String {
        let options = args
            .iter()
            .take_while(|arg| among(arg, &["-H", "-L", "-P"]));
        let args = &args[options.count()..];
        let roots = args
            .iter()
            .take_while(|arg| !arg.starts_with(['-', '(', '!']));
        match args.split_at(roots.count()) {
            ([], tests) => self.find_under(".", tests),
            (roots, tests) => roots
                .iter()
                .map(|root| self.find_under(root, tests))
                .collect(),
        }
    }

    /// Follows the actions of a `find` on what it finds under one root, and returns that as a line.
    fn find_under(&mut self, root: &str, tests: &[String]) -> String {
        if !self.afford(0) || !self.afford(tests.iter().map(|test| test.len() + 8).sum()) {
            return String::new();
        }
        let found = match found_name(tests).as_deref() {
            Some("*") => format!("{root}/{LISTED}"),
            Some(name) => format!("{root}/**/{name}"),
            None => format!("{root}/{UNKNOWN}"),
        };
        for clause in tests.split(|arg| among(arg, &[";", "+"])) {
            let is_action = |arg: &String| among(arg, &["-exec", "-execdir", "-ok", "-okdir"]);
            let command = match clause.iter().position(is_action) {
                Some(action) => &clause[action + 1..],
                None => &[],
            };
            // `find` supplies the recursion, so a plain `rm` counts.
            let runs_rm = command.first().is_some_and(|name| name == "rm");
            if runs_rm || clause.iter().any(|arg| arg == "-delete") {
                self.remove(&found, true);
                if found.contains(LISTED) {
                    self.note(Concern::new(
                        Level::Allow,
                        "tree-wipe",
                        "`find` deletes every file that it finds",
                    ));
                }
            }
            self.run_with(command, "{}", &found);
        }
        found + "\n"
    }

    /// Runs `command` with `item` in place of each `placeholder`.
    fn run_with(&mut self, command: &[String], placeholder: &str, item: &str) -> String {
        let size = |word: &String| {
            let added = word.matches(placeholder).count().saturating_mul(item.len());
            word.len() + 8 + added
        };
        if !self.afford(0) || !self.afford(command.iter().map(size).sum()) {
            return String::new();
        }
        let words = command.iter().map(|word| word.replace(placeholder, item));
        self.run_made(&words.collect::<Vec<_>>())
    }

    /// Runs a command that was put together from a listing, whose items could be options.
    fn run_made(&mut self, words: &[String]) -> String {
        self.run(Call {
            words,
            input: "",
            literal: false,
        })
    }
}

/// A pattern for the names that a `find` matches. `None` if other tests narrow it to a few files.
fn found_name(tests: &[String]) -> Option<String> {
    let mut names = Vec::new();
    for (at, test) in tests.iter().enumerate() {
        let is_negated = at > 0 && among(&tests[at - 1], &["!", "-not"]);
        let is_pruned = matches!(tests.get(at + 2..at + 4), Some([first, second]) if first == "-prune" && second == "-o");
        match test.as_str() {
            _ if is_negated || is_pruned => {}
            "-empty" | "-xtype" | "-path" | "-regex" if !tests.contains(&"-name".into()) => {
                return None;
            }
            "-name" | "-iname" => names.extend(tests.get(at + 1).map(String::as_str)),
            _ => {}
        }
    }
    Some(match names[..] {
        [] => "*".into(),
        [name] => name.into(),
        _ => format!("{{{}}}", names.join(",")),
    })
}
