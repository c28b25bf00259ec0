//! Combines a question's ballots into one answer, with the reason if it is unsteady.

use super::prompt::Ballot;
use super::tokens::Letters;
use crate::base::error::{Error, ErrorKind, Result};
use crate::question::system_one::{
    Answer, Assessment, Doubt, LEAST_LABEL_MASS, LOW_LABEL_MASS, Question, QuestionType,
};

const MOST_HIDDEN: f64 = 0.1;
/// The two orders disagree if `FAR_APART` of the probability moves, or `APART` moves and the winner changes.
const FAR_APART: f64 = 0.4;
const APART: f64 = 0.1;
/// The reversed prompt has more than this many extra tokens.
const LEAST_GROWTH: u64 = 4;
/// Every server's context holds at least this many tokens, and a request of this many bytes.
const LEAST_CONTEXT_TOKENS: u64 = 256;
const SURELY_FITTING_BYTES: usize = 4000;
const DECIMALS: usize = 4;

/// A ballot and the server's reply to it.
pub struct Poll {
    pub ballot: Ballot,
    pub letters: Letters,
    pub bytes: usize,
    /// The prompt's tokens, as the server counted them.
    pub tokens: Option<u64>,
}

pub fn answer(question: &Question, polls: &[Poll]) -> Result<Assessment> {
    let (first, second) = polls.split_at(polls.len() / 2);
    refuse_if_cut(first, second)?;
    let (first, second) = (weights(first), weights(second));
    let shares = [&first, &second].map(|weights| weights.iter().sum::<f64>());
    if shares.contains(&0.0) {
        let error = Error::new(
            ErrorKind::Declined,
            "the model did not answer with an option's letter",
        );
        return Err(error.hint("use a model that follows instructions, with thinking off"));
    }
    let first: Vec<_> = first.iter().map(|weight| weight / shares[0]).collect();
    let second: Vec<_> = second.iter().map(|weight| weight / shares[1]).collect();
    let mean = first
        .iter()
        .zip(&second)
        .map(|(one, other)| (one + other) / 2.0)
        .collect();

    let doubt = if shares.iter().any(|share| *share < LEAST_LABEL_MASS) {
        Some(LOW_LABEL_MASS)
    } else if polls.iter().any(|poll| poll.letters.hidden > MOST_HIDDEN) {
        Some("the server lists too few tokens to show every option")
    } else if disagree(question, first, second) {
        Some("the model's answer changes with the order of the options")
    } else if polls
        .iter()
        .any(|poll| poll.tokens.is_none() && poll.bytes > 2 * SURELY_FITTING_BYTES)
    {
        Some("the state is long, and the server does not say whether it read all of it")
    } else {
        None
    };
    Ok(Assessment::new(
        typed(question, mean).rounded(DECIMALS),
        doubt.map(|reason| Doubt::Unsteady(reason.to_owned())),
    ))
}

/// Each class's probability in one order, not normalised.
fn weights(polls: &[Poll]) -> Vec<f64> {
    let mut weights = vec![0.0; polls.iter().map(|poll| poll.ballot.classes.len()).sum()];
    for Poll {
        ballot, letters, ..
    } in polls
    {
        for (class, probability) in ballot.classes.iter().zip(&letters.probabilities) {
            weights[*class] = *probability;
        }
    }
    weights
}

fn typed(question: &Question, probabilities: Vec<f64>) -> Answer {
    match (question.kind(), &probabilities[..]) {
        (QuestionType::Noul, [_, yes]) => Answer::Noul(*yes),
        (QuestionType::Score, _) => Answer::score(probabilities),
        _ => Answer::choice(probabilities),
    }
}

fn disagree(question: &Question, first: Vec<f64>, second: Vec<f64>) -> bool {
    let moved = first
        .iter()
        .zip(&second)
        .map(|(one, other)| (one - other).abs())
        .sum::<f64>()
        / 2.0;
    let (first, second) = (typed(question, first), typed(question, second));
    match question.kind() {
        QuestionType::Score => (first.number() - second.number()).abs() > 0.75,
        _ => moved > FAR_APART || moved > APART && first.class() != second.class(),
    }
}

/// Fails if the server silently truncated the prompt to fit its context, as some do.
fn refuse_if_cut(first: &[Poll], second: &[Poll]) -> Result<()> {
    let tokens = |polls: &[Poll]| {
        polls
            .iter()
            .try_fold(0, |sum: u64, poll| Some(sum.saturating_add(poll.tokens?)))
    };
    let (Some(shorter), Some(longer), Some(poll)) = (tokens(first), tokens(second), first.first())
    else {
        return Ok(());
    };
    let read = poll.tokens.unwrap_or(0);
    let could_be_full = (LEAST_CONTEXT_TOKENS..poll.bytes as u64).contains(&read)
        || poll.bytes > SURELY_FITTING_BYTES;
    if !could_be_full || longer >= shorter.saturating_add(LEAST_GROWTH * first.len() as u64) {
        return Ok(());
    }
    let error = Error::new(
        ErrorKind::TooLarge,
        format!("the server read only {read} tokens, and cut the rest"),
    );
    Err(error.hint("send less, or give the server a larger context, as with OLLAMA_CONTEXT_LENGTH"))
}
