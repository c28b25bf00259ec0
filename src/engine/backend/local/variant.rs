//! The judges that `--model` can name. They differ in the size of their reader.
//!
//! Caches and calibrated gates go by a judge's name, so a change that alters its answers takes a new `RECIPE`.

use crate::models::registry::{self, ModelSpec};

const RECIPE: &str = "nli2";
/// The default comes first.
pub const ALL: [Variant; 2] = [
    DEFAULT,
    Variant {
        weights: &registry::LARGE_READER,
    },
];
pub const DEFAULT: Variant = Variant {
    weights: &registry::READER,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub weights: &'static ModelSpec,
}

impl Variant {
    /// Finds a variant by name, with or without the `+RECIPE` suffix.
    pub fn named(name: &str) -> Option<Self> {
        ALL.into_iter()
            .find(|variant| variant.name() == name || variant.weights.is_named(name))
    }

    pub fn name(self) -> String {
        format!("{}+{RECIPE}", self.weights.name)
    }
}
