//! Masks the secrets in JSON.

use super::shapes::is_secret_name;
use super::{MASK, mask_keys, private_key, redact_text};
use crate::base::settings::mask_held_keys;
use crate::question::system_one::{Json, Token};
use std::borrow::Cow;

/// A copy with the keys in its strings masked, if it has any.
pub fn mask_keys_in(json: &Json) -> Option<Json> {
    let whole = json.as_str();
    if !private_key::may_hold_key(whole) && matches!(mask_held_keys(whole), Cow::Borrowed(_)) {
        return None;
    }
    let masked = json.rewritten(|token| match token {
        Token::Key(value) | Token::Scalar(value) => Some(mask_keys(&value.as_text()?).into_owned()),
        Token::Open(_) | Token::Close(_) => None,
    });
    (masked.as_str() != whole).then_some(masked)
}

/// Masks inside every string, and the whole value of a field with a secret's name.
///
/// It makes two passes and copies no part, so time and memory follow the size, at any depth.
pub fn redact(json: &Json) -> Json {
    /// An object or array that is open.
    struct Level {
        /// Whether all of it is under a secret's name.
        is_secret: bool,
        names_secret: bool,
        /// Whether the member that is being read is a secret.
        member_is_secret: bool,
    }
    let mut names_secret = containers_that_name_a_secret(json).into_iter();
    let mut levels: Vec<Level> = Vec::new();
    json.rewritten(|token| {
        let is_secret = levels.last().is_some_and(|level| level.member_is_secret);
        match token {
            Token::Open(_) => {
                let names_secret = names_secret.next().unwrap_or(true);
                levels.push(Level {
                    is_secret,
                    names_secret,
                    member_is_secret: is_secret,
                });
                None
            }
            Token::Close(_) => {
                levels.pop();
                None
            }
            Token::Key(key) => {
                let key = key.plain();
                if let Some(level) = levels.last_mut() {
                    level.member_is_secret = level.is_secret
                        || is_secret_name(&key)
                        || (level.names_secret && key == "value");
                }
                Some(redact_text(&key))
            }
            Token::Scalar(value)
                if is_secret
                    && !value.is_blank()
                    && !matches!(value.as_str(), "true" | "false") =>
            {
                Some(MASK.to_owned())
            }
            Token::Scalar(value) => value.as_text().map(|text| redact_text(&text)),
        }
    })
}

/// Headers and variables are often listed as `{"name": ..., "value": ...}`, in either order.
/// This says of each object and array, in the order that they open, whether its name is a secret's.
fn containers_that_name_a_secret(json: &Json) -> Vec<bool> {
    let mut containers = Vec::new();
    let mut open = Vec::new();
    let mut is_name = false;
    for token in json.view().tokens() {
        match token {
            Token::Open(_) => {
                open.push(containers.len());
                containers.push(false);
            }
            Token::Close(_) => drop(open.pop()),
            Token::Scalar(value) if is_name && is_secret_name(&value.plain()) => {
                if let Some(innermost) = open.last() {
                    containers[*innermost] = true;
                }
            }
            _ => {}
        }
        is_name = matches!(token, Token::Key(key) if matches!(&*key.plain(), "name" | "key"));
    }
    containers
}
