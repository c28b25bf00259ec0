//! Replaces the networks in a build without the `local` feature, so that no caller needs a `cfg`.

use super::{Embedding, EncoderModel};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::settings::Settings;

pub fn lacking(part: &str) -> Error {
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

    pub fn embed_passages(&self, _texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Vec<Embedding>>> {
        match *self {}
    }
}
