//! `jev guard status` and `jev guard trace`: what is set up, and what the guard has done.

use super::memory::{self, Run};
use super::policy::Policy;
use super::probe;
pub use super::probe::Health;
use super::setup::{Installed, Overrides, Setup};
use super::trace::{self, Traced};
use super::{GuardMode, GuardSettings, install, project_folder};
use crate::base::error::{Error, Result};
use crate::base::files::working_folder;
use crate::base::observer::Observer;
use crate::base::settings::{Folders, environment};
use crate::base::words;
use std::path::PathBuf;
use std::time::SystemTime;

pub struct Status {
    pub placements: Vec<Placement>,
    pub settings: GuardSettings,
    /// The person's holds with the project's, and what of the project's file is ignored.
    pub policy: Policy,
    /// The jev that a hook finds by name.
    pub on_path: Option<PathBuf>,
    /// The run, with the time of its last event.
    pub run: Option<(SystemTime, Run)>,
}

/// One agent's settings, of the person or of the project.
pub struct Placement {
    pub agent: &'static str,
    pub in_project: bool,
    pub path: PathBuf,
    pub installed: Result<Installed>,
    pub overrides: Overrides,
    /// `None` unless a hook is installed.
    pub health: Option<Health>,
}

impl Placement {
    /// The modes that its hooks set, each once.
    pub fn modes(&self) -> Vec<GuardMode> {
        let is_set = |mode: &GuardMode| self.overrides.modes.contains(&Some(*mode));
        GuardMode::ALL.into_iter().filter(is_set).collect()
    }
}

/// The mode that every installed hook sets, if they agree on one.
fn shared_mode(placements: &[Placement]) -> Option<GuardMode> {
    let mut modes = Vec::new();
    for placement in placements {
        match (&placement.installed, &placement.overrides.modes[..]) {
            (Ok(Installed::No) | Err(_), _) => {}
            (_, []) => modes.push(None),
            (_, own) => modes.extend(own),
        }
    }
    modes.dedup();
    match modes[..] {
        [only] => only,
        _ => None,
    }
}

/// The status, with the given run or else the project's latest.
pub fn status<'a>(setups: impl Iterator<Item = &'a Setup>, run: Option<&str>) -> Result<Status> {
    let folders = Folders::find()?;
    let program = install::program()?;
    let mut placements = Vec::new();
    for setup in setups {
        for in_project in [false, true] {
            let path = (setup.places)(&install::scope(in_project)?).hooks;
            let text = install::read(&path);
            let overrides = Overrides::of(text.as_ref().ok().and_then(Option::as_deref));
            let installed = text
                .clone()
                .and_then(|text| setup.installed(text.as_deref(), &program));
            let health = match (&installed, &text) {
                (Ok(Installed::Yes | Installed::Partly), Ok(Some(text))) => {
                    Some(probe::health(setup, &path, text, in_project, &program))
                }
                _ => None,
            };
            placements.push(Placement {
                agent: setup.agent,
                in_project,
                path,
                installed,
                overrides,
                health,
            });
        }
    }
    let project = project_folder(&working_folder()?, environment::hook_project());
    let found = memory::find(&folders.state, run, &project);
    if run.is_some() && found.is_none() {
        let error = Error::input("no run of the last 7 days has that id");
        return Err(error.hint("give the agent's session id, or leave --run out for the latest"));
    }
    let settings = GuardSettings::resolve(&folders, shared_mode(&placements))?;
    Ok(Status {
        policy: Policy::load(&settings, &project),
        on_path: install::on_path(),
        settings,
        placements,
        run: found,
    })
}

/// The last `limit` findings in the trace, oldest first.
pub fn traced(limit: usize, observer: &dyn Observer) -> Result<Vec<Traced>> {
    let folders = Folders::find()?;
    let (mut findings, damaged) = trace::read(&folders.state)?;
    if damaged > 0 {
        observer.note(&format!(
            "{} of the trace cannot be read",
            words::count(damaged, "line")
        ));
    }
    if !GuardSettings::resolve(&folders, None)?.trace {
        observer.note("the trace is off; `jev guard trace on` starts it");
    }
    findings.drain(..findings.len().saturating_sub(limit));
    Ok(findings)
}
