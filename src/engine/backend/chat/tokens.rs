//! Reads a chat completion for the probability of each letter.

use crate::engine::backend::hosted::Received;
use crate::question::system_one::{Breach, Usage};
use serde_json::Value;

/// The most that the probabilities may sum to. Over 1, since servers round their logarithms.
const MOST_IN_ALL: f64 = 1.05;

pub struct Letters {
    /// Each letter's share of the whole vocabulary, so they do not sum to 1. An unlisted letter has 0.
    pub probabilities: Vec<f64>,
    /// An upper bound on the total probability of the unlisted letters.
    pub hidden: f64,
}

pub fn read(body: &[u8], letters: usize) -> Result<Received<Letters>, Breach> {
    let reply: Value = serde_json::from_slice(body).map_err(|_| "it is not JSON".to_owned())?;
    let choice = &reply["choices"][0];
    let first = &choice["logprobs"]["content"][0];
    let has_text = |key: &str| {
        choice["message"][key]
            .as_str()
            .is_some_and(|text| !text.is_empty())
    };
    let opens_thought = first["token"].as_str().is_some_and(|token| {
        ["<think", "<|channel", "[THINK"]
            .iter()
            .any(|start| token.starts_with(start))
    });
    if opens_thought || has_text("reasoning") || has_text("reasoning_content") {
        return Err(
            "the model thinks before it answers, and the server did not turn that off"
                .to_owned()
                .into(),
        );
    }
    let listed = first["top_logprobs"]
        .as_array()
        .filter(|listed| !listed.is_empty());
    let listed = listed.ok_or_else(|| "the server gives no log-probabilities".to_owned())?;

    let mut probabilities = vec![0.0; letters];
    let (mut total, mut least) = (0.0, 1.0_f64);
    for entry in listed {
        let token = entry["token"].as_str().unwrap_or_default();
        let letter = position(token).filter(|position| *position < letters);
        let logprob = match (entry["logprob"].as_f64(), letter) {
            (Some(logprob), _) => logprob,
            // JSON has no minus infinity, so some servers write null.
            (None, None) => continue,
            (None, Some(_)) => return Err("an option has no log-probability".to_owned().into()),
        };
        total += logprob.exp();
        least = least.min(logprob.exp());
        if let Some(letter) = letter {
            probabilities[letter] += logprob.exp();
        }
    }
    if total > MOST_IN_ALL {
        return Err(format!("its tokens' probabilities sum to {total:.2}").into());
    }
    let unlisted = probabilities
        .iter()
        .filter(|probability| **probability == 0.0)
        .count();
    let hidden = (unlisted as f64 * least).min(1.0 - total).max(0.0);
    let usage = Usage {
        input_tokens: reply["usage"]["prompt_tokens"].as_u64(),
        output_tokens: reply["usage"]["completion_tokens"].as_u64(),
        cost: None,
    };
    Ok(Received {
        content: Letters {
            probabilities,
            hidden,
        },
        model: String::new(),
        usage,
        request_id: None,
        latency: None,
    })
}

/// The place in the alphabet of a token such as `B`, ` B` or `B)`.
fn position(token: &str) -> Option<usize> {
    match token
        .trim_matches(|c: char| c.is_whitespace() || "().:*▁Ġ".contains(c))
        .as_bytes()
    {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => None,
    }
}
