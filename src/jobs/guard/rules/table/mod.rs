//! The rules that are data, in `table.txt`, whose head explains the notation.

mod matching;
mod parse;

pub use parse::{Rule, fits};

use super::value::Value;
use super::{Concern, Holds, Invocation, Level};
use matching::Matcher;
use parse::TABLE;

pub const HELD_COMMAND: &str = "held-command";

/// All rules. A rule with several levels appears once for each.
pub fn all() -> &'static [Rule] {
    &TABLE.rules
}

/// Whether `text` matches a set of the table, such as `@sql`.
pub fn is_in_set(set: &str, text: &str) -> bool {
    TABLE.any_of(set, text)
}

/// The members of some sets, as they are written.
pub fn members(sets: &'static str) -> impl Iterator<Item = &'static str> {
    TABLE.members(sets).into_iter()
}

/// Whether `text` is exactly a member of a set. Letter case counts, as it does in options.
pub fn is_member(sets: &'static str, text: &str) -> bool {
    members(sets).any(|member| member == text)
}

/// The options of a program that take the next argument as their value.
pub fn valued_options(program: &str) -> Vec<&'static str> {
    let lines = TABLE
        .valued
        .iter()
        .filter(|(programs, _)| is_in_set(programs, program));
    lines.flat_map(|(_, options)| options.split('|')).collect()
}

/// Whether the call matches a row of a set whose lines are rows.
pub fn matches_any(set: &str, invocation: &Invocation) -> bool {
    let matcher = Matcher::new(invocation, "");
    TABLE.lines(set).iter().any(|row| matcher.matches(row))
}

/// A concern for each rule that the call matches.
pub fn concerns(invocation: &Invocation, input: &str) -> Vec<Concern> {
    let matcher = Matcher::new(invocation, input);
    let matched = all()
        .iter()
        .filter(|rule| rule.rows.iter().any(|row| matcher.matches(row)));
    let concern = |rule: &Rule| {
        let reason = format!(
            "`{}` {}",
            Value::from(invocation.shape()).excerpt(),
            rule.reason
        );
        Concern::new(rule.level, rule.name, reason)
    };
    matched.map(concern).collect()
}

/// A hold, if the call is one that the person or the project has named.
pub fn held(invocation: &Invocation, holds: &Holds) -> Option<Concern> {
    let is_called =
        |row: &&String| Matcher::new(invocation, "").matches(row) && !invocation.only_pretends();
    let row = holds.commands.iter().find(is_called)?;
    let reason = format!(
        "`{}` is on the list of commands to hold",
        Value::from(row.as_str()).excerpt()
    );
    Some(Concern::new(Level::Hold, HELD_COMMAND, reason))
}

/// Converts a user's command to a table row. `None` if a word would be read as table notation.
pub fn row_for(command: &str) -> Option<String> {
    let is_notation = |word: &str| {
        word.starts_with(['!', '~', '=', '<', '@', '%'])
            || word.contains(['|', '&', ';', '"', '\''])
    };
    if command.split_whitespace().any(is_notation) {
        return None;
    }

    let invocation = Invocation::of_plain(command)?;
    Some(
        [vec![invocation.program.into()], invocation.args]
            .concat()
            .join(" "),
    )
}
