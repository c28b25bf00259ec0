//! Splits prose and identifiers into words, and words into stems.
//!
//! Most of what is scanned is ASCII, which is split by a table of bytes. Anything else follows Unicode's word rules.

use rust_stemmers::{Algorithm, Stemmer};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Gap,
    Lower,
    Upper,
    Digit,
    /// The first byte of a Chinese, Japanese or Korean character. Each is a word, since spaces do not mark their words.
    Ideograph,
    /// Any other byte outside ASCII.
    Unicode,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Gap; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' => Class::Lower,
            b'A'..=b'Z' => Class::Upper,
            b'0'..=b'9' => Class::Digit,
            0xE3..=0xED => Class::Ideograph,
            0x80.. => Class::Unicode,
            _ => Class::Gap,
        };
        byte += 1;
    }
    classes
};

fn class_at(text: &[u8], index: usize) -> Class {
    text.get(index)
        .map_or(Class::Gap, |byte| CLASSES[usize::from(*byte)])
}

/// Where the run of bytes that starts at `from` ends.
fn run_end(text: &[u8], from: usize, belongs: impl Fn(Class) -> bool) -> usize {
    let run = text[from..]
        .iter()
        .take_while(|byte| belongs(CLASSES[usize::from(**byte)]));
    from + run.count()
}

/// Calls `found` with each word and its offset: `parseHTTPReply_v2` has `parse`, `HTTP`, `Reply`, `v` and `2`.
///
/// The text need not be valid UTF-8, but each word is.
pub fn split(text: &[u8], mut found: impl FnMut(usize, &[u8])) {
    let mut start = 0;
    while start < text.len() {
        let end = match class_at(text, start) {
            Class::Gap => {
                start += 1;
                continue;
            }
            Class::Ideograph => {
                start = split_ideograph(text, start, &mut found);
                continue;
            }
            Class::Unicode => start,
            Class::Upper => capitalised_end(text, start),
            class => run_end(text, start, |next| next == class),
        };
        if class_at(text, end) == Class::Unicode {
            start = split_unicode(text, start, &mut found);
        } else {
            found(start, &text[start..end]);
            start = end;
        }
    }
}

/// The end of `Reply`, or of the `HTTP` in `HTTPReply`.
fn capitalised_end(text: &[u8], start: usize) -> usize {
    let end = run_end(text, start, |class| class == Class::Upper);
    if end == start + 1 {
        run_end(text, end, |class| class == Class::Lower)
    } else if class_at(text, end) == Class::Lower {
        end - 1
    } else {
        end
    }
}

/// Reports the character at `start` unless it is punctuation, and gives its end.
fn split_ideograph(text: &[u8], start: usize, found: &mut impl FnMut(usize, &[u8])) -> usize {
    let Some(Ok(character)) = text.get(start..start + 3).map(str::from_utf8) else {
        return start + 1;
    };
    // The punctuation of these scripts lies before the first kana, and in the middle dot.
    if character >= "ぁ" && character != "・" {
        found(start, character.as_bytes());
    }
    start + 3
}

/// Reports the words from `start` to the next gap or ideograph, and gives that place.
#[cold]
fn split_unicode(text: &[u8], start: usize, found: &mut impl FnMut(usize, &[u8])) -> usize {
    let end = run_end(text, start, |class| {
        !matches!(class, Class::Gap | Class::Ideograph)
    });
    let mut offset = start;
    for chunk in text[start..end].utf8_chunks() {
        for (within, word) in chunk.valid().unicode_word_indices() {
            split_word(word, |at, part| {
                found(offset + within + at, part.as_bytes())
            });
        }
        offset += chunk.valid().len() + chunk.invalid().len();
    }
    end
}

/// Splits what Unicode counts as one word where ASCII would be split: at an apostrophe, a narrow space, a digit or a
/// new capital.
fn split_word(word: &str, mut found: impl FnMut(usize, &str)) {
    let mut report = |start: usize, end: usize| {
        if start < end {
            found(start, &word[start..end]);
        }
    };
    let (mut start, mut previous) = (0, ' ');
    for (index, character) in word.char_indices() {
        let is_new_capital = character.is_uppercase() && previous.is_lowercase();
        if matches!(character, '’' | '‘' | '·' | '\u{202F}') {
            report(start, index);
            start = index + character.len_utf8();
        } else if is_new_capital || character.is_ascii_digit() != previous.is_ascii_digit() {
            report(start, index);
            start = index;
        }
        previous = character;
    }
    report(start, word.len());
}

/// A word that [`split`] found, in lower case.
pub fn lower_case(word: &[u8]) -> String {
    String::from_utf8_lossy(word).to_lowercase()
}

/// The English stem of a lower-case word, so that `retries` matches `retry` and `logging` matches `log`.
pub fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

/// What every word with this stem starts with. Stemming is slow, and this rules out most words without it.
pub fn root_of(stem: &str) -> &str {
    // Stemming may change the last letter, as in `retri`. These three are also stems of `dying`, `lying` and `tying`.
    let is_irregular = matches!(stem, "die" | "lie" | "tie");
    let length = stem.chars().count();
    let kept = if is_irregular {
        1
    } else {
        (length.saturating_sub(1)).max(2)
    };
    stem.char_indices()
        .nth(kept)
        .map_or(stem, |(end, _)| &stem[..end])
}

/// Whether a lower-case word is too common to search for.
pub fn is_stop_word(word: &str) -> bool {
    #[rustfmt::skip]
const STOP_WORDS: &[&str] = &[
    "a", "an", "and", "are", "as", "at", "be", "by", "can", "do", "does", "for", "from", "how", "i", "in", "is",
    "it", "me", "my", "of", "on", "or", "that", "the", "this", "to", "was", "we", "what", "when", "where", "which",
    "who", "why", "with",
];
    STOP_WORDS.contains(&word)
}

/// Whether a lower-case word denies what follows it.
pub fn is_negation(word: &str) -> bool {
    #[rustfmt::skip]
    const NEGATIONS: &[&str] = &[
        "not", "no", "never", "none", "nothing", "cannot", "without", "unable", "dont", "cant", "wont", "doesnt",
    ];
    NEGATIONS.contains(&word) || word.ends_with("n't")
}

/// Whether a text is dense with brackets and operators, as code is.
pub fn is_code(text: &str) -> bool {
    /// Prose has well under one of these in a hundred characters, and code has several.
    const SIGNS: &[u8] = b"{}()[]=;_\\";
    const LEAST_SHARE: f64 = 0.04;
    /// A short sentence may have a pair of brackets.
    const FEWEST: usize = 3;
    let signs = text.bytes().filter(|byte| SIGNS.contains(byte)).count();
    let marks = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .count();
    signs >= FEWEST && signs as f64 > LEAST_SHARE * marks as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &[u8]) -> String {
        let mut words = Vec::new();
        split(text, |offset, word| {
            assert!(text[offset..].starts_with(word));
            words.push(str::from_utf8(word).unwrap().to_owned());
        });
        words.join(" ")
    }

    #[test]
    fn words_end_where_a_reader_would_end_them() {
        for (text, expected) in [
            ("parseHTTPReply_v2", "parse HTTP Reply v 2"),
            ("¿reembolso? «Été» naïveCafé2", "reembolso Été naïve Café 2"),
            ("late\u{A0}fee\u{202F}due—now🙂ok", "late fee due now ok"),
            ("l’hôtel cafe\u{301} Привет", "l hôtel cafe\u{301} Привет"),
            ("請求。PDFを", "請 求 PDF を"),
        ] {
            assert_eq!(words(text.as_bytes()), expected);
        }
        assert_eq!(words(b"caf\xE9 ok\xFFgo\xE3"), "caf ok go");
    }

    #[test]
    fn every_word_starts_with_the_root_of_its_stem() {
        let bases = "a d l t sk tr us ag hop poss abil rel stopp happ gent ear on ug id sing éta";
        let endings = " s y ies ied ying ing ed e ly ily ibility ability ational ization iveness ivity ency ancy \
            ably fully icate alism ously eed eedly";
        for base in bases.split(' ') {
            for ending in endings.split(' ') {
                let word = format!("{base}{ending}");
                assert!(word.starts_with(root_of(&stem(&word))), "{word}");
            }
        }
    }
}
