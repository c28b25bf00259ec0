//! Fetches the model's files, so that no interrupted, corrupt or concurrent download leaves a bad one in place.

use super::files::{COMMIT, Condition, Pinned, REPOSITORY, inspect};
use crate::backend::client::{self, root_cause};
use crate::error::{Error, ErrorKind, Result};
use crate::files::shown;
use crate::observer::Observer;
use reqwest::{Client, StatusCode, header, redirect};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use url::Url;

const DEFAULT_HUB: &str = "https://huggingface.co";
const LOCK: &str = ".jev-download.lock";
const MAX_REDIRECTS: usize = 10;
pub const STALL_TIMEOUT: Duration = Duration::from_secs(30);

/// Where the model's files are, and where they come from.
#[derive(Clone)]
pub struct Source {
    pub dir: PathBuf,
    pub hub: Option<String>,
    pub offline: bool,
    pub stall_timeout: Duration,
    pub observer: &'static dyn Observer,
}

impl Source {
    /// Blocks until the folder holds every one of `files`, checked.
    pub fn ensure(&self, files: &[Pinned]) -> Result<()> {
        let Some(&first) = self.wanted(files)?.first() else {
            return Ok(());
        };
        if self.offline {
            let message = format!(
                "the embedded model has no sound {} in {}",
                first.name,
                shown(&self.dir)
            );
            return Err(Error::new(ErrorKind::OfflineMiss, message)
                .hint("run once without --offline to download it"));
        }
        let hub = self.hub()?;
        let _lock = self.lock().map_err(|error| self.unwritable(error))?;
        // Another process may have done the work while this one waited.
        let wanted = self.wanted(files)?;
        if wanted.is_empty() {
            return Ok(());
        }
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let outcome = runtime
            .map_err(|error| Error::io("start the download", error))?
            .block_on(self.fetch_all(&hub, &wanted));
        // This leaves a receipt for what arrived.
        inspect(&self.dir, files)?;
        outcome
    }

    fn wanted<'a>(&self, files: &'a [Pinned]) -> Result<Vec<&'a Pinned>> {
        let mut wanted = Vec::new();
        for (file, condition) in files.iter().zip(inspect(&self.dir, files)?) {
            match condition {
                Condition::Sound => {}
                Condition::Missing | Condition::Damaged => wanted.push(file),
                Condition::Foreign => {
                    let path = self.dir.join(file.name);
                    let message = format!(
                        "{} is damaged or belongs to another model: its SHA-256 is wrong",
                        shown(&path)
                    );
                    return Err(Error::new(ErrorKind::Io, message).hint(
                        "remove it to have it downloaded, or set JEV_MODEL_DIR to another folder",
                    ));
                }
            }
        }
        Ok(wanted)
    }

    fn hub(&self) -> Result<Url> {
        let hub = Url::parse(self.hub.as_deref().unwrap_or(DEFAULT_HUB).trim()).ok();
        hub.filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::Unreachable,
                    "cannot download the embedded model: HF_ENDPOINT is not an http(s) URL",
                )
                .hint(format!(
                    "unset it, or give an address such as {DEFAULT_HUB}"
                ))
            })
    }

    /// The system releases the lock when its holder ends, however that happens.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.dir)?;
        let lock = File::options()
            .create(true)
            .append(true)
            .open(self.dir.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                self.observer
                    .note("waiting for another jev to finish downloading the embedded model");
                lock.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(lock)
    }

    async fn fetch_all(&self, hub: &Url, files: &[&Pinned]) -> Result<()> {
        let client = client::build(hub, redirect::Policy::limited(MAX_REDIRECTS))?;
        let total = files.iter().map(|file| file.bytes).sum();
        let mut finished = 0;
        for file in files {
            let target = self.dir.join(file.name);
            if target.exists() {
                self.observer.note(&format!(
                    "the embedded model's {} is damaged; downloading it again",
                    file.name
                ));
            }
            let transfer = Transfer {
                source: self,
                client: &client,
                hub,
                file,
                partial: self
                    .dir
                    .join(format!(".{}.{}.part", file.name, &file.sha256[..8])),
                progress: &|done| self.observer.download(finished + done, total),
            };
            transfer.run(&target).await?;
            finished += file.bytes;
        }
        Ok(())
    }

    fn unwritable(&self, error: io::Error) -> Error {
        Error::io(
            format_args!("store the embedded model in {}", shown(&self.dir)),
            error,
        )
        .hint("set JEV_MODEL_DIR to a writable folder with 400 MB free")
    }
}

/// The download of one file.
struct Transfer<'a> {
    source: &'a Source,
    client: &'a Client,
    hub: &'a Url,
    file: &'a Pinned,
    /// What has arrived so far. A later run carries on from its end.
    partial: PathBuf,
    progress: &'a dyn Fn(u64),
}

impl Transfer<'_> {
    async fn run(&self, target: &Path) -> Result<()> {
        let unwritable = |error| self.source.unwritable(error);
        let kept = fs::metadata(&self.partial).map_or(0, |metadata| metadata.len());
        // What an earlier run left may itself be the fault, so a bad result from resuming earns a fresh start.
        let resume = (1..self.file.bytes).contains(&kept).then_some(kept);
        for start in resume.into_iter().chain([0]) {
            self.receive(start).await?;
            if self.file.matches(&self.partial).map_err(unwritable)? {
                return fs::rename(&self.partial, target).map_err(unwritable);
            }
        }
        fs::remove_file(&self.partial).map_err(unwritable)?;
        Err(self.failure(
            ErrorKind::BadReply,
            "what arrived does not have the pinned SHA-256",
        ))
    }

    async fn receive(&self, start: u64) -> Result<()> {
        let unwritable = |error| self.source.unwritable(error);
        let url = format!(
            "{}/{REPOSITORY}/resolve/{COMMIT}/{}",
            self.hub.as_str().trim_end_matches('/'),
            self.file.name
        );
        let mut request = self.client.get(url);
        if start > 0 {
            request = request.header(header::RANGE, format!("bytes={start}-"));
        }
        let mut response = self.unless_stalled(request.send()).await?;
        let mut done = match response.status() {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT => start,
            StatusCode::RANGE_NOT_SATISFIABLE if start > 0 => return Ok(()),
            status => {
                return Err(self.failure(ErrorKind::Unreachable, &format!("it answered {status}")));
            }
        };
        let mut partial = File::options()
            .create(true)
            .append(true)
            .open(&self.partial)
            .map_err(unwritable)?;
        partial.set_len(done).map_err(unwritable)?;
        while let Some(chunk) = self.unless_stalled(response.chunk()).await? {
            done += chunk.len() as u64;
            partial.write_all(&chunk).map_err(unwritable)?;
            if done > self.file.bytes {
                // Already too long to be the file, and it might never end.
                break;
            }
            (self.progress)(done);
        }
        partial.sync_all().map_err(unwritable)
    }

    async fn unless_stalled<T>(&self, step: impl Future<Output = reqwest::Result<T>>) -> Result<T> {
        let patience = self.source.stall_timeout;
        let cause = match tokio::time::timeout(patience, step).await {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => root_cause(&error.without_url()),
            Err(_) => format!("nothing arrived for {patience:?}"),
        };
        Err(self.failure(ErrorKind::Unreachable, &cause))
    }

    fn failure(&self, kind: ErrorKind, cause: &str) -> Error {
        // Only the origin, since a mirror's address may hold a password.
        let origin = self.hub.origin().ascii_serialization();
        Error::new(kind, format!("cannot download the embedded model's {} from {origin}: {cause}", self.file.name))
            .hint(format!(
                "run again to resume, set HF_ENDPOINT to a mirror, or put the files of {REPOSITORY} in the model folder that `jev doctor` shows"
            ))
    }
}

#[cfg(test)]
mod tests;
