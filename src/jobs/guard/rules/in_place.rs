//! The files that `sed -i`, `perl -i` and `yq -i` edit.

use super::Invocation;
use super::arguments::{has_flag, takes_value};
use super::table::valued_options;
use super::value::Value;

/// The files that a program and its arguments edit in place. What is not known of a name is written as `*`.
pub fn edited_in_place(invocation: &Invocation) -> Vec<Value> {
    let args = &invocation.args;
    if !invocation.is("@in-place") || !args.iter().any(|arg| asks_for_in_place(arg)) {
        return Vec::new();
    }
    let script_options = valued_options(&invocation.program);
    let mut operands = Vec::new();
    // BSD's sed takes an empty word after `-i`.
    let mut rest = args.iter().filter(|arg| !arg.is_empty());
    while let Some(arg) = rest.next() {
        if takes_value(arg, &script_options) {
            rest.next();
        } else if !arg.starts_with('-') {
            operands.push(arg.as_pattern());
        }
    }
    let is_first_the_script = !has_flag(args, &script_options);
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
