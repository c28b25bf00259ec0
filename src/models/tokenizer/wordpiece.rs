//! BERT's tokenizer: lower case with no accents, cut at spaces and punctuation, then into the longest known pieces.

use crate::base::error::Result;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;

const UNKNOWN: &str = "[UNK]";
/// Marks a piece that does not begin a word.
const CONTINUATION: &str = "##";
/// A longer word becomes `[UNK]`.
const MAX_WORD_CHARACTERS: usize = 100;

#[derive(Deserialize)]
struct TokenizerFile {
    model: WordPiece,
}

#[derive(Deserialize)]
pub struct WordPiece {
    #[serde(rename = "vocab")]
    pieces: HashMap<Box<str>, u32>,
}

impl WordPiece {
    pub fn open(path: &Path) -> Result<Self> {
        let file: TokenizerFile = super::read(path)?;
        Ok(file.model)
    }

    pub fn encode(&self, text: &str) -> Vec<u32> {
        let mut ids = Vec::new();
        for word in normalise(text).split_whitespace() {
            match self.spell(word) {
                Some(pieces) => ids.extend(pieces),
                None => ids.extend(self.pieces.get(UNKNOWN)),
            }
        }
        ids
    }

    fn spell(&self, word: &str) -> Option<Vec<u32>> {
        if word.chars().count() > MAX_WORD_CHARACTERS {
            return None;
        }
        let mut ids = Vec::new();
        let mut rest = word;
        while !rest.is_empty() {
            let marker = if ids.is_empty() { "" } else { CONTINUATION };
            let mut piece = [marker, rest].concat();
            while !self.pieces.contains_key(piece.as_str()) {
                piece.pop();
                if piece.len() == marker.len() {
                    return None;
                }
            }
            ids.push(self.pieces[piece.as_str()]);
            rest = &rest[piece.len() - marker.len()..];
        }
        Some(ids)
    }
}

/// Lower-cases the text, strips accents, and puts spaces around punctuation and ideographs.
fn normalise(text: &str) -> String {
    let mut normal = String::with_capacity(text.len());
    let visible = text.chars().filter(|&character| !is_invisible(character));
    for character in visible.nfd() {
        if is_punctuation(character) || is_ideograph(character) {
            normal.extend([' ', character, ' ']);
        } else if get_general_category(character) != GeneralCategory::NonspacingMark {
            normal.extend(character.to_lowercase());
        }
    }
    normal
}

fn is_invisible(character: char) -> bool {
    use GeneralCategory::{Control, Format, PrivateUse};
    match character {
        '\t' | '\n' | '\r' => false,
        char::REPLACEMENT_CHARACTER => true,
        _ => matches!(
            get_general_category(character),
            Control | Format | PrivateUse
        ),
    }
}

fn is_punctuation(character: char) -> bool {
    let category = get_general_category(character).abbreviation();
    character.is_ascii_punctuation() || category.starts_with('P')
}

/// The blocks of Chinese characters, as BERT lists them.
fn is_ideograph(character: char) -> bool {
    matches!(
        u32::from(character),
        0x3400..=0x4DBF
            | 0x4E00..=0x9FFF
            | 0xF900..=0xFAFF
            | 0x20000..=0x2A6DF
            | 0x2A700..=0x2B81F
            | 0x2B920..=0x2CEAF
            | 0x2F800..=0x2FA1F
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encode(text: &str) -> Vec<u32> {
        let pieces = [
            "un", "undo", "##do", "##ne", "cafe", "!", "日", "[SEP]", "[", "]", UNKNOWN,
        ];
        let pieces = pieces.map(Box::from).into_iter().zip(0..).collect();
        WordPiece { pieces }.encode(text)
    }

    #[test]
    fn the_longest_piece_is_taken_first() {
        assert_eq!(encode("undone undodo"), [1, 3, 1, 2]);
    }

    #[test]
    fn case_accents_and_invisible_characters_are_dropped() {
        assert_eq!(encode("CA\u{200b}FÉ!\u{a0}日本"), [4, 5, 6, 10]);
    }

    #[test]
    fn a_word_with_an_unknown_part_is_one_unknown_token() {
        assert_eq!(encode("undoé un"), [10, 0]);
    }

    #[test]
    fn text_cannot_spell_a_control_token() {
        assert_eq!(encode("[SEP]"), [8, 10, 9]);
    }
}
