//! Finds random strings, whoever issued them.
//!
//! A stretch is random if it is far likelier to come from a random generator than from names and words.

use crate::question::system_one::Image;
use std::ops::Range;

/// Row A, column B is the cost of B after A in names and words: half bits, in base 36. `benches/fit_randomness.py` fits it.
const PAIRS: &[u8] = include_bytes!("pairs.txt");
/// Small letters, capitals, any digit and any separator.
const SYMBOLS: usize = 54;
const SEPARATOR: usize = SYMBOLS - 1;
const SHORTEST_RUN: usize = 16;
const SHORTEST_STRETCH: usize = 12;
/// In half bits: how much likelier the generator must be.
const EVIDENCE: i32 = 50;
const COMMIT_HASH_DIGITS: usize = 40;

/// What a generator draws from.
struct Alphabet {
    has: fn(&u8) -> bool,
    /// Half bits per character.
    cost: i32,
}

const ALPHABETS: [Alphabet; 4] = [
    Alphabet {
        has: u8::is_ascii_hexdigit,
        cost: 8,
    },
    Alphabet {
        has: |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit(),
        cost: 10,
    },
    Alphabet {
        has: |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit(),
        cost: 10,
    },
    Alphabet {
        has: is_base64,
        cost: 12,
    },
];

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// Standard or URL-safe.
fn is_base64(byte: &u8) -> bool {
    is_word(byte) || matches!(byte, b'+' | b'/')
}

/// Where the random strings are, in order.
pub(super) fn find(text: &[u8]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for run in text.split(|byte| !is_base64(byte)) {
        if run.len() >= SHORTEST_STRETCH {
            // Some tokens, such as a JWT, are several parts with dots between them.
            let is_next_part = found
                .last()
                .is_some_and(|last: &Range<usize>| &text[last.end..start] == b".");
            let part = if is_next_part {
                Some(0..run.len())
            } else {
                random_part(run)
            };
            let secret = part.map(|part| start + part.start..start + part.end);
            found.extend(secret);
        }
        start += run.len() + 1;
    }
    found
}

/// The random stretches of a run, widened to whole words so that a token goes with its prefix.
fn random_part(run: &[u8]) -> Option<Range<usize>> {
    if run.len() < SHORTEST_RUN {
        return None;
    }
    let visible = without_identifiers(run);
    let stretches = ALPHABETS
        .iter()
        .filter_map(|alphabet| alphabet.stretch(&visible));
    let stretches = stretches.chain(has_token_form(&visible).then_some(0..run.len()));
    let part = stretches.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))?;
    let before = run[..part.start].iter().rev().take_while(|b| is_word(b));
    let after = run[part.end..].iter().take_while(|byte| is_word(byte));
    let (start, end) = (part.start - before.count(), part.end + after.count());
    // A dash in front is a flag's, or a diff's mark.
    let marks = run[start..end].iter().take_while(|b| b"+-".contains(b));
    Some(start + marks.count()..end)
}

/// Whether a run is a short prefix and a long body of letters and digits, which is evidence enough.
fn has_token_form(run: &[u8]) -> bool {
    let Some(end) = run.iter().position(|byte| !byte.is_ascii_lowercase()) else {
        return false;
    };
    let (prefix, separator, body) = (&run[..end], run[end], &run[end + 1..]);
    let digits = body.iter().filter(|byte| byte.is_ascii_digit()).count();
    (2..=5).contains(&prefix.len())
        && matches!(separator, b'_' | b'-')
        && body.len() >= SHORTEST_RUN
        && body.iter().all(u8::is_ascii_alphanumeric)
        && (4..body.len() - 3).contains(&digits)
}

/// The run with its commit hashes, UUIDs and references to images blanked. They are random, but name things and unlock nothing.
fn without_identifiers(run: &[u8]) -> Vec<u8> {
    let mut visible = run.to_vec();
    for word in visible.split_mut(|byte| matches!(byte, b'/' | b'+')) {
        let start = word.iter().take_while(|byte| **byte == b'-').count();
        if is_identifier(&word[start..]) || word.starts_with(Image::REFERENCE_PREFIX.as_bytes()) {
            word.fill(b' ');
        }
    }
    visible
}

fn is_identifier(word: &[u8]) -> bool {
    let groups = word.split(|byte| *byte == b'-').map(<[u8]>::len);
    word.iter().all(|b| b.is_ascii_hexdigit() || *b == b'-')
        && (groups.clone().eq([COMMIT_HASH_DIGITS]) || groups.eq([8, 4, 4, 4, 12]))
}

impl Alphabet {
    /// From the start of the first stretch with enough evidence to the end of the last.
    fn stretch(&self, run: &[u8]) -> Option<Range<usize>> {
        let mut found: Option<Range<usize>> = None;
        let (mut start, mut evidence, mut previous) = (0, 0, SEPARATOR);
        for (position, byte) in run.iter().enumerate() {
            let gain = pair_cost(previous, symbol(*byte)) - self.cost;
            previous = symbol(*byte);
            // The cap stops a long token's evidence from masking later words.
            evidence = (evidence + gain).min(EVIDENCE + 10);
            if evidence <= 0 || !(self.has)(byte) {
                (start, evidence) = (position + 1, 0);
            } else if evidence >= EVIDENCE && gain > 0 && self.may_be_drawn(&run[start..=position])
            {
                found.get_or_insert(start..position).end = position + 1;
            }
        }
        found
    }

    /// A long number is no secret, and neither is a short stretch.
    fn may_be_drawn(&self, stretch: &[u8]) -> bool {
        let opening = &stretch[..stretch.len().min(4 * SHORTEST_RUN)];
        stretch.len() >= SHORTEST_STRETCH && opening.iter().any(u8::is_ascii_alphabetic)
    }
}

fn symbol(byte: u8) -> usize {
    match byte {
        b'a'..=b'z' => usize::from(byte - b'a'),
        b'A'..=b'Z' => usize::from(byte - b'A') + 26,
        b'0'..=b'9' => SEPARATOR - 1,
        _ => SEPARATOR,
    }
}

fn pair_cost(previous: usize, symbol: usize) -> i32 {
    // Each row ends with a line feed.
    let digit = PAIRS[previous * (SYMBOLS + 1) + symbol];
    char::from(digit).to_digit(36).map_or(0, |cost| cost as i32)
}
