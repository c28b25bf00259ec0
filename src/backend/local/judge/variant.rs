//! The judges that `--model` can name: a set of weights, and an edition of the way questions are put to them.
//!
//! Caches and calibrated gates go by a variant's name. A change that alters answers therefore makes a new edition, and
//! the old one stays for the gates that were calibrated with it.

use crate::backend::local::network::Precision;
use crate::backend::local::registry::{self, Published};

/// The default comes first.
pub const ALL: [Variant; 3] = [DEFAULT, LARGE, RELEASED];

pub const DEFAULT: Variant = Variant {
    weights: &registry::JUDGE,
    edition: Edition::Recipe3,
};
pub const LARGE: Variant = Variant {
    weights: &registry::LARGE_JUDGE,
    edition: Edition::Recipe3,
};
pub const RELEASED: Variant = Variant {
    weights: &registry::JUDGE,
    edition: Edition::Recipe2,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Reads every option against every passage, in floating point.
    Recipe2,
    /// Lets the encoder choose what to read for a choice, and reads options `yes` and `no` as a noul.
    Recipe3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub weights: &'static Published,
    pub edition: Edition,
}

impl Variant {
    /// A name with no edition means the newest.
    pub fn named(name: &str) -> Option<Self> {
        ALL.into_iter()
            .find(|variant| variant.name() == name || variant.weights.is_named(name))
    }

    pub fn name(self) -> String {
        let number = match self.edition {
            Edition::Recipe2 => 2,
            Edition::Recipe3 => 3,
        };
        format!("{}+recipe{number}", self.weights.name)
    }

    pub fn purpose(self) -> &'static str {
        match self.edition {
            Edition::Recipe2 => "The earlier judge, for gates that were calibrated with it",
            Edition::Recipe3 => self.weights.purpose,
        }
    }

    pub fn precision(self) -> Precision {
        match self.edition {
            Edition::Recipe2 => Precision::Single,
            Edition::Recipe3 => Precision::fastest(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_as_calibrations_and_learned_models_record_them() {
        assert_eq!(DEFAULT.name(), crate::backend::local::MODEL);
        assert_eq!(RELEASED.name(), "deberta-v3-base-zeroshot-v2.0+recipe2");
        assert_eq!(Variant::named(&RELEASED.name()), Some(RELEASED));
        assert_eq!(
            Variant::named("deberta-v3-base-zeroshot-v2.0"),
            Some(DEFAULT)
        );
        assert_eq!(Variant::named(&LARGE.weights.repository()), Some(LARGE));
    }
}
