//! The file that `jev learn` keeps beside a question file. Like a calibration, it is refused once stale.

use super::Featuriser;
use super::evidence::Evidence;
use super::model::Classifier;
use super::slots::Constants;
use crate::base::error::{Error, Result};
use crate::base::files::{self, Access};
use crate::base::hash::{fingerprint, hex};
use crate::base::json::Entries;
use crate::data::cleaner::Cleaner;
use crate::engine::backend::local;
use crate::models::{CachedEmbedder, EncoderModel, MAX_CHARACTERS};
use crate::question::file::QuestionFile;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::path::{Path, PathBuf};

/// Version 1 has no checksum, cleaner, crowd or rare classes.
/// Up to version 2, the large encoder was given only the first 1,000 characters of a text.
const VERSION: u32 = 3;
const CHECKSUM: &str = "checksum";
/// A question takes under 1 MiB.
const MAX_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct LearnedFile {
    version: u32,
    /// A hash of the questions and the state template.
    fingerprint: String,
    encoder: String,
    encoder_version: String,
    /// The embedded judge's version, if it is a signal.
    judge: Option<String>,
    pub constants: Constants,
    pub cleaner: Option<Cleaner>,
    /// For whoever reviews a change to the file. Nothing reads it.
    evidence: serde_json::Map<String, serde_json::Value>,
    pub questions: Entries<Classifier>,
}

/// What every version of the file begins with.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// A learned file that has been checked against its questions.
pub struct Loaded {
    pub file: LearnedFile,
    pub encoder: EncoderModel,
    /// The model's name in answers. It changes with the file, so that a calibration of it goes stale too.
    pub name: String,
}

type Document = serde_json::Map<String, serde_json::Value>;

/// Hashes the parsed values, so that line endings and indentation do not matter.
fn checksum_of(document: &Document) -> serde_json::Value {
    hex(&fingerprint([json!(document).to_string().as_str()])[..16]).into()
}

impl LearnedFile {
    /// Holds no question yet.
    pub fn new(file: &QuestionFile, featuriser: &Featuriser, constants: Constants) -> Self {
        let encoder = featuriser.encoder;
        Self {
            version: VERSION,
            fingerprint: file.fingerprint(),
            encoder: encoder.name().to_owned(),
            encoder_version: CachedEmbedder::version(encoder),
            judge: None,
            constants,
            cleaner: featuriser.cleaner.clone(),
            evidence: serde_json::Map::new(),
            questions: Entries(Vec::new()),
        }
    }

    /// Questions must be added in their order.
    pub fn add(&mut self, id: &str, classifier: Classifier, evidence: &Evidence) {
        if classifier.consults_judge() {
            self.judge = Some(local::MODEL.to_owned());
        }
        let rounded = |figure: Option<f64>| figure.map(crate::base::statistics::rounded);
        let figures = json!({
            "learned_from": evidence.learned_from,
            "measured_on": evidence.measured_on,
            "accuracy": rounded(evidence.accuracy),
            "target_precision": evidence.target_precision,
            "coverage": rounded(evidence.coverage),
            "promises": evidence.promises,
        });
        self.evidence.insert(id.to_owned(), figures);
        self.questions.0.push((id.to_owned(), classifier));
    }

    /// How many characters of each text were used in training.
    pub fn max_characters(&self, encoder: EncoderModel) -> usize {
        if self.version < 3 && encoder == EncoderModel::EnglishLarge {
            1000
        } else {
            MAX_CHARACTERS
        }
    }

    pub fn path_for(file: &QuestionFile) -> PathBuf {
        file.path.with_extension("learned.json")
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let failed = |cause| files::cannot_write(path, cause);
        // Round-trip through text, so that the checksum matches on loading.
        let text = serde_json::to_string(self).map_err(failed)?;
        let mut document: Document = serde_json::from_str(&text).map_err(failed)?;
        let checksum = checksum_of(&document);
        document.shift_insert(1, CHECKSUM.to_owned(), checksum);
        let text = serde_json::to_string_pretty(&document).map_err(failed)?;
        files::replace(path, (text + "\n").as_bytes(), Access::Ordinary)
    }

    /// Fails if the question file has a learned file that cannot be used.
    pub fn check(file: &QuestionFile) -> Result<()> {
        if Self::path_for(file).exists() {
            Self::load(file)?;
        }
        Ok(())
    }

    pub fn load(file: &QuestionFile) -> Result<Loaded> {
        let path = Self::path_for(file);
        let cure = format!("run `jev learn {} DATA --label COLUMN`", file.name);
        if !path.exists() {
            let message = format!("nothing has been learned for {}", file.name);
            return Err(Error::input(message).hint(cure));
        }
        let unusable =
            |problem: &str| Error::input(format!("{} {problem}", files::shown(&path))).hint(&cure);
        let damaged = |cause| unusable(&format!("is damaged: {cause}"));
        let text = files::read_regular(&path, MAX_BYTES).map_err(|error| error.hint(&cure))?;
        let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
        if !(1..=VERSION).contains(&version) {
            let error = unusable("was written by another version of jev");
            return Err(error.hint(format!("upgrade jev, or {cure}")));
        }
        let mut document: Document = serde_json::from_str(&text).map_err(damaged)?;
        let stored = document.shift_remove(CHECKSUM);
        if (stored.is_some() || version > 1) && stored != Some(checksum_of(&document)) {
            return Err(unusable("is damaged: it does not match its checksum"));
        }
        let learned: Self = serde_json::from_str(&text).map_err(damaged)?;
        let encoder = learned.fit_for(file).map_err(unusable)?;
        // Line by line, since a checkout may change the line endings.
        let name = format!("learned-{}", hex(&fingerprint(text.lines())[..6]));
        Ok(Loaded {
            file: learned,
            encoder,
            name,
        })
    }

    /// Returns the encoder, or why the file cannot answer these questions.
    fn fit_for(&self, file: &QuestionFile) -> Result<EncoderModel, &'static str> {
        const OTHER_MODEL: &str = "is stale: it was learned with a model that this jev lacks";
        if self.fingerprint != file.fingerprint() {
            return Err(
                "is stale: the questions, or the state around the slots, have been edited since",
            );
        }
        let encoder = EncoderModel::named(&self.encoder).map_err(|_| OTHER_MODEL)?;
        let is_known = |name: &str| [local::MODEL, local::EARLIER_MODEL].contains(&name);
        let has_other_judge = !self.judge.as_deref().is_none_or(is_known);
        if self.encoder_version != CachedEmbedder::version(encoder) || has_other_judge {
            return Err(OTHER_MODEL);
        }
        let mut pairs = self.questions.0.iter().zip(file.questions.iter());
        let is_whole = self.questions.0.len() == file.questions.len()
            && pairs.all(|((id, classifier), question)| {
                id == question.id()
                    && classifier.is_whole(question.classes().len(), encoder.dimensions())
            });
        if !is_whole {
            return Err("is damaged: its parts do not fit the questions");
        }
        Ok(encoder)
    }
}
