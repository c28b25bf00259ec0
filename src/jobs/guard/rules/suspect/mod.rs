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
pub fn rule_names() -> impl Iterator<Item = &'static str> {
    TABLE.groups.iter().map(|group| group.rule)
}

/// Every rule that the call matches, whether as it stands or through a launcher.
pub fn findings(program: &str, args: &[String], input: &str, paths: &Paths) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut program = plain_name(program);
    let mut args = args;
    for _ in 0..=MAX_LAUNCHERS {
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
        let Some((next, rest)) = launched(&program, args).split_first() else {
            break;
        };
        program = plain_name(next);
        args = rest;
    }
    findings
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
