//! The judge behind `--local`: an entailment model that runs inside this process.
//!
//! `recipe` turns a question into statements to test against the state, and `worker` runs them through the network in
//! batches, on a thread of its own.

mod job;
mod passages;
mod recipe;
mod worker;

use super::{Store, registry};
use crate::error::{Error, ErrorKind, Result};
use crate::observer::Observer;
use crate::system_one::{Content, Json, Questions, Reply, Request};
use std::path::PathBuf;
use std::sync::OnceLock;
use worker::Worker;

/// Raise the number whenever a change to the code changes answers: caches and calibrated gates go by this name.
pub const MODEL: &str = "deberta-v3-base-zeroshot-v2.0+recipe2";
/// The commit of the weights.
pub const REVISION: &str = registry::JUDGE.commit;

/// The limit for a state, and for a request's questions. It spares tokenizing what is far past the token limits.
const MAX_BYTES: usize = 256 << 10;

pub struct Embedded {
    store: Store,
    worker: OnceLock<Result<Worker>>,
}

impl Embedded {
    /// Nothing is read or downloaded until the first question. `hub` stands in for huggingface.co.
    pub fn new(
        dir: PathBuf,
        hub: Option<String>,
        offline: bool,
        observer: &'static dyn Observer,
    ) -> Self {
        Self {
            store: Store::at(dir, hub, offline, observer),
            worker: OnceLock::new(),
        }
    }

    /// Concurrent calls are batched together. Dropping the future abandons its work.
    pub async fn ask(&self, request: &Request) -> Result<Reply> {
        check_size("the state is", request.state())?;
        check_size("the questions are", request.questions().wire())?;
        let worker = self
            .worker
            .get_or_init(|| Worker::start(self.store.clone()));
        worker
            .as_ref()
            .map_err(Error::clone)?
            .ask(request.clone())
            .await
    }
}

fn check_size(subject: &str, json: &Json) -> Result<()> {
    if json.as_str().len() <= MAX_BYTES {
        return Ok(());
    }
    Err(too_large(format!(
        "{subject} larger than the embedded judge's limit of {} KiB",
        MAX_BYTES >> 10
    )))
}

fn too_large(message: String) -> Error {
    Error::new(ErrorKind::TooLarge, message)
        .hint("send less, or split it into records for `jev batch`")
}

/// The noul that `jev rank` asks about each item. The query is a field, so that it is not parsed as a question.
pub fn relevance_question(query: &str) -> Questions {
    Questions::noul(Content::object([
        ("question", Json::text("Is this about `query`?")),
        ("query", Json::text(query)),
    ]))
}
