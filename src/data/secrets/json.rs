//! Masks the secrets in JSON.

use super::names::{Naming, is_secret, is_secret_name};
use super::{MASK, mask_keys, private_key, redact_text};
use crate::base::json::{Json, Token};
use crate::base::settings::mask_held_keys;
use crate::base::words;
use std::borrow::Cow;

/// Bounds the work for each element of an array under a very long key.
const LONGEST_NAME: usize = 200;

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
        /// Whether all of it is under a name that is certainly a secret's.
        is_secret: bool,
        /// The member `name`, if it names a secret. It applies to the member `value`.
        listed_name: Option<String>,
        /// The name of the current member.
        name: String,
    }
    let mut listed_names = listed_names(json).into_iter();
    let mut levels: Vec<Level> = Vec::new();
    json.rewritten(|token| match token {
        Token::Open(_) => {
            let outer = levels.last();
            let name = outer.map(|level| level.name.clone()).unwrap_or_default();
            levels.push(Level {
                is_secret: outer.is_some_and(|level| level.is_secret) || is_group_of_secrets(&name),
                listed_name: listed_names.next().flatten(),
                name,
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
                let listed = level.listed_name.as_deref().filter(|_| key == "value");
                words::first_characters(listed.unwrap_or(&key), LONGEST_NAME)
                    .clone_into(&mut level.name);
            }
            Some(redact_text(&key))
        }
        Token::Scalar(value) => {
            let is_value = !value.is_blank() && !matches!(value.as_str(), "true" | "false");
            let is_secret = |level: &Level| {
                level.is_secret || is_header(&level.name) || is_secret(&level.name, &value.plain())
            };
            if is_value && levels.last().is_some_and(is_secret) {
                return Some(MASK.to_owned());
            }
            value.as_text().map(|text| redact_text(&text))
        }
    })
}

fn is_group_of_secrets(name: &str) -> bool {
    Naming::of(name) == Naming::Certain || name.eq_ignore_ascii_case("credentials")
}

fn is_header(name: &str) -> bool {
    let last = name.rsplit(['-', '_']).next().unwrap_or_default();
    last.eq_ignore_ascii_case("authorization") || last.eq_ignore_ascii_case("cookie")
}

/// Headers and variables are often listed as `{"name": ..., "value": ...}`, in either order.
/// This gives that name, if it is a secret's, for each object and array in the order that they open.
fn listed_names(json: &Json) -> Vec<Option<String>> {
    let mut containers = Vec::new();
    let mut open = Vec::new();
    let mut is_name = false;
    for token in json.view().tokens() {
        match token {
            Token::Open(_) => {
                open.push(containers.len());
                containers.push(None);
            }
            Token::Close(_) => drop(open.pop()),
            Token::Scalar(value) if is_name => {
                let name = value.plain();
                if let Some(innermost) = open.last()
                    && (is_secret_name(&name) || is_header(&name))
                {
                    containers[*innermost] = Some(name.into_owned());
                }
            }
            _ => {}
        }
        is_name = matches!(token, Token::Key(key) if matches!(&*key.plain(), "name" | "key"));
    }
    containers
}
