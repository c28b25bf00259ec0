//! Reads options the way `getopt` does.

use super::value::Value;

/// Whether any of `flags` is given, alone, in a cluster or abbreviated, before a `--`.
pub fn has_flag(args: &[Value], flags: &[&str]) -> bool {
    args.iter()
        .take_while(|arg| *arg != "--")
        .any(|arg| is_flag(arg, flags))
}

pub fn is_flag(arg: &str, flags: &[&str]) -> bool {
    let name = arg.split('=').next().unwrap_or_default();
    name.starts_with('-')
        && flags.iter().any(
            |flag| match (name.starts_with("--"), flag.starts_with("--")) {
                (true, true) => name.len() > 2 && flag.starts_with(name),
                (false, false) => name.contains(flag.trim_start_matches('-')),
                _ => false,
            },
        )
}

/// Whether the next argument is this option's value, `valued` being the options that take one.
pub fn takes_value(arg: &str, valued: &[&str]) -> bool {
    let Some(cluster) = arg.strip_prefix('-').filter(|rest| !rest.starts_with('-')) else {
        return valued.contains(&arg);
    };
    let is_valued = |c| valued.iter().any(|option| option.chars().eq(['-', c]));
    cluster
        .find(is_valued)
        .is_some_and(|at| at + 1 == cluster.len())
}

/// Splits before the first operand.
pub fn split_options<'a>(args: &'a [Value], valued: &[&str]) -> (&'a [Value], &'a [Value]) {
    let mut at = 0;
    while let Some(arg) = args.get(at).filter(|arg| arg.starts_with('-')) {
        at += 1 + usize::from(takes_value(arg, valued));
        if arg == "--" {
            break;
        }
    }
    args.split_at(at.min(args.len()))
}

/// The value of the first of `options` that is given.
pub fn value_of(args: &[Value], options: &[&str]) -> Option<Value> {
    args.iter().enumerate().find_map(|(at, arg)| {
        if takes_value(arg, options) {
            return args.get(at + 1).cloned();
        }
        options.iter().find_map(|option| {
            let attached = arg.strip_prefix(option)?;
            if option.starts_with("--") {
                attached.strip_prefix('=').map(Value::from)
            } else {
                Some(attached.into())
            }
        })
    })
}

/// The arguments that are not options, wherever they stand.
pub fn operands(args: &[Value]) -> impl Iterator<Item = &Value> {
    let options_end = args
        .iter()
        .position(|arg| arg == "--")
        .unwrap_or(args.len());
    args.iter()
        .enumerate()
        .filter(move |(at, arg)| *at > options_end || !arg.starts_with('-'))
        .map(|(_, arg)| arg)
}
