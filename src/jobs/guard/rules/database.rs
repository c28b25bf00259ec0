//! The `sql-drop` rule, and the statements of `data-reset`.

use super::Finding;
use super::arguments::{among, has_flag, operands};

#[rustfmt::skip]
const CLIENTS: &[&str] = &[
    "psql", "pgcli", "mysql", "mariadb", "mycli", "sqlite3", "sqlite", "litecli", "duckdb", "sqlcmd", "sqlplus",
    "clickhouse", "clickhouse-client", "cockroach", "cqlsh", "snowsql", "bq", "trino", "turso", "wrangler", "usql",
];
/// What `ALTER ... DROP` can remove without losing data.
#[rustfmt::skip]
const NOT_DATA: &[&str] = &[
    "CONSTRAINT", "DEFAULT", "NOT", "INDEX", "KEY", "PRIMARY", "FOREIGN", "CHECK", "IDENTITY", "EXPRESSION",
];
/// A statement can also start after these words, in a block or a batch.
const STATEMENT_OPENERS: &[&str] = &["BEGIN", "THEN", "ELSE", "LOOP", "GO"];

/// Whether the program takes SQL. Django and Rails open a client with a subcommand.
pub fn is_client(name: &str, args: &[String]) -> bool {
    among(name, CLIENTS)
        || args
            .iter()
            .take(2)
            .any(|arg| among(arg, &["dbshell", "dbconsole"]))
}

pub fn dropping_program(name: &str, args: &[String]) -> Option<Finding> {
    let drops = match name {
        "dropdb" => !has_flag(args, &["--help", "--version", "-V"]),
        "mysqladmin" | "mariadb-admin" => operands(args).any(|arg| arg == "drop"),
        _ => false,
    };
    drops.then(|| Finding::hold("sql-drop", "it drops a database"))
}

/// `texts` are a client's arguments and input.
pub fn destructive_statements<'a>(
    client: &str,
    texts: impl Iterator<Item = &'a str>,
) -> Vec<Finding> {
    const JOINED: [&str; 5] = ["--command=", "--execute=", "--query=", "-c", "-e"];
    let is_mysql = among(client, &["mysql", "mariadb", "mycli"]);
    let mut findings = Vec::new();
    for text in texts {
        let joined = JOINED.iter().find_map(|option| text.strip_prefix(option));
        let code = without_literals(joined.unwrap_or(text), is_mysql).to_ascii_uppercase();
        if let Some(verb) = code.split(';').find_map(destructive_verb) {
            let reason = format!("it sends {verb} to a database");
            findings.push(Finding::hold("sql-drop", reason));
        }
        if let Some(verb) = code.split(';').find_map(verb_on_every_row) {
            let reason = format!("it sends {verb} for every row of a table");
            findings.push(Finding::suspect("data-reset", reason));
        }
    }
    findings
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
        .split(|word| among(word, STATEMENT_OPENERS))
        .find_map(|words| match words {
            ["DROP", _, _, ..] => Some("DROP"),
            // With a parenthesis it is MySQL's rounding function.
            ["TRUNCATE", table, ..] if !table.starts_with('(') => Some("TRUNCATE"),
            ["ALTER", "TABLE", rest @ ..] => rest
                .windows(2)
                .any(|pair| pair[0] == "DROP" && !among(pair[1], NOT_DATA))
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
