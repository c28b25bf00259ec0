//! What git subcommands would discard, and the `force-push` rule.

use super::arguments::{has_flag, operands, takes_value};
use super::changes::Effect;
use super::paths::Paths;
use super::table::valued_options;
use super::value::Value;
use super::{Change, Concern, Dropped, Invocation, Level};

pub fn effects(invocation: &Invocation, paths: &Paths) -> Vec<Effect> {
    let args = &invocation.args;
    let has = |flags: &[&str]| has_flag(args, flags);
    let is_forced = has(&["-f", "--force", "--hard", "--discard-changes"]);
    let operands = invocation.operands();
    let Some((&verb, rest)) = operands.split_first() else {
        return Vec::new();
    };

    match (&**verb, rest) {
        ("push", _) => Vec::from_iter(forced_push(&args[1..]).map(Effect::Concern)),
        ("branch", names) if has(&["-D"]) || has(&["-d", "--delete"]) && is_forced => {
            let branches = names.iter().map(|name| Dropped::Branch(name.to_string()));
            branches.map(Effect::Drop).collect()
        }
        ("stash", &[action, ..]) if action == "drop" => vec![Effect::Drop(Dropped::OneStash)],
        ("stash", &[action]) if action == "clear" => vec![Effect::Drop(Dropped::EveryStash)],
        ("worktree", &[action, ref folders @ ..]) if action == "remove" && is_forced => {
            Effect::on_each(Change::Removes, folders)
        }
        ("rm", _) if !has(&["--cached", "-n"]) => Effect::on_each(Change::Reverts, rest),
        ("reset" | "checkout" | "switch", _) if is_forced => {
            let root = paths.scope.cwd.as_ref().and_then(|cwd| paths.root_of(cwd));
            let root = root.map_or(".".into(), |root| Value::of_path(&root));
            vec![Effect::Change(Change::Reverts, root)]
        }
        ("checkout" | "restore", _) => Effect::on_each(Change::Reverts, rest),
        ("clean", _) if !has(&["-n"]) => {
            let change = if has(&["-x", "-X"]) {
                Change::CleansAll
            } else {
                Change::Cleans
            };
            match rest {
                [] => vec![Effect::Change(change, ".".into())],
                _ => Effect::on_each(change, rest),
            }
        }
        _ => Vec::new(),
    }
}

/// Checks the arguments after `push` for a forced push. The table covers `--force-with-lease`.
fn forced_push(given: &[Value]) -> Option<Concern> {
    let valued = valued_options("git-push");
    let mut args = Vec::new();
    let mut rest = given.iter();
    while let Some(arg) = rest.next() {
        if takes_value(arg, &valued) {
            rest.next();
        }
        // The letters of a value joined to `-o` are not flags.
        let is_cluster = arg.starts_with('-') && !arg.starts_with("--");
        args.extend(
            arg.split(|c| is_cluster && c == 'o')
                .next()
                .map(Value::from),
        );
    }

    let forces = has_flag(&args, &["-f", "--mirror"])
        || args.iter().any(|arg| arg == "--force")
        || operands(&args).any(|arg| arg.starts_with('+'));
    let pretends = has_flag(&args, &["-n"]) && !has_flag(&args, &["--no-dry-run"]);
    let reason = "it force-pushes, which can overwrite remote history";
    (forces && !pretends).then(|| Concern::new(Level::Hold, "force-push", reason))
}
