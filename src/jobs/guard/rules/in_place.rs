//! The files that `sed -i`, `perl -i` and `yq -i` edit.

use super::arguments::{among, has_flag, takes_value};
use super::value::MARKS;

/// The options whose value is the script, or the file that holds it.
const SCRIPT_OPTIONS: &[&str] = &["-e", "-f", "--expression", "--file"];

/// The files that a program and its arguments edit in place. What is not known of a name is written as `*`.
pub fn edited_in_place(program: &str, args: &[String]) -> Vec<String> {
    if !among(program, &["sed", "gsed", "perl", "yq"])
        || !args.iter().any(|arg| asks_for_in_place(arg))
    {
        return Vec::new();
    }
    let mut operands = Vec::new();
    // BSD's sed takes an empty word after `-i`.
    let mut rest = args.iter().filter(|arg| !arg.is_empty());
    while let Some(arg) = rest.next() {
        if takes_value(arg, SCRIPT_OPTIONS) {
            rest.next();
        } else if !arg.starts_with('-') {
            operands.push(arg.replace(MARKS, "*"));
        }
    }
    let is_first_the_script = !has_flag(args, SCRIPT_OPTIONS);
    operands
        .into_iter()
        .skip(usize::from(is_first_the_script))
        .collect()
}

/// `-i` may follow other switches, as in `-pi`, but the `i` of `-Ilib` is part of a value.
fn asks_for_in_place(arg: &str) -> bool {
    let Some(cluster) = arg.strip_prefix('-') else {
        return false;
    };
    let rest = cluster.trim_start_matches(|c| "0Elnprswz".contains(c));
    rest.starts_with('i') || arg.starts_with("--in-place")
}
