//! Fetches a model's files from the hub. A transfer that breaks off carries on from where it got to.

use super::files;
use super::hub::{self, Hub};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::files::shown;
use crate::base::http::{self, root_cause};
use crate::base::observer::Observer;
use crate::base::runtime;
use crate::models::registry::{ModelSpec, Pinned};
use reqwest::{Response, StatusCode, header};
use secrecy::ExposeSecret;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;
use url::Url;

const MAX_REDIRECTS: usize = 10;
/// The most retries in a row that receive no new bytes.
const MAX_RETRIES: u32 = 3;
/// The download fails if the hub asks for a longer wait.
const MAX_PAUSE: Duration = Duration::from_secs(60);

/// The download of one model.
pub struct Download<'a> {
    pub model: &'a ModelSpec,
    pub dir: &'a Path,
    pub hub: &'a Hub,
    pub address: Url,
    pub observer: &'static dyn Observer,
}

impl Download<'_> {
    /// Blocks until `files` are in place. It uses its own thread, so it can be called from within a runtime.
    pub fn run(&self, files: &[&Pinned]) -> Result<()> {
        let work = || runtime::block_on(self.fetch_all(files));
        let outcome = thread::scope(|scope| scope.spawn(work).join());
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    async fn fetch_all(&self, files: &[&Pinned]) -> Result<()> {
        let total = files.iter().map(|file| file.bytes).sum();
        let mut finished = 0;
        for file in files {
            let target = self.dir.join(file.name);
            if target.exists() {
                let path = shown(&target);
                self.observer
                    .note(&format!("{path} is damaged; downloading it again"));
            }
            let partial = format!(".{}.{}.part", file.name, &file.sha256[..8]);
            let transfer = Transfer {
                download: self,
                file,
                partial: self.dir.join(partial),
                progress: &|done| self.observer.download(finished + done, total),
            };
            transfer.run(&target).await?;
            finished += file.bytes;
        }
        Ok(())
    }

    pub fn unwritable(&self, error: io::Error) -> Error {
        let megabytes = self.model.bytes().div_ceil(1_000_000);
        let hint = format!("set JEV_MODEL_DIR to a writable folder with {megabytes} MB free");
        Error::io(
            format_args!("store the model in {}", shown(self.dir)),
            error,
        )
        .hint(hint)
    }
}

/// Why one attempt ended early.
enum Setback {
    /// Another attempt may do better. The hub may have said how long to wait for it.
    Passing(Error, Option<Duration>),
    Lasting(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Lasting(error)
    }
}

/// The download of one file.
struct Transfer<'a> {
    download: &'a Download<'a>,
    file: &'a Pinned,
    /// What has arrived so far. A later attempt, or a later run, carries on from its end.
    partial: PathBuf,
    progress: &'a dyn Fn(u64),
}

impl Transfer<'_> {
    async fn run(&self, target: &Path) -> Result<()> {
        let unwritable = |error| self.download.unwritable(error);
        // A partial file from an earlier run may be corrupt, so after a bad resume, start once more from scratch.
        let rounds = if self.kept() > 0 { 2 } else { 1 };
        for _ in 0..rounds {
            self.receive_with_retries().await?;
            if files::matches(self.file, &self.partial).map_err(unwritable)? {
                return fs::rename(&self.partial, target).map_err(unwritable);
            }
            fs::remove_file(&self.partial).map_err(unwritable)?;
        }
        Err(self.failure(
            ErrorKind::BadReply,
            "what arrived does not have the pinned SHA-256",
        ))
    }

    /// The number of bytes that need not be fetched again.
    fn kept(&self) -> u64 {
        match fs::metadata(&self.partial) {
            Ok(metadata) if metadata.len() < self.file.bytes => metadata.len(),
            _ => 0,
        }
    }

    async fn receive_with_retries(&self) -> Result<()> {
        let mut furthest = self.kept();
        let mut retries = 0;
        loop {
            let (error, asked_pause) = match self.receive().await {
                Ok(()) => return Ok(()),
                Err(Setback::Lasting(error)) => return Err(error),
                Err(Setback::Passing(error, pause)) => (error, pause),
            };
            if self.kept() > furthest {
                furthest = self.kept();
                retries = 0;
            }
            let pause = asked_pause.unwrap_or(self.download.hub.first_pause * (1 << retries));
            if retries == MAX_RETRIES || pause > MAX_PAUSE {
                return Err(error);
            }
            self.download
                .observer
                .note(&format!("{error}; trying again"));
            tokio::time::sleep(pause).await;
            retries += 1;
        }
    }

    async fn receive(&self) -> Result<(), Setback> {
        let unwritable = |error| self.download.unwritable(error);
        let start = self.kept();
        let mut response = self.request(start).await?;
        let mut done = match response.status() {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT => start,
            // The hub's file is shorter than the pinned one, as the hash will show.
            StatusCode::RANGE_NOT_SATISFIABLE if start > 0 => return Ok(()),
            _ => return Err(self.refusal(&response)),
        };

        // Windows cannot cut a file that is open only for appending.
        let partial = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(&self.partial);
        let mut partial = partial.map_err(unwritable)?;
        partial.set_len(done).map_err(unwritable)?;
        partial.seek(SeekFrom::Start(done)).map_err(unwritable)?;
        while let Some(chunk) = self.unless_stalled(response.chunk()).await? {
            done += chunk.len() as u64;
            partial.write_all(&chunk).map_err(unwritable)?;
            if done > self.file.bytes {
                // Already too long to be the file, and it might never end.
                break;
            }
            (self.progress)(done);
        }
        Ok(partial.sync_all().map_err(unwritable)?)
    }

    /// Asks for the file from byte `start`. Redirects are followed here, to decide at each whether the token goes too.
    async fn request(&self, start: u64) -> Result<Response, Setback> {
        let Download {
            model,
            hub,
            address,
            ..
        } = self.download;
        let mut url = address.clone();
        let base = address.path().trim_end_matches('/');
        let (repository, name) = (model.repository(), self.file.name);
        url.set_path(&format!(
            "{base}/{repository}/resolve/{}/{name}",
            model.commit
        ));

        for _ in 0..=MAX_REDIRECTS {
            let mut request = http::build(&url, false)?.get(url.clone());
            if start > 0 {
                request = request.header(header::RANGE, format!("bytes={start}-"));
            }
            if let Some(token) = &hub.token
                && hub::may_see_token(&url, address)
            {
                request = request.bearer_auth(token.expose_secret());
            }
            let response = self.unless_stalled(request.send()).await?;
            let next = header_text(&response, header::LOCATION).map(|location| url.join(location));
            match next {
                Some(Ok(next)) if response.status().is_redirection() => url = next,
                _ => return Ok(response),
            }
        }
        Err(self
            .failure(ErrorKind::Unreachable, "it redirects without end")
            .into())
    }

    fn refusal(&self, response: &Response) -> Setback {
        let status = response.status();
        let error = self.failure(ErrorKind::Unreachable, &format!("it answered {status}"));
        match status.as_u16() {
            408 | 429 | 500.. => Setback::Passing(error, pause_asked_for(response)),
            401 | 403 if self.download.hub.token.is_some() => {
                Setback::Lasting(error.hint("check HF_TOKEN, or unset it: the model is public"))
            }
            _ => Setback::Lasting(error),
        }
    }

    async fn unless_stalled<T>(
        &self,
        step: impl Future<Output = reqwest::Result<T>>,
    ) -> Result<T, Setback> {
        let patience = self.download.hub.stall_timeout;
        let cause = match tokio::time::timeout(patience, step).await {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => root_cause(&error.without_url()),
            Err(_) => format!("nothing arrived for {patience:?}"),
        };
        Err(Setback::Passing(
            self.failure(ErrorKind::Unreachable, &cause),
            None,
        ))
    }

    fn failure(&self, kind: ErrorKind, cause: &str) -> Error {
        let Download {
            model,
            dir,
            address,
            ..
        } = self.download;
        // Only the origin, since a mirror's address may hold a password.
        let origin = address.origin().ascii_serialization();
        let message = format!(
            "cannot download {} of {} from {origin}: {cause}",
            self.file.name, model.name
        );
        Error::new(kind, message).hint(format!(
            "run again to resume, set HF_ENDPOINT to a mirror, or put the files of {} in {}",
            model.repository(),
            shown(dir)
        ))
    }
}

/// `Retry-After`, or the seconds until the quota returns in the hub's `RateLimit: "api";r=0;t=55`.
fn pause_asked_for(response: &Response) -> Option<Duration> {
    let until_reset = || {
        let limit = header_text(response, header::HeaderName::from_static("ratelimit"))?;
        let mut parameters = limit.split(';').map(str::trim);
        parameters.find_map(|parameter| parameter.strip_prefix("t="))
    };
    let seconds = header_text(response, header::RETRY_AFTER).or_else(until_reset)?;
    seconds.parse().ok().map(Duration::from_secs)
}

fn header_text(response: &Response, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}
