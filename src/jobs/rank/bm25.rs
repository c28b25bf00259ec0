//! BM25 for one query. A document is kept only as the counts of that query's terms.

use crate::data::terms;

const SATURATION: f64 = 1.2;
const LENGTH_WEIGHT: f64 = 0.75;
/// The number of values of [`opening`].
const OPENINGS: usize = 1024;

pub(super) struct Query {
    terms: Vec<Term>,
    /// By a word's first two letters, whether it could be a term. Most words are ruled out here.
    openings: Box<[bool; OPENINGS]>,
}

struct Term {
    /// As the query spells it, in lower case.
    word: String,
    stem: String,
    root: String,
}

#[derive(Default)]
pub(super) struct Counts {
    /// Terms that occur, each with its count.
    pub terms: Vec<(usize, u32)>,
    pub words: u32,
}

impl Counts {
    pub fn add(&mut self, term: usize, count: u32) {
        match self.terms.iter_mut().find(|(known, _)| *known == term) {
            Some((_, total)) => *total += count,
            None => self.terms.push((term, count)),
        }
    }
}

/// Five bits of each of the first two bytes, which are the same in either case of an ASCII letter.
fn opening(word: &[u8]) -> usize {
    let letter = |index: usize| word.get(index).map_or(0, |byte| usize::from(byte & 31));
    letter(0) << 5 | letter(1)
}

impl Query {
    pub fn new(text: &str) -> Self {
        let mut words = Vec::new();
        terms::split(text.as_bytes(), |_, word| {
            words.push(terms::lower_case(word))
        });
        if !words.iter().all(|word| terms::is_stop_word(word)) {
            words.retain(|word| !terms::is_stop_word(word));
        }
        let mut terms: Vec<_> = words.into_iter().map(Term::new).collect();
        terms.sort_by(|left, right| left.stem.cmp(&right.stem));
        terms.dedup_by(|left, right| left.stem == right.stem);

        let mut openings = Box::new([false; OPENINGS]);
        for term in &terms {
            openings[opening(term.stem.as_bytes())] = true;
            if term.root.len() < term.stem.len().min(2) {
                // A one-letter root allows any second letter.
                openings[opening(term.root.as_bytes())..][..32].fill(true);
            }
        }
        Self { terms, openings }
    }

    /// Calls `hit` with the offset and term of each match, and gives the number of words.
    pub fn scan(&self, text: &[u8], mut hit: impl FnMut(usize, usize)) -> u32 {
        let mut words = 0;
        terms::split(text, |offset, word| {
            words += 1;
            let could_match = self.openings[opening(word)] || has_case_outside_ascii(word);
            if could_match && let Some(term) = self.term_of(word) {
                hit(offset, term);
            }
        });
        words
    }

    fn term_of(&self, word: &[u8]) -> Option<usize> {
        let lowered;
        let word = if word.is_ascii() {
            word
        } else {
            lowered = terms::lower_case(word);
            lowered.as_bytes()
        };
        let has_root = |term: &Term| {
            let start = word.get(..term.root.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(term.root.as_bytes()))
        };
        let likely = self.terms.iter().position(has_root)?;
        if word.eq_ignore_ascii_case(self.terms[likely].word.as_bytes()) {
            return Some(likely);
        }
        let stem = terms::stem(&terms::lower_case(word));
        self.terms
            .binary_search_by(|term| term.stem.cmp(&stem))
            .ok()
    }

    pub fn count(&self, text: &[u8]) -> Counts {
        let mut counts = Counts::default();
        counts.words = self.scan(text, |_, term| counts.add(term, 1));
        counts
    }

    pub fn weigh<'a>(&self, documents: impl Iterator<Item = &'a Counts>) -> Weights {
        let (mut total, mut words) = (0.0, 0.0);
        let mut holding = vec![0.0; self.terms.len()];
        for counts in documents {
            total += 1.0;
            words += f64::from(counts.words);
            for (term, _) in &counts.terms {
                holding[*term] += 1.0;
            }
        }
        let rarity = |holding: f64| ((total - holding + 0.5) / (holding + 0.5)).ln_1p();
        Weights {
            rarity: holding.into_iter().map(rarity).collect(),
            mean_words: (words / total).max(1.0),
        }
    }
}

/// Whether lower-casing may change the first two bytes beyond ASCII. Scripts from `0xE3` on have no case.
fn has_case_outside_ascii(word: &[u8]) -> bool {
    word[0] < 0xE3 && !word[..word.len().min(2)].is_ascii()
}

impl Term {
    fn new(word: String) -> Self {
        let stem = terms::stem(&word);
        let root = terms::root_of(&stem).to_owned();
        Self { word, stem, root }
    }
}

/// The collection's IDF for each term, and its mean document length.
pub(super) struct Weights {
    rarity: Vec<f64>,
    mean_words: f64,
}

impl Weights {
    /// A document's score, to four decimals.
    pub fn score(&self, counts: &Counts) -> f64 {
        let length = f64::from(counts.words) / self.mean_words;
        let score = self.sum(counts, 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * length);
        super::rounded(score)
    }

    /// A score as a share of the most that a document could have. A match on one word of many stays small.
    pub fn coverage(&self, score: f64) -> f64 {
        let most = (SATURATION + 1.0) * self.rarity.iter().sum::<f64>();
        score / most.max(f64::MIN_POSITIVE)
    }

    /// The score of one of several windows of the same size.
    pub fn score_window(&self, counts: &Counts) -> f64 {
        self.sum(counts, 1.0)
    }

    fn sum(&self, counts: &Counts, length_factor: f64) -> f64 {
        let mut sum = 0.0;
        for (term, count) in &counts.terms {
            let count = f64::from(*count);
            sum += self.rarity[*term] * count * (SATURATION + 1.0)
                / (count + SATURATION * length_factor);
        }
        sum
    }
}
