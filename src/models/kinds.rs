//! Which sentence encoders there are.

use super::registry::{self, ModelSpec};
use crate::base::error::{Error, Result};

/// A choice of sentence encoder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EncoderModel {
    #[default]
    English,
    Multilingual,
}

impl EncoderModel {
    /// The model with this name on the hub, or `english` or `multilingual`.
    pub fn named(name: &str) -> Result<Self> {
        for (model, alias) in [
            (Self::English, "english"),
            (Self::Multilingual, "multilingual"),
        ] {
            if model.spec().is_named(name) || name.eq_ignore_ascii_case(alias) {
                return Ok(model);
            }
        }
        let (english, multilingual) = (Self::English.name(), Self::Multilingual.name());
        let hint = format!("use `english` ({english}) or `multilingual` ({multilingual})");
        Err(Error::usage(format!("there is no encoder named `{name}`")).hint(hint))
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn spec(self) -> &'static ModelSpec {
        match self {
            Self::English => &registry::ENCODER,
            Self::Multilingual => &registry::MULTILINGUAL_ENCODER,
        }
    }
}
