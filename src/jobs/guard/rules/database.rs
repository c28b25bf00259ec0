//! The `sql-drop` rule, the statements of `data-reset`, and how much a database matters.

use super::arguments::value_of;
use super::changes::Effect;
use super::scope::{Place, Scope};
use super::table::is_in_set;
use super::value::Value;
use super::{Change, Concern, Invocation, Level};
use std::collections::HashSet;

/// What a script shows of the databases that it uses.
pub struct Databases<'a> {
    pub scope: &'a Scope,
    /// The names of the variables that it reads and never sets.
    pub unset: &'a HashSet<String>,
}

impl Databases<'_> {
    /// Checks the arguments and `inputs` for destructive SQL. Any program counts as a client, unless its arguments are data.
    pub fn effects<'v>(
        &self,
        invocation: &'v Invocation,
        inputs: impl Iterator<Item = &'v Value>,
    ) -> Vec<Effect> {
        let args = &invocation.args;
        let opens_client = args
            .iter()
            .take(2)
            .any(|arg| arg == "dbshell" || arg == "dbconsole");
        if invocation.is("@data") || invocation.is("@launcher") && !opens_client {
            return Vec::new();
        }

        let is_mysql = invocation.is("mysql|mariadb|mycli");
        // For a file, the survey decides, by whether it can be backed up.
        let is_file = invocation.is("@file-database") && self.scope.place == Place::Here;
        let mut effects = Vec::new();
        for text in args.iter().chain(inputs) {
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
                let level = if is_file {
                    Level::Allow
                } else {
                    self.level(invocation, statement)
                };
                effects.push(Effect::Concern(Concern::new(level, rule, reason)));
            }
        }
        if is_file && !effects.is_empty() {
            effects.extend(Effect::on_each(Change::Overwrites, &invocation.operands()));
        }
        effects
    }

    /// The level for emptying the database that a call names. An unknown database gets `Stop`.
    pub fn level(&self, invocation: &Invocation, statement: &str) -> Level {
        let variables = self.scope.variables.iter();
        let settings = variables.filter(|(name, _)| !matches!(name.as_str(), "HOME" | "TMPDIR"));
        let values = invocation
            .args
            .iter()
            .chain(settings.map(|(_, value)| value));
        let mut names: Vec<_> = values.map(|value| &**value).collect();
        names.extend(self.unset.iter().map(String::as_str));
        names.retain(|name| !name.contains(' '));
        names.extend(statement.split_once("DROP DATABASE").map(|(_, name)| name));
        let says = |set: &str| {
            let mut words = names
                .iter()
                .flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
            words.any(|word| is_in_set(set, word))
        };

        let in_address = names
            .iter()
            .filter_map(|name| name.split_once("://")?.1.rsplit('@').next());
        let by_option = value_of(&invocation.args, &["-h", "--host"]);
        let hosts: Vec<_> = in_address.chain(by_option.as_deref()).collect();
        let is_elsewhere = hosts.iter().any(|host| !is_in_set("@this-host", host));
        if self.scope.place == Place::Remote || is_elsewhere || says("@live-data") {
            Level::Stop
        } else if says("@scratch-data") {
            Level::Allow
        } else if self.scope.place.is_container() || !hosts.is_empty() || says("@own-data") {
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
        Some(condition) if !matches!(condition.concat().as_str(), "1" | "1=1" | "TRUE") => None,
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
