//! Mends the escapes that JavaScript writes for an emoji that was cut in half.

use crate::base::words::pattern;
use regex::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

pub fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})|\\\\")
    });
    ESCAPE.replace_all(json, |escape: &Captures| match escape.get(1) {
        Some(_) => "\u{FFFD}".to_owned(),
        None => escape[0].to_owned(),
    })
}
