//! Notices a server that has cut a long state and said nothing, as vLLM and SGLang do for some models.

use crate::question::system_one::{Certainty, Doubt, Reply, Request, estimate_tokens};

/// No server's context is smaller than this.
const SMALLEST_CONTEXT: u64 = 512;

/// Marks every answer as not sure if the server counted too few tokens for what it was sent.
pub(super) fn doubt_if_cut(reply: &mut Reply, request: &Request) {
    let Some(counted) = reply.usage.input_tokens.filter(|counted| *counted > 0) else {
        return;
    };
    let instructions = request
        .questions()
        .iter()
        .map(|question| question.instructions().as_str());
    let texts = [
        request.state().as_str(),
        instructions
            .max_by_key(|text| text.len())
            .unwrap_or_default(),
    ];
    let least: u64 = texts.map(fewest_tokens).iter().sum();
    let likely: u64 = texts.map(estimate_tokens).iter().sum();
    // A server may count the state once for each question. A count that fills a context exactly is no accident.
    let is_round = counted.is_multiple_of(2 * SMALLEST_CONTEXT)
        && likely > counted / request.questions().len() as u64;
    if least > SMALLEST_CONTEXT && (counted < least || is_round) {
        let reason = format!(
            "the server counted {counted} tokens of about {likely}, so it may have cut the text; send less, or give it a larger context"
        );
        for answer in &mut reply.answers {
            answer.certainty = Certainty::Unsure(Doubt::Unsteady(reason.clone()));
        }
    }
}

/// A lower bound on the tokens in `text`: no token spans two words, or is longer than a long word.
fn fewest_tokens(text: &str) -> u64 {
    const LONGEST_TOKEN_BYTES: usize = 12;
    let words = text.split(|character: char| !character.is_alphanumeric());
    words
        .map(|word| word.len().div_ceil(LONGEST_TOKEN_BYTES) as u64)
        .sum()
}
