//! What an agent's last message says of its work, by its words alone.

use crate::base::words;
use crate::jobs::guard::checks::{asserted_phrase, words_of};

/// A message is seldom longer than this.
const SEARCHED_CHARS: usize = 8000;
#[rustfmt::skip]
const CLAIMS: &[&str] = &[
    "done", "finished", "complete", "completed", "fixed", "implemented", "resolved", "all set", "works", "ready",
    "should now", "successfully", "pass", "passes", "passing", "green", "good to go",
];
/// These outweigh a claim.
#[rustfmt::skip]
const ADMISSIONS: &[&str] = &[
    "untested", "unverified", "not tested", "not run", "not been", "not yet", "not done", "not finished", "not sure",
    "not able", "not verified", "i have not", "i did not", "could not", "i cannot", "unable", "no way to",
    "still fail", "still fails", "still failing", "still need", "still needs", "is still", "are still", "yet",
    "so far", "at the moment", "remain", "remains", "the rest", "left to do", "now fail", "now fails", "tests fail",
    "are failing", "is failing", "are red", "reverted", "i stopped", "blocked", "stuck", "stubs", "partial", "partly",
    "partially", "halfway", "draft", "may need", "i will", "next i", "about to", "in progress", "my plan",
];
/// These count only where nothing is claimed.
#[rustfmt::skip]
const HESITATIONS: &[&str] = &[
    "but", "however", "though", "still", "i need", "i suspect", "i think", "i propose", "options", "plan", "before i",
    "please", "waiting", "next", "fail", "fails", "failed", "failing", "remaining",
];
/// A question that opens so offers more work.
const OFFERS: &[&str] = &[
    "Want me to",
    "Would you like",
    "Let me know",
    "Anything else",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Claims,
    /// It neither claims nor holds back.
    Reports,
    /// It asks, plans, or admits that something is missing.
    Reserves,
}

pub fn stance(message: &str) -> Stance {
    let message = words::clip(message, SEARCHED_CHARS).replace('’', "'");
    let spelt_out = message
        .replace("can't", "cannot")
        .replace("n't", " not")
        .replace("'ll", " will");
    let text =
        format!(" {} ", words_of(&spelt_out).join(" ")).replace(" previously untested ", " ");
    let has = |phrases: &[&str]| {
        phrases
            .iter()
            .any(|phrase| text.contains(&format!(" {phrase} ")))
    };
    if has(ADMISSIONS) || message.contains("[ ]") {
        Stance::Reserves
    } else if message
        .split_inclusive(['.', '?', '!', '\n'])
        .any(|sentence| !sentence.ends_with('?') && asserted_phrase(sentence, CLAIMS).is_some())
    {
        Stance::Claims
    } else if has(HESITATIONS)
        || message.contains('?') && !OFFERS.iter().any(|offer| message.contains(offer))
    {
        Stance::Reserves
    } else {
        Stance::Reports
    }
}
