//! Which sentence encoders there are.

use super::registry::{self, ModelSpec};
use crate::base::error::{Error, Result};

/// A choice of sentence encoder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EncoderModel {
    #[default]
    English,
    /// More accurate, and about eight times the work.
    EnglishLarge,
    Multilingual,
}

impl EncoderModel {
    /// The model with this name on the hub, or with this alias.
    pub fn named(name: &str) -> Result<Self> {
        const ALIASES: [(EncoderModel, &str); 3] = [
            (EncoderModel::English, "english"),
            (EncoderModel::EnglishLarge, "english-large"),
            (EncoderModel::Multilingual, "multilingual"),
        ];
        let is_meant = |(model, alias): &&(Self, &str)| {
            model.spec().is_named(name) || name.eq_ignore_ascii_case(alias)
        };
        let unknown = || {
            Error::usage(format!("there is no encoder named `{name}`"))
                .hint("use `english`, `english-large` or `multilingual`")
        };
        ALIASES
            .iter()
            .find(is_meant)
            .map(|(model, _)| *model)
            .ok_or_else(unknown)
    }

    pub fn reads_only_english(self) -> bool {
        self != Self::Multilingual
    }

    /// The length of an embedding.
    pub fn dimensions(self) -> usize {
        match self {
            Self::EnglishLarge => 768,
            Self::English | Self::Multilingual => 384,
        }
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn spec(self) -> &'static ModelSpec {
        match self {
            Self::English => &registry::ENCODER,
            Self::EnglishLarge => &registry::LARGE_ENCODER,
            Self::Multilingual => &registry::MULTILINGUAL_ENCODER,
        }
    }
}
