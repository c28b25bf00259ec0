//! Masks secrets, at two strengths.
//!
//! [`mask_keys`] hides private keys and jev's own keys, which never leave the machine. [`redact_text`] and [`redact`]
//! also hide random strings (`random`) and secrets known by context (`shapes`). A mask could hide text from a gate, so
//! it covers only the value, never the code or prose around it.

mod json;
mod names;
mod private_key;
mod random;
mod shapes;

pub use json::{mask_keys_in, redact};
pub use names::{ends_with_secret, is_secret_name, speaks_of_secrets};
pub use private_key::{KeyLines, starts_with_private_key};

use crate::base::settings::mask_held_keys;
use std::borrow::Cow;
use std::ops::Range;

pub use crate::base::words::MASK;

/// The text without its private keys, and without the keys that jev holds.
pub fn mask_keys(text: &str) -> Cow<'_, str> {
    match private_key::mask(text) {
        Cow::Borrowed(text) => mask_held_keys(text),
        Cow::Owned(masked) => Cow::Owned(mask_held_keys(&masked).into_owned()),
    }
}

/// The text without keys, and without anything else that looks like a credential. Its lines stay in place.
pub fn redact_text(text: &str) -> String {
    let text = mask_keys(text);
    let mut secrets = random::find(text.as_bytes());
    secrets.extend(shapes::find(&text));
    let masked = with_masks(&text, secrets);
    if !masked.contains('\n') {
        return masked;
    }
    let mut values = ValuesBelow::default();
    let lines: Vec<_> = masked.split('\n').map(|line| values.mask(line)).collect();
    lines.join("\n")
}

/// Masks the ranges, merging overlaps.
fn with_masks(text: &str, mut secrets: Vec<Range<usize>>) -> String {
    secrets.sort_unstable_by_key(|secret| secret.start);
    let mut masked = String::with_capacity(text.len());
    let mut copied = 0;
    for secret in secrets {
        let start = text.floor_char_boundary(secret.start);
        if start >= copied {
            masked += &text[copied..start];
            masked += MASK;
        }
        let end = copied.max(text.ceil_char_boundary(secret.end));
        // Findings are placed by line, so a mask keeps the line breaks that it covers.
        masked.extend(text[copied.max(start).min(end)..end].matches('\n'));
        copied = end;
    }
    masked + &text[copied..]
}

/// What masking took out of a text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Masked {
    pub secrets: usize,
    pub bytes: usize,
}

impl Masked {
    pub fn between(before: &str, after: &str) -> Self {
        if before == after {
            return Self::default();
        }
        Self {
            secrets: masks_in(after).saturating_sub(masks_in(before)),
            bytes: unmasked_bytes(before).saturating_sub(unmasked_bytes(after)),
        }
    }

    /// Whether masking left a tenth or less of a record's [`unmasked_bytes`].
    pub fn leaves_little_of(self, record_bytes: usize) -> bool {
        10 * record_bytes.saturating_sub(self.bytes) <= record_bytes
    }
}

fn masks_in(text: &str) -> usize {
    text.matches(MASK).count()
}

/// The length of a text without its masks.
pub fn unmasked_bytes(text: &str) -> usize {
    text.len() - masks_in(text) * MASK.len()
}

/// Masks a value whose name is on the line above it, as in a Kubernetes `name` and `value`.
///
/// It takes lines one at a time, for a caller that sends them apart.
#[derive(Default)]
pub struct ValuesBelow {
    name: Option<String>,
}

impl ValuesBelow {
    pub fn mask<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        let secret = self
            .name
            .as_ref()
            .and_then(|name| shapes::lone_value(name, line));
        // A diff shows the old value and then the new one.
        let is_old_value = secret.is_some() && line.starts_with('-');
        if !is_old_value {
            self.name = shapes::name_above(line).map(String::from);
        }
        match secret {
            Some(secret) => Cow::Owned(with_masks(line, vec![secret])),
            None => Cow::Borrowed(line),
        }
    }
}
