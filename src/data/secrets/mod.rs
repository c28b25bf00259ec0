//! Masks secrets, at two strengths.
//!
//! [`mask_keys`] hides private keys and jev's own keys, which never leave the machine. [`redact_text`] and [`redact`]
//! also hide whatever has the shape of a credential. A mask must not become a place to hide from a gate, so it covers
//! a value and never the code or the prose around it.

mod json;
mod private_key;
mod shapes;

pub use json::{mask_keys_in, redact};
pub use private_key::{KeyLines, starts_with_private_key};

pub use shapes::is_secret_name;

use crate::base::settings::mask_held_keys;
use std::borrow::Cow;

pub const MASK: &str = "[redacted]";

/// The text without its private keys, and without the keys that jev holds.
pub fn mask_keys(text: &str) -> Cow<'_, str> {
    match private_key::mask(text) {
        Cow::Borrowed(text) => mask_held_keys(text),
        Cow::Owned(masked) => Cow::Owned(mask_held_keys(&masked).into_owned()),
    }
}

/// The text without keys, and without anything else that has the shape of a credential. Its lines stay in place.
pub fn redact_text(text: &str) -> String {
    let masked = shapes::mask(&mask_keys(text));
    if !shapes::may_name_secret(&masked) {
        return masked;
    }
    let mut values = ValuesBelow::default();
    let lines: Vec<_> = masked.split('\n').map(|line| values.mask(line)).collect();
    lines.join("\n")
}

/// Masks a value whose name is on the line above it, as in a Kubernetes `name` and `value`.
///
/// It takes lines one at a time, for a caller that sends them apart.
#[derive(Default)]
pub struct ValuesBelow {
    is_under_name: bool,
}

impl ValuesBelow {
    pub fn mask<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        let masked = if self.is_under_name {
            shapes::mask_lone_value(line)
        } else {
            Cow::Borrowed(line)
        };
        // A diff shows the old value and then the new one.
        let is_old_value = masked != line && line.starts_with('-');
        self.is_under_name = is_old_value || shapes::ends_with_secret_name(line);
        masked
    }
}
