//! The model that `jev learn` keeps beside a question file.

use super::Backend;
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::question_file::QuestionFile;
use crate::settings::Settings;

/// The learned model of `file`.
pub fn open(
    _settings: &Settings,
    file: &QuestionFile,
    _observer: &'static dyn Observer,
) -> Result<Box<dyn Backend>> {
    Err(Error::usage(format!(
        "nothing has been learned for {}",
        file.name
    )))
}
