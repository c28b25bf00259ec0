//! What a person or an agent does with the notebook, by a command or by a tool.

use super::Notebook;
use super::author::{Author, Writer};
use super::items::Kind;
use super::undo::Undone;
use super::versions::{Snapshot, Version};
use crate::base::error::{Error, Result};
use crate::base::files::working_folder;
use crate::base::settings::{Folders, environment};
use crate::engine::Context;
use crate::jobs::guard::checks::task;
use crate::jobs::guard::memory::Memory;
use crate::jobs::guard::provider::{Ceiling, Provider};
use crate::jobs::guard::{GuardSettings, project, project_folder};
use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use std::path::Path;

/// An agent takes no more than 10,000 characters from a hook.
const MAX_CHARS: usize = 4000;

/// The notebook of the project around the working folder, and who is using it.
pub struct OpenNotebook {
    pub notebook: Notebook,
    author: Author,
    folders: Folders,
}

pub enum Closing {
    Closed,
    /// The evidence did not convince the model. Holds the probability that the task is done.
    NotShown(f64),
}

pub struct Restored {
    pub version: Version,
    /// The version that holds what was replaced.
    pub kept: Option<i64>,
}

impl OpenNotebook {
    pub fn open(author: Author) -> Result<Self> {
        let folders = Folders::find()?;
        let project = project_folder(&working_folder()?, environment::hook_project());
        let mut notebook = Notebook::of(&folders.state, &project);
        // Outside a repository, the project is the nearest folder that has a notebook.
        if !notebook.root.join(".git").exists() {
            let mut above = project
                .ancestors()
                .map(|folder| Notebook::of(&folders.state, folder));
            notebook = above.find(Notebook::exists).unwrap_or(notebook);
        }
        Ok(Self {
            notebook,
            author,
            folders,
        })
    }

    pub fn add(&self, kind: Kind, text: &str) -> Result<i64> {
        let id = self.notebook.add(kind, checked(text)?, &self.author)?;
        if let (Kind::Task, Some(run)) = (kind, &self.author.run) {
            Memory::on_disk(&self.folders.state, run).update(|run| run.has_tasks = true);
        }
        Ok(id)
    }

    /// Closes an item. With consent, the model must agree that an agent's task is done; a person needs no evidence.
    pub fn close(
        &self,
        context: &Context,
        kind: Kind,
        id: i64,
        evidence: Option<&str>,
    ) -> Result<Closing> {
        let item = self.notebook.open_item(kind, id)?;
        let evidence = evidence.map(checked).transpose()?;
        if kind == Kind::Task && (self.author.writer == Writer::Agent || evidence.is_some()) {
            let settings = GuardSettings::resolve(&self.folders, None)?;
            let ceiling = self
                .author
                .run
                .as_deref()
                .map_or(Ceiling::None, Ceiling::Run);
            let mut model = Provider::new(context, &settings, ceiling);
            let shortfall = task::shortfall(&settings, &mut model, &item.text, evidence);
            if let Some(probability) =
                shortfall.map_err(|error| error.context(format!("task {id} stays open")))?
            {
                return Ok(Closing::NotShown(probability));
            }
        }
        self.notebook
            .close(id, evidence, &self.author)
            .map(|()| Closing::Closed)
    }

    pub fn tell(&self, text: &str) -> Result<()> {
        self.notebook
            .of_main_checkout()
            .tell(checked(text)?, &self.author)
    }

    /// Saves a file, and returns its version number.
    pub fn save(&self, path: &str) -> Result<i64> {
        let snapshot = Snapshot::take(&self.notebook.root, &self.file_named(path)?)?;
        Ok(self.notebook.save(&[snapshot], &self.author, Some(path))?[0])
    }

    pub fn versions(&self, path: Option<&str>) -> Result<Vec<Version>> {
        self.notebook.expire()?;
        self.notebook.versions(
            &path
                .map(|path| self.in_project(path))
                .transpose()?
                .unwrap_or_default(),
        )
    }

    /// Restores a file, or each missing file of a folder. One failure does not stop the others.
    pub fn restore(&self, path: &str, number: Option<i64>) -> Result<Vec<Result<Restored>>> {
        let restore = |version| {
            Ok(Restored {
                kept: self.notebook.restore(&version, &self.author, path)?,
                version,
            })
        };
        Ok(self
            .chosen(path, number)?
            .into_iter()
            .map(restore)
            .collect())
    }

    /// What has changed in a file since the version that `restore` would bring back.
    pub fn diff(&self, path: &str, number: Option<i64>) -> Result<String> {
        let mut patch = String::new();
        for version in self.chosen(path, number)? {
            let earlier = self.notebook.read(&version)?.contents;
            let is_gone = self
                .notebook
                .root
                .join(&version.path)
                .symlink_metadata()
                .is_err();
            let now = if is_gone {
                Vec::new()
            } else {
                Snapshot::take(&self.notebook.root, &version.path)?.contents
            };
            patch += &format!(
                "--- {0} (version {1})\n+++ {0}\n",
                version.path, version.version
            );
            patch += &match (str::from_utf8(&earlier), str::from_utf8(&now)) {
                (Ok(earlier), Ok(now)) => unified_diff(earlier, now),
                _ => "The files are not text.\n".into(),
            };
        }
        Ok(patch)
    }

    pub fn undo(&self, is_of_run: bool, dry_run: bool) -> Result<Undone> {
        self.notebook.undo(is_of_run, dry_run, &self.author)
    }

    pub fn forget(&self, path: &str) -> Result<usize> {
        self.author.require_person("forget")?;
        self.notebook.forget(&self.file_named(path)?)
    }

    /// The versions to restore. By default the latest that differs from the file; repeating goes further back.
    fn chosen(&self, path: &str, number: Option<i64>) -> Result<Vec<Version>> {
        let name = self.file_named(path)?;
        let mut versions = self.notebook.versions(&name)?;
        let now = Snapshot::take(&self.notebook.root, &name).ok();
        let is_as_now = |version: &Version| now.as_ref().is_some_and(|now| now.matches(version));
        let restored = if versions.is_empty() {
            None
        } else {
            self.notebook.last_restored(&name)?
        };
        let before = restored.filter(|number| {
            versions
                .iter()
                .any(|version| version.version == *number && is_as_now(version))
        });
        versions.retain(|version| match number {
            Some(number) => version.path == name && version.version == number,
            None if version.path == name => {
                !is_as_now(version) && before.is_none_or(|before| version.version < before)
            }
            None => self
                .notebook
                .root
                .join(&version.path)
                .symlink_metadata()
                .is_err(),
        });
        versions.reverse();
        versions.dedup_by(|earlier, latest| earlier.path == latest.path);
        versions.reverse();
        if versions.is_empty() {
            let error = Error::usage(format!("there is no such version of {path}"));
            return Err(error
                .hint("`jev guard versions` lists them; git has the files that were committed"));
        }
        Ok(versions)
    }

    /// The file's path in the project. A symlink with no saved versions resolves to its target.
    fn file_named(&self, path: &str) -> Result<String> {
        let name = self.in_project(path)?;
        let (root, link) = (&self.notebook.root, self.notebook.root.join(&name));
        if link.is_symlink()
            && self.notebook.versions(&name)?.is_empty()
            && let (Ok(root), Ok(real)) = (root.canonicalize(), link.canonicalize())
            && let Ok(inner) = real.strip_prefix(root)
        {
            return Ok(crate::base::files::with_slashes(inner));
        }
        Ok(name)
    }

    fn in_project(&self, path: &str) -> Result<String> {
        let outside = || {
            Error::usage(format!("{path} is outside the project")).hint("run jev in that project")
        };
        let expanded = crate::base::files::expand_home(Path::new(path));
        project::within(
            &self.notebook.root,
            &working_folder()?,
            &expanded.to_string_lossy(),
        )
        .ok_or_else(outside)
    }
}

fn unified_diff(earlier: &str, now: &str) -> String {
    let input = InternedInput::new(earlier, now);
    let diff = Diff::compute(Algorithm::Histogram, &input);
    diff.unified_diff(
        &BasicLineDiffPrinter(&input.interner),
        UnifiedDiffConfig::default(),
        &input,
    )
    .to_string()
}

fn checked(text: &str) -> Result<&str> {
    if text.trim().is_empty() || text.chars().count() > MAX_CHARS {
        return Err(
            Error::usage("the text is empty, or past the limit of 4,000 characters")
                .hint("say it in a few lines"),
        );
    }
    Ok(text)
}
