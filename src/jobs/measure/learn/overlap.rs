//! Notices when a learned model is about to be measured on the texts that it learned from.

use super::features::Featuriser;
use super::{LearnedFile, Slots};
use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::question::file::QuestionFile;

/// How many texts are checked, evenly spaced in the data.
const SAMPLE: usize = 200;
/// Real traffic repeats itself a little, so a few known texts are no mistake.
const NOTED_SHARE: f64 = 0.05;

/// Says so if more than a few of `states` are training texts.
pub fn note_training_texts(
    file: &QuestionFile,
    states: &[&Json],
    settings: &Settings,
    observer: &'static dyn Observer,
) -> Result<()> {
    let learned = LearnedFile::load(file)?;
    let slots = Slots::new(&file.template, learned.file.constants);
    let step = states.len().div_ceil(SAMPLE).max(1);
    // A state that cannot be read fails later, with its line.
    let texts: Vec<_> = states
        .iter()
        .step_by(step)
        .flat_map(|state| slots.text(state))
        .collect();
    let words: Vec<_> = texts.iter().map(|text| text.words.as_str()).collect();
    let readings =
        Featuriser::new(learned.encoder, learned.file.cleaner, settings, observer).read(&words)?;
    let classifiers = &learned.file.questions.0;
    let is_known = |reading| classifiers.iter().any(|(_, each)| each.has_seen(reading));
    let known = readings.iter().filter(|reading| is_known(reading)).count();
    let share = known as f64 / readings.len().max(1) as f64;
    if share > NOTED_SHARE {
        observer.note(&format!(
            "the model learned from at least {:.0}% of these texts, so these figures are too high; `jev learn` prints fair ones",
            share * 100.0
        ));
    }
    Ok(())
}
