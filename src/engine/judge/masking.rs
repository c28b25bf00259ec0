//! Masks what a judge sends, counts the masks, and refuses a record of which too little is left.

use crate::base::error::{Error, Result};
use crate::base::words;
use crate::data::secrets::{self, Masked};
use crate::question::system_one::Request;
use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How much is masked.
#[derive(Clone, Copy, PartialEq)]
pub enum Strength {
    /// For a model inside jev.
    Nothing,
    /// Private keys and jev's own API keys.
    Keys,
    Secrets,
}

pub struct Masking {
    pub strength: Strength,
    secrets: AtomicUsize,
}

impl Masking {
    pub fn new(strength: Strength) -> Self {
        Self {
            strength,
            secrets: 0.into(),
        }
    }

    pub fn request<'a>(&self, request: &'a Request) -> Result<Cow<'a, Request>> {
        let state = request.state();
        let masked = match self.strength {
            Strength::Nothing => return Ok(Cow::Borrowed(request)),
            Strength::Keys => secrets::mask_keys_in(state),
            Strength::Secrets => Some(secrets::redact(state)).filter(|masked| masked != &**state),
        };
        let after = masked.as_ref().unwrap_or(state);
        self.count(state.as_str(), after.as_str(), request.record_bytes)?;
        match masked {
            Some(masked) => request.with_state(masked).map(Cow::Owned),
            None => Ok(Cow::Borrowed(request)),
        }
    }

    /// Masks a line or a record of `grep` or `rank`.
    pub fn item(&self, item: String) -> Result<String> {
        let masked = match self.strength {
            Strength::Nothing => return Ok(item),
            Strength::Keys => secrets::mask_keys(&item).into_owned(),
            Strength::Secrets => secrets::redact_text(&item),
        };
        self.count(&item, &masked, Some(secrets::unmasked_bytes(item.trim())))?;
        Ok(masked)
    }

    fn count(&self, before: &str, after: &str, record_bytes: Option<usize>) -> Result<()> {
        let masked = Masked::between(before, after);
        if record_bytes.is_some_and(|bytes| masked.leaves_little_of(bytes)) {
            let error = Error::input(
                "nearly all of it looks like a secret, so too little is left to judge",
            );
            return Err(error.hint(match self.strength {
                Strength::Secrets => {
                    "decode it if it is base64, or send it as it is with --no-redact"
                }
                _ => "leave it out, since a private key is never sent",
            }));
        }
        self.add(masked.secrets);
        Ok(())
    }

    /// Counts masks that a job made itself.
    pub fn add(&self, secrets: usize) {
        self.secrets.fetch_add(secrets, Relaxed);
    }

    /// The final note on what was masked. `may_lift` says whether `--no-redact` applies to the command.
    pub fn note(&self, may_lift: bool) -> Option<String> {
        let secrets = self.secrets.load(Relaxed);
        let count = words::count(secrets, "likely secret");
        match self.strength {
            _ if secrets == 0 => None,
            Strength::Secrets if may_lift => Some(format!(
                "masked {count} in what is sent; --no-redact sends the text as it is"
            )),
            Strength::Secrets => Some(format!("masked {count} in what is sent")),
            Strength::Keys | Strength::Nothing => Some(KEY_NOTE.to_owned()),
        }
    }
}

pub(super) const KEY_NOTE: &str =
    "a private key, or one of jev's own keys, is masked in what is sent";
