//! Which encoders there are, and what they give. A build with no local models has these too.

use crate::backend::local::registry::{self, Published};
use crate::error::{Error, Result};

/// The numbers in an embedding.
pub const DIMENSIONS: usize = 384;

/// The meaning of a text, as a vector of length one.
pub type Embedding = [f32; DIMENSIONS];

/// The cosine of two embeddings: 1 for the same text, and about 0 for unrelated ones.
pub fn similarity(one: &Embedding, other: &Embedding) -> f32 {
    // Separate sums, which the compiler can keep in vectors.
    let mut sums = [0.0; 16];
    let chunks = one
        .as_chunks::<16>()
        .0
        .iter()
        .zip(other.as_chunks::<16>().0);
    for (one, other) in chunks {
        for lane in 0..sums.len() {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums.iter().sum()
}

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
            if model.published().is_named(name) || name.eq_ignore_ascii_case(alias) {
                return Ok(model);
            }
        }
        let (english, multilingual) = (Self::English.name(), Self::Multilingual.name());
        let hint = format!("use `english` ({english}) or `multilingual` ({multilingual})");
        Err(Error::usage(format!("there is no encoder named `{name}`")).hint(hint))
    }

    pub fn name(self) -> &'static str {
        self.published().name
    }

    /// Changes whenever the embeddings do, so anything that is made from them can tell when it is stale.
    pub fn version(self) -> String {
        format!(
            "{}@{}+passages1",
            self.name(),
            &self.published().commit[..12]
        )
    }

    pub fn published(self) -> &'static Published {
        match self {
            Self::English => &registry::ENCODER,
            Self::Multilingual => &registry::MULTILINGUAL_ENCODER,
        }
    }
}
