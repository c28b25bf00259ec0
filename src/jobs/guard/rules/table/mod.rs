//! The rules that are data, in `table.txt`, whose head explains the notation.

mod matching;
mod parse;

pub use parse::{Rule, fits};

use super::value::excerpt;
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

/// A concern for each rule that the call matches.
pub fn concerns(invocation: &Invocation, input: &str) -> Vec<Concern> {
    let matcher = Matcher::new(invocation, input);
    let matched = all()
        .iter()
        .filter(|rule| rule.rows.iter().any(|row| matcher.matches(row)));
    let concern = |rule: &Rule| {
        let reason = format!("`{}` {}", excerpt(&invocation.shape()), rule.reason);
        Concern::new(rule.level, rule.name, reason)
    };
    matched.map(concern).collect()
}

/// A hold, if the call is one that the person or the project has named.
pub fn held(invocation: &Invocation, holds: &Holds) -> Option<Concern> {
    let is_called =
        |row: &&String| Matcher::new(invocation, "").matches(row) && !invocation.only_pretends();
    let row = holds.commands.iter().find(is_called)?;
    let reason = format!("`{}` is on the list of commands to hold", excerpt(row));
    Some(Concern::new(Level::Hold, HELD_COMMAND, reason))
}

/// Converts a user's command to a table row. `None` if a word would be read as table notation.
pub fn row_for(command: &str) -> Option<String> {
    let words: Vec<_> = command.split_whitespace().map(str::to_owned).collect();
    let is_notation = |word: &String| {
        word.starts_with(['!', '~', '=', '<', '@', '%'])
            || word.contains(['|', '&', ';', '"', '\''])
    };
    let invocation = Invocation::of(&words).filter(|_| !words.iter().any(is_notation))?;
    Some(
        [vec![invocation.program], invocation.args]
            .concat()
            .join(" "),
    )
}
