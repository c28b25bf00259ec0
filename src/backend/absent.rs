//! Stands where the embedded judge would be in a build without the `local` feature.

use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::system_one::{Content, Questions, Reply, Request};
use std::path::{Path, PathBuf};

pub const MODEL: &str = "none";
pub const REVISION: &str = "none";

pub struct Embedded;

impl Embedded {
    pub fn new(
        _dir: PathBuf,
        _hub: Option<String>,
        _offline: bool,
        _observer: &'static dyn Observer,
    ) -> Self {
        Self
    }

    pub async fn ask(&self, _request: &Request) -> Result<Reply> {
        Err(Error::usage("this build of jev has no embedded judge")
            .hint("install it with the default features"))
    }
}

pub fn relevance_question(query: &str) -> Questions {
    Questions::noul(Content::text(query))
}

pub fn status(_dir: &Path) -> String {
    "not in this build".into()
}
