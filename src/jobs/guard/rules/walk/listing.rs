//! Follows `find` and `xargs`, which run a command for each item of a listing.

use super::Walker;
use crate::jobs::guard::rules::arguments::value_of;
use crate::jobs::guard::rules::table::is_member;
use crate::jobs::guard::rules::value::{Mark, Value};
use crate::jobs::guard::rules::{Concern, Invocation, Level};

impl Walker<'_> {
    pub(super) fn xargs(&mut self, invocation: &Invocation, input: &Value) -> Value {
        let (options, command) = invocation.split_options(&invocation.args);
        // These may or may not take a value, so the program's name is not certain.
        let is_unclear = |option: &Value| option.starts_with("--") || option.starts_with("-i");
        if options.iter().any(is_unclear) {
            self.may_write();
        }
        let Some(program) = command.first() else {
            return input.clone();
        };
        let removes = command.iter().take(2).any(|word| word == "rm");
        if removes && (input.starts_in(Mark::Unknown) || input.starts_in(Mark::Unset)) {
            self.note(Concern::new(
                Level::Warn,
                "blind-removal",
                "it deletes whatever another command lists",
            ));
        }
        let placeholder = &*value_of(options, &["-I"]).unwrap_or_default();
        if placeholder.is_empty() {
            let mut words = command.to_vec();
            words.extend(input.split_whitespace().map(Value::from));
            return self.run_words(&words);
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

    pub(super) fn find(&mut self, args: &[Value]) -> Value {
        let options = args.iter().take_while(|arg| is_member("-H|-L|-P", arg));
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
    fn find_under(&mut self, root: &str, tests: &[Value]) -> Value {
        if !self.afford(0) || !self.afford(tests.iter().map(|test| test.len() + 8).sum()) {
            return Value::default();
        }
        let found = match found_name(tests).as_deref() {
            Some("*") => Value::from(root) + "/" + Mark::Listed,
            Some(name) => Value::from(root) + "/**/" + name,
            None => Value::from(root) + "/" + Mark::Unknown,
        };
        for clause in tests.split(|arg| arg == ";" || arg == "+") {
            let is_action = |arg: &Value| is_member("@find-runs", arg);
            let command = match clause.iter().position(is_action) {
                Some(action) => &clause[action + 1..],
                None => &[],
            };
            // `find` supplies the recursion, so a plain `rm` counts.
            let runs_rm = command.first().is_some_and(|name| name == "rm");
            if runs_rm || clause.iter().any(|arg| arg == "-delete") {
                self.remove(&found, true);
                if found.has(Mark::Listed) {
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
    fn run_with(&mut self, command: &[Value], placeholder: &str, item: &str) -> Value {
        let size = |word: &Value| {
            let added = word.matches(placeholder).count().saturating_mul(item.len());
            word.len() + 8 + added
        };
        if !self.afford(0) || !self.afford(command.iter().map(size).sum()) {
            return Value::default();
        }
        let words = command
            .iter()
            .map(|word| word.replace(placeholder, item).into());
        self.run_words(&words.collect::<Vec<_>>())
    }
}

/// A pattern for the names that a `find` matches. `None` if other tests narrow it to a few files.
fn found_name(tests: &[Value]) -> Option<String> {
    let mut names = Vec::new();
    for (at, test) in tests.iter().enumerate() {
        let is_negated = at > 0 && matches!(&*tests[at - 1], "!" | "-not");
        let is_pruned = matches!(tests.get(at + 2..at + 4), Some([first, second]) if first == "-prune" && second == "-o");
        match &**test {
            _ if is_negated || is_pruned => {}
            "-empty" | "-xtype" | "-path" | "-regex" if !tests.contains(&"-name".into()) => {
                return None;
            }
            "-name" | "-iname" => names.extend(tests.get(at + 1).map(|name| &**name)),
            _ => {}
        }
    }
    Some(match names[..] {
        [] => "*".into(),
        [name] => name.into(),
        _ => format!("{{{}}}", names.join(",")),
    })
}
