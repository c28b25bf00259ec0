//! The second tier: commands that are probably destructive, and so are worth a model's opinion or a warning.
//!
//! The shapes are data, in `table.txt`, whose head explains the notation. [`table`] reads it, and [`matching`]
//! tests one row against one call.

mod matching;
mod table;

use super::Finding;
use super::arguments::split_options;
use super::paths::Paths;
use super::value::excerpt;
use matching::Invocation;
use table::TABLE;

/// How many launchers are looked through, as in `pnpm dlx prisma`.
const MAX_LAUNCHERS: usize = 3;

/// The names of the rules, in the table's order.
pub fn rule_names() -> impl Iterator<Item = &'static str> + Clone {
    TABLE.groups.iter().map(|group| group.rule)
}

/// Every rule that the call matches.
pub fn findings(program: &str, args: &[String], input: &str, paths: &Paths) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (program, args) in readings(program, args) {
        let call = Invocation::new(&program, args, input, paths);
        if call.only_pretends() {
            break;
        }
        for group in &TABLE.groups {
            if group.rows.iter().any(|row| call.matches(row)) {
                let reason = format!("`{}` {}", shown(&program, args), group.reason);
                findings.push(Finding::suspect(group.rule, reason));
            }
        }
    }
    findings
}

/// A hold, if the call is one that the person or the project has named.
pub fn held(program: &str, args: &[String], paths: &Paths) -> Option<Finding> {
    let is_called = |row: &&String| {
        readings(program, args).any(|(program, args)| {
            let call = Invocation::new(&program, args, "", paths);
            call.matches(row) && !call.only_pretends()
        })
    };
    let row = paths.surroundings.holds.commands.iter().find(is_called)?;
    Some(Finding::hold(
        "held-command",
        format!("`{}` is on the list of commands to hold", excerpt(row)),
    ))
}

/// The row for a command as a person writes it, unless it has words that would be taken for the table's notation.
pub fn row_for(command: &str) -> Option<String> {
    let mut words: Vec<_> = command.split_whitespace().map(str::to_owned).collect();
    let is_notation = |word: &String| {
        word.starts_with(['!', '~', '=', '<', '@']) || word.contains(['|', '&', ';', '"', '\''])
    };
    if words.iter().any(is_notation) {
        return None;
    }
    let program = words.first_mut()?;
    *program = plain_name(program);
    Some(words.join(" "))
}

/// The call as it stands, and as each launcher in it hands it on.
fn readings<'a>(program: &str, args: &'a [String]) -> impl Iterator<Item = (String, &'a [String])> {
    let handed_on = |(program, args): &(String, &'a [String])| {
        let (next, rest) = launched(program, args).split_first()?;
        Some((plain_name(next), rest))
    };
    std::iter::successors(Some((plain_name(program), args)), handed_on).take(1 + MAX_LAUNCHERS)
}

/// The command that this one hands over to, as in `php artisan ...` or `doppler run -- ...`.
fn launched<'a>(program: &str, args: &'a [String]) -> &'a [String] {
    if TABLE.any_of("@launcher", program) {
        return split_options(args, &[]).1;
    }
    match args.iter().position(|arg| arg == "--") {
        Some(dashes) if !TABLE.any_of("@known", program) => &args[dashes + 1..],
        _ => &[],
    }
}

/// A program without its folder, its `@version` or its `.exe`, in lower case.
fn plain_name(program: &str) -> String {
    let name = program.rsplit('/').next().unwrap_or(program);
    let name = name.split('@').next().unwrap_or(name).to_lowercase();
    name.trim_end_matches(".exe").to_owned()
}

/// The start of the command, up to any argument that could be a secret or a long text.
fn shown(program: &str, args: &[String]) -> String {
    let is_plain = |arg: &&String| {
        let is_word = |c: char| c.is_ascii_alphabetic() || "-:.".contains(c);
        arg.len() <= 24 && arg.chars().all(is_word)
    };
    let mut words = vec![program];
    for arg in args.iter().take(3).take_while(is_plain) {
        // A short option may be followed by a password, or hold one.
        if arg.starts_with('-') && !arg.starts_with("--") {
            break;
        }
        words.push(arg);
        if arg.starts_with("--") {
            break;
        }
    }
    excerpt(&words.join(" "))
}
