//! Stands where the local models would be in a build without the `local` feature, so that no caller needs a `cfg`.

#[path = "local/encoder/kinds.rs"]
mod kinds;
#[path = "local/registry.rs"]
mod registry;

pub use kinds::{DIMENSIONS, Embedding, EncoderModel, similarity};

use super::Backend;
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::settings::Settings;
use crate::system_one::{Reply, Request};
use std::path::Path;

pub const MODEL: &str = "none";

pub fn open(_settings: &Settings, _observer: &'static dyn Observer) -> Result<Box<dyn Backend>> {
    Err(lacking("embedded judge"))
}

pub async fn ask_judge(_store: &Store, _request: &Request) -> Result<Reply> {
    Err(lacking("embedded judge"))
}

fn lacking(part: &str) -> Error {
    Error::usage(format!("this build of jev has no {part}"))
        .hint("install it with the default features")
}

#[derive(Clone)]
pub struct Store;

impl Store {
    pub fn new(_settings: &Settings, _observer: &'static dyn Observer) -> Self {
        Self
    }
}

/// There can be no value of this type.
pub enum Encoder {}

impl Encoder {
    pub fn open(_model: EncoderModel, _store: &Store) -> Result<Self> {
        Err(lacking("sentence encoder"))
    }

    pub fn embed(&self, _texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Embedding>> {
        match *self {}
    }

    pub fn embed_passages(&self, _texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Vec<Embedding>>> {
        match *self {}
    }
}

pub fn status(_dir: &Path) -> String {
    "not in this build".into()
}
