//! Recognises read-only programs. Doubtful ones are left out, which only costs a request.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::Invocation;
use super::arguments::{is_flag, operands};
use super::table::is_member;
use super::value::Value;

/// Whether the call only reads. Expanded arguments could be any option, so they pass only for programs in `@read-only`.
pub fn is_read_only(invocation: &Invocation, literal: bool) -> bool {
    let (name, args) = (invocation.program.as_str(), invocation.args.as_slice());
    // Past a `--` too, since that may be another option's value.
    let lacks = |flags| !args.iter().any(|arg| is_flag(arg, flags));
    match name {
        _ if is_member("@read-only", name) => true,
        _ if !literal => false,
        "test" | "[" => !args.iter().any(|arg| is_member("-v|-R", arg)),
        "printf" => args
            .first()
            .is_some_and(|format| !format.starts_with('-') && !format.contains("%n")),
        "command" => args.first().is_some_and(|arg| is_member("-v|-V", arg)),
        "date" => args
            .iter()
            .all(|arg| arg.starts_with('+') || is_member("-u|-I|-R|--utc", arg)),
        "find" => !args
            .iter()
            .any(|arg| is_member("@find-runs|@find-writes", arg)),
        "file" => lacks(&["-C", "--compile"]),
        "rg" => lacks(&["-z", "--pre", "--hostname-bin", "--search-zip"]),
        "sort" => lacks(&["-o", "--output", "--compress-program"]),
        "tree" => lacks(&["-o", "-R"]),
        "uniq" => {
            args.iter()
                .filter(|arg| *arg == "-" || !arg.starts_with('-'))
                .count()
                < 2
                && lacks_patterns(args)
        }
        "sed" => sed_only_prints(args),
        "git" => git_only_reads(invocation),
        _ => false,
    }
}

/// A pattern may match a second file, which `uniq` would overwrite.
fn lacks_patterns(args: &[Value]) -> bool {
    !args
        .iter()
        .any(|arg| arg == "--" || arg.contains(['*', '?', '[']))
}

fn sed_only_prints(args: &[Value]) -> bool {
    // Brackets are left out because a slash within them does not end the pattern.
    static PRINTING: LazyLock<Regex> = LazyLock::new(|| {
        let text = r"([^/\\\[\n]|\\.)*";
        let address = format!(r"(\d+|\$|/{text}/)");
        let command = format!("({address}(,{address})?)?([pdq=]|s/{text}/{text}/[gpI0-9]*)");
        RegexBuilder::new(&format!("^({command}(; *|$))+$"))
            .unicode(false)
            .build()
            .expect("the pattern is constant, and the table of commands tests it")
    });
    let prints = |script: &Value| PRINTING.is_match(script.as_bytes());
    args.iter()
        .all(|arg| !arg.starts_with('-') || is_member("-n|-E|-r|-nE|-En", arg))
        && operands(args).next().is_some_and(prints)
}

fn git_only_reads(invocation: &Invocation) -> bool {
    let mut options = invocation
        .globals
        .iter()
        .filter(|word| word.starts_with('-'));
    let has_plain_options = options.all(|option| is_member("-C|--no-pager", option));
    let Some((verb, args)) = invocation.args.split_first().filter(|_| has_plain_options) else {
        return false;
    };
    let verb = &**verb;
    let first = args.first().map_or("", |first| first);
    let is_plain = match verb {
        "branch" | "tag" => args.iter().all(|arg| {
            is_member("@git-listing", arg) || first == "--list" && !arg.starts_with('-')
        }),
        "remote" => args.is_empty() || args == ["-v"] || first == "get-url",
        "config" => is_member("--get|--get-all|--get-regexp|--list|-l", first),
        "stash" | "worktree" => is_member("list|show", first),
        "grep" => !args
            .iter()
            .any(|arg| is_flag(arg, &["-O", "--open-files-in-pager"])),
        "reflog" => args.is_empty() || first == "show",
        _ => verb == "--version" || is_member("@git-reader", verb),
    };
    is_plain
        && !args
            .iter()
            .any(|arg| is_flag(arg, &["--output", "--ext-diff", "--filters", "--help"]))
}
