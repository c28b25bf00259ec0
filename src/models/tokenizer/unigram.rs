//! The SentencePiece Unigram tokenizer, which spells each word with its likeliest run of pieces.

use crate::base::error::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;
use spm_precompiled::Precompiled;
use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

/// SentencePiece's stand-in for the space before a word.
const WORD_START: char = '▁';
/// How much less likely an unknown character is than the rarest piece.
const UNKNOWN_PENALTY: f64 = 10.0;

#[derive(Deserialize)]
struct TokenizerFile<Normalizer> {
    normalizer: Normalizer,
    model: Vocabulary,
}

/// DeBERTa's steps: trim, map characters, squeeze spaces. Only the second step has data.
#[derive(Deserialize)]
struct Normalizers {
    normalizers: (IgnoredAny, Precompiled, IgnoredAny),
}

/// T5's steps: map characters, squeeze spaces.
#[derive(Deserialize)]
struct T5Normalizers {
    normalizers: (Precompiled, IgnoredAny),
}

#[derive(Deserialize)]
struct Vocabulary {
    unk_id: u32,
    vocab: Vec<(Box<str>, f64)>,
}

#[derive(Clone, Copy)]
struct Piece {
    id: u32,
    log_probability: f64,
}

/// The likeliest way to spell a word up to some byte: its last piece, where that starts, and the total.
#[derive(Clone, Copy)]
struct Spelling {
    id: u32,
    start: usize,
    log_probability: f64,
}

pub struct Unigram {
    characters: Precompiled,
    pieces: HashMap<Box<str>, Piece>,
    longest_piece: usize,
    unknown: Piece,
    /// The text of each id. Most runs never need it.
    texts: OnceLock<HashMap<u32, Box<str>>>,
}

impl Unigram {
    pub fn open_deberta(path: &Path) -> Result<Self> {
        let file: TokenizerFile<Normalizers> = super::read(path)?;
        Ok(Self::new(file.normalizer.normalizers.1, file.model))
    }

    pub fn open_xlm(path: &Path) -> Result<Self> {
        let file: TokenizerFile<Precompiled> = super::read(path)?;
        Ok(Self::new(file.normalizer, file.model))
    }

    pub fn open_t5(path: &Path) -> Result<Self> {
        let file: TokenizerFile<T5Normalizers> = super::read(path)?;
        Ok(Self::new(file.normalizer.normalizers.0, file.model))
    }

    fn new(characters: Precompiled, model: Vocabulary) -> Self {
        let vocabulary = model.vocab;
        let rarest = vocabulary
            .iter()
            .map(|(_, log_probability)| *log_probability)
            .fold(0.0, f64::min);
        let longest_piece = vocabulary
            .iter()
            .map(|(text, _)| text.len())
            .max()
            .unwrap_or(0);
        let mut pieces = HashMap::with_capacity(vocabulary.len());
        for (id, (text, log_probability)) in (0..).zip(vocabulary) {
            // Control tokens, and the unused byte tokens, are listed with a probability of one.
            if log_probability < 0.0 {
                pieces.insert(
                    text,
                    Piece {
                        id,
                        log_probability,
                    },
                );
            }
        }
        Self {
            characters,
            pieces,
            longest_piece,
            texts: OnceLock::new(),
            unknown: Piece {
                id: model.unk_id,
                log_probability: rarest - UNKNOWN_PENALTY,
            },
        }
    }

    /// The ids as DeBERTa's tokenizer gives them.
    pub fn encode_deberta(&self, text: &str) -> Vec<u32> {
        let normal = self.characters.normalize_string(text.trim());
        let mut ids = self.encode_words(normal.split([' ', WORD_START]));
        // Trimming comes before mapping, so a final invisible character leaves a space behind.
        if normal.ends_with([' ', WORD_START]) {
            ids.extend(self.encode_word(&WORD_START.to_string()));
        }
        ids
    }

    /// The ids as the tokenizers of XLM-RoBERTa and T5 give them.
    pub fn encode(&self, text: &str) -> Vec<u32> {
        let normal = self.characters.normalize_string(text);
        self.encode_words(normal.split(|next: char| next.is_whitespace() || next == WORD_START))
    }

    fn encode_words<'a>(&self, words: impl Iterator<Item = &'a str>) -> Vec<u32> {
        let mut ids = Vec::new();
        for word in words.filter(|word| !word.is_empty()) {
            ids.extend(self.encode_word(&format!("{WORD_START}{word}")));
        }
        ids
    }

    /// The text that `ids` spell, as it was after normalising. Unknown characters are left out.
    pub fn decode(&self, ids: &[u32]) -> String {
        let texts = self.texts.get_or_init(|| {
            let pieces = self.pieces.iter();
            pieces
                .map(|(text, piece)| (piece.id, text.clone()))
                .collect()
        });
        let text: String = ids.iter().filter_map(|id| texts.get(id).cloned()).collect();
        text.replace(WORD_START, " ")
    }

    /// The tokens that end a sentence.
    pub fn full_stops(&self) -> Vec<u32> {
        [".", "?", "!"]
            .iter()
            .filter_map(|&mark| Some(self.pieces.get(mark)?.id))
            .collect()
    }

    /// The Viterbi algorithm over the word's bytes.
    fn encode_word(&self, word: &str) -> Vec<u32> {
        let mut best = vec![
            Spelling {
                id: self.unknown.id,
                start: 0,
                log_probability: f64::NEG_INFINITY
            };
            word.len() + 1
        ];
        best[0].log_probability = 0.0;
        for (start, first) in word.char_indices() {
            let ends = word[start..]
                .char_indices()
                .map(|(offset, character)| start + offset + character.len_utf8());
            for end in
                ends.take_while(|end| end - start <= self.longest_piece.max(first.len_utf8()))
            {
                let unknown = (end - start == first.len_utf8()).then_some(&self.unknown);
                let Some(piece) = self.pieces.get(&word[start..end]).or(unknown) else {
                    continue;
                };
                let log_probability = best[start].log_probability + piece.log_probability;
                if log_probability > best[end].log_probability {
                    best[end] = Spelling {
                        id: piece.id,
                        start,
                        log_probability,
                    };
                }
            }
        }
        let mut ids = Vec::new();
        let mut end = word.len();
        while end > 0 {
            ids.push(best[end].id);
            end = best[end].start;
        }
        ids.reverse();
        ids.dedup_by(|next, previous| *next == self.unknown.id && next == previous);
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNKNOWN: u32 = 3;

    fn tokenizer() -> Unigram {
        let control = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"].map(|text| (text, 0.0));
        let pieces = [
            ("▁", -2.0),
            ("▁un", -3.0),
            ("do", -3.0),
            ("▁u", -1.0),
            ("ndo", -6.0),
            ("[", -4.0),
            ("]", -4.0),
        ];
        let vocabulary = control
            .into_iter()
            .chain(pieces)
            .map(|(text, score)| (text.into(), score))
            .collect();
        Unigram::new(
            Precompiled::default(),
            Vocabulary {
                unk_id: UNKNOWN,
                vocab: vocabulary,
            },
        )
    }

    #[test]
    fn the_likeliest_spelling_wins_over_the_greedy_one() {
        assert_eq!(tokenizer().encode_word("▁undo"), [5, 6]);
    }

    #[test]
    fn a_run_of_unknown_characters_is_one_token() {
        assert_eq!(tokenizer().encode_word("▁日本do"), [4, UNKNOWN, 6]);
    }

    #[test]
    fn text_cannot_spell_a_control_token() {
        assert_eq!(tokenizer().encode_word("▁[SEP]"), [4, 9, UNKNOWN, 10]);
    }
}
