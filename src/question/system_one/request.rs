//! A state with its questions.

use super::{Image, Questions};
use crate::base::error::{Error, Result};
use crate::base::json::{Content, Json, MAX_BYTES, MAX_DEPTH};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Request {
    state: Content,
    questions: Arc<Questions>,
    /// The images that the state refers to.
    images: Vec<Arc<Image>>,
    /// For a record, how much of the state is its own text, beside the constants of the question file.
    pub record_bytes: Option<usize>,
    /// The slots whose `max_words` cut their text.
    pub shortened: Vec<String>,
}

impl Request {
    pub fn new(state: Json, questions: Arc<Questions>) -> Result<Self> {
        if state.as_str().len() + questions.wire().as_str().len() > MAX_BYTES {
            return Err(
                Error::input("the request is larger than the limit of 32 MiB")
                    .hint("send less, or give the slot `max_words`"),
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
        Ok(Self {
            state,
            questions,
            images: Vec::new(),
            record_bytes: None,
            shortened: Vec::new(),
        })
    }

    /// Attaches the images that the state refers to. One that is given twice is sent once.
    pub fn with_images(mut self, images: impl IntoIterator<Item = Arc<Image>>) -> Result<Self> {
        for image in images {
            if !self
                .images
                .iter()
                .any(|known| known.reference == image.reference)
            {
                self.images.push(image);
            }
        }
        if self.size() > MAX_BYTES {
            return Err(
                Error::input("the request is larger than the limit of 32 MiB")
                    .hint("send fewer images"),
            );
        }
        Ok(self)
    }

    /// The same questions and images, about another state.
    pub fn with_state(&self, state: Json) -> Result<Self> {
        Self::new(state, self.questions.clone())?.with_images(self.images.iter().cloned())
    }

    pub fn images(&self) -> &[Arc<Image>] {
        &self.images
    }

    /// About how many bytes it takes to send.
    pub fn size(&self) -> usize {
        let images: usize = self.images.iter().map(|image| image.base64.len()).sum();
        self.state.as_str().len() + self.questions.wire().as_str().len() + images
    }

    pub fn state(&self) -> &Content {
        &self.state
    }

    pub fn questions(&self) -> &Arc<Questions> {
        &self.questions
    }

    pub fn estimated_tokens(&self) -> u64 {
        const PER_REQUEST: u64 = 270;
        // A guess, since the service publishes no formula for images.
        const PER_IMAGE: u64 = 1500;
        PER_REQUEST
            + PER_IMAGE * self.images.len() as u64
            + estimate_tokens(self.state.as_str())
            + estimate_tokens(self.questions.wire().as_str())
    }
}

/// Estimates tokens, as no tokenizer is published: about four bytes each in prose, one or two in digits and signs.
pub fn estimate_tokens(text: &str) -> u64 {
    let quarters = text.bytes().map(|byte| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b' ' => 1,
        b'0'..=b'9' => 4,
        _ => 2,
    });
    quarters.sum::<u64>().div_ceil(4)
}
