//! The folder that holds the local models, which is filled from a model hub as they are first needed.
//!
//! No interrupted, corrupt or concurrent download leaves a bad file in place: a file is moved to its name only when
//! its hash is right, and only one process at a time downloads into a folder.

mod download;
mod files;
mod hub;

use super::registry::{ModelSpec, Pinned};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::files::shown;
use crate::base::observer::Observer;
use crate::base::settings::{Settings, environment};
use download::Download;
use files::Condition;
use hub::Hub;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

const LOCK: &str = ".jev-download.lock";

/// Where the models' files are, and where they come from.
#[derive(Clone)]
pub struct Store {
    dir: PathBuf,
    hub: Hub,
    /// The flag or variable that forbids downloads, if one does.
    offline: Option<&'static str>,
    observer: &'static dyn Observer,
}

impl Store {
    /// Reads and downloads nothing yet.
    pub fn new(settings: &Settings, observer: &'static dyn Observer) -> Self {
        let offline = if settings.offline {
            Some("--offline")
        } else if environment::hub_offline() {
            Some("HF_HUB_OFFLINE")
        } else {
            None
        };
        Self {
            dir: settings.folders.model.clone(),
            hub: Hub::new(environment::model_hub()),
            offline,
            observer,
        }
    }

    /// The folder in `JEV_MODEL_DIR`, for tests that need a real model.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        let dir =
            std::env::var("JEV_MODEL_DIR").expect("JEV_MODEL_DIR names a folder for the models");
        Self {
            dir: dir.into(),
            hub: Hub::new(environment::model_hub()),
            offline: None,
            observer: &crate::base::observer::Silent,
        }
    }

    /// Blocks until every file of `model` is there and checked, and returns their folder.
    pub fn fetch(&self, model: &ModelSpec) -> Result<PathBuf> {
        let dir = folder(&self.dir, model);
        let Some(&first) = wanted(&dir, model)?.first() else {
            return Ok(dir);
        };
        if let Some(switch) = self.offline {
            let message = format!(
                "the model {} needs {}, which is missing or damaged in {}",
                model.name,
                first.name,
                shown(&dir)
            );
            let hint = format!("run once without {switch} to download it");
            return Err(Error::new(ErrorKind::OfflineMiss, message).hint(hint));
        }

        let download = Download {
            model,
            dir: &dir,
            hub: &self.hub,
            address: self.hub.address()?,
            observer: self.observer,
        };
        let _lock = self
            .lock(&dir)
            .map_err(|error| download.unwritable(error))?;
        // Another process may have done the work while this one waited.
        let outcome = download.run(&wanted(&dir, model)?);
        // Records the new files as verified.
        files::inspect(&dir, model.files)?;
        outcome.map(|()| dir)
    }

    /// Locks the folder. The system releases the lock when the process ends, even by a crash.
    fn lock(&self, dir: &Path) -> io::Result<File> {
        fs::create_dir_all(dir)?;
        // Windows cannot lock a file that is open only for appending.
        let lock = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(dir.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                self.observer
                    .note("waiting for another jev to finish downloading the model");
                lock.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(lock)
    }
}

/// One line on whether the model folder `root` holds `model`.
pub fn status(root: &Path, model: &ModelSpec) -> String {
    files::status(&folder(root, model), model.files)
}

fn folder(root: &Path, model: &ModelSpec) -> PathBuf {
    match model.folder {
        "" => root.to_owned(),
        folder => root.join(folder),
    }
}

/// The files that have to be downloaded.
fn wanted(dir: &Path, model: &ModelSpec) -> Result<Vec<&'static Pinned>> {
    let mut wanted = Vec::new();
    for (file, condition) in model.files.iter().zip(files::inspect(dir, model.files)?) {
        match condition {
            Condition::Sound => {}
            Condition::Missing | Condition::Damaged => wanted.push(file),
            Condition::Foreign => {
                let path = dir.join(file.name);
                let message = format!(
                    "{} is damaged or belongs to another model: its SHA-256 is wrong",
                    shown(&path)
                );
                let hint =
                    "remove it to have it downloaded, or set JEV_MODEL_DIR to another folder";
                return Err(Error::new(ErrorKind::Io, message).hint(hint));
            }
        }
    }
    Ok(wanted)
}

#[cfg(test)]
mod tests;
