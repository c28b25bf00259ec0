//! What a review compares, and where its rules come from.
//!
//! A review that guards a merge or a commit takes its rules from what is there already: the tip of the base, or the
//! last commit. Any other takes them from disk, where a person is working on them.

use super::baseline::Baseline;
use super::change::Change;
use super::report::{NoticeKind, Reason, Report, Status};
use super::rules::{FILE_NAME, Rules, RulesSource};
use super::{listing, patch};
use crate::base::error::{Error, Result};
use crate::base::files::{self, Access};
use crate::base::git::{self, Commit, Git};
use crate::base::observer::Observer;
use crate::base::words;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Uncommitted,
    Staged,
    /// The commits since HEAD diverged from this branch.
    Base(String),
    WholeTree,
    /// A patch file, or `-` for stdin.
    Patch(PathBuf),
    /// This many of the latest commits, each as its own change.
    History(u32),
}

/// A [`Scope`] with its refs resolved once, so that a branch that moves during the review has no effect.
enum Subject {
    Uncommitted(Git),
    Staged(Git),
    Commits { git: Git, from: String, to: String },
    WholeTree(Git),
    Patch(PathBuf),
    History(Git, Vec<Commit>),
}

/// The commit that a gate takes its rules from.
struct Authority {
    /// The name that the user knows it by, such as `HEAD`.
    name: String,
    rules_source: RulesSource,
    /// The rules as they would be after the change.
    proposed: RulesSource,
}

pub struct Project {
    pub rules: Rules,
    root: PathBuf,
    subject: Subject,
    /// The folder that the rules' file names are relative to.
    rules_folder: PathBuf,
    /// Set if the rules came from a commit.
    authority: Option<Authority>,
    /// The base commit's name, if it has no rules file.
    without_rules: Option<String>,
}

impl Project {
    /// Finds the repository around the working directory, and reads the rules. `rules_file` replaces the usual one.
    pub fn open(scope: &Scope, rules_file: Option<&Path>) -> Result<Self> {
        let here = files::working_folder()?;
        let (subject, mut authority) = look_up(scope, &here)?;
        let root = match subject.git() {
            Some(git) => git.root.clone(),
            None => files::project_root(&here).to_owned(),
        };

        let path = rules_file.map_or_else(|| root.join(FILE_NAME), files::expand_home);
        let (on_disk, rules_folder, name) = match RulesSource::name_in(&root, &path) {
            Some(name) => (RulesSource::WorkingTree(root.clone()), root.clone(), name),
            None => {
                // No change can reach a file outside the repository.
                authority = None;
                let folder = path.parent().unwrap_or(&path).to_owned();
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                (
                    RulesSource::Elsewhere(folder.clone()),
                    folder,
                    name.into_owned(),
                )
            }
        };

        let mut rules = None;
        if let Some(authority) = &authority {
            let loaded = Rules::load(&authority.rules_source, &name);
            rules = loaded.map_err(|error| error.context(format!("in {}", authority.name)))?;
        }
        let without_rules = authority.take_if(|_| rules.is_none());
        let rules = match rules {
            Some(rules) => rules,
            None => Rules::load(&on_disk, &name)?.ok_or_else(|| {
                Error::usage(format!("there are no rules: {name} was not found"))
                    .hint("`jev review --init` writes a starter; name another file with --rules")
            })?,
        };
        Ok(Self {
            rules,
            root,
            subject,
            rules_folder,
            authority,
            without_rules: without_rules.map(|authority| authority.name),
        })
    }

    /// Limits the review to these paths and rules. An unknown name is an error, since the review would pass.
    pub fn focus_on(&mut self, paths: &[PathBuf], rules: &[String]) -> Result<()> {
        let ids = self.rules.list.iter().map(|rule| rule.id.as_str());
        if let Some(unknown) = rules.iter().find(|name| !ids.clone().any(|id| id == *name)) {
            return Err(Error::usage(format!("there is no rule `{unknown}`"))
                .hint(words::suggest(unknown, ids)));
        }
        let root = self
            .root
            .canonicalize()
            .map_err(|cause| files::cannot_read(&self.root, cause))?;
        for path in paths {
            let real = path
                .canonicalize()
                .map_err(|cause| files::cannot_read(path, cause))?;
            let inner = real.strip_prefix(&root).map_err(|_| {
                Error::usage(format!("{} is outside the repository", files::shown(path)))
                    .hint("run jev in the repository that contains it")
            })?;
            self.rules
                .focus
                .paths
                .push(inner.to_string_lossy().into_owned());
        }
        self.rules.focus.rules = rules.to_vec();
        Ok(())
    }

    /// The name of the commit that the rules came from. Otherwise they came from disk.
    pub fn rules_commit(&self) -> Option<&str> {
        self.authority
            .as_ref()
            .map(|authority| authority.name.as_str())
    }

    /// Whether `path` is in the repository, where a change could write it.
    pub fn holds(&self, path: &Path) -> bool {
        self.root.join(".git").exists() && RulesSource::name_in(&self.root, path).is_some()
    }

    /// Whether git tracks a file at `path`, or a link on the way to it.
    pub fn tracks(&self, path: &Path) -> Result<bool> {
        let (true, Some(name)) = (self.holds(path), RulesSource::name_in(&self.root, path)) else {
            return Ok(false);
        };
        let tracked = listing::tracked_paths(&Git::find(&self.root)?)?;
        Ok(tracked
            .iter()
            .any(|file| Path::new(&name).starts_with(file)))
    }

    /// The ids of the commits of a history, in the order of its changes.
    pub fn commits(&self) -> Option<Vec<&str>> {
        match &self.subject {
            Subject::History(_, commits) => {
                Some(commits.iter().map(|commit| commit.id.as_str()).collect())
            }
            _ => None,
        }
    }

    /// What is to be judged: one change, or one for each commit of a history.
    pub fn changes(&self, observer: &dyn Observer) -> Result<Vec<Change<'_>>> {
        let changes = self.read_changes(observer)?;
        self.refuse_idle_rules(&changes)?;
        Ok(changes)
    }

    /// Fails if a rule's `paths` match no file, as after a typo or a move: it would pass every change.
    fn refuse_idle_rules(&self, changes: &[Change]) -> Result<()> {
        let mut files = Vec::new();
        for Change {
            report, vacated, ..
        } in changes
        {
            files.extend(report.files.iter().chain(vacated).cloned());
            files.extend(report.left_out.iter().map(|file| file.path.clone()));
            files.extend(report.unjudged.iter().map(|part| part.path.clone()));
        }
        // A patch may be reviewed where there is no repository to compare with.
        if !self.rules.list.iter().any(|rule| rule.is_idle(&files))
            || !self.root.join(".git").exists()
        {
            return Ok(());
        }
        files.extend(listing::tracked_paths(&Git::find(&self.root)?)?);
        let Some(rule) = self.rules.list.iter().find(|rule| rule.is_idle(&files)) else {
            return Ok(());
        };
        // The change that mends the rules is judged by the old ones, and must be able to pass.
        if let Some(authority) = &self.authority
            && let Ok(Some(proposed)) = Rules::load(&authority.proposed, &self.rules.name)
            && !proposed.list.iter().any(|rule| rule.is_idle(&files))
        {
            return Ok(());
        }
        let message = format!(
            "the `paths` of the rule `{}` match no file of the repository",
            rule.id
        );
        let hint = "mend them or remove the rule; they are written as in .gitignore, from the repository's root";
        Err(Error::input(message).hint(hint).at(rule.place.clone()))
    }

    fn read_changes(&self, observer: &dyn Observer) -> Result<Vec<Change<'_>>> {
        let mut change = Change::new(&self.rules);
        match &self.subject {
            Subject::Uncommitted(git) => change.add_entries(git, listing::uncommitted(git)?)?,
            Subject::Staged(git) => change.add_entries(git, listing::staged(git)?)?,
            Subject::Commits { git, from, to } => {
                change.add_entries(git, listing::between(git, from, to)?)?;
                if change.report.is_empty() {
                    observer.note("this branch has committed no change since the base, so there is nothing to judge");
                }
                if git.has_uncommitted_work()? {
                    observer.note("--base judges only commits; for uncommitted work, leave it out");
                }
            }
            Subject::WholeTree(git) => {
                change = Change::of_whole_tree(&self.rules);
                change.add_entries(git, listing::whole_tree(git)?)?;
                return Ok(vec![change]);
            }
            Subject::Patch(path) => {
                patch::add(&mut change, path, &self.root)?;
                if change.report.is_empty() {
                    observer
                        .note("the patch is empty, so it passes; check the command that made it");
                }
            }
            Subject::History(git, commits) => {
                return commits
                    .iter()
                    .map(|commit| self.change_of(git, commit))
                    .collect();
            }
        }
        self.tell_of_gate_changes(&mut change);
        Ok(vec![change])
    }

    fn change_of(&self, git: &Git, commit: &Commit) -> Result<Change<'_>> {
        let parent = commit.parent.clone().map_or_else(|| git.empty_tree(), Ok)?;
        let mut change = Change::new(&self.rules);
        change.add_entries(git, listing::between(git, &parent, &commit.id)?)?;
        Ok(change)
    }

    /// Adds notices when the change adds or edits the rules, so that its approver sees that.
    fn tell_of_gate_changes(&self, change: &mut Change) {
        let name = &self.rules.name;
        if let Some(commit) = &self.without_rules {
            let message = format!(
                "{commit} has no {name}, so this change is judged by its own rules; read them before you approve it"
            );
            return change.notice(NoticeKind::GateChanged, name, 1, message);
        }
        let mut edited = change.report.left_out.clone();
        edited.retain(|file| file.reason == Reason::GateFile);
        let effect = match &self.authority {
            Some(authority) => format!("it is judged by the rules in {}", authority.name),
            None => "it is judged by the rules as they are on disk".to_owned(),
        };
        for file in &edited {
            let message = format!("the change edits the review's rules or baseline; {effect}");
            change.notice(NoticeKind::GateChanged, &file.path, 1, message);
        }
        if let (Some(authority), false) = (&self.authority, edited.is_empty()) {
            let message = match Rules::load(&authority.proposed, name) {
                Ok(Some(_)) => return,
                Ok(None) => "after this change there will be no rules".to_owned(),
                Err(error) => format!("after this change the rules will not load: {error}"),
            };
            change.notice(NoticeKind::GateChanged, name, 1, message);
        }
    }

    /// Accepts a report's open findings, and returns the baseline's path.
    ///
    /// A review of the whole tree starts the baseline afresh. Any other has seen only a part, and adds to it.
    pub fn write_baseline(&self, report: &mut Report) -> Result<PathBuf> {
        let mut baseline = Baseline::default();
        if !matches!(self.subject, Subject::WholeTree(_)) {
            baseline = self
                .rules
                .baseline_on(&RulesSource::WorkingTree(self.rules_folder.clone()))?;
        }
        for finding in &mut report.findings {
            if matches!(finding.status, Status::Open | Status::Accepted) {
                baseline.accept(finding);
                finding.status = Status::Accepted;
            }
        }
        let path = self.rules_folder.join(self.rules.baseline_name());
        files::replace(&path, baseline.to_text().as_bytes(), Access::Ordinary)?;
        Ok(path)
    }
}

impl Subject {
    fn git(&self) -> Option<&Git> {
        match self {
            Self::Uncommitted(git)
            | Self::Staged(git)
            | Self::Commits { git, .. }
            | Self::WholeTree(git)
            | Self::History(git, _) => Some(git),
            Self::Patch(_) => None,
        }
    }
}

fn look_up(scope: &Scope, here: &Path) -> Result<(Subject, Option<Authority>)> {
    let git = || Git::find(here);
    Ok(match scope {
        Scope::Uncommitted => (Subject::Uncommitted(git()?), None),
        Scope::WholeTree => (Subject::WholeTree(git()?), None),
        Scope::Patch(path) => (Subject::Patch(path.clone()), None),
        Scope::History(count) => {
            let git = git()?;
            let commits = git.latest_commits(*count)?;
            (Subject::History(git, commits), None)
        }
        Scope::Staged => {
            let git = git()?;
            let authority = git.head()?.map(|head| Authority {
                name: "HEAD".to_owned(),
                rules_source: RulesSource::Commit(git.clone(), head),
                proposed: RulesSource::WorkingTree(git.root.clone()),
            });
            (Subject::Staged(git), authority)
        }
        Scope::Base(name) => {
            let git = git()?;
            let tip = git.resolve(name)?;
            let to = git.head()?.ok_or_else(git::no_commits)?;
            let from = git.merge_base(name, &tip, &to)?;
            // The tip and not the merge base: branching from an old commit must not bring back older rules.
            let authority = Authority {
                name: name.clone(),
                rules_source: RulesSource::Commit(git.clone(), tip),
                proposed: RulesSource::Commit(git.clone(), to.clone()),
            };
            (Subject::Commits { git, from, to }, Some(authority))
        }
    })
}

/// The paths of the files of the repository that holds `path`, if one does.
pub fn repository_files(path: &Path) -> Option<Vec<String>> {
    let path = std::path::absolute(path).ok()?;
    let entries = listing::whole_tree(&Git::find(path.parent()?).ok()?).ok()?;
    Some(
        entries
            .iter()
            .map(|entry| entry.path().to_owned())
            .collect(),
    )
}
