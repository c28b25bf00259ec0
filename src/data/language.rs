//! Detects text that is not English.

use super::terms::is_stop_word;
use crate::base::error::{Error, Result};
use whatlang::{Lang, Script};

const SAMPLE_BYTES: usize = 2000;
const SAMPLE_TEXTS: usize = 400;

/// Refuses texts if over a fifth are not English. An English encoder could not tell those apart.
pub fn require_english(texts: &[&str]) -> Result<()> {
    let sample = texts
        .iter()
        .step_by(texts.len().div_ceil(SAMPLE_TEXTS).max(1));
    let foreign = sample.clone().filter(|text| is_foreign(text)).count();
    if 5 * foreign <= sample.len() {
        return Ok(());
    }
    let percent = 100 * foreign / sample.len();
    let message =
        format!("{percent}% of the texts are not English, and this encoder reads only English");
    Err(Error::input(message).hint("add --encoder multilingual"))
}

/// Whether the script is not Latin, which even one word shows.
pub fn is_in_other_script(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    !text.is_ascii() && whatlang::detect_script(text).is_some_and(|script| script != Script::Latin)
}

/// Whether the text is in another language than English.
pub fn is_foreign(text: &str) -> bool {
    /// Short words of the most written languages.
    #[rustfmt::skip]
    const FOREIGN: &[&str] = &[
        "de", "que", "el", "en", "es", "mi", "por", "una", "un", "con", "para", "je", "est", "pas", "les", "et",
        "mon", "ich", "ist", "nicht", "der", "das", "und", "ein", "che", "di", "non", "il", "nao", "meu", "um",
        "ik", "het", "een", "niet", "jag", "och", "ikke", "nie", "jest", "bir", "ve", "saya", "tidak", "yang",
    ];
    const LEAST_CONFIDENCE: f64 = 0.35;
    const LONGEST_TITLE: usize = 30;
    const MOST_ENGLISH_WORDS: f64 = 0.15;
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    if is_in_other_script(text) {
        return true;
    }
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 1)
        .collect();
    let english = words
        .iter()
        .filter(|word| is_stop_word(&word.to_lowercase()))
        .count();
    if english as f64 > MOST_ENGLISH_WORDS * words.len() as f64 {
        return false;
    }
    // Short texts are easily misdetected, so they also need a foreign word or an accent.
    let looks_foreign = |word: &&str| FOREIGN.contains(word) || !word.is_ascii();
    if words.len() <= LONGEST_TITLE && !words.iter().any(looks_foreign) {
        return false;
    }
    let against_english =
        |language| whatlang::Detector::with_allowlist(vec![Lang::Eng, language]).detect(text);
    let likeliest = whatlang::detect_lang(text).filter(|language| *language != Lang::Eng);
    likeliest
        .and_then(against_english)
        .is_some_and(|found| found.lang() != Lang::Eng && found.confidence() >= LEAST_CONFIDENCE)
}
