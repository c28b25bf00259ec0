//! How much the embedded judge will read. Past a limit a request is refused, never cut.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::json::Json;
use crate::question::system_one::Request;

/// The limit on a state, and on a request's questions. It avoids tokenizing input far past the other limits.
const MAX_BYTES: usize = 256 << 10;
const MAX_STATE_TOKENS: usize = 32_768;
const MAX_STATEMENT_TOKENS: usize = 256;
/// The reader's time grows with the square of this.
const MAX_PROMPT_TOKENS: usize = 4096;
/// Every statement is run against every excerpt, so a long state and many questions multiply.
const MAX_REQUEST_TOKENS: usize = 1_000_000;

/// Needs no model, so it comes before any download.
pub fn check_bytes(request: &Request) -> Result<()> {
    let parts: [(&str, &Json); 2] = [
        ("the state is", request.state()),
        ("the questions are", request.questions().wire()),
    ];
    for (subject, json) in parts {
        if json.as_str().len() > MAX_BYTES {
            let limit = MAX_BYTES >> 10;
            return Err(too_large(format!(
                "{subject} larger than the embedded judge's limit of {limit} KiB"
            )));
        }
    }
    Ok(())
}

pub fn check_state(tokens: usize) -> Result<()> {
    within("the state", tokens, MAX_STATE_TOKENS)
}

pub fn check_statement(tokens: usize) -> Result<()> {
    within("a question, option or level", tokens, MAX_STATEMENT_TOKENS)
        .map_err(|error| error.hint("shorten it to one plain sentence"))
}

pub fn check_prompt(tokens: usize) -> Result<()> {
    within(
        "a question with the fields that it compares",
        tokens,
        MAX_PROMPT_TOKENS,
    )
}

pub fn check_request(tokens: usize) -> Result<()> {
    let subject = "the state, read once for each question, option and level,";
    within(subject, tokens, MAX_REQUEST_TOKENS)
}

fn within(subject: &str, tokens: usize, limit: usize) -> Result<()> {
    if tokens <= limit {
        return Ok(());
    }
    Err(too_large(format!(
        "{subject} comes to {tokens} tokens, past the embedded judge's limit of {limit}"
    )))
}

fn too_large(message: String) -> Error {
    Error::new(ErrorKind::TooLarge, message).hint("send less, or give the slot `max_words`")
}
