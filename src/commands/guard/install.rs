//! `jev guard install` and `uninstall`. Every change is worked out before any file is written.

use super::working_folder;
use crate::error::{Error, Result};
use crate::files::{self, Access};
use crate::guard::setup::{self, Scope, Setup};
use crate::settings::environment;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Claude Code keeps its history beside its MCP servers, so that file can be large.
const MAX_FILE_BYTES: u64 = 64 << 20;
const PROGRAM: &str = "jev";

pub struct Options<'a> {
    pub setup: &'a Setup,
    pub is_removal: bool,
    pub in_project: bool,
    pub with_mcp: bool,
    pub dry_run: bool,
}

pub struct Installation {
    pub changes: Vec<Change>,
    /// Whether the settings name jev by its full path, because it is not on the `PATH`.
    pub names_full_path: bool,
}

/// One file's text before and after. Nothing means that there is no file.
pub struct Change {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

pub fn run(options: &Options) -> Result<Installation> {
    let places = (options.setup.places)(&scope(options.in_project)?);
    let program = program()?;
    let mut changes = vec![Change::of(places.hooks, |text| {
        if options.is_removal {
            options.setup.uninstall(text)
        } else {
            options.setup.install(text, &program)
        }
    })?];
    if options.with_mcp {
        let is_toml = files::extension(&places.mcp) == "toml";
        let server = if options.is_removal {
            None
        } else {
            Some(program.as_str())
        };
        changes.push(Change::of(places.mcp, |text| {
            setup::with_server(text, is_toml, server)
        })?);
    }
    if !options.dry_run {
        changes.iter().try_for_each(Change::apply)?;
    }
    let names_full_path = program != PROGRAM;
    Ok(Installation {
        changes,
        names_full_path,
    })
}

pub(super) fn scope(in_project: bool) -> Result<Scope> {
    if in_project {
        return Ok(Scope::Project(
            files::project_root(&working_folder()?).to_owned(),
        ));
    }
    let missing = || Error::input("there is no home folder").hint("set HOME, or add --project");
    environment::home().map(Scope::User).ok_or_else(missing)
}

/// How an agent is to start this jev: by name, which survives an upgrade and suits a team, if that finds it.
pub(super) fn program() -> Result<String> {
    let own = std::env::current_exe().map_err(|cause| Error::io("find jev's own path", cause))?;
    let name = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
    let mut candidates = environment::program_folders()
        .into_iter()
        .map(|folder| folder.join(&name));
    match candidates.find(|candidate| candidate.is_file()) {
        Some(found) if same_file::is_same_file(&found, &own).unwrap_or(false) => Ok(PROGRAM.into()),
        // Every shell that runs hooks on Windows takes forward slashes, and Git Bash takes no others.
        _ if cfg!(windows) => Ok(own.to_string_lossy().replace('\\', "/")),
        _ => Ok(own.to_string_lossy().into_owned()),
    }
}

/// A settings file exactly as it is, so that it can be written back with only jev's part changed.
pub(super) fn read(path: &Path) -> Result<Option<String>> {
    match path.metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() || found.len() > MAX_FILE_BYTES => {
            let problem = format!("{} is not a file of at most 64 MiB", files::shown(path));
            Err(Error::input(problem).hint("move it away"))
        }
        _ => fs::read_to_string(path)
            .map(Some)
            .map_err(|cause| files::cannot_read(path, cause)),
    }
}

impl Change {
    fn of(
        path: PathBuf,
        change: impl FnOnce(Option<&str>) -> Result<Option<String>>,
    ) -> Result<Self> {
        let before = read(&path)?;
        let left_alone =
            |error: Error| error.context(format!("{} was left as it is", files::shown(&path)));
        let mut after = change(before.as_deref()).map_err(left_alone)?;
        // A link into the person's dotfiles is theirs, even when nothing is left in the file.
        if before.is_some() && after.is_none() && path.is_symlink() {
            after = match files::extension(&path).as_str() {
                "json" => Some("{}\n".into()),
                "toml" => Some(String::new()),
                _ => None,
            };
        }
        Ok(Self {
            path,
            before,
            after,
        })
    }

    pub fn is_needed(&self) -> bool {
        self.before != self.after
    }

    fn apply(&self) -> Result<()> {
        let path = &self.path;
        let cannot_write = |cause| files::cannot_write(path, cause);
        match (&self.before, &self.after) {
            _ if !self.is_needed() => Ok(()),
            (_, None) => fs::remove_file(path).map_err(cannot_write),
            (None, Some(text)) => {
                path.parent()
                    .map_or(Ok(()), fs::create_dir_all)
                    .map_err(cannot_write)?;
                files::replace(path, text.as_bytes(), Access::Ordinary)
            }
            (Some(_), Some(text)) => {
                // Settings can hold keys, so the new file is private until it has the old one's permissions.
                let target = path.canonicalize().map_err(cannot_write)?;
                let permissions = target.metadata().map_err(cannot_write)?.permissions();
                if permissions.readonly() {
                    return Err(cannot_write(ErrorKind::PermissionDenied.into()));
                }
                files::replace(&target, text.as_bytes(), Access::Private)?;
                fs::set_permissions(&target, permissions).map_err(cannot_write)
            }
        }
    }
}
