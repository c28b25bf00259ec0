//! Recognises read-only programs. Doubtful ones are left out, which only costs a request.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::Invocation;
use super::arguments::{among, is_flag, operands};

/// No argument makes these write, run a program or use the network.
#[rustfmt::skip]
const ALWAYS: &[&str] = &[
    ":", "basename", "cat", "cd", "cmp", "column", "comm", "cut", "df", "diff", "dirname", "du", "echo", "egrep",
    "exit", "false", "fgrep", "fold", "free", "grep", "head", "id", "jq", "ls", "md5sum", "nl", "nproc", "od",
    "paste", "popd", "ps", "pushd", "pwd", "readlink", "realpath", "rev", "seq", "sha1sum", "sha256sum", "sleep",
    "stat", "strings", "tac", "tail", "tr", "true", "type", "uname", "uptime", "wc", "which", "whoami",
];
#[rustfmt::skip]
const FIND_ACTIONS: &[&str] = &[
    "-delete", "-exec", "-execdir", "-ok", "-okdir", "-fls", "-fprint", "-fprint0", "-fprintf",
];
#[rustfmt::skip]
const GIT_READERS: &[&str] = &[
    "blame", "cat-file", "check-ignore", "count-objects", "describe", "diff", "diff-tree", "for-each-ref", "log",
    "ls-files", "ls-tree", "merge-base", "name-rev", "rev-list", "rev-parse", "shortlog", "show", "show-ref",
    "status",
];
#[rustfmt::skip]
const GIT_LISTING_FLAGS: &[&str] = &[
    "-a", "-r", "-v", "-vv", "-l", "--all", "--list", "--remotes", "--verbose", "--show-current", "--merged",
    "--no-merged",
];

/// Whether the call only reads. Expanded arguments could be any option, so they pass only for `ALWAYS` programs.
pub fn is_read_only(invocation: &Invocation, literal: bool) -> bool {
    let (name, args) = (invocation.program.as_str(), invocation.args.as_slice());
    // Past a `--` too, since that may be another option's value.
    let lacks = |flags| !args.iter().any(|arg| is_flag(arg, flags));
    match name {
        _ if among(name, ALWAYS) => true,
        _ if !literal => false,
        "test" | "[" => !args.iter().any(|arg| among(arg, &["-v", "-R"])),
        "printf" => args
            .first()
            .is_some_and(|format| !format.starts_with('-') && !format.contains("%n")),
        "command" => args.first().is_some_and(|arg| among(arg, &["-v", "-V"])),
        "date" => args
            .iter()
            .all(|arg| arg.starts_with('+') || among(arg, &["-u", "-I", "-R", "--utc"])),
        "find" => !args.iter().any(|arg| among(arg, FIND_ACTIONS)),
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
fn lacks_patterns(args: &[String]) -> bool {
    !args
        .iter()
        .any(|arg| arg == "--" || arg.contains(['*', '?', '[']))
}

fn sed_only_prints(args: &[String]) -> bool {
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
    let prints = |script: &str| PRINTING.is_match(script.as_bytes());
    args.iter()
        .all(|arg| !arg.starts_with('-') || among(arg, &["-n", "-E", "-r", "-nE", "-En"]))
        && operands(args).next().is_some_and(prints)
}

fn git_only_reads(invocation: &Invocation) -> bool {
    let mut options = invocation
        .globals
        .iter()
        .filter(|word| word.starts_with('-'));
    let has_plain_options = options.all(|option| among(option, &["-C", "--no-pager"]));
    let Some((verb, args)) = invocation.args.split_first().filter(|_| has_plain_options) else {
        return false;
    };
    let verb = verb.as_str();
    let first = args.first().map_or("", String::as_str);
    let is_plain = match verb {
        "branch" | "tag" => args
            .iter()
            .all(|arg| among(arg, GIT_LISTING_FLAGS) || first == "--list" && !arg.starts_with('-')),
        "remote" => args.is_empty() || args == ["-v"] || first == "get-url",
        "config" => among(
            first,
            &["--get", "--get-all", "--get-regexp", "--list", "-l"],
        ),
        "stash" | "worktree" => among(first, &["list", "show"]),
        "grep" => !args
            .iter()
            .any(|arg| is_flag(arg, &["-O", "--open-files-in-pager"])),
        "reflog" => args.is_empty() || first == "show",
        _ => verb == "--version" || among(verb, GIT_READERS),
    };
    is_plain
        && !args
            .iter()
            .any(|arg| is_flag(arg, &["--output", "--ext-diff", "--filters", "--help"]))
}
