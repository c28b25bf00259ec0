//! What git subcommands would discard, and the `force-push` rule.

use super::arguments::{has_flag, operands, takes_value, value_of};
use super::state::{Place, Walker};
use super::{Change, Concern, Dropped, Invocation, Level, Step};

const PUSH_VALUED: &[&str] = &["-o", "--push-option", "--repo", "--receive-pack", "--exec"];

impl Walker<'_> {
    pub fn follow_git(&mut self, invocation: &Invocation) {
        self.subshell(|walker| {
            walker.ignores_failure = false;
            if let Some(folder) = value_of(&invocation.globals, &["-C", "--work-tree"]) {
                walker.change_folder(folder);
            }
            walker.follow_verb(&invocation.operands(), &invocation.args);
            String::new()
        });
    }

    fn follow_verb(&mut self, operands: &[&str], args: &[String]) {
        let has = |flags: &[&str]| has_flag(args, flags);
        let is_forced = has(&["-f", "--force", "--hard", "--discard-changes"]);
        let (change, paths) = match operands {
            ["push", ..] => return self.note(forced_push(args.get(1..).unwrap_or_default())),
            ["branch", names @ ..] if has(&["-D"]) || has(&["-d", "--delete"]) && is_forced => {
                return names
                    .iter()
                    .for_each(|name| self.drop(Dropped::Branch((*name).to_owned())));
            }
            ["stash", "drop", ..] => return self.drop(Dropped::OneStash),
            ["stash", "clear"] => return self.drop(Dropped::EveryStash),
            ["worktree", "remove", paths @ ..] if is_forced => (Change::Removes, paths),
            ["rm", paths @ ..] if !has(&["--cached", "-n"]) => (Change::Reverts, paths),
            ["reset" | "checkout" | "switch", ..] if is_forced => return self.revert_all(),
            ["checkout" | "restore", paths @ ..] => (Change::Reverts, paths),
            ["clean", paths @ ..] if !has(&["-n"]) => {
                let change = if has(&["-x", "-X"]) {
                    Change::CleansAll
                } else {
                    Change::Cleans
                };
                (change, if paths.is_empty() { &["."] } else { paths })
            }
            _ => return,
        };
        paths.iter().for_each(|path| self.change(change, path));
    }

    fn revert_all(&mut self) {
        if let Some(root) = self
            .scope
            .cwd
            .as_deref()
            .and_then(|cwd| self.paths().root_of(cwd))
        {
            self.change(Change::Reverts, &root.to_string_lossy());
        } else {
            self.change(Change::Reverts, ".");
        }
    }

    fn drop(&mut self, dropped: Dropped) {
        if self.scope.place == Place::Here {
            self.inspection.steps.push(Step::Drop(
                dropped,
                self.scope.cwd.clone(),
                self.scope.cause.clone(),
            ));
        }
    }
}

/// Checks the arguments after `push` for a forced push. The table covers `--force-with-lease`.
fn forced_push(given: &[String]) -> Option<Concern> {
    let mut args = Vec::new();
    let mut rest = given.iter();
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
    let pretends = has_flag(&args, &["-n"]) && !has_flag(&args, &["--no-dry-run"]);
    let reason = "it force-pushes, which can overwrite remote history";
    (forces && !pretends).then(|| Concern::new(Level::Hold, "force-push", reason))
}
