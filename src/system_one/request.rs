//! A state with its questions.

use super::{Content, Json, MAX_BYTES, MAX_DEPTH, Questions};
use crate::error::{Error, Result};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Request {
    state: Content,
    questions: Arc<Questions>,
}

impl Request {
    pub fn new(state: Json, questions: Arc<Questions>) -> Result<Self> {
        if state.as_str().len() + questions.wire().as_str().len() > MAX_BYTES {
            return Err(
                Error::input("the request is larger than the limit of 32 MiB")
                    .hint("send less, or split it into records for `jev batch`"),
            );
        }
        if state.is_too_deep() {
            return Err(Error::input(format!(
                "the state is nested deeper than the limit of {MAX_DEPTH} levels"
            )));
        }
        // The service would answer, and a gate would pass on nothing.
        if state.is_blank() {
            return Err(Error::input("the state is empty")
                .hint("check the command or file that should have supplied it"));
        }
        let state = Content::new(state).ok_or_else(|| {
            Error::input("the state must be text, an object or an array").hint("put it in quotes")
        })?;
        Ok(Self { state, questions })
    }

    pub fn state(&self) -> &Content {
        &self.state
    }

    pub fn questions(&self) -> &Arc<Questions> {
        &self.questions
    }

    pub fn estimated_tokens(&self) -> u64 {
        const PER_REQUEST: u64 = 270;
        PER_REQUEST
            + estimate_tokens(self.state.as_str())
            + estimate_tokens(self.questions.wire().as_str())
    }
}

/// No tokenizer is published. Prose runs at about four bytes a token, and digits and punctuation at one or two.
pub fn estimate_tokens(text: &str) -> u64 {
    let quarters = text.bytes().map(|byte| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b' ' => 1,
        b'0'..=b'9' => 4,
        _ => 2,
    });
    quarters.sum::<u64>().div_ceil(4)
}

/// The SHA-256 of the parts, each preceded by its length so that no two lists share one.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> [u8; 32] {
    let mut hash = ring::digest::Context::new(&ring::digest::SHA256);
    for part in parts {
        hash.update(&(part.len() as u64).to_le_bytes());
        hash.update(part.as_bytes());
    }
    let mut digest = [0; 32];
    digest.copy_from_slice(hash.finish().as_ref());
    digest
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
