//! `jev guard install` and `uninstall`. Every change is worked out before any file is written.

use super::memory::digest;
use super::setup::{self, Hooks, Overrides, Scope, Setup};
use crate::base::error::{Error, Result};
use crate::base::files::working_folder;
use crate::base::files::{self, Access};
use crate::base::settings::{Folders, environment};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Claude Code keeps its history beside its MCP servers, so that file can be large.
const MAX_FILE_BYTES: u64 = 64 << 20;
const PROGRAM: &str = "jev";
const COPIES: &str = "agent-settings-v1";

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
    /// Whether the same settings switch every hook off.
    pub are_hooks_disabled: bool,
}

/// One file's text before and after. `None` means no file.
pub struct Change {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
    /// Where the old text is backed up, if the change may remove the user's own settings.
    pub copy: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<Installation> {
    let setup = options.setup;
    let places = (setup.places)(&scope(options.in_project)?);
    let program = program()?;
    let hooks = Part {
        add: &|text| setup.install(text, &program, options.in_project),
        remove: &|text| setup.uninstall(text),
        // An extension that was edited is refused.
        may_be_edited: matches!(setup.hooks, Hooks::Settings(_)),
    };
    let hooks = Change::of(places.hooks, &hooks, options.is_removal)?;
    let are_hooks_disabled = Overrides::of(hooks.after.as_deref()).disables_hooks;
    let mut changes = vec![hooks];
    if options.with_mcp {
        let is_toml = files::extension(&places.mcp) == "toml";
        let server = Part {
            add: &|text| setup::with_server(text, is_toml, Some(&program)),
            remove: &|text| setup::with_server(text, is_toml, None),
            may_be_edited: true,
        };
        changes.push(Change::of(places.mcp, &server, options.is_removal)?);
    }
    if !options.dry_run {
        changes.iter().try_for_each(Change::keep_copy)?;
        changes.iter().try_for_each(Change::apply)?;
    }
    Ok(Installation {
        changes,
        names_full_path: program != PROGRAM,
        are_hooks_disabled,
    })
}

/// Maps a file's current text to its new text. `None` means no file.
type Rewrite<'a> = &'a dyn Fn(Option<&str>) -> Result<Option<String>>;

/// jev's part of one file.
struct Part<'a> {
    add: Rewrite<'a>,
    remove: Rewrite<'a>,
    /// Whether the person may have put flags or settings of their own in it.
    may_be_edited: bool,
}

impl Part<'_> {
    /// Whether a file has this part, but not exactly as jev would write it now.
    fn is_edited_in(&self, text: &str) -> Result<bool> {
        let without = (self.remove)(Some(text))?;
        if !self.may_be_edited || without.as_deref() == Some(text) {
            return Ok(false);
        }
        let afresh = (self.add)(without.as_deref()).unwrap_or_default();
        Ok(afresh.as_deref() != Some(text))
    }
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

/// The command that starts this jev: its name if the `PATH` finds it, which survives upgrades and suits a team.
pub(super) fn program() -> Result<String> {
    let own = std::env::current_exe().map_err(|cause| Error::io("find jev's own path", cause))?;
    match on_path() {
        Some(found) if same_file::is_same_file(&found, &own).unwrap_or(false) => Ok(PROGRAM.into()),
        // Every shell that runs hooks on Windows takes forward slashes, and Git Bash takes no others.
        _ if cfg!(windows) => Ok(own.to_string_lossy().replace('\\', "/")),
        _ => Ok(own.to_string_lossy().into_owned()),
    }
}

/// The jev that a shell would find.
pub(super) fn on_path() -> Option<PathBuf> {
    let name = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
    let mut candidates = environment::program_folders()
        .into_iter()
        .map(|folder| folder.join(&name));
    candidates.find(|candidate| candidate.is_file())
}

/// Reads a settings file verbatim, so that it can be written back with only jev's part changed.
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

/// The backup's path: outside the project, as settings can hold keys, and named by digest, so it replaces no other.
fn place_for_copy(path: &Path, text: &str) -> Result<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = Folders::find()?.state.join(COPIES);
    Ok(folder.join(format!("{}-{name}", digest(text))))
}

impl Change {
    fn of(path: PathBuf, part: &Part, is_removal: bool) -> Result<Self> {
        let before = read(&path)?;
        let left_alone =
            |error: Error| error.context(format!("{} was left as it is", files::shown(&path)));
        let rewrite = if is_removal { part.remove } else { part.add };
        let mut after = rewrite(before.as_deref()).map_err(left_alone)?;
        let mut copy = None;
        if let Some(text) = &before
            && before != after
            && part.is_edited_in(text).map_err(left_alone)?
        {
            copy = Some(place_for_copy(&path, text)?);
        }
        // Keep a symlink into the user's dotfiles, even if the file is now empty.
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
            copy,
        })
    }

    pub fn is_needed(&self) -> bool {
        self.before != self.after
    }

    fn keep_copy(&self) -> Result<()> {
        let (Some(copy), Some(text)) = (&self.copy, &self.before) else {
            return Ok(());
        };
        let folder = copy.parent().unwrap_or(copy);
        files::create_private_folder(folder).map_err(|cause| files::cannot_write(folder, cause))?;
        files::replace(copy, text.as_bytes(), Access::Private)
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
