//! Cuts a state that is too long for the model into overlapping passages, and joins their verdicts.

use std::ops::Range;

/// Far shorter than the model allows, since it overlooks a sentence among hundreds of unrelated words.
pub const PASSAGE_TOKENS: usize = 64;
/// Any phrase up to this long lies whole in some passage.
const OVERLAP_TOKENS: usize = 12;
/// The weight of the penalty for many passages. 1 would suit independent tries, but passages overlap and are alike.
const MARKDOWN: f64 = 0.75;

/// Ranges that cover `tokens`: all of them at once if there is `room`, and otherwise passages that begin and end
/// with a sentence where one is near.
pub fn split(
    tokens: &[u32],
    room: usize,
    ends_sentence: impl Fn(u32) -> bool,
) -> Vec<Range<usize>> {
    if tokens.len() <= room {
        return std::iter::once(0..tokens.len()).collect();
    }
    let last_boundary = |candidates: Range<usize>| {
        candidates
            .clone()
            .rfind(|&place| ends_sentence(tokens[place - 1]))
            .unwrap_or(candidates.end - 1)
    };
    let mut passages = Vec::new();
    let mut start = 0;
    while start + PASSAGE_TOKENS < tokens.len() {
        let limit = start + PASSAGE_TOKENS;
        let end = last_boundary(limit - OVERLAP_TOKENS..limit + 1);
        passages.push(start..end);
        start = last_boundary(end - 2 * OVERLAP_TOKENS..end - OVERLAP_TOKENS + 1);
    }
    passages.push(start..tokens.len());
    passages
}

/// About how many passages a text of this length is cut into.
pub fn expected_count(tokens: usize) -> usize {
    tokens.div_ceil(PASSAGE_TOKENS - OVERLAP_TOKENS * 3 / 2)
}

/// The log-odds that some passage entails a statement: the highest, less a penalty for the number of passages.
pub fn pool(logits: &[f32]) -> f64 {
    let best = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    f64::from(best) - MARKDOWN * (logits.len() as f64).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passages_cover_everything_and_overlap() {
        for (length, sentence) in
            (65..400).flat_map(|length| [1, 7, 23, 1000].map(|sentence| (length, sentence)))
        {
            let tokens: Vec<u32> = (1..=length).collect();
            let passages = split(&tokens, 64, |token| token % sentence == 0);
            assert_eq!(
                (passages[0].start, passages.last().unwrap().end),
                (0, tokens.len())
            );
            assert!(
                passages
                    .iter()
                    .all(|passage| passage.len() <= PASSAGE_TOKENS)
            );
            assert!(
                passages
                    .windows(2)
                    .all(|pair| pair[1].start + OVERLAP_TOKENS <= pair[0].end)
            );
        }
    }

    #[test]
    fn passages_follow_sentences() {
        let tokens: Vec<u32> = (1..=120).collect();
        assert_eq!(
            split(&tokens, 100, |token| token % 10 == 0),
            [0..60, 40..100, 80..120]
        );
    }

    #[test]
    fn a_state_that_fits_is_whole_and_keeps_its_verdict() {
        assert_eq!(
            split(&[7; 400], 400, |_| true)
                .iter()
                .map(Range::len)
                .collect::<Vec<_>>(),
            [400]
        );
        assert_eq!(pool(&[1.5]), 1.5);
    }
}
