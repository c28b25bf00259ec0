//! Replaces the embedded judge in a build without the `local` feature, so that no caller needs a `cfg`.

use super::interface::Backend;
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::models::{Store, lacking};
use crate::question::system_one::{Reply, Request};
use std::path::Path;

pub const MODEL: &str = "none";
pub const EARLIER_MODEL: &str = MODEL;

pub fn open(_settings: &Settings, _observer: &'static dyn Observer) -> Result<Box<dyn Backend>> {
    Err(lacking("embedded judge"))
}

pub fn ask_judge(_store: &Store, _requests: &[Request]) -> Result<Vec<Reply>> {
    Err(lacking("embedded judge"))
}

pub fn status(_dir: &Path) -> String {
    "not in this build".into()
}
