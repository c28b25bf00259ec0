//! What a person or an agent does with the notebook, by a command or by a tool.

use super::Notebook;
use super::author::{Author, Writer};
use super::items::Kind;
use super::versions::Version;
use crate::base::error::{Error, Result};
use crate::base::settings::{Folders, environment};
use crate::engine::Context;
use crate::jobs::guard::checks::task;
use crate::jobs::guard::memory::Memory;
use crate::jobs::guard::provider::{Ceiling, Provider};
use crate::jobs::guard::{GuardSettings, project, project_folder, working_folder};
use std::path::Path;

/// An agent takes no more than 10,000 characters from a hook.
const MAX_CHARS: usize = 4000;

/// The notebook of the project around the working folder, and who is at it.
pub struct Desk {
    pub notebook: Notebook,
    author: Author,
    folders: Folders,
}

pub enum Closing {
    Closed,
    /// The model found that the evidence does not show it done, with this probability that it does.
    NotShown(f64),
}

pub struct Restored {
    pub version: Version,
    /// The version that holds what was replaced.
    pub kept: Option<i64>,
}

impl Desk {
    pub fn open(author: Author) -> Result<Self> {
        let folders = Folders::find()?;
        let project = project_folder(&working_folder()?, environment::hook_project());
        let mut notebook = Notebook::of(&folders.state, &project);
        // With no repository to mark its root, a project is known by its notebook.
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

    /// With consent, an agent's task closes only if the model finds it done. A person's word is enough.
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
        self.notebook.tell(checked(text)?, &self.author)
    }

    /// Gives the file's version.
    pub fn save(&self, path: &str) -> Result<i64> {
        let snapshot = self.notebook.snapshot(&self.in_project(path)?)?;
        Ok(self.notebook.save(&[snapshot], &self.author, Some(path))?[0])
    }

    pub fn versions(&self, path: Option<&str>) -> Result<Vec<Version>> {
        self.notebook.versions(
            &path
                .map(|path| self.in_project(path))
                .transpose()?
                .unwrap_or_default(),
        )
    }

    /// By default, a file's latest version that differs from it; for a folder, the latest of each file that is gone.
    pub fn restore(&self, path: &str, number: Option<i64>) -> Result<Vec<Restored>> {
        let name = self.in_project(path)?;
        let mut versions = self.notebook.versions(&name)?;
        let now = self.notebook.snapshot(&name).ok();
        versions.retain(|version| match number {
            Some(number) => version.path == name && version.version == number,
            None if version.path == name => !now.as_ref().is_some_and(|now| now.matches(version)),
            None => self
                .notebook
                .root
                .join(&version.path)
                .symlink_metadata()
                .is_err(),
        });
        versions.reverse();
        versions.dedup_by(|earlier, latest| earlier.path == latest.path);
        if versions.is_empty() {
            let error = Error::usage(format!("there is no such version of {path} to bring back"));
            return Err(error
                .hint("`jev guard versions` lists them; git has the files that were committed"));
        }
        let restore = |version| {
            Ok(Restored {
                kept: self.notebook.restore(&version, &self.author, path)?,
                version,
            })
        };
        versions.into_iter().rev().map(restore).collect()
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

fn checked(text: &str) -> Result<&str> {
    if text.trim().is_empty() || text.chars().count() > MAX_CHARS {
        return Err(
            Error::usage("the text is empty, or past the limit of 4,000 characters")
                .hint("say it in a few lines"),
        );
    }
    Ok(text)
}
