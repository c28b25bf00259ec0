//! How a check asks a model, and how text is made fit to leave the machine: redacted, then bounded.

use super::Check;
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::data::secrets::redact_text;
use crate::question::file::{Bindings, QuestionFile};
use crate::question::system_one::{Reply, Request, estimate_tokens};

const GAP: &str = " [part left out] ";
/// How far beyond a cut the redaction looks. A private key is the longest secret, at a few kilobytes.
const MARGIN_BYTES: usize = 16 << 10;

/// Access to a model, subject to the user's consent and the budget.
pub trait Model {
    fn may_ask(&self, check: Check) -> bool;

    /// `request` is called only if it is needed, since reading and redacting take time.
    fn consult(&mut self, check: Check, request: &mut dyn FnMut() -> Result<Request>) -> Consulted;
}

/// The outcome of consulting a model.
#[derive(Debug)]
pub enum Consulted {
    /// The offline rules settled it.
    NoNeed,
    NoConsent,
    Off,
    Failed(Error),
    Answered(Reply),
}

impl Consulted {
    pub fn reply(&self) -> Option<&Reply> {
        match self {
            Self::Answered(reply) => Some(reply),
            _ => None,
        }
    }

    /// The reply, unless the model is not sure of it.
    pub fn sure_reply(&self) -> Option<&Reply> {
        self.reply().filter(|reply| !reply.is_unsure())
    }

    /// The probability of yes for each question, in order, if the model is sure of them.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let answers = self.sure_reply()?.answers.iter();
        Some(answers.map(|answer| answer.number()).collect())
    }
}

/// The request of a check's own question file, with its slots filled.
pub fn request<const N: usize>(check: Check, slots: [(&str, Json); N]) -> Result<Request> {
    let (name, source) = check.question_file().unwrap_or_default();
    let file = QuestionFile::parse(name, source, false)?;
    let fields = slots.map(|(slot, value)| (slot.to_owned(), value));
    let state = file.template.bind(&Bindings::from_fields(fields)?)?;
    Request::new(state, file.questions.clone())
}

/// [`bounded`], as the value of a slot.
pub fn slot(text: &str, max_tokens: u64) -> Json {
    Json::text(&bounded(text, max_tokens))
}

/// Redacted text of at most `max_tokens`. A longer text has its middle replaced by a mark.
pub fn bounded(text: &str, max_tokens: u64) -> String {
    shorten(text, usize::MAX, max_tokens).0
}

/// [`bounded`] with a limit on characters too. It also says whether anything was left out.
pub fn shorten(text: &str, max_chars: usize, max_tokens: u64) -> (String, bool) {
    // No token is longer than four bytes, by the estimate.
    let max_chars = max_chars.min(4 * max_tokens as usize);
    // Redaction comes before the cut, since half a secret would not be recognised.
    let is_huge = text.len() > 16 * (max_chars + MARGIN_BYTES);
    let text = if is_huge {
        redact_text(&ends(text, 4 * (max_chars + MARGIN_BYTES)))
    } else {
        redact_text(text)
    };
    let length = text.chars().count();
    if length <= max_chars && estimate_tokens(&text) <= max_tokens {
        return (text, is_huge);
    }
    let mut kept = length.min(max_chars);
    loop {
        let shortened = ends(&text, kept.saturating_sub(GAP.len()) / 2);
        if kept == 0 || estimate_tokens(&shortened) <= max_tokens {
            return (shortened, true);
        }
        kept = kept * 9 / 10;
    }
}

/// The first and the last `chars` characters, around a mark.
fn ends(text: &str, chars: usize) -> String {
    let starts = || text.char_indices().map(|(index, _)| index);
    let head_end = starts().nth(chars).unwrap_or(text.len());
    let tail_start = starts().rev().take(chars).last().unwrap_or(text.len());
    [&text[..head_end], GAP, &text[tail_start.max(head_end)..]].concat()
}
