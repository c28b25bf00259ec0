//! The `force-push` rule. A push with a lease is in the second tier.

use super::Finding;
use super::arguments::{has_flag, operands, split_options, takes_value};

#[rustfmt::skip]
const GIT_VALUED: &[&str] = &[
    "-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env",
];
const PUSH_VALUED: &[&str] = &["-o", "--push-option", "--repo", "--receive-pack", "--exec"];

/// `args` are those of `git`.
pub fn forced(args: &[String]) -> Option<Finding> {
    let (_, rest) = split_options(args, GIT_VALUED)
        .1
        .split_first()
        .filter(|(verb, _)| *verb == "push")?;
    let mut args = Vec::new();
    let mut rest = rest.iter();
    while let Some(arg) = rest.next() {
        if takes_value(arg, PUSH_VALUED) {
            rest.next();
        }
        // The letters of a value joined to `-o` are not flags.
        let is_cluster = arg.starts_with('-') && !arg.starts_with("--");
        args.push(
            arg.split(|c| is_cluster && c == 'o')
                .next()
                .unwrap_or_default()
                .to_owned(),
        );
    }
    let forces = has_flag(&args, &["-f", "--mirror"])
        || args.iter().any(|arg| arg == "--force")
        || operands(&args).any(|arg| arg.starts_with('+'));
    let pretends = has_flag(&args, &["-n", "--dry-run", "-h", "--help"])
        && !has_flag(&args, &["--no-dry-run"]);
    if pretends || !forces {
        return None;
    }
    let reason = "it force-pushes, which can overwrite remote history";
    Some(Finding::hold("force-push", reason))
}
