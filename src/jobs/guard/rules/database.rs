//! The `sql-drop` rule, the statements of `data-reset`, and how much a database matters.

use super::arguments::{among, value_of};
use super::state::{Place, Walker};
use super::table::is_in_set;
use super::{Change, Concern, Invocation, Level};

impl Walker<'_> {
    /// Checks for destructive SQL. Any program counts as a client, unless its arguments are known to be data.
    pub fn judge_statements(&mut self, invocation: &Invocation, input: &str) {
        let args = &invocation.args;
        let opens_client = args
            .iter()
            .take(2)
            .any(|arg| among(arg, &["dbshell", "dbconsole"]));
        if invocation.is("@data") || invocation.is("@launcher") && !opens_client {
            return;
        }
        let file = value_of(args, &["-f", "--file", "-i"]).map(|path| self.read_file(path));
        let is_mysql = among(&invocation.program, &["mysql", "mariadb", "mycli"]);
        for text in args.iter().chain(&file).map(String::as_str).chain([input]) {
            let code = without_literals(without_option(text), is_mysql).to_ascii_uppercase();
            for statement in code.split(';') {
                let (rule, reason) =
                    match (destructive_verb(statement), verb_on_every_row(statement)) {
                        (Some(verb), _) => ("sql-drop", format!("it sends {verb} to a database")),
                        (_, Some(verb)) => (
                            "data-reset",
                            format!("it sends {verb} for every row of a table"),
                        ),
                        _ => continue,
                    };
                let mut level = self.level_of_data(invocation, statement);
                if invocation.is("@file-database") && self.scope.place == Place::Here {
                    // The survey decides, by whether the file can be backed up.
                    invocation
                        .operands()
                        .iter()
                        .for_each(|path| self.change(Change::Overwrites, path));
                    level = Level::Allow;
                }
                self.note(Concern::new(level, rule, reason));
            }
        }
    }

    /// The level for emptying the database that a call names. An unknown database gets `Stop`.
    pub fn level_of_data(&self, invocation: &Invocation, statement: &str) -> Level {
        let dropped = statement.split_once("DROP DATABASE").map(|(_, name)| name);
        let settings = self
            .scope
            .variables
            .iter()
            .filter(|(name, _)| !among(name, &["HOME", "TMPDIR"]));
        let names = invocation
            .args
            .iter()
            .chain(settings.map(|(_, value)| value))
            .chain(&self.unset);
        let names: Vec<_> = names
            .map(String::as_str)
            .filter(|name| !name.contains(' '))
            .chain(dropped)
            .collect();
        let says = |set: &str| {
            let mut words = names
                .iter()
                .flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
            words.any(|word| is_in_set(set, word))
        };
        let in_address = names
            .iter()
            .filter_map(|name| name.split_once("://")?.1.rsplit('@').next());
        let hosts: Vec<_> = in_address
            .chain(value_of(&invocation.args, &["-h", "--host"]))
            .collect();
        let is_in_container = matches!(self.scope.place, Place::Container | Place::NewContainer);
        let is_elsewhere = hosts.iter().any(|host| !is_in_set("@this-host", host));
        if self.scope.place == Place::Remote || is_elsewhere || says("@live-data") {
            Level::Stop
        } else if says("@scratch-data") {
            Level::Allow
        } else if is_in_container || !hosts.is_empty() || says("@own-data") {
            Level::Warn
        } else {
            Level::Stop
        }
    }
}

/// Strips a joined option, such as `--command=` or `-c`, from its value.
fn without_option(text: &str) -> &str {
    match text.split_once('=') {
        Some((option, value)) if option.starts_with("--") && !option.contains(' ') => value,
        _ => ["-c", "-e"]
            .iter()
            .find_map(|option| text.strip_prefix(option))
            .unwrap_or(text),
    }
}

/// A `DELETE` or an `UPDATE` that no condition narrows.
fn verb_on_every_row(statement: &str) -> Option<&'static str> {
    let words: Vec<_> = statement.split_whitespace().collect();
    let mut clauses = words.split(|word| *word == "WHERE");
    let verb = match clauses.next()? {
        ["DELETE", "FROM", _, ..] => "DELETE",
        ["UPDATE", _, "SET", ..] => "UPDATE",
        _ => return None,
    };
    match clauses.next() {
        Some(condition) if !among(&condition.concat(), &["1", "1=1", "TRUE"]) => None,
        _ => Some(verb),
    }
}

fn destructive_verb(statement: &str) -> Option<&'static str> {
    let words: Vec<_> = statement.split_whitespace().collect();
    words
        .split(|word| is_in_set("@statement-opener", word))
        .find_map(|words| match words {
            ["DROP", kind, _, ..] if is_in_set("@sql-object", kind) => Some("DROP"),
            // With a parenthesis it is MySQL's rounding function.
            ["TRUNCATE", table, ..] if !table.starts_with(['(', '-']) => Some("TRUNCATE"),
            ["ALTER", "TABLE", rest @ ..] => rest
                .windows(2)
                .any(|pair| pair[0] == "DROP" && !is_in_set("@not-data", pair[1]))
                .then_some("ALTER TABLE ... DROP"),
            _ => None,
        })
}

/// Blanks out strings, quoted names, comments and the client's own commands, such as `\c` and `.open`.
fn without_literals(sql: &str, is_mysql: bool) -> String {
    let mut code = String::new();
    let mut chars = sql.chars();
    let mut at_line_start = true;
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        let after = |end| rest.split_once(end).map_or("", |(_, after)| after).chars();
        let is_comment = c == '-' && rest.starts_with('-') || c == '#' && is_mysql;
        if is_comment || at_line_start && matches!(c, '\\' | '.') {
            chars = after("\n");
            code.push(' ');
            at_line_start = true;
            continue;
        }
        at_line_start = c == '\n' || at_line_start && c.is_whitespace();
        match c {
            '/' if rest.starts_with('*') => {
                chars = after("*/");
                code.push(' ');
            }
            '\'' | '"' | '`' => {
                while let Some(inner) = chars.next().filter(|inner| *inner != c) {
                    if is_mysql && inner == '\\' {
                        chars.next();
                    }
                }
                code += " _ ";
            }
            ',' | '$' => code.push(' '),
            c => code.push(c),
        }
    }
    code
}
